//! The contact that a handler is given, and the other objects that the engine fills anew for each
//! use.

use super::{Follower, Value, calls::Call};
use crate::script::reading::{
    Act, ColliderPick, ContactOperation, ContactSide, Root, ShapeFilter, SharedKind, Site,
};

impl Follower<'_> {
    /// Something inside the value is read.
    pub(super) fn note_read(&mut self, value: &Value, read_at: Site) {
        let (kind, kept_at) = match *value {
            Value::Kept(kind, kept_at) => (kind, Some(kept_at)),
            Value::Shared(SharedKind::AreaResults, query) => {
                let is_stale = query < self.now.area_queries.len();
                (
                    SharedKind::AreaResults,
                    self.now
                        .area_queries
                        .get(query - 1)
                        .copied()
                        .filter(|_| is_stale),
                )
            }
            Value::Shared(kind, _) => (kind, self.now.waited_at),
            _ => return,
        };
        match kept_at {
            Some(site) => self.note(site, Act::KeepShared { kind, read_at }),
            None if kind == SharedKind::Contact => {
                self.note(
                    read_at,
                    Act::UseContact {
                        guarded: self.now.habits.checked_for_contact,
                    },
                );
            }
            None => {}
        }
    }

    pub(super) fn shared_property(&mut self, kind: SharedKind, name: &str, site: Site) -> Value {
        match (kind, name) {
            (SharedKind::Contact, "colliderA" | "colliderB") => {
                self.now.habits.read_contact_sides = true;
                let side = if name == "colliderA" {
                    ContactSide::A
                } else {
                    ContactSide::B
                };
                Value::Collider(
                    Root::Touched(side).into(),
                    ColliderPick::Any(ShapeFilter::Any),
                )
            }
            (SharedKind::Contact, "selfCollider" | "otherCollider") => {
                self.note(site, Act::MissingContactField(name.to_owned()));
                Value::Unknown
            }
            (SharedKind::Manifold, "normal") => Value::Shared(SharedKind::Normal, 0),
            (SharedKind::Manifold, "points" | "localPoint" | "localNormal") => {
                Value::Shared(kind, 0)
            }
            (SharedKind::Manifold, "separations" | "normalImpulses" | "tangentImpulses") => {
                Value::Shared(SharedKind::Numbers, 0)
            }
            (SharedKind::Normal, "x" | "y") => Value::NormalPart,
            _ => Value::Unknown,
        }
    }

    pub(super) fn set_contact_property(&mut self, name: &str, value: &Value, site: Site) {
        match name {
            _ if value.truth() == Some(false) => {}
            "disabled" => self.note(site, Act::Contact(ContactOperation::Disable)),
            "disabledOnce" => self.note(site, Act::Contact(ContactOperation::DisableOnce)),
            _ => {}
        }
    }

    pub(super) fn contact_call(&mut self, call: &Call) -> Value {
        let made = match call.name {
            "setFriction" => Some(ContactOperation::SetFriction),
            "setRestitution" => Some(ContactOperation::SetRestitution),
            "setTangentSpeed" => Some(ContactOperation::SetTangentSpeed),
            "getImpulse" => Some(ContactOperation::GetImpulse),
            _ => None,
        };
        made.into_iter()
            .for_each(|made| self.note(call.site, Act::Contact(made)));
        match call.name {
            "getImpulse" | "getManifold" | "getWorldManifold" => {
                Value::Shared(SharedKind::Manifold, 0)
            }
            _ => Value::Unknown,
        }
    }
}
