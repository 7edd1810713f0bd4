//! How much a file may ask of us. Each limit is far above real use.

use std::{ops::RangeInclusive, panic, thread};

use crate::message::Message;

const MEGABYTE: usize = 1 << 20;

pub const FILE_BYTES: u64 = 256 * MEGABYTE as u64;
/// Our own format says the same in a fraction of Creator's room, and is slower to read.
pub const RON_BYTES: usize = 64 * MEGABYTE;
/// What a scene's nodes and their properties may take in memory, counted roughly.
pub const MEMORY_BYTES: usize = 512 * MEGABYTE;
/// Levels of nodes. Code that recurses over nodes must survive this many on a 1 MB stack.
pub const NESTING: usize = 100;
/// Levels of lists and objects in one saved property.
pub const VALUE_NESTING: usize = 24;
/// After prefabs are expanded.
pub const NODES: usize = 200_000;
pub const NAME_BYTES: usize = 1024;
/// The paths of all nodes together, which grow with both names and depth.
pub const PATH_BYTES: usize = 64 * MEGABYTE;
/// Numbers, texts, lists and objects in a Creator file, also after prefabs are expanded.
pub const VALUES: usize = 16_000_000;
/// Of one polygon.
pub const VERTICES: usize = 2_000;
/// Of a position, size, scale or speed. Beyond it, products of a few of them stop being finite.
pub const MAGNITUDE: f64 = 1e12;
/// In seconds.
pub const TIME_STEPS: RangeInclusive<f64> = 1e-6..=10.0;
pub const SUB_STEPS: u32 = 1_000;
/// The rows of the matrix, and the bits of a mask.
pub const GROUPS: usize = 32;

/// For counting memory: a map takes room for this many entries, however few it has.
pub const SMALLEST_MAP_ENTRIES: usize = 11;

pub fn file_too_large(file: &str, limit_bytes: usize) -> Message {
    msg!(
        "file-too-large",
        file = file,
        limit = limit_bytes / MEGABYTE
    )
}

pub fn too_much_memory() -> Message {
    msg!("file-takes-too-much", limit = MEMORY_BYTES / MEGABYTE)
}

/// Runs a reader whose recursion is bounded by these limits, but is too deep for Windows' small
/// main stack.
pub fn with_deep_stack<T: Send>(read: impl Fn() -> T + Sync) -> T {
    thread::scope(|scope| {
        let builder = thread::Builder::new().stack_size(32 * MEGABYTE);
        let Ok(reader) = builder.spawn_scoped(scope, &read) else {
            // With no thread to be had, this stack will do for all but the deepest files.
            return read();
        };
        reader
            .join()
            .unwrap_or_else(|cause| panic::resume_unwind(cause))
    })
}
