//! The one selection that all panels share.

use std::{
    collections::{BTreeSet, HashMap},
    sync::Arc,
};

use super::Workspace;
use crate::{
    diagnose::kinds::KindId,
    frame::{ComponentId, Frame, NodeId},
    rules::Group,
    scene::Applied,
    timeline::Lane,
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

impl Item {
    /// The colliders of a list that holds two of them and nothing else. Such a selection, or such a
    /// hover, stands for their contact.
    pub fn as_pair(items: &[Self]) -> Option<[ComponentId; 2]> {
        match *items {
            [Self::Collider(a), Self::Collider(b)] => Some([a, b]),
            _ => None,
        }
    }
}

/// A selected item in a form that outlasts the run.
pub(super) enum Remembered {
    Node {
        path: Arc<str>,
        /// The place among its colliders, if one of those is meant.
        collider: Option<usize>,
    },
    /// It holds no id of the run.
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

    /// The two colliders whose contact is selected. Two that never touch in the run are only two
    /// things to edit.
    pub fn selected_contact(&self) -> Option<[ComponentId; 2]> {
        let pair = Item::as_pair(&self.selection)?;
        let has_met =
            self.lane_of(pair).is_some() || !self.frame().contacts_between(pair).is_empty();
        has_met.then_some(pair)
    }

    /// When two colliders touch, over the whole run.
    pub fn lane_of(&self, pair: [ComponentId; 2]) -> Option<&Lane> {
        self.run.history().lanes().between(pair)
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
        let mut seen = BTreeSet::new();
        let mut nodes = Vec::new();
        for node in self.selection.iter().filter_map(|item| self.node_of(item)) {
            let is_new = seen.insert(node);
            if is_new {
                nodes.push(node);
            }
        }
        nodes
    }

    pub(super) fn toggle_selected(&mut self, item: Item) {
        match self.selection.iter().position(|known| *known == item) {
            Some(index) => {
                self.selection.remove(index);
            }
            None => self.selection.push(item),
        }
    }

    /// Call before another run is put on show.
    pub(super) fn remember_selection(&self) -> Vec<Remembered> {
        let frame = self.frame();
        let mut remembered = Vec::new();
        for item in &self.selection {
            if !matches!(item, Item::Node(_) | Item::Collider(_)) {
                remembered.push(Remembered::Lasting(item.clone()));
            } else if let Some(node) = self.node_of(item) {
                let path = frame.node(node).path.clone();
                let collider = frame
                    .colliders_of(node)
                    .position(|id| Item::Collider(id) == *item);
                remembered.push(Remembered::Node { path, collider });
            }
        }
        remembered
    }

    /// `applied` says where edits have taken the nodes. A collider that is gone leaves its node
    /// selected.
    pub(super) fn restore_selection(&mut self, remembered: Vec<Remembered>, applied: &Applied) {
        let mut restored = find_again(&remembered, applied, self.frame());
        // The playhead may be on its way, or the new run may have destroyed a node by now.
        if restored.contains(&None) {
            let history = self.run.history();
            for frame in [history.newest(), history.cursor(0).frame()] {
                let found = find_again(&remembered, applied, frame);
                for (item, found) in restored.iter_mut().zip(found) {
                    *item = item.take().or(found);
                }
            }
        }
        self.selection = restored.into_iter().flatten().collect();
        self.hovered.clear();
    }
}

/// None for each that the frame lacks.
fn find_again(remembered: &[Remembered], applied: &Applied, frame: &Frame) -> Vec<Option<Item>> {
    let by_path: HashMap<_, _> = frame
        .nodes()
        .map(|node| (&*frame.node(node).path, node))
        .collect();
    let find = |remembered: &Remembered| match remembered {
        Remembered::Lasting(item) => Some(item.clone()),
        Remembered::Node { path, collider } => {
            let path = applied.path_now(path)?;
            let node = *by_path.get(path.as_str())?;
            let collider = collider.and_then(|place| frame.colliders_of(node).nth(place));
            Some(collider.map_or(Item::Node(node), Item::Collider))
        }
    };
    remembered.iter().map(find).collect()
}
