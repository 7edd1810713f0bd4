//! What takes the place of [`Scripts`] in a build without a JavaScript engine.

use std::sync::Arc;

use super::{ChangedField, DatedInput, Options};
use crate::{
    creator::Project,
    frame::Frame,
    message::Message,
    simulation::{Host, HostEvent, Simulation},
};

/// None can ever be made.
pub enum Scripts {}

impl Scripts {
    pub fn new(_: Arc<Project>, _: &Options) -> Result<Self, Message> {
        Err(msg!("script-not-built"))
    }

    pub fn watch_fields(&mut self) {
        match *self {}
    }

    pub fn take_changed_fields(&mut self, _: &Frame) -> Vec<ChangedField> {
        match *self {}
    }

    pub fn feed(&mut self, _: impl IntoIterator<Item = DatedInput>) {
        match *self {}
    }
}

impl Host for Scripts {
    fn notify(&mut self, _: &mut Simulation, _: HostEvent<'_>) {
        match *self {}
    }
}
