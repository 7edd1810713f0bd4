use std::process::ExitCode;

/// A crowded frame takes and frees megabytes of triangles, which the system's allocator would page
/// in anew each time.
#[cfg(feature = "window")]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    contact_lens::run(std::env::args_os())
}
