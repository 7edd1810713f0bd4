//! Shapes that are no shapes, and colliders and bodies that don't follow their nodes.

use std::collections::BTreeSet;

use crate::{
    diagnose::findings::{
        Finding, Rule,
        cast::{Cast, MemberId},
    },
    geometry::{Vec2, convex_pieces, is_self_crossing},
    message::Message,
    scene::{Body, BodyType, Collider, ColliderShape, Component, Edit, Node},
    script::reading::{Act, BodyOperation, ColliderOperation, NodeOperation},
};

pub fn findings(cast: &Cast<'_>) -> Vec<Finding> {
    let reshaped =
        cast.touched_by(|act| matches!(act, Act::Collider(.., ColliderOperation::Reshape)));
    let given_a_body = cast.touched_by(|act| matches!(act, Act::Body(_, BodyOperation::Add)));
    let steered = cast.touched_by(|act| {
        matches!(
            act,
            Act::Node(_, NodeOperation::Move | NodeOperation::Attach)
        )
    });
    let (jointed, mut found) = (jointed(cast), Vec::new());
    for (id, member) in cast.judged() {
        let name = &member.node.name;
        for why in member
            .node
            .colliders()
            .filter(|it| it.enabled && !reshaped(id))
            .filter_map(degeneracy)
        {
            let message = msg!("finding-degenerate", name = name, why = why);
            found.push(cast.about(
                id,
                Finding::new(Rule::DegenerateShape, message, msg!("advice-give-size")),
            ));
        }
        let has_collider = member.node.colliders().any(|it| it.enabled);
        let own = match member.node.body() {
            _ if !cast.is_box2d() || !has_collider => None,
            None if given_a_body(id) => None,
            None => Some(without_body(cast, id)),
            Some(_) if jointed.contains(&id) || steered(id) => None,
            Some(_) => nested(cast, id),
        };
        found.extend(
            own.into_iter()
                .chain(unsimulated(cast, id))
                .map(|finding| cast.about(id, finding)),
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

fn mover_above<'a>(cast: &Cast<'a>, id: MemberId) -> Option<&'a Node> {
    cast.ancestry(id)
        .skip(1)
        .map(|it| cast.members[it].node)
        .find(|node| node.body().is_some_and(moves))
}

fn without_body(cast: &Cast<'_>, id: MemberId) -> Finding {
    let (member, name) = (&cast.members[id], &cast.members[id].node.name);
    let angle: f64 = cast
        .ancestry(id)
        .map(|it| cast.members[it].node.angle)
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
    match mover_above(cast, id) {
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

fn jointed(cast: &Cast<'_>) -> BTreeSet<MemberId> {
    let mut all = BTreeSet::new();
    for (id, member) in cast.members.iter().enumerate() {
        for component in &member.node.components {
            if let Component::Joint(joint) = component {
                all.extend(
                    joint
                        .connected
                        .as_ref()
                        .and_then(|path| cast.at(id, path))
                        .into_iter()
                        .chain([id]),
                );
            }
        }
    }
    all
}

fn nested(cast: &Cast<'_>, id: MemberId) -> Option<Finding> {
    let (node, above) = (cast.members[id].node, mover_above(cast, id)?);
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
    let is_active = cast.ancestry(id).all(|it| cast.members[it].node.active);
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
fn unsimulated(cast: &Cast<'_>, id: MemberId) -> Option<Finding> {
    let node = cast.members[id].node;
    let has_colliders_below = || {
        cast.subtree(id)
            .skip(1)
            .any(|it| cast.members[it].node.colliders().next().is_some())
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
