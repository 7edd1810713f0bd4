//! Following statements, and the guard through them.

use std::mem;

use super::{Follower, MOST_STEPS};
use crate::cocos2dx::{
    constant::{Name, Operator},
    syntax::{Expr, ExprKind, Statement, StatementKind, Variable},
    terms::TermId,
    visit::visit,
};

/// A loop over a table with up to so many values is followed once for each.
const MOST_TURNS: usize = 32;

impl<'p> Follower<'p> {
    pub(super) fn run(&mut self, statements: &'p [Statement]) {
        for statement in statements {
            if self.guard == TermId::FALSE || self.pass.is_spoilt {
                return;
            }
            self.frame.statement = statement.span;
            self.pass.depth += 1;
            self.statement(&statement.kind);
            self.pass.depth -= 1;
        }
    }

    fn block(&mut self, statements: &'p [Statement]) {
        let outer = self.frame.scope;
        let declares = |statement: &Statement| matches!(statement.kind, StatementKind::Declare(_));
        if statements.iter().any(declares) {
            self.begin_block();
        }
        self.run(statements);
        self.frame.scope = outer;
    }

    fn statement(&mut self, statement: &'p StatementKind) {
        match statement {
            StatementKind::Expr(expr) => {
                self.note_idle_getter(expr);
                self.eval(expr);
            }
            StatementKind::Declare(variable) => self.declaration(variable),
            StatementKind::Block(body) => self.block(body),
            StatementKind::If(arms, otherwise) => self.if_statement(arms, otherwise),
            StatementKind::Switch(value, cases) => self.switch(value, cases),
            StatementKind::Loop(body) => self.any_turn(body),
            StatementKind::ForEach {
                key,
                value,
                list,
                body,
            } => self.for_each(key.as_ref(), value, list, body),
            StatementKind::Return(value) => {
                let value = value
                    .as_ref()
                    .map_or(TermId::NIL, |value| self.eval_written_out(value));
                let guard = mem::replace(&mut self.guard, TermId::FALSE);
                self.frame.returns.push((guard, value));
            }
            StatementKind::Break => {
                let guard = mem::replace(&mut self.guard, TermId::FALSE);
                self.frame.breaks.push(guard);
            }
            StatementKind::Continue => {
                let guard = mem::replace(&mut self.guard, TermId::FALSE);
                self.frame.continues.push(guard);
            }
        }
    }

    fn declaration(&mut self, variable: &'p Variable) {
        let value = match &variable.default {
            Some(default) => self.eval_written_out(default),
            None => self.terms.unknown(),
        };
        let value = self.as_class(value, variable.class.as_ref());
        self.declare(&variable.name, value);
        self.note_anchor(value, &variable.name);
    }

    /// How many ways out of the code at hand have been passed.
    fn exits(&self) -> usize {
        self.frame.returns.len() + self.frame.breaks.len() + self.frame.continues.len()
    }

    /// Where several ways that parted under `before` come together. `exits` is as it was then.
    fn join(&mut self, before: TermId, exits: usize, ends: Vec<TermId>) {
        if self.exits() == exits {
            self.guard = before;
            return;
        }
        let ends: Vec<_> = ends
            .into_iter()
            .filter(|&end| end != TermId::FALSE)
            .collect();
        self.guard = match ends[..] {
            [only] => only,
            _ => {
                let mut any = TermId::FALSE;
                for end in ends {
                    let own = self.terms.beyond(end, before);
                    any = self.terms.or(any, own);
                }
                self.terms.and(before, any)
            }
        };
    }

    fn if_statement(&mut self, arms: &'p [(Expr, Vec<Statement>)], otherwise: &'p [Statement]) {
        let before = self.guard;
        let exits = self.exits();
        let mut ends = Vec::new();
        for (expr, body) in arms {
            let so_far = self.guard;
            let mut condition = TermId::FALSE;
            let mut alternatives = Vec::new();
            for part in alternatives_in(expr) {
                self.pass.condition_depth += 1;
                let holds = self.condition(part);
                self.pass.condition_depth -= 1;
                condition = self.terms.or(condition, holds);
                alternatives.push((part.span, holds));
            }
            let outer_branch = self.begin_branch(alternatives, body);
            self.guard = self.terms.and(so_far, condition);
            self.block(body);
            self.end_branch(outer_branch);
            ends.push(self.guard);
            let opposite = self.terms.not(condition);
            self.guard = self.terms.and(so_far, opposite);
            if self.guard == TermId::FALSE {
                break;
            }
        }
        self.block(otherwise);
        ends.push(self.guard);
        self.join(before, exits, ends);
    }

