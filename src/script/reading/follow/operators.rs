//! Operators: folding constants, and carrying along what is known of coordinates, speeds and
//! groups.

use oxc::syntax::operator::{
    BinaryOperator as Binary, LogicalOperator as Logical, UnaryOperator as Unary,
};

use super::{Follower, Value, value::Trait};
use crate::script::reading::{
    Act, ContactSide, GroupUse, GroupValue, SharedKind, Site, syntax::Expr,
};

impl Follower<'_> {
    pub(super) fn unary(&mut self, operator: Unary, operand: &Expr) -> Value {
        let value = self.value(operand);
        match (operator, &value) {
            (Unary::LogicalNot, _) => {
                self.note_tested(&value);
                negated(&value)
            }
            (Unary::UnaryNegation, Value::Number(number)) => Value::Number(-number),
            (Unary::BitwiseNot, Value::Number(number)) => Value::Number(f64::from(!bits(*number))),
            (Unary::UnaryPlus, _)
            | (Unary::UnaryNegation, Value::Motion { .. } | Value::NormalPart) => value,
            _ => Value::Unknown,
        }
    }

    pub(super) fn binary(&mut self, operator: Binary, operands: [&Expr; 2], site: Site) -> Value {
        let values = operands.map(|operand| self.value(operand));
        let values = values.each_ref();
        match operator {
            Binary::Equality | Binary::StrictEquality => self.equality(values, operands, site),
            Binary::Inequality | Binary::StrictInequality => {
                negated(&self.equality(values, operands, site))
            }
            _ if operator.is_compare() => {
                values
                    .into_iter()
                    .for_each(|value| self.note_compared(value, site));
                Value::Unknown
            }
            Binary::BitwiseAnd => self
                .group_test(values, operands, site)
                .unwrap_or_else(|| arithmetic(operator, values)),
            _ => arithmetic(operator, values),
        }
    }

    pub(super) fn equality(
        &mut self,
        values: [&Value; 2],
        operands: [&Expr; 2],
        site: Site,
    ) -> Value {
        if let Some(outcome) = self.group_test(values, operands, site) {
            return outcome;
        }
        match values {
            [one, other]
                if one.is_constant()
                    && std::mem::discriminant(one) == std::mem::discriminant(other) =>
            {
                Value::Bool(one == other)
            }
            [Value::Null, tested] | [tested, Value::Null] => {
                self.note_tested(tested);
                negated(tested)
            }
            _ => {
                self.note_identified(values, site);
                values
                    .into_iter()
                    .for_each(|value| self.note_compared(value, site));
                Value::Unknown
            }
        }
    }

    /// None unless one operand is a collider's group.
    fn group_test(
        &mut self,
        values: [&Value; 2],
        operands: [&Expr; 2],
        site: Site,
    ) -> Option<Value> {
        let at = values
            .iter()
            .position(|value| matches!(value, Value::Trait(Trait::Group, _)))?;
        self.note_identified(values, site);
        self.note_group(GroupUse::Compared, values[1 - at], operands[1 - at], site);
        Some(match (values[at].side(), values[1 - at]) {
            (Some(ContactSide::Other), Value::Number(group)) => Value::OtherIn(bits(*group) as u32),
            _ => Value::Unknown,
        })
    }

    pub(super) fn note_group(&mut self, usage: GroupUse, value: &Value, source: &Expr, site: Site) {
        let numbers = value.numbers().iter().map(|number| Some(*number as i64));
        for number in numbers.chain((!matches!(value, Value::Number(_))).then_some(None)) {
            let name = source.member_name().map(str::to_owned);
            self.note(site, Act::Group(usage.clone(), GroupValue { number, name }));
        }
    }

    pub(super) fn logical(&mut self, operator: Logical, [first, second]: &[Expr; 2]) -> Value {
        let left = self.value(first);
        let goes_on = match operator {
            Logical::And => left.truth(),
            Logical::Or => left.truth().map(|truth| !truth),
            Logical::Coalesce => left.truth().map(|_| left == Value::Null),
        };
        match goes_on {
            Some(true) => return self.value(second),
            Some(false) => return left,
            None => {}
        }
        let [arm, _] = self.arms_of(&left, first.site);
        let right = self.within(arm, |follower| follower.value(second));
        let is_presence = |value: &Value| value.node().is_some() || *value == Value::Presence;
        match (operator, left, right) {
            (Logical::And, Value::OtherIn(one), Value::OtherIn(other)) => {
                Value::OtherIn(one & other)
            }
            (Logical::Or, Value::OtherIn(one), Value::OtherIn(other)) => {
                Value::OtherIn(one | other)
            }
            (Logical::And, left, right) if is_presence(&left) && !right.is_constant() => right,
            (Logical::And, ..) => Value::Unknown,
            (_, left, right) => self.either(left, right),
        }
    }

    pub(super) fn choice(&mut self, [test, yes, no]: &[Expr; 3]) -> Value {
        let outcome = self.value(test);
        if let Some(truth) = outcome.truth() {
            return self.value(if truth { yes } else { no });
        }
        let [first, second] = self.arms_of(&outcome, test.site);
        let yes = self.within(first, |follower| follower.value(yes));
        let no = self.within(second, |follower| follower.value(no));
        self.either(yes, no)
    }
}

fn negated(value: &Value) -> Value {
    match value {
        Value::OtherIn(groups) => Value::OtherIn(!groups),
        _ if value.node().is_some() => Value::Presence,
        Value::Presence | Value::System | Value::Shared(SharedKind::Contact, _) => Value::Presence,
        _ => value
            .truth()
            .map_or(Value::Unknown, |truth| Value::Bool(!truth)),
    }
}

/// JavaScript's conversion for bitwise operators.
fn bits(number: f64) -> i32 {
    number as i64 as i32
}

pub fn arithmetic(operator: Binary, values: [&Value; 2]) -> Value {
    let shifts = matches!(operator, Binary::Addition | Binary::Subtraction);
    match values {
        [Value::Number(one), Value::Number(other)] => {
            folded(operator, *one, *other).map_or(Value::Unknown, Value::Number)
        }
        [motion @ Value::Motion { .. }, _] | [_, motion @ Value::Motion { .. }] => motion.clone(),
        [Value::World, _] | [_, Value::World] if shifts => Value::World,
        // Two local positions give a direction, or are being summed into a world position.
        [Value::Local(_), Value::Local(_)] => Value::Unknown,
        [local @ Value::Local(_), _] if shifts => local.clone(),
        [_, local @ Value::Local(_)] if operator == Binary::Addition => local.clone(),
        _ => Value::Unknown,
    }
}

fn folded(operator: Binary, one: f64, other: f64) -> Option<f64> {
    let (left, right) = (bits(one), bits(other));
    Some(match operator {
        Binary::Addition => one + other,
        Binary::Subtraction => one - other,
        Binary::Multiplication => one * other,
        Binary::Division => one / other,
        Binary::Exponential => libm::pow(one, other),
        Binary::BitwiseAnd => f64::from(left & right),
        Binary::BitwiseOR => f64::from(left | right),
        Binary::BitwiseXOR => f64::from(left ^ right),
        Binary::ShiftLeft => f64::from(left.wrapping_shl(right as u32)),
        Binary::ShiftRight => f64::from(left.wrapping_shr(right as u32)),
        Binary::ShiftRightZeroFill => f64::from((left as u32).wrapping_shr(right as u32)),
        _ => return None,
    })
}
