//! The frames of a run, by number, whoever ran it.

use super::{Lanes, Remarks};
use crate::{frame::Frame, simulation::Simulation};

pub trait History {
    /// The number of the oldest frame that is left.
    fn start(&self) -> u32;

    /// The number of the newest frame.
    fn end(&self) -> u32;

    /// It knows every node and collider that the lanes and the remarks speak of.
    fn newest(&self) -> &Frame;

    fn lanes(&self) -> &Lanes;

    fn remarks(&self) -> &Remarks;

    /// A cursor from which [`Self::advance`] soon reaches this frame, or else the oldest that is
    /// left. It may start at an earlier frame, and that one may lack its log.
    fn cursor(&self, number: u32) -> Cursor;

    /// Takes a cursor of this history to the next frame. It must not be at the end.
    fn advance(&self, cursor: &mut Cursor);
}

/// A place in a history, for reading it without moving the playhead.
pub enum Cursor {
    Replayed(Box<Simulation>),
}

impl Cursor {
    pub fn frame(&self) -> &Frame {
        match self {
            Self::Replayed(simulation) => simulation.frame(),
        }
    }

    pub fn number(&self) -> u32 {
        self.frame().number()
    }
}
