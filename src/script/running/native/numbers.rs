//! The list of numbers in which scripts pass or get a flag, a number, a vector or several of them.

use rquickjs::{Ctx, Error, FromJs, IntoJs, Result, Value, qjs};
use smallvec::SmallVec;

use crate::geometry::Vec2;

/// Scripts can pass anything, so a number that is missing reads as one that is not finite, and is
/// refused later.
pub struct Numbers(pub Vec<f64>);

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

impl<'js> IntoJs<'js> for Numbers {
    /// In one piece, where a `Vec` would be made item by item.
    fn into_js(self, ctx: &Ctx<'js>) -> Result<Value<'js>> {
        let items: SmallVec<[qjs::JSValue; 16]> =
            self.0.into_iter().map(qjs::JS_NewFloat64).collect();
        // SAFETY: numbers need no freeing, and the new list is ours to free.
        unsafe {
            let list =
                qjs::JS_NewArrayFrom(ctx.as_raw().as_ptr(), items.len() as _, items.as_ptr());
            if qjs::JS_IsException(list) {
                return Err(Error::Exception);
            }
            Ok(Value::from_raw(ctx.clone(), list))
        }
    }
}
