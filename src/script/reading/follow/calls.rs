//! Following calls.
//!
//! A call to one of the project's own functions is entered with its arguments' values, anew at each
//! call. So a helper says something different for each caller:
//!
//! ```ts
//! remove(node) { node.destroy(); }
//! this.remove(other.node);  // destroys the other's node
//! this.remove(this.node);   // destroys its own
//! ```
//!
//! Any other call goes to [`super::engine`].

use std::{mem, rc::Rc};

use super::{
    Closure, Interpreter, Value, engine::setter_named, state::ActiveCall, statements::Flow,
    work::is_log,
};
use crate::script::reading::{
    ClassId, NodeRef, Site,
    syntax::{Expr, ExprKind, FunctionId, Parameter},
};

const DEEPEST_CALL: usize = 14;

/// `receiver.name(arguments)`, with its parts worked out.
pub struct EvaluatedCall<'a> {
    /// Empty for a plain call.
    pub name: &'a str,
    pub receiver: Value,
    pub arguments: Vec<Value>,
    /// The code of each, for a call that changes its receiver or fills an argument.
    pub receiver_code: &'a Expr,
    pub argument_code: &'a [Expr],
    pub site: Site,
}

impl EvaluatedCall<'_> {
    /// An argument that was left out is `undefined`.
    pub fn argument(&self, index: usize) -> &Value {
        self.arguments.get(index).unwrap_or(&Value::Null)
    }

    pub fn arguments_after_first(&self) -> &[Value] {
        self.arguments.get(1..).unwrap_or_default()
    }
}

