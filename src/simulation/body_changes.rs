//! A rigid body's setters, forces and impulses.

use super::{Simulation, in_range, running::Running};
use crate::{
    frame::{BodyChange, ComponentId, EndReason, FixtureMarks},
    geometry::Vec2,
    physics::{self, BodyId, BodyKind},
    rules::{PIXELS_PER_METRE, Verdict, WorldChange},
    scene::{Body, BodyType, Component},
};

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
    /// Makes each change that tells the two apart, and wakes the body so that it shows.
    pub fn replace_body(&mut self, id: ComponentId, old: &Body, new: &Body) {
        let old_settings = BodyChange::all_of(old);
        let new_settings = BodyChange::all_of(new);
        for (old, new) in old_settings.into_iter().zip(new_settings) {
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
        let sim = &mut *self.sim;
        let Some(old_group) = sim.frame.body(component).map(|body| body.group) else {
            return Verdict::Gone;
        };
        // The component takes the new value even if the world then refuses it.
        sim.store_body_change(component, change);
        if !sim.frame.rules.has_solver() {
            return Verdict::NoDynamics;
        }
        let Some(id) = sim.frame.body_id(component) else {
            // The body will be created with its new settings, but a push is lost.
            return if change.is_push() {
                Verdict::Gone
            } else {
                Verdict::Applied
            };
        };
        match change {
            BodyChange::Kind(kind) => self.set_body_type(id, kind),
            BodyChange::Group(group) => {
                let is_stale = group != old_group && sim.has_settled_fixture(component, |_| true);
                sim.verdict_on(WorldChange::ChangeSetting { is_stale })
            }
            BodyChange::Listens(false) => {
                sim.follow_listener_flag(component);
                Verdict::Applied
            }
            BodyChange::Listens(true) => {
                sim.follow_listener_flag(component);
                let is_stale = sim.has_settled_fixture(component, |marks| !marks.hearing.marked);
                sim.verdict_on(WorldChange::StartListening { is_stale })
            }
            BodyChange::FixedRotation(fixed) => {
                sim.frame.world.set_fixed_rotation(id, fixed);
                Verdict::Applied
            }
            _ => change_motion(sim.frame.world.body_mut(id), change),
        }
    }

    fn set_body_type(&mut self, id: BodyId, kind: BodyType) -> Verdict {
        let verdict = self.sim.verdict_on(WorldChange::SetBodyType);
        if verdict == Verdict::Applied {
            let kind = self.sim.kind_in_world(kind);
            self.removing(EndReason::Rebuilt, |running| {
                physics::set_body_kind(running, id, kind);
            });
        }
        verdict
    }
}

impl Simulation {
    fn store_body_change(&mut self, id: ComponentId, change: BodyChange) {
        if let BodyChange::Kind(kind) = change {
            let mut links = self.frame.bodies.iter_mut();
            if let Some(link) = links.find(|link| link.component == id) {
                link.kind = kind;
                let is_animated = kind == BodyType::Animated;
                if self.frame.rules.release.steering_follows_type && link.is_steered != is_animated
                {
                    link.is_steered = is_animated;
                    // Its target is where it is, until its node moves.
                    let at = self.frame.world.body(link.id).transform();
                    link.pose = (at.position, libm::atan2(at.rotation.sin, at.rotation.cos));
                }
            }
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

    /// Whether such a fixture was built with this body's settings, and is not about to be built
    /// again.
    fn has_settled_fixture(&self, body: ComponentId, is_such: fn(&FixtureMarks) -> bool) -> bool {
        let frame = &self.frame;
        let node = frame.components[body].node;
        if self.will_rebuild(node) {
            return false;
        }
        frame
            .colliders_of(node)
            .flat_map(|collider| frame.fixtures_of(collider))
            .any(|&fixture| is_such(frame.marks(fixture)))
    }
}

fn change_motion(body: &mut physics::Body, change: BodyChange) -> Verdict {
    let sets_velocity = matches!(
        change,
        BodyChange::Velocity(_) | BodyChange::AngularVelocity(_)
    );
    let is_ignored = match body.kind() {
        BodyKind::Dynamic => false,
        BodyKind::Kinematic => change.is_push(),
        BodyKind::Static => change.is_push() || sets_velocity,
    };
    if is_ignored {
        return Verdict::NotDynamic;
    }
    let in_metres = |point: Vec2| point / PIXELS_PER_METRE;
    match change {
        BodyChange::Bullet(on) => body.bullet = on,
        BodyChange::AllowSleep(on) => body.set_allow_sleep(on),
        BodyChange::GravityScale(scale) => body.gravity_scale = scale,
        BodyChange::LinearDamping(damping) => body.linear_damping = damping,
        BodyChange::AngularDamping(damping) => body.angular_damping = damping,
        BodyChange::Velocity(velocity) => body.set_linear_velocity(in_metres(velocity)),
        BodyChange::AngularVelocity(velocity) => body.set_angular_velocity(velocity.to_radians()),
        BodyChange::Awake(awake) => body.set_awake(awake),
        BodyChange::Force { force, at, wake } => {
            body.apply_force(force, at.map_or(body.center(), in_metres), wake);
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
