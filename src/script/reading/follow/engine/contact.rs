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

use super::{EvaluatedCall, Interpreter, Value};
use crate::script::reading::{Act, ContactOperation, ContactSide, SharedKind, Site};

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
            (SharedKind::Contact, "selfCollider" | "otherCollider") => {
                self.record(site, Act::MissingContactField(name.to_owned()));
                Value::Unknown
            }
            (SharedKind::Manifold, "normal") => Value::Shared(SharedKind::Normal),
            (SharedKind::Manifold, "points" | "localPoint" | "localNormal") => {
                Value::Shared(SharedKind::Manifold)
            }
            (SharedKind::Manifold, "separations" | "normalImpulses" | "tangentImpulses") => {
                Value::Shared(SharedKind::Numbers)
            }
            (SharedKind::Normal, "x" | "y") => Value::NormalCoordinate,
            _ => Value::Unknown,
        }
    }

    fn read_contact_side(&mut self, side: ContactSide) -> Value {
        self.run.handler.read_contact_sides = true;
        Value::contact_collider(side)
    }

    pub fn set_contact_property(&mut self, name: &str, value: &Value, site: Site) {
        let operation = match name {
            "disabled" => ContactOperation::Disable,
            "disabledOnce" => ContactOperation::DisableOnce,
            _ => return,
        };
        let may_be_true = value.truth() != Some(false);
        if may_be_true {
            self.record(site, Act::Contact(operation));
        }
    }

    pub fn contact_call(&mut self, call: &EvaluatedCall) -> Value {
        if let Some(operation) = operation_of_method(call.name) {
            self.record(call.site, Act::Contact(operation));
        }
        match call.name {
            "getImpulse" | "getManifold" | "getWorldManifold" => {
                Value::Shared(SharedKind::Manifold)
            }
            _ => Value::Unknown,
        }
    }
}

fn operation_of_method(name: &str) -> Option<ContactOperation> {
    match name {
        "setFriction" => Some(ContactOperation::SetFriction),
        "setRestitution" => Some(ContactOperation::SetRestitution),
        "setTangentSpeed" => Some(ContactOperation::SetTangentSpeed),
        "getImpulse" => Some(ContactOperation::GetImpulse),
        _ => None,
    }
}
