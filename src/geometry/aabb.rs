//! Axis-aligned boxes.

use super::{Vec2, greater, lesser};

/// A closed box: its boundary belongs to it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Aabb {
    pub min: Vec2,
    pub max: Vec2,
}

impl Aabb {
    /// Holds nothing, and changes nothing in a union.
    pub const EMPTY: Self = Self {
        min: Vec2::INFINITY,
        max: Vec2::NEG_INFINITY,
    };

    /// The smallest box that holds the points; [`Self::EMPTY`] if there are none.
    #[inline]
    pub fn around(points: impl IntoIterator<Item = Vec2>) -> Self {
        points.into_iter().fold(Self::EMPTY, |all, point| {
            Self {
                min: point,
                max: point,
            }
            .union(&all)
        })
    }

    #[inline]
    pub(super) fn between(a: Vec2, b: Vec2) -> Self {
        Self { min: a, max: a }.union(&Self { min: b, max: b })
    }

    #[inline]
    pub fn overlaps(&self, other: &Self) -> bool {
        self.min.cmple(other.max).all() && other.min.cmple(self.max).all()
    }

    pub fn contains_point(&self, point: Vec2) -> bool {
        self.overlaps(&Self {
            min: point,
            max: point,
        })
    }

    #[inline]
    pub fn union(&self, other: &Self) -> Self {
        Self {
            min: Vec2::new(
                lesser(self.min.x, other.min.x),
                lesser(self.min.y, other.min.y),
            ),
            max: Vec2::new(
                greater(self.max.x, other.max.x),
                greater(self.max.y, other.max.y),
            ),
        }
    }

    pub fn center(&self) -> Vec2 {
        (self.min + self.max) * 0.5
    }

    pub fn size(&self) -> Vec2 {
        self.max - self.min
    }

    #[inline]
    pub fn grown(&self, margin: f64) -> Self {
        Self {
            min: self.min - margin,
            max: self.max + margin,
        }
    }
}
