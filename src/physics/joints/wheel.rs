//! The wheel: B turns freely on a sprung axis fixed in A. Its rows are solved one at a time.
//!
//! ```text
//! on_axis   C = perp(axis) · offset = 0, rigid; its impulse is kept in x
//! spring    C = axis · offset, soft; its impulse is kept in y
//! motor     ωB - ωA = speed
//! ```

use std::convert::identity;

use super::{
    Motor,
    constraint::{JointSetup, JointState},
    limits::MotorConstraint,
    rows::{JacobianRow, JointBodies, RowConstraint},
};
use crate::{
    geometry::Vec2,
    physics::solver::{Motion, Pose},
};

#[derive(Debug)]
pub(super) struct Wheel {
    axis: Vec2,
    on_axis: RowConstraint,
    spring: RowConstraint,
    motor: Option<MotorConstraint>,
}

impl Wheel {
    pub fn new(
        setup: JointSetup,
        axis: Vec2,
        frequency: f64,
        damping_ratio: f64,
        motor: Option<Motor>,
    ) -> Self {
        let JointSetup {
            bodies,
            poses,
            velocities,
            state,
            dt,
        } = setup;
        let (anchors, world_axis) = (bodies.world_anchors(poses), poses[0].rotation.apply(axis));
        let on_axis = RowConstraint::rigid(bodies, anchors.row_along_axis(world_axis.perp()), 0.0);
        let spring = if frequency > 0.0 {
            RowConstraint::soft(
                bodies,
                anchors.row_along_axis(world_axis),
                world_axis.dot(anchors.offset),
                frequency,
                damping_ratio,
                dt,
            )
        } else {
            state.impulses.y = 0.0;
            RowConstraint::default()
        };
        bodies.apply_impulse(&on_axis.row, state.impulses.x, velocities);
        bodies.apply_impulse(&spring.row, state.impulses.y, velocities);
        let motor = MotorConstraint::start(
            motor,
            JacobianRow::TURN,
            bodies,
            dt,
            &mut state.motor_impulse,
            velocities,
        );
        Self {
            axis,
            on_axis,
            spring,
            motor,
        }
    }

    pub fn solve_velocity(
        &self,
        bodies: &JointBodies,
        state: &mut JointState,
        velocities: &mut [Motion; 2],
    ) {
        self.spring
            .solve(bodies, &mut state.impulses.y, velocities, identity);
        if let Some(motor) = &self.motor {
            motor.solve(bodies, &mut state.motor_impulse, velocities);
        }
        self.on_axis
            .solve(bodies, &mut state.impulses.x, velocities, identity);
    }

    /// λ = -C / K across the axis. Like the engine, it keeps K from the start of the step.
    pub fn solve_position(&self, bodies: &JointBodies, poses: &mut [Pose; 2]) -> bool {
        let (anchors, across) = (
            bodies.world_anchors(poses),
            poses[0].rotation.apply(self.axis.perp()),
        );
        let error = across.dot(anchors.offset);
        bodies.apply_position_impulses(
            &[anchors.row_along_axis(across)],
            &[-self.on_axis.effective_mass * error],
            poses,
        );
        error.abs() <= bodies.slop
    }
}
