//! What the user has hidden. It decides what is drawn and picked, and nothing else.

use std::{collections::BTreeSet, sync::Arc};

use crate::{
    frame::{ComponentId, Frame, NodeId},
    rules::Group,
};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Hideable {
    /// Also the members that are spawned later.
    Group(Group),
    /// With all below it. It goes by its path, which outlasts a restart.
    Node(Arc<str>),
    /// The same for a spawned node, whose path others may have too.
    Spawned(NodeId),
}

impl Hideable {
    pub fn node(frame: &Frame, node: NodeId) -> Self {
        let live = frame.node(node);
        if live.is_spawned {
            Self::Spawned(node)
        } else {
            Self::Node(live.path.clone())
        }
    }
}

#[derive(Default)]
pub struct Visibility {
    hidden: BTreeSet<Hideable>,
    /// If there are any, nothing else is shown.
    soloed: BTreeSet<Hideable>,
}

static NOTHING_HIDDEN: Visibility = Visibility {
    hidden: BTreeSet::new(),
    soloed: BTreeSet::new(),
};

impl Visibility {
    pub fn nothing_hidden() -> &'static Self {
        &NOTHING_HIDDEN
    }

    pub fn hidden(&self) -> &BTreeSet<Hideable> {
        &self.hidden
    }

    pub fn soloed(&self) -> &BTreeSet<Hideable> {
        &self.soloed
    }

    pub fn shows_all(&self) -> bool {
        self.hidden.is_empty() && self.soloed.is_empty()
    }

    pub fn shows_collider(&self, frame: &Frame, collider: ComponentId) -> bool {
        if self.shows_all() {
            return true;
        }
        let node = frame.component(collider).node;
        self.shows(frame, node, Some(frame.filtering_group(collider)))
    }

    /// What two colliders have between them is drawn only if both are.
    pub fn shows_pair(&self, frame: &Frame, pair: [ComponentId; 2]) -> bool {
        self.shows_all()
            || pair
                .into_iter()
                .all(|collider| self.shows_collider(frame, collider))
    }

    /// A node with no collider, such as a body's sprite, goes with the nearest one above it.
    pub fn shows_node(&self, frame: &Frame, node: NodeId) -> bool {
        if self.shows_all() {
            return true;
        }
        let groups = groups_of(frame, node);
        if groups.is_empty() {
            return self.shows(frame, node, None);
        }
        let is_shown_in = |group| self.shows(frame, node, Some(group));
        groups.into_iter().any(is_shown_in)
    }

    fn shows(&self, frame: &Frame, node: NodeId, group: Option<Group>) -> bool {
        let is_in = |set: &BTreeSet<Hideable>| {
            let is_listed = |above| set.contains(&Hideable::node(frame, above));
            group.is_some_and(|group| set.contains(&Hideable::Group(group)))
                || frame.ancestry(node).any(is_listed)
        };
        !is_in(&self.hidden) && (self.soloed.is_empty() || is_in(&self.soloed))
    }

    pub(super) fn hide(&mut self, parts: Vec<Hideable>) {
        self.hidden.extend(parts);
    }

    pub(super) fn solo(&mut self, parts: Vec<Hideable>) {
        self.hidden.clear();
        self.soloed = parts.into_iter().collect();
    }

    /// A parent or a group that hides the node comes back with it.
    pub(super) fn show(&mut self, frame: &Frame, node: NodeId) {
        for above in frame.ancestry(node) {
            self.hidden.remove(&Hideable::node(frame, above));
        }
        if !self.shows_node(frame, node) {
            for group in groups_of(frame, node) {
                self.hidden.remove(&Hideable::Group(group));
            }
        }
        if !self.shows_node(frame, node) {
            self.soloed.insert(Hideable::node(frame, node));
        }
    }
}

/// Those of its colliders, or else of the nearest node above that has any.
fn groups_of(frame: &Frame, node: NodeId) -> Vec<Group> {
    let has_colliders = |&above: &NodeId| frame.colliders_of(above).next().is_some();
    let Some(owner) = frame.ancestry(node).find(has_colliders) else {
        return Vec::new();
    };
    let colliders = frame.colliders_of(owner);
    colliders.map(|id| frame.filtering_group(id)).collect()
}
