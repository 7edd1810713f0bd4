//! `Math`, made to give the same numbers in every run and on every platform.

use std::cell::Cell;

use rquickjs::{Coerced, Ctx, Function, Object, Result, function::Opt};

/// As in JavaScript, an argument may be of any type, or left out.
type NumberArgument = Opt<Coerced<f64>>;
type UnaryFunction = fn(f64) -> f64;

/// QuickJS takes these from the platform's C library, and those differ in their last digits.
const UNARY_FUNCTIONS: [(&str, UnaryFunction); 8] = [
    ("sin", libm::sin),
    ("cos", libm::cos),
    ("tan", libm::tan),
    ("asin", libm::asin),
    ("acos", libm::acos),
    ("atan", libm::atan),
    ("exp", libm::exp),
    ("log", libm::log),
];

pub fn make_deterministic(ctx: &Ctx<'_>) -> Result<()> {
    let math: Object<'_> = ctx.globals().get("Math")?;
    for (name, function) in UNARY_FUNCTIONS {
        let unary = move |x: NumberArgument| function(number(x));
        math.set(name, Function::new(ctx.clone(), unary)?)?;
    }

    let atan2 = |y: NumberArgument, x: NumberArgument| libm::atan2(number(y), number(x));
    math.set("atan2", Function::new(ctx.clone(), atan2)?)?;

    let state = Cell::new(0);
    let random = move || next_random(&state);
    math.set("random", Function::new(ctx.clone(), random)?)
}

fn number(Opt(argument): NumberArgument) -> f64 {
    match argument {
        Some(Coerced(number)) => number,
        None => f64::NAN,
    }
}

/// SplitMix64, with its published constants, scaled to [0, 1).
fn next_random(state: &Cell<u64>) -> f64 {
    state.set(state.get().wrapping_add(0x9e37_79b9_7f4a_7c15));
    let mut bits = state.get();
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^= bits >> 31;
    // Only as many of the top bits as a float holds exactly.
    let kept = f64::MANTISSA_DIGITS;
    (bits >> (u64::BITS - kept)) as f64 / (1_u64 << kept) as f64
}
