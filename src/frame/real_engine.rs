//! What only a frame from a running game has. These types are a saved format.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Frame, LogEntry, Place, Remark};
use crate::{message::Message, rules::Callback};

/// The engine that a frame was observed in.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RealEngine {
    /// Of Creator, as it spells it.
    pub version: String,
    pub back_end: RealBackEnd,
    /// The game has made fixtures without colliders, which the frame lacks.
    pub has_bare_fixtures: bool,
    /// Those on the physics system. A collider's are in its state.
    pub subscriptions: Vec<Subscription>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum RealBackEnd {
    Box2d,
    /// It shows neither its tree nor the contacts that don't touch. The frame's tree is made up.
    Wasm,
    Builtin,
    /// The game has no 2D physics, or has yet to switch it on.
    None,
}

/// A handler that the engine holds for a callback.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Subscription {
    pub callback: Callback,
    pub handler: Place,
}

/// Why a frame does not simply follow from the one before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Interruption {
    /// So many of the game's frames came between the two.
    FramesMissed(u32),
    /// Its own log lacks so many entries.
    EntriesLeftOut(u32),
    /// The page was reloaded, or lost and found again. Every node is new.
    NewPage,
}

impl Interruption {
    pub fn message(self) -> Message {
        match self {
            Self::FramesMissed(count) => msg!("attach-frames-missed", count = count),
            Self::EntriesLeftOut(count) => msg!("attach-entries-left-out", count = count),
            Self::NewPage => msg!("attach-new-page"),
        }
    }
}

impl Frame {
    /// None for a frame of our own making.
    pub fn real_engine(&self) -> Option<&Arc<RealEngine>> {
        self.real_engine.as_ref()
    }

    /// Whether contacts may have begun or ended since the last frame with no callback in the log.
    pub fn is_interrupted(&self) -> bool {
        // These come before all else in the log.
        matches!(self.log.first(), Some(LogEntry::Remark(first)) if matches!(first.remark, Remark::Interrupted(_)))
    }
}
