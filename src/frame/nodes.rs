//! The nodes and components of a running scene, and reading them.

use std::sync::Arc;

use smallvec::SmallVec;

use super::{ColliderState, ComponentId, Frame, NodeId};
use crate::{
    physics::{BodyId, JointId},
    scene::{Address, Body, Collider, Component, Joint, Part, UiTransform},
};

#[derive(Clone, Debug)]
pub struct LiveNode {
    pub name: Arc<str>,
    /// Fixed when the node is loaded, or first activated after a spawn. Until then it is its path
    /// in its prefab.
    pub path: Arc<str>,
    pub parent: Option<NodeId>,
    pub children: Vec<NodeId>,
    pub components: SmallVec<[ComponentId; 4]>,
    /// As it was saved. Scripts keep their own changes to it.
    pub layer: u32,
    /// Its own switch.
    pub active: bool,
    /// It is in the scene, and it and all its ancestors are active.
    pub active_in_hierarchy: bool,
    /// `destroy()` has been called. It stays until the next step.
    pub is_doomed: bool,
    pub is_destroyed: bool,
    /// It was made after its scene was loaded.
    pub is_spawned: bool,
    pub prefab: Option<Arc<str>>,
    /// The first of the nodes that were made with it, and its path among them. Saved references
    /// count from there.
    pub made_with: (NodeId, Arc<str>),
    /// The scene or prefab that it was made from. None for a node that code has made.
    pub saved_in: Option<Arc<str>>,
    /// Whether `path` has been fixed.
    pub has_path: bool,
}

impl LiveNode {
    /// False for a spawned node, and for one of another scene that a script has loaded, whose path
    /// may well be that of a node of this one.
    pub fn is_from(&self, scene_file: &str) -> bool {
        let saved_in = self.saved_in.as_deref().unwrap_or_default();
        !self.is_spawned && (saved_in.is_empty() || saved_in == scene_file)
    }
}

#[derive(Clone, Debug)]
pub struct LiveComponent {
    pub node: NodeId,
    /// Its settings now. A collider's fixtures may have been built from older ones.
    pub data: Arc<Component>,
    /// It is enabled on an active node, and has been told so.
    pub is_on: bool,
    pub is_loaded: bool,
    pub is_destroyed: bool,
    /// The node of a joint's other body, or a Widget's target.
    pub link: Option<NodeId>,
    pub execution_order: i32,
    /// For a collider, its place among its node's colliders.
    pub ordinal: u32,
    pub state: Presence,
}

/// What a component has in the world.
#[derive(Clone, Debug, Default)]
pub enum Presence {
    #[default]
    Nothing,
    Body(BodyId),
    Collider(ColliderState),
    Joint(JointId),
}

impl Frame {
    /// A destroyed node can still be read. Panics if the id is not from this run, so far; see
    /// [`Self::find_node`].
    pub fn node(&self, id: NodeId) -> &LiveNode {
        &self.nodes[id]
    }

    /// The node, if it has been made and not yet freed.
    pub fn find_node(&self, id: NodeId) -> Option<&LiveNode> {
        self.nodes.get(id).filter(|node| !node.is_destroyed)
    }

    pub fn component(&self, id: ComponentId) -> &LiveComponent {
        &self.components[id]
    }

    pub fn find_component(&self, id: ComponentId) -> Option<&LiveComponent> {
        self.components
            .get(id)
            .filter(|component| !component.is_destroyed)
    }

    /// The id that the next new node will get.
    pub fn next_node(&self) -> NodeId {
        NodeId(self.nodes.len() as u32)
    }

    pub fn next_component(&self) -> ComponentId {
        ComponentId(self.components.len() as u32)
    }

