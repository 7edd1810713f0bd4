//! The weld: the anchors stay together, and the angle is held rigidly or by a spring.
//!
//! ```text
//! rows 1, 2   C = offset = 0
//! row 3       C = θB - θA = 0
//! ```
//!
//! A rigid weld solves the three as one block. A soft one solves row 3 first, by itself.

use glam::{DMat3, DVec3, Vec3Swizzles};

use super::{
    constraint::{JointSetup, JointState},
    rows::{ANGULAR_SLOP, JacobianRow, JointBodies, RowConstraint, solve_three, solve_two, speeds},
};
use crate::physics::solver::{Motion, Pose};

#[derive(Debug)]
pub(super) struct Weld {
    rows: [JacobianRow; 3],
    couplings: DMat3,
    spring: Option<RowConstraint>,
}

impl Weld {
    pub fn new(setup: JointSetup, frequency: f64, damping_ratio: f64) -> Self {
        let JointSetup {
            bodies,
            poses,
            velocities,
            state,
            dt,
        } = setup;
        let anchors = bodies.world_anchors(poses);
        let rows = anchors.point_and_angle_rows();
        bodies.apply_impulses(&rows, state.impulses, velocities);
        let spring = (frequency > 0.0).then(|| {
            RowConstraint::soft(
                bodies,
                JacobianRow::TURN,
                anchors.angle,
                frequency,
                damping_ratio,
                dt,
            )
        });
        Self {
            rows,
            couplings: bodies.couplings(&rows),
            spring,
        }
    }

    pub fn solve_velocity(
        &self,
        bodies: &JointBodies,
        state: &mut JointState,
        velocities: &mut [Motion; 2],
    ) {
        if let Some(spring) = &self.spring {
            spring.solve(
                bodies,
                &mut state.impulses.z,
                velocities,
                std::convert::identity,
            );
        }
        let impulses = self.solve_rigid_rows(&self.couplings, -speeds(&self.rows, velocities));
        state.impulses += impulses;
        bodies.apply_impulses(&self.rows, impulses, velocities);
    }

    pub fn solve_position(&self, bodies: &JointBodies, poses: &mut [Pose; 2]) -> bool {
        let anchors = bodies.world_anchors(poses);
        let rows = anchors.point_and_angle_rows();
        let impulses = self.solve_rigid_rows(
            &bodies.couplings(&rows),
            -anchors.offset.extend(anchors.angle),
        );
        bodies.apply_position_impulses(&rows, &impulses.to_array(), poses);
        anchors.offset.length() <= bodies.slop
            && (self.spring.is_some() || anchors.angle.abs() <= ANGULAR_SLOP)
    }

    /// K λ = wanted, without the angle's row if the spring has that.
    fn solve_rigid_rows(&self, couplings: &DMat3, wanted: DVec3) -> DVec3 {
        if self.spring.is_some() {
            solve_two(couplings, wanted.xy()).extend(0.0)
        } else {
            solve_three(couplings, wanted)
        }
    }
}
