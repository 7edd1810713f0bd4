//! Joints: what they are, and adding, changing and removing them.
//!
//! Their equations are those of Box2D's joints, by Erin Catto. Each kind's file states its own, in
//! the notation of [`rows`].

mod constraint;
mod distance;
mod hinge;
mod limits;
mod rows;
mod slider;
mod target;
mod weld;
mod wheel;

pub(super) use constraint::JointConstraint;
use constraint::JointState;

use super::{BodyId, JointId, World};
use crate::geometry::Vec2;

/// Limits and motors describe B relative to A. Reference angles are zero.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct JointDef {
    pub body_a: BodyId,
    pub body_b: BodyId,
    /// In A's frame. Relative and mouse joints ignore both anchors.
    pub anchor_a: Vec2,
    pub anchor_b: Vec2,
    pub collide_connected: bool,
    pub kind: JointKind,
}

/// Frequencies are in hertz; zero makes a spring or a weld rigid. Axes are unit vectors in A's
/// frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum JointKind {
    Rope {
        max_length: f64,
    },
    Spring {
        length: f64,
        frequency: f64,
        damping_ratio: f64,
    },
    Hinge {
        limit: Option<[f64; 2]>,
        motor: Option<Motor>,
    },
    Slider {
        axis: Vec2,
        limit: Option<[f64; 2]>,
        motor: Option<Motor>,
    },
    Wheel {
        axis: Vec2,
        frequency: f64,
        damping_ratio: f64,
        motor: Option<Motor>,
    },
    Weld {
        frequency: f64,
        damping_ratio: f64,
    },
    Relative {
        linear_offset: Vec2,
        angular_offset: f64,
        max_force: f64,
        max_torque: f64,
        correction_factor: f64,
    },
    /// Holds the point of B that was under the first target.
    Mouse {
        target: Vec2,
        max_force: f64,
        frequency: f64,
        damping_ratio: f64,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Motor {
    pub speed: f64,
    /// A torque, if the motor turns.
    pub max_force: f64,
}

#[derive(Clone, Debug)]
pub(super) struct Joint {
    pub def: JointDef,
    pub state: JointState,
}

impl Joint {
    fn bodies(&self) -> [BodyId; 2] {
        [self.def.body_a, self.def.body_b]
    }

    pub fn other_than(&self, body: BodyId) -> BodyId {
        if self.def.body_a == body {
            self.def.body_b
        } else {
            self.def.body_a
        }
    }

    pub fn keeps_apart(&self, a: BodyId, b: BodyId) -> bool {
        !self.def.collide_connected && (self.bodies() == [a, b] || self.bodies() == [b, a])
    }
}

impl JointKind {
    fn limit(&self) -> Option<[f64; 2]> {
        match *self {
            Self::Hinge { limit, .. } | Self::Slider { limit, .. } => limit,
            _ => None,
        }
    }

    fn motor(&self) -> Option<Motor> {
        match *self {
            Self::Hinge { motor, .. } | Self::Slider { motor, .. } | Self::Wheel { motor, .. } => {
                motor
            }
            _ => None,
        }
    }

    fn offset(&self) -> Option<(Vec2, f64)> {
        match *self {
            Self::Relative {
                linear_offset,
                angular_offset,
                ..
            } => Some((linear_offset, angular_offset)),
            _ => None,
        }
    }
}

impl World {
    /// It wakes nothing.
    pub fn create_joint(&mut self, def: &JointDef) -> JointId {
        let mut def = *def;
        if let JointKind::Mouse { target, .. } = def.kind {
            def.anchor_b = self.bodies[def.body_b].transform.apply_inverse(target);
        }
        let id = self.joints.insert(Joint {
            def,
            state: JointState::default(),
        });
        self.bodies[def.body_a].joints.insert(0, id);
        if def.body_b != def.body_a {
            self.bodies[def.body_b].joints.insert(0, id);
        }
        self.refilter_joined(id);
        id
    }

    pub fn destroy_joint(&mut self, id: JointId) {
        if !self.has_joint(id) {
            return;
        }
        let bodies = self.joints[id].bodies();
        self.wake(bodies);
        bodies
            .into_iter()
            .for_each(|body| self.bodies[body].joints.retain(|joint| *joint != id));
        self.refilter_joined(id);
        self.joints.remove(id);
    }

    /// False once the joint, or one of its bodies, is destroyed; until the id is given out again.
    pub fn has_joint(&self, id: JointId) -> bool {
        self.joints.contains(id)
    }

    /// Gives the joint new parameters. As in the engine, only a new limit, motor, offset or target
    /// wakes its bodies.
    pub fn retune_joint(&mut self, id: JointId, kind: JointKind) {
        if !self.has_joint(id) {
            return;
        }
        let joint = &mut self.joints[id];
        let old = std::mem::replace(&mut joint.def.kind, kind);
        if std::mem::discriminant(&old) != std::mem::discriminant(&kind) {
            joint.state = JointState::default();
        } else if old.limit() != kind.limit() {
            // The third row is the limit's, and its impulse was for the old one.
            joint.state.impulses.z = 0.0;
        }
        let bodies = joint.bodies();
        if (old.limit(), old.motor(), old.offset()) != (kind.limit(), kind.motor(), kind.offset()) {
            self.wake(bodies);
        } else if matches!(kind, JointKind::Mouse { .. }) && !self.bodies[bodies[1]].is_awake {
            self.body_mut(bodies[1]).set_awake(true);
        }
    }

    /// Where the joint holds A and B, in the world.
    pub fn joint_anchors(&self, id: JointId) -> [Vec2; 2] {
        let joint = &self.joints[id];
        let [a, b] = joint.bodies().map(|body| &self.bodies[body].transform);
        match joint.def.kind {
            JointKind::Mouse { target, .. } => [target, b.apply(joint.def.anchor_b)],
            JointKind::Relative { .. } => [a.position, b.position],
            _ => [a.apply(joint.def.anchor_a), b.apply(joint.def.anchor_b)],
        }
    }

    fn refilter_joined(&mut self, id: JointId) {
        let joint = &self.joints[id];
        let [a, b] = joint.bodies().map(|body| &self.bodies[body]);
        // The ground has the longer list.
        let body = if b.is_static() { a } else { b };
        self.contacts.flag_for_filter(body, |contact| {
            joint.keeps_apart(contact.bodies[0], contact.bodies[1])
        });
    }
}
