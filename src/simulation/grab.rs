//! The user's hand. A dynamic body is pulled by a joint, so that it can be thrown; any other node is carried.

use super::{Actor, NodeId, PoseChange, Simulation, running::Running, transforms::in_range};
use crate::{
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
    /// While a body is pulled: where the hand is, and the point that it holds.
    pub fn pull(&self) -> Option<[Vec2; 2]> {
        let Some(Grab::Pulling { joint, .. }) = self.grab else { return None };
        Some(self.world.joint_anchors(joint).map(|point| point * PIXELS_PER_METRE))
    }

    fn pull_towards(&self, body: BodyId, target: Vec2) -> JointKind {
        let max_force = 2000.0 * self.world.body(body).mass();
        JointKind::Mouse { target: target / PIXELS_PER_METRE, max_force, frequency: 6.0, damping_ratio: 0.8 }
    }

    pub(super) fn grab(&mut self, node: NodeId, at: Vec2) -> Verdict {
        if !in_range(at.to_array()) {
            return Verdict::OutOfRange;
        }
        if self.must_wait() {
            return Verdict::WorldLocked;
        }
        self.release();
        let body = self.body_of(node).and_then(|body| self.body_id(body));
        let body = body.filter(|&body| self.world.body(body).kind() == BodyKind::Dynamic);
        self.grab = Some(match self.ground.zip(body) {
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
                self.world.body_mut(body).set_awake(true);
                Grab::Pulling { body, joint: self.world.create_joint(&def) }
            }
            None => Grab::Carrying { node, offset: self.world_pose(node).point() - at },
        });
        Verdict::Applied
    }

    pub(super) fn release(&mut self) {
        if let Some(Grab::Pulling { joint, .. }) = self.grab.take() {
            self.world.destroy_joint(joint);
        }
    }

    pub(super) fn release_body(&mut self, leaving: BodyId) {
        if matches!(self.grab, Some(Grab::Pulling { body, .. }) if body == leaving) {
            self.release();
        }
    }
}

impl Running<'_> {
    pub fn drag(&mut self, to: Vec2) -> Verdict {
        match self.sim.grab {
            _ if !in_range(to.to_array()) => Verdict::OutOfRange,
            Some(Grab::Pulling { body, joint }) => {
                self.sim.world.retune_joint(joint, self.sim.pull_towards(body, to));
                Verdict::Applied
            }
            Some(Grab::Carrying { node, offset }) if self.sim.find_node(node).is_some() => {
                let position = (to + offset).extend(self.sim.world_pose(node).position.z);
                self.move_node(node, PoseChange::WorldPosition(position), &Actor::User)
            }
            _ => Verdict::Gone,
        }
    }
}
