//! From a live node back to one that could be saved.

use std::{collections::BTreeMap, slice};

use super::{Frame, NodeId};
use crate::scene::{Component, Node, walk};

impl Frame {
    /// The node as it is now, in the form that [`super::Action::Create`] takes: what
    /// `instantiate(node)` copies.
    pub fn export(&self, id: NodeId) -> Node {
        let mut copy = self.export_tree(id);
        // Both walks go parents first, so each live node is paired with its own copy's path.
        let copies = walk(slice::from_ref(&copy));
        let paths = copies.into_iter().map(|(path, _)| path);
        let paths_in_copy = self.subtree(id).zip(paths).collect();
        self.save_links(id, &mut copy, &paths_in_copy);
        copy
    }

    /// The node as it is now, without its children.
    pub fn export_alone(&self, id: NodeId) -> Node {
        let live = &self.nodes[id];
        let components = live.components.iter();
        let components = components.map(|&id| Component::clone(&self.components[id].data));
        let mut node = Node {
            name: live.name.to_string(),
            active: live.active,
            layer: live.layer,
            components: components.collect(),
            prefab: live.prefab.as_deref().map(str::to_owned),
            ..Node::default()
        };
        self.poses[id].save_to(&mut node);
        node
    }

    fn export_tree(&self, id: NodeId) -> Node {
        let children = self.nodes[id].children.iter();
        Node {
            children: children.map(|&child| self.export_tree(child)).collect(),
            ..self.export_alone(id)
        }
    }

    /// Writes the nodes that joints and Widgets refer to as paths. A node that was copied too gets
    /// its path in the copy, and any other its path in the scene.
    fn save_links(&self, id: NodeId, copy: &mut Node, paths_in_copy: &BTreeMap<NodeId, String>) {
        let path_of = |node: NodeId| match paths_in_copy.get(&node) {
            Some(path) => path.clone(),
            None => self.nodes[node].path.to_string(),
        };
        let live = &self.nodes[id];
        for (&component, saved) in live.components.iter().zip(&mut copy.components) {
            let link = self.components[component].link;
            match saved {
                Component::Joint(joint) => joint.connected = link.map(path_of),
                Component::Widget(widget) => widget.target = link.map(path_of),
                _ => {}
            }
        }
        for (&child, saved) in live.children.iter().zip(&mut copy.children) {
            self.save_links(child, saved, paths_in_copy);
        }
    }
}
