//! The methods of the components that the simulation keeps.

use rquickjs::Result;

use super::Numbers;
use crate::{
    frame::{Action, BodyChange, ColliderChange, ComponentId, Frame, JointChange},
    geometry::{Aabb, Vec2},
    physics,
    rules::PIXELS_PER_METRE,
    scene::Component,
    script::running::bridge::Bridge,
};

// The arguments of a force or an impulse are `[x, y, wake]`, and then its point if it has one.
const WAKE_INDEX: usize = 2;
const POINT_INDEX: usize = 3;

impl Bridge<'_, '_> {
    /// A method either changes something and gives nothing, or only answers.
    pub(super) fn call_method(&self, id: u32, name: &str, arguments: &Numbers) -> Result<Vec<f64>> {
        let id = self.checked_component(id)?;
        let action = action_of_method(&self.frame(), id, name, arguments);
        if let Some(action) = action {
            self.act(action)?;
            return Ok(Vec::new());
        }
        Ok(answer_of_method(&self.frame(), id, name, arguments))
    }
}

/// None for a method that changes nothing.
fn action_of_method(
    frame: &Frame,
    id: ComponentId,
    name: &str,
    arguments: &Numbers,
) -> Option<Action> {
    let data = &frame.component(id).data;
    Some(match &**data {
        Component::Body(_) => Action::Body(id, body_change(name, arguments)?),
        Component::Collider(_) if name == "apply" => Action::Collider(id, ColliderChange::Apply),
        Component::Joint(_) => Action::Joint(id, joint_change(name, arguments)),
        // "updateAlignment": a widget that is replaced, even by itself, is aligned again.
        Component::Widget(_) => Action::Replace(id, data.clone()),
        _ => return None,
    })
}

fn joint_change(name: &str, arguments: &Numbers) -> JointChange {
    match name {
        "apply" => JointChange::Apply,
        "release" => JointChange::Touch(None),
        // A mouse joint's "grab" or "pull".
        _ => JointChange::Touch(Some(arguments.point(0))),
    }
}

fn body_change(name: &str, arguments: &Numbers) -> Option<BodyChange> {
    let wake = arguments.flag(WAKE_INDEX);
    let has_point = arguments.all().len() > POINT_INDEX;
    let at = has_point.then_some(arguments.point(POINT_INDEX));
    Some(match name {
        "wakeUp" => BodyChange::Awake(true),
        "sleep" => BodyChange::Awake(false),
        "applyForce" | "applyForceToCenter" => BodyChange::Force {
            force: arguments.point(0),
            at,
            wake,
        },
        "applyLinearImpulse" | "applyLinearImpulseToCenter" => BodyChange::Impulse {
            impulse: arguments.point(0),
            at,
            wake,
        },
        "applyTorque" => BodyChange::Torque {
            torque: arguments.at(0),
            wake,
        },
        "applyAngularImpulse" => BodyChange::AngularImpulse {
            impulse: arguments.at(0),
            wake,
        },
        _ => return None,
    })
}

fn answer_of_method(frame: &Frame, id: ComponentId, name: &str, arguments: &Numbers) -> Vec<f64> {
    match name {
        "hasBody" => vec![frame.body_of_collider(id).is_some().into()],
        "worldAABB" => {
            let bounds = collider_bounds(frame, id);
            vec![bounds.min.x, bounds.min.y, bounds.size().x, bounds.size().y]
        }
        _ => match frame.motion(id) {
            Some(body) => body_answer(body, name, arguments.point(0)),
            None => Vec::new(),
        },
    }
}

/// An empty box at the origin, if it has no pieces.
fn collider_bounds(frame: &Frame, collider: ComponentId) -> Aabb {
    let boxes = frame.pieces(collider).into_iter().map(|piece| piece.aabb());
    let bounds = boxes.reduce(|bounds, next| bounds.union(&next));
    bounds.unwrap_or(Aabb::around([Vec2::ZERO]))
}

/// Points and vectors come and go in pixels.
fn body_answer(body: &physics::Body, name: &str, given_pixels: Vec2) -> Vec<f64> {
    let given = given_pixels / PIXELS_PER_METRE;
    let transform = body.transform();
    let in_metres = match name {
        "isAwake" => return vec![body.is_awake().into()],
        "getMass" => return vec![body.mass()],
        "getInertia" => return vec![body.inertia()],
        "getLocalVector" => transform.rotation.apply_inverse(given),
        "getWorldVector" => transform.rotation.apply(given),
        "getLocalPoint" => transform.apply_inverse(given),
        "getWorldPoint" => transform.apply(given),
        "getLocalCenter" => body.local_center(),
        "getWorldCenter" => body.center(),
        // "getLinearVelocityFromWorldPoint": v + ω × r
        _ => body.linear_velocity() + (given - body.center()).perp() * body.angular_velocity(),
    };
    (in_metres * PIXELS_PER_METRE).to_array().into()
}