    /// The node and all below it, parents first.
    pub fn subtree(&self, top: NodeId) -> impl Iterator<Item = NodeId> + '_ {
        let mut waiting = SmallVec::<[NodeId; 16]>::new();
        if self.nodes.get(top).is_some() {
            waiting.push(top);
        }
        std::iter::from_fn(move || {
            let id = waiting.pop()?;
            waiting.extend(self.nodes[id].children.iter().rev().copied());
            Some(id)
        })
    }

    /// The node, its parent, and so on up.
    pub fn ancestry(&self, id: NodeId) -> impl Iterator<Item = NodeId> + '_ {
        std::iter::successors(Some(id), |&id| self.nodes[id].parent)
    }

    /// Every node in the scene, inactive ones too, parents first.
    pub fn nodes(&self) -> impl Iterator<Item = NodeId> + '_ {
        self.subtree(NodeId::ROOT).skip(1)
    }

    pub fn node_at(&self, path: &str) -> Option<NodeId> {
        self.nodes().find(|&id| &*self.nodes[id].path == path)
    }

    /// The node that a path saved in `from` means.
    pub fn resolve(&self, from: NodeId, path: &str) -> Option<NodeId> {
        // The nodes that were made with it come first. Their ids follow on from the first one's.
        let (first, _) = self.nodes[from].made_with;
        let mut id = first;
        while let Some(node) = self.nodes.get(id) {
            let (made_with, saved_path) = &node.made_with;
            if *made_with != first {
                break;
            }
            if **saved_path == *path {
                return Some(id);
            }
            id = NodeId(id.0 + 1);
        }
        self.node_at(path)
    }

    /// Every collider in the scene, disabled and inactive ones too, in tree order.
    pub fn colliders(&self) -> impl Iterator<Item = ComponentId> + '_ {
        self.nodes().flat_map(|node| self.colliders_of(node))
    }

    pub fn colliders_of(&self, node: NodeId) -> impl Iterator<Item = ComponentId> + '_ {
        self.nodes[node]
            .components
            .iter()
            .copied()
            .filter(|&id| self.collider(id).is_some())
    }

    /// The node's first body, which is the one that its colliders and joints use.
    pub fn body_of(&self, node: NodeId) -> Option<ComponentId> {
        self.nodes[node]
            .components
            .iter()
            .copied()
            .find(|&id| self.body(id).is_some())
    }

    pub fn body(&self, id: ComponentId) -> Option<&Body> {
        self.components.get(id)?.data.as_body()
    }

    pub fn collider(&self, id: ComponentId) -> Option<&Collider> {
        self.components.get(id)?.data.as_collider()
    }

    pub fn joint(&self, id: ComponentId) -> Option<&Joint> {
        match &*self.components.get(id)?.data {
            Component::Joint(joint) => Some(joint),
            _ => None,
        }
    }

    pub fn ui_transform(&self, node: NodeId) -> Option<(ComponentId, UiTransform)> {
        for &id in &self.nodes[node].components {
            if let Component::UiTransform(transform) = *self.components[id].data {
                return Some((id, transform));
            }
        }
        None
    }

    /// The name of the component's node.
    pub fn name_of(&self, component: ComponentId) -> &str {
        &self.nodes[self.components[component].node].name
    }

    /// `PATH#i`, as in traces.
    pub fn collider_name(&self, id: ComponentId) -> String {
        let collider = &self.components[id];
        format!("{}#{}", self.nodes[collider.node].path, collider.ordinal)
    }

    /// Where a body or a collider would be in the file that its node was made from. Code may have
    /// added it since.
    pub fn address_of(&self, id: ComponentId) -> Option<Address> {
        let component = self.components.get(id)?;
        let node = &self.nodes[component.node];
        let part = match *component.data {
            Component::Body(_) => Part::Body,
            Component::Collider(_) => Part::Collider(component.ordinal as usize),
            _ => return None,
        };
        let (_, saved_path) = &node.made_with;
        Some(Address {
            file: node.saved_in.as_deref()?.to_owned(),
            node: saved_path.to_string(),
            part,
        })
    }

    /// The component's settings, to change. Clones of the frame keep the old ones.
    pub fn data_mut(&mut self, id: ComponentId) -> &mut Component {
        Arc::make_mut(&mut self.components[id].data)
    }
}
