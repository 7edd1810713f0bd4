//! Masks as code spells them: `0x03`, `1 << 3`, `PLAYER | WALL`, `~Category::COIN`.

use oxc::{
    allocator::Allocator,
    ast::ast::{BinaryOperator, Expression, UnaryOperator},
    parser::Parser,
    span::SourceType,
};

use crate::{message::Message, scene::limits::with_deep_stack};

const LONGEST: usize = 1000;

/// The 32 bits of an expression in C++, Lua or TypeScript. `names` gives the value of a name.
pub fn bits_of(code: &str, names: impl Fn(&str) -> Option<u32> + Sync) -> Result<u32, Message> {
    if let Some(bits) = names(code.trim()) {
        return Ok(bits);
    }
    let unreadable = || {
        msg!(
            "mask-unreadable",
            text = code.chars().take(60).collect::<String>()
        )
    };
    if code.len() > LONGEST {
        return Err(unreadable());
    }
    let code = as_javascript(code);
    let value = with_deep_stack(|| {
        let allocator = Allocator::default();
        let expression = Parser::new(&allocator, &code, SourceType::mjs())
            .parse_expression()
            .map_err(|_| None)?;
        value_of(&expression, &names)
    });
    match value.map_err(|why| why.unwrap_or_else(unreadable))? {
        value @ -0x1_0000_0000..=0xffff_ffff => Ok(value as u32),
        _ => Err(msg!("mask-too-wide", text = code)),
    }
}

/// Without C++'s casts, scopes and suffixes, and with what a Chinese keyboard types made plain.
fn as_javascript(code: &str) -> String {
    let narrow = |it: char| {
        char::from_u32((it as u32).wrapping_sub(0xfee0))
            .filter(char::is_ascii_graphic)
            .unwrap_or(it)
    };
    let code: String = code.trim().chars().map(narrow).collect();
    let code = ["(int)", "(unsigned int)", "(uint32_t)"]
        .iter()
        .fold(code, |code, cast| code.replace(cast, ""));
    let code = code.trim_end_matches([';', ',']).replace("::", ".");
    let words = code.split_inclusive(|it: char| !it.is_alphanumeric() && it != '_');
    let plain = |word: &str| match word.starts_with(|it: char| it.is_ascii_digit()) {
        true => word.replace(['u', 'U', 'l', 'L'], ""),
        false => word.to_owned(),
    };
    words.map(plain).collect()
}

/// An error with no message is a form that we don't read.
fn value_of(
    expression: &Expression<'_>,
    names: &impl Fn(&str) -> Option<u32>,
) -> Result<i64, Option<Message>> {
    let named = |name: &str| {
        names(name)
            .map(i64::from)
            .ok_or_else(|| Some(msg!("mask-unknown-name", name = name)))
    };
    match expression {
        Expression::NumericLiteral(number) if number.value.fract() == 0.0 => {
            Ok(number.value.min(1e15) as i64)
        }
        Expression::Identifier(name) => named(&name.name),
        Expression::StaticMemberExpression(member) => named(&member.property.name),
        Expression::ParenthesizedExpression(inner) => value_of(&inner.expression, names),
        Expression::UnaryExpression(unary) => match unary.operator {
            UnaryOperator::BitwiseNot => Ok(!value_of(&unary.argument, names)?),
            UnaryOperator::UnaryNegation => Ok(value_of(&unary.argument, names)?.saturating_neg()),
            _ => Err(None),
        },
        Expression::BinaryExpression(binary) => {
            let (left, right) = (
                value_of(&binary.left, names)?,
                value_of(&binary.right, names)?,
            );
            match binary.operator {
                BinaryOperator::BitwiseOR => Ok(left | right),
                BinaryOperator::BitwiseAnd => Ok(left & right),
                BinaryOperator::BitwiseXOR => Ok(left ^ right),
                BinaryOperator::Addition => Ok(left.saturating_add(right)),
                BinaryOperator::Subtraction => Ok(left.saturating_sub(right)),
                BinaryOperator::ShiftLeft if right >= 0 => {
                    Ok(left.saturating_mul(1 << right.min(40)))
                }
                _ => Err(None),
            }
        }
        _ => Err(None),
    }
}

#[cfg(test)]
mod tests {
    use super::bits_of;
    use crate::scene::samples::fuzz_seeds;

    fn read(code: &str) -> Result<u32, String> {
        let names = |name: &str| {
            [("PLAYER", 2), ("墙", 8)]
                .iter()
                .find(|it| it.0 == name)
                .map(|it| it.1)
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
