//! Where the project's own version of Creator is known to differ from the one that we follow.

use crate::{
    diagnose::findings::{Finding, Rule, node_index::NodeIndex},
    message::Message,
    scene::{ColliderShape, Component, JointType, Node},
    script::reading::{Act, NodeOperation, QueryKind},
};

pub fn findings(index: &NodeIndex<'_>) -> Vec<Finding> {
    let Some(origin) = index.origin.filter(|_| index.is_box2d()) else {
        return Vec::new();
    };
    let on_wasm = origin.wasm.then(|| msg!("version-wasm"));
    let version = origin.version.clone().unwrap_or_default();
    let differences = index
        .version()
        .into_iter()
        .flat_map(|version| differences(index, version));
    let messages = differences
        .map(|what| msg!("finding-version", version = &version, what = what))
        .chain(on_wasm);
    let file = index.scene.map_or("package.json", |_| &origin.file);
    messages
        .map(|it| Finding {
            asset: Some(file.to_owned()),
            ..Finding::new(Rule::EngineVersion, it, msg!("advice-check-in-engine"))
        })
        .collect()
}

fn differences(index: &NodeIndex<'_>, version: [u32; 3]) -> Vec<Message> {
    let any_node = |is: &dyn Fn(&Node) -> bool| index.in_scope().any(|(_, member)| is(member.node));
    let any_polygon = |is: &dyn Fn(&[crate::geometry::Vec2]) -> bool| {
        any_node(&|node| {
            node.colliders()
                .any(|it| matches!(&it.shape, ColliderShape::Polygon { points } if is(points)))
        })
    };
    let any_joint = |is: &dyn Fn(&crate::scene::Joint) -> bool| {
        any_node(&|node| {
            node.components
                .iter()
                .any(|it| matches!(it, Component::Joint(joint) if is(joint)))
        })
    };
    let facts = || {
        index
            .reading
            .facts
            .iter()
            .filter(|fact| index.scripts_in_scope.contains(&fact.site.file))
    };
    let is_bodiless = |node: &Node| node.body().is_none() && node.colliders().next().is_some();
    let listens = any_node(&|node| node.body().is_some_and(|body| body.listens));
    let removes = |act: &Act| {
        matches!(
            act,
            Act::Node(_, NodeOperation::Destroy | NodeOperation::Deactivate)
        )
    };
    let is_changed_joint = |it: &crate::scene::Joint| match it.kind {
        JointType::Mouse(_) => false,
        JointType::Hinge(hinge) if hinge.limited => true,
        _ => it.connected.is_none(),
    };
    let pieces = |points: &[crate::geometry::Vec2]| crate::geometry::convex_pieces(points);
    let all = [
        (
            version <= [3, 6, 2] && any_polygon(&|points| pieces(points).len() > 1),
            msg!("version-polygons"),
        ),
        (
            version <= [3, 6, 3] && any_joint(&is_changed_joint),
            msg!("version-joints"),
        ),
        (
            version <= [3, 6, 3]
                && facts().any(|it| matches!(it.act, Act::Node(_, NodeOperation::Move))),
            msg!("version-sync"),
        ),
        (
            version <= [3, 7, 1] && any_node(&is_bodiless),
            msg!("version-bodiless"),
        ),
        (
            ([3, 7, 2]..=[3, 7, 4]).contains(&version) && listens,
            msg!("version-callbacks"),
        ),
        (
            version <= [3, 8, 2]
                && any_node(&|node| node.body().is_some_and(|it| it.angular_velocity != 0.0)),
            msg!("version-spin"),
        ),
        (
            ([3, 7, 2]..=[3, 8, 3]).contains(&version) && listens && any_node(&is_bodiless),
            msg!("version-bodiless-throws"),
        ),
        (
            version <= [3, 8, 4]
                && facts().any(|it| {
                    matches!(
                        it.act,
                        Act::Query {
                            kind: QueryKind::Ray(_),
                            masked: true,
                            ..
                        }
                    )
                }),
            msg!("version-mask"),
        ),
        (
            version <= [3, 8, 4]
                && facts().any(|it| removes(&it.act) && index.reading.handling(it).is_some()),
            msg!("version-destroy"),
        ),
        (
            version > [3, 8, 5]
                && any_polygon(&|points| pieces(points).iter().any(|piece| piece.len() > 8)),
            msg!("version-fan"),
        ),
    ];
    all.into_iter()
        .filter(|(applies, _)| *applies)
        .map(|(_, what)| what)
        .collect()
}
