//! Shapes that are no shapes, and colliders and bodies that don't follow their nodes.

use std::collections::BTreeSet;

use crate::{
    diagnose::findings::{Finding, IndexedNodeId, NodeIndex, Rule, scripts_of},
    geometry::{Vec2, convex_pieces, is_self_crossing},
    message::Message,
    scene::{Body, BodyType, Collider, ColliderShape, Component, Edit},
    script::reading::{Act, BodyOperation, ColliderOperation, EntryPoint, Fact, NodeOperation},
};

/// An angle this near to a whole number of half turns is taken for one. It is under a degree.
const HALF_TURN_TOLERANCE: f64 = 0.005;

pub fn findings(index: &NodeIndex<'_>) -> Vec<Finding> {
    let is_reshaped_by_code =
        index.touched_by(|act| matches!(act, Act::Collider(.., ColliderOperation::Reshape)));
    let gets_body_from_code =
        index.touched_by(|act| matches!(act, Act::Body(_, BodyOperation::Add)));
    let is_moved_by_code = index.touched_by(|act| {
        matches!(
            act,
            Act::Node(_, NodeOperation::Move | NodeOperation::Attach)
        )
    });
    let jointed = jointed_nodes(index);
    let rebuilt = rebuilt_by_code(index);

    let mut found = Vec::new();
    for (id, node) in index.in_scope() {
        let mut of_node = Vec::new();
        let has_collider = node.colliders().any(|collider| collider.enabled);
        if has_collider && !is_reshaped_by_code(id) {
            of_node.extend(degenerate_shapes(index, id));
        }
        if has_collider && index.is_box2d() {
            if let Some(body) = node.body() {
                if !jointed.contains(&id) && !is_moved_by_code(id) {
                    of_node.extend(nested_body(index, id, body, &is_moved_by_code));
                }
            } else if !gets_body_from_code(id) && !index.release().collider_needs_body {
                of_node.push(collider_without_body(index, id, &rebuilt));
            }
        }

        for finding in of_node {
            found.push(index.name_node(id, finding));
        }
    }
    found
}

fn degenerate_shapes(index: &NodeIndex<'_>, id: IndexedNodeId) -> Vec<Finding> {
    let node = index.node(id);
    // A clip may give it its size, and one that starts inactive is often waiting for that.
    let is_animated = |above| {
        let mut components = index.node(above).components.iter();
        components.any(|component| matches!(component, Component::Foreign(foreign) if foreign.is_enabled_as("cc.Animation")))
    };
    let mut found = Vec::new();
    for collider in node.colliders().filter(|collider| collider.enabled) {
        let size = match collider.shape {
            ColliderShape::Box { size } => size,
            _ => Vec2::ZERO,
        };
        // Sensors and the builtin back end go by the corners, whichever way round they are.
        let goes_by_corners = collider.sensor || !index.rules.has_solver();
        let is_only_mirrored = size.x * size.y != 0.0 && goes_by_corners;
        let Some(why) = why_degenerate(&collider.shape).filter(|_| !is_only_mirrored) else {
            continue;
        };
        let message = msg!("finding-degenerate", name = &node.name, why = why);
        let finding = Finding::new(Rule::DegenerateShape, message, msg!("advice-give-size"));
        let is_line = size.min_element() == 0.0 && size.max_element() > 0.0;
        let still_blocks = is_line && node.body().is_none_or(|body| body.kind == BodyType::Static);
        let may_get_size =
            size == Vec2::ZERO && (!index.starts_active(id) || index.ancestry(id).any(is_animated));
        found.push(if still_blocks || may_get_size {
            finding.into_note()
        } else {
            finding
        });
    }
    found
}

fn why_degenerate(shape: &ColliderShape) -> Option<Message> {
    match shape {
        ColliderShape::Box { size } if size.min_element() < 0.0 => {
            Some(msg!("shape-negative", width = size.x, height = size.y))
        }
        ColliderShape::Box { size } if size.min_element() == 0.0 => {
            Some(msg!("shape-flat", width = size.x, height = size.y))
        }
        ColliderShape::Circle { radius } if *radius <= 0.0 => {
            Some(msg!("shape-no-radius", radius = *radius))
        }
        ColliderShape::Polygon { points } => why_polygon_is_degenerate(points),
        _ => None,
    }
}

