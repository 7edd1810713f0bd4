//! Our own TypeScript, which is the engine that scripts see. It is built into the binary.

use std::{collections::HashMap, sync::LazyLock};

use include_dir::{Dir, include_dir};

use super::transpile::transpile;
use crate::script::resolver::Resolver;

static SOURCES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/assets/cc/src");
/// What the names of our modules begin with. `loader.ts` knows it too.
const PREFIX: &str = "cc:";

/// The JavaScript of each file, compiled once for all runs.
static CODE_OF_FILE: LazyLock<HashMap<String, String>> = LazyLock::new(|| {
    let mut code_of_file = HashMap::new();
    compile_folder(&SOURCES, &mut code_of_file);
    code_of_file
});

fn compile_folder(folder: &Dir<'_>, code_of_file: &mut HashMap<String, String>) {
    for inner in folder.dirs() {
        compile_folder(inner, code_of_file);
    }
    for file in folder.files() {
        let path = file.path().to_string_lossy().replace('\\', "/");
        if let Some(source) = file.contents_utf8()
            && let Ok(compiled) = transpile(&path, source)
        {
            code_of_file.insert(path, compiled.code);
        }
    }
}

pub fn module_name(file: &str) -> String {
    format!("{PREFIX}{file}")
}

pub fn is_engine_module(name: &str) -> bool {
    name.starts_with(PREFIX)
}

/// The only modules of ours that a game can import.
pub fn public_module(specifier: &str) -> Option<String> {
    match specifier {
        "cc" => Some(module_name("index.ts")),
        "cc/env" => Some(module_name("env.ts")),
        _ => None,
    }
}

/// None if the module is not one of ours.
pub fn code(name: &str) -> Option<&'static str> {
    let file = name.strip_prefix(PREFIX)?;
    CODE_OF_FILE.get(file).map(String::as_str)
}

/// Resolves the imports of our modules, which see only one another.
pub struct EngineModules(Resolver);

impl EngineModules {
    pub fn new() -> Self {
        Self(Resolver::of_files(CODE_OF_FILE.keys().map(String::as_str)))
    }

    pub fn resolve(&self, importer: &str, specifier: &str) -> Option<String> {
        let file = self.0.resolve(importer.strip_prefix(PREFIX)?, specifier)?;
        Some(module_name(&file))
    }
}
