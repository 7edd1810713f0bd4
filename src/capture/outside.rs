//! Checking a frame whose parts came from outside, and giving it its world.

use super::{Damage, Part, WorldTables, hierarchy, log_checks, mirroring::mirror_world};
use crate::frame::{ComponentId, Frame};

/// What has been written into a frame since it was last checked.
#[derive(Default)]
pub struct Unchecked {
    pub has_nodes: bool,
    pub components: Vec<ComponentId>,
}

impl Unchecked {
    /// After an error the frame must not be looked at.
    pub fn check_and_mirror(
        &mut self,
        frame: &mut Frame,
        world: &WorldTables,
    ) -> Result<(), Damage> {
        if self.has_nodes && !hierarchy::is_sound(frame) {
            return Err(Damage::Inconsistent(Part::Nodes));
        }
        self.has_nodes = false;
        for id in self.components.drain(..) {
            if !hierarchy::is_sound_component(frame, frame.component(id)) {
                return Err(Damage::Inconsistent(Part::Nodes));
            }
        }
        mirror_world(world, frame)
    }
}

/// Whether every id in the frame's log is of something in the frame.
pub fn check_log(frame: &Frame) -> Result<(), Damage> {
    let mut entries = frame.log().iter();
    if entries.all(|entry| log_checks::is_sound(frame, entry)) {
        Ok(())
    } else {
        Err(Damage::Inconsistent(Part::Log))
    }
}