fn why_polygon_is_degenerate(points: &[Vec2]) -> Option<Message> {
    if points.len() < 3 {
        return Some(msg!("shape-few-points", count = points.len()));
    }
    if is_self_crossing(points) {
        return Some(msg!("shape-crossing"));
    }
    // The shoelace formula.
    let next_points = points.iter().cycle().skip(1);
    let twice_area: f64 = points
        .iter()
        .zip(next_points)
        .map(|(a, b)| a.perp_dot(*b))
        .sum();
    if twice_area == 0.0 || convex_pieces(points).is_empty() {
        return Some(msg!("shape-no-area"));
    }
    None
}

/// With no gravity, velocity or script, a dynamic body is scenery until something hits it.
fn has_cause_to_move(index: &NodeIndex<'_>, id: IndexedNodeId) -> bool {
    let file = index.assets[index.nodes[id].asset].file;
    let saved = index.library.assets.iter().find(|(name, _)| name == file);
    let scene = index.scene.or(saved.map(|(_, scene)| &**scene));
    let has_gravity = scene.is_none_or(|scene| scene.settings.gravity != Some(Vec2::ZERO));
    let node = index.node(id);
    let moves_itself =
        |body: &Body| has_velocity(body) || (has_gravity && body.gravity_scale != 0.0);
    node.body().is_some_and(moves_itself)
        || scripts_of(node).next().is_some()
        || index.is_in_prefab(id)
}

/// The nearest node above this one whose body moves.
fn moving_ancestor(index: &NodeIndex<'_>, id: IndexedNodeId) -> Option<IndexedNodeId> {
    let mut ancestors = index.ancestry(id).skip(1);
    ancestors.find(|&above| index.node(above).body().is_some_and(is_moving))
}

fn is_moving(body: &Body) -> bool {
    body.enabled && (body.kind == BodyType::Dynamic || has_velocity(body))
}

fn has_velocity(body: &Body) -> bool {
    body.velocity != Vec2::ZERO || body.angular_velocity != 0.0
}

/// The engine puts such a collider on a hidden static body, so it neither moves nor turns with its
/// node.
fn collider_without_body(
    index: &NodeIndex<'_>,
    id: IndexedNodeId,
    rebuilt: &BTreeSet<IndexedNodeId>,
) -> Finding {
    let node = index.node(id);
    if let Some(mover) = moving_ancestor(index, id) {
        let parent = &index.node(mover).name;
        let advice = msg!("advice-move-collider", parent = parent);
        // A hit box that is switched on for each blow is built where its node is by then.
        let mut chain = index.ancestry(id).take_while(|&above| above != mover);
        if !index.starts_active_under(id, mover) || chain.any(|above| rebuilt.contains(&above)) {
            let message = msg!(
                "finding-bodiless-switched",
                name = &node.name,
                parent = parent
            );
            return Finding::new(Rule::ColliderWithoutBody, message, advice).into_note();
        }
        let message = msg!("finding-bodiless-child", name = &node.name, parent = parent);
        return Finding::new(Rule::ColliderWithoutBody, message, advice);
    }

    let degrees: f64 = index
        .ancestry(id)
        .map(|above| index.node(above).angle)
        .sum();
    // A half turn leaves a box looking the same.
    let half_turns = degrees / 180.0;
    let is_turned = (half_turns - half_turns.round()).abs() > HALF_TURN_TOLERANCE;
    let finding = if is_turned && node.colliders().any(is_changed_by_turning) {
        let message = msg!(
            "finding-bodiless-turned",
            name = &node.name,
            angle = degrees
        );
        Finding::new(Rule::ColliderWithoutBody, message, msg!("advice-add-body"))
    } else {
        let message = msg!("finding-bodiless-still");
        Finding::new(
            Rule::ColliderWithoutBody,
            message,
            msg!("advice-add-body-if"),
        )
        .into_note()
    };
    finding.with_edit(Some(static_body_for(index, id)))
}

