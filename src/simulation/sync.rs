//! Nodes to bodies before a step, and bodies to nodes after it.

use std::f64::consts::{FRAC_PI_2, PI, TAU};

use glam::{DAffine3, DQuat, DVec3};

use super::{Simulation, running::Running, transforms::Changes};
use crate::{
    frame::{Frame, NodeId, Pose, turn_about},
    geometry::Vec2,
    physics,
    rules::PIXELS_PER_METRE,
    scene::BodyType,
};

impl Running<'_> {
    pub fn nodes_to_bodies(&mut self) {
        // An END callback may add bodies meanwhile.
        let mut index = 0;
        while let Some(link) = self.sim.frame.bodies.get(index) {
            let changes = self.sim.pending.changes_of(link.node);
            if changes.has(Changes::POSE) {
                self.node_to_body(index, changes);
            }
            index += 1;
        }
    }

    fn node_to_body(&mut self, index: usize, changes: Changes) {
        let link = self.sim.frame.bodies[index];
        if changes.has(Changes::SCALE) {
            self.rebuild_colliders_of(link.node);
        }
        // Rebuilding ends contacts, and their callbacks may have removed bodies.
        let link_now = self.sim.frame.bodies.get(index);
        if link_now.is_none_or(|now| now.component != link.component) {
            return;
        }

        let pose = self.sim.frame.world_pose(link.node);
        let position = pose.point() / PIXELS_PER_METRE;
        if link.kind == BodyType::Animated {
            let (mut target_position, mut target_angle) = link.pose;
            if changes.has(Changes::POSITION) {
                target_position = position;
            }
            if changes.has(Changes::ROTATION) {
                target_angle = pose.angle();
            }
            self.sim.frame.bodies[index].pose = (target_position, target_angle);
            return;
        }
        // Two teleports, as in the engine: each moves the proxies and finds pairs.
        if changes.has(Changes::POSITION) {
            let same_angle = self.sim.frame.world.body(link.id).angle();
            physics::teleport(self, link.id, position, same_angle);
        }
        if changes.has(Changes::ROTATION) {
            let same_position = self.sim.frame.world.body(link.id).position();
            physics::teleport(self, link.id, same_position, pose.angle());
        }
    }

    /// Makes physics follow a node that the user has moved, at once and whatever the engine would
    /// need.
    pub fn carry(&mut self, top: NodeId) {
        if self.sim.timing().must_wait() || self.sim.frame.ground.is_none() {
            return;
        }
        let nodes: Vec<_> = self.sim.frame.subtree(top).collect();
        for node in nodes {
            let bodies = &self.sim.frame.bodies;
            if let Some(index) = bodies.iter().position(|link| link.node == node) {
                let body = bodies[index].id;
                self.sim.wake_with_neighbours(body);
                self.node_to_body(index, self.sim.pending.changes_of(node));
            } else {
                self.rebuild_colliders_of(node);
            }
        }
    }
}

impl Simulation {
    /// Whether the node's colliders will be built again before the next step.
    pub(super) fn will_rebuild(&self, node: NodeId) -> bool {
        !self.timing().nodes_are_read
            && self.pending.changes_of(node).has(Changes::SCALE)
            && self.frame.body_of(node).is_some()
    }

    /// Gives each Animated body the velocity that takes it to its target in one step.
    pub(super) fn steer_animated(&mut self, dt: f64) {
        if dt <= 0.0 {
            return;
        }
        for link in self.frame.bodies.iter().filter(|link| link.is_steered) {
            let (target_position, target_angle) = link.pose;
            let body = self.frame.world.body_mut(link.id);
            body.set_awake(true);
            body.set_linear_velocity((target_position - body.position()) * dt.recip());
            body.set_angular_velocity(turn_between(body.angle(), target_angle) * dt.recip());
        }
    }

    pub(super) fn bodies_to_nodes(&mut self) {
        // Siblings tend to come together, and share this work.
        let mut space = ParentSpace::of(&self.frame, None);
        for index in 0..self.frame.bodies.len() {
            let frame = &mut self.frame;
            let link = frame.bodies[index];
            // An Animated body follows its node, and stops once it is there.
            if link.kind == BodyType::Animated {
                let body = frame.world.body_mut(link.id);
                body.set_linear_velocity(Vec2::ZERO);
                body.set_angular_velocity(0.0);
                continue;
            }

            let body = frame.world.body(link.id);
            let position = body.position();
            let angle = body.angle();
            let is_at_rest = (position, angle) == link.pose;
            if is_at_rest && !self.pending.changes_of(link.node).has(Changes::ASTRAY) {
                continue;
            }
            if !link.is_steered {
                frame.bodies[index].pose = (position, angle);
            }

            let node = &frame.nodes[link.node];
            let has_children = !node.children.is_empty();
            if space.parent != node.parent {
                space = ParentSpace::of(frame, node.parent);
            }
            let world_position = (position * PIXELS_PER_METRE).extend(0.0);
            let pose = &mut frame.poses[link.node];
            pose.position = space.inverse_matrix.transform_point3(world_position);
            pose.rotation = space.inverse_rotation * turn_about(DVec3::Z, angle);

            // Its children have been moved with it, away from any bodies of their own.
            if has_children {
                self.mark_changed(link.node, Changes::ASTRAY);
            }
            self.pending.changes_mut(link.node).remove(Changes::ASTRAY);
        }
    }
}

/// The turn from a body's angle, which keeps count of whole turns, to a target within ±π.
fn turn_between(body_angle: f64, target: f64) -> f64 {
    let mut now = body_angle % TAU;
    if now > PI {
        now -= TAU;
    }
    // With the two on either side of ±π, the short way is across it.
    let crosses_half_turn = target.abs() > FRAC_PI_2 && now.abs() > FRAC_PI_2 && target * now < 0.0;
    if crosses_half_turn {
        target + TAU.copysign(now) - now
    } else {
        target - now
    }
}

/// What takes a world pose into a parent's coordinates.
struct ParentSpace {
    parent: Option<NodeId>,
    inverse_matrix: DAffine3,
    inverse_rotation: DQuat,
}

impl ParentSpace {
    fn of(frame: &Frame, parent: Option<NodeId>) -> Self {
        let matrix = parent.map_or(DAffine3::IDENTITY, |parent| frame.world_matrix(parent));
        let mut inverse_matrix = matrix.inverse();
        // A parent that is squashed flat has no inverse.
        if !inverse_matrix.is_finite() {
            inverse_matrix = DAffine3::ZERO;
        }
        Self {
            parent,
            inverse_matrix,
            inverse_rotation: Pose::of_matrix(&matrix).rotation.conjugate(),
        }
    }
}
