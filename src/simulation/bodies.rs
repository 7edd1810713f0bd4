//! Rigid body components, and the bodies that they have in the world.

use super::{Simulation, advance::Queued, running::Running, transforms::in_range};
use crate::{
    frame::{BodyChange, BodyLink, ComponentId, EndReason, Presence},
    geometry::Vec2,
    physics::{self, BodyDef, BodyKind},
    rules::{Locking, PIXELS_PER_METRE, Solver, Verdict},
    scene::{Body, BodyType, Component},
};

impl Simulation {
    fn kind_in_world(&self, kind: BodyType) -> BodyKind {
        match kind {
            BodyType::Dynamic => BodyKind::Dynamic,
            BodyType::Static => BodyKind::Static,
            BodyType::Kinematic | BodyType::Animated if self.frame.rules.has_kinematic_bodies => {
                BodyKind::Kinematic
            }
            BodyType::Kinematic | BodyType::Animated => BodyKind::Static,
        }
    }

    /// It starts switched off.
    pub(super) fn create_body(&mut self, component: ComponentId) {
        let (Some(body), Some(_), None) = (
            self.frame.body(component),
            self.frame.ground,
            self.frame.body_id(component),
        ) else {
            return;
        };
        let node = self.frame.components[component].node;
        let (pose, kind) = (self.frame.world_pose(node), self.kind_in_world(body.kind));
        let def = BodyDef {
            kind,
            position: pose.point() / PIXELS_PER_METRE,
            angle: pose.first_angle(),
            linear_velocity: body.velocity / PIXELS_PER_METRE,
            angular_velocity: body.angular_velocity.to_radians(),
            linear_damping: body.linear_damping,
            angular_damping: body.angular_damping,
            gravity_scale: body.gravity_scale,
            fixed_rotation: body.fixed_rotation,
            bullet: body.bullet,
            allow_sleep: body.allow_sleep,
            awake: body.awake_on_load || self.frame.rules.solver == Solver::Chipmunk,
            enabled: false,
        };
        let (kind, pose) = (body.kind, (def.position, def.angle));
        let id = self.frame.world.create_body(&def);
        self.frame.components[component].state = Presence::Body(id);
        self.frame.bodies.push(BodyLink {
            component,
            node,
            id,
            kind,
            is_steered: kind == BodyType::Animated,
            pose,
        });
    }

    fn store_body_change(&mut self, id: ComponentId, change: BodyChange) {
        if let BodyChange::Kind(kind) = change
            && let Some(link) = self
                .frame
                .bodies
                .iter_mut()
                .find(|link| link.component == id)
        {
            link.kind = kind;
        }
        let Component::Body(body) = self.frame.data_mut(id) else {
            return;
        };
        match change {
            BodyChange::Kind(kind) => body.kind = kind,
            BodyChange::Group(group) => body.group = group,
            BodyChange::Listens(on) => body.listens = on,
            BodyChange::Bullet(on) => body.bullet = on,
            BodyChange::AwakeOnLoad(on) => body.awake_on_load = on,
            BodyChange::AllowSleep(on) => body.allow_sleep = on,
            BodyChange::GravityScale(scale) => body.gravity_scale = scale,
            BodyChange::LinearDamping(damping) => body.linear_damping = damping,
            BodyChange::AngularDamping(damping) => body.angular_damping = damping,
            BodyChange::FixedRotation(on) => body.fixed_rotation = on,
            BodyChange::Velocity(velocity) => body.velocity = velocity,
            BodyChange::AngularVelocity(velocity) => body.angular_velocity = velocity,
            _ => {}
        }
    }

    /// The fixtures that were built with this body's settings, unless they are about to be built
    /// again.
    fn settled_marks(
        &self,
        body: ComponentId,
    ) -> impl Iterator<Item = &crate::frame::FixtureMarks> {
        let node = self.frame.components[body].node;
        let colliders = self
            .frame
            .colliders_of(node)
            .filter(move |_| !self.will_rebuild(node));
        colliders
            .flat_map(|collider| self.frame.fixtures_of(collider))
            .map(|&fixture| self.frame.marks(fixture))
    }
}

impl BodyChange {
    fn is_in_range(self) -> bool {
        match self {
            Self::GravityScale(number)
            | Self::LinearDamping(number)
            | Self::AngularDamping(number)
            | Self::AngularVelocity(number)
            | Self::Torque { torque: number, .. }
            | Self::AngularImpulse {
                impulse: number, ..
            } => in_range([number]),
            Self::Velocity(vector) => in_range(vector.to_array()),
            Self::Force {
                force: vector, at, ..
            }
            | Self::Impulse {
                impulse: vector,
                at,
                ..
            } => in_range(vector.to_array()) && in_range(at.unwrap_or_default().to_array()),
            _ => true,
        }
    }

    fn is_push(self) -> bool {
        matches!(
            self,
            Self::Force { .. }
                | Self::Torque { .. }
                | Self::Impulse { .. }
                | Self::AngularImpulse { .. }
        )
    }

    /// The settings of `body` that a live body can take on.
    fn all_of(body: &Body) -> [Self; 9] {
        [
            Self::Kind(body.kind),
            Self::Bullet(body.bullet),
            Self::AllowSleep(body.allow_sleep),
            Self::GravityScale(body.gravity_scale),
            Self::LinearDamping(body.linear_damping),
            Self::AngularDamping(body.angular_damping),
            Self::FixedRotation(body.fixed_rotation),
            Self::Velocity(body.velocity),
            Self::AngularVelocity(body.angular_velocity),
        ]
    }
}

