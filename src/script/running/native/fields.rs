//! The properties of the components that the simulation keeps, by Creator's names and in its units.

use std::sync::Arc;

use rquickjs::Result;
use serde_json::{Value, json};

use super::Numbers;
use crate::{
    frame::{Action, BodyChange, ColliderChange, ComponentId, JointChange},
    geometry::Vec2,
    physics,
    rules::{Group, PIXELS_PER_METRE, RuleSet},
    scene::{AlignMode, Body, BodyType, Collider, ColliderShape, Component, Joint, Margin, Widget},
    script::running::bridge::Bridge,
};

/// In the order of the engine's numbers for them.
const ALIGN_MODES: [AlignMode; 3] = [AlignMode::Once, AlignMode::Always, AlignMode::OnResize];

fn number_of<T: PartialEq>(all: &[T], one: &T) -> f64 {
    all.iter().position(|each| each == one).unwrap_or_default() as f64
}

impl Bridge<'_, '_> {
    pub(super) fn field(&self, id: u32, name: &str) -> Result<Vec<f64>> {
        let (id, simulation) = (self.component(id)?, self.simulation());
        let component = simulation.frame().component(id);
        Ok(match &*component.data {
            Component::Body(body) => body_field(body, simulation.frame().motion(id), name),
            Component::Collider(collider) => {
                collider_field(collider, simulation.frame().rules(), name)
            }
            Component::Joint(_) if name == "connectedBody" => component
                .link
                .and_then(|node| simulation.frame().body_of(node))
                .map(|body| body.0.into())
                .into_iter()
                .collect(),
            Component::Joint(joint) => joint_field(
                &Joint {
                    kind: simulation.frame().joint_settings(id, joint),
                    ..joint.clone()
                },
                name,
            ),
            Component::UiTransform(it) => if name == "contentSize" {
                it.size
            } else {
                it.anchor
            }
            .to_array()
            .into(),
            Component::Widget(widget) => vec![widget_field(widget.clone(), name)],
            Component::Script(_) | Component::Foreign(_) => Vec::new(),
        })
    }

    pub(super) fn set_field(&self, id: u32, name: &str, to: &Numbers) -> Result<()> {
        let id = self.component(id)?;
        let mut data = Component::clone(&self.simulation().frame().component(id).data);
        let action = match &mut data {
            Component::Body(_) => body_change(name, to).map(|change| Action::Body(id, change)),
            Component::Collider(_) => {
                collider_change(name, to).map(|change| Action::Collider(id, change))
            }
            Component::Joint(_) if name == "connectedBody" => {
                let body = to.0.first().map(|&body| ComponentId(body as u32));
                let node = body
                    .and_then(|body| Some(self.simulation().frame().find_component(body)?.node));
                Some(Action::Joint(id, JointChange::Connect(node)))
            }
            Component::Joint(joint) => {
                joint_change(joint, name, to).map(|change| Action::Joint(id, change))
            }
            _ if to.0.is_empty() || !to.0.iter().all(|number| number.is_finite()) => None,
            Component::UiTransform(it) => {
                *(if name == "contentSize" {
                    &mut it.size
                } else {
                    &mut it.anchor
                }) = to.point(0);
                Some(Action::Replace(id, Arc::new(data)))
            }
            Component::Widget(widget) => {
                change_widget(widget, name, to.at(0));
                Some(Action::Replace(id, Arc::new(data)))
            }
            Component::Script(_) | Component::Foreign(_) => None,
        };
        action.map_or(Ok(()), |action| self.act(action).map(drop))
    }
}

fn body_field(body: &Body, motion: Option<&physics::Body>, name: &str) -> Vec<f64> {
    vec![match name {
        "linearVelocity" => {
            return motion
                .map_or(
                    body.velocity / PIXELS_PER_METRE,
                    physics::Body::linear_velocity,
                )
                .to_array()
                .into();
        }
        "angularVelocity" => motion.map_or(
            body.angular_velocity.to_radians(),
            physics::Body::angular_velocity,
        ),
        "group" => body.group.0 as f64,
        "type" => number_of(&BodyType::ALL, &body.kind),
        "enabledContactListener" => body.listens.into(),
        "bullet" => body.bullet.into(),
        "allowSleep" => body.allow_sleep.into(),
        "fixedRotation" => body.fixed_rotation.into(),
        "awakeOnLoad" => body.awake_on_load.into(),
        "gravityScale" => body.gravity_scale,
        "linearDamping" => body.linear_damping,
        _ => body.angular_damping,
    }]
}

fn body_change(name: &str, to: &Numbers) -> Option<BodyChange> {
    Some(match name {
        "linearVelocity" => BodyChange::Velocity(to.point(0) * PIXELS_PER_METRE),
        "angularVelocity" => BodyChange::AngularVelocity(to.at(0).to_degrees()),
        "group" => BodyChange::Group(Group(to.at(0) as i64)),
        "type" => BodyChange::Kind(*BodyType::ALL.get(to.at(0) as usize)?),
        "enabledContactListener" => BodyChange::Listens(to.flag(0)),
        "bullet" => BodyChange::Bullet(to.flag(0)),
        "allowSleep" => BodyChange::AllowSleep(to.flag(0)),
        "fixedRotation" => BodyChange::FixedRotation(to.flag(0)),
        "awakeOnLoad" => BodyChange::AwakeOnLoad(to.flag(0)),
        "gravityScale" => BodyChange::GravityScale(to.at(0)),
        "linearDamping" => BodyChange::LinearDamping(to.at(0)),
        "angularDamping" => BodyChange::AngularDamping(to.at(0)),
        _ => return None,
    })
}

