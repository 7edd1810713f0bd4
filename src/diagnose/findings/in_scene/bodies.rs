//! Shapes that are no shapes, and colliders and bodies that don't follow their nodes.

use std::collections::BTreeSet;

use crate::{
    diagnose::findings::{
        Finding, Rule,
        node_index::{IndexedNodeId, NodeIndex},
    },
    geometry::{Vec2, convex_pieces, is_self_crossing},
    message::Message,
    scene::{Body, BodyType, Collider, ColliderShape, Component, Edit, Node},
    script::reading::{Act, BodyOperation, ColliderOperation, NodeOperation},
};

pub fn findings(index: &NodeIndex<'_>) -> Vec<Finding> {
    let reshaped =
        index.touched_by(|act| matches!(act, Act::Collider(.., ColliderOperation::Reshape)));
    let given_a_body = index.touched_by(|act| matches!(act, Act::Body(_, BodyOperation::Add)));
    let steered = index.touched_by(|act| {
        matches!(
            act,
            Act::Node(_, NodeOperation::Move | NodeOperation::Attach)
        )
    });
    let (jointed, mut found) = (jointed(index), Vec::new());
    for (id, member) in index.in_scope() {
        let name = &member.node.name;
        for why in member
            .node
            .colliders()
            .filter(|it| it.enabled && !reshaped(id))
            .filter_map(degeneracy)
        {
            let message = msg!("finding-degenerate", name = name, why = why);
            found.push(index.name_node(
                id,
                Finding::new(Rule::DegenerateShape, message, msg!("advice-give-size")),
            ));
        }
        let has_collider = member.node.colliders().any(|it| it.enabled);
        let own = match member.node.body() {
            _ if !index.is_box2d() || !has_collider => None,
            None if given_a_body(id) => None,
            None => Some(without_body(index, id)),
            Some(_) if jointed.contains(&id) || steered(id) => None,
            Some(_) => nested(index, id),
        };
        found.extend(
            own.into_iter()
                .chain(unsimulated(index, id))
                .map(|finding| index.name_node(id, finding)),
        );
    }
    found
}

fn degeneracy(collider: &Collider) -> Option<Message> {
    let area = |points: &[Vec2]| {
        points
            .iter()
            .zip(points.iter().cycle().skip(1))
            .map(|(a, b)| a.perp_dot(*b))
            .sum::<f64>()
    };
    Some(match &collider.shape {
        ColliderShape::Box { size } if size.min_element() < 0.0 => {
            msg!("shape-negative", width = size.x, height = size.y)
        }
        ColliderShape::Box { size } if size.min_element() == 0.0 => {
            msg!("shape-flat", width = size.x, height = size.y)
        }
        ColliderShape::Circle { radius } if *radius <= 0.0 => {
            msg!("shape-no-radius", radius = *radius)
        }
        ColliderShape::Polygon { points } if points.len() < 3 => {
            msg!("shape-few-points", count = points.len())
        }
        ColliderShape::Polygon { points } if is_self_crossing(points) => msg!("shape-crossing"),
        ColliderShape::Polygon { points }
            if area(points) == 0.0 || convex_pieces(points).is_empty() =>
        {
            msg!("shape-no-area")
        }
        _ => return None,
    })
}

fn moves(body: &Body) -> bool {
    body.enabled
        && (body.kind == BodyType::Dynamic
            || body.velocity != Vec2::ZERO
            || body.angular_velocity != 0.0)
}

fn mover_above<'a>(index: &NodeIndex<'a>, id: IndexedNodeId) -> Option<&'a Node> {
    index
        .ancestry(id)
        .skip(1)
        .map(|it| index.nodes[it].node)
        .find(|node| node.body().is_some_and(moves))
}

fn without_body(index: &NodeIndex<'_>, id: IndexedNodeId) -> Finding {
    let (member, name) = (&index.nodes[id], &index.nodes[id].node.name);
    let angle: f64 = index
        .ancestry(id)
        .map(|it| index.nodes[it].node.angle)
        .sum();
    let shows_turn = |it: &Collider| {
        it.offset != Vec2::ZERO || !matches!(it.shape, ColliderShape::Circle { .. })
    };
    let is_turned = (angle / 180.0 - (angle / 180.0).round()).abs() > 0.005
        && member.node.colliders().any(shows_turn);
    let component = Component::Body(Body {
        kind: BodyType::Static,
        ..Body::default()
    });
    let adding = Some(Edit::AddComponent {
        node: member.path.clone(),
        component,
    });
    let found = |message, fix| Finding::new(Rule::ColliderWithoutBody, message, fix);
    match mover_above(index, id) {
        Some(above) => found(
            msg!("finding-bodiless-child", name = name, parent = &above.name),
            msg!("advice-move-collider", parent = &above.name),
        ),
        None if is_turned => found(
            msg!("finding-bodiless-turned", name = name, angle = angle),
            msg!("advice-add-body"),
        )
        .with_edit(adding),
        None => found(msg!("finding-bodiless-still"), msg!("advice-add-body-if"))
            .with_edit(adding)
            .into_note(),
    }
}

fn jointed(index: &NodeIndex<'_>) -> BTreeSet<IndexedNodeId> {
    let mut all = BTreeSet::new();
    for (id, member) in index.nodes.iter().enumerate() {
        for component in &member.node.components {
            if let Component::Joint(joint) = component {
                all.extend(
                    joint
                        .connected
                        .as_ref()
                        .and_then(|path| index.find(id, path))
                        .into_iter()
                        .chain([id]),
                );
            }
        }
    }
    all
}

fn nested(index: &NodeIndex<'_>, id: IndexedNodeId) -> Option<Finding> {
    let (node, above) = (index.nodes[id].node, mover_above(index, id)?);
    let message = msg!(
        "finding-nested-body",
        name = &node.name,
        parent = &above.name
    );
    let finding = Finding::new(
        Rule::NestedBody,
        message,
        msg!("advice-nested-body", parent = &above.name),
    );
    // One that starts inactive is put at its node each time that it is activated, which may be all
    // that is wanted.
    let is_active = index.ancestry(id).all(|it| index.nodes[it].node.active);
    // An Animated body is steered after its node, so it does follow.
    node.body()
        .filter(|body| body.enabled && body.kind != BodyType::Animated)
        .map(|_| {
            if is_active {
                finding
            } else {
                finding.into_note()
            }
        })
}

/// Engine components that move or make colliders, and that we don't run.
fn unsimulated(index: &NodeIndex<'_>, id: IndexedNodeId) -> Option<Finding> {
    let node = index.nodes[id].node;
    let has_colliders_below = || {
        index
            .subtree(id)
            .skip(1)
            .any(|it| index.nodes[it].node.colliders().next().is_some())
    };
    let class = node
        .components
        .iter()
        .find_map(|component| match component {
            Component::Foreign(it) if it.class == "cc.TiledMap" => Some(&it.class),
            Component::Foreign(it) => {
                let moves_nodes = [
                    "sp.Skeleton",
                    "dragonBones.ArmatureDisplay",
                    "cc.Layout",
                    "cc.ScrollView",
                ]
                .contains(&it.class.as_str());
                (it.enabled && moves_nodes && has_colliders_below()).then_some(&it.class)
            }
            _ => None,
        })?;
    Some(Finding::new(
        Rule::NotSimulated,
        msg!(
            "finding-unsimulated-component",
            name = &node.name,
            class = class
        ),
        msg!("advice-check-in-engine"),
    ))
}
