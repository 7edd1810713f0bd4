//! Probes, and their walks of the AABB tree.

use super::{Event, Workspace};

#[derive(Default)]
pub struct State {}

#[derive(Clone, Debug)]
pub enum Command {}

pub(super) fn apply(_workspace: &mut Workspace, command: Command) {
    match command {}
}

pub(super) fn hear(_workspace: &mut Workspace, _event: Event) {}
