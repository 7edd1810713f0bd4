//! Reasons to pause a run.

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
        let is_under = |collider: ComponentId, top: &str| {
            let rest = frame
                .node(frame.component(collider).node)
                .path
                .strip_prefix(top);
            rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
        };
        let is_in = |collider, group: &Group| match frame.collider(collider) {
            Some(it) if frame.rules().filters_by_masks() => it.masks.category & group.bits() != 0,
            _ => frame.filtering_group(collider) == *group,
        };
        match self {
            Self::Any => true,
            Self::Node(path) => is_under(a, path) || is_under(b, path),
            Self::Pair([x, y]) => {
                (is_under(a, x) && is_under(b, y)) || (is_under(a, y) && is_under(b, x))
            }
            Self::Group(group) => is_in(a, group) || is_in(b, group),
        }
    }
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
                entry.normal_impulse().is_some_and(|it| it > *least)
                    && subject.covers(frame, entry.colliders)
            }
            Self::Probe(_) | Self::Finding => false,
        })
    }
}
