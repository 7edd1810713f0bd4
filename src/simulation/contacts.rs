//! Answering the physics core's hooks: filtering pairs, and firing callbacks in the engine's order.

use super::{Detail, HostEvent, Simulation, running::Running};
use crate::{
    frame::{CallbackEntry, ComponentId, EndReason, LogEntry, note},
    physics::{ContactId, EndCause, FixtureId, Hooks, Impulses, World},
    rules::{self, Callback, Listener, PIXELS_PER_METRE},
};

/// A callback under way.
#[derive(Clone, Debug)]
pub(super) struct Emitting {
    pub entry: CallbackEntry,
    /// The builtin back end has none.
    pub contact: Option<ContactId>,
    pub listener: Listener,
    pub logged_at: Option<usize>,
    /// cocos2d-x: whether the last listener is the one being asked, and whether it has said no.
    pub has_last_word: bool,
    pub is_refused: bool,
    /// cocos2d-x 3.4: `ignore()` was called, with its entry in the log.
    pub pending_ignore: Option<Option<usize>>,
}

impl Simulation {
    /// The innermost callback under way, with the contact's material as it is now.
    pub fn callback(&self) -> Option<CallbackEntry> {
        let emitting = self.dispatch.emitting.last()?;
        let material = emitting
            .contact
            .map_or(emitting.entry.material, |id| self.frame.material(id));
        Some(CallbackEntry {
            material,
            ..emitting.entry
        })
    }

    /// The collider whose listeners are being told of the callback under way. None for the
    /// system's.
    pub fn collider_being_told(&self) -> Option<ComponentId> {
        let Emitting {
            entry, listener, ..
        } = self.dispatch.emitting.last()?;
        [Listener::A, Listener::B]
            .iter()
            .position(|side| side == listener)
            .map(|side| entry.colliders[side])
    }

    /// A contact that is touching, or whose callback is under way.
    pub fn contact_with_serial(&self, serial: u64) -> Option<ContactId> {
        match self
            .dispatch
            .emitting
            .iter()
            .rfind(|emitting| emitting.entry.serial == serial)
        {
            Some(emitting) => emitting.contact,
            None => {
                self.frame
                    .touches()
                    .find(|touch| touch.serial == serial)?
                    .contact
            }
        }
    }

    /// Kept out of line, so that a step which logs nothing stays small.
    #[inline(never)]
    fn log_callback(&mut self, id: ContactId, callback: Callback, firing: Firing<'_>) {
        let entry = self.entry_for(id, callback, firing);
        self.frame.log.push(LogEntry::Callback(entry));
    }

