//! How much a file may ask of us. Each limit is far above real use.

pub const FILE_BYTES: u64 = 256 << 20;
/// Our own format says the same in a fraction of Creator's room, and is slower to read.
pub const RON_BYTES: usize = 64 << 20;
/// What a scene's nodes and their properties may take in memory, counted roughly.
pub const MEMORY_BYTES: usize = 512 << 20;
/// Levels of nodes. Code that recurses over nodes must survive this many on a 1 MB stack.
pub const NESTING: usize = 100;
/// Levels of lists and objects in one saved property.
pub const VALUE_NESTING: usize = 24;
/// After prefabs are expanded.
pub const NODES: usize = 200_000;
pub const NAME_BYTES: usize = 1024;
/// The paths of all nodes together, which grow with both names and depth.
pub const PATH_BYTES: usize = 64 << 20;
/// Numbers, texts, lists and objects in a Creator file, also after prefabs are expanded.
pub const VALUES: usize = 16_000_000;
/// Of one polygon.
pub const VERTICES: usize = 2_000;
/// Of a position, size, scale or speed. Beyond it, products of a few of them stop being finite.
pub const MAGNITUDE: f64 = 1e12;
pub const SUB_STEPS: u32 = 1_000;

/// Runs a reader whose recursion is bounded by these limits, but is too deep for Windows' small
/// main stack.
pub fn with_deep_stack<T: Send>(read: impl Fn() -> T + Sync) -> T {
    std::thread::scope(|scope| {
        match std::thread::Builder::new()
            .stack_size(32 << 20)
            .spawn_scoped(scope, &read)
        {
            Ok(reader) => reader
                .join()
                .unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
            Err(_) => read(),
        }
    })
}