/// Whether it is a box of about its node's size, and so is meant to match it.
pub fn matches_size(collider: &Collider, content_size: Vec2) -> bool {
    const TOLERANCE: f64 = 0.15;
    let ColliderShape::Box { size } = collider.shape else {
        return false;
    };
    (size - content_size)
        .abs()
        .cmple(content_size * TOLERANCE)
        .all()
}

pub fn static_body_for(index: &NodeIndex<'_>, id: IndexedNodeId) -> Edit {
    let body = Body {
        kind: BodyType::Static,
        ..Body::default()
    };
    Edit::AddComponent {
        node: index.nodes[id].path.clone(),
        component: Component::Body(body),
    }
}

/// For a collider with no body, whose node code moves. It is a note if physics has nothing that
/// could meet it, as in a game that only reads the collider's size.
pub fn stays_behind(index: &NodeIndex<'_>, id: IndexedNodeId, message: Message) -> Finding {
    let finding = Finding::new(
        Rule::ColliderWithoutBody,
        message,
        msg!("advice-add-moving-body"),
    );
    let uses_physics = |fact: &Fact| {
        matches!(
            fact.act,
            Act::Query { .. } | Act::Subscribe(_) | Act::Body(_, BodyOperation::Add)
        )
    };
    let is_met = |own| {
        index
            .colliders_in_scope()
            .any(|other| !other.is_static() && index.can_meet(own, other))
    };
    let may_matter = index.colliders_of(id).any(is_met) || index.facts().any(uses_physics);
    if may_matter && !index.is_alone_in_scene(id) {
        finding
    } else {
        finding.into_note()
    }
}

/// The nodes whose colliders code builds again during play, by switching them on or by `apply()`.
fn rebuilt_by_code(index: &NodeIndex<'_>) -> BTreeSet<IndexedNodeId> {
    let mut rebuilt = BTreeSet::new();
    for fact in &index.reading.facts {
        let moment = index.reading.runs[fact.run].moment;
        if matches!(
            moment,
            EntryPoint::Load | EntryPoint::Enable | EntryPoint::Start
        ) {
            continue;
        }
        if let Act::Node(node, NodeOperation::Activate)
        | Act::Collider(
            node,
            _,
            ColliderOperation::Apply | ColliderOperation::Enable(None | Some(true)),
        ) = &fact.act
        {
            rebuilt.extend(index.resolve(node));
        }
    }
    rebuilt
}

fn is_changed_by_turning(collider: &Collider) -> bool {
    collider.offset != Vec2::ZERO || !matches!(collider.shape, ColliderShape::Circle { .. })
}

/// The nodes at either end of a joint.
fn jointed_nodes(index: &NodeIndex<'_>) -> BTreeSet<IndexedNodeId> {
    let mut jointed = BTreeSet::new();
    for id in 0..index.nodes.len() {
        for component in &index.node(id).components {
            let Component::Joint(joint) = component else {
                continue;
            };
            jointed.insert(id);
            if let Some(path) = &joint.connected {
                jointed.extend(index.find(id, path));
            }
        }
    }
    jointed
}

/// A body below a moving body is left behind by it.
fn nested_body(
    index: &NodeIndex<'_>,
    id: IndexedNodeId,
    body: &Body,
    is_moved_by_code: impl Fn(IndexedNodeId) -> bool,
) -> Option<Finding> {
    // An Animated body is steered after its node, so it does follow.
    if !body.enabled || body.kind == BodyType::Animated {
        return None;
    }
    let name = &index.node(id).name;
    let mover = moving_ancestor(index, id)?;
    let parent = &index.node(mover).name;
    let message = msg!("finding-nested-body", name = name, parent = parent);
    let advice = msg!("advice-nested-body", parent = parent);
    let finding = Finding::new(Rule::NestedBody, message, advice);
    // It is put at its node each time that it is activated, or that code moves the one above, which
    // may be all that is wanted.
    let is_put_back = !index.starts_active(id) || is_moved_by_code(mover);
    let may_be_meant_loose = body.kind == BodyType::Dynamic && !body.listens;
    Some(
        if is_put_back || may_be_meant_loose || !has_cause_to_move(index, mover) {
            finding.into_note()
        } else {
            finding
        },
    )
}
