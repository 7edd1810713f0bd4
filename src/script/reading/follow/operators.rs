//! Operators. They fold constants, and carry along where a value came from:
//!
//! ```ts
//! 1 << 3                                  // Number(8)
//! this.node.position.x + 10               // still a LocalPosition
//! other.group === 2 || other.group === 4  // OtherGroupIn(0b110)
//! ```

use std::{cmp::Ordering, mem::discriminant};

use oxc::syntax::operator::{BinaryOperator, LogicalOperator, UnaryOperator};

use super::{Interpreter, Value, value::LabelKind};
use crate::script::reading::{ContactSide, GroupTest, GroupUse, SharedKind, Site, syntax::Expr};

pub struct Operand<'a> {
    pub value: Value,
    pub code: &'a Expr,
}

impl Interpreter<'_> {
    pub fn operand<'a>(&mut self, code: &'a Expr) -> Operand<'a> {
        let value = self.evaluate(code);
        Operand { value, code }
    }

    pub fn unary(&mut self, operator: UnaryOperator, operand: &Expr) -> Value {
        let value = self.evaluate(operand);
        match (operator, &value) {
            (UnaryOperator::LogicalNot, _) => {
                self.note_null_check(&value, operand.site);
                logical_not(&value)
            }
            (UnaryOperator::BitwiseNot, Value::Number(number)) => {
                Value::Number(f64::from(!to_int32(*number)))
            }
            (UnaryOperator::UnaryNegation, Value::Number(number)) => Value::Number(-number),
            (
                UnaryOperator::UnaryNegation,
                Value::Velocity { .. } | Value::NormalCoordinate | Value::Direction,
            )
            | (UnaryOperator::UnaryPlus, _) => value,
            _ => Value::Unknown,
        }
    }

    pub fn binary(&mut self, operator: BinaryOperator, operands: &[Expr; 2], site: Site) -> Value {
        let [left, right] = operands;
        let left = self.operand(left);
        let right = self.operand(right);
        if operator.is_compare() {
            let side = match operator {
                BinaryOperator::LessThan | BinaryOperator::LessEqualThan => Ordering::Less,
                _ => Ordering::Greater,
            };
            self.note_normal_test(&left, side, &right, site);
            self.note_threshold_test(&left.value);
            self.note_threshold_test(&right.value);
            return Value::Unknown;
        }
        match operator {
            BinaryOperator::Equality | BinaryOperator::StrictEquality => {
                self.equality(&left, &right, site)
            }
            BinaryOperator::Inequality | BinaryOperator::StrictInequality => {
                logical_not(&self.equality(&left, &right, site))
            }
            BinaryOperator::BitwiseAnd => match self.group_test(&left, &right, true, site) {
                Some(outcome) => outcome,
                None => arithmetic(operator, &left.value, &right.value),
            },
            _ => arithmetic(operator, &left.value, &right.value),
        }
    }

    pub fn equality(&mut self, left: &Operand, right: &Operand, site: Site) -> Value {
        self.note_label_compared(&left.value, &right.value, site);
        if let Some(outcome) = self.group_test(left, right, false, site) {
            return outcome;
        }
        self.note_normal_test(left, Ordering::Equal, right, site);
        let left = &left.value;
        let right = &right.value;
        // Between constants of one type, `==` and `===` agree.
        if left.is_constant() && discriminant(left) == discriminant(right) {
            return Value::Bool(left == right);
        }
        if let (Value::Null, tested) | (tested, Value::Null) = (left, right) {
            self.note_null_check(tested, site);
            return logical_not(tested);
        }
        self.note_identity_test(left, right, site);
        self.note_threshold_test(left);
        self.note_threshold_test(right);
        Value::Unknown
    }

    /// `collider.group === 4` or `collider.group & 4`, either way round. None if neither operand
    /// is a collider's group.
    fn group_test(
        &mut self,
        left: &Operand,
        right: &Operand,
        is_of_bits: bool,
        site: Site,
    ) -> Option<Value> {
        let (subject, against) = match left.value {
            Value::Label(LabelKind::Group | LabelKind::BodyGroup, _) => (left, right),
            _ => (right, left),
        };
        let Value::Label(kind @ (LabelKind::Group | LabelKind::BodyGroup), side) = subject.value
        else {
            return None;
        };
        self.note_identity_test(&left.value, &right.value, site);
        let test = GroupTest {
            subject: subject.code.site,
            is_of_body: kind == LabelKind::BodyGroup,
            side,
            is_of_bits,
        };
        self.record_group_use(GroupUse::Compared(test), &against.value, against.code, site);
        Some(match (side, &against.value) {
            (Some(ContactSide::Other), Value::Number(groups)) => {
                Value::OtherGroupIn(to_int32(*groups) as u32)
            }
            _ => Value::Unknown,
        })
    }

    /// `&&`, `||` and `??`.
    pub fn logical(&mut self, operator: LogicalOperator, operands: &[Expr; 2]) -> Value {
        let [left_code, right_code] = operands;
        let first_normal_test = self.normal_test_count();
        let left = self.evaluate_test(left_code);
        if let Some(is_true) = left.truth() {
            let short_circuits = match operator {
                LogicalOperator::And => !is_true,
                LogicalOperator::Or => is_true,
                LogicalOperator::Coalesce => left != Value::Null,
            };
            if short_circuits {
                return left;
            }
            return self.evaluate(right_code);
        }

        let [arm, _] = self.arms_of_test(&left, left_code.site);
        // `&&` goes on to its right side after a yes, and the others after a no.
        self.note_identities_in_arm(arm, left_code, operator == LogicalOperator::And);
        let right = self.inside_arm(arm, |interpreter| interpreter.evaluate(right_code));
        self.forget_mirrored_normal_tests(first_normal_test);
        match (operator, &left, &right) {
            (LogicalOperator::And, Value::OtherGroupIn(some), Value::OtherGroupIn(others)) => {
                Value::OtherGroupIn(some & others)
            }
            (LogicalOperator::Or, Value::OtherGroupIn(some), Value::OtherGroupIn(others)) => {
                Value::OtherGroupIn(some | others)
            }
            (LogicalOperator::And, ..) => {
                // `node && node.parent` means the parent.
                let is_guard = left.node().is_some() || left == Value::PresenceTest;
                if is_guard && !right.is_constant() {
                    right
                } else {
                    Value::Unknown
                }
            }
            _ => self.either(left, right),
        }
    }

    /// `test ? then : otherwise`.
    pub fn conditional(&mut self, test: &Expr, then: &Expr, otherwise: &Expr) -> Value {
        let outcome = self.evaluate_test(test);
        if let Some(holds) = outcome.truth() {
            return self.evaluate(if holds { then } else { otherwise });
        }
        let [then_arm, else_arm] = self.arms_of_test(&outcome, test.site);
        self.note_identities_in_arm(then_arm, test, true);
        self.note_identities_in_arm(else_arm, test, false);
        let then = self.inside_arm(then_arm, |interpreter| interpreter.evaluate(then));
        let otherwise = self.inside_arm(else_arm, |interpreter| interpreter.evaluate(otherwise));
        self.either(then, otherwise)
    }
}

