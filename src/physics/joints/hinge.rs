//! The hinge: the anchors stay together, and the bodies turn about them.

use super::{
    Motor,
    constraint::Start,
    limits::{Drive, Guide, Stop},
    rows::{ANGULAR_SLOP, Ends, Row, solve_two},
};
use crate::{geometry::clamp, physics::solver::Pose};

const MAX_TURN: f64 = 8.0_f64.to_radians();

#[derive(Debug)]
pub(super) struct Hinge {
    pub guide: Guide,
    range: [f64; 2],
}

impl Hinge {
    pub fn new(start: Start, limit: Option<[f64; 2]>, motor: Option<Motor>) -> Self {
        let Start {
            ends,
            poses,
            velocities,
            memory,
            dt,
        } = start;
        let can_turn = ends.mass(&Row::TURN) != 0.0;
        let span = ends.span(poses);
        let rows = span.pinned();
        let drive = Drive::start(
            motor.filter(|_| can_turn),
            Row::TURN,
            ends,
            dt,
            &mut memory.motor_impulse,
            velocities,
        );
        let guide = Guide {
            rows,
            couplings: ends.couplings(&rows),
            drive,
        };
        guide.warm_start(
            Stop::at(span.angle, limit.filter(|_| can_turn), ANGULAR_SLOP),
            ends,
            memory,
            velocities,
        );
        Self {
            guide,
            range: limit.unwrap_or_default(),
        }
    }

    pub fn solve_position(&self, ends: &Ends, stop: Stop, poses: &mut [Pose; 2]) -> bool {
        let [past_lower, past_upper] = self
            .range
            .map(|bound| poses[1].angle - poses[0].angle - bound);
        let (excess, turn) = match stop {
            Stop::Free => (0.0, 0.0),
            Stop::Locked => (past_lower.abs(), clamp(past_lower, -MAX_TURN, MAX_TURN)),
            Stop::Lower => (
                -past_lower,
                clamp(past_lower + ANGULAR_SLOP, -MAX_TURN, 0.0),
            ),
            Stop::Upper => (past_upper, clamp(past_upper - ANGULAR_SLOP, 0.0, MAX_TURN)),
        };
        ends.shift(&[Row::TURN], &[-ends.mass(&Row::TURN) * turn], poses);

        let span = ends.span(poses);
        let rows = span.pinned();
        ends.shift(
            &rows,
            &solve_two(&ends.couplings(&rows), -span.offset).to_array(),
            poses,
        );
        span.offset.length() <= ends.slop && excess <= ANGULAR_SLOP
    }
}
