//! Ropes and springs: joints that care only for the distance between their anchors.

use super::{
    constraint::{Memory, Start},
    rows::{Ends, Row, Single},
};
use crate::{
    geometry::{clamp, unit},
    physics::solver::{MAX_CORRECTION, Motion, Pose},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Build {
    Rope,
    Rod,
    Spring,
}

#[derive(Debug)]
pub(super) struct Tether {
    build: Build,
    length: f64,
    single: Single,
}

impl Tether {
    pub fn rope(start: Start, length: f64) -> Self {
        let (row, distance) = measure(&start);
        if distance <= start.ends.slop {
            start.memory.impulses.x = 0.0;
        }
        start
            .ends
            .push(&row, start.memory.impulses.x, start.velocities);
        // It may pay out its slack within this step.
        let single = Single::rigid(start.ends, row, (length - distance).max(0.0) / start.dt);
        Self {
            build: Build::Rope,
            length,
            single,
        }
    }

    pub fn spring(start: Start, length: f64, frequency: f64, damping_ratio: f64) -> Self {
        let (row, distance) = measure(&start);
        start
            .ends
            .push(&row, start.memory.impulses.x, start.velocities);
        if frequency > 0.0 {
            let single = Single::sprung(
                start.ends,
                row,
                distance - length,
                frequency,
                damping_ratio,
                start.dt,
            );
            Self {
                build: Build::Spring,
                length,
                single,
            }
        } else {
            Self {
                build: Build::Rod,
                length,
                single: Single::rigid(start.ends, row, 0.0),
            }
        }
    }

    pub fn solve_velocity(&self, ends: &Ends, memory: &mut Memory, velocities: &mut [Motion; 2]) {
        let most = if self.build == Build::Rope {
            0.0
        } else {
            f64::INFINITY
        };
        self.single
            .solve(ends, &mut memory.impulses.x, velocities, |total| {
                total.min(most)
            });
    }

    pub fn solve_position(&self, ends: &Ends, poses: &mut [Pose; 2]) -> bool {
        let least = match self.build {
            Build::Spring => return true,
            Build::Rope => 0.0,
            Build::Rod => -MAX_CORRECTION,
        };
        let span = ends.span(poses);
        let error = clamp(span.offset.length() - self.length, least, MAX_CORRECTION);
        ends.shift(
            &[span.along(unit(span.offset))],
            &[-self.single.mass * error],
            poses,
        );
        error.abs() < ends.slop
    }
}

/// The row between the anchors, which is empty if they nearly coincide, and their distance.
fn measure(start: &Start) -> (Row, f64) {
    let span = start.ends.span(start.poses);
    let distance = span.offset.length();
    (
        if distance > start.ends.slop {
            span.along(span.offset / distance)
        } else {
            Row::default()
        },
        distance,
    )
}
