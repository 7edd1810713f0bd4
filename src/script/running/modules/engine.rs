//! Our own TypeScript, which is the engine that scripts see. It is built into the binary as
//! bytecode, which `precompile.rs` makes.

use std::{collections::HashMap, sync::LazyLock};

use include_dir::{Dir, include_dir};
use rquickjs::{Ctx, Result, Value};

use super::{bytecode, transpile::ENGINE_PREFIX};

static COMPILED: Dir<'_> = include_dir!("$OUT_DIR/cc");

static BYTECODE_OF_MODULE: LazyLock<HashMap<String, &[u8]>> = LazyLock::new(|| {
    let mut bytecode_of_module = HashMap::new();
    let mut folders = vec![&COMPILED];
    while let Some(folder) = folders.pop() {
        folders.extend(folder.dirs());
        for file in folder.files() {
            let path = file.path().to_string_lossy().replace('\\', "/");
            bytecode_of_module.insert(module_name(&path), file.contents());
        }
    }
    bytecode_of_module
});

pub fn module_name(file: &str) -> String {
    format!("{ENGINE_PREFIX}{file}")
}

pub fn is_engine_module(name: &str) -> bool {
    name.starts_with(ENGINE_PREFIX)
}

/// The only modules of ours that a game can import.
pub fn public_module(specifier: &str) -> Option<String> {
    match specifier {
        "cc" => Some(module_name("index.ts")),
        "cc/env" => Some(module_name("env.ts")),
        _ => None,
    }
}

/// Our modules see only one another, and do so by relative paths.
pub fn resolve(importer: &str, specifier: &str) -> Option<String> {
    let mut steps: Vec<&str> = importer.strip_prefix(ENGINE_PREFIX)?.split('/').collect();
    // The importer's own name.
    steps.pop();
    for step in specifier.split('/') {
        match step {
            "." => {}
            ".." => {
                steps.pop()?;
            }
            name => steps.push(name),
        }
    }
    let stem = module_name(&steps.join("/"));
    let candidates = [format!("{stem}.ts"), format!("{stem}/index.ts")];
    candidates
        .into_iter()
        .find(|name| BYTECODE_OF_MODULE.contains_key(name))
}

/// Gives the module's generator function. None if the module is not one of ours.
pub fn load<'js>(ctx: &Ctx<'js>, name: &str) -> Option<Result<Value<'js>>> {
    let bytecode = BYTECODE_OF_MODULE.get(name)?;
    // SAFETY: `precompile.rs` made it, with the same version of QuickJS.
    Some(unsafe { bytecode::run(ctx, bytecode) })
}
