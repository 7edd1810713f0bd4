//! Where the project's own version of Creator is known to differ from 3.8.5, and whether a run
//! follows it there.

use crate::{
    diagnose::findings::{Finding, NodeIndex, Rule},
    geometry::convex_pieces,
    message::Message,
    rules::CreatorVersion,
    scene::{ColliderShape, Component, JointType, Node},
    script::reading::{Act, Fact, NodeOperation, QueryKind},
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

    let mut found = Vec::new();
    if let Some(version) = index.version() {
        let written = origin.version.as_deref().unwrap_or_default();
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

/// These versions never call PRE_SOLVE or POST_SOLVE.
pub fn has_no_solve_callbacks(version: CreatorVersion) -> bool {
    ([3, 7, 2]..=[3, 7, 4]).contains(&version)
}

/// The project's version as it is written, if switching a body off in a callback throws there.
pub fn version_where_removal_throws<'a>(index: &NodeIndex<'a>) -> Option<&'a str> {
    let version = index.version()?;
    if !index
        .rules
        .in_version(Some(version))
        .release
        .locked_body_switch_throws
    {
        return None;
    }
    index.origin?.version.as_deref()
}

/// Only those that bear on something that the nodes and scripts in scope use.
fn differences(index: &NodeIndex<'_>, version: CreatorVersion) -> Vec<Difference> {
    let any_node = |test: fn(&Node) -> bool| index.in_scope().any(|(_, node)| test(node));
    let any_act = |test: fn(&Act) -> bool| facts_in_scope(index).any(|fact| test(&fact.act));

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
    if version <= [3, 7, 1] && any_node(has_collider_without_body) {
        add(msg!("version-bodiless"), followed.collider_needs_body);
    }
    if has_no_solve_callbacks(version) && index.any_body_listens() {
        add(msg!("version-callbacks"), false);
    }
    if version <= [3, 8, 2] && any_node(starts_spinning) {
        add(msg!("version-spin"), followed.spin_in_degrees);
    }
    if ([3, 7, 2]..=[3, 8, 3]).contains(&version)
        && index.any_body_listens()
        && any_node(has_collider_without_body)
    {
        add(
            msg!("version-bodiless-throws"),
            followed.bodiless_contact_throws,
        );
    }
    if version <= [3, 8, 4] && any_act(casts_masked_ray) {
        add(msg!("version-mask"), followed.masked_fixture_ends_ray);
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
