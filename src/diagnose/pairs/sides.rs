//! The two things that are asked about, which need not be in the scene, nor be as they are.

use std::sync::Arc;

use crate::{
    frame::{ComponentId, NodeId},
    rules::{Group, Masks},
    scene::{Body, BodyType, Component, Node},
};

#[derive(Clone, Debug, PartialEq)]
pub enum PairSide {
    /// With all below it.
    Node(NodeId),
    Collider(ComponentId),
    Prefab(Arc<Node>),
    /// One collider of a node from any file.
    Saved {
        /// Its name is its path in that file, so that its address can be looked up.
        node: Arc<Node>,
        /// The collider's place among the node's colliders.
        collider: usize,
        /// What to call it.
        name: String,
    },
}

/// Other values, as a game's code might set them. None leaves a value as it is.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tweak {
    pub group: Option<Group>,
    pub masks: Option<Masks>,
    pub kind: Option<BodyType>,
    pub sensor: Option<bool>,
    pub listens: Option<bool>,
}

impl PairSide {
    pub fn is_in_scene(&self) -> bool {
        matches!(self, Self::Node(_) | Self::Collider(_))
    }
}

impl Tweak {
    /// Changes the node and all below it. A collider with no body gets one if a type is asked for.
    pub fn apply(self, node: &mut Node) {
        let lacks_body = node.body().is_none() && node.colliders().next().is_some();
        if self.kind.is_some() && lacks_body {
            node.components.push(Component::Body(Body::default()));
        }
        for component in &mut node.components {
            self.change(component);
        }
        for child in &mut node.children {
            self.apply(child);
        }
    }

    pub(super) fn change(self, component: &mut Component) {
        match component {
            Component::Body(body) => {
                body.group = self.group.unwrap_or(body.group);
                body.kind = self.kind.unwrap_or(body.kind);
                body.listens = self.listens.unwrap_or(body.listens);
            }
            Component::Collider(collider) => {
                collider.group = self.group.unwrap_or(collider.group);
                collider.masks = self.masks.unwrap_or(collider.masks);
                collider.sensor = self.sensor.unwrap_or(collider.sensor);
            }
            _ => {}
        }
    }
}
