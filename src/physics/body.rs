//! A rigid body: its place, motion and mass.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::{FixtureId, JointId, lists::ListHead, solver::Motion};
use crate::geometry::{MassData, Rotation, Sweep, Transform, Vec2};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum BodyKind {
    #[default]
    Static,
    Kinematic,
    Dynamic,
}

#[derive(Clone, Copy, Debug)]
pub struct BodyDef {
    pub kind: BodyKind,
    pub position: Vec2,
    pub angle: f64,
    pub linear_velocity: Vec2,
    pub angular_velocity: f64,
    pub linear_damping: f64,
    pub angular_damping: f64,
    pub gravity_scale: f64,
    pub fixed_rotation: bool,
    pub bullet: bool,
    pub allow_sleep: bool,
    pub awake: bool,
    pub enabled: bool,
}

impl Default for BodyDef {
    fn default() -> Self {
        Self {
            kind: BodyKind::Static,
            position: Vec2::ZERO,
            angle: 0.0,
            linear_velocity: Vec2::ZERO,
            angular_velocity: 0.0,
            linear_damping: 0.0,
            angular_damping: 0.0,
            gravity_scale: 1.0,
            fixed_rotation: false,
            bullet: false,
            allow_sleep: true,
            awake: true,
            enabled: true,
        }
    }
}

/// How far the search for islands has got with a body in this step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Visit {
    Unseen,
    Queued,
    Done,
}

/// The fields stay in this order. Each group fills whole lines of the cache, and most of a step needs
/// only the first.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[repr(C, align(64))]
pub struct Body {
    // What its contacts read.
    pub(super) transform: Transform,
    pub(super) inverse_mass: f64,
    pub(super) inverse_inertia: f64,
    pub(super) contacts: ListHead,
    /// Its index in the solver, while it is in an island.
    pub(super) solver_index: u32,
    pub(super) kind: BodyKind,
    pub(super) visit: Visit,
    pub bullet: bool,
    pub(super) is_awake: bool,
    pub(super) is_enabled: bool,
    pub(super) is_being_destroyed: bool,
    pub(super) allow_sleep: bool,
    pub(super) fixed_rotation: bool,

    // What moving it changes.
    /// The last move, from `sweep_start` to the end of the step. Its end is where the body is.
    pub(super) sweep: Sweep,
    pub(super) velocity: Motion,
    pub(super) sleep_time: f64,

    // The rest.
    pub(super) force: Motion,
    pub gravity_scale: f64,
    pub linear_damping: f64,
    pub angular_damping: f64,
    /// A share of the step. It is above zero only while times of impact are found.
    pub(super) sweep_start: f64,
    pub(super) mass: f64,
    pub(super) fixtures: SmallVec<[FixtureId; 2]>,
    pub(super) joints: SmallVec<[JointId; 2]>,
}

impl Body {
    pub(super) fn new(def: &BodyDef) -> Self {
        let transform = Transform::new(def.position, def.angle);
        let is_wrapped = def.angle.abs() <= std::f64::consts::PI;
        let angle = if is_wrapped {
            def.angle
        } else {
            libm::atan2(transform.rotation.sin, transform.rotation.cos)
        };
        let mass = if def.kind == BodyKind::Dynamic {
            1.0
        } else {
            0.0
        };
        Self {
            bullet: def.bullet,
            gravity_scale: def.gravity_scale,
            linear_damping: def.linear_damping,
            angular_damping: def.angular_damping,
            kind: def.kind,
            transform,
            sweep: stationary_sweep(&transform, angle, Vec2::ZERO),
            sweep_start: 0.0,
            velocity: Motion {
                linear: def.linear_velocity,
                angular: def.angular_velocity,
            },
            force: Motion::ZERO,
            inverse_mass: mass,
            inverse_inertia: 0.0,
            sleep_time: 0.0,
            is_awake: def.awake,
            is_enabled: def.enabled,
            is_being_destroyed: false,
            allow_sleep: def.allow_sleep,
            fixed_rotation: def.fixed_rotation,
            visit: Visit::Unseen,
            solver_index: 0,
            fixtures: SmallVec::new(),
            joints: SmallVec::new(),
            contacts: ListHead::default(),
            mass,
        }
    }

