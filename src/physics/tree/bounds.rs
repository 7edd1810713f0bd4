//! The tree's boxes, laid out so that a union is two instructions.
//!
//! Each corner is one SIMD value, with x in lane 0 and y in lane 1. The upper corner is stored
//! negated, so that "further out" is "less" on all four sides: a union is two minimums, and growing
//! is two subtractions.

use serde::{Deserialize, Serialize};
use wide::{CmpLe, CmpLt, f64x2};

use crate::geometry::{Aabb, Vec2};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "[Vec2; 2]", into = "[Vec2; 2]")]
pub(super) struct Bounds {
    low: f64x2,
    minus_high: f64x2,
}

impl From<[Vec2; 2]> for Bounds {
    fn from([min, max]: [Vec2; 2]) -> Self {
        Self::of(&Aabb { min, max })
    }
}

impl From<Bounds> for [Vec2; 2] {
    fn from(bounds: Bounds) -> Self {
        [bounds.to_aabb().min, bounds.to_aabb().max]
    }
}

impl Bounds {
    #[inline]
    pub fn of(aabb: &Aabb) -> Self {
        Self {
            low: f64x2::new(aabb.min.to_array()),
            minus_high: -f64x2::new(aabb.max.to_array()),
        }
    }

    #[inline]
    pub fn to_aabb(self) -> Aabb {
        Aabb {
            min: self.low.to_array().into(),
            max: (-self.minus_high).to_array().into(),
        }
    }

    /// Left, bottom, minus right and minus top. Rounding keeps order, so boxes that overlap still
    /// do.
    #[inline]
    pub fn sides_as_f32(self) -> [f32; 4] {
        let ([left, bottom], [right, top]) = (self.low.to_array(), self.minus_high.to_array());
        [left as f32, bottom as f32, right as f32, top as f32]
    }

    #[inline]
    pub fn grown(self, margin: f64) -> Self {
        Self {
            low: self.low - margin,
            minus_high: self.minus_high - margin,
        }
    }

    /// Reaching further by `travel`, on the sides that it points to.
    #[inline]
    pub fn stretched(self, travel: Vec2) -> Self {
        let travel = f64x2::new(travel.to_array());
        Self {
            low: self.low + travel.fast_min(f64x2::ZERO),
            minus_high: self.minus_high - travel.fast_max(f64x2::ZERO),
        }
    }

    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self {
            low: self.low.fast_min(other.low),
            minus_high: self.minus_high.fast_min(other.minus_high),
        }
    }

    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        // On both axes, each box starts no later than the other ends.
        (self.low.simd_le(-other.minus_high) & other.low.simd_le(-self.minus_high)).all()
    }

    #[inline]
    pub fn strictly_encloses(self, other: Self) -> bool {
        (self.low.simd_lt(other.low) & self.minus_high.simd_lt(other.minus_high)).all()
    }

    /// A box with a side that is not a number would spoil its ancestors, so it becomes one that
    /// overlaps nothing.
    #[inline]
    pub fn or_empty(self) -> Self {
        // A comparison with NaN is false. The stand-in has its low corner above its high one.
        let far = f64x2::splat(f32::MAX.into());
        if (self.low.abs().simd_lt(far) & self.minus_high.abs().simd_lt(far)).all() {
            self
        } else {
            Self {
                low: far,
                minus_high: far,
            }
        }
    }

    #[inline(always)]
    pub fn half_perimeter(self) -> f64 {
        Self::half_perimeters(self, self).to_array()[0]
    }

    /// Of two boxes, one in each lane.
    #[inline(always)]
    pub fn half_perimeters(first: Self, second: Self) -> f64x2 {
        // low - high
        let first = (first.low + first.minus_high).to_array();
        let second = (second.low + second.minus_high).to_array();
        let minus_widths = f64x2::new([first[0], second[0]]);
        let minus_heights = f64x2::new([first[1], second[1]]);
        -minus_widths - minus_heights
    }
}
