//! Calls: of the project's functions, of the engine's, and of those that we know nothing of.

use super::{Closure, Follower};
use crate::cocos2dx::{
    Span,
    constant::{Name, Operator},
    syntax::{Call, Callee, ExprKind, Path},
    terms::{Term, TermId},
};

/// A call, with its arguments worked out.
pub struct Calling<'p> {
    pub span: Span,
    pub call: &'p Call,
    pub arguments: Vec<TermId>,
}

impl<'p> Follower<'p> {
    pub(super) fn call(&mut self, call: &'p Call, span: Span) -> TermId {
        let receiver = match &call.callee {
            Callee::Named(_) => TermId::NIL,
            Callee::Method(value, _) | Callee::Value(value) => self.eval(value),
        };
        let calling = Calling {
            span,
            call,
            arguments: self.eval_all(&call.arguments),
        };
        match &call.callee {
            Callee::Named(path) => self.call_named(path, &calling),
            Callee::Method(_, name) => self.for_each_arm(receiver, &mut |this, receiver| {
                this.call_method(receiver, name, &calling)
            }),
            Callee::Value(callee) => match self.call_lua_field(callee, receiver, &calling) {
                Some(result) => result,
                None => self.call_value(receiver, &calling),
            },
        }
    }

    pub(super) fn call_value(&mut self, function: TermId, calling: &Calling<'p>) -> TermId {
        self.for_each_arm(function, &mut |this, arm| match this.as_closure(arm) {
            Some(closure) => this.call_closure(closure, calling.arguments.clone(), calling),
            None => this.unknown_call(calling),
        })
    }

    fn call_named(&mut self, path: &'p Path, calling: &Calling<'p>) -> TermId {
        if let Some(result) = self.call_engine_function(path, calling) {
            return result;
        }
        if path.scope.is_empty() && (self.is_lua() || self.variable(&path.name).is_some()) {
            if let Some(result) = self.call_lua_builtin(&path.name, calling) {
                return result;
            }
            let function = self.read_name(path, calling.span);
            return self.call_value(function, calling);
        }
        let arguments = &calling.arguments;
        let class = path.scope.last().and_then(|class| self.class_named(class));
        let is_own_method = match (self.frame.context.last(), &class) {
            (Some(own), None) => self.declares(own, &path.name),
            _ => false,
        };
        if is_own_method && let Some(this) = self.frame.this {
            return self.call_method(this, &path.name, calling);
        }
        if let Some(class) = class.as_ref().filter(|class| self.program.is_class(class))
            && &*path.name == "create"
            && arguments.is_empty()
            && self.overload(Some(class), "create", Some(0)).is_none()
        {
            return self.create_and_init(class, calling);
        }
        if let Some(function) = self.function_named(path, Some(arguments.len())) {
            // `Base::init()` goes on with the same object. A static function does not mind one.
            let closure = self.close_over(function, self.frame.this);
            return self.call_closure(closure, arguments.clone(), calling);
        }
        self.call_foreign(path, class, calling)
    }

    /// For a function that the project does not define.
    fn call_foreign(
        &mut self,
        path: &'p Path,
        class: Option<Name>,
        calling: &Calling<'p>,
    ) -> TermId {
        let name = &*path.name;
        match (name, &calling.arguments[..], &calling.call.arguments[..]) {
            ("swap", &[first, second], [first_target, second_target]) => {
                self.assign(first_target, second);
                self.assign(second_target, first);
                TermId::NIL
            }
            ("min" | "max", &[first, second], _) => {
                let is_less = self.terms.binary(Operator::Less, first, second);
                let is_less = self.terms.truth(is_less, false);
                if name == "min" {
                    self.terms.either(is_less, first, second)
                } else {
                    self.terms.either(is_less, second, first)
                }
            }
            ("move" | "forward" | "to_underlying" | "string", &[value], _) => value,
            (_, &[function, receiver, ..], _) if name == "bind" || name.contains("_CALLBACK_") => {
                self.bound(function, receiver)
            }
            _ if name.starts_with("create") || name.starts_with("new") => {
                let made = self.made_object(class.or(Some("Node".into())));
                self.note_picture(made, &calling.arguments);
                made
            }
            _ if self.program.is_class(name) || matches!(name, "Size" | "size") => {
                self.construct(&path.name, calling.arguments.clone())
            }
            // `uint32_t(mask)` and `Category(4)` are casts.
            (_, &[value], _) if name.ends_with("_t") || self.program.is_enum(name) => value,
            _ => match self.frame.this {
                Some(this) => self.call_engine_method(this, name, calling),
                None => self.unknown_call(calling),
            },
        }
    }

    pub(super) fn bound(&mut self, function: TermId, receiver: TermId) -> TermId {
        let Some(closure) = self.as_closure(function) else {
            return function;
        };
        self.closures.push(Closure {
            receiver: Some(receiver),
            ..self.closures[closure].clone()
        });
        self.terms.add(Term::Closure(self.closures.len() - 1))
    }

    /// It may set whatever it is given the address of.
    pub(super) fn unknown_call(&mut self, calling: &Calling<'p>) -> TermId {
        for (argument, &value) in calling.call.arguments.iter().zip(&calling.arguments) {
            self.note_handed_on(value);
            if matches!(argument.kind, ExprKind::Address(_)) && !self.terms.is_thing(value) {
                let unknown = self.terms.unknown();
                self.assign(argument, unknown);
            }
        }
        self.terms.unknown()
    }

    fn call_method(&mut self, receiver: TermId, name: &'p Name, calling: &Calling<'p>) -> TermId {
        if let Some(result) = self.call_shape_cache(name, calling) {
            return result;
        }
        if self.is_lua() {
            return self.call_lua_method(receiver, name, calling);
        }
        let count = Some(calling.arguments.len());
        let object = self.object_behind(receiver);
        let class = self.class_of(object);
        let mut method = class
            .as_ref()
            .and_then(|class| self.method(class, name, count));
        if method.is_none() && !self.is_made(receiver) && !is_engine_method(name) {
            let only = self.program.only_function_named(name);
            method = only.filter(|only| self.program.class_of(only).is_some());
        }
        if let Some(method) = method {
            let closure = self.close_over(method, Some(receiver));
            return self.call_closure(closure, calling.arguments.clone(), calling);
        }
        if let Some(class) = class.filter(|_| !self.is_made(receiver))
            && let Some(result) = self.call_overrides(receiver, &class, name, calling)
        {
            return result;
        }
        match (&**name, &calling.arguments[..]) {
            ("at", &[key]) => self.index(receiver, key),
            ("c_str", []) => receiver,
            _ => self.call_engine_method(receiver, name, calling),
        }
    }
}

/// A project may have one method of such a name, but most calls of that name are of the engine's.
pub fn is_engine_method(name: &str) -> bool {
    const NAMES: [&str; 12] = [
        "getNode",
        "getBody",
        "getTag",
        "setTag",
        "getName",
        "setName",
        "init",
        "update",
        "addChild",
        "addShape",
        "setGroup",
        "setDynamic",
    ];
    NAMES.contains(&name) || name.ends_with("Bitmask") || name.ends_with("PhysicsBody")
}