    pub fn kind(&self) -> BodyKind {
        self.kind
    }

    pub fn transform(&self) -> Transform {
        self.transform
    }

    /// Where the body's origin is.
    pub fn position(&self) -> Vec2 {
        self.transform.position
    }

    /// Not wrapped: it counts whole turns.
    pub fn angle(&self) -> f64 {
        self.sweep.angles[1]
    }

    /// Where the centre of mass is.
    pub fn center(&self) -> Vec2 {
        self.sweep.centers[1]
    }

    pub fn local_center(&self) -> Vec2 {
        self.sweep.local_center
    }

    /// Of the centre of mass.
    pub fn linear_velocity(&self) -> Vec2 {
        self.velocity.linear
    }

    pub fn angular_velocity(&self) -> f64 {
        self.velocity.angular
    }

    pub fn mass(&self) -> f64 {
        self.mass
    }

    /// About the body's origin, as the engine reports it.
    pub fn inertia(&self) -> f64 {
        let about_center = if self.inverse_inertia == 0.0 {
            0.0
        } else {
            1.0 / self.inverse_inertia
        };
        about_center + self.mass * self.local_center().length_squared()
    }

    pub fn is_awake(&self) -> bool {
        self.is_awake
    }

    pub fn is_enabled(&self) -> bool {
        self.is_enabled
    }

    /// Newest first.
    pub fn fixtures(&self) -> &[FixtureId] {
        &self.fixtures
    }

    pub fn set_linear_velocity(&mut self, velocity: Vec2) {
        self.set_velocity(
            Motion {
                linear: velocity,
                ..self.velocity
            },
            velocity != Vec2::ZERO,
        );
    }

    pub fn set_angular_velocity(&mut self, velocity: f64) {
        self.set_velocity(
            Motion {
                angular: velocity,
                ..self.velocity
            },
            velocity != 0.0,
        );
    }

    fn set_velocity(&mut self, velocity: Motion, wake: bool) {
        if self.kind != BodyKind::Static {
            self.velocity = velocity;
            if wake {
                self.set_awake(true);
            }
        }
    }

    /// Either way the sleep timer restarts. Falling asleep stops the body.
    #[inline]
    pub fn set_awake(&mut self, awake: bool) {
        (self.is_awake, self.sleep_time) = (awake, 0.0);
        if !awake {
            (self.velocity, self.force) = (Motion::ZERO, Motion::ZERO);
        }
    }

    pub fn set_allow_sleep(&mut self, allow: bool) {
        self.allow_sleep = allow;
        if !allow {
            self.set_awake(true);
        }
    }

    pub fn apply_force(&mut self, force: Vec2, point: Vec2, wake: bool) {
        if self.takes_push(wake) {
            self.force.linear += force;
            self.force.angular += (point - self.center()).perp_dot(force);
        }
    }

    pub fn apply_torque(&mut self, torque: f64, wake: bool) {
        if self.takes_push(wake) {
            self.force.angular += torque;
        }
    }

    pub fn apply_impulse(&mut self, impulse: Vec2, point: Vec2, wake: bool) {
        if self.takes_push(wake) {
            // Δv = P / m and Δω = (r × P) / I, where r runs from the centre of mass to the point.
            self.velocity.linear += impulse * self.inverse_mass;
            self.velocity.angular +=
                self.inverse_inertia * (point - self.center()).perp_dot(impulse);
        }
    }

    pub fn apply_angular_impulse(&mut self, impulse: f64, wake: bool) {
        if self.takes_push(wake) {
            self.velocity.angular += self.inverse_inertia * impulse;
        }
    }

    /// A push does not restart the sleep timer of a body that is awake already.
    fn takes_push(&mut self, wake: bool) -> bool {
        if self.is_dynamic() && wake && !self.is_awake {
            self.set_awake(true);
        }
        self.is_dynamic() && self.is_awake
    }

    #[inline]
    pub(super) fn is_dynamic(&self) -> bool {
        self.kind == BodyKind::Dynamic
    }

    #[inline]
    pub(super) fn is_static(&self) -> bool {
        self.kind == BodyKind::Static
    }

