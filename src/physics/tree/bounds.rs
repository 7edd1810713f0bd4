//! The tree's boxes: 32-bit floats, as in the engine, laid out so that a union is one instruction.

use wide::{CmpLe, CmpLt, f32x4, f64x2};

use crate::geometry::{Aabb, Vec2};

/// Left, bottom, minus right, minus top.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Bounds(f32x4);

impl Bounds {
    #[inline]
    pub fn of(aabb: &Aabb) -> Self {
        Self(f32x4::new([aabb.min.x as f32, aabb.min.y as f32, -aabb.max.x as f32, -aabb.max.y as f32]))
    }

    #[inline]
    pub fn to_aabb(self) -> Aabb {
        let [left, bottom, right, top] = self.sides();
        Aabb { min: Vec2::new(left.into(), bottom.into()), max: -Vec2::new(right.into(), top.into()) }
    }

    #[inline]
    pub fn sides(self) -> [f32; 4] {
        self.0.to_array()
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

    /// The box itself, or else one of no size.
    #[inline]
    pub fn if_so(self, condition: bool) -> Self {
        Self(self.0 & f32x4::splat(f32::from_bits(u32::from(condition).wrapping_neg())))
    }

    #[inline]
    pub fn half_perimeters(first: Self, second: Self) -> f64x2 {
        let minus_size = |bounds: Self| {
            let [left, bottom, right, top] = bounds.sides();
            (f64x2::new([left.into(), bottom.into()]) + f64x2::new([right.into(), top.into()])).to_array()
        };
        let (first, second) = (minus_size(first), minus_size(second));
        -f64x2::new([first[0], second[0]]) - f64x2::new([first[1], second[1]])
    }
}
