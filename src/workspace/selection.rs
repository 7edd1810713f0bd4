//! The one selection that all panels share.

use std::{collections::HashMap, sync::Arc};

use super::Workspace;
use crate::{
    diagnose::kinds::KindId,
    frame::{ComponentId, NodeId},
    rules::Group,
    scene::Applied,
};

/// Something that can be picked or lit. After a rewind, a node or a collider may not have been made
/// yet.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Item {
    Node(NodeId),
    Collider(ComponentId),
    Group(Group),
    /// An index into the scene's probes.
    Probe(usize),
    Prefab(String),
    Kind(KindId),
}

/// A selected item in a form that outlasts the run.
pub(super) enum Remembered {
    /// A node's path, and the place among its colliders if one of those is meant.
    Path(Arc<str>, Option<usize>),
    Lasting(Item),
}

impl Workspace {
    pub fn is_selected(&self, item: &Item) -> bool {
        self.selection.contains(item)
    }

    /// A node and its colliders light up together.
    pub fn is_hovered(&self, item: &Item) -> bool {
        self.hovered.iter().any(|hovered| match (hovered, item) {
            (Item::Node(node), other @ Item::Collider(_))
            | (other @ Item::Collider(_), Item::Node(node)) => self.node_of(other) == Some(*node),
            _ => hovered == item,
        })
    }

    pub fn node_at(&self, path: &str) -> Option<NodeId> {
        self.frame().node_at(path)
    }

    /// The node that an item is, or is on, if it exists in this frame.
    pub fn node_of(&self, item: &Item) -> Option<NodeId> {
        match *item {
            Item::Node(node) => self.frame().find_node(node).map(|_| node),
            Item::Collider(collider) => self
                .frame()
                .find_component(collider)
                .map(|collider| collider.node),
            _ => None,
        }
    }

    /// Those that the frame on show has.
    pub fn colliders_of_kind(&self, id: &KindId) -> Vec<ComponentId> {
        let kinds = &self.collisions.kinds;
        let Some(kind) = kinds.find(id) else {
            return Vec::new();
        };
        let frame = self.frame();
        let is_of_kind = |&collider: &ComponentId| {
            kinds
                .of_collider(frame, collider)
                .is_some_and(|own| own.id == kind.id)
        };
        frame.colliders().filter(is_of_kind).collect()
    }

    /// The selected nodes and the nodes of selected colliders, each once, in the order of picking.
    pub fn selected_nodes(&self) -> Vec<NodeId> {
        let mut seen = std::collections::BTreeSet::new();
        self.selection
            .iter()
            .filter_map(|item| self.node_of(item))
            .filter(|node| seen.insert(*node))
            .collect()
    }

    pub(super) fn toggle_selected(&mut self, item: Item) {
        match self.selection.iter().position(|known| *known == item) {
            Some(index) => _ = self.selection.remove(index),
            None => self.selection.push(item),
        }
    }

    /// Call before the run begins again.
    pub(super) fn remember_selection(&self) -> Vec<Remembered> {
        let frame = self.frame();
        let remember = |item: &Item| {
            let (Item::Node(_) | Item::Collider(_)) = item else {
                return Some(Remembered::Lasting(item.clone()));
            };
            let node = self.node_of(item)?;
            let place = frame
                .colliders_of(node)
                .position(|collider| Item::Collider(collider) == *item);
            Some(Remembered::Path(frame.node(node).path.clone(), place))
        };
        self.selection.iter().filter_map(remember).collect()
    }

    pub(super) fn restore_selection(&mut self, remembered: Vec<Remembered>, applied: &Applied) {
        let frame = self.frame();
        let by_path: HashMap<_, _> = frame
            .nodes()
            .map(|node| (&*frame.node(node).path, node))
            .collect();
        let restore = |remembered| match remembered {
            Remembered::Lasting(item) => Some(item),
            Remembered::Path(path, place) => {
                let node = *by_path.get(applied.path_now(&path)?.as_str())?;
                let collider = place.and_then(|place| frame.colliders_of(node).nth(place));
                Some(collider.map_or(Item::Node(node), Item::Collider))
            }
        };
        self.selection = remembered.into_iter().filter_map(restore).collect();
        self.hovered.clear();
    }
}