    #[inline]
    pub(super) fn is_moving(&self) -> bool {
        self.is_awake & !self.is_static()
    }

    /// Takes on the mass of `parts`. The origin keeps its place and, if the body is dynamic, its
    /// velocity.
    pub(super) fn set_mass(&mut self, parts: impl Iterator<Item = MassData>) {
        if !self.is_dynamic() {
            (self.mass, self.inverse_mass, self.inverse_inertia) = (0.0, 0.0, 0.0);
            self.sweep = stationary_sweep(&self.transform, self.angle(), Vec2::ZERO);
            return;
        }
        // M = Σ m, and the centre of mass is c = Σ m cᵢ / M. The parts' inertias are all about the
        // origin, so they add up, and by the parallel axis theorem I about c is Σ Iᵢ - M |c|².
        let (mass, moment, inertia) =
            parts.fold((0.0, Vec2::ZERO, 0.0), |(mass, moment, inertia), part| {
                (
                    mass + part.mass,
                    moment + part.center * part.mass,
                    inertia + part.inertia,
                )
            });
        self.mass = if mass > 0.0 { mass } else { 1.0 };
        self.inverse_mass = 1.0 / self.mass;
        let local_center = moment * self.inverse_mass;
        let about_center = inertia - self.mass * local_center.length_squared();
        self.inverse_inertia = if about_center > 0.0 && !self.fixed_rotation {
            1.0 / about_center
        } else {
            0.0
        };

        let center = self.transform.apply(local_center);
        // The stored velocity is the centre's, and the centre has moved: v += ω × (c_new - c_old).
        self.velocity.linear += (center - self.center()).perp() * self.velocity.angular;
        (self.sweep.local_center, self.sweep.centers) = (local_center, [center; 2]);
    }

    pub(super) fn place(&mut self, position: Vec2, angle: f64) {
        self.transform = Transform::new(position, angle);
        self.sweep = stationary_sweep(&self.transform, angle, self.local_center());
    }

    /// Makes where the body is the start of its sweep.
    #[inline]
    pub(super) fn start_sweep(&mut self) {
        let sweep = &mut self.sweep;
        (sweep.centers[0], sweep.angles[0], sweep.rotations[0]) =
            (sweep.centers[1], sweep.angles[1], sweep.rotations[1]);
    }

    /// Moves the end of the sweep, and the body with it.
    #[inline]
    pub(super) fn move_to(&mut self, center: Vec2, angle: f64) {
        let rotation = if angle == self.angle() {
            self.transform.rotation
        } else {
            Rotation::from_angle(angle)
        };
        (
            self.sweep.centers[1],
            self.sweep.angles[1],
            self.sweep.rotations[1],
        ) = (center, angle, rotation);
        self.transform = Transform::about(center, self.local_center(), rotation);
    }

    /// Drops the part of the sweep before `time`, a share of the step.
    #[inline]
    pub(super) fn trim_sweep(&mut self, time: f64) {
        // The sweep covers the step from `sweep_start` to 1, so `time` is rescaled to that part.
        let (old, share) = (
            self.sweep,
            (time - self.sweep_start) / (1.0 - self.sweep_start),
        );
        self.sweep.centers[0] = old.center_at(share);
        self.sweep.angles[0] = old.angle_at(share);
        self.sweep.rotations[0] = old.rotation_at(share);
        self.sweep_start = time;
    }

    /// Puts the body back to where it was at `time`.
    pub(super) fn rewind_to(&mut self, time: f64) {
        self.trim_sweep(time);
        let sweep = &mut self.sweep;
        (sweep.centers[1], sweep.angles[1], sweep.rotations[1]) =
            (sweep.centers[0], sweep.angles[0], sweep.rotations[0]);
        self.transform = Transform::about(sweep.centers[1], sweep.local_center, sweep.rotations[1]);
    }
}

fn stationary_sweep(transform: &Transform, angle: f64, local_center: Vec2) -> Sweep {
    let centers = [transform.apply(local_center); 2];
    Sweep {
        local_center,
        centers,
        angles: [angle; 2],
        rotations: [transform.rotation; 2],
    }
}
