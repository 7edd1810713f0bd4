//! Part of `build.rs`: compiles our own TypeScript to QuickJS's bytecode, so that no run has to.
//! `engine.rs` builds the result into the binary.

use std::{env, error::Error, fs, path::Path};

use rquickjs::{CatchResultExt, Context, Runtime};
use walkdir::WalkDir;

use super::{
    bytecode::{self, SourceText},
    transpile::{ENGINE_PREFIX, transpile_engine},
};

const SOURCES: &str = "assets/cc/src";

/// Into `$OUT_DIR/cc`, where each file has the path of its source.
pub fn write_bytecode_of_engine() -> Result<(), Box<dyn Error>> {
    let folder = Path::new(&env::var("OUT_DIR")?).join("cc");
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    let context = Context::full(&Runtime::new()?)?;
    for entry in WalkDir::new(SOURCES) {
        let entry = entry?;
        let path = entry.path().strip_prefix(SOURCES)?;
        let file = path.to_string_lossy().replace('\\', "/");
        if entry.file_type().is_dir() {
            fs::create_dir_all(folder.join(path))?;
        } else if file.ends_with(".ts") && !file.ends_with(".d.ts") {
            let source = fs::read_to_string(entry.path())?;
            let code = transpile_engine(&file, &source)
                .map_err(|error| format!("{file}:{}: {}", error.line, error.text))?;
            let name = format!("{ENGINE_PREFIX}{file}");
            let bytecode = context.with(|ctx| {
                let compiled =
                    bytecode::compile(&ctx, &name, &code, SourceText::LeftOut).catch(&ctx);
                compiled.map_err(|error| format!("{file}: {error}"))
            })?;
            fs::write(folder.join(path), bytecode)?;
        }
    }
    Ok(())
}
