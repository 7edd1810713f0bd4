//! Frames as results: a format that holds what a run did, so that it can be shown without a solver.
//!
//! A [`Capture`]'s first frame is a keyframe, with a record for every node, body, fixture, contact
//! and node of the tree. Each later frame is a delta, with records only for what changed, and for
//! its log. The records are types of their own (see `records`), so that the solver can change
//! without a saved file changing its meaning.
//!
//! Frames are compressed in blocks. The keyframes that seeking needs, one for each block, are not
//! stored: they are [`Bookmark`]s, taken as the capture is first read. A frame knows every node
//! that its run has ever had, so in a game that spawns, stored ones would be half of the file.
//!
//! [`CaptureWriter`] makes a capture from frames, and [`CaptureReader`] gives the frames back.
//! Nothing that is read is trusted: every id is checked before anything is indexed by it.

mod compression;
mod hierarchy;
mod log_checks;
mod log_records;
mod mirroring;
mod outside;
mod packing;
mod reader;
mod real_numbers;
mod records;
#[cfg(test)]
pub mod tests;
pub mod world_records;
mod world_tables;
mod writer;

use serde::{Deserialize, Serialize};

use crate::message::Message;
pub use compression::{compress, decompress};
pub use outside::{Unchecked, check_log};
use packing::Block;
pub use reader::{Bookmark, CaptureReader};
pub use world_tables::WorldTables;
pub use writer::CaptureWriter;

/// A day, at 60 frames a second.
pub const MOST_FRAMES: u32 = 5_184_000;
/// Of all records, unpacked. It bounds the time that reading takes, however small the file is.
pub const MOST_RECORD_BYTES: u64 = 8 << 30;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Capture {
    /// The number of the first frame.
    start: u32,
    /// Whether it holds all that scripts and the user did since frame 0, so that it can be run
    /// again.
    has_inputs: bool,
    blocks: Vec<Block>,
}

/// Why a capture can't be read.
#[derive(Clone, Debug, PartialEq)]
pub enum Damage {
    /// The bytes do not unpack to records, with the decoder's own words.
    Unreadable(String),
    /// A record names something that isn't there, or parts that can't go together.
    Inconsistent(Part),
    TooLarge,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Nodes,
    Bodies,
    Tree,
    Contacts,
    Log,
}

impl Capture {
    pub fn start(&self) -> u32 {
        self.start
    }

    /// The number of the last frame.
    pub fn end(&self) -> u32 {
        let frames: u32 = self.blocks.iter().map(Block::frames).sum();
        self.start + frames - 1
    }

    pub fn has_inputs(&self) -> bool {
        self.has_inputs
    }

    /// As it is kept in memory and in a file.
    pub fn bytes(&self) -> usize {
        self.blocks.iter().map(Block::packed_bytes).sum()
    }

    /// Checks the sizes that it declares, without unpacking anything. One that came from outside
    /// must pass this before any other use.
    pub fn check_limits(&self) -> Result<(), Damage> {
        if self.blocks.is_empty() || (self.has_inputs && self.start > 0) {
            return Err(Damage::Inconsistent(Part::Log));
        }
        let mut frames = u64::from(self.start);
        let mut record_bytes = 0_u64;
        for block in &self.blocks {
            block.check_limits()?;
            frames += u64::from(block.frames());
            record_bytes += block.record_bytes();
        }
        if frames > u64::from(MOST_FRAMES) + 1 || record_bytes > MOST_RECORD_BYTES {
            return Err(Damage::TooLarge);
        }
        Ok(())
    }
}

impl Damage {
    pub fn message(&self) -> Message {
        match self {
            Self::Unreadable(cause) => msg!("capture-unreadable", cause = cause),
            Self::Inconsistent(Part::Nodes) => msg!("capture-bad-nodes"),
            Self::Inconsistent(Part::Bodies) => msg!("capture-bad-bodies"),
            Self::Inconsistent(Part::Tree) => msg!("capture-bad-tree"),
            Self::Inconsistent(Part::Contacts) => msg!("capture-bad-contacts"),
            Self::Inconsistent(Part::Log) => msg!("capture-bad-log"),
            Self::TooLarge => msg!(
                "capture-too-large",
                frames = MOST_FRAMES,
                gigabytes = MOST_RECORD_BYTES >> 30
            ),
        }
    }

    fn unreadable(cause: impl ToString) -> Self {
        Self::Unreadable(cause.to_string())
    }
}
