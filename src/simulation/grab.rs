//! The user's hand. A dynamic body is pulled by a joint, so that it can be thrown; any other node
//! is carried.

use super::{Simulation, in_range, running::Running};
use crate::{
    frame::{Actor, NodeId, PoseChange},
    geometry::Vec2,
    physics::{BodyId, BodyKind, JointDef, JointId, JointKind},
    rules::{PIXELS_PER_METRE, Verdict, WorldChange},
};

/// The hand is a spring, in newtons for each kilogram that it pulls, and in hertz.
const MAX_FORCE_PER_MASS: f64 = 2000.0;
const FREQUENCY: f64 = 6.0;
const DAMPING_RATIO: f64 = 0.8;

#[derive(Clone, Copy, Debug)]
pub(super) enum Grab {
    Pulling { body: BodyId, joint: JointId },
    Carrying { node: NodeId, offset: Vec2 },
}

impl Simulation {
    pub(super) fn grab(&mut self, node: NodeId, at: Vec2) -> Verdict {
        if !in_range(at.to_array()) {
            return Verdict::OutOfRange;
        }
        let verdict = self.verdict_on(WorldChange::DriveWorld);
        if verdict.throws() {
            return verdict;
        }
        self.release();
        if let Some(ground) = self.frame.ground
            && let Some(body) = self.body_on(node)
            && self.frame.world.body(body).kind() == BodyKind::Dynamic
        {
            self.start_pulling(ground, body, at);
        } else {
            let offset = self.frame.world_pose(node).point() - at;
            self.pending.grab = Some(Grab::Carrying { node, offset });
        }
        Verdict::Applied
    }

    fn start_pulling(&mut self, ground: BodyId, body: BodyId, at: Vec2) {
        let def = JointDef {
            body_a: ground,
            body_b: body,
            anchor_a: Vec2::ZERO,
            anchor_b: Vec2::ZERO,
            collide_connected: true,
            kind: self.pull_towards(body, at),
        };
        self.frame.world.body_mut(body).set_awake(true);
        let joint = self.frame.world.create_joint(&def);
        self.frame.hand = Some(joint);
        self.pending.grab = Some(Grab::Pulling { body, joint });
    }

    fn pull_towards(&self, body: BodyId, target: Vec2) -> JointKind {
        JointKind::Mouse {
            target: target / PIXELS_PER_METRE,
            max_force: MAX_FORCE_PER_MASS * self.frame.world.body(body).mass(),
            frequency: FREQUENCY,
            damping_ratio: DAMPING_RATIO,
        }
    }

    pub(super) fn release(&mut self) {
        if let Some(Grab::Pulling { joint, .. }) = self.pending.grab {
            self.frame.hand = None;
            self.frame.world.destroy_joint(joint);
        }
        self.pending.grab = None;
    }

    /// Lets go, if it is this body that is being pulled.
    pub(super) fn release_body(&mut self, leaving: BodyId) {
        if matches!(self.pending.grab, Some(Grab::Pulling { body, .. }) if body == leaving) {
            self.release();
        }
    }
}

impl Running<'_> {
    pub fn drag(&mut self, to: Vec2) -> Verdict {
        if !in_range(to.to_array()) {
            return Verdict::OutOfRange;
        }
        let sim = &mut *self.sim;
        match sim.pending.grab {
            Some(Grab::Pulling { body, joint }) => {
                let pull = sim.pull_towards(body, to);
                sim.frame.world.retune_joint(joint, pull);
                Verdict::Applied
            }
            Some(Grab::Carrying { node, offset }) if sim.frame.find_node(node).is_some() => {
                let position = (to + offset).extend(sim.frame.world_pose(node).position.z);
                self.move_node(node, PoseChange::WorldPosition(position), &Actor::User)
            }
            _ => Verdict::Gone,
        }
    }
}
