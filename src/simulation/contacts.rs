//! Answering the physics core's hooks: filtering pairs, and what the engine does around each
//! callback.

use super::{
    HostEvent,
    callbacks::{Extras, Reply},
    running::Running,
};
use crate::{
    frame::{EndReason, note},
    physics::{ContactId, EndCause, FixtureId, Hooks, Impulses, World},
    rules::Callback,
};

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
            self.begin_by_masks(id);
        } else {
            self.begin_by_flags(id);
        }
    }

    fn end(&mut self, id: ContactId, cause: EndCause) {
        let reason = match cause {
            EndCause::Parted => EndReason::Parted,
            EndCause::Filtered => EndReason::Filtered,
            EndCause::Removed => self.sim.dispatch.removal.unwrap_or(EndReason::Destroyed),
        };
        let contact = self.world().contact(id);
        let serial = contact.serial();
        let reports = contact.notes & note::REPORTS != 0;
        let extras = Extras {
            end: Some(reason),
            impulses: None,
        };
        let reply = self.fire(id, Callback::End, extras);

        self.world().contact_mut(id).notes = 0;
        if reports {
            if reply != Reply::Threw {
                self.world().reset_contact_material(id);
            }
            self.tell(HostEvent::ContactOver(serial));
        }
    }

    #[inline]
    fn pre_solve(&mut self, id: ContactId) {
        if self.world().contact(id).notes & note::IGNORED != 0 {
            return;
        }
        let reply = self.fire(id, Callback::PreSolve, Extras::default());
        if reply == Reply::Refused {
            self.world().contact_mut(id).enabled = false;
        }
        self.follow_disabled(id, reply);
    }

    #[inline]
    fn post_solve(&mut self, id: ContactId, impulses: &Impulses) {
        if !self.sim.dispatch.awaiting_solve.is_empty() {
            self.sim.note_solve(id);
        }
        let extras = Extras {
            impulses: Some(impulses),
            end: None,
        };
        let reply = self.fire(id, Callback::PostSolve, extras);
        self.follow_disabled(id, reply);
    }
}

impl Running<'_> {
    /// Runs work on the world that may end contacts, so that their END can say why.
    pub fn removing(&mut self, reason: EndReason, work: impl FnOnce(&mut Self)) {
        let outer = self.sim.dispatch.removal.replace(reason);
        work(self);
        self.sim.dispatch.removal = outer;
    }

    /// Creator decides once, when the touch begins, whether the contact reports.
    fn begin_by_flags(&mut self, id: ContactId) {
        let frame = &mut self.sim.frame;
        let fixtures = frame.world.contact(id).fixtures();
        let reports = frame.new_contact_reports(fixtures);
        frame.world.contact_mut(id).notes = if reports { note::REPORTS } else { 0 };
        let reply = self.fire(id, Callback::Begin, Extras::default());
        self.follow_disabled(id, reply);
    }

    /// cocos2d-x decides once, when the overlap begins, whether it notifies and whom it pushes.
    fn begin_by_masks(&mut self, id: ContactId) {
        let frame = &mut self.sim.frame;
        let verdict = frame.mask_verdict(frame.world.contact(id).fixtures());
        let contact = frame.world.contact_mut(id);
        contact.notes = 0;
        if verdict.notifies {
            contact.notes |= note::REPORTS;
        }
        if !verdict.solid {
            contact.notes |= note::IGNORED;
        }
        contact.solid = verdict.collides();
        contact.pushes = verdict.pushed;

        let reply = self.fire(id, Callback::Begin, Extras::default());
        if reply == Reply::Refused {
            self.sim.ignore(id);
        }
    }

    /// Creator looks at its two flags after each callback of a contact that reports.
    #[inline]
    fn follow_disabled(&mut self, id: ContactId, reply: Reply) {
        let contact = self.world().contact_mut(id);
        if contact.notes & (note::DISABLED | note::DISABLED_ONCE) != 0 && reply != Reply::Threw {
            contact.enabled = false;
            contact.notes &= !note::DISABLED_ONCE;
        }
    }
}
