//! The scene's handlers without code, and what they have counted.

use std::{collections::BTreeMap, sync::Arc};

use super::{ComponentId, Frame};
use crate::{
    rules::ContactCall,
    scene::{Deed, Handler},
};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Handlers {
    pub on_system: Arc<[Handler]>,
    /// How often each handler that has a limit has run: by its collider, or else the system, and
    /// its place there.
    pub runs: BTreeMap<(Option<ComponentId>, usize), u32>,
    pub counters: BTreeMap<String, f64>,
    pub flags: BTreeMap<String, bool>,
}

impl Frame {
    /// The handlers of a collider, or else of the system.
    pub fn handlers_of(&self, owner: Option<ComponentId>) -> &[Handler] {
        match owner {
            Some(id) => self.collider(id).map_or(&[], |collider| &collider.handlers),
            None => &self.handlers.on_system,
        }
    }

    pub fn system_handlers(&self) -> &[Handler] {
        &self.handlers.on_system
    }

    pub fn counters(&self) -> &BTreeMap<String, f64> {
        &self.handlers.counters
    }

    pub fn flags(&self) -> &BTreeMap<String, bool> {
        &self.handlers.flags
    }
}

/// The call on the contact that a deed makes, if it makes one.
pub fn contact_call(deed: &Deed) -> Option<ContactCall> {
    match *deed {
        Deed::SetFriction(friction) => Some(ContactCall::SetFriction(friction)),
        Deed::SetRestitution(restitution) => Some(ContactCall::SetRestitution(restitution)),
        Deed::SetTangentSpeed(speed) => Some(ContactCall::SetTangentSpeed(speed)),
        Deed::Disable => Some(ContactCall::SetDisabled(true)),
        Deed::DisableOnce => Some(ContactCall::SetDisabledOnce(true)),
        Deed::ReadImpulse(_) => Some(ContactCall::ReadImpulse),
        Deed::ReturnFalse => Some(ContactCall::ReturnFalse),
        Deed::Ignore => Some(ContactCall::Ignore),
        _ => None,
    }
}
