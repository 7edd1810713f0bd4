//! What Cargo can't work out by itself.

use std::env;

/// Scripts may use 1 MB of stack, which is all that Windows would give the main thread.
const WINDOWS_STACK_BYTES: u32 = 16 << 20;

fn main() {
    // `include_dir!` embeds these folders without telling Cargo.
    println!("cargo::rerun-if-changed=assets");
    println!("cargo::rerun-if-changed=scenes");
    println!("cargo::rerun-if-changed=docs");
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