    fn switch(&mut self, value: &'p Expr, cases: &'p [(Option<Expr>, Vec<Statement>)]) {
        let before = self.guard;
        let outer_breaks = mem::take(&mut self.frame.breaks);
        let exits = self.exits();
        let value = self.eval(value);
        let mut matches = Vec::new();
        let mut matches_none = TermId::TRUE;
        for label in cases.iter().filter_map(|(label, _)| label.as_ref()) {
            let label = self.eval(label);
            let is_equal = self.terms.binary(Operator::Equal, value, label);
            let differs = self.terms.not(is_equal);
            matches_none = self.terms.and(matches_none, differs);
            matches.push(is_equal);
        }
        let mut matches = matches.into_iter();
        self.guard = TermId::FALSE;
        for (place, (label, body)) in cases.iter().enumerate() {
            let condition = label.as_ref().and_then(|_| matches.next());
            let jumps_here = self.terms.and(before, condition.unwrap_or(matches_none));
            if self.guard == TermId::FALSE {
                self.guard = jumps_here;
            } else {
                let [falls, jumps] =
                    [self.guard, jumps_here].map(|way| self.terms.beyond(way, before));
                let either_way = self.terms.or(falls, jumps);
                self.guard = self.terms.and(before, either_way);
            }
            let test = label.as_ref().map(|label| label.span).zip(condition);
            // A label with no code of its own shares that of the next.
            let mut bodies = cases[place..].iter().map(|(_, body)| body);
            let shared_body = bodies.find(|body| !body.is_empty()).unwrap_or(body);
            let outer_branch = self.begin_branch(Vec::from_iter(test), shared_body);
            self.block(body);
            self.end_branch(outer_branch);
        }
        let mut ends = mem::take(&mut self.frame.breaks);
        ends.push(self.guard);
        if cases.iter().all(|(label, _)| label.is_some()) {
            ends.push(self.terms.and(before, matches_none));
        }
        self.join(before, exits, ends);
        self.frame.breaks = outer_breaks;
    }

    /// A loop is followed once, as some turn of it, in which what it counts with is unknown.
    fn any_turn(&mut self, body: &'p [Statement]) {
        let mut changed = Vec::new();
        visit(body, &mut |expr| {
            if let ExprKind::Assign(target, ..) = &expr.kind
                && let ExprKind::Name(path) = &target.kind
            {
                changed.push(&path.name);
            }
        });
        for name in changed {
            if let Some((block, value)) = self.variable(name)
                && !self.terms.is_thing(value)
            {
                let unknown = self.terms.unknown();
                self.put(block, name, unknown);
            }
        }
        self.pass.loop_depth += 1;
        self.turn(body);
        self.pass.loop_depth -= 1;
    }

    fn turn(&mut self, body: &'p [Statement]) {
        let before = self.guard;
        let outer_breaks = mem::take(&mut self.frame.breaks);
        let outer_continues = mem::take(&mut self.frame.continues);
        let returns = self.frame.returns.len();
        self.block(body);
        self.frame.breaks = outer_breaks;
        self.frame.continues = outer_continues;
        // A turn that returns may be the one that we followed, or it may not.
        if self.frame.returns.len() > returns {
            let unknown = self.terms.unknown();
            let is_that_turn = self.terms.truth(unknown, false);
            for place in returns..self.frame.returns.len() {
                let (guard, _) = self.frame.returns[place];
                self.frame.returns[place].0 = self.terms.and(guard, is_that_turn);
            }
        }
        self.guard = before;
    }

    fn for_each(
        &mut self,
        key: Option<&'p Name>,
        variable: &'p Variable,
        list: &'p Expr,
        body: &'p [Statement],
    ) {
        let list = self.eval(list);
        let has_room = self.pass.steps < MOST_STEPS / 2;
        let entries = self.entries(list);
        let entries = entries.filter(|entries| entries.len() <= MOST_TURNS && has_room);
        let is_whole = entries.is_some();
        let any_entry = [(self.terms.unknown(), self.terms.unknown())];
        let outer = self.frame.scope;
        for (own_key, value) in entries.unwrap_or(any_entry.into()) {
            self.begin_block();
            if let Some(key) = key {
                self.declare(key, own_key);
            }
            let value = self.as_class(value, variable.class.as_ref());
            self.declare(&variable.name, value);
            if is_whole {
                self.turn(body);
            } else {
                self.any_turn(body);
            }
            self.frame.scope = outer;
        }
    }
}

/// `a`, `b` and `c`, for `a || b || c`.
fn alternatives_in(expr: &Expr) -> Vec<&Expr> {
    match &expr.kind {
        ExprKind::Or(left, right) => [alternatives_in(left), alternatives_in(right)].concat(),
        _ => vec![expr],
    }
}
