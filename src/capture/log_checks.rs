//! Checking that the ids in a log which came from outside are of something in its frame.

use crate::{
    frame::{ActionEntry, ActionTarget, Actor, ComponentId, Frame, LogEntry, Remark},
    rules::Verdict,
};

pub(super) fn is_sound(frame: &Frame, entry: &LogEntry) -> bool {
    let is_collider = |id: ComponentId| frame.collider(id).is_some();
    match entry {
        LogEntry::Callback(entry) => entry.colliders.into_iter().all(is_collider),
        LogEntry::Action(entry) => {
            is_sound_actor(frame, &entry.actor) && has_its_target(frame, entry)
        }
        LogEntry::Query(entry) => {
            is_sound_actor(frame, &entry.actor)
                && entry
                    .answer
                    .hits
                    .iter()
                    .all(|hit| is_collider(hit.collider))
                && entry.answer.point_taken_from.is_none_or(is_collider)
        }
        LogEntry::Remark(entry) => match entry.remark {
            Remark::Handler {
                collider: Some(id), ..
            } if id >= frame.next_component() => false,
            _ => is_sound_actor(frame, &entry.actor),
        },
    }
}

fn is_sound_actor(frame: &Frame, actor: &Actor) -> bool {
    match *actor {
        Actor::Handler {
            collider: Some(id), ..
        } => frame.collider(id).is_some(),
        Actor::Handler { collider: None, .. } | Actor::User | Actor::Script(_) => true,
    }
}

fn has_its_target(frame: &Frame, entry: &ActionEntry) -> bool {
    // Game code can name what was never there. These are the verdicts that it then gets.
    if matches!(entry.verdict, Verdict::Gone | Verdict::OverLimit) {
        return true;
    }
    match entry.action.target() {
        Some(ActionTarget::Node(node)) => node < frame.next_node(),
        Some(ActionTarget::Component(id)) => id < frame.next_component(),
        None => true,
    }
}
