//! Working out what an expression gives.
//!
//! [`Interpreter::evaluate`] is the heart of the interpreter. Literals and variables are handled
//! here, and each other kind of expression is handed to its own module. Evaluating also records
//! facts, so an expression is evaluated even where nothing needs its value.

use std::rc::Rc;

use super::{Closure, Interpreter, Value};
use crate::script::reading::{
    Site,
    syntax::{Expr, ExprKind, FunctionId, FunctionKind, Symbol},
};

/// Keeps the interpreter's own recursion within its stack.
const DEEPEST_EXPRESSION: usize = 1500;

impl Interpreter<'_> {
    pub fn evaluate(&mut self, expression: &Expr) -> Value {
        self.run.steps += 1;
        if self.depth >= DEEPEST_EXPRESSION {
            self.run.is_partial = true;
            return Value::Unknown;
        }
        self.depth += 1;
        let value = self.evaluate_by_kind(expression);
        self.depth -= 1;
        value
    }

    pub fn evaluate_all(&mut self, expressions: &[Expr]) -> Vec<Value> {
        expressions
            .iter()
            .map(|expression| self.evaluate(expression))
            .collect()
    }

    fn evaluate_by_kind(&mut self, expression: &Expr) -> Value {
        let site = expression.site;
        match &expression.kind {
            ExprKind::Null => Value::Null,
            ExprKind::Bool(truth) => Value::Bool(*truth),
            ExprKind::Number(number) => Value::Number(*number),
            ExprKind::Text(text) => Value::Text(text.as_str().into()),
            ExprKind::Variable(symbol) => self.variable(*symbol),
            ExprKind::Ambient(name) => Value::External(name.as_str().into()),
            ExprKind::Module(file) => Value::Module(*file),
            ExprKind::This | ExprKind::Super => self.run.this.clone(),
            ExprKind::Class(class) => Value::Class(*class),
            ExprKind::Function(function) => self.new_closure(*function, site),
            ExprKind::Object(fields) => self.object_literal(fields),
            ExprKind::List(items) => self.list_literal(items),
            ExprKind::Spread(list) => {
                let list = self.evaluate(list);
                self.note_hits_walked(&list);
                list.item()
            }
            ExprKind::Member(access) => {
                let object = self.evaluate(&access.object);
                self.read_member(&object, access, site)
            }
            ExprKind::Call(callee, arguments) => self.call(callee, arguments, site),
            ExprKind::New(class, arguments) => self.construct(class, arguments, site),
            ExprKind::Declare(symbol, initial) => {
                let value = self.evaluate(initial);
                self.run.locals.insert(*symbol, value);
                self.note_identity_kept(*symbol, initial);
                self.note_copy_kept(*symbol, initial);
                self.note_vector_named(*symbol, initial);
                Value::Unknown
            }
            ExprKind::Assign {
                target,
                operator,
                value,
            } => self.assign(target, *operator, value, site),
            ExprKind::Unary(operator, operand) => self.unary(*operator, operand),
            ExprKind::Binary(operator, operands) => self.binary(*operator, operands, site),
            ExprKind::Logical(operator, operands) => self.logical(*operator, operands),
            ExprKind::Conditional {
                test,
                then,
                otherwise,
            } => self.conditional(test, then, otherwise),
            ExprKind::Cast(inner, declared) => {
                let value = self.evaluate(inner);
                self.refine_by_type(value, Some(declared))
            }
            ExprKind::Await(promise) => {
                // A promise stands for what it gives.
                let value = self.evaluate(promise);
                self.run.awaited_at.get_or_insert(site);
                value
            }
            ExprKind::Sequence(parts) => self.evaluate_all(parts).pop().unwrap_or_default(),
            ExprKind::Opaque(parts) => {
                self.evaluate_all(parts);
                Value::Unknown
            }
        }
    }

    fn new_closure(&mut self, function: FunctionId, made_at: Site) -> Value {
        for &symbol in &self.program.functions[function].captures {
            self.note_variable_used(symbol);
        }
        let this = match self.program.functions[function].kind {
            FunctionKind::Arrow => Some(self.run.this.clone()),
            _ => None,
        };
        Value::Function(Rc::new(Closure {
            function,
            this,
            made_at,
            is_fresh: self.run.is_recording(),
        }))
    }

    fn object_literal(&mut self, fields: &[(String, Expr)]) -> Value {
        let fields = fields
            .iter()
            .map(|(name, field)| (name.clone(), self.evaluate(field)))
            .collect();
        Value::Object(fields).bounded()
    }

    fn list_literal(&mut self, items: &[Expr]) -> Value {
        let list = Value::List(self.evaluate_all(items).into()).bounded();
        let has_spread = items
            .iter()
            .any(|item| matches!(item.kind, ExprKind::Spread(_)));
        // An empty list is there to be filled, so its length is as unknown as a spread's.
        if items.is_empty() || has_spread {
            Value::collection_of(list.item())
        } else {
            list
        }
    }

    pub fn variable(&mut self, symbol: Symbol) -> Value {
        self.note_variable_used(symbol);
        let value = match self.run.locals.get(&symbol) {
            Some(local) => local.clone(),
            None if self.program.reassigned.contains(&symbol) => self.global(symbol).as_scratch(),
            None => self.global(symbol),
        };
        // A direction in a variable of this run is followed through each assignment.
        if self.program.reassigned.contains(&symbol) && value != Value::Direction {
            value.widened()
        } else {
            value
        }
    }

    /// A top-level variable is worked out when it is first needed.
    fn global(&mut self, symbol: Symbol) -> Value {
        if let Some(known) = self.globals.get(&symbol) {
            return known.clone();
        }
        let Some(initial) = self.program.globals.get(&symbol) else {
            return Value::Unknown;
        };
        // A constant that is defined by itself finds this, which ends the cycle.
        self.globals.insert(symbol, Value::Unknown);
        let value = self.evaluate_outside_run(initial, Value::Unknown);
        self.globals.insert(symbol, value.clone());
        value
    }
}
