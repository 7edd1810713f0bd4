//! Following calls into the project's own functions, now or later.

use std::rc::Rc;

use super::{Closure, Follower, STEPS_PER_RUN, Task, Value, expressions::bounded};
use crate::script::reading::{
    ClassId, Emitter, EntryPoint, NodeRef, NodeStage, Root, Site,
    syntax::{Expr, ExprKind, FunctionId, FunctionKind},
};

const DEEPEST_CALL: usize = 14;

/// A call whose parts have been worked out.
pub struct Call<'a> {
    /// The method's name, or empty for a plain call.
    pub name: &'a str,
    pub holder: Value,
    pub object: &'a Expr,
    pub values: Vec<Value>,
    pub arguments: &'a [Expr],
    pub site: Site,
}

impl Call<'_> {
    pub fn value(&self, index: usize) -> &Value {
        self.values.get(index).unwrap_or(&Value::Null)
    }
}

impl Follower<'_> {
    pub(super) fn call(&mut self, callee: &Expr, arguments: &[Expr], site: Site) -> Value {
        let (object, holder, function) = match &callee.kind {
            ExprKind::Member {
                object,
                key,
                optional,
            } => {
                let holder = self.value(object);
                let function = self.member(&holder, object, key, *optional, callee.site);
                (&**object, holder, function)
            }
            ExprKind::Super => (callee, self.now.this.clone(), self.base_constructor(site)),
            _ => (callee, Value::Unknown, self.value(callee)),
        };
        let values = arguments
            .iter()
            .map(|argument| self.value(argument))
            .collect();
        let call = Call {
            name: callee.member_name().unwrap_or_default(),
            holder,
            object,
            values,
            arguments,
            site,
        };
        call.values
            .iter()
            .for_each(|value| self.note_damage(value, Some(call.name), false));
        match (&function, &call.holder) {
            (Value::Function(closure), _) => {
                self.note_game_event(&call);
                self.call_closure(closure, &call.holder, &call.values, site)
            }
            (_, Value::Function(closure)) => self.call_indirectly(closure, &call),
            (Value::Outside(name), _) => self.outside_call(name, &call),
            _ => self.engine_call(&call),
        }
    }

    /// `bind`, `call` and `apply`.
    fn call_indirectly(&mut self, closure: &Closure, call: &Call) -> Value {
        match call.name {
            "bind" => {
                let this = closure.this.clone().or(Some(call.value(0).clone()));
                let is_fresh = self.now.moment.is_some();
                bounded(Value::Function(Rc::new(Closure {
                    this,
                    made_at: call.site,
                    is_fresh,
                    ..*closure
                })))
            }
            "call" => self.call_closure(
                closure,
                call.value(0),
                call.values.get(1..).unwrap_or_default(),
                call.site,
            ),
            _ => self.call_closure(
                closure,
                call.value(0),
                &self.items_to_follow(call.value(1)),
                call.site,
            ),
        }
    }

    pub(super) fn call_closure(
        &mut self,
        closure: &Closure,
        holder: &Value,
        values: &[Value],
        site: Site,
    ) -> Value {
        self.call_function(
            closure.function,
            closure.this.as_ref().unwrap_or(holder).clone(),
            values,
            site,
        )
    }

    pub(super) fn call_function(
        &mut self,
        function: FunctionId,
        this: Value,
        values: &[Value],
        site: Site,
    ) -> Value {
        self.called.insert(function);
        self.note_passed(function, values);
        let is_recursive = self.now.stack.iter().any(|(outer, _)| *outer == function);
        let is_too_far = self.now.stack.len() >= DEEPEST_CALL || self.now.steps > STEPS_PER_RUN;
        self.now.is_partial |= is_too_far;
        let result = if is_recursive || is_too_far {
            Value::Unknown
        } else {
            self.enter(function, this, values, site)
        };
        self.as_type(result, self.program.functions[function].returns.as_ref())
    }

    pub(super) fn enter(
        &mut self,
        id: FunctionId,
        this: Value,
        values: &[Value],
        site: Site,
    ) -> Value {
        let function = &self.program.functions[id];
        if self.now.moment.is_some() {
            self.entered.insert(id);
        }
        // Nothing is known of what a run's own function is given, but a caller that gives less
        // means `undefined`.
        let missing = if self.now.stack.is_empty() {
            Value::Unknown
        } else {
            Value::Null
        };
        for (index, parameter) in function.parameters.iter().enumerate() {
            let value = match values.get(index..) {
                Some(rest @ [_, ..]) if parameter.is_rest => bounded(Value::List(rest.into())),
                Some([first, ..]) => first.clone(),
                _ => missing.clone(),
            };
            let value = self.as_type(value, parameter.declared.as_ref());
            self.now.locals.insert(parameter.symbol, value);
        }
        let outer = (
            std::mem::replace(&mut self.now.this, this),
            self.now.returned.take(),
            self.now.waited_at,
        );
        self.now.stack.push((id, site));
        let flow = self.block(&function.body);
        self.now.stack.pop();
        let result = self.now.returned.take().unwrap_or_default();
        (self.now.this, self.now.returned, self.now.waited_at) = outer;
        if flow == super::statements::Flow::Returns {
            result
        } else {
            result.loosened()
        }
    }

    pub(super) fn construct(&mut self, class: &Expr, arguments: &[Expr], site: Site) -> Value {
        let kind = self.value(class);
        let values: Vec<_> = arguments
            .iter()
            .map(|argument| self.value(argument))
            .collect();
        match &kind {
            Value::Class(class) => {
                let made = self.classes.instance(*class, NodeRef::UNKNOWN);
                if let Some(constructor) = self.classes.method(*class, "constructor") {
                    self.call_function(constructor, made.clone(), &values, site);
                }
                made
            }
            Value::Outside(name) => {
                let call = Call {
                    name: "",
                    holder: Value::Unknown,
                    object: class,
                    values,
                    arguments,
                    site,
                };
                self.outside_call(name, &call)
            }
            _ => Value::Unknown,
        }
    }

    /// A node that is in no scene yet.
    pub(super) fn new_node(&mut self, root: Root) -> Value {
        self.now.stages.insert(root.clone(), NodeStage::Detached);
        Value::Node(root.into())
    }

    /// Where `super` looks.
    pub(super) fn base_of_home(&self) -> Option<ClassId> {
        let (function, _) = self.now.stack.last()?;
        self.classes.described[self.program.functions[*function].home?].base
    }

    fn base_constructor(&self, made_at: Site) -> Value {
        let constructor = self
            .base_of_home()
            .and_then(|base| self.classes.method(base, "constructor"));
        let closure = |function| {
            Value::Function(Rc::new(Closure {
                function,
                this: None,
                made_at,
                is_fresh: false,
            }))
        };
        constructor.map(closure).unwrap_or_default()
    }

    /// Functions that are handed to the engine run in some later frame.
    pub(super) fn put_off_functions(&mut self, call: &Call, given: &[Value]) {
        for (index, value) in call.values.iter().enumerate() {
            let target = [call.value(index + 1), &call.holder]
                .into_iter()
                .find(|it| matches!(it, Value::Instance(..)));
            let callbacks = match value {
                Value::Object(options) => options.iter().map(|(_, option)| option).collect(),
                _ => vec![value],
            };
            for callback in callbacks {
                if let Value::Function(closure) = callback {
                    self.arrange(
                        closure,
                        target,
                        given.to_vec(),
                        EntryPoint::Later,
                        (call.site, None),
                    );
                }
            }
        }
    }

    pub(super) fn arrange(
        &mut self,
        closure: &Closure,
        target: Option<&Value>,
        arguments: Vec<Value>,
        moment: EntryPoint,
        (site, emitter): (Site, Option<Emitter>),
    ) {
        self.called.insert(closure.function);
        let this = closure
            .this
            .as_ref()
            .or(target)
            .cloned()
            .unwrap_or_default();
        let mut task = Task {
            arguments,
            ..Task::new(closure.function, this, moment)
        };
        let key = (
            closure.function,
            task.owner(),
            emitter.map(|emitter| (site, emitter)),
        );
        if self.now.moment.is_none() || !self.arranged.insert(key) {
            return;
        }
        if matches!(
            self.program.functions[closure.function].kind,
            FunctionKind::Arrow | FunctionKind::Nested
        ) {
            let captured = self.program.functions[closure.function].captures.iter();
            task.locals = captured
                .filter_map(|it| Some((*it, self.now.locals.get(it)?.kept(site))))
                .collect();
        }
        self.waiting.push_back(task);
    }
}
