//! Reasons to pause a run.

use super::story::group_bits;
use crate::{
    frame::{CallbackEntry, ComponentId, Frame},
    rules::{Callback, Group},
    scene::NodePath,
};

/// Whose callbacks are meant. A node stands for those below it too.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Subject {
    #[default]
    Any,
    Node(NodePath),
    Pair([NodePath; 2]),
    Group(Group),
}

impl Subject {
    pub fn covers(&self, frame: &Frame, [a, b]: [ComponentId; 2]) -> bool {
        match self {
            Self::Any => true,
            Self::Node(path) => is_under(frame, a, path) || is_under(frame, b, path),
            Self::Pair([first, second]) => {
                (is_under(frame, a, first) && is_under(frame, b, second))
                    || (is_under(frame, a, second) && is_under(frame, b, first))
            }
            Self::Group(group) => (group_bits(frame, a) | group_bits(frame, b)) & group.bits() != 0,
        }
    }
}

/// Whether the collider is on the node at this path, or below it.
fn is_under(frame: &Frame, collider: ComponentId, top: &str) -> bool {
    let path = &frame.node(frame.component(collider).node).path;
    path.strip_prefix(top)
        .is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}

#[derive(Clone, Debug, PartialEq)]
pub enum Breakpoint {
    Callback(Callback, Subject),
    /// Above this, as `getImpulse()` gives it.
    Impulse(f64, Subject),
    /// The probe of this name returns other colliders than in the frame before.
    Probe(String),
    Finding,
}

impl Breakpoint {
    /// The first callback of this frame that it stops at.
    pub fn callback_in<'a>(&self, frame: &'a Frame) -> Option<&'a CallbackEntry> {
        frame.callbacks().find(|entry| match self {
            Self::Callback(callback, subject) => {
                entry.callback == *callback && subject.covers(frame, entry.colliders)
            }
            Self::Impulse(least, subject) => {
                entry
                    .normal_impulse()
                    .is_some_and(|impulse| impulse > *least)
                    && subject.covers(frame, entry.colliders)
            }
            Self::Probe(_) | Self::Finding => false,
        })
    }
}
