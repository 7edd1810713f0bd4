//! The properties of `Collider2D` and its shapes.

use super::Numbers;
use crate::{
    frame::ColliderChange,
    geometry::Vec2,
    rules::{Group, RuleSet},
    scene::{Collider, ColliderShape},
};

pub fn field(collider: &Collider, rules: RuleSet, name: &str) -> Vec<f64> {
    match name {
        "tag" => vec![collider.tag],
        "group" => vec![collider.group.0 as f64],
        "sensor" => vec![collider.sensor.into()],
        "density" => vec![collider.material(rules).density],
        "friction" => vec![collider.material(rules).friction],
        "restitution" => vec![collider.material(rules).restitution],
        "offset" => vec![collider.offset.x, collider.offset.y],
        // "size", "radius" or "points": each shape has just one of them.
        _ => shape_field(&collider.shape),
    }
}

fn shape_field(shape: &ColliderShape) -> Vec<f64> {
    match shape {
        ColliderShape::Box { size } | ColliderShape::EdgeBox { size, .. } => vec![size.x, size.y],
        ColliderShape::Circle { radius } => vec![*radius],
        ColliderShape::Polygon { points } => points.iter().flat_map(Vec2::to_array).collect(),
        ColliderShape::Edge { from, to, .. } => vec![from.x, from.y, to.x, to.y],
    }
}

pub fn change(name: &str, to: &Numbers) -> Option<ColliderChange> {
    Some(match name {
        "tag" => ColliderChange::Tag(to.at(0)),
        "group" => ColliderChange::Group(Group(to.at(0) as i64)),
        "sensor" => ColliderChange::Sensor(to.flag(0)),
        "density" => ColliderChange::Density(to.at(0)),
        "friction" => ColliderChange::Friction(to.at(0)),
        "restitution" => ColliderChange::Restitution(to.at(0)),
        "offset" => ColliderChange::Offset(to.point(0)),
        "size" => ColliderChange::Shape(ColliderShape::Box { size: to.point(0) }),
        "radius" => {
            let radius = to.at(0).max(0.0);
            ColliderChange::Shape(ColliderShape::Circle { radius })
        }
        "points" => {
            let count = to.all().len() / 2;
            let points = (0..count).map(|index| to.point(2 * index)).collect();
            ColliderChange::Shape(ColliderShape::Polygon { points })
        }
        _ => return None,
    })
}
