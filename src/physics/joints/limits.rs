//! Motors and end stops, which hinges and sliders have in common.

use glam::{DMat3, Vec3Swizzles};

use super::{
    Motor,
    constraint::Memory,
    rows::{Ends, Row, Single, solve_three, solve_two, speeds},
};
use crate::{geometry::clamp, physics::solver::Motion};

/// Which end of its range a joint is at.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Stop {
    #[default]
    Free,
    Lower,
    Upper,
    /// The range is too narrow to move in.
    Locked,
}

impl Stop {
    pub(super) fn at(value: f64, limit: Option<[f64; 2]>, slop: f64) -> Self {
        match limit {
            Some([lower, upper]) if (upper - lower).abs() < 2.0 * slop => Self::Locked,
            Some([lower, _]) if value <= lower => Self::Lower,
            Some([_, upper]) if value >= upper => Self::Upper,
            _ => Self::Free,
        }
    }
}

/// A motor, ready for one step.
#[derive(Clone, Copy, Debug)]
pub(super) struct Drive {
    single: Single,
    max_impulse: f64,
}

impl Drive {
    /// Starts from the motor's last `impulse`, or clears that if there is no motor.
    pub fn start(
        motor: Option<Motor>,
        row: Row,
        ends: &Ends,
        dt: f64,
        impulse: &mut f64,
        velocities: &mut [Motion; 2],
    ) -> Option<Self> {
        let Some(motor) = motor else {
            *impulse = 0.0;
            return None;
        };
        ends.push(&row, *impulse, velocities);
        Some(Self {
            single: Single::rigid(ends, row, motor.speed),
            max_impulse: motor.max_force * dt,
        })
    }

    pub fn solve(&self, ends: &Ends, impulse: &mut f64, velocities: &mut [Motion; 2]) {
        self.single.solve(ends, impulse, velocities, |total| {
            clamp(total, -self.max_impulse, self.max_impulse)
        });
    }
}

/// Two rows that always hold, and a third that is driven, and holds only at a stop.
#[derive(Clone, Copy, Debug)]
pub(super) struct Guide {
    pub rows: [Row; 3],
    pub couplings: DMat3,
    pub drive: Option<Drive>,
}

impl Guide {
    /// Starts from the last impulses. That of a stop counts only while the joint stays at it.
    pub fn warm_start(
        &self,
        stop: Stop,
        ends: &Ends,
        memory: &mut Memory,
        velocities: &mut [Motion; 2],
    ) {
        if stop == Stop::Free || (stop != Stop::Locked && stop != memory.stop) {
            memory.impulses.z = 0.0;
        }
        memory.stop = stop;
        ends.push_all(&self.rows, memory.impulses, velocities);
    }

    pub fn solve_velocity(&self, ends: &Ends, memory: &mut Memory, velocities: &mut [Motion; 2]) {
        if let Some(drive) = self.drive.filter(|_| memory.stop != Stop::Locked) {
            drive.solve(ends, &mut memory.motor_impulse, velocities);
        }
        let wanted = -speeds(&self.rows, velocities);
        let held = memory.impulses.z;
        let at_stop = match memory.stop {
            Stop::Free => 0.0,
            Stop::Locked => solve_three(&self.couplings, wanted).z,
            Stop::Lower => solve_three(&self.couplings, wanted).z.max(-held),
            Stop::Upper => solve_three(&self.couplings, wanted).z.min(-held),
        };
        let impulses = solve_two(
            &self.couplings,
            wanted.xy() - self.couplings.z_axis.xy() * at_stop,
        )
        .extend(at_stop);
        memory.impulses += impulses;
        ends.push_all(&self.rows, impulses, velocities);
    }
}
