//! The slider: B moves along a rail fixed in A, and does not turn relative to it.

use glam::DMat3;

use super::{
    Motor,
    constraint::Start,
    limits::{Drive, Guide, Stop},
    rows::{ANGULAR_SLOP, Ends, Row, Span, solve_three, solve_two},
};
use crate::{
    geometry::{Vec2, clamp, unit},
    physics::solver::{MAX_CORRECTION, Pose},
};

#[derive(Debug)]
pub(super) struct Slider {
    pub guide: Guide,
    axis: Vec2,
    limit: Option<[f64; 2]>,
}

impl Slider {
    pub fn new(start: Start, axis: Vec2, limit: Option<[f64; 2]>, motor: Option<Motor>) -> Self {
        let Start {
            ends,
            poses,
            velocities,
            memory,
            dt,
        } = start;
        let (axis, span) = (unit(axis), ends.span(poses));
        let rail = poses[0].rotation.apply(axis);
        let (rows, couplings) = rows_of(ends, &span, rail);
        let drive = Drive::start(
            motor,
            rows[2],
            ends,
            dt,
            &mut memory.motor_impulse,
            velocities,
        );
        let guide = Guide {
            rows,
            couplings,
            drive,
        };
        guide.warm_start(
            Stop::at(rail.dot(span.offset), limit, ends.slop),
            ends,
            memory,
            velocities,
        );
        Self { guide, axis, limit }
    }

    pub fn solve_position(&self, ends: &Ends, poses: &mut [Pose; 2]) -> bool {
        let (span, rail) = (ends.span(poses), poses[0].rotation.apply(self.axis));
        let (rows, couplings) = rows_of(ends, &span, rail);
        let (travel, error) = (
            rail.dot(span.offset),
            Vec2::new(rail.perp_dot(span.offset), span.angle),
        );
        let [lower, upper] = self.limit.unwrap_or_default();
        let (excess, slide) = match Stop::at(travel, self.limit, ends.slop) {
            Stop::Free => (0.0, None),
            // The engine pulls a locked slider to zero, wherever its limits are.
            Stop::Locked => (
                travel.abs(),
                Some(clamp(travel, -MAX_CORRECTION, MAX_CORRECTION)),
            ),
            Stop::Lower => (
                lower - travel,
                Some(clamp(travel - lower + ends.slop, -MAX_CORRECTION, 0.0)),
            ),
            Stop::Upper => (
                travel - upper,
                Some(clamp(travel - upper - ends.slop, 0.0, MAX_CORRECTION)),
            ),
        };
        let impulses = match slide {
            Some(slide) => solve_three(&couplings, -error.extend(slide)),
            None => solve_two(&couplings, -error).extend(0.0),
        };
        ends.shift(&rows, &impulses.to_array(), poses);
        error.x.abs().max(excess) <= ends.slop && error.y.abs() <= ANGULAR_SLOP
    }
}

/// Leaving the rail, turning, and moving along the rail.
fn rows_of(ends: &Ends, span: &Span, rail: Vec2) -> ([Row; 3], DMat3) {
    let rows = [
        span.along_rail(rail.perp()),
        Row::TURN,
        span.along_rail(rail),
    ];
    let mut couplings = ends.couplings(&rows);
    // The other rows must stay solvable when neither body can turn.
    if couplings.y_axis.y == 0.0 {
        couplings.y_axis.y = 1.0;
    }
    (rows, couplings)
}
