//! What a handler has found out of one side of the contact, in each of its branches.
//!
//! ```ts
//! if (other.node.name === 'coin') other.node.destroy();  // a node called coin
//! if (other.tag !== 3) return;                           // from here on, a collider with tag 3
//! other.getComponent(Coin)?.collect();                   // in there, a node with a Coin
//! ```
//!
//! With that, the check can look the side up in the scene, and see whether it has a body.

use std::collections::HashMap;

use oxc::syntax::operator::{BinaryOperator, LogicalOperator, UnaryOperator};

use super::{Interpreter, Value};
use crate::script::reading::{
    ContactSide, Identities, Identity, Site,
    follow::{
        calls::EvaluatedCall, engine::name_in_group_table, state::BranchArm, value::LabelKind,
    },
    syntax::{Expr, ExprKind, Symbol},
};

/// Keeps a long chain of `||` from taking time that grows with its square.
const DEEPEST_TEST: usize = 16;

/// At least one of these holds. If there are none, nothing is known.
type AnyOf = Vec<(ContactSide, Identity)>;

#[derive(Default)]
pub struct IdentityNotes {
    /// What each comparison or call asks.
    asked_at: HashMap<Site, (ContactSide, Identity)>,
    /// What follows from a variable's being true, and from its being false.
    in_variables: HashMap<(Symbol, bool), AnyOf>,
    /// By the branch, and which arm.
    in_arms: HashMap<(Site, usize), AnyOf>,
}

impl Interpreter<'_> {
    /// Two values are tested for being equal.
    pub fn note_label_compared(&mut self, left: &Value, right: &Value, site: Site) {
        let ((Value::Label(kind, Some(side)), against) | (against, Value::Label(kind, Some(side)))) =
            (left, right)
        else {
            return;
        };
        let identity = match (kind, against, against.numbers()) {
            (LabelKind::Name, Value::Text(name), _) => Identity::Name(name.to_string()),
            (LabelKind::Tag, _, &[tag]) => Identity::Tag(tag),
            (LabelKind::Group | LabelKind::BodyGroup, _, &[group]) => Identity::Group(group as i64),
            (LabelKind::Group | LabelKind::BodyGroup, Value::External(path), _) => {
                match name_in_group_table(path) {
                    Some(name) => Identity::NamedGroup(name.to_owned()),
                    None => return,
                }
            }
            _ => return,
        };
        let notes = &mut self.run.handler.identities;
        notes.asked_at.insert(site, (*side, identity));
    }

    /// A call has given this. It may ask who a side is, as `name.includes('coin')` and
    /// `getComponent(Coin)` do.
    pub fn note_identity_call(&mut self, call: &EvaluatedCall, result: &Value) {
        let Some(side) = call.receiver.side() else {
            return;
        };
        let identity = match (call.name, call.argument(0), result) {
            ("getComponent", _, Value::Instance(class, _)) => Identity::Script(*class),
            ("includes" | "startsWith" | "endsWith", Value::Text(part), _) => {
                Identity::NamePart(part.to_string())
            }
            _ => return,
        };
        let notes = &mut self.run.handler.identities;
        notes.asked_at.insert(call.site, (side, identity));
    }

    /// A variable gets its first value, as in `const isCoin = other.tag === 3`.
    pub fn note_identity_kept(&mut self, symbol: Symbol, test: &Expr) {
        let notes = &mut self.run.handler.identities;
        if notes.asked_at.is_empty() || self.program.reassigned.contains(&symbol) {
            return;
        }
        for outcome in [true, false] {
            let known = notes.known_from(test, outcome, 0);
            notes.in_variables.insert((symbol, outcome), known);
        }
    }

    /// The arm is taken when the test, which has been evaluated, has this outcome.
    pub fn note_identities_in_arm(&mut self, arm: BranchArm, test: &Expr, outcome: bool) {
        let notes = &mut self.run.handler.identities;
        if !notes.asked_at.is_empty() {
            let known = notes.known_from(test, outcome, 0);
            notes.in_arms.insert((arm.branch, arm.index), known);
        }
    }

    /// The arm of a `switch` is reached by any of these labels. None is `default`.
    pub fn note_identities_in_case(&mut self, arm: BranchArm, labels: &[Option<Site>]) {
        let notes = &mut self.run.handler.identities;
        let known: Option<AnyOf> = labels
            .iter()
            .map(|&label| notes.asked_at.get(&label?).cloned())
            .collect();
        notes
            .in_arms
            .insert((arm.branch, arm.index), known.unwrap_or_default());
    }

    /// What the side is known to be here.
    pub fn identities_of(&self, side: ContactSide) -> Identities {
        let mut known = Vec::new();
        let in_arms = &self.run.handler.identities.in_arms;
        for arm in &self.run.arms {
            if let Some(any_of) = in_arms.get(&(arm.branch, arm.index))
                && !any_of.is_empty()
                && any_of.iter().all(|(asked, _)| *asked == side)
            {
                known.push(any_of.iter().map(|(_, who)| who.clone()).collect());
            }
        }
        if let Value::Instance(class, node) = &self.run.this
            && node.side() == Some(side)
        {
            known.push(vec![Identity::Script(*class)]);
        }
        known
    }
}

impl IdentityNotes {
    /// What follows from a test's having this outcome.
    fn known_from(&self, test: &Expr, outcome: bool, depth: usize) -> AnyOf {
        if depth > DEEPEST_TEST {
            return Vec::new();
        }
        let from = |part: &Expr, outcome| self.known_from(part, outcome, depth + 1);
        match &test.kind {
            ExprKind::Cast(inner, _) => from(inner, outcome),
            ExprKind::Unary(UnaryOperator::LogicalNot, inner) => from(inner, !outcome),
            ExprKind::Variable(symbol) => {
                let known = self.in_variables.get(&(*symbol, outcome));
                known.cloned().unwrap_or_default()
            }
            ExprKind::Logical(operator, operands) => {
                let left = from(&operands[0], outcome);
                let right = from(&operands[1], outcome);
                // A true `&&` and a false `||` say the same of both operands.
                let holds_of_both = outcome == (*operator == LogicalOperator::And);
                match (left.is_empty(), right.is_empty()) {
                    (false, _) if holds_of_both => left,
                    (true, _) if holds_of_both => right,
                    (false, false) => [left, right].concat(),
                    _ => Vec::new(),
                }
            }
            ExprKind::Binary(operator, operands) if operator.is_equality() => {
                let asks_if_equal = matches!(
                    operator,
                    BinaryOperator::Equality | BinaryOperator::StrictEquality
                );
                let are_equal = outcome == asks_if_equal;
                match operands[1].kind {
                    ExprKind::Null => from(&operands[0], !are_equal),
                    _ => self.known_if(are_equal, test.site),
                }
            }
            _ => self.known_if(outcome, test.site),
        }
    }

    /// Only a yes tells who the side is.
    fn known_if(&self, is_yes: bool, asked_at: Site) -> AnyOf {
        match self.asked_at.get(&asked_at) {
            Some(asked) if is_yes => vec![asked.clone()],
            _ => Vec::new(),
        }
    }
}
