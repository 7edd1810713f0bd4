//! Relative and mouse joints (Box2D's motor and mouse joints): they draw one anchor to the other
//! with a limited force.
//!
//! Two rows have C = offset. It is removed through a bias velocity, never by moving the bodies:
//!
//! ```text
//! J v + γ λ + β C = 0, with |λ| ≤ max_force × dt
//! relative   γ = 0 and β = correction_factor / dt; a motor does the same for the angle
//! mouse      γ and β are those of a spring with B's mass
//! ```

use glam::{DMat3, DVec3, Vec3Swizzles};

use super::{
    Motor,
    constraint::{JointSetup, JointState},
    limits::MotorConstraint,
    rows::{JacobianRow, JointBodies, Softness, reciprocal, solve_two, speeds},
};
use crate::{geometry::Vec2, physics::solver::Motion};

/// The share of its spin that a held body keeps in each step.
const MOUSE_SPIN_KEPT: f64 = 0.98;

#[derive(Debug)]
pub(super) struct TargetJoint {
    rows: [JacobianRow; 3],
    couplings: DMat3,
    compliance: f64,
    target_velocity: Vec2,
    max_impulse: f64,
    angular_motor: Option<MotorConstraint>,
}

impl TargetJoint {
    pub fn relative(
        setup: JointSetup,
        angular_offset: f64,
        max_force: f64,
        max_torque: f64,
        correction_factor: f64,
    ) -> Self {
        let bias_rate = correction_factor / setup.dt;
        let speed = -bias_rate * (setup.bodies.world_anchors(setup.poses).angle - angular_offset);
        let (motor, impulse) = (
            Motor {
                speed,
                max_force: max_torque,
            },
            &mut setup.state.motor_impulse,
        );
        let angular_motor = MotorConstraint::start(
            Some(motor),
            JacobianRow::TURN,
            setup.bodies,
            setup.dt,
            impulse,
            setup.velocities,
        );
        Self {
            angular_motor,
            ..Self::new(
                setup,
                Softness {
                    compliance: 0.0,
                    bias_rate,
                },
                max_force,
            )
        }
    }

    pub fn mouse(setup: JointSetup, max_force: f64, frequency: f64, damping_ratio: f64) -> Self {
        let softness = Softness::new(
            reciprocal(setup.bodies.mobility[1].inverse_mass),
            frequency,
            damping_ratio,
            setup.dt,
        );
        setup.velocities[1].angular *= MOUSE_SPIN_KEPT;
        Self::new(setup, softness, max_force)
    }

    fn new(
        setup: JointSetup,
        Softness {
            compliance,
            bias_rate,
        }: Softness,
        max_force: f64,
    ) -> Self {
        let anchors = setup.bodies.world_anchors(setup.poses);
        let rows = anchors.point_and_angle_rows();
        setup
            .bodies
            .apply_impulses(&rows, setup.state.impulses, setup.velocities);
        let couplings =
            setup.bodies.couplings(&rows) + DMat3::from_diagonal(DVec3::splat(compliance));
        Self {
            rows,
            couplings,
            compliance,
            target_velocity: anchors.offset * -bias_rate,
            max_impulse: max_force * setup.dt,
            angular_motor: None,
        }
    }

    pub fn solve_velocity(
        &self,
        bodies: &JointBodies,
        state: &mut JointState,
        velocities: &mut [Motion; 2],
    ) {
        if let Some(angular_motor) = &self.angular_motor {
            angular_motor.solve(bodies, &mut state.motor_impulse, velocities);
        }
        // (K + γ I) Δλ = -β C - J v - γ λ. The total is then cut to length, keeping its direction.
        let before = state.impulses.xy();
        let wanted =
            self.target_velocity - speeds(&self.rows, velocities).xy() - before * self.compliance;
        let mut total = before + solve_two(&self.couplings, wanted);
        if total.length_squared() > self.max_impulse * self.max_impulse {
            total *= self.max_impulse / total.length();
        }
        state.impulses = total.extend(0.0);
        bodies.apply_impulses(&self.rows, (total - before).extend(0.0), velocities);
    }
}
