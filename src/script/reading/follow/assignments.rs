//! Assignments to the physics properties that a project's files also hold, with the values that
//! they may give.

use super::{Follower, Value};
use crate::{
    scene::Property,
    script::reading::{
        Act, Assigned, Assignment, NodeRef, Site,
        syntax::{Expr, ExprKind},
    },
};

impl Follower<'_> {
    pub(super) fn note_assignment(
        &mut self,
        holder: &Value,
        name: &str,
        value: &Value,
        source: &Expr,
        site: Site,
    ) {
        let Some(property) = Property::named(name) else {
            return;
        };
        let (node, collider) = match holder {
            Value::Body(node) => (node.clone(), None),
            Value::Collider(node, pick) => (node.clone(), Some(*pick)),
            // Nothing but a body has a property of this name.
            Value::Unknown if property == Property::Listens => (NodeRef::UNKNOWN, None),
            _ => return,
        };
        self.note(
            site,
            Act::Assign(Assignment {
                node,
                collider,
                property,
                values: values_of(value, source),
            }),
        );
    }
}

fn values_of(value: &Value, source: &Expr) -> Vec<Assigned> {
    match value {
        Value::Number(number) => vec![Assigned::Number(*number)],
        Value::Bool(flag) => vec![Assigned::Flag(*flag)],
        Value::Outside(path) => vec![Assigned::Named(
            path.rsplit('.').next().unwrap_or_default().to_owned(),
        )],
        // One number is all that is left of a value that other code may have changed.
        Value::Among(numbers) if numbers.len() == 1 => {
            vec![Assigned::Number(numbers[0]), Assigned::Unknown]
        }
        Value::Among(numbers) => numbers.iter().copied().map(Assigned::Number).collect(),
        _ => names_in(source),
    }
}

/// Both sides of each `? :`.
fn names_in(source: &Expr) -> Vec<Assigned> {
    match (&source.kind, source.member_name()) {
        (ExprKind::Choice(parts), _) => [names_in(&parts[1]), names_in(&parts[2])].concat(),
        (ExprKind::Cast(inner, _), _) => names_in(inner),
        (_, Some(name)) => vec![Assigned::Named(name.to_owned())],
        (_, None) => vec![Assigned::Unknown],
    }
}
