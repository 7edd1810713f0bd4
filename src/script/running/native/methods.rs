//! The methods of the components that the simulation keeps.

use rquickjs::Result;

use super::Numbers;
use crate::{
    frame::{Action, BodyChange, ColliderChange, ComponentId, Frame, JointChange, Presence},
    geometry::{Aabb, Transform, Vec2},
    physics,
    rules::PIXELS_PER_METRE,
    scene::Component,
    script::running::bridge::Bridge,
};

// The arguments of a force or an impulse are `[x, y, wake]`, and then its point if it has one.
const WAKE_INDEX: usize = 2;
const POINT_INDEX: usize = 3;
/// Where the engine's search for the bounds of a collider starts.
const FARTHEST_METRES: f64 = 1e7;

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
        Component::Joint(_) => Action::Joint(id, joint_change(name, arguments)?),
        _ => return None,
    })
}

fn joint_change(name: &str, arguments: &Numbers) -> Option<JointChange> {
    Some(match name {
        "apply" => JointChange::Apply,
        "release" => JointChange::Touch(None),
        "grab" | "pull" => JointChange::Touch(Some(arguments.point(0))),
        _ => return None,
    })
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
        "isBuilt" => {
            let is_built = match &frame.component(id).state {
                Presence::Nothing => false,
                Presence::Collider(state) => state.is_built,
                _ => true,
            };
            vec![is_built.into()]
        }
        "isLoaded" => vec![frame.component(id).is_loaded.into()],
        "circle" => built_circle(frame, id).unwrap_or_default(),
        "contacts" => contact_numbers(frame, id).unwrap_or_default(),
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

/// With Box2D it holds the collider's last move. With no fixtures it is turned inside out.
fn collider_bounds(frame: &Frame, collider: ComponentId) -> Aabb {
    if frame.collider_state(collider).is_none() {
        return Aabb::around([Vec2::ZERO]);
    }
    if !frame.rules().has_solver() {
        let boxes = frame.pieces(collider).into_iter().map(|piece| piece.aabb());
        let bounds = boxes.reduce(|bounds, next| bounds.union(&next));
        return bounds.unwrap_or(Aabb::around([Vec2::ZERO]));
    }
    let mut bounds = Aabb {
        min: Vec2::splat(FARTHEST_METRES),
        max: Vec2::splat(-FARTHEST_METRES),
    };
    for &fixture in frame.fixtures_of(collider) {
        bounds = bounds.union(&frame.world().swept_box(fixture));
    }
    Aabb {
        min: bounds.min * PIXELS_PER_METRE,
        max: bounds.max * PIXELS_PER_METRE,
    }
}

/// The centre of its circle in its body's frame, and its radius. Nothing if it is not built.
fn built_circle(frame: &Frame, collider: ComponentId) -> Option<Vec<f64>> {
    let &fixture = frame.fixtures_of(collider).first()?;
    let shape = &frame.world().fixture(fixture).shape;
    let center = shape.core_aabb(&Transform::new(Vec2::ZERO, 0.0)).center();
    Some(
        [center.x, center.y, shape.radius()]
            .map(|metres| metres * PIXELS_PER_METRE)
            .into(),
    )
}

/// For each of the body's contacts, newest first: its serial, its two colliders, and whether it
/// touches.
fn contact_numbers(frame: &Frame, body: ComponentId) -> Option<Vec<f64>> {
    let mut numbers = Vec::new();
    for id in frame.world().contacts_of(frame.body_id(body)?) {
        let contact = frame.world().contact(id);
        numbers.push(contact.serial() as f64);
        for fixture in contact.fixtures() {
            numbers.push(frame.marks(fixture).collider.0.into());
        }
        numbers.push(contact.is_touching().into());
    }
    Some(numbers)
}

/// Points and vectors come and go in pixels.
fn body_answer(body: &physics::Body, name: &str, given_pixels: Vec2) -> Vec<f64> {
    let given = given_pixels / PIXELS_PER_METRE;
    let transform = body.transform();
    let in_metres = match name {
        "isAwake" => return vec![body.is_awake().into()],
        "isActive" => return vec![body.is_enabled().into()],
        "getAngle" => return vec![body.angle()],
        "getSpin" => return vec![body.angular_velocity()],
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
