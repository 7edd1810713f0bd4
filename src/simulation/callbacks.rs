//! Firing a contact callback: logging it, and telling each listener in the engine's order.

use std::{iter::once_with, mem::take};

use super::{Detail, HostEvent, Simulation, running::Running};
use crate::{
    frame::{CallbackEntry, ComponentId, EndReason, LogEntry},
    physics::{ContactId, Impulses},
    rules::{Callback, Listener, PIXELS_PER_METRE},
};

/// A callback that is heard uses up a cue for each of A, B and the system, whether the host is
/// called for them or not.
const CUES_PER_CALLBACK: u32 = 3;

/// A callback under way.
#[derive(Clone, Debug)]
pub(super) struct Emitting {
    pub entry: CallbackEntry,
    /// The builtin back end has none.
    pub contact: Option<ContactId>,
    /// The one that is being told.
    pub listener: Listener,
    pub logged_at: Option<usize>,
    /// An exception has left one of its listeners.
    pub has_thrown: bool,
    /// cocos2d-x: the last listener is the one being asked.
    pub has_last_word: bool,
    /// cocos2d-x: the last listener has said no.
    pub is_refused: bool,
    pub pending_ignore: Option<PendingIgnore>,
}

/// cocos2d-x 3.4: a call of `ignore()`, which counts only if the answer turns out to be no.
#[derive(Clone, Copy, Debug)]
pub(super) struct PendingIgnore {
    pub logged_at: Option<usize>,
}

/// What came back from the listeners.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reply {
    None,
    /// cocos2d-x's said no.
    Refused,
    /// What the engine does after the callback is left undone.
    Threw,
}

/// What only some of the callbacks have.
#[derive(Clone, Copy, Default)]
pub(super) struct Extras<'a> {
    pub impulses: Option<&'a Impulses>,
    pub end: Option<EndReason>,
}

impl Simulation {
    /// The innermost callback under way, with the contact's material as it is now.
    pub fn callback(&self) -> Option<CallbackEntry> {
        let emitting = self.dispatch.emitting.last()?;
        let mut entry = emitting.entry;
        if let Some(id) = emitting.contact {
            entry.material = self.frame.material(id);
        }
        Some(entry)
    }

    /// The collider whose listeners are being told of the callback under way. None for the
    /// system's.
    pub fn collider_being_told(&self) -> Option<ComponentId> {
        let emitting = self.dispatch.emitting.last()?;
        let [a, b] = emitting.entry.colliders;
        match emitting.listener {
            Listener::A => Some(a),
            Listener::B => Some(b),
            Listener::System => None,
        }
    }

    /// A contact that is touching, or whose callback is under way.
    pub fn contact_with_serial(&self, serial: u64) -> Option<ContactId> {
        if let Some(depth) = self.depth_of_callback(serial) {
            return self.dispatch.emitting[depth].contact;
        }
        let touch = self.frame.touches().find(|touch| touch.serial == serial)?;
        touch.contact
    }

    /// Where the contact's innermost callback is among those under way.
    pub(super) fn depth_of_callback(&self, serial: u64) -> Option<usize> {
        let mut under_way = self.dispatch.emitting.iter();
        under_way.rposition(|emitting| emitting.entry.serial == serial)
    }

    /// Kept out of line, so that a step which logs nothing stays small.
    #[inline(never)]
    fn log_callback(&mut self, id: ContactId, callback: Callback, extras: Extras<'_>) {
        // Unlike `push`, this makes room first, and so the entry is written in its place and not
        // copied there.
        let mut log = take(&mut self.frame.log);
        log.extend(once_with(|| {
            LogEntry::Callback(self.entry_for(id, callback, extras))
        }));
        self.frame.log = log;
    }

    #[inline(always)]
    fn entry_for(&self, id: ContactId, callback: Callback, extras: Extras<'_>) -> CallbackEntry {
        let frame = &self.frame;
        let contact = frame.world.contact(id);
        let a = frame.marks(contact.fixture_a());
        let b = frame.marks(contact.fixture_b());
        // The engine's `getImpulse()` scales the normal impulses only.
        let as_engine_gives = |impulses: &Impulses| Impulses {
            normal: [
                impulses.normal[0] * PIXELS_PER_METRE,
                impulses.normal[1] * PIXELS_PER_METRE,
            ],
            ..*impulses
        };
        CallbackEntry {
            number: self.dispatch.callbacks_fired,
            callback,
            phase: frame.phase(),
            sub_step: frame.sub_step,
            serial: contact.serial(),
            colliders: [a.collider, b.collider],
            pieces: [a.piece, b.piece],
            audience: frame.audience(id),
            sensor: contact.is_sensor(),
            manifold: frame.manifold(id),
            material: frame.material(id),
            impulses: extras.impulses.map(as_engine_gives),
            end: extras.end,
        }
    }

