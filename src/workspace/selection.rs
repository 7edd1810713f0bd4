//! The one selection that all panels share.

use super::Workspace;
use crate::{rules::Group, scene::Applied};

/// Something that can be picked or lit.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Item {
    Group(Group),
    /// An index into the scene's probes.
    Probe(usize),
    Prefab(String),
}

impl Workspace {
    pub fn is_selected(&self, item: &Item) -> bool {
        self.selection.contains(item)
    }

    pub fn is_hovered(&self, item: &Item) -> bool {
        self.hovered.contains(item)
    }

    pub(super) fn toggle_selected(&mut self, item: Item) {
        match self.selection.iter().position(|known| *known == item) {
            Some(index) => _ = self.selection.remove(index),
            None => self.selection.push(item),
        }
    }

    pub(super) fn remember_selection(&self) -> Vec<Item> {
        self.selection.clone()
    }

    pub(super) fn restore_selection(&mut self, remembered: Vec<Item>, _applied: &Applied) {
        self.selection = remembered;
    }
}
