//! Relative and mouse joints: they draw one anchor to the other with a limited force.

use glam::{DMat3, DVec3, Vec3Swizzles};

use super::{
    Motor,
    constraint::{Memory, Start},
    limits::Drive,
    rows::{Ends, Row, Softness, reciprocal, solve_two, speeds},
};
use crate::{geometry::Vec2, physics::solver::Motion};

/// The share of its spin that a held body keeps in each step.
const HELD_SPIN: f64 = 0.98;

#[derive(Debug)]
pub(super) struct Pull {
    rows: [Row; 3],
    couplings: DMat3,
    give: f64,
    target_velocity: Vec2,
    max_impulse: f64,
    turning: Option<Drive>,
}

impl Pull {
    pub fn relative(
        start: Start,
        angular_offset: f64,
        max_force: f64,
        max_torque: f64,
        correction_factor: f64,
    ) -> Self {
        let pull = correction_factor / start.dt;
        let speed = -pull * (start.ends.span(start.poses).angle - angular_offset);
        let (motor, impulse) = (
            Motor {
                speed,
                max_force: max_torque,
            },
            &mut start.memory.motor_impulse,
        );
        let turning = Drive::start(
            Some(motor),
            Row::TURN,
            start.ends,
            start.dt,
            impulse,
            start.velocities,
        );
        Self {
            turning,
            ..Self::new(start, Softness { give: 0.0, pull }, max_force)
        }
    }

    pub fn mouse(start: Start, max_force: f64, frequency: f64, damping_ratio: f64) -> Self {
        let softness = Softness::new(
            reciprocal(start.ends.mobility[1].inverse_mass),
            frequency,
            damping_ratio,
            start.dt,
        );
        start.velocities[1].angular *= HELD_SPIN;
        Self::new(start, softness, max_force)
    }

    fn new(start: Start, Softness { give, pull }: Softness, max_force: f64) -> Self {
        let span = start.ends.span(start.poses);
        let rows = span.pinned();
        start
            .ends
            .push_all(&rows, start.memory.impulses, start.velocities);
        let couplings = start.ends.couplings(&rows) + DMat3::from_diagonal(DVec3::splat(give));
        Self {
            rows,
            couplings,
            give,
            target_velocity: span.offset * -pull,
            max_impulse: max_force * start.dt,
            turning: None,
        }
    }

    pub fn solve_velocity(&self, ends: &Ends, memory: &mut Memory, velocities: &mut [Motion; 2]) {
        if let Some(turning) = &self.turning {
            turning.solve(ends, &mut memory.motor_impulse, velocities);
        }
        let before = memory.impulses.xy();
        let wanted =
            self.target_velocity - speeds(&self.rows, velocities).xy() - before * self.give;
        let mut total = before + solve_two(&self.couplings, wanted);
        if total.length_squared() > self.max_impulse * self.max_impulse {
            total *= self.max_impulse / total.length();
        }
        memory.impulses = total.extend(0.0);
        ends.push_all(&self.rows, (total - before).extend(0.0), velocities);
    }
}
