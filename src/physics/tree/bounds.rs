//! The tree's boxes: 32-bit floats, as in the engine, laid out so that a union is one instruction.

use wide::{CmpLe, CmpLt, f32x4};

use crate::geometry::{Aabb, Vec2};

/// Left, bottom, minus right, minus top.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(in crate::physics) struct Bounds(f32x4);

impl Bounds {
    #[inline]
    pub fn of(aabb: &Aabb) -> Self {
        Self(f32x4::new([aabb.min.x as f32, aabb.min.y as f32, -aabb.max.x as f32, -aabb.max.y as f32]))
    }

    #[inline]
    pub fn to_aabb(self) -> Aabb {
        let [left, bottom, right, top] = self.0.to_array().map(f64::from);
        Aabb { min: Vec2::new(left, bottom), max: -Vec2::new(right, top) }
    }

    #[inline]
    pub fn grown(self, margin: f64) -> Self {
        Self::of(&self.to_aabb().grown(margin))
    }

    /// Reaching further by `travel`, on the sides that it points to.
    #[inline]
    pub fn stretched(self, travel: Vec2) -> Self {
        let Aabb { min, max } = self.to_aabb();
        Self::of(&Aabb { min: min + travel.min(Vec2::ZERO), max: max + travel.max(Vec2::ZERO) })
    }

    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self(self.0.fast_min(other.0))
    }

    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        let [left, bottom, right, top] = (-other.0).to_array();
        self.0.simd_le(f32x4::new([right, top, left, bottom])).all()
    }

    #[inline]
    pub fn strictly_encloses(self, other: Self) -> bool {
        self.0.simd_lt(other.0).all()
    }

    /// A box with a side that is not a number would spoil its ancestors, so it becomes one that overlaps nothing.
    #[inline]
    pub fn or_nowhere(self) -> Self {
        if self.0.is_finite().all() { self } else { Self(f32x4::splat(f32::MAX)) }
    }

    #[inline]
    pub fn half_perimeter(self) -> f64 {
        let [left, bottom, right, top] = self.0.to_array().map(f64::from);
        -((left + right) + (bottom + top))
    }
}
