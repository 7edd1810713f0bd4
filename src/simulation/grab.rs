//! The user's hand. A dynamic body is pulled by a joint, so that it can be thrown; any other node
//! is carried.

use super::{Simulation, running::Running, transforms::in_range};
use crate::{
    frame::{Actor, NodeId, PoseChange},
    geometry::Vec2,
    physics::{BodyId, BodyKind, JointDef, JointId, JointKind},
    rules::{PIXELS_PER_METRE, Verdict},
};

#[derive(Clone, Copy, Debug)]
pub(super) enum Grab {
    Pulling { body: BodyId, joint: JointId },
    Carrying { node: NodeId, offset: Vec2 },
}

impl Simulation {
    fn pull_towards(&self, body: BodyId, target: Vec2) -> JointKind {
        let max_force = 2000.0 * self.frame.world.body(body).mass();
        JointKind::Mouse {
            target: target / PIXELS_PER_METRE,
            max_force,
            frequency: 6.0,
            damping_ratio: 0.8,
        }
    }

    pub(super) fn grab(&mut self, node: NodeId, at: Vec2) -> Verdict {
        if !in_range(at.to_array()) {
            return Verdict::OutOfRange;
        }
        if self.must_wait() {
            return Verdict::WorldLocked;
        }
        self.release();
        let body = self
            .frame
            .body_of(node)
            .and_then(|body| self.frame.body_id(body));
        let body = body.filter(|&body| self.frame.world.body(body).kind() == BodyKind::Dynamic);
        self.pending.grab = Some(match self.frame.ground.zip(body) {
            Some((body_a, body)) => {
                let (kind, anchor) = (self.pull_towards(body, at), Vec2::ZERO);
                let def = JointDef {
                    body_a,
                    body_b: body,
                    anchor_a: anchor,
                    anchor_b: anchor,
                    collide_connected: true,
                    kind,
                };
                self.frame.world.body_mut(body).set_awake(true);
                let joint = self.frame.world.create_joint(&def);
                self.frame.hand = Some(joint);
                Grab::Pulling { body, joint }
            }
            None => Grab::Carrying {
                node,
                offset: self.frame.world_pose(node).point() - at,
            },
        });
        Verdict::Applied
    }

    pub(super) fn release(&mut self) {
        if let Some(Grab::Pulling { joint, .. }) = self.pending.grab.take() {
            self.frame.hand = None;
            self.frame.world.destroy_joint(joint);
        }
    }

    pub(super) fn release_body(&mut self, leaving: BodyId) {
        if matches!(self.pending.grab, Some(Grab::Pulling { body, .. }) if body == leaving) {
            self.release();
        }
    }
}

impl Running<'_> {
    pub fn drag(&mut self, to: Vec2) -> Verdict {
        match self.sim.pending.grab {
            _ if !in_range(to.to_array()) => Verdict::OutOfRange,
            Some(Grab::Pulling { body, joint }) => {
                self.sim
                    .frame
                    .world
                    .retune_joint(joint, self.sim.pull_towards(body, to));
                Verdict::Applied
            }
            Some(Grab::Carrying { node, offset }) if self.sim.frame.find_node(node).is_some() => {
                let position = (to + offset).extend(self.sim.frame.world_pose(node).position.z);
                self.move_node(node, PoseChange::WorldPosition(position), &Actor::User)
            }
            _ => Verdict::Gone,
        }
    }
}
