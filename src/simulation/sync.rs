//! Nodes to bodies before a step, and bodies to nodes after it.

use std::f64::consts::{FRAC_PI_2, PI, TAU};

use glam::{DAffine3, DQuat, DVec3};

use super::{Simulation, running::Running, transforms::Changes};
use crate::{
    frame::{NodeId, turn_about},
    geometry::Vec2,
    physics::{self, BodyKind},
    rules::PIXELS_PER_METRE,
    scene::BodyType,
};

impl Running<'_> {
    pub fn nodes_to_bodies(&mut self) {
        // An END callback may add bodies meanwhile.
        let mut index = 0;
        while let Some(link) = self.sim.frame.bodies.get(index) {
            let changes = self.sim.pending.changes[usize::from(link.node)];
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
        if self
            .sim
            .frame
            .bodies
            .get(index)
            .is_none_or(|now| now.component != link.component)
        {
            return;
        }
        let pose = self.sim.frame.world_pose(link.node);
        let position = changes
            .has(Changes::POSITION)
            .then(|| pose.point() / PIXELS_PER_METRE);
        let angle = changes.has(Changes::ROTATION).then(|| pose.angle());
        if link.kind == BodyType::Animated {
            self.sim.frame.bodies[index].pose = (
                position.unwrap_or(link.pose.0),
                angle.unwrap_or(link.pose.1),
            );
            return;
        }
        // Two teleports, as in the engine: each moves the proxies and finds pairs.
        if let Some(position) = position {
            let angle = self.sim.frame.world.body(link.id).angle();
            physics::teleport(self, link.id, position, angle);
        }
        if let Some(angle) = angle {
            let position = self.sim.frame.world.body(link.id).position();
            physics::teleport(self, link.id, position, angle);
        }
    }

    /// Makes physics follow a node that the user has moved, at once and whatever the engine would
    /// need.
    pub fn carry(&mut self, top: NodeId) {
        if self.sim.must_wait() || self.sim.frame.ground.is_none() {
            return;
        }
        for node in self.sim.frame.subtree(top).collect::<Vec<_>>() {
            let Some(index) = self
                .sim
                .frame
                .bodies
                .iter()
                .position(|link| link.node == node)
            else {
                self.rebuild_colliders_of(node);
                continue;
            };
            let id = self.sim.frame.bodies[index].id;
            self.sim.wake_with_neighbours(id);
            self.node_to_body(index, self.sim.pending.changes[usize::from(node)]);
        }
    }
}

impl Simulation {
    /// Whether the node's colliders will be built again before the next step.
    pub(super) fn will_rebuild(&self, node: NodeId) -> bool {
        let is_before_sync = !(crate::frame::Phase::NodesToBodies
            ..=crate::frame::Phase::AfterPhysics)
            .contains(&self.frame.phase);
        is_before_sync
            && self.pending.changes[usize::from(node)].has(Changes::SCALE)
            && self.frame.body_of(node).is_some()
    }

    pub(super) fn wake_with_neighbours(&mut self, id: physics::BodyId) {
        let contacts = self
            .frame
            .world
            .contacts_of(id)
            .map(|contact| self.frame.world.contact(contact));
        let fixtures = contacts.flat_map(|contact| [contact.fixture_a(), contact.fixture_b()]);
        for body in fixtures
            .map(|fixture| self.frame.world.fixture(fixture).body)
            .chain([id])
            .collect::<Vec<_>>()
        {
            if self.frame.world.body(body).kind() != BodyKind::Static {
                self.frame.world.body_mut(body).set_awake(true);
            }
        }
    }

    /// Gives each Animated body the velocity that takes it to its target in one step.
    pub(super) fn steer_animated(&mut self, dt: f64) {
        for link in self
            .frame
            .bodies
            .iter()
            .filter(|link| link.is_steered && dt > 0.0)
        {
            let (body, (position, angle)) = (self.frame.world.body_mut(link.id), link.pose);
            let now = body.angle() % TAU;
            let now = if now > PI { now - TAU } else { now };
            let crosses_half_turn =
                angle.abs() > FRAC_PI_2 && now.abs() > FRAC_PI_2 && angle * now < 0.0;
            let goal = if crosses_half_turn {
                angle + TAU.copysign(now)
            } else {
                angle
            };
            body.set_awake(true);
            body.set_linear_velocity((position - body.position()) * dt.recip());
            body.set_angular_velocity((goal - now) * dt.recip());
        }
    }

    pub(super) fn bodies_to_nodes(&mut self) {
        // Siblings tend to come together, and share this work.
        let mut frame = ParentFrame::of(self, None);
        for index in 0..self.frame.bodies.len() {
            let link = self.frame.bodies[index];
            if link.kind == BodyType::Animated {
                let body = self.frame.world.body_mut(link.id);
                body.set_linear_velocity(Vec2::ZERO);
                body.set_angular_velocity(0.0);
                continue;
            }
            let body = self.frame.world.body(link.id);
            let (position, angle) = (body.position(), body.angle());
            if (position, angle) == link.pose
                && !self.pending.changes[usize::from(link.node)].has(Changes::ASTRAY)
            {
                continue;
            }
            if !link.is_steered {
                self.frame.bodies[index].pose = (position, angle);
            }
            let (parent, has_children) = (
                self.frame.nodes[link.node].parent,
                !self.frame.nodes[link.node].children.is_empty(),
            );
            if frame.parent != parent {
                frame = ParentFrame::of(self, parent);
            }
            let pose = &mut self.frame.poses[link.node];
            pose.position = frame
                .inverse
                .transform_point3((position * PIXELS_PER_METRE).extend(0.0));
            pose.rotation = frame.unturn * turn_about(DVec3::Z, angle);
            if has_children {
                self.mark_changed(link.node, Changes::ASTRAY);
            }
            self.pending.changes[usize::from(link.node)].remove(Changes::ASTRAY);
        }
    }
}

/// What takes a world pose into a parent's frame.
struct ParentFrame {
    parent: Option<NodeId>,
    inverse: DAffine3,
    unturn: DQuat,
}

impl ParentFrame {
    fn of(simulation: &Simulation, parent: Option<NodeId>) -> Self {
        let matrix = parent.map_or(DAffine3::IDENTITY, |parent| {
            simulation.frame.world_matrix(parent)
        });
        let inverse = Some(matrix.inverse())
            .filter(DAffine3::is_finite)
            .unwrap_or(DAffine3::ZERO);
        Self {
            parent,
            inverse,
            unturn: crate::frame::Pose::of_matrix(&matrix).rotation.conjugate(),
        }
    }
}
