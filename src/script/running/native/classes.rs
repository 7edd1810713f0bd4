//! The engine's names for the components that the simulation keeps.

use crate::{
    geometry::Vec2,
    scene::{
        Body, Collider, ColliderShape, Component, Foreign, Joint, JointType, UiTransform, Widget,
    },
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

/// With the engine's defaults. A class that the simulation doesn't keep is a foreign component.
pub fn new_component(class: String) -> Component {
    for component in simulated_defaults() {
        if class_of(&component) == class {
            return component;
        }
    }
    Component::Foreign(Foreign {
        class,
        ..Foreign::default()
    })
}

/// One new component of each class that the simulation keeps.
fn simulated_defaults() -> Vec<Component> {
    let mut components = vec![
        Component::Body(Body::default()),
        Component::UiTransform(UiTransform::default()),
        Component::Widget(Widget::default()),
    ];
    let square = vec![
        Vec2::new(-1.0, -1.0),
        Vec2::new(1.0, -1.0),
        Vec2::new(1.0, 1.0),
        Vec2::new(-1.0, 1.0),
    ];
    for shape in [
        ColliderShape::Box { size: Vec2::ONE },
        ColliderShape::Circle { radius: 1.0 },
        ColliderShape::Polygon { points: square },
    ] {
        components.push(Component::Collider(Collider {
            shape,
            ..Collider::default()
        }));
    }
    for kind in JointType::all() {
        components.push(Component::Joint(Joint {
            kind,
            ..Joint::default()
        }));
    }
    components
}
