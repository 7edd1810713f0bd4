//! Masks as code spells them: `0x03`, `1 << 3`, `PLAYER | WALL`, `~Category::COIN`, `bit.bor(1, 2)`.
//!
//! C++, Lua and TypeScript spell these much alike. So the text is made into JavaScript, parsed as
//! that, and worked out in 64 bits, where a result that doesn't fit in 32 can be told.

use std::ops::RangeInclusive;

use oxc::{
    allocator::Allocator,
    ast::ast::{CallExpression, Expression, UnaryOperator},
    parser::Parser,
    span::SourceType,
};

use crate::{
    cocos2dx::{Operator, bit_function, standard_constant},
    message::Message,
    scene::limits::with_deep_stack,
};

const LONGEST_CODE_BYTES: usize = 1000;
const LONGEST_QUOTE: usize = 60;

/// With the negative values that `~` makes of each mask.
const FITS_IN_32_BITS: RangeInclusive<i64> = -0x1_0000_0000..=0xffff_ffff;
/// Larger literals and shifts are cut down to these, which are too wide for a mask still.
const LARGEST_LITERAL: f64 = 1e15;
const LARGEST_SHIFT: i64 = 40;

/// From an ASCII character, such as `|`, to its full-width form in Unicode, `｜`.
const FULL_WIDTH_OFFSET: u32 = 0xfee0;
/// The words that a cast to a number is made of.
const CPP_TYPE_WORDS: &str = "int unsigned signed long short char const std size_t int32_t uint32_t \
    int64_t uint64_t int16_t uint16_t uint8_t";
const CPP_NUMBER_SUFFIXES: [char; 4] = ['u', 'U', 'l', 'L'];

enum MaskError {
    /// It is no expression, or has a form that we don't read.
    Unreadable,
    UnknownName(String),
}

/// The 32 bits of an expression in C++, Lua or TypeScript. `names` gives the value of a name.
pub fn bits_of(code: &str, names: impl Fn(&str) -> Option<u32> + Sync) -> Result<u32, Message> {
    // A name by itself need not be one that JavaScript allows.
    if let Some(bits) = names(code.trim()) {
        return Ok(bits);
    }
    if code.len() > LONGEST_CODE_BYTES {
        return Err(unreadable(code));
    }
    let javascript = as_javascript(code);
    match with_deep_stack(|| parse_and_evaluate(&javascript, &names)) {
        Ok(value) if FITS_IN_32_BITS.contains(&value) => Ok(value as u32),
        Ok(_) => Err(msg!("mask-too-wide", text = javascript)),
        Err(MaskError::UnknownName(name)) => Err(msg!("mask-unknown-name", name = name)),
        Err(MaskError::Unreadable) => Err(unreadable(code)),
    }
}

fn unreadable(code: &str) -> Message {
    let quote: String = code.chars().take(LONGEST_QUOTE).collect();
    msg!("mask-unreadable", text = quote)
}

/// Without C++'s casts, scopes and suffixes, and with what a Chinese keyboard types made plain.
fn as_javascript(code: &str) -> String {
    let code: String = code.trim().chars().map(to_half_width).collect();
    let code = without_casts(&code);
    let code = code.trim_end_matches([';', ',']).replace("::", ".");

    let ends_word = |character: char| !character.is_alphanumeric() && character != '_';
    let mut javascript = String::new();
    for word in code.split_inclusive(ends_word) {
        let is_number = word.starts_with(|first: char| first.is_ascii_digit());
        if is_number {
            javascript.push_str(&word.replace(CPP_NUMBER_SUFFIXES, ""));
        } else {
            javascript.push_str(word);
        }
    }
    javascript
}

fn is_number_type(text: &str) -> bool {
    let mut words = text
        .split([' ', ':'])
        .filter(|word| !word.is_empty())
        .peekable();
    words.peek().is_some()
        && words.all(|word| CPP_TYPE_WORDS.split_whitespace().any(|known| known == word))
}

/// Without each `(unsigned int)` and `static_cast<int>`.
fn without_casts(code: &str) -> String {
    let mut plain = String::new();
    let mut rest = code;
    while let Some(first) = rest.chars().next() {
        let after_c_cast = rest
            .strip_prefix('(')
            .and_then(|inner| inner.split_once(')'));
        let after_c_cast = after_c_cast.filter(|(name, _)| is_number_type(name));
        let after_cpp_cast = rest
            .strip_prefix("static_cast")
            .and_then(|inner| inner.split_once('>'));
        rest = match after_c_cast.or(after_cpp_cast) {
            Some((_, after)) => after,
            None => {
                plain.push(first);
                &rest[first.len_utf8()..]
            }
        };
    }
    plain
}

fn to_half_width(character: char) -> char {
    let shifted = u32::from(character).checked_sub(FULL_WIDTH_OFFSET);
    match shifted.and_then(char::from_u32) {
        Some(ascii) if ascii.is_ascii_graphic() => ascii,
        _ => character,
    }
}

fn parse_and_evaluate(code: &str, names: &impl Fn(&str) -> Option<u32>) -> Result<i64, MaskError> {
    let allocator = Allocator::default();
    let expression = Parser::new(&allocator, code, SourceType::mjs())
        .parse_expression()
        .map_err(|_| MaskError::Unreadable)?;
    evaluate(&expression, names)
}