impl Running<'_> {
    pub fn switch_body(&mut self, id: ComponentId, on: bool, reason: EndReason) -> Verdict {
        if self.sim.frame.rules.locking == Locking::DefersToNextFrame {
            self.now_or_after_step(Queued::SwitchBody(id, on, reason))
        } else if self.sim.frame.body_id(id).is_none() {
            Verdict::SpawnInCallback
        } else if self.sim.frame.world.is_stepping() {
            Verdict::BodyLocked
        } else {
            self.set_body_enabled(id, on, reason);
            Verdict::Applied
        }
    }

    pub fn set_body_enabled(&mut self, component: ComponentId, on: bool, reason: EndReason) {
        if let Some(id) = self.sim.frame.body_id(component) {
            self.removing(reason, |running| physics::set_body_enabled(running, id, on));
        }
    }

    pub fn remove_body(&mut self, component: ComponentId) {
        let Some(id) = self.sim.frame.body_id(component) else {
            return;
        };
        self.sim.remove_joints_on(id);
        self.sim.forget_fixtures_on(id);
        self.sim.frame.components[component].state = Presence::Nothing;
        self.sim.frame.bodies.retain(|link| link.id != id);
        self.removing(EndReason::Destroyed, |running| {
            physics::destroy_body(running, id)
        });
    }

    pub fn replace_body(&mut self, id: ComponentId, old: &Body, new: &Body) {
        for (old, new) in BodyChange::all_of(old)
            .into_iter()
            .zip(BodyChange::all_of(new))
        {
            if old != new {
                self.change_body(id, new);
                self.change_body(id, BodyChange::Awake(true));
            }
        }
    }

    pub fn change_body(&mut self, component: ComponentId, change: BodyChange) -> Verdict {
        if !change.is_in_range() {
            return Verdict::OutOfRange;
        }
        let Some(old_group) = self.sim.frame.body(component).map(|body| body.group) else {
            return Verdict::Gone;
        };
        self.sim.store_body_change(component, change);
        let Some(id) = self.sim.frame.body_id(component) else {
            return match change {
                _ if !self.sim.frame.rules.has_solver() => Verdict::NoDynamics,
                _ if change.is_push() => Verdict::Gone,
                _ => Verdict::Applied,
            };
        };
        match change {
            BodyChange::Kind(_) if self.sim.frame.world.is_stepping() => Verdict::WorldLocked,
            BodyChange::Kind(kind) => {
                let kind = self.sim.kind_in_world(kind);
                self.removing(EndReason::Rebuilt, |running| {
                    physics::set_body_kind(running, id, kind)
                });
                Verdict::Applied
            }
            BodyChange::Group(group) => {
                let is_stale =
                    group != old_group && self.sim.settled_marks(component).next().is_some();
                if is_stale {
                    Verdict::NeedsApply
                } else {
                    Verdict::Applied
                }
            }
            BodyChange::Listens(on) => {
                self.sim.follow_listener_flag(component);
                let is_late = on
                    && self
                        .sim
                        .settled_marks(component)
                        .any(|marks| !marks.hearing.marked);
                if is_late {
                    Verdict::ListenerLate
                } else {
                    Verdict::Applied
                }
            }
            BodyChange::FixedRotation(fixed) => {
                self.sim.frame.world.set_fixed_rotation(id, fixed);
                Verdict::Applied
            }
            _ => change_motion(self.sim.frame.world.body_mut(id), change),
        }
    }
}

fn change_motion(body: &mut physics::Body, change: BodyChange) -> Verdict {
    let in_metres = |point: Vec2| point / PIXELS_PER_METRE;
    match change {
        _ if change.is_push() && body.kind() != BodyKind::Dynamic => return Verdict::NotDynamic,
        BodyChange::Velocity(_) | BodyChange::AngularVelocity(_)
            if body.kind() == BodyKind::Static =>
        {
            return Verdict::NotDynamic;
        }
        BodyChange::Bullet(on) => body.bullet = on,
        BodyChange::AllowSleep(on) => body.set_allow_sleep(on),
        BodyChange::GravityScale(scale) => body.gravity_scale = scale,
        BodyChange::LinearDamping(damping) => body.linear_damping = damping,
        BodyChange::AngularDamping(damping) => body.angular_damping = damping,
        BodyChange::Velocity(velocity) => body.set_linear_velocity(in_metres(velocity)),
        BodyChange::AngularVelocity(velocity) => body.set_angular_velocity(velocity.to_radians()),
        BodyChange::Awake(awake) => body.set_awake(awake),
        BodyChange::Force { force, at, wake } => {
            body.apply_force(force, at.map_or(body.center(), in_metres), wake)
        }
        BodyChange::Torque { torque, wake } => body.apply_torque(torque, wake),
        BodyChange::Impulse { impulse, at, wake } => {
            body.apply_impulse(impulse, at.map_or(body.position(), in_metres), wake);
        }
        BodyChange::AngularImpulse { impulse, wake } => body.apply_angular_impulse(impulse, wake),
        _ => {}
    }
    Verdict::Applied
}
