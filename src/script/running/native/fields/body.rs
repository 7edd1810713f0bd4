//! The properties of `RigidBody2D`. Scripts have velocities in metres and radians a second, and
//! scenes in pixels and degrees.

use super::{Numbers, enum_number};
use crate::{
    frame::BodyChange,
    physics,
    rules::{Group, PIXELS_PER_METRE, RuleSet},
    scene::{Body, BodyType},
};

/// `motion` is the body in the physics world, once it has one.
pub fn field(body: &Body, motion: Option<&physics::Body>, rules: RuleSet, name: &str) -> Vec<f64> {
    match name {
        "linearVelocity" => {
            let velocity = match motion {
                Some(motion) => motion.linear_velocity(),
                None => body.velocity / PIXELS_PER_METRE,
            };
            vec![velocity.x, velocity.y]
        }
        "angularVelocity" => match motion {
            Some(motion) if rules.release.spin_in_degrees => {
                vec![motion.angular_velocity().to_degrees()]
            }
            Some(motion) => vec![motion.angular_velocity()],
            None => vec![body.angular_velocity.to_radians()],
        },
        "group" => vec![body.group.0 as f64],
        "type" => vec![enum_number(&BodyType::ALL, &body.kind)],
        "enabledContactListener" => vec![body.listens.into()],
        "bullet" => vec![body.bullet.into()],
        "allowSleep" => vec![body.allow_sleep.into()],
        "fixedRotation" => vec![body.fixed_rotation.into()],
        "awakeOnLoad" => vec![body.awake_on_load.into()],
        "gravityScale" => vec![body.gravity_scale],
        "linearDamping" => vec![body.linear_damping],
        // "angularDamping"
        _ => vec![body.angular_damping],
    }
}

pub fn change(name: &str, to: &Numbers) -> Option<BodyChange> {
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
