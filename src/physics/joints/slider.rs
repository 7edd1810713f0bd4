//! The slider (Box2D's prismatic joint): B moves along an axis fixed in A, and does not turn
//! relative to it.
//!
//! ```text
//! row 1   C = perp(axis) · offset = 0
//! row 2   C = θB - θA = 0
//! row 3   lower ≤ axis · offset ≤ upper; the motor drives its rate
//! ```

use glam::DMat3;

use super::{
    Motor,
    constraint::JointSetup,
    limits::{LimitBlock, LimitState, MotorConstraint},
    rows::{ANGULAR_SLOP, JacobianRow, JointBodies, WorldAnchors, solve_three, solve_two},
};
use crate::{
    geometry::{Vec2, clamp, unit},
    physics::solver::{MAX_CORRECTION, Pose},
};

#[derive(Debug)]
pub(super) struct Slider {
    pub block: LimitBlock,
    axis: Vec2,
    limit: Option<[f64; 2]>,
}

impl Slider {
    pub fn new(
        setup: JointSetup,
        axis: Vec2,
        limit: Option<[f64; 2]>,
        motor: Option<Motor>,
    ) -> Self {
        let JointSetup {
            bodies,
            poses,
            velocities,
            state,
            dt,
        } = setup;
        let (axis, anchors) = (unit(axis), bodies.world_anchors(poses));
        let world_axis = poses[0].rotation.apply(axis);
        let (rows, couplings) = rows_of(bodies, &anchors, world_axis);
        let motor = MotorConstraint::start(
            motor,
            rows[2],
            bodies,
            dt,
            &mut state.motor_impulse,
            velocities,
        );
        let block = LimitBlock {
            rows,
            couplings,
            motor,
        };
        block.warm_start(
            LimitState::at(world_axis.dot(anchors.offset), limit, bodies.slop),
            bodies,
            state,
            velocities,
        );
        Self { block, axis, limit }
    }

    pub fn solve_position(&self, bodies: &JointBodies, poses: &mut [Pose; 2]) -> bool {
        let (anchors, world_axis) = (
            bodies.world_anchors(poses),
            poses[0].rotation.apply(self.axis),
        );
        let (rows, couplings) = rows_of(bodies, &anchors, world_axis);
        let (travel, error) = (
            world_axis.dot(anchors.offset),
            Vec2::new(world_axis.perp_dot(anchors.offset), anchors.angle),
        );
        let [lower, upper] = self.limit.unwrap_or_default();
        // `excess` is how far the joint is past its limit, and `slide` the C of row 3, if it holds.
        let (excess, slide) = match LimitState::at(travel, self.limit, bodies.slop) {
            LimitState::Free => (0.0, None),
            // The engine pulls a locked slider to zero, wherever its limits are.
            LimitState::Locked => (
                travel.abs(),
                Some(clamp(travel, -MAX_CORRECTION, MAX_CORRECTION)),
            ),
            LimitState::Lower => (
                lower - travel,
                Some(clamp(travel - lower + bodies.slop, -MAX_CORRECTION, 0.0)),
            ),
            LimitState::Upper => (
                travel - upper,
                Some(clamp(travel - upper - bodies.slop, 0.0, MAX_CORRECTION)),
            ),
        };
        // K λ = -C, for three rows at a limit and otherwise for two.
        let impulses = match slide {
            Some(slide) => solve_three(&couplings, -error.extend(slide)),
            None => solve_two(&couplings, -error).extend(0.0),
        };
        bodies.apply_position_impulses(&rows, &impulses.to_array(), poses);
        error.x.abs().max(excess) <= bodies.slop && error.y.abs() <= ANGULAR_SLOP
    }
}

/// Leaving the axis, turning, and moving along the axis; and their K.
fn rows_of(
    bodies: &JointBodies,
    anchors: &WorldAnchors,
    world_axis: Vec2,
) -> ([JacobianRow; 3], DMat3) {
    let rows = [
        anchors.row_along_axis(world_axis.perp()),
        JacobianRow::TURN,
        anchors.row_along_axis(world_axis),
    ];
    let mut couplings = bodies.couplings(&rows);
    // The other rows must stay solvable when neither body can turn.
    if couplings.y_axis.y == 0.0 {
        couplings.y_axis.y = 1.0;
    }
    (rows, couplings)
}
