//! What Cargo can't work out by itself.

use std::env;

/// Scripts may use 1 MB of stack, which is all that Windows would give the main thread.
const WINDOWS_STACK_BYTES: u32 = 16 << 20;

fn main() {
    // `include_dir!` embeds these folders without telling Cargo.
    println!("cargo::rerun-if-changed=assets");
    println!("cargo::rerun-if-changed=scenes");
    if env::var("CARGO_CFG_TARGET_OS").is_ok_and(|system| system == "windows") {
        let is_msvc = env::var("CARGO_CFG_TARGET_ENV").is_ok_and(|tools| tools == "msvc");
        let flag = if is_msvc { "/STACK:" } else { "-Wl,--stack," };
        println!("cargo::rustc-link-arg-bins={flag}{WINDOWS_STACK_BYTES}");
    }
}
