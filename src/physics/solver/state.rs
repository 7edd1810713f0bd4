//! The little that the solver needs to know of a body.

use serde::{Deserialize, Serialize};
use wide::{CmpLe, f64x2};

use crate::geometry::{Rotation, Vec2};

/// Below this, in radians, a few terms of the series give a sine and cosine good to 1e-12.
const SMALL_TURN: f64 = 1.0 / 32.0;

/// A velocity, a force or a displacement, with its angular part.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Motion {
    pub linear: Vec2,
    pub angular: f64,
}

impl Motion {
    pub const ZERO: Self = Self {
        linear: Vec2::ZERO,
        angular: 0.0,
    };
}

/// How readily a body moves: 1/m and 1/I. The default does not move at all.
#[derive(Clone, Copy, Debug, Default)]
pub struct Mobility {
    pub inverse_mass: f64,
    pub inverse_inertia: f64,
}

#[derive(Clone, Copy, Debug)]
pub struct Pose {
    pub center: Vec2,
    pub angle: f64,
    pub rotation: Rotation,
}

impl Pose {
    /// Corrections are many and tiny, so the rotation is turned along instead of being worked out
    /// anew.
    #[inline(always)]
    pub fn shift(&mut self, linear: Vec2, turn: f64) {
        self.center += linear;
        self.angle += turn;
        self.rotation = if turn.abs() <= SMALL_TURN {
            // Taylor's series: sin t ≈ t - t³/6 + t⁵/120 and cos t ≈ 1 - t²/2 + t⁴/24.
            let square = turn * turn;
            let sin = turn + turn * square * (square * (1.0 / 120.0) - 1.0 / 6.0);
            let cos = 1.0 + square * (square * (1.0 / 24.0) - 0.5);
            let x_axis = self.rotation.apply(Vec2::new(cos, sin));
            Rotation {
                sin: x_axis.y,
                cos: x_axis.x,
            }
        } else {
            Rotation::from_angle(self.angle)
        };
    }
}

/// Two poses that are turned together, one in each SIMD lane. Each gets the bits that it would get
/// alone.
pub(super) struct PosePair<'a> {
    pub first: &'a mut Pose,
    pub second: &'a mut Pose,
    sin: f64x2,
    cos: f64x2,
}

impl<'a> PosePair<'a> {
    #[inline(always)]
    pub fn of(first: &'a mut Pose, second: &'a mut Pose) -> Self {
        Self {
            sin: f64x2::new([first.rotation.sin, second.rotation.sin]),
            cos: f64x2::new([first.rotation.cos, second.rotation.cos]),
            first,
            second,
        }
    }

    /// [`Rotation::apply`] for each.
    #[inline(always)]
    pub fn rotate(&self, [x, y]: [f64x2; 2]) -> [f64x2; 2] {
        [x * self.cos - y * self.sin, y * self.cos + x * self.sin]
    }

    /// [`Pose::shift`] for each.
    #[inline(always)]
    pub fn shift(self, moves: [Vec2; 2], turns: f64x2) {
        if !turns.abs().simd_le(f64x2::splat(SMALL_TURN)).all() {
            return self.shift_singly(moves, turns.to_array());
        }
        let square = turns * turns;
        let sin = turns + turns * square * (square * (1.0 / 120.0) - 1.0 / 6.0);
        let cos = 1.0 + square * (square * (1.0 / 24.0) - 0.5);
        let [cos, sin] = self.rotate([cos, sin]);
        for (lane, pose) in [self.first, self.second].into_iter().enumerate() {
            pose.center += moves[lane];
            pose.angle += turns.to_array()[lane];
            pose.rotation = Rotation {
                sin: sin.to_array()[lane],
                cos: cos.to_array()[lane],
            };
        }
    }

    #[cold]
    fn shift_singly(self, moves: [Vec2; 2], turns: [f64; 2]) {
        self.first.shift(moves[0], turns[0]);
        self.second.shift(moves[1], turns[1]);
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;

    #[test]
    fn a_pair_of_poses_gets_the_bits_that_each_would_get_alone() {
        let mut rng = Rng::with_seed(1);
        let mut number = |reach: f64| (2.0 * rng.f64() - 1.0) * reach;
        for _ in 0..1000 {
            let mut poses = [(); 2].map(|()| {
                let angle = number(4.0);
                Pose {
                    center: Vec2::new(number(50.0), number(50.0)),
                    angle,
                    rotation: Rotation::from_angle(angle),
                }
            });
            let moves = [(); 2].map(|()| Vec2::new(number(0.2), number(0.2)));
            let turns = [(); 2].map(|()| number(1.5 * SMALL_TURN));
            let mut alone = poses;
            for side in 0..2 {
                alone[side].shift(moves[side], turns[side]);
            }
            let [first, second] = &mut poses;
            PosePair::of(first, second).shift(moves, f64x2::new(turns));
            assert_eq!(format!("{poses:?}"), format!("{alone:?}"));
        }
    }
}
