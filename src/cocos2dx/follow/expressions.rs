//! The values of expressions.

use super::{Closure, Follower, MOST_STEPS, memory::Form};
use crate::cocos2dx::{
    Span,
    constant::{Constant, Name, Operator},
    syntax::{Expr, ExprKind, Function, FunctionForm},
    terms::{Term, TermId},
};

/// Expressions within expressions, over all the calls and macros that have been entered.
const DEEPEST: usize = 400;

impl<'p> Follower<'p> {
    pub(super) fn eval(&mut self, expr: &'p Expr) -> TermId {
        self.pass.steps += 1;
        if self.pass.steps > MOST_STEPS || self.pass.depth > DEEPEST {
            let first = self.callers.iter().find_map(|frame| frame.function);
            let first = first.or(self.frame.function);
            let span = first.map_or(expr.span, |function| function.span);
            self.give_up(span, msg!("code-gap-too-much"));
            return self.terms.unknown();
        }
        self.pass.depth += 1;
        let value = self.eval_kind(expr);
        self.pass.depth -= 1;
        value
    }

    /// The same, and a number remembers that it was written out here, unless it was before.
    pub(super) fn eval_spelled(&mut self, expr: &'p Expr) -> TermId {
        let value = self.eval(expr);
        self.spelled(expr.span, value)
    }

    /// The same only if the expression holds no variable. A number that a helper works out from its
    /// arguments is spelled where the helper is called.
    pub(super) fn eval_written_out(&mut self, expr: &'p Expr) -> TermId {
        let reads = self.pass.variable_reads;
        let value = self.eval(expr);
        if self.pass.variable_reads == reads {
            self.spelled(expr.span, value)
        } else {
            value
        }
    }

    pub(super) fn spelled(&mut self, span: Span, value: TermId) -> TermId {
        // A constant is spelled where it is used. That is the line to show, and to change.
        match self.terms.get(value) {
            Term::Constant(Constant::Int(_)) if !self.memory.is_loading => {
                self.terms.add(Term::Spelled(span, value))
            }
            _ => value,
        }
    }

    fn eval_kind(&mut self, expr: &'p Expr) -> TermId {
        match &expr.kind {
            ExprKind::Literal(constant) => self.terms.constant(constant.clone()),
            ExprKind::Name(_) | ExprKind::Field(..) => self.read(expr),
            ExprKind::This => self.frame.this.unwrap_or_else(|| self.terms.unknown()),
            ExprKind::Index(table, key) => {
                let [table, key] = [self.eval(table), self.eval(key)];
                self.index(table, key)
            }
            ExprKind::Address(inner) => self.eval(inner),
            ExprKind::Call(call) => self.call(call, expr.span),
            ExprKind::New(class, arguments) => {
                let arguments = self.eval_all(arguments);
                self.construct(class, arguments)
            }
            ExprKind::Cast {
                class,
                is_checked,
                value,
            } => {
                let value = self.eval(value);
                self.cast(value, class, *is_checked)
            }
            ExprKind::Binary(operator, left, right) => {
                let values = [self.eval(left), self.eval(right)];
                if *operator == Operator::ShiftLeft {
                    // In `1 << PLAYER` the constant counts bits, and is none itself.
                    self.notes.constant_uses.remove(&right.span);
                }
                self.terms.binary(*operator, values[0], values[1])
            }
            ExprKind::And(left, right) | ExprKind::Or(left, right) if self.is_lua() => {
                self.lua_and_or(left, right, matches!(expr.kind, ExprKind::And(..)))
            }
            ExprKind::Not(_) | ExprKind::And(..) | ExprKind::Or(..) => self.condition(expr),
            ExprKind::Choice(parts) => {
                let [condition, yes, no] = &**parts;
                let condition = self.condition(condition);
                let opposite = self.terms.not(condition);
                let yes = self.eval_provided(condition, yes);
                let no = self.eval_provided(opposite, no);
                self.terms.either(condition, yes, no)
            }
            ExprKind::Assign(target, operator, value) => self.assignment(target, *operator, value),
            ExprKind::Table(entries) => self.table(entries),
            ExprKind::Function(function) => self.closure(function),
            ExprKind::Fold(operator, parts) => {
                let values = self.eval_all(parts).into_iter();
                let joined = values.reduce(|left, right| self.terms.binary(*operator, left, right));
                joined.unwrap_or_else(|| self.number(0))
            }
            ExprKind::Spread(pattern) => {
                let first = self.spread(pattern).first().copied();
                first.unwrap_or_else(|| self.terms.unknown())
            }
            ExprKind::Other(parts) => {
                self.eval_all(parts);
                self.terms.unknown()
            }
        }
    }

    fn read(&mut self, expr: &'p Expr) -> TermId {
        let value = match &expr.kind {
            ExprKind::Name(path) => self.read_name(path, expr.span),
            ExprKind::Field(_, name) if &**name == "exports" => self.lua_globals(),
            ExprKind::Field(owner, name) => {
                let owner = self.eval(owner);
                self.field_of(owner, name)
            }
            _ => self.terms.unknown(),
        };
        if self.is_lua() {
            self.note_constant(expr.span, value, None);
        }
        value
    }

