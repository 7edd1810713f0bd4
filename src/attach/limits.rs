//! How much a page may ask of us. `assets/probe/src/wire.ts` keeps the probe within these.

const MEGABYTE: usize = 1 << 20;

pub const MESSAGE_BYTES: usize = 32 * MEGABYTE;
/// A page that sends more is read more slowly. A frame is two.
pub const MESSAGES_A_SECOND: u32 = 4_000;
/// Of messages that wait to be decoded, and of those that wait in the page. Past both, the probe
/// skips frames. A window must not show what happened long ago, but a recording can wait.
pub const WAITING_BYTES_TO_WATCH: usize = 8 * MEGABYTE;
pub const WAITING_BYTES_TO_RECORD: usize = 256 * MEGABYTE;

/// In letters, of what a script prints and of a stack.
pub const TEXT: usize = 2_000;
/// Of a node, a class or a group.
pub const NAME: usize = 256;
pub const PATH: usize = 8_192;
pub const LOG_ENTRIES: usize = 40_000;
/// Places in the code, on one page.
pub const SITES: usize = 20_000;
pub const HITS: usize = 2_000;
pub const SUBSCRIPTIONS: usize = 32;
/// Over the whole run. Nodes have the limit of a scene.
pub const COMPONENTS: usize = 1_000_000;
/// Of one kind at one time: bodies, fixtures, nodes of the tree, or contacts.
pub const TABLE_ROWS: usize = 200_000;
/// All names, paths, corners and places that a run's pages have made us keep.
pub const KEPT_BYTES: usize = 512 * MEGABYTE;
pub const QUESTIONS: usize = 64;

pub const PICTURE_BYTES: usize = 2 * MEGABYTE;
pub const PICTURE_SIDE: u32 = 2_048;
/// Beyond this the oldest pictures are dropped.
pub const ALL_PICTURE_BYTES: usize = 128 * MEGABYTE;

/// Of a page or a script that is changed on its way, or read for its source map.
pub const REWRITTEN_BYTES: usize = 64 * MEGABYTE;
/// Of the game's scripts and their maps, on one page.
pub const SCRIPTS: usize = 4_000;
pub const ALL_SCRIPT_BYTES: usize = 256 * MEGABYTE;

/// Cuts a text short in place.
pub fn shorten(text: &mut String, most_letters: usize) {
    if let Some((end, _)) = text.char_indices().nth(most_letters) {
        text.truncate(end);
    }
}
