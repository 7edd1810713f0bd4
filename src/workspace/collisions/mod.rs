//! Groups, masks, why two things do or don't collide, and spawning.

use super::{Event, Workspace};

#[derive(Default)]
pub struct State {}

#[derive(Clone, Debug)]
pub enum Command {}

pub(super) fn apply(_workspace: &mut Workspace, command: Command) {
    match command {}
}

pub(super) fn hear(_workspace: &mut Workspace, _event: Event) {}
