//! The hinge (Box2D's revolute joint): the anchors stay together, and the bodies turn about them.
//!
//! ```text
//! rows 1, 2   C = offset = 0
//! row 3       lower ≤ θB - θA ≤ upper; the motor drives ωB - ωA
//! ```

use super::{
    Motor,
    constraint::JointSetup,
    limits::{LimitBlock, LimitState, MotorConstraint},
    rows::{ANGULAR_SLOP, JacobianRow, JointBodies, solve_two},
};
use crate::{geometry::clamp, physics::solver::Pose};

/// The farthest that one correction turns the joint.
const MAX_TURN: f64 = 8.0_f64.to_radians();

#[derive(Debug)]
pub(super) struct Hinge {
    pub block: LimitBlock,
    range: [f64; 2],
}

impl Hinge {
    pub fn new(setup: JointSetup, limit: Option<[f64; 2]>, motor: Option<Motor>) -> Self {
        let JointSetup {
            bodies,
            poses,
            velocities,
            state,
            dt,
        } = setup;
        let can_turn = bodies.effective_mass(&JacobianRow::TURN) != 0.0;
        let anchors = bodies.world_anchors(poses);
        let rows = anchors.point_and_angle_rows();
        let motor = MotorConstraint::start(
            motor.filter(|_| can_turn),
            JacobianRow::TURN,
            bodies,
            dt,
            &mut state.motor_impulse,
            velocities,
        );
        let block = LimitBlock {
            rows,
            couplings: bodies.couplings(&rows),
            motor,
        };
        block.warm_start(
            LimitState::at(anchors.angle, limit.filter(|_| can_turn), ANGULAR_SLOP),
            bodies,
            state,
            velocities,
        );
        Self {
            block,
            range: limit.unwrap_or_default(),
        }
    }

    pub fn solve_position(
        &self,
        bodies: &JointBodies,
        limit_state: LimitState,
        poses: &mut [Pose; 2],
    ) -> bool {
        let [past_lower, past_upper] = self
            .range
            .map(|bound| poses[1].angle - poses[0].angle - bound);
        // First the limit alone: λ = -C / K, where C is the angle past it, less the slop.
        let (excess, turn) = match limit_state {
            LimitState::Free => (0.0, 0.0),
            LimitState::Locked => (past_lower.abs(), clamp(past_lower, -MAX_TURN, MAX_TURN)),
            LimitState::Lower => (
                -past_lower,
                clamp(past_lower + ANGULAR_SLOP, -MAX_TURN, 0.0),
            ),
            LimitState::Upper => (past_upper, clamp(past_upper - ANGULAR_SLOP, 0.0, MAX_TURN)),
        };
        bodies.apply_position_impulses(
            &[JacobianRow::TURN],
            &[-bodies.effective_mass(&JacobianRow::TURN) * turn],
            poses,
        );

        // Then the anchors, from where that has left them: K λ = -offset.
        let anchors = bodies.world_anchors(poses);
        let rows = anchors.point_and_angle_rows();
        bodies.apply_position_impulses(
            &rows,
            &solve_two(&bodies.couplings(&rows), -anchors.offset).to_array(),
            poses,
        );
        anchors.offset.length() <= bodies.slop && excess <= ANGULAR_SLOP
    }
}