impl Interpreter<'_> {
    pub fn call(&mut self, callee: &Expr, arguments: &[Expr], site: Site) -> Value {
        let mut receiver = Value::Unknown;
        let mut receiver_code = callee;
        let function = match &callee.kind {
            ExprKind::Member(access) => {
                receiver_code = &access.object;
                receiver = self.evaluate(receiver_code);
                if self.is_contact_taken_along(receiver_code, &receiver)
                    && let Some(operation) = access.key.text().and_then(setter_named)
                {
                    self.evaluate_all(arguments);
                    self.record_contact_operation(operation, site);
                    return Value::Unknown;
                }
                self.read_member(&receiver, access, callee.site)
            }
            ExprKind::Super => {
                receiver = self.run.this.clone();
                self.super_constructor(site).unwrap_or_default()
            }
            _ => self.evaluate(callee),
        };
        let call = EvaluatedCall {
            name: callee.member_name().unwrap_or_default(),
            receiver,
            arguments: self.evaluate_all(arguments),
            receiver_code,
            argument_code: arguments,
            site,
        };
        for argument in &call.arguments {
            self.note_passed_to(argument, call.name);
        }
        if function.closure().is_none() && !is_log(&function) {
            for argument in &call.arguments {
                self.note_hits_lost(argument);
            }
        }
        let result = self.call_evaluated(&function, &call);
        self.note_call_made(&function, &call);
        result
    }

    fn call_evaluated(&mut self, function: &Value, call: &EvaluatedCall) -> Value {
        let site = call.site;
        match (function, &call.receiver) {
            (Value::Function(closure), _) => {
                // The project may have an event bus of its own, with `on` and `emit`.
                self.follow_game_event(call);
                self.call_closure(closure, &call.receiver, &call.arguments, site)
            }
            (_, Value::Function(closure)) => self.call_method_of_function(closure, call),
            (Value::External(name), _) => self.external_call(name, call),
            _ => {
                let result = self.engine_call(call);
                self.note_identity_call(call, &result);
                result
            }
        }
    }

    /// `new Class(arguments)`.
    pub fn construct(&mut self, class_code: &Expr, argument_code: &[Expr], site: Site) -> Value {
        let class = self.evaluate(class_code);
        let arguments = self.evaluate_all(argument_code);
        match class {
            Value::Class(class) => {
                let instance = self.classes.instance(class, NodeRef::UNKNOWN);
                if let Some(constructor) = self.classes.method(class, "constructor") {
                    self.call_function(constructor, instance.clone(), &arguments, site);
                }
                instance
            }
            Value::External(name) => {
                let call = EvaluatedCall {
                    name: "",
                    receiver: Value::Unknown,
                    arguments,
                    receiver_code: class_code,
                    argument_code,
                    site,
                };
                self.external_call(&name, &call)
            }
            _ => Value::Unknown,
        }
    }

    /// `bind` and `call`. Any other method is taken for `apply`.
    fn call_method_of_function(&mut self, closure: &Closure, call: &EvaluatedCall) -> Value {
        let this = call.argument(0);
        match call.name {
            "bind" => {
                let bound = Closure {
                    function: closure.function,
                    this: Some(closure.this.as_ref().unwrap_or(this).clone()),
                    made_at: call.site,
                    is_fresh: self.run.is_recording(),
                };
                Value::Function(Rc::new(bound)).bounded()
            }
            "call" => self.call_closure(closure, this, call.arguments_after_first(), call.site),
            _ => {
                let arguments = self.items_to_follow(call.argument(1));
                self.call_closure(closure, this, &arguments, call.site)
            }
        }
    }

    pub fn call_closure(
        &mut self,
        closure: &Closure,
        receiver: &Value,
        arguments: &[Value],
        site: Site,
    ) -> Value {
        let this = closure.this.as_ref().unwrap_or(receiver).clone();
        self.call_function(closure.function, this, arguments, site)
    }

    /// Enters the function, unless that is recursion or goes past a limit.
    pub fn call_function(
        &mut self,
        function: FunctionId,
        this: Value,
        arguments: &[Value],
        site: Site,
    ) -> Value {
        self.pass.called.insert(function);
        self.note_sides_passed(function, arguments);
        let is_recursive = self.run.stack.iter().any(|call| call.function == function);
        let result = if self.run.stack.len() >= DEEPEST_CALL || self.run.is_out_of_steps() {
            self.run.is_partial = true;
            Value::Unknown
        } else if is_recursive {
            // Nothing is missed, since its body is being followed already.
            Value::Unknown
        } else {
            self.enter(function, this, arguments, site)
        };
        self.refine_by_type(result, self.program.functions[function].returns.as_ref())
    }

    /// Follows a function's body, and gives what it returns.
    pub fn enter(
        &mut self,
        function: FunctionId,
        this: Value,
        arguments: &[Value],
        called_at: Site,
    ) -> Value {
        if self.run.is_recording() {
            self.pass.entered.insert(function);
        }
        let definition = &self.program.functions[function];
        self.bind_parameters(&definition.parameters, arguments);

        let callers_this = mem::replace(&mut self.run.this, this);
        let callers_result = self.run.returned.take();
        // An `await` only puts off the rest of its own function. The caller goes on at once.
        let callers_await = self.run.awaited_at;
        self.run.stack.push(ActiveCall {
            function,
            called_at,
        });

        let flow = self.follow_block(&definition.body);
        let result = self.run.returned.take().unwrap_or_default();

        self.run.stack.pop();
        self.run.this = callers_this;
        self.run.returned = callers_result;
        self.run.awaited_at = callers_await;

        if flow == Flow::Returns {
            result
        } else {
            // Some way through it ends without a `return`.
            result.widened()
        }
    }

    fn bind_parameters(&mut self, parameters: &[Parameter], arguments: &[Value]) {
        // Nothing is known of what a run's own function is given, but a caller that gives less
        // means `undefined`.
        let missing = if self.run.stack.is_empty() {
            Value::Unknown
        } else {
            Value::Null
        };
        for (index, parameter) in parameters.iter().enumerate() {
            let value = if index >= arguments.len() {
                missing.clone()
            } else if parameter.is_rest {
                Value::List(arguments[index..].into()).bounded()
            } else {
                arguments[index].clone()
            };
            let value = self.refine_by_type(value, parameter.declared.as_ref());
            self.run.locals.insert(parameter.symbol, value);
        }
    }

    /// Where `super` looks: the base of the class that the current function is written in.
    pub fn super_class(&self) -> Option<ClassId> {
        let current = self.run.stack.last()?.function;
        let home = self.program.functions[current].home?;
        self.classes.summaries[home].base
    }

    fn super_constructor(&self, site: Site) -> Option<Value> {
        let constructor = self.classes.method(self.super_class()?, "constructor")?;
        Some(Value::method(constructor, site))
    }
}
