//! The little that the solver needs to know of a body.

use serde::{Deserialize, Serialize};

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
