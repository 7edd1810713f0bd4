//! From a live node back to one that could be saved.

use std::collections::BTreeMap;

use super::{Frame, NodeId};
use crate::{
    rules::Matrix,
    scene::{Component, Node, Scene, Settings, walk},
};

impl Frame {
    /// A scene with this frame's rules, settings and matrix, and no nodes.
    pub fn empty_scene(&self) -> Scene {
        let system = &self.system;
        Scene {
            rules: self.rules.without_version(),
            matrix: Matrix::clone(&self.matrix),
            settings: Settings {
                gravity: Some(system.gravity),
                fixed_time_step: system.fixed_time_step,
                max_sub_steps: system.max_sub_steps,
                screen: system.screen,
                creator_version: self.rules.release.version,
                ..Settings::default()
            },
            ..Scene::default()
        }
    }

    /// The node as it is now, in the form that [`super::Action::Create`] takes: what
    /// `instantiate(node)` copies.
    pub fn export(&self, id: NodeId) -> Node {
        self.export_all(&[id]).remove(0)
    }

    /// The same for several siblings, whose references to each other hold among the copies.
    pub(super) fn export_all(&self, tops: &[NodeId]) -> Vec<Node> {
        let mut copies: Vec<Node> = tops.iter().map(|&top| self.export_tree(top)).collect();
        // Both walks go parents first, so each live node is paired with its own copy's path.
        let paths = walk(&copies).into_iter().map(|(path, _)| path);
        let originals = tops.iter().flat_map(|&top| self.subtree(top));
        let paths_in_copy = originals.zip(paths).collect();
        for (&top, copy) in tops.iter().zip(&mut copies) {
            self.save_links(top, copy, &paths_in_copy);
        }
        copies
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