    #[inline(always)]
    fn entry_for(&self, id: ContactId, callback: Callback, occasion: Firing<'_>) -> CallbackEntry {
        let contact = self.frame.world.contact(id);
        let (a, b) = (
            self.frame.marks(contact.fixture_a()),
            self.frame.marks(contact.fixture_b()),
        );
        let in_pixels = |it: &Impulses| Impulses {
            normal: it.normal.map(|normal| normal * PIXELS_PER_METRE),
            ..*it
        };
        CallbackEntry {
            number: self.dispatch.callbacks_fired,
            callback,
            phase: self.frame.phase(),
            sub_step: self.frame.sub_step,
            serial: contact.serial(),
            colliders: [a.collider, b.collider],
            pieces: [a.piece, b.piece],
            audience: self.frame.audience(id),
            sensor: contact.is_sensor(),
            manifold: self.frame.manifold(id),
            material: self.frame.material(id),
            impulses: occasion.impulses.map(in_pixels),
            end: occasion.end,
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

#[derive(Clone, Copy, Default)]
struct Firing<'a> {
    impulses: Option<&'a Impulses>,
    end: Option<EndReason>,
}

impl Running<'_> {
    /// Returns whether cocos2d-x's listeners said no. When nobody is interested, this only counts.
    #[inline]
    fn fire(&mut self, id: ContactId, callback: Callback, firing: Firing<'_>) -> bool {
        self.sim.dispatch.callbacks_fired += 1;
        let is_heard = self.sim.frame.audience(id).is_ok();
        let has_listeners = is_heard
            && (self.hears_contacts
                || self
                    .sim
                    .has_handlers(self.sim.frame.world.contact(id).fixtures()));
        if has_listeners || self.sim.watch.snapshot_at.is_some() {
            return self.emit(self.sim.entry_for(id, callback, firing), Some(id));
        }
        if self.sim.is_logged(callback, is_heard) {
            self.sim.log_callback(id, callback, firing);
        }
        self.sim.dispatch.cues.given += 3 * u32::from(is_heard);
        false
    }

    /// Tells each listener in turn: first its handlers without code, then the host.
    #[inline(never)]
    pub fn emit(&mut self, entry: CallbackEntry, contact: Option<ContactId>) -> bool {
        let CallbackEntry {
            callback,
            serial,
            colliders,
            audience,
            ..
        } = entry;
        let logged_at = self.sim.is_logged(callback, audience.is_ok()).then(|| {
            self.sim.frame.log.push(LogEntry::Callback(entry));
            self.sim.frame.log.len() - 1
        });
        let listener = Listener::System;
        let depth = self.sim.dispatch.emitting.len();
        let (has_last_word, is_refused, pending_ignore) = (true, false, None);
        self.sim.dispatch.emitting.push(Emitting {
            entry,
            contact,
            listener,
            logged_at,
            has_last_word,
            is_refused,
            pending_ignore,
        });

        let mut silent_cues = 3 * u32::from(audience.is_ok());
        if self.sim.frame.rules.listeners_answer() && audience.is_ok() {
            self.run_listeners(&entry);
        }
        for listener in entry.told(self.sim.frame.rules) {
            self.sim.dispatch.emitting[depth].listener = listener;
            if !self.sim.frame.rules.listeners_answer() {
                self.run_handlers(&entry, listener, None);
            }
            self.tell(HostEvent::Contact {
                callback,
                listener,
                serial,
                colliders,
            });
            silent_cues -= 1;
        }
        self.sim.dispatch.cues.given += silent_cues;

        self.sim.settle_ignore();
        let is_refused = self
            .sim
            .dispatch
            .emitting
            .pop()
            .is_some_and(|emitting| emitting.is_refused);
        if self.sim.watch.snapshot_at == Some(entry.number) {
            self.sim.observed.snapshot = Some(Box::new(self.sim.frame.clone()));
        }
        is_refused
    }

    /// Creator looks at its two flags after each callback of a contact that reports.
    #[inline]
    fn follow_disabled(&mut self, id: ContactId) {
        let contact = self.sim.frame.world.contact_mut(id);
        if contact.notes & (note::DISABLED | note::DISABLED_ONCE) != 0 {
            contact.enabled = false;
            contact.notes &= !note::DISABLED_ONCE;
        }
    }

    /// cocos2d-x decides once, when the overlap begins.
    fn begin_masked(&mut self, id: ContactId) {
        let verdict = self
            .sim
            .frame
            .mask_verdict(self.sim.frame.world.contact(id).fixtures());
        let contact = self.sim.frame.world.contact_mut(id);
        contact.notes = if verdict.notifies { note::REPORTS } else { 0 }
            | if verdict.solid { 0 } else { note::IGNORED };
        (contact.solid, contact.pushes) = (verdict.collides(), verdict.pushed);
        if self.fire(id, Callback::Begin, Firing::default()) {
            self.sim.ignore(id);
        }
    }
}

impl Hooks for Running<'_> {
    #[inline]
    fn world(&mut self) -> &mut World {
        &mut self.sim.frame.world
    }

    #[inline]
    fn should_pair(&mut self, a: FixtureId, b: FixtureId) -> bool {
        self.sim.frame.filter_accepts([a, b])
    }

    fn begin(&mut self, id: ContactId) {
        if self.sim.frame.rules.filters_by_masks() {
            return self.begin_masked(id);
        }
        let reports = rules::reports(
            self.sim
                .frame
                .world
                .contact(id)
                .fixtures()
                .map(|it| self.sim.frame.marks(it).hearing),
        );
        self.sim.frame.world.contact_mut(id).notes = if reports { note::REPORTS } else { 0 };
        self.fire(id, Callback::Begin, Firing::default());
        self.follow_disabled(id);
    }

    fn end(&mut self, id: ContactId, cause: EndCause) {
        let end = match cause {
            EndCause::Parted => EndReason::Parted,
            EndCause::Filtered => EndReason::Filtered,
            EndCause::Removed => self.sim.dispatch.removal.unwrap_or(EndReason::Destroyed),
        };
        let (serial, reports) = (
            self.sim.frame.world.contact(id).serial(),
            self.sim.frame.world.contact(id).notes & note::REPORTS != 0,
        );
        self.fire(
            id,
            Callback::End,
            Firing {
                end: Some(end),
                impulses: None,
            },
        );
        self.sim.frame.world.contact_mut(id).notes = 0;
        if reports {
            self.sim.frame.world.reset_contact_material(id);
            self.tell(HostEvent::ContactOver(serial));
        }
    }

    #[inline]
    fn pre_solve(&mut self, id: ContactId) {
        if self.sim.frame.world.contact(id).notes & note::IGNORED == 0 {
            if self.fire(id, Callback::PreSolve, Firing::default()) {
                self.sim.frame.world.contact_mut(id).enabled = false;
            }
            self.follow_disabled(id);
        }
    }

    #[inline]
    fn post_solve(&mut self, id: ContactId, impulses: &Impulses) {
        if !self.sim.dispatch.awaiting_solve.is_empty() {
            self.sim.note_solve(id);
        }
        self.fire(
            id,
            Callback::PostSolve,
            Firing {
                impulses: Some(impulses),
                end: None,
            },
        );
        self.follow_disabled(id);
    }
}
