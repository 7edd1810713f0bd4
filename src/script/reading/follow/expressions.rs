//! Working out what an expression gives, and what an assignment changes.

use std::rc::Rc;

use oxc::syntax::operator::BinaryOperator;

use super::{Closure, Follower, Value};
use crate::script::reading::{
    Act, Site,
    syntax::{Expr, ExprKind, FunctionKind, Symbol},
};

const DEEPEST: usize = 1500;
const LARGEST_VALUE: usize = 2000;
const MOST_MODULES_SEARCHED: usize = 4096;

impl Follower<'_> {
    pub(super) fn value(&mut self, expression: &Expr) -> Value {
        self.now.steps += 1;
        if self.depth >= DEEPEST {
            self.now.is_partial = true;
            return Value::Unknown;
        }
        self.depth += 1;
        let value = self.any_value(expression);
        self.depth -= 1;
        value
    }

    fn any_value(&mut self, Expr { site, kind }: &Expr) -> Value {
        match kind {
            ExprKind::Null => Value::Null,
            ExprKind::Bool(truth) => Value::Bool(*truth),
            ExprKind::Number(number) => Value::Number(*number),
            ExprKind::Text(text) => Value::Text(text.as_str().into()),
            ExprKind::Variable(symbol) => self.variable(*symbol),
            ExprKind::Ambient(name) => Value::Outside(name.as_str().into()),
            ExprKind::Module(file) => Value::Module(*file),
            ExprKind::This | ExprKind::Super => self.now.this.clone(),
            ExprKind::Class(class) => Value::Class(*class),
            ExprKind::Function(function) => {
                let kind = self.program.functions[*function].kind;
                let this = (kind == FunctionKind::Arrow).then(|| self.now.this.clone());
                let is_fresh = self.now.moment.is_some();
                Value::Function(Rc::new(Closure {
                    function: *function,
                    this,
                    made_at: *site,
                    is_fresh,
                }))
            }
            ExprKind::Object(fields) => bounded(Value::Object(
                fields
                    .iter()
                    .map(|(name, it)| (name.clone(), self.value(it)))
                    .collect(),
            )),
            ExprKind::List(items) => self.list(items),
            ExprKind::Spread(list) => self.value(list).item(),
            ExprKind::Member {
                object,
                key,
                optional,
            } => {
                let holder = self.value(object);
                self.member(&holder, object, key, *optional, *site)
            }
            ExprKind::Call(callee, arguments) => self.call(callee, arguments, *site),
            ExprKind::New(class, arguments) => self.construct(class, arguments, *site),
            ExprKind::Declare(symbol, first) => {
                let first = self.value(first);
                self.now.locals.insert(*symbol, first);
                Value::Unknown
            }
            ExprKind::Assign {
                target,
                operator,
                value,
            } => self.assign(target, *operator, value, *site),
            ExprKind::Unary(operator, operand) => self.unary(*operator, operand),
            ExprKind::Binary(operator, operands) => {
                self.binary(*operator, [&operands[0], &operands[1]], *site)
            }
            ExprKind::Logical(operator, operands) => self.logical(*operator, operands),
            ExprKind::Choice(parts) => self.choice(parts),
            ExprKind::Cast(inner, declared) => {
                let value = self.value(inner);
                self.as_type(value, Some(declared))
            }
            ExprKind::Await(promise) => {
                let value = self.value(promise);
                self.now.waited_at.get_or_insert(*site);
                value
            }
            ExprKind::Sequence(parts) => parts
                .iter()
                .fold(Value::Unknown, |_, part| self.value(part)),
            ExprKind::Opaque(parts) => {
                parts.iter().for_each(|part| drop(self.value(part)));
                Value::Unknown
            }
        }
    }

    fn list(&mut self, items: &[Expr]) -> Value {
        let list = bounded(Value::List(
            items.iter().map(|item| self.value(item)).collect(),
        ));
        let is_exact = !items.is_empty()
            && !items
                .iter()
                .any(|item| matches!(item.kind, ExprKind::Spread(_)));
        if is_exact {
            list
        } else {
            Value::many(list.item())
        }
    }

    fn variable(&mut self, symbol: Symbol) -> Value {
        let known = self
            .now
            .locals
            .get(&symbol)
            .or_else(|| self.globals.get(&symbol))
            .cloned();
        let value = known.unwrap_or_else(|| {
            let Some(first) = self.program.globals.get(&symbol) else {
                return Value::Unknown;
            };
            // A constant that is defined by itself finds this.
            self.globals.insert(symbol, Value::Unknown);
            let value = self.aside(Value::Unknown, |follower| follower.value(first));
            self.globals.insert(symbol, value.clone());
            value
        });
        if self.program.reassigned.contains(&symbol) {
            value.loosened()
        } else {
            value
        }
    }

    pub(super) fn member(
        &mut self,
        holder: &Value,
        object: &Expr,
        key: &Expr,
        optional: bool,
        site: Site,
    ) -> Value {
        if optional {
            self.note_tested(holder);
        }
        self.note_read(holder, site);
        let name = match (self.value(key), holder) {
            (Value::Text(name), _) => name,
            (Value::Number(index), Value::List(items)) => {
                return items.get(index as usize).cloned().unwrap_or_default();
            }
            (_, Value::Object(fields)) => {
                return fields
                    .iter()
                    .map(|(_, field)| field.clone().loosened())
                    .reduce(Value::or)
                    .unwrap_or_default();
            }
            _ => return holder.item(),
        };
        let found = match holder {
            Value::Module(file) => self.export(*file, &name),
            Value::Object(fields) => {
                fields
                    .iter()
                    .rfind(|(field, _)| **field == *name)
                    .map(|(_, value)| {
                        if self.program.assigned_names.contains(&*name) {
                            value.clone().loosened()
                        } else {
                            value.clone()
                        }
                    })
            }
            Value::Class(class) | Value::Instance(class, _) => {
                let from = if matches!(object.kind, ExprKind::Super) {
                    self.base_of_home()
                } else {
                    Some(*class)
                };
                from.and_then(|from| self.read_member(holder, from, &name, site))
            }
            _ => None,
        };
        found.unwrap_or_else(|| {
            self.uses.note(&self.classes, holder, &name);
            self.engine_property(holder, &name, site)
        })
    }

    fn export(&mut self, file: usize, name: &str) -> Option<Value> {
        let mut files = vec![file];
        for _ in 0..MOST_MODULES_SEARCHED {
            let module = &self.program.modules[files.pop()?];
            if let Some(export) = module.exports.get(name) {
                return Some(self.aside(Value::Unknown, |follower| follower.value(export)));
            }
            files.extend(
                module
                    .re_exported_files
                    .iter()
                    .take(MOST_MODULES_SEARCHED.saturating_sub(files.len())),
            );
        }
        None
    }

    fn assign(
        &mut self,
        target: &Expr,
        operator: Option<BinaryOperator>,
        source: &Expr,
        site: Site,
    ) -> Value {
        let value = self.value(source);
        self.note_damage(
            &value,
            target.member_name(),
            operator == Some(BinaryOperator::Subtraction),
        );
        let value = match (operator, &target.kind) {
            (None, _) => value,
            (Some(operator), ExprKind::Variable(symbol)) => {
                super::operators::arithmetic(operator, [&self.variable(*symbol), &value])
            }
            (Some(_), _) => Value::Unknown,
        };
        let ExprKind::Member { object, key, .. } = &target.kind else {
            self.store(target, value.clone(), site);
            return value;
        };
        let (holder, key) = (self.value(object), self.value(key));
        self.note_read(&holder, site);
        match (&holder, key.text()) {
            (Value::Matrix, _) => self.note(site, Act::EditMatrix),
            (Value::Many(_) | Value::List(_), None) => {
                self.add_item(object, &holder, value.clone(), site)
            }
            (_, Some(name)) if self.write_member(&holder, name, &value, site) => {}
            (_, name) => {
                self.set_engine_property(&holder, name.unwrap_or_default(), &value, source, site)
            }
        }
        value
    }

    /// Puts a value in a variable, or in a field of `this`, as a call that fills or changes its
    /// argument does.
    pub(super) fn store(&mut self, target: &Expr, value: Value, site: Site) {
        match &target.kind {
            ExprKind::Variable(symbol) => {
                let earlier = self
                    .now
                    .locals
                    .remove(symbol)
                    .filter(|_| !self.now.arms.is_empty());
                let value = match earlier {
                    Some(earlier) if !earlier.is_vague() => self.either(earlier, value),
                    _ => value,
                };
                self.now.locals.insert(*symbol, value);
            }
            ExprKind::Member { object, key, .. }
                if matches!(object.kind, ExprKind::This | ExprKind::Variable(_)) =>
            {
                let holder = self.value(object);
                self.write_member(&holder, key.text().unwrap_or_default(), &value, site);
            }
            _ => {}
        }
    }

    pub(super) fn add_item(&mut self, list: &Expr, items: &Value, item: Value, site: Site) {
        self.store(
            list,
            bounded(items.clone().or(Value::many(item.loosened()))),
            site,
        );
    }
}

/// Values can double at each step of a program. Those that have are given up on.
pub fn bounded(value: Value) -> Value {
    if value.is_larger_than(LARGEST_VALUE) {
        Value::Unknown
    } else {
        value
    }
}
