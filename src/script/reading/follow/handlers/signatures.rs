//! What a function's name and parameters say that its author meant it for.
//!
//! Creator 3 calls a handler with `(own, other, contact)`, where 2.x put the contact first. Nothing
//! checks a handler's parameters, so only their names and types tell which order it expects.

use std::rc::Rc;

use super::{Interpreter, Value};
use crate::script::reading::{
    Act,
    syntax::{Function, FunctionId, Parameter},
};

/// What Creator 2.x and Unity call by name, in lower case.
const HANDLER_NAMES: [&str; 14] = [
    "onbegincontact",
    "onendcontact",
    "onpresolve",
    "onpostsolve",
    "oncollisionenter",
    "oncollisionstay",
    "oncollisionexit",
    "oncollisionenter2d",
    "oncollisionstay2d",
    "oncollisionexit2d",
    "ontriggerenter2d",
    "ontriggerstay2d",
    "ontriggerexit2d",
    "oncontactbegin",
];

impl Interpreter<'_> {
    /// Records it if a subscribed handler takes the contact first.
    pub fn check_parameter_order(&mut self, handler: FunctionId) {
        let function = &self.program.functions[handler];
        let Some(first) = function.parameters.first() else {
            return;
        };
        let is_contact = match self.engine_type_of(first) {
            Some(type_name) => type_name.ends_with("Contact"),
            None => first.name.trim_matches('_').eq_ignore_ascii_case("contact"),
        };
        if is_contact {
            self.record(function.site, Act::OldArgumentOrder);
        }
    }

    pub fn looks_like_handler(&mut self, name: &str, function: &Function) -> bool {
        let mut types = Vec::new();
        for parameter in &function.parameters {
            types.push(self.engine_type_of(parameter).unwrap_or_default());
        }
        if let [own, other, contact, ..] = types.as_slice()
            && own.ends_with("Collider2D")
            && other.ends_with("Collider2D")
            && contact.ends_with("Contact")
        {
            return true;
        }
        // A handler of 3D physics has one of the same names, and takes an `ICollisionEvent`.
        let is_of_3d = types.first().is_some_and(|first| first.ends_with("Event"));
        let name = name.trim_matches('_').to_ascii_lowercase();
        HANDLER_NAMES.contains(&name.as_str()) && !is_of_3d
    }

    /// The name of the engine class that a parameter is declared as.
    fn engine_type_of(&mut self, parameter: &Parameter) -> Option<Rc<str>> {
        let declared = parameter.declared.as_ref()?;
        match self.evaluate_outside_run(&declared.name, Value::Unknown) {
            Value::External(name) => Some(name),
            _ => None,
        }
    }
}
