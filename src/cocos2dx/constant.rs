//! Values that are fully known, and arithmetic on them.

use std::sync::Arc;

pub type Name = Arc<str>;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Constant {
    Nil,
    Bool(bool),
    Int(i64),
    /// The bits of an `f64`.
    Real(u64),
    Text(Name),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operator {
    Or,
    And,
    Xor,
    ShiftLeft,
    ShiftRight,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    Join,
    Equal,
    Less,
}

impl Operator {
    /// As C++ spells it, or Lua where C++ has none.
    pub fn spelled(text: &str) -> Option<Self> {
        Some(match text {
            "|" => Self::Or,
            "&" => Self::And,
            "^" => Self::Xor,
            "<<" => Self::ShiftLeft,
            ">>" => Self::ShiftRight,
            "+" => Self::Add,
            "-" => Self::Subtract,
            "*" => Self::Multiply,
            "/" => Self::Divide,
            "%" => Self::Remainder,
            ".." => Self::Join,
            "==" => Self::Equal,
            "<" => Self::Less,
            _ => return None,
        })
    }
}

impl Constant {
    pub fn real(number: f64) -> Self {
        Self::Real(number.to_bits())
    }

    /// Such as `0x1F`, `0b100`, `1u`, `1'000` or `2.5f`. Only C++ has octal numbers.
    pub fn of_number(text: &str, has_octal: bool) -> Option<Self> {
        let text = text.to_ascii_lowercase().replace('\'', "");
        let (sign, digits) = match text.strip_prefix('-') {
            Some(digits) => (-1, digits),
            None => (1, text.trim_start_matches('+')),
        };
        let whole = digits.trim_end_matches(['u', 'l']);
        let parsed = if let Some(hex) = whole.strip_prefix("0x") {
            u64::from_str_radix(hex, 16)
        } else if let Some(binary) = whole.strip_prefix("0b") {
            u64::from_str_radix(binary, 2)
        } else if has_octal && whole.starts_with('0') {
            u64::from_str_radix(whole, 8)
        } else {
            whole.parse()
        };
        match parsed {
            Ok(number) => Some(Self::Int((number as i64).wrapping_mul(sign))),
            Err(_) => text.trim_end_matches('f').parse().ok().map(Self::real),
        }
    }

    pub fn as_int(&self) -> Option<i64> {
        match *self {
            Self::Bool(is_true) => Some(is_true.into()),
            Self::Int(number) => Some(number),
            Self::Real(bits) => Some(f64::from_bits(bits) as i64),
            Self::Nil | Self::Text(_) => None,
        }
    }

    pub fn as_real(&self) -> Option<f64> {
        match *self {
            Self::Real(bits) => Some(f64::from_bits(bits)),
            _ => self.as_int().map(|number| number as f64),
        }
    }

    /// As C++ has it. In Lua, 0 is true as well.
    pub fn is_true(&self) -> bool {
        *self != Self::Nil && self.as_real() != Some(0.0)
    }

    /// As the key of a table.
    pub fn as_key(&self) -> Option<Name> {
        match self {
            Self::Text(text) => Some(text.clone()),
            _ => Some(self.as_int()?.to_string().into()),
        }
    }

    /// None where the result is not defined.
    pub fn apply(&self, operator: Operator, right: &Self) -> Option<Self> {
        const LONGEST_TEXT: usize = 1000;
        let is_real = matches!(self, Self::Real(_)) || matches!(right, Self::Real(_));
        let is_text = matches!(self, Self::Text(_)) && matches!(right, Self::Text(_));
        match operator {
            Operator::Equal => Some(Self::Bool(self.equals(right))),
            Operator::Less => Some(Self::Bool(self.as_real()? < right.as_real()?)),
            Operator::Join | Operator::Add if is_text || operator == Operator::Join => {
                let text = format!("{}{}", self.as_key()?, right.as_key()?);
                (text.len() <= LONGEST_TEXT).then_some(Self::Text(text.into()))
            }
            Operator::Add if is_real => Some(Self::real(self.as_real()? + right.as_real()?)),
            Operator::Subtract if is_real => Some(Self::real(self.as_real()? - right.as_real()?)),
            Operator::Multiply if is_real => Some(Self::real(self.as_real()? * right.as_real()?)),
            Operator::Divide if is_real => Some(Self::real(self.as_real()? / right.as_real()?)),
            _ => apply_to_ints(operator, self.as_int()?, right.as_int()?).map(Self::Int),
        }
    }

    fn equals(&self, other: &Self) -> bool {
        match (self, other) {
            // Masks are `int`s, for which -1 and 0xFFFFFFFF are the same.
            (Self::Int(left), Self::Int(right)) => *left as u32 == *right as u32,
            _ => self == other || (self.as_real().is_some() && self.as_real() == other.as_real()),
        }
    }
}

fn apply_to_ints(operator: Operator, left: i64, right: i64) -> Option<i64> {
    let count = u32::try_from(right).ok();
    match operator {
        Operator::Or => Some(left | right),
        Operator::And => Some(left & right),
        Operator::Xor => Some(left ^ right),
        Operator::ShiftLeft => left.checked_shl(count?),
        Operator::ShiftRight => left.checked_shr(count?),
        Operator::Add => left.checked_add(right),
        Operator::Subtract => left.checked_sub(right),
        Operator::Multiply => left.checked_mul(right),
        Operator::Divide => left.checked_div(right),
        Operator::Remainder => left.checked_rem(right),
        Operator::Power => left.checked_pow(count?),
        Operator::Join | Operator::Equal | Operator::Less => None,
    }
}

/// The limits that the standard headers define, which masks are written with.
pub fn standard_constant(name: &str) -> Option<i64> {
    match name {
        "UINT_MAX" | "UINT32_MAX" => Some(u32::MAX.into()),
        "INT_MAX" | "INT32_MAX" => Some(i32::MAX.into()),
        "INT_MIN" | "INT32_MIN" => Some(i32::MIN.into()),
        "USHRT_MAX" | "UINT16_MAX" => Some(u16::MAX.into()),
        "TRUE" => Some(1),
        "FALSE" => Some(0),
        _ => None,
    }
}

/// The operator that a function of Lua's `bit` library stands for.
pub fn bit_function(name: &str) -> Option<Operator> {
    match name {
        "bor" | "_or" => Some(Operator::Or),
        "band" | "_and" => Some(Operator::And),
        "bxor" | "_xor" => Some(Operator::Xor),
        "lshift" | "blshift" => Some(Operator::ShiftLeft),
        "rshift" | "brshift" => Some(Operator::ShiftRight),
        _ => None,
    }
}
