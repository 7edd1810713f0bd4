//! Checking that nodes and components which came from outside can be walked safely.

use crate::{
    frame::{Frame, LiveComponent, NodeId, Presence},
    scene::{ColliderShape, Component, limits},
};

/// The scene's own levels, and the root above them.
const MOST_LEVELS: usize = limits::NESTING + 2;

/// Whether the nodes make trees of bounded depth, and every id in them is of something.
pub(super) fn is_sound(frame: &Frame) -> bool {
    let count = frame.nodes.len();
    let has_root = frame
        .nodes
        .get(NodeId::ROOT)
        .is_some_and(|root| root.parent.is_none());
    if !has_root || frame.poses.len() != count {
        return false;
    }
    let mut is_listed = vec![false; count];
    for id in (0..count as u32).map(NodeId) {
        if !reaches_a_top(frame, id) {
            return false;
        }
        // A child that names its parent, and is listed once, can't be met twice on the way down.
        for &child in &frame.nodes[id].children {
            let names_parent = frame
                .nodes
                .get(child)
                .is_some_and(|node| node.parent == Some(id));
            if !names_parent || is_listed[usize::from(child)] {
                return false;
            }
            is_listed[usize::from(child)] = true;
        }
        for &component in &frame.nodes[id].components {
            if frame
                .components
                .get(component)
                .is_none_or(|component| component.node != id)
            {
                return false;
            }
        }
    }
    true
}

fn reaches_a_top(frame: &Frame, mut id: NodeId) -> bool {
    for _ in 0..MOST_LEVELS {
        match frame.nodes.get(id).map(|node| node.parent) {
            Some(Some(parent)) => id = parent,
            Some(None) => return true,
            None => return false,
        }
    }
    false
}

/// Whether its ids are of something in the frame, and its shape is within the limits.
pub(super) fn is_sound_component(frame: &Frame, component: &LiveComponent) -> bool {
    let exists = |node: NodeId| node < frame.next_node();
    if !exists(component.node) || !component.link.is_none_or(exists) {
        return false;
    }
    if let Presence::Collider(state) = &component.state
        && state.body.is_some_and(|body| frame.body(body).is_none())
    {
        return false;
    }
    if let Component::Collider(collider) = &*component.data
        && let ColliderShape::Polygon { points } = &collider.shape
    {
        return points.len() <= limits::VERTICES;
    }
    true
}
