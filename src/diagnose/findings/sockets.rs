//! Colliders that hang from the bones of a Spine or DragonBones skeleton.
//!
//! A skeleton's socket ties a node to a bone. We keep a skeleton's time but don't pose its bones, so
//! that node stays where it was saved.

use std::collections::BTreeSet;

use super::{Finding, NodeIndex, Rule};
use crate::{
    frame::{ComponentId, Frame},
    message::Message,
    scene::{Component, Value},
};

const SKELETON_CLASSES: [&str; 2] = ["sp.Skeleton", "dragonBones.ArmatureDisplay"];

/// The colliders at or under the target of a saved socket, each once.
pub fn colliders_on_sockets(frame: &Frame) -> Vec<ComponentId> {
    let mut colliders = BTreeSet::new();
    for skeleton in frame.nodes() {
        for &component in &frame.node(skeleton).components {
            for path in socket_targets(&frame.component(component).data) {
                let Some(target) = frame.resolve(skeleton, path) else {
                    continue;
                };
                for node in frame.subtree(target) {
                    colliders.extend(frame.colliders_of(node));
                }
            }
        }
    }
    colliders.into_iter().collect()
}

/// What is said of such a collider, by its node's name.
pub fn hangs_from_bone(name: &str) -> Message {
    msg!("finding-bone-not-moved", name = name)
}

pub(super) fn finding_about(name: &str) -> Finding {
    Finding::new(
        Rule::NotSimulated,
        hangs_from_bone(name),
        msg!("advice-check-in-engine"),
    )
}

/// One for each node in scope that has such a collider.
pub(super) fn findings(index: &NodeIndex<'_>) -> Vec<Finding> {
    let mut hanging = BTreeSet::new();
    for (skeleton, node) in index.in_scope() {
        for path in node.components.iter().flat_map(socket_targets) {
            if let Some(target) = index.find(skeleton, path) {
                hanging.extend(index.subtree(target));
            }
        }
    }
    let mut found = Vec::new();
    for id in hanging {
        let node = index.node(id);
        if node.colliders().next().is_some() {
            found.push(index.name_node(id, finding_about(&node.name)));
        }
    }
    found
}

/// The paths of the nodes that a skeleton's sockets move. Any other component has none.
fn socket_targets(component: &Component) -> Vec<&str> {
    let mut targets = Vec::new();
    if let Component::Foreign(skeleton) = component
        && SKELETON_CLASSES.contains(&skeleton.class.as_str())
        && let Some(Value::List(sockets)) = skeleton.properties.get("_sockets")
    {
        for socket in sockets {
            if let Value::Object(_, fields) = socket
                && let Some(Value::Node(path)) = fields.get("target")
            {
                targets.push(path.as_str());
            }
        }
    }
    targets
}