    #[inline]
    fn is_logged(&self, callback: Callback, is_heard: bool) -> bool {
        match self.watch.detail {
            Detail::Off => false,
            Detail::Heard => is_heard || matches!(callback, Callback::Begin | Callback::End),
            Detail::All => true,
        }
    }
}

impl Running<'_> {
    /// When nobody is interested, this only counts.
    #[inline]
    pub fn fire(&mut self, id: ContactId, callback: Callback, extras: Extras<'_>) -> Reply {
        let sim = &mut *self.sim;
        sim.dispatch.callbacks_fired += 1;
        let is_heard = sim.frame.audience(id).is_ok();
        if is_heard {
            sim.count_heard_callback(|frame| {
                frame.marks(frame.world.contact(id).fixture_b()).collider
            });
        }
        let has_listeners = is_heard
            && (self.hears_contacts
                || sim.has_handlers(id)
                || sim.frame.rules.release.bodiless_contact_throws);
        if has_listeners || sim.watch.snapshot_at.is_some() {
            let entry = sim.entry_for(id, callback, extras);
            return self.emit(entry, Some(id));
        }
        if sim.is_logged(callback, is_heard) {
            sim.log_callback(id, callback, extras);
        }
        if is_heard {
            sim.dispatch.cues.given += CUES_PER_CALLBACK;
        }
        Reply::None
    }

    /// Tells everyone who hears of the callback.
    #[inline(never)]
    pub fn emit(&mut self, entry: CallbackEntry, contact: Option<ContactId>) -> Reply {
        let is_heard = entry.audience.is_ok();
        let mut logged_at = None;
        if self.sim.is_logged(entry.callback, is_heard) {
            logged_at = Some(self.sim.log(LogEntry::Callback(entry)));
        }
        let depth = self.sim.dispatch.emitting.len();
        self.sim.dispatch.emitting.push(Emitting {
            entry,
            contact,
            listener: Listener::System,
            logged_at,
            has_thrown: false,
            has_last_word: true,
            is_refused: false,
            pending_ignore: None,
        });
        if is_heard {
            self.tell_listeners(&entry, depth);
        }

        let sim = &mut *self.sim;
        sim.settle_ignore();
        let emitting = &sim.dispatch.emitting[depth];
        let reply = if emitting.has_thrown {
            Reply::Threw
        } else if emitting.is_refused {
            Reply::Refused
        } else {
            Reply::None
        };
        sim.dispatch.emitting.truncate(depth);
        if sim.watch.snapshot_at == Some(entry.number) {
            sim.observed.snapshot = Some(Box::new(sim.frame.clone()));
        }
        if reply == Reply::Threw {
            sim.unwind();
        }
        reply
    }

    /// Handlers without code run before the host: for each listener in turn, or, where listeners
    /// answer, all of them first.
    fn tell_listeners(&mut self, entry: &CallbackEntry, depth: usize) {
        let rules = self.sim.frame.rules;
        if rules.listeners_answer() {
            self.run_answering_handlers(entry);
        }
        let mut unused_cues = CUES_PER_CALLBACK;
        for listener in entry.told(rules) {
            self.sim.throw_if_no_body(entry, listener);
            if self.sim.dispatch.emitting[depth].has_thrown {
                break;
            }
            self.sim.dispatch.emitting[depth].listener = listener;
            if !rules.listeners_answer() {
                self.run_handlers(entry, listener, None);
            }
            self.tell(HostEvent::Contact {
                callback: entry.callback,
                listener,
                serial: entry.serial,
                colliders: entry.colliders,
            });
            unused_cues -= 1;
            if self.sim.dispatch.emitting[depth].has_thrown {
                break;
            }
        }
        self.sim.dispatch.cues.given += unused_cues;
    }
}