fn collider_field(collider: &Collider, rules: RuleSet, name: &str) -> Vec<f64> {
    match (name, &collider.shape) {
        ("tag", _) => vec![collider.tag],
        ("group", _) => vec![collider.group.0 as f64],
        ("sensor", _) => vec![collider.sensor.into()],
        ("density", _) => vec![collider.material(rules).density],
        ("friction", _) => vec![collider.material(rules).friction],
        ("restitution", _) => vec![collider.material(rules).restitution],
        ("offset", _) => collider.offset.to_array().into(),
        (_, ColliderShape::Box { size } | ColliderShape::EdgeBox { size, .. }) => {
            size.to_array().into()
        }
        (_, ColliderShape::Circle { radius }) => vec![*radius],
        (_, ColliderShape::Polygon { points }) => points.iter().flat_map(Vec2::to_array).collect(),
        (_, ColliderShape::Edge { from, to, .. }) => vec![from.x, from.y, to.x, to.y],
    }
}

fn collider_change(name: &str, to: &Numbers) -> Option<ColliderChange> {
    Some(match name {
        "tag" => ColliderChange::Tag(to.at(0)),
        "group" => ColliderChange::Group(Group(to.at(0) as i64)),
        "sensor" => ColliderChange::Sensor(to.flag(0)),
        "density" => ColliderChange::Density(to.at(0)),
        "friction" => ColliderChange::Friction(to.at(0)),
        "restitution" => ColliderChange::Restitution(to.at(0)),
        "offset" => ColliderChange::Offset(to.point(0)),
        "size" => ColliderChange::Shape(ColliderShape::Box { size: to.point(0) }),
        "radius" => ColliderChange::Shape(ColliderShape::Circle {
            radius: to.at(0).max(0.0),
        }),
        "points" => {
            let points = (0..to.0.len() / 2)
                .map(|index| to.point(2 * index))
                .collect();
            ColliderChange::Shape(ColliderShape::Polygon { points })
        }
        _ => return None,
    })
}

/// Our name for a joint's setting.
fn setting(name: &str) -> String {
    match name {
        "enableMotor" => "motor".to_owned(),
        "enableLimit" => "limited".to_owned(),
        _ if name.starts_with("autoCalc") => "auto".to_owned(),
        _ => {
            let letters = |it: char| {
                it.is_ascii_uppercase()
                    .then_some('_')
                    .into_iter()
                    .chain([it.to_ascii_lowercase()])
            };
            name.chars().flat_map(letters).collect()
        }
    }
}

/// In a joint's type as JSON, which is an object of one entry.
fn setting_in<'a>(kind: &'a mut Value, name: &str) -> Option<&'a mut Value> {
    kind.as_object_mut()?
        .values_mut()
        .next()?
        .get_mut(setting(name))
}

fn joint_field(joint: &Joint, name: &str) -> Vec<f64> {
    match name {
        "anchor" => joint.anchor.to_array().into(),
        "connectedAnchor" => joint.connected_anchor.to_array().into(),
        "collideConnected" => vec![joint.collide_connected.into()],
        _ => match setting_in(&mut json!(joint.kind), name) {
            Some(Value::Bool(on)) => vec![(*on).into()],
            Some(Value::Array(parts)) => parts.iter().filter_map(Value::as_f64).collect(),
            other => other
                .and_then(|number| number.as_f64())
                .into_iter()
                .collect(),
        },
    }
}

fn joint_change(joint: &Joint, name: &str, to: &Numbers) -> Option<JointChange> {
    Some(match name {
        "anchor" => JointChange::Anchors {
            own: to.point(0),
            connected: joint.connected_anchor,
        },
        "connectedAnchor" => JointChange::Anchors {
            own: joint.anchor,
            connected: to.point(0),
        },
        "collideConnected" => JointChange::CollideConnected(to.flag(0)),
        _ => {
            let mut kind = json!(joint.kind);
            let value = setting_in(&mut kind, name)?;
            *value = match value {
                Value::Bool(_) => json!(to.flag(0)),
                Value::Array(_) => json!(to.point(0)),
                _ => json!(to.at(0)),
            };
            JointChange::Settings(serde_json::from_value(kind).ok()?)
        }
    })
}

/// The side that `top` or `isAlignTop` is about.
fn margin<'a>(widget: &'a mut Widget, name: &str) -> &'a mut Option<Margin> {
    match name.trim_start_matches("isAlign").to_lowercase().as_str() {
        "left" => &mut widget.left,
        "right" => &mut widget.right,
        "top" => &mut widget.top,
        "bottom" => &mut widget.bottom,
        "horizontalcenter" => &mut widget.center,
        _ => &mut widget.middle,
    }
}

fn widget_field(mut widget: Widget, name: &str) -> f64 {
    match *margin(&mut widget, name) {
        _ if name == "alignMode" => number_of(&ALIGN_MODES, &widget.mode),
        side if name.starts_with("isAlign") => side.is_some().into(),
        Some(Margin::Pixels(amount) | Margin::Share(amount)) => amount,
        None => 0.0,
    }
}

fn change_widget(widget: &mut Widget, name: &str, to: f64) {
    match margin(widget, name) {
        _ if name == "alignMode" => {
            widget.mode = ALIGN_MODES.get(to as usize).copied().unwrap_or_default()
        }
        side if name.starts_with("isAlign") => {
            *side = (to != 0.0).then(|| side.unwrap_or(Margin::Pixels(0.0)))
        }
        Some(Margin::Pixels(amount) | Margin::Share(amount)) => *amount = to,
        None => {}
    }
}
