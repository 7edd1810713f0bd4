//! What a stretch of code does for the game, whether or not physics has a part in it.
//!
//! That tells what its author meant. A handler that can't fire is a loss if it takes a life away,
//! and none if it is the manual's stub.

use super::{Identities, ScriptRun};
use crate::script::reading::Site;

/// One statement that does something, and for which colliders.
#[derive(Clone, Debug)]
pub struct Work {
    pub kind: WorkKind,
    pub site: Site,
    /// What a handler has made sure of by then, of the other collider and of its own.
    pub for_other: Identities,
    pub for_own: Identities,
    /// The same, of a system handler's first and second argument.
    pub for_pair: [Identities; 2],
}

#[derive(Clone, Debug, PartialEq)]
pub enum WorkKind {
    Log,
    /// Gives the field or the variable of this name a value.
    Sets(String),
    /// Adds to it or takes from it, be it a number or a list.
    Counts(String),
    /// Changes the contact that is being handled.
    OnContact,
    Other,
}

impl WorkKind {
    pub fn field(&self) -> Option<&str> {
        match self {
            Self::Sets(field) | Self::Counts(field) => Some(field),
            _ => None,
        }
    }
}

impl Work {
    /// A line of the log counts only if it is meant for some colliders and not for others.
    pub fn is_real(&self) -> bool {
        self.kind != WorkKind::Log || !self.for_other.is_empty() || !self.for_own.is_empty()
    }
}

/// The least comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Effort {
    Nothing,
    OnlyLogs,
    Works,
}

impl ScriptRun {
    pub fn effort(&self) -> Effort {
        if self.work.iter().any(Work::is_real) {
            Effort::Works
        } else if self.work.is_empty() {
            Effort::Nothing
        } else {
            Effort::OnlyLogs
        }
    }
}
