//! The methods of the components that the simulation keeps.

use rquickjs::Result;

use super::Numbers;
use crate::{
    frame::{Action, BodyChange, ColliderChange, ComponentId, JointChange},
    geometry::{Aabb, Vec2},
    physics,
    rules::PIXELS_PER_METRE,
    scene::Component,
    script::running::bridge::Bridge,
};

impl Bridge<'_, '_> {
    pub(super) fn call_method(&self, id: u32, name: &str, with: &Numbers) -> Result<Vec<f64>> {
        let id = self.component(id)?;
        let data = self.simulation().frame().component(id).data.clone();
        let action = match (&*data, name) {
            (Component::Body(_), _) => {
                body_change(name, with).map(|change| Action::Body(id, change))
            }
            (Component::Collider(_), "apply") => Some(Action::Collider(id, ColliderChange::Apply)),
            (Component::Joint(_), "apply") => Some(Action::Joint(id, JointChange::Apply)),
            (Component::Joint(_), "release") => Some(Action::Joint(id, JointChange::Touch(None))),
            (Component::Joint(_), _) => {
                Some(Action::Joint(id, JointChange::Touch(Some(with.point(0)))))
            }
            (Component::Widget(_), _) => Some(Action::Replace(id, data.clone())),
            _ => None,
        };
        action.map_or_else(
            || Ok(self.look_up(id, name, with.point(0))),
            |it| self.act(it).map(|_| Vec::new()),
        )
    }

    fn look_up(&self, id: ComponentId, name: &str, given: Vec2) -> Vec<f64> {
        let simulation = self.simulation();
        match name {
            "hasBody" => vec![simulation.frame().body_of_collider(id).is_some().into()],
            "worldAABB" => {
                let boxes = simulation
                    .frame()
                    .pieces(id)
                    .into_iter()
                    .map(|piece| piece.aabb());
                let all = boxes
                    .reduce(|all, piece| all.union(&piece))
                    .unwrap_or(Aabb::around([Vec2::ZERO]));
                vec![all.min.x, all.min.y, all.size().x, all.size().y]
            }
            _ => simulation
                .frame()
                .motion(id)
                .map_or_else(Vec::new, |body| body_answer(body, name, given)),
        }
    }
}

fn body_change(name: &str, with: &Numbers) -> Option<BodyChange> {
    let (vector, wake, at) = (
        with.point(0),
        with.flag(2),
        (with.0.len() > 3).then(|| with.point(3)),
    );
    Some(match name {
        "wakeUp" => BodyChange::Awake(true),
        "sleep" => BodyChange::Awake(false),
        "applyForce" | "applyForceToCenter" => BodyChange::Force {
            force: vector,
            at,
            wake,
        },
        "applyLinearImpulse" | "applyLinearImpulseToCenter" => BodyChange::Impulse {
            impulse: vector,
            at,
            wake,
        },
        "applyTorque" => BodyChange::Torque {
            torque: vector.x,
            wake,
        },
        "applyAngularImpulse" => BodyChange::AngularImpulse {
            impulse: vector.x,
            wake,
        },
        _ => return None,
    })
}

fn body_answer(body: &physics::Body, name: &str, given: Vec2) -> Vec<f64> {
    let (given, at) = (given / PIXELS_PER_METRE, body.transform());
    let in_metres = match name {
        "isAwake" => return vec![body.is_awake().into()],
        "getMass" => return vec![body.mass()],
        "getInertia" => return vec![body.inertia()],
        "getLocalVector" => at.rotation.apply_inverse(given),
        "getWorldVector" => at.rotation.apply(given),
        "getLocalPoint" => at.apply_inverse(given),
        "getWorldPoint" => at.apply(given),
        "getLocalCenter" => body.local_center(),
        "getWorldCenter" => body.center(),
        _ => body.linear_velocity() + (given - body.center()).perp() * body.angular_velocity(),
    };
    (in_metres * PIXELS_PER_METRE).to_array().into()
}
