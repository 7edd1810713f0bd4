//! A script as QuickJS's bytecode, which loads several times faster than its text is parsed. The
//! safe interface does this only for real modules.
//!
//! `build.rs` has this module too, so it uses nothing else of the crate.

use std::{ffi::CString, slice};

use rquickjs::{Ctx, Error, Result, Value, qjs};

/// Whether `toString` of a function gives its text.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SourceText {
    #[allow(dead_code, reason = "build.rs keeps none")]
    Kept,
    #[allow(dead_code, reason = "only build.rs leaves it out")]
    LeftOut,
}

/// Runs nothing. The script is not strict unless it says so.
pub fn compile(ctx: &Ctx<'_>, name: &str, code: &str, source: SourceText) -> Result<Vec<u8>> {
    let raw = ctx.as_raw().as_ptr();
    let name = CString::new(name)?;
    // The code may have zeros of its own, but must also end in one.
    let text = format!("{code}\0");
    let compile_flags = qjs::JS_EVAL_TYPE_GLOBAL | qjs::JS_EVAL_FLAG_COMPILE_ONLY;
    let mut write_flags = qjs::JS_WRITE_OBJ_BYTECODE;
    if source == SourceText::LeftOut {
        write_flags |= qjs::JS_WRITE_OBJ_STRIP_SOURCE;
    }
    // SAFETY: both texts end in a zero, and the script and the buffer are ours to free. A buffer
    // that is not null has `length` bytes.
    unsafe {
        let script = qjs::JS_Eval(
            raw,
            text.as_ptr().cast(),
            code.len() as _,
            name.as_ptr(),
            compile_flags as _,
        );
        if qjs::JS_IsException(script) {
            return Err(Error::Exception);
        }
        let mut length = 0;
        let buffer = qjs::JS_WriteObject(raw, &mut length, script, write_flags as _);
        qjs::JS_FreeValue(raw, script);
        if buffer.is_null() {
            return Err(Error::Exception);
        }
        let bytecode = slice::from_raw_parts(buffer, length as usize).to_vec();
        qjs::js_free(raw, buffer.cast());
        Ok(bytecode)
    }
}

/// Gives the value of the script's last expression.
///
/// # Safety
/// QuickJS does not check bytecode, so it must be what [`compile`] gave.
#[allow(dead_code, reason = "build.rs runs nothing")]
pub unsafe fn run<'js>(ctx: &Ctx<'js>, bytecode: &[u8]) -> Result<Value<'js>> {
    let raw = ctx.as_raw().as_ptr();
    let flags = qjs::JS_READ_OBJ_BYTECODE as _;
    // SAFETY: running the script frees it, and the result is ours to free.
    unsafe {
        let script = qjs::JS_ReadObject(raw, bytecode.as_ptr(), bytecode.len() as _, flags);
        if qjs::JS_IsException(script) {
            return Err(Error::Exception);
        }
        let result = qjs::JS_EvalFunction(raw, script);
        if qjs::JS_IsException(result) {
            return Err(Error::Exception);
        }
        Ok(Value::from_raw(ctx.clone(), result))
    }
}
