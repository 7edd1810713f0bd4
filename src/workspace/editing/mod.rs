//! Editing, saving and reloading the document.

use super::{Event, Workspace};

#[derive(Default)]
pub struct State {}

#[derive(Clone, Debug)]
pub enum Command {}

pub(super) fn apply(_workspace: &mut Workspace, command: Command) {
    match command {}
}

pub(super) fn hear(_workspace: &mut Workspace, _event: Event) {}

/// Asked before `Open` and `Quit`. To ask the user first, keep the command and return None.
pub(super) fn before_leaving(_workspace: &mut Workspace, command: super::Command) -> Option<super::Command> {
    Some(command)
}