    fn eval_provided(&mut self, condition: TermId, expr: &'p Expr) -> TermId {
        self.provided(condition, |this| {
            if this.guard == TermId::FALSE {
                TermId::NIL
            } else {
                this.eval_spelled(expr)
            }
        })
    }

    /// With packs spread out.
    pub(super) fn eval_all(&mut self, exprs: &'p [Expr]) -> Vec<TermId> {
        let mut values = Vec::new();
        for expr in exprs {
            match &expr.kind {
                ExprKind::Spread(pattern) => values.extend(self.spread(pattern)),
                _ => values.push(self.eval_spelled(expr)),
            }
        }
        values
    }

    fn spread(&mut self, pattern: &'p Expr) -> Vec<TermId> {
        let Some((name, pack)) = self.frame.pack.clone() else {
            return vec![self.terms.unknown()];
        };
        let mut values = Vec::new();
        for value in pack {
            self.declare(&name, value);
            values.push(self.eval(pattern));
        }
        values
    }

    pub(super) fn condition(&mut self, expr: &'p Expr) -> TermId {
        match &expr.kind {
            ExprKind::Not(inner) => {
                let inner = self.condition(inner);
                self.terms.not(inner)
            }
            ExprKind::And(left, right) => {
                let left = self.condition(left);
                let right = self.condition_provided(left, right);
                self.terms.and(left, right)
            }
            ExprKind::Or(left, right) => {
                let left = self.condition(left);
                let opposite = self.terms.not(left);
                let right = self.condition_provided(opposite, right);
                self.terms.or(left, right)
            }
            _ => {
                let value = self.eval(expr);
                self.terms.truth(value, self.is_lua())
            }
        }
    }

    fn condition_provided(&mut self, condition: TermId, expr: &'p Expr) -> TermId {
        self.provided(condition, |this| {
            if this.guard == TermId::FALSE {
                TermId::FALSE
            } else {
                this.condition(expr)
            }
        })
    }

    /// They give one of their sides, and not true or false.
    fn lua_and_or(&mut self, left: &'p Expr, right: &'p Expr, is_and: bool) -> TermId {
        let left = self.eval_spelled(left);
        let is_true = self.terms.truth(left, true);
        if is_and {
            let right = self.eval_provided(is_true, right);
            let is_boolean = self.terms.is_boolean(left);
            let left = if is_boolean {
                TermId::FALSE
            } else {
                TermId::NIL
            };
            return self.terms.either(is_true, right, left);
        }
        let is_false = self.terms.not(is_true);
        let right = self.eval_provided(is_false, right);
        self.terms.map_arms(left, &mut |terms, arm| {
            let is_true = terms.truth(arm, true);
            terms.either(is_true, arm, right)
        })
    }

    fn assignment(
        &mut self,
        target: &'p Expr,
        operator: Option<Operator>,
        value: &'p Expr,
    ) -> TermId {
        let value = match operator {
            Some(operator) => {
                let [old, change] = [self.eval(target), self.eval(value)];
                self.terms.binary(operator, old, change)
            }
            None => self.eval_written_out(value),
        };
        self.assign(target, value);
        value
    }

    fn table(&mut self, entries: &'p [(Option<Expr>, Expr)]) -> TermId {
        let table = self.new_object(Form::Made, None);
        let mut place = i64::from(self.is_lua());
        for (key, value) in entries {
            let key = key.as_ref().map(|key| self.eval(key));
            for value in self.eval_all(std::slice::from_ref(value)) {
                let name = match key {
                    Some(key) => self.terms.as_constant(key).and_then(Constant::as_key),
                    None => Constant::Int(place).as_key(),
                };
                place += i64::from(key.is_none());
                self.put(table, &name.unwrap_or_else(|| "?".into()), value);
            }
        }
        self.term_of(table)
    }

    fn closure(&mut self, function: &'p Function) -> TermId {
        let closure = self.closures.len();
        self.closures.push(Closure {
            function,
            scope: self.frame.scope,
            receiver: self.frame.this,
            table: None,
            context: self.frame.context,
        });
        if self.memory.is_loading {
            self.loaded_closures.insert(function.span, closure);
        } else if function.form == FunctionForm::Nested && self.frame.detour == 0 {
            self.pass.uncalled.push(closure);
        }
        self.terms.add(Term::Closure(closure))
    }

    pub(super) fn cast(&mut self, value: TermId, class: &Name, is_checked: bool) -> TermId {
        self.declare_class(value, Some(class));
        let Some(class) = self.class_named(class).filter(|_| is_checked) else {
            return value;
        };
        self.terms
            .map_arms(value, &mut |terms, arm| match *terms.get(arm) {
                Term::Side(side, _) => {
                    let is_of_class = terms.add(Term::IsOfClass(side, class.clone()));
                    terms.either(is_of_class, arm, TermId::NIL)
                }
                _ => arm,
            })
    }
}
