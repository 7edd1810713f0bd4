//! The engine's names for the components that the simulation keeps.

use crate::{
    geometry::Vec2,
    scene::{Collider, ColliderShape, Component, Foreign, Joint, JointType},
};

pub fn class_of(component: &Component) -> &str {
    match component {
        Component::Body(_) => "cc.RigidBody2D",
        Component::Collider(collider) => match collider.shape {
            ColliderShape::Box { .. } | ColliderShape::EdgeBox { .. } => "cc.BoxCollider2D",
            ColliderShape::Circle { .. } => "cc.CircleCollider2D",
            ColliderShape::Polygon { .. } | ColliderShape::Edge { .. } => "cc.PolygonCollider2D",
        },
        Component::Joint(joint) => joint.kind.class(),
        Component::UiTransform(_) => "cc.UITransform",
        Component::Widget(_) => "cc.Widget",
        Component::Script(script) => &script.file,
        Component::Foreign(other) => &other.class,
    }
}

/// With the engine's defaults.
pub fn new_component(class: String) -> Component {
    let square = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]
        .map(Vec2::from)
        .to_vec();
    let shapes = [
        ColliderShape::Box { size: Vec2::ONE },
        ColliderShape::Circle { radius: 1.0 },
        ColliderShape::Polygon { points: square },
    ];
    let colliders = shapes.map(|shape| {
        Component::Collider(Collider {
            shape,
            ..Collider::default()
        })
    });
    let joints = JointType::all().map(|kind| {
        Component::Joint(Joint {
            kind,
            ..Joint::default()
        })
    });
    let others = [
        Component::Body(Default::default()),
        Component::UiTransform(Default::default()),
        Component::Widget(Default::default()),
    ];
    let simulated = colliders
        .into_iter()
        .chain(joints)
        .chain(others)
        .find(|it| class_of(it) == class);
    simulated.unwrap_or(Component::Foreign(Foreign {
        class,
        ..Foreign::default()
    }))
}
