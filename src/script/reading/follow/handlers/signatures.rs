//! What a function's name and parameters say that its author meant it for.
//!
//! Creator 3 calls a handler with `(own, other, contact)`, where 2.x put the contact first. Nothing
//! checks a handler's parameters, so only their names, their types and its use of them tell which
//! order it expects.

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

/// What a contact has, or is often taken to have, and a collider has not.
const CONTACT_MEMBERS: [&str; 14] = [
    "colliderA",
    "colliderB",
    "selfCollider",
    "otherCollider",
    "disabled",
    "disabledOnce",
    "getImpulse",
    "getManifold",
    "getWorldManifold",
    "isTouching",
    "setEnabled",
    "setFriction",
    "setRestitution",
    "setTangentSpeed",
];

fn is_named_contact(parameter: &Parameter) -> bool {
    parameter
        .name
        .trim_matches('_')
        .eq_ignore_ascii_case("contact")
}

/// Such as `self` or `selfCollider`.
fn is_named_as_own(parameter: &Parameter) -> bool {
    let name = parameter.name.trim_matches('_').to_ascii_lowercase();
    name == "me"
        || ["self", "own", "my", "this"]
            .iter()
            .any(|start| name.starts_with(start))
}

impl Interpreter<'_> {
    /// Records it if a subscribed handler takes the contact first, and the colliders after it.
    pub fn check_parameter_order(&mut self, handler: FunctionId) {
        let function = &self.program.functions[handler];
        let [first, rest @ ..] = function.parameters.as_slice() else {
            return;
        };
        if !self.is_declared_as_contact(first) {
            return;
        }
        // One wrong type or name does no harm, if the others are where Creator 3 puts them.
        let is_shifted = match rest {
            [] => false,
            [second] => is_named_as_own(second),
            [second, third, ..] => {
                let ends_in_contact = self.is_declared_as_contact(third) || is_named_contact(third);
                is_named_as_own(second) || !(is_named_as_own(first) || ends_in_contact)
            }
        };
        if is_shifted {
            self.record(function.site, Act::OldArgumentOrder);
        }
    }

    /// A member of a collider is used. If only a contact has one of that name, and the handler says
    /// that it takes the contact first, it has taken the one for the other.
    pub fn note_member_of_collider(&mut self, name: &str) {
        if !CONTACT_MEMBERS.contains(&name) || self.current_subscription().is_none() {
            return;
        }
        let Some(handler) = self.run.stack.first() else {
            return;
        };
        let function = &self.program.functions[handler.function];
        if let Some(first) = function.parameters.first()
            && self.is_declared_as_contact(first)
        {
            self.record(function.site, Act::OldArgumentOrder);
        }
    }

    fn is_declared_as_contact(&mut self, parameter: &Parameter) -> bool {
        match self.engine_type_of(parameter) {
            Some(type_name) => type_name.ends_with("Contact"),
            None => is_named_contact(parameter),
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
