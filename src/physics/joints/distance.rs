//! Ropes and springs: joints that care only for the distance between their anchors.
//!
//! There is one row, along the offset, with C = |offset| - length:
//!
//! ```text
//! rod      C = 0
//! spring   C = 0, soft, and with no correction of positions
//! rope     C ≤ 0 and λ ≤ 0, since it can only pull
//! ```

use super::{
    constraint::{JointSetup, JointState},
    rows::{JacobianRow, JointBodies, RowConstraint},
};
use crate::{
    geometry::{clamp, unit},
    physics::solver::{MAX_CORRECTION, Motion, Pose},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum DistanceMode {
    Rope,
    Rod,
    Spring,
}

#[derive(Debug)]
pub(super) struct DistanceJoint {
    mode: DistanceMode,
    length: f64,
    constraint: RowConstraint,
}

impl DistanceJoint {
    pub fn rope(setup: JointSetup, length: f64) -> Self {
        let (row, distance) = measure(&setup);
        if distance <= setup.bodies.slop {
            setup.state.impulses.x = 0.0;
        }
        setup
            .bodies
            .apply_impulse(&row, setup.state.impulses.x, setup.velocities);
        // It may pay out its slack within this step: J v ≤ -C / dt.
        let constraint =
            RowConstraint::rigid(setup.bodies, row, (length - distance).max(0.0) / setup.dt);
        Self {
            mode: DistanceMode::Rope,
            length,
            constraint,
        }
    }

    pub fn spring(setup: JointSetup, length: f64, frequency: f64, damping_ratio: f64) -> Self {
        let (row, distance) = measure(&setup);
        setup
            .bodies
            .apply_impulse(&row, setup.state.impulses.x, setup.velocities);
        if frequency > 0.0 {
            let constraint = RowConstraint::soft(
                setup.bodies,
                row,
                distance - length,
                frequency,
                damping_ratio,
                setup.dt,
            );
            Self {
                mode: DistanceMode::Spring,
                length,
                constraint,
            }
        } else {
            Self {
                mode: DistanceMode::Rod,
                length,
                constraint: RowConstraint::rigid(setup.bodies, row, 0.0),
            }
        }
    }

    pub fn solve_velocity(
        &self,
        bodies: &JointBodies,
        state: &mut JointState,
        velocities: &mut [Motion; 2],
    ) {
        let max_impulse = if self.mode == DistanceMode::Rope {
            0.0
        } else {
            f64::INFINITY
        };
        self.constraint
            .solve(bodies, &mut state.impulses.x, velocities, |total| {
                total.min(max_impulse)
            });
    }

    pub fn solve_position(&self, bodies: &JointBodies, poses: &mut [Pose; 2]) -> bool {
        let min_error = match self.mode {
            DistanceMode::Spring => return true,
            DistanceMode::Rope => 0.0,
            DistanceMode::Rod => -MAX_CORRECTION,
        };
        let anchors = bodies.world_anchors(poses);
        // λ = -C / K, with K from the start of the step. A slack rope has no error.
        let error = clamp(
            anchors.offset.length() - self.length,
            min_error,
            MAX_CORRECTION,
        );
        bodies.apply_position_impulses(
            &[anchors.row_along(unit(anchors.offset))],
            &[-self.constraint.effective_mass * error],
            poses,
        );
        error.abs() < bodies.slop
    }
}

/// The row between the anchors, which is empty if they nearly coincide, and their distance.
fn measure(setup: &JointSetup) -> (JacobianRow, f64) {
    let anchors = setup.bodies.world_anchors(setup.poses);
    let distance = anchors.offset.length();
    (
        if distance > setup.bodies.slop {
            anchors.row_along(anchors.offset / distance)
        } else {
            JacobianRow::default()
        },
        distance,
    )
}
