//! The nodes and colliders that a selection, or a hover, lights up.

use std::collections::BTreeSet;

use crate::{
    frame::{ComponentId, NodeId},
    rules::Group,
    workspace::{Item, Workspace},
};

/// Items, in a form that is quick to ask about.
#[derive(Default)]
pub struct Highlights {
    pub nodes: BTreeSet<NodeId>,
    /// Also those on the nodes and below them.
    pub colliders: BTreeSet<ComponentId>,
    /// The colliders of the contact that is meant, if one is.
    pub pair: Option<[ComponentId; 2]>,
    groups: Vec<Group>,
}

impl Highlights {
    pub fn of(items: &[Item], workspace: &Workspace) -> Self {
        let mut highlights = Self {
            pair: Item::as_pair(items),
            ..Self::default()
        };
        for item in items {
            highlights.add(item, workspace);
        }
        let frame = workspace.frame();
        for &top in &highlights.nodes {
            for node in frame.subtree(top) {
                highlights.colliders.extend(frame.colliders_of(node));
            }
        }
        highlights
    }

    fn add(&mut self, item: &Item, workspace: &Workspace) {
        let frame = workspace.frame();
        match item {
            Item::Node(node) => {
                if frame.find_node(*node).is_some() {
                    self.nodes.insert(*node);
                }
            }
            Item::Collider(collider) => {
                self.colliders.insert(*collider);
            }
            Item::Group(group) => self.groups.push(*group),
            Item::Prefab(name) => {
                let instances = frame
                    .nodes()
                    .filter(|&node| frame.node(node).prefab.as_deref() == Some(name));
                self.nodes.extend(instances);
            }
            Item::Kind(id) => self.colliders.extend(workspace.colliders_of_kind(id)),
            Item::Probe(_) => {}
        }
    }

    /// Whether it lights this collider, which is in that group.
    pub fn holds(&self, collider: ComponentId, group: Group) -> bool {
        self.colliders.contains(&collider) || self.groups.contains(&group)
    }
}
