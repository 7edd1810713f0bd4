//! `Math`, made to give the same numbers in every run and on every platform.

use std::cell::Cell;

use rquickjs::{Coerced, Ctx, Function, Object, Result, function::Opt};

type Number = Opt<Coerced<f64>>;
type Unary = fn(f64) -> f64;

fn value(number: Number) -> f64 {
    number.0.map_or(f64::NAN, |number| number.0)
}

pub fn steady(ctx: &Ctx<'_>) -> Result<()> {
    let math: Object<'_> = ctx.globals().get("Math")?;
    let unary: [(&str, Unary); 8] = [
        ("sin", libm::sin),
        ("cos", libm::cos),
        ("tan", libm::tan),
        ("asin", libm::asin),
        ("acos", libm::acos),
        ("atan", libm::atan),
        ("exp", libm::exp),
        ("log", libm::log),
    ];
    for (name, function) in unary {
        math.set(
            name,
            Function::new(ctx.clone(), move |x: Number| function(value(x)))?,
        )?;
    }
    math.set(
        "atan2",
        Function::new(ctx.clone(), |y: Number, x: Number| {
            libm::atan2(value(y), value(x))
        })?,
    )?;
    let state = Cell::new(0_u64);
    math.set(
        "random",
        Function::new(ctx.clone(), move || next_random(&state))?,
    )
}

/// SplitMix64, scaled to [0, 1).
fn next_random(state: &Cell<u64>) -> f64 {
    state.set(state.get().wrapping_add(0x9e37_79b9_7f4a_7c15));
    let mix =
        |bits: u64, (shift, factor): (u32, u64)| (bits ^ (bits >> shift)).wrapping_mul(factor);
    let bits = [
        (30, 0xbf58_476d_1ce4_e5b9),
        (27, 0x94d0_49bb_1331_11eb),
        (31, 1),
    ]
    .into_iter()
    .fold(state.get(), mix);
    (bits >> 11) as f64 / (1_u64 << 53) as f64
}
