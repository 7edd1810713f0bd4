//! The weld: the anchors stay together, and the angle is held rigidly or by a spring.

use glam::{DMat3, DVec3, Vec3Swizzles};

use super::{
    constraint::{Memory, Start},
    rows::{ANGULAR_SLOP, Ends, Row, Single, solve_three, solve_two, speeds},
};
use crate::physics::solver::{Motion, Pose};

#[derive(Debug)]
pub(super) struct Weld {
    rows: [Row; 3],
    couplings: DMat3,
    spring: Option<Single>,
}

impl Weld {
    pub fn new(start: Start, frequency: f64, damping_ratio: f64) -> Self {
        let Start {
            ends,
            poses,
            velocities,
            memory,
            dt,
        } = start;
        let span = ends.span(poses);
        let rows = span.pinned();
        ends.push_all(&rows, memory.impulses, velocities);
        let spring = (frequency > 0.0)
            .then(|| Single::sprung(ends, Row::TURN, span.angle, frequency, damping_ratio, dt));
        Self {
            rows,
            couplings: ends.couplings(&rows),
            spring,
        }
    }

    pub fn solve_velocity(&self, ends: &Ends, memory: &mut Memory, velocities: &mut [Motion; 2]) {
        if let Some(spring) = &self.spring {
            spring.solve(
                ends,
                &mut memory.impulses.z,
                velocities,
                std::convert::identity,
            );
        }
        let impulses = self.solve_rigid_rows(&self.couplings, -speeds(&self.rows, velocities));
        memory.impulses += impulses;
        ends.push_all(&self.rows, impulses, velocities);
    }

    pub fn solve_position(&self, ends: &Ends, poses: &mut [Pose; 2]) -> bool {
        let span = ends.span(poses);
        let rows = span.pinned();
        let impulses =
            self.solve_rigid_rows(&ends.couplings(&rows), -span.offset.extend(span.angle));
        ends.shift(&rows, &impulses.to_array(), poses);
        span.offset.length() <= ends.slop
            && (self.spring.is_some() || span.angle.abs() <= ANGULAR_SLOP)
    }

    fn solve_rigid_rows(&self, couplings: &DMat3, wanted: DVec3) -> DVec3 {
        if self.spring.is_some() {
            solve_two(couplings, wanted.xy()).extend(0.0)
        } else {
            solve_three(couplings, wanted)
        }
    }
}
