//! What Cargo can't work out by itself.

#[cfg(feature = "scripts")]
#[path = "src/script/running/modules/bytecode.rs"]
mod bytecode;
#[cfg(feature = "scripts")]
#[path = "src/script/running/modules/precompile.rs"]
mod precompile;
#[cfg(feature = "scripts")]
#[path = "src/script/running/modules/transpile/mod.rs"]
#[expect(
    dead_code,
    unused_imports,
    reason = "much of it serves only a game's code"
)]
mod transpile;

use std::env;

/// Scripts may use 1 MB of stack, which is all that Windows would give the main thread.
const WINDOWS_STACK_BYTES: u32 = 16 << 20;

fn main() {
    // `include_dir!` embeds these folders without telling Cargo.
    println!("cargo::rerun-if-changed=assets");
    println!("cargo::rerun-if-changed=scenes");
    println!("cargo::rerun-if-changed=docs");
    #[cfg(feature = "scripts")]
    if let Err(error) = precompile::write_bytecode_of_engine() {
        println!("cargo::error=assets/cc/src can't be compiled: {error}");
    }
    if env::var("CARGO_CFG_TARGET_OS").is_ok_and(|system| system == "windows") {
        let is_msvc = env::var("CARGO_CFG_TARGET_ENV").is_ok_and(|tools| tools == "msvc");
        let flag = if is_msvc { "/STACK:" } else { "-Wl,--stack," };
        println!("cargo::rustc-link-arg-bins={flag}{WINDOWS_STACK_BYTES}");
        add_windows_icon();
    }
}

/// That takes a resource compiler. Without one the program still works, so the build goes on.
fn add_windows_icon() {
    let mut resource = winresource::WindowsResource::new();
    resource
        .set_icon("assets/icon.ico")
        .set("ProductName", "Contact Lens")
        .set("FileDescription", "Contact Lens");
    if let Err(error) = resource.compile() {
        println!("cargo::warning=the program gets no icon: {error}");
    }
}
