//! The list of numbers in which scripts pass a flag, a number, a vector or several of them.

use rquickjs::{Ctx, FromJs, Result, Value};

use crate::geometry::Vec2;

/// Scripts can pass anything, so a number that is missing reads as one that is not finite, and is
/// refused later.
pub struct Numbers(Vec<f64>);

impl Numbers {
    pub fn all(&self) -> &[f64] {
        &self.0
    }

    pub fn at(&self, index: usize) -> f64 {
        self.0.get(index).copied().unwrap_or(f64::NAN)
    }

    pub fn flag(&self, index: usize) -> bool {
        self.at(index) != 0.0
    }

    /// From the number at `index` and the next.
    pub fn point(&self, index: usize) -> Vec2 {
        Vec2::new(self.at(index), self.at(index + 1))
    }
}

impl<'js> FromJs<'js> for Numbers {
    fn from_js(ctx: &Ctx<'js>, value: Value<'js>) -> Result<Self> {
        Vec::from_js(ctx, value).map(Self)
    }
}