fn evaluate(
    expression: &Expression<'_>,
    names: &impl Fn(&str) -> Option<u32>,
) -> Result<i64, MaskError> {
    let look_up = |name: &str| match names(name).map(i64::from).or(standard_constant(name)) {
        Some(value) => Ok(value),
        None => Err(MaskError::UnknownName(name.to_owned())),
    };
    match expression {
        Expression::NumericLiteral(number) if number.value.fract() == 0.0 => {
            Ok(number.value.min(LARGEST_LITERAL) as i64)
        }
        Expression::BooleanLiteral(flag) => Ok(flag.value.into()),
        Expression::CallExpression(call) => evaluate_call(call, names),
        Expression::Identifier(name) => look_up(&name.name),
        // Of `Category.COIN`, only the last name counts.
        Expression::StaticMemberExpression(member) => look_up(&member.property.name),
        Expression::ParenthesizedExpression(inner) => evaluate(&inner.expression, names),
        Expression::UnaryExpression(unary) => match unary.operator {
            UnaryOperator::BitwiseNot => Ok(!evaluate(&unary.argument, names)?),
            UnaryOperator::UnaryNegation => Ok(evaluate(&unary.argument, names)?.saturating_neg()),
            _ => Err(MaskError::Unreadable),
        },
        Expression::BinaryExpression(binary) => {
            let left = evaluate(&binary.left, names)?;
            let right = evaluate(&binary.right, names)?;
            apply(Operator::spelled(binary.operator.as_str()), left, right)
        }
        _ => Err(MaskError::Unreadable),
    }
}

/// `int(mask)`, or a function of Lua's `bit` library.
fn evaluate_call(
    call: &CallExpression<'_>,
    names: &impl Fn(&str) -> Option<u32>,
) -> Result<i64, MaskError> {
    let name = call.callee_name().unwrap_or_default();
    let mut values = Vec::new();
    for argument in &call.arguments {
        values.push(evaluate(
            argument.as_expression().ok_or(MaskError::Unreadable)?,
            names,
        )?);
    }
    match (bit_function(name), &values[..]) {
        (None, &[value]) if is_number_type(name) => Ok(value),
        (None, &[value]) if name == "bnot" => Ok(!value),
        (operator @ Some(_), &[first, ref others @ ..]) => others
            .iter()
            .try_fold(first, |left, &right| apply(operator, left, right)),
        _ => Err(MaskError::Unreadable),
    }
}

fn apply(operator: Option<Operator>, left: i64, right: i64) -> Result<i64, MaskError> {
    match operator.ok_or(MaskError::Unreadable)? {
        Operator::Or => Ok(left | right),
        Operator::And => Ok(left & right),
        Operator::Xor => Ok(left ^ right),
        Operator::Add => Ok(left.saturating_add(right)),
        Operator::Subtract => Ok(left.saturating_sub(right)),
        // As a product, so that bits are never shifted out unnoticed.
        Operator::ShiftLeft if right >= 0 => Ok(left.saturating_mul(1 << right.min(LARGEST_SHIFT))),
        Operator::ShiftRight if right >= 0 => Ok(left >> right.min(LARGEST_SHIFT)),
        _ => Err(MaskError::Unreadable),
    }
}

#[cfg(test)]
mod tests {
    use super::bits_of;
    use crate::scene::samples::fuzz_seeds;

    fn read(code: &str) -> Result<u32, String> {
        let names = |name: &str| match name {
            "PLAYER" => Some(2),
            "墙" => Some(8),
            _ => None,
        };
        bits_of(code, names).map_err(|why| why.id.into())
    }

    #[test]
    fn masks_are_read_as_code_has_them() {
        let cases = [
            ("0x03", 3),
            ("1<<3", 8),
            ("PLAYER|墙", 10),
            ("（1 << 31u）｜ 1;", 0x8000_0001),
            ("-1", u32::MAX),
            ("true", 1),
            ("UINT_MAX ^ 0b10", !2),
            ("static_cast<unsigned int>(Kind::PLAYER) | int(1)", 3),
            ("(std::uint32_t) PLAYER | (unsigned)(8)", 10),
            ("bit.bor(bit.lshift(1, 2), kinds.PLAYER, 1)", 7),
            ("bit32.band(bit.bnot(PLAYER), 0xFF)", 0xFD),
            ("0xFFFFFFFF & ~(int)Kind::PLAYER", !2),
        ];
        for (code, bits) in cases {
            assert_eq!(read(code), Ok(bits), "{code}");
        }
        for (code, why) in [
            ("1<<32", "mask-too-wide"),
            ("WALL", "mask-unknown-name"),
            ("1 2", "mask-unreadable"),
        ] {
            assert_eq!(read(code), Err(why.into()), "{code}");
        }
    }

    #[test]
    fn no_text_makes_the_reader_panic() {
        let parts = [
            "(",
            ")",
            "~",
            "-",
            "<<",
            "|",
            "1",
            "0x",
            "99999999999999999999",
            "PLAYER",
            "墙",
            ".",
            "`",
            "/",
        ];
        for seed in 0..fuzz_seeds(300) {
            let mut random = fastrand::Rng::with_seed(seed);
            let code: String = (0..random.usize(0..8))
                .map(|_| parts[random.usize(..parts.len())])
                .collect();
            assert!(
                read(&code).err().is_none_or(|why| why.starts_with("mask-")),
                "{code}"
            );
        }
        assert!(read(&"(".repeat(999)).is_err());
    }
}
