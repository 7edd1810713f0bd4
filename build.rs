//! Cargo can't see the folders that `include_dir!` embeds, so they are named here.

fn main() {
    println!("cargo::rerun-if-changed=assets");
    println!("cargo::rerun-if-changed=scenes");
}
