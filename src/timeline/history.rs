//! The frames of a run, by number, whoever ran it.

use std::sync::Arc;

use super::{CallbackLog, FieldHistory, Lanes, Remarks};
use crate::{capture::CaptureReader, frame::Frame, simulation::Simulation};

pub trait History {
    /// The number of the oldest frame that is left.
    fn start(&self) -> u32;

    /// The number of the newest frame.
    fn end(&self) -> u32;

    /// It knows every node and collider that the lanes and the remarks speak of.
    fn newest(&self) -> &Frame;

    fn lanes(&self) -> &Lanes;

    fn remarks(&self) -> &Remarks;

    fn callbacks(&self) -> &CallbackLog;

    /// It is empty where no scripts ran, and in a recording that was saved without its code.
    fn fields(&self) -> &FieldHistory;

    /// A cursor a little before this frame, from which [`Self::advance`] soon reaches it. If
    /// nothing is before it, the cursor is at the oldest frame. Its first frame may lack its
    /// log, unless it is frame 0.
    fn cursor(&self, number: u32) -> Cursor;

    /// Takes a cursor of this history to the next frame. It must not be at the end.
    fn advance(&self, cursor: &mut Cursor);
}

/// A place in a history, for reading it without moving the playhead.
pub enum Cursor {
    Replayed(Box<Simulation>),
    Captured(Box<CaptureReader>),
    /// One of a running game's newest frames, which are not packed yet.
    Fresh(Arc<Frame>),
}

impl Cursor {
    pub fn frame(&self) -> &Frame {
        match self {
            Self::Replayed(simulation) => simulation.frame(),
            Self::Captured(reader) => reader.frame(),
            Self::Fresh(frame) => frame,
        }
    }

    pub fn number(&self) -> u32 {
        self.frame().number()
    }
}
