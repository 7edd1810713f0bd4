//! A list of numbers that both sides see, through which transforms are read. Scripts read them so
//! often that making a new list for each answer would be much of their time.

use std::cell::Cell;

use rquickjs::{ArrayBuffer, Ctx, Error, Result, TypedArray, Value, qjs};

/// Enough for a matrix.
const LENGTH: usize = 16;

#[derive(Default)]
pub struct Readout([Cell<f64>; LENGTH]);

impl Readout {
    /// From the start. The rest stays as it was.
    pub fn show(&self, numbers: &[f64]) {
        for (cell, &number) in self.0.iter().zip(numbers) {
            cell.set(number);
        }
    }

    /// # Safety
    /// It must stay where it is for as long as JavaScript can run.
    pub unsafe fn as_typed_array<'js>(&self, ctx: &Ctx<'js>) -> Result<TypedArray<'js, f64>> {
        const FIXED_LENGTH: qjs::size_t = 0;
        let raw = ctx.as_raw().as_ptr();
        let start = self.0.as_ptr().cast_mut().cast();
        let bytes = size_of_val(&self.0) as _;
        // SAFETY: cells may be written through a shared pointer. With no function to free them by,
        // QuickJS leaves that to us. The new buffer is ours to free.
        let buffer = unsafe {
            let buffer = qjs::JS_NewArrayBuffer(
                raw,
                start,
                bytes,
                FIXED_LENGTH,
                None,
                std::ptr::null_mut(),
                false,
            );
            if qjs::JS_IsException(buffer) {
                return Err(Error::Exception);
            }
            Value::from_raw(ctx.clone(), buffer)
        };
        TypedArray::from_arraybuffer(buffer.get::<ArrayBuffer<'js>>()?)
    }
}
