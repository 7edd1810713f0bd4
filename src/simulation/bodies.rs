//! Creating, switching and removing the bodies of rigid body components.

use super::{Simulation, running::Running};
use crate::{
    frame::{BodyLink, ComponentId, EndReason, NodeId, Presence},
    physics::{self, BodyDef, BodyId, BodyKind},
    rules::{PIXELS_PER_METRE, Solver},
    scene::BodyType,
};

impl Simulation {
    /// The node's body in the world.
    pub(super) fn body_on(&self, node: NodeId) -> Option<BodyId> {
        self.frame.body_id(self.frame.body_of(node)?)
    }

    pub(super) fn kind_in_world(&self, kind: BodyType) -> BodyKind {
        match kind {
            BodyType::Dynamic => BodyKind::Dynamic,
            BodyType::Static => BodyKind::Static,
            BodyType::Kinematic | BodyType::Animated if self.frame.rules.has_kinematic_bodies => {
                BodyKind::Kinematic
            }
            BodyType::Kinematic | BodyType::Animated => BodyKind::Static,
        }
    }

    /// It starts switched off. Does nothing if it exists already, or if there is no world.
    pub(super) fn create_body(&mut self, component: ComponentId) {
        let frame = &self.frame;
        if frame.ground.is_none() || frame.body_id(component).is_some() {
            return;
        }
        let Some(body) = frame.body(component) else {
            return;
        };
        let kind = body.kind;
        let node = frame.components[component].node;
        let pose = frame.world_pose(node);
        let release = frame.rules.release;
        let mut angular_velocity = body.angular_velocity.to_radians();
        if release.spin_in_degrees {
            // The component's number was read as radians, and is converted once more.
            angular_velocity = angular_velocity.to_radians();
        }
        let is_disabled = !frame.components[component].data.is_enabled();
        let def = BodyDef {
            kind: self.kind_in_world(kind),
            position: pose.point() / PIXELS_PER_METRE,
            angle: pose.first_angle(),
            linear_velocity: body.velocity / PIXELS_PER_METRE,
            angular_velocity,
            linear_damping: body.linear_damping,
            angular_damping: body.angular_damping,
            gravity_scale: body.gravity_scale,
            fixed_rotation: body.fixed_rotation,
            bullet: body.bullet,
            allow_sleep: body.allow_sleep,
            awake: body.awake_on_load || frame.rules.solver == Solver::Chipmunk,
            enabled: is_disabled && release.disabled_body_starts_on,
        };

        let id = self.frame.world.create_body(&def);
        self.frame.components[component].state = Presence::Body(id);
        self.frame.bodies.push(BodyLink {
            component,
            node,
            id,
            kind,
            is_steered: kind == BodyType::Animated,
            pose: (def.position, def.angle),
        });
    }

    /// Wakes the body, and all that have a contact with it.
    pub(super) fn wake_with_neighbours(&mut self, id: BodyId) {
        let world = &mut self.frame.world;
        let mut bodies = Vec::new();
        for contact in world.contacts_of(id) {
            for fixture in world.contact(contact).fixtures() {
                bodies.push(world.fixture(fixture).body);
            }
        }
        bodies.push(id);
        for body in bodies {
            if world.body(body).kind() != BodyKind::Static {
                world.body_mut(body).set_awake(true);
            }
        }
    }
}

impl Running<'_> {
    pub fn set_body_enabled(&mut self, component: ComponentId, on: bool, reason: EndReason) {
        if let Some(id) = self.sim.frame.body_id(component) {
            self.removing(reason, |running| physics::set_body_enabled(running, id, on));
        }
    }

    /// Its joints and fixtures go with it.
    pub fn remove_body(&mut self, component: ComponentId) {
        let sim = &mut *self.sim;
        let Some(id) = sim.frame.body_id(component) else {
            return;
        };
        sim.remove_joints_on(id);
        sim.forget_fixtures_on(id);
        sim.frame.components[component].state = Presence::Nothing;
        sim.frame.bodies.retain(|link| link.id != id);
        self.removing(EndReason::Destroyed, |running| {
            physics::destroy_body(running, id);
        });
    }
}
