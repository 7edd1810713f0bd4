//! The contact that a handler is given, and the other objects that the engine fills anew for each
//! use.
//!
//! Holding on to one of them is harmless. The mistake is to read it after its time, so that is when
//! the fact is recorded, though it points at the code that kept it:
//!
//! ```ts
//! hit(own, other, contact) { this.manifold = contact.getWorldManifold(); }  // kept here
//! update() { this.bounce(this.manifold.normal); }                           // read here
//! ```

use super::{EvaluatedCall, Interpreter, Value, copies::without_casts};
use crate::script::reading::{
    Act, ContactOperation, ContactSide, EntryPoint, SharedKind, Site,
    syntax::{Expr, ExprKind},
};

const REAL_MEMBERS: [&str; 14] = [
    "disabled",
    "disabledOnce",
    "getFriction",
    "getImpulse",
    "getManifold",
    "getRestitution",
    "getTangentSpeed",
    "getWorldManifold",
    "resetFriction",
    "resetRestitution",
    "setEnabled",
    "setFriction",
    "setRestitution",
    "setTangentSpeed",
];

/// Parts of the names that people expect a contact to have, in lower case.
const WORDS_OF_CONTACTS: [&str; 12] = [
    "collider",
    "disable",
    "enable",
    "friction",
    "ignore",
    "impulse",
    "manifold",
    "normal",
    "point",
    "restitution",
    "sensor",
    "tangent",
];

impl Interpreter<'_> {
    /// A member or an item of the value is read.
    pub fn note_read_inside(&mut self, value: &Value, read_at: Site) {
        let late_read = |kind| Act::KeepShared { kind, read_at };
        match *value {
            Value::Stale { kind, kept_at } => self.record(kept_at, late_read(kind)),
            Value::AreaResults { query } => {
                let is_overwritten = query + 1 < self.run.area_queries.len();
                if is_overwritten {
                    let asked_at = self.run.area_queries[query];
                    self.record(asked_at, late_read(SharedKind::AreaResults));
                }
            }
            Value::Shared(kind) => {
                if let Some(awaited_at) = self.run.awaited_at {
                    self.record(awaited_at, late_read(kind));
                } else if kind == SharedKind::Contact {
                    let guarded = self.run.handler.checked_for_contact;
                    self.record(read_at, Act::UseContact { guarded });
                }
            }
            _ => {}
        }
    }

    pub fn shared_property(&mut self, kind: SharedKind, name: &str, site: Site) -> Value {
        match (kind, name) {
            (SharedKind::Contact, "colliderA") => self.read_contact_side(ContactSide::A),
            (SharedKind::Contact, "colliderB") => self.read_contact_side(ContactSide::B),
            (SharedKind::Contact, _) => {
                self.note_contact_member(name, false, site);
                Value::Unknown
            }
            (SharedKind::Manifold, "length" | "forEach" | "map" | "some") => {
                self.run.handler.checks_manifold = true;
                Value::Unknown
            }
            (SharedKind::Manifold, "normal") => Value::Shared(SharedKind::Normal),
            (SharedKind::Manifold, "points" | "localPoint" | "localNormal") => {
                self.record(site, Act::ReadManifold);
                Value::Shared(SharedKind::Manifold)
            }
            (SharedKind::Manifold, "separations" | "normalImpulses" | "tangentImpulses") => {
                Value::Shared(SharedKind::Numbers)
            }
            (SharedKind::Normal, "x" | "y") => {
                self.record(site, Act::ReadManifold);
                Value::NormalCoordinate
            }
            _ => Value::Unknown,
        }
    }

    fn read_contact_side(&mut self, side: ContactSide) -> Value {
        self.run.handler.read_contact_sides = true;
        Value::contact_collider(side)
    }

    /// Games hang notes of their own on a contact, so only a name that sounds like the engine's
    /// counts as missing.
    fn note_contact_member(&mut self, name: &str, is_written: bool, site: Site) {
        let in_lower_case = name.to_ascii_lowercase();
        let sounds_real = WORDS_OF_CONTACTS
            .iter()
            .any(|word| in_lower_case.contains(word));
        if sounds_real && !REAL_MEMBERS.contains(&name) && !name.starts_with('_') {
            let name = name.to_owned();
            self.record(site, Act::MissingContactField { name, is_written });
        }
    }

    /// Whether this is a handler's own argument, but after an `await` or in a timer.
    pub fn is_contact_taken_along(&self, code: &Expr, value: &Value) -> bool {
        match (value, &without_casts(code).kind) {
            (Value::Shared(SharedKind::Contact), _) => self.run.awaited_at.is_some(),
            (Value::Stale { kind, .. }, ExprKind::Variable(symbol)) => {
                *kind == SharedKind::Contact && self.run.captured.contains(symbol)
            }
            _ => false,
        }
    }

    pub fn set_contact_property(&mut self, name: &str, value: &Value, site: Site) {
        let operation = match name {
            "disabled" => ContactOperation::Disable,
            "disabledOnce" => ContactOperation::DisableOnce,
            _ => return self.note_contact_member(name, true, site),
        };
        if value.truth() != Some(false) {
            self.record_contact_operation(operation, site);
        }
        if operation == ContactOperation::Disable {
            if value.truth() != Some(true) {
                self.record(site, Act::EnableContact);
            } else if self.depends_on_state() {
                self.record(site, Act::DisableByState);
            }
        }
    }

    pub fn record_contact_operation(&mut self, operation: ContactOperation, site: Site) {
        let is_late =
            self.run.awaited_at.is_some() || self.run.entry_point == Some(EntryPoint::Later);
        if is_late {
            self.record(site, Act::LateContact);
        } else {
            self.record(site, Act::Contact(operation));
        }
    }

    pub fn contact_call(&mut self, call: &EvaluatedCall) -> Value {
        if let Some(operation) = setter_named(call.name) {
            self.record_contact_operation(operation, call.site);
        }
        if call.name == "getImpulse" {
            self.record(call.site, Act::Contact(ContactOperation::GetImpulse));
        }
        match call.name {
            "getImpulse" | "getManifold" | "getWorldManifold" => {
                Value::Shared(SharedKind::Manifold)
            }
            _ => Value::Unknown,
        }
    }
}

pub fn setter_named(name: &str) -> Option<ContactOperation> {
    match name {
        "setFriction" => Some(ContactOperation::SetFriction),
        "setRestitution" => Some(ContactOperation::SetRestitution),
        "setTangentSpeed" => Some(ContactOperation::SetTangentSpeed),
        _ => None,
    }
}
