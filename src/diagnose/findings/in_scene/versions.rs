//! Where the project's own version of Creator is known to differ from 3.8.5, and whether a run
//! follows it there.

use super::bodies::static_body_for;
use crate::{
    diagnose::findings::{Finding, NodeIndex, Rule, Severity, node_index::SavedCollider},
    geometry::convex_pieces,
    message::Message,
    rules::{CreatorVersion, calls_back_after_step},
    scene::{ColliderShape, Component, JointType, Node},
    script::reading::{Act, BodyOperation, NodeOperation},
};

/// The most that one of Box2D's polygons can have.
const MOST_CORNERS: usize = 8;

struct Difference {
    what: Message,
    is_followed: bool,
}

pub fn findings(index: &NodeIndex<'_>) -> Vec<Finding> {
    let Some(origin) = index.origin else {
        return Vec::new();
    };
    if !index.is_box2d() {
        return Vec::new();
    }
    let file = if index.scene.is_some() {
        &origin.file
    } else {
        "package.json"
    };
    let finding_of = |message, advice| Finding {
        asset: Some(file.to_owned()),
        ..Finding::new(Rule::EngineVersion, message, advice)
    };

    let mut found = faults_of_nodes(index);
    if let Some(version) = index.version() {
        let written = index.written_version();
        for Difference { what, is_followed } in differences(index, version) {
            found.push(if is_followed {
                let message = msg!("finding-version-followed", version = written, what = what);
                finding_of(message, msg!("advice-mind-upgrade"))
            } else {
                let message = msg!("finding-version", version = written, what = what);
                finding_of(message, msg!("advice-check-in-engine"))
            });
        }
    }
    if origin.wasm {
        found.push(finding_of(
            msg!("version-wasm"),
            msg!("advice-check-in-engine"),
        ));
    }
    found
}

/// The faults that a node meets by how it is saved.
fn faults_of_nodes(index: &NodeIndex<'_>) -> Vec<Finding> {
    let release = index.release();
    let version = index.written_version();
    let gets_body = index.touched_by(|act| matches!(act, Act::Body(_, BodyOperation::Add)));
    let is_switched = index.touched_by(|act| matches!(act, Act::Body(_, BodyOperation::Enable(_))));
    let with_bodies: Vec<_> = index
        .colliders_in_scope()
        .filter(|saved| !saved.is_static())
        .collect();

    let mut found = Vec::new();
    for saved in index
        .colliders_in_scope()
        .filter(|saved| saved.collider.enabled)
    {
        let mut visitors = with_bodies
            .iter()
            .filter(|&&other| index.can_meet(saved, other));
        let listens = |other: &SavedCollider<'_>| other.body.is_some_and(|body| body.listens);
        let (message, advice) = match saved.body {
            Some(body)
                if !body.enabled && release.disabled_body_starts_on && !is_switched(saved.node) =>
            {
                let name = &index.node(saved.node).name;
                (
                    msg!(
                        "finding-disabled-body-lives",
                        name = name,
                        version = version
                    ),
                    msg!("advice-disable-collider"),
                )
            }
            Some(_) => continue,
            None if gets_body(saved.node) => continue,
            None if release.collider_needs_body && visitors.clone().next().is_some() => (
                msg!("finding-bodiless-shapeless", version = version),
                msg!("advice-add-body"),
            ),
            None if release.bodiless_contact_throws && visitors.any(listens) => (
                msg!("finding-bodiless-throws", version = version),
                msg!("advice-add-body"),
            ),
            None => continue,
        };
        let mut finding =
            Finding::new(Rule::EngineVersion, message, advice).with_severity(Severity::Warning);
        if saved.body.is_none() {
            finding.edit = Some(static_body_for(index, saved.node));
        }
        found.push(index.name_node(saved.node, finding));
    }
    found
}

/// Only those that bear on something that the nodes and scripts in scope use.
fn differences(index: &NodeIndex<'_>, version: CreatorVersion) -> Vec<Difference> {
    let any_node = |test: fn(&Node) -> bool| index.in_scope().any(|(_, node)| test(node));
    let any_act = |test: fn(&Act) -> bool| index.facts().any(|fact| test(&fact.act));

    let followed = index.rules.in_version(index.followed_version).release;
    let mut found = Vec::new();
    let mut add = |what, is_followed| found.push(Difference { what, is_followed });
    if version <= [3, 6, 2] && any_node(has_concave_polygon) {
        add(msg!("version-polygons"), false);
    }
    if version <= [3, 6, 3] && any_node(has_joint_that_changed) {
        add(msg!("version-joints"), followed.joint_needs_connected_body);
    }
    if version <= [3, 6, 3] && any_act(moves_node) {
        add(msg!("version-sync"), false);
    }
    if calls_back_after_step(version) && index.any_body_listens() {
        add(msg!("version-callbacks"), false);
    }
    if version <= [3, 8, 2] && any_node(starts_spinning) {
        add(msg!("version-spin"), followed.spin_in_degrees);
    }
    // 3.8.6 does not split them and 3.8.8 does. What lies between has not been measured.
    if version > [3, 8, 6]
        && !followed.splits_large_polygons
        && any_node(has_piece_with_too_many_corners)
    {
        add(msg!("version-fan"), false);
    }
    found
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

fn starts_spinning(node: &Node) -> bool {
    node.body().is_some_and(|body| body.angular_velocity != 0.0)
}

fn moves_node(act: &Act) -> bool {
    matches!(act, Act::Node(_, NodeOperation::Move))
}
