//! Rotations and rigid placements.

use serde::{Deserialize, Serialize};

use super::Vec2;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rotation {
    pub sin: f64,
    pub cos: f64,
}

impl Rotation {
    pub const IDENTITY: Self = Self { sin: 0.0, cos: 1.0 };

    /// Uses `libm`, so that every platform gets the same bits.
    #[inline]
    pub fn from_angle(angle: f64) -> Self {
        let (sin, cos) = libm::sincos(angle);
        Self { sin, cos }
    }

    #[inline]
    pub fn apply(self, vector: Vec2) -> Vec2 {
        vector * self.cos + vector.perp() * self.sin
    }

    #[inline]
    pub fn apply_inverse(self, vector: Vec2) -> Vec2 {
        vector * self.cos - vector.perp() * self.sin
    }
}

/// Takes points from a body's own frame to the world.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Transform {
    pub position: Vec2,
    pub rotation: Rotation,
}

impl Transform {
    #[cfg(test)]
    pub const IDENTITY: Self = Self {
        position: Vec2::ZERO,
        rotation: Rotation::IDENTITY,
    };

    pub fn new(position: Vec2, angle: f64) -> Self {
        Self {
            position,
            rotation: Rotation::from_angle(angle),
        }
    }

    /// The placement that puts `local_center` at `center`.
    #[inline]
    pub fn about(center: Vec2, local_center: Vec2, rotation: Rotation) -> Self {
        Self {
            position: center - rotation.apply(local_center),
            rotation,
        }
    }

    #[inline]
    pub fn apply(&self, point: Vec2) -> Vec2 {
        self.rotation.apply(point) + self.position
    }

    #[inline]
    pub fn apply_inverse(&self, point: Vec2) -> Vec2 {
        self.rotation.apply_inverse(point - self.position)
    }

    /// Takes points from this frame to the frame of `other`.
    #[inline]
    pub fn seen_from(&self, other: &Self) -> Self {
        let x_axis = other
            .rotation
            .apply_inverse(Vec2::new(self.rotation.cos, self.rotation.sin));
        Self {
            position: other.apply_inverse(self.position),
            rotation: Rotation {
                sin: x_axis.y,
                cos: x_axis.x,
            },
        }
    }
}
