//! The wheel: B turns freely on a sprung rail fixed in A.

use std::convert::identity;

use super::{
    Motor,
    constraint::{Memory, Start},
    limits::Drive,
    rows::{Ends, Row, Single},
};
use crate::{
    geometry::Vec2,
    physics::solver::{Motion, Pose},
};

#[derive(Debug)]
pub(super) struct Wheel {
    axis: Vec2,
    on_rail: Single,
    spring: Single,
    drive: Option<Drive>,
}

impl Wheel {
    pub fn new(
        start: Start,
        axis: Vec2,
        frequency: f64,
        damping_ratio: f64,
        motor: Option<Motor>,
    ) -> Self {
        let Start {
            ends,
            poses,
            velocities,
            memory,
            dt,
        } = start;
        let (span, rail) = (ends.span(poses), poses[0].rotation.apply(axis));
        let on_rail = Single::rigid(ends, span.along_rail(rail.perp()), 0.0);
        let spring = if frequency > 0.0 {
            Single::sprung(
                ends,
                span.along_rail(rail),
                rail.dot(span.offset),
                frequency,
                damping_ratio,
                dt,
            )
        } else {
            memory.impulses.y = 0.0;
            Single::default()
        };
        ends.push(&on_rail.row, memory.impulses.x, velocities);
        ends.push(&spring.row, memory.impulses.y, velocities);
        let drive = Drive::start(
            motor,
            Row::TURN,
            ends,
            dt,
            &mut memory.motor_impulse,
            velocities,
        );
        Self {
            axis,
            on_rail,
            spring,
            drive,
        }
    }

    pub fn solve_velocity(&self, ends: &Ends, memory: &mut Memory, velocities: &mut [Motion; 2]) {
        self.spring
            .solve(ends, &mut memory.impulses.y, velocities, identity);
        if let Some(drive) = &self.drive {
            drive.solve(ends, &mut memory.motor_impulse, velocities);
        }
        self.on_rail
            .solve(ends, &mut memory.impulses.x, velocities, identity);
    }

    /// Like the engine, it keeps the mass from the start of the step.
    pub fn solve_position(&self, ends: &Ends, poses: &mut [Pose; 2]) -> bool {
        let (span, across) = (ends.span(poses), poses[0].rotation.apply(self.axis.perp()));
        let error = across.dot(span.offset);
        ends.shift(
            &[span.along_rail(across)],
            &[-self.on_rail.mass * error],
            poses,
        );
        error.abs() <= ends.slop
    }
}
