//! Assignments to the physics properties that a project's files also hold, with the values that
//! they may give.
//!
//! `body.group = isBoss ? 4 : 8` overrides what the prefab says, in two ways. That is how one
//! prefab comes to be two kinds.

use super::{Interpreter, Value};
use crate::{
    scene::Property,
    script::reading::{
        Act, Assigned, Assignment, NodeRef,
        follow::assignments::AssignedValue,
        syntax::{Expr, ExprKind},
    },
};

impl Interpreter<'_> {
    pub fn record_saved_property(&mut self, object: &Value, name: &str, assigned: &AssignedValue) {
        let Some(property) = Property::named(name) else {
            return;
        };
        let (node, collider) = match object {
            Value::Body(node) => (node.clone(), None),
            Value::Collider(node, pick) => (node.clone(), Some(*pick)),
            // Nothing but a body has a property of this name.
            Value::Unknown if property == Property::Listens => (NodeRef::UNKNOWN, None),
            _ => return,
        };
        let assignment = Assignment {
            node,
            collider,
            property,
            values: possible_values(assigned),
        };
        self.record(assigned.site, Act::Assign(assignment));
    }
}

fn possible_values(assigned: &AssignedValue) -> Vec<Assigned> {
    match assigned.value {
        Value::Number(number) => vec![Assigned::Number(*number)],
        Value::Bool(flag) => vec![Assigned::Flag(*flag)],
        Value::External(path) => {
            let last_name = path.rsplit('.').next().unwrap_or_default();
            vec![Assigned::Named(last_name.to_owned())]
        }
        // One number is all that is left of a value that other code may have changed.
        Value::PossibleNumbers(numbers) if numbers.len() == 1 => {
            vec![Assigned::Number(numbers[0]), Assigned::Unknown]
        }
        Value::PossibleNumbers(numbers) => numbers.iter().copied().map(Assigned::Number).collect(),
        _ => names_in(assigned.code),
    }
}

/// What the code calls a value that we couldn't work out, on both sides of each `? :`.
fn names_in(code: &Expr) -> Vec<Assigned> {
    match &code.kind {
        ExprKind::Conditional {
            then, otherwise, ..
        } => [names_in(then), names_in(otherwise)].concat(),
        ExprKind::Cast(inner, _) => names_in(inner),
        _ => match code.member_name() {
            Some(name) => vec![Assigned::Named(name.to_owned())],
            None => vec![Assigned::Unknown],
        },
    }
}
