//! Where the project's own version of Creator is known to differ from the one that we follow.

use crate::{
    diagnose::findings::{Finding, NodeIndex, Rule, node_index::CreatorVersion},
    geometry::convex_pieces,
    message::Message,
    scene::{ColliderShape, Component, JointType, Node},
    script::reading::{Act, Fact, NodeOperation, QueryKind},
};

/// The most that one of Box2D's polygons can have.
const MOST_CORNERS: usize = 8;

pub fn findings(index: &NodeIndex<'_>) -> Vec<Finding> {
    let Some(origin) = index.origin else {
        return Vec::new();
    };
    if !index.is_box2d() {
        return Vec::new();
    }
    let mut messages = Vec::new();
    if let Some(version) = index.version() {
        let written = origin.version.as_deref().unwrap_or_default();
        for what in differences(index, version) {
            messages.push(msg!("finding-version", version = written, what = what));
        }
    }
    if origin.wasm {
        messages.push(msg!("version-wasm"));
    }

    let file = if index.scene.is_some() {
        &origin.file
    } else {
        "package.json"
    };
    let finding_of = |message| Finding {
        asset: Some(file.to_owned()),
        ..Finding::new(Rule::EngineVersion, message, msg!("advice-check-in-engine"))
    };
    messages.into_iter().map(finding_of).collect()
}

/// These versions never call PRE_SOLVE or POST_SOLVE.
pub fn has_no_solve_callbacks(version: CreatorVersion) -> bool {
    ([3, 7, 2]..=[3, 7, 4]).contains(&version)
}

/// Only those that bear on something that the nodes and scripts in scope use.
fn differences(index: &NodeIndex<'_>, version: CreatorVersion) -> Vec<Message> {
    let any_node = |test: fn(&Node) -> bool| index.in_scope().any(|(_, node)| test(node));
    let any_act = |test: fn(&Act) -> bool| facts_in_scope(index).any(|fact| test(&fact.act));

    let mut found = Vec::new();
    if version <= [3, 6, 2] && any_node(has_concave_polygon) {
        found.push(msg!("version-polygons"));
    }
    if version <= [3, 6, 3] && any_node(has_joint_that_changed) {
        found.push(msg!("version-joints"));
    }
    if version <= [3, 6, 3] && any_act(moves_node) {
        found.push(msg!("version-sync"));
    }
    if version <= [3, 7, 1] && any_node(has_collider_without_body) {
        found.push(msg!("version-bodiless"));
    }
    if has_no_solve_callbacks(version) && index.any_body_listens() {
        found.push(msg!("version-callbacks"));
    }
    if version <= [3, 8, 2] && any_node(starts_spinning) {
        found.push(msg!("version-spin"));
    }
    if ([3, 7, 2]..=[3, 8, 3]).contains(&version)
        && index.any_body_listens()
        && any_node(has_collider_without_body)
    {
        found.push(msg!("version-bodiless-throws"));
    }
    if version <= [3, 8, 4] && any_act(casts_masked_ray) {
        found.push(msg!("version-mask"));
    }
    if version <= [3, 8, 4] && removes_node_in_callback(index) {
        found.push(msg!("version-destroy"));
    }
    if version > [3, 8, 5] && any_node(has_piece_with_too_many_corners) {
        found.push(msg!("version-fan"));
    }
    found
}

fn facts_in_scope<'a>(index: &'a NodeIndex<'_>) -> impl Iterator<Item = &'a Fact> {
    let in_scope = &index.scripts_in_scope;
    index
        .reading
        .facts
        .iter()
        .filter(|fact| in_scope.contains(&fact.site.file))
}

fn has_concave_polygon(node: &Node) -> bool {
    node.colliders().any(|collider| match &collider.shape {
        ColliderShape::Polygon { points } => convex_pieces(points).len() > 1,
        _ => false,
    })
}

fn has_piece_with_too_many_corners(node: &Node) -> bool {
    node.colliders().any(|collider| match &collider.shape {
        ColliderShape::Polygon { points } => convex_pieces(points)
            .iter()
            .any(|piece| piece.len() > MOST_CORNERS),
        _ => false,
    })
}

/// A hinge with limits, or a joint with no second body.
fn has_joint_that_changed(node: &Node) -> bool {
    node.components.iter().any(|component| {
        let Component::Joint(joint) = component else {
            return false;
        };
        match joint.kind {
            JointType::Mouse(_) => false,
            JointType::Hinge(hinge) if hinge.limited => true,
            _ => joint.connected.is_none(),
        }
    })
}

fn has_collider_without_body(node: &Node) -> bool {
    node.body().is_none() && node.colliders().next().is_some()
}

fn starts_spinning(node: &Node) -> bool {
    node.body().is_some_and(|body| body.angular_velocity != 0.0)
}

fn moves_node(act: &Act) -> bool {
    matches!(act, Act::Node(_, NodeOperation::Move))
}

fn casts_masked_ray(act: &Act) -> bool {
    matches!(
        act,
        Act::Query {
            kind: QueryKind::Ray(_),
            masked: true,
            ..
        }
    )
}

fn removes_node_in_callback(index: &NodeIndex<'_>) -> bool {
    facts_in_scope(index).any(|fact| {
        let removes_node = matches!(
            fact.act,
            Act::Node(_, NodeOperation::Destroy | NodeOperation::Deactivate)
        );
        removes_node && index.reading.handling(fact).is_some()
    })
}
