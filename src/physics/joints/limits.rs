//! Motors and limits, which hinges and sliders have in common.

use glam::{DMat3, Vec3Swizzles};

use super::{
    Motor,
    constraint::JointState,
    rows::{JacobianRow, JointBodies, RowConstraint, solve_three, solve_two, speeds},
};
use crate::{geometry::clamp, physics::solver::Motion};

/// Which end of its range a joint is at.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum LimitState {
    #[default]
    Free,
    Lower,
    Upper,
    /// The range is too narrow to move in.
    Locked,
}

impl LimitState {
    pub(super) fn at(value: f64, limit: Option<[f64; 2]>, slop: f64) -> Self {
        match limit {
            Some([lower, upper]) if (upper - lower).abs() < 2.0 * slop => Self::Locked,
            Some([lower, _]) if value <= lower => Self::Lower,
            Some([_, upper]) if value >= upper => Self::Upper,
            _ => Self::Free,
        }
    }
}

/// A motor, ready for one step: J v = speed, with |λ| ≤ max_force × dt.
#[derive(Clone, Copy, Debug)]
pub(super) struct MotorConstraint {
    constraint: RowConstraint,
    max_impulse: f64,
}

impl MotorConstraint {
    /// Starts from the motor's last `impulse`, or clears that if there is no motor.
    pub fn start(
        motor: Option<Motor>,
        row: JacobianRow,
        bodies: &JointBodies,
        dt: f64,
        impulse: &mut f64,
        velocities: &mut [Motion; 2],
    ) -> Option<Self> {
        let Some(motor) = motor else {
            *impulse = 0.0;
            return None;
        };
        bodies.apply_impulse(&row, *impulse, velocities);
        Some(Self {
            constraint: RowConstraint::rigid(bodies, row, motor.speed),
            max_impulse: motor.max_force * dt,
        })
    }

    pub fn solve(&self, bodies: &JointBodies, impulse: &mut f64, velocities: &mut [Motion; 2]) {
        self.constraint.solve(bodies, impulse, velocities, |total| {
            clamp(total, -self.max_impulse, self.max_impulse)
        });
    }
}

/// Two rows that always hold, and a third that the motor drives, and that holds only at a limit.
/// They are solved as one block, so that the limit does not fight the other two.
#[derive(Clone, Copy, Debug)]
pub(super) struct LimitBlock {
    pub rows: [JacobianRow; 3],
    pub couplings: DMat3,
    pub motor: Option<MotorConstraint>,
}

impl LimitBlock {
    /// Starts from the last impulses. That of a limit counts only while the joint stays at it.
    pub fn warm_start(
        &self,
        limit_state: LimitState,
        bodies: &JointBodies,
        state: &mut JointState,
        velocities: &mut [Motion; 2],
    ) {
        if limit_state == LimitState::Free
            || (limit_state != LimitState::Locked && limit_state != state.limit_state)
        {
            state.impulses.z = 0.0;
        }
        state.limit_state = limit_state;
        bodies.apply_impulses(&self.rows, state.impulses, velocities);
    }

    pub fn solve_velocity(
        &self,
        bodies: &JointBodies,
        state: &mut JointState,
        velocities: &mut [Motion; 2],
    ) {
        if let Some(motor) = self
            .motor
            .filter(|_| state.limit_state != LimitState::Locked)
        {
            motor.solve(bodies, &mut state.motor_impulse, velocities);
        }
        // Solve K Δλ = -J v for all three rows, but keep only Δλ₃. A limit can only push, so the
        // total λ₃ + Δλ₃ is kept ≥ 0 at the lower one and ≤ 0 at the upper one.
        let wanted = -speeds(&self.rows, velocities);
        let held = state.impulses.z;
        let limit_impulse = match state.limit_state {
            LimitState::Free => 0.0,
            LimitState::Locked => solve_three(&self.couplings, wanted).z,
            LimitState::Lower => solve_three(&self.couplings, wanted).z.max(-held),
            LimitState::Upper => solve_three(&self.couplings, wanted).z.min(-held),
        };
        // With Δλ₃ settled, the first two rows solve K₁₂ Δλ₁₂ = -J₁₂ v - K₃ Δλ₃, where K₃ is the
        // top of the third column.
        let impulses = solve_two(
            &self.couplings,
            wanted.xy() - self.couplings.z_axis.xy() * limit_impulse,
        )
        .extend(limit_impulse);
        state.impulses += impulses;
        bodies.apply_impulses(&self.rows, impulses, velocities);
    }
}