fn logical_not(value: &Value) -> Value {
    if let Some(truth) = value.truth() {
        return Value::Bool(!truth);
    }
    if value.node().is_some() {
        return Value::PresenceTest;
    }
    match value {
        Value::OtherGroupIn(groups) => Value::OtherGroupIn(!groups),
        Value::PresenceTest | Value::PhysicsSystem | Value::Shared(SharedKind::Contact) => {
            Value::PresenceTest
        }
        _ => Value::Unknown,
    }
}

pub fn arithmetic(operator: BinaryOperator, left: &Value, right: &Value) -> Value {
    let adds = operator == BinaryOperator::Addition;
    // A position that is moved by an offset stays in its space.
    let offsets = adds || operator == BinaryOperator::Subtraction;
    let scales = matches!(
        operator,
        BinaryOperator::Multiplication | BinaryOperator::Division
    );
    match (left, right) {
        (Value::Number(left), Value::Number(right)) => {
            fold_constants(operator, *left, *right).map_or(Value::Unknown, Value::Number)
        }
        (Value::Velocity { .. }, _) => left.clone(),
        (_, Value::Velocity { .. }) => right.clone(),
        (Value::WorldPosition { .. }, Value::WorldPosition { .. }) if offsets && !adds => {
            Value::Direction
        }
        (Value::WorldPosition { .. }, _) | (_, Value::WorldPosition { .. }) if offsets => {
            Value::WORLD_POSITION
        }
        (Value::Direction, _) | (_, Value::Direction) if scales => Value::Direction,
        (Value::Layer, Value::Layer) => Value::Layer,
        // Two local positions give a direction, or are being summed into a world position.
        (Value::LocalPosition(_), Value::LocalPosition(_)) => Value::Unknown,
        (Value::LocalPosition(_), _) if offsets => left.clone(),
        (_, Value::LocalPosition(_)) if adds => right.clone(),
        _ => Value::Unknown,
    }
}

fn fold_constants(operator: BinaryOperator, left: f64, right: f64) -> Option<f64> {
    let left_bits = to_int32(left);
    let right_bits = to_int32(right);
    let shift = right_bits as u32;
    Some(match operator {
        BinaryOperator::Addition => left + right,
        BinaryOperator::Subtraction => left - right,
        BinaryOperator::Multiplication => left * right,
        BinaryOperator::Division => left / right,
        BinaryOperator::Exponential => libm::pow(left, right),
        BinaryOperator::BitwiseAnd => f64::from(left_bits & right_bits),
        BinaryOperator::BitwiseOR => f64::from(left_bits | right_bits),
        BinaryOperator::BitwiseXOR => f64::from(left_bits ^ right_bits),
        BinaryOperator::ShiftLeft => f64::from(left_bits.wrapping_shl(shift)),
        BinaryOperator::ShiftRight => f64::from(left_bits.wrapping_shr(shift)),
        BinaryOperator::ShiftRightZeroFill => f64::from((left_bits as u32).wrapping_shr(shift)),
        _ => return None,
    })
}

/// JavaScript's conversion for bitwise operators, which wraps where `as i32` would saturate.
fn to_int32(number: f64) -> i32 {
    number as i64 as i32
}
