//! Calls on a contact: carrying them out, and finding what the solver made of them.

use super::{Simulation, callbacks::PendingIgnore, in_range};
use crate::{
    frame::{Action, note},
    physics::{Contact, ContactId},
    rules::{Callback, ContactApi, ContactCall, Verdict},
};

fn is_in_range(call: ContactCall) -> bool {
    let is_negative_friction = matches!(call, ContactCall::SetFriction(friction) if friction < 0.0);
    in_range(call.asked()) && !is_negative_friction
}

fn set_note(contact: &mut Contact, note: u16, on: bool) {
    if on {
        contact.notes |= note;
    } else {
        contact.notes &= !note;
    }
}

impl Simulation {
    pub(super) fn call_on_contact(
        &mut self,
        serial: u64,
        call: ContactCall,
        logged_at: Option<usize>,
    ) -> Verdict {
        let rules = self.frame.rules;
        let Some(id) = self.contact_with_serial(serial) else {
            return if rules.contact_api == ContactApi::None {
                Verdict::NoContactObject
            } else {
                Verdict::ContactOver
            };
        };
        if !is_in_range(call) {
            return Verdict::OutOfRange;
        }
        let depth = self.depth_of_callback(serial);
        let callback = match depth {
            Some(depth) => self.dispatch.emitting[depth].entry.callback,
            // A contact that was kept can be used between callbacks, with the effect of a call in
            // BEGIN.
            None => Callback::Begin,
        };
        let contact = self.frame.world.contact(id);
        let is_solved = contact.solid && !contact.is_sensor();
        let verdict = call.verdict(rules, callback, is_solved);

        // The log shows a setter's value beside the one in the solve that it was meant for.
        if let Some(index) = logged_at
            && call.asked().is_some()
        {
            if let Some(depth) = depth
                && callback == Callback::PostSolve
            {
                let solved_with = self.dispatch.emitting[depth].entry.material;
                self.logged_action(index).used = solved_with.value_set_by(call);
            } else {
                self.await_solve(serial, call, verdict, index);
            }
        }

        if !verdict.takes_hold() {
            return verdict;
        }
        if let Some(depth) = depth
            && call == ContactCall::ReturnFalse
            && !self.dispatch.emitting[depth].has_last_word
        {
            return Verdict::LaterListenerWins;
        }
        self.carry_out_call(id, call, depth, logged_at);
        verdict
    }

    /// `depth` is that of the contact's callback, if one is under way.
    fn carry_out_call(
        &mut self,
        id: ContactId,
        call: ContactCall,
        depth: Option<usize>,
        logged_at: Option<usize>,
    ) {
        let tangent_unit = self.frame.tangent_unit(id);
        let contact = self.frame.world.contact_mut(id);
        match call {
            ContactCall::SetDisabled(on) => set_note(contact, note::DISABLED, on),
            ContactCall::SetDisabledOnce(on) => set_note(contact, note::DISABLED_ONCE, on),
            ContactCall::SetFriction(friction) => contact.friction = friction,
            ContactCall::SetRestitution(restitution) => contact.restitution = restitution,
            ContactCall::SetTangentSpeed(speed) => contact.tangent_speed = speed * tangent_unit,
            ContactCall::SetEnabled(on) => contact.enabled = on,
            ContactCall::ResetFriction | ContactCall::ResetRestitution => self.reset_one(id, call),
            ContactCall::ReadImpulse => {}
            ContactCall::ReturnFalse => {
                if let Some(depth) = depth {
                    self.dispatch.emitting[depth].is_refused = true;
                }
            }
            ContactCall::Ignore if self.frame.rules.ignore_needs_false => {
                if let Some(depth) = depth {
                    let emitting = &mut self.dispatch.emitting[depth];
                    emitting.pending_ignore = Some(PendingIgnore { logged_at });
                }
            }
            ContactCall::Ignore => self.ignore(id),
        }
    }

    /// The world resets the whole material, so the values that the call leaves alone are put back.
    fn reset_one(&mut self, id: ContactId, call: ContactCall) {
        let world = &mut self.frame.world;
        let &Contact {
            friction,
            restitution,
            tangent_speed,
            ..
        } = world.contact(id);
        world.reset_contact_material(id);
        let contact = world.contact_mut(id);
        contact.tangent_speed = tangent_speed;
        if call == ContactCall::ResetFriction {
            contact.restitution = restitution;
        } else {
            contact.friction = friction;
        }
    }

    /// cocos2d-x: no push and no more callbacks until the two part.
    pub(super) fn ignore(&mut self, id: ContactId) {
        let contact = self.frame.world.contact_mut(id);
        contact.notes |= note::IGNORED;
        contact.solid = false;
    }

    /// At the end of a callback: in cocos2d-x 3.4, `ignore()` counts only if the answer was no.
    pub(super) fn settle_ignore(&mut self) {
        let Some(emitting) = self.dispatch.emitting.last() else {
            return;
        };
        let Some(pending) = emitting.pending_ignore else {
            return;
        };
        if emitting.is_refused
            && let Some(id) = emitting.contact
        {
            self.ignore(id);
        } else if let Some(index) = pending.logged_at {
            self.logged_action(index).verdict = Verdict::IgnoreNeedsFalse;
        }
    }

    /// Keeps a setter's place in the log until the contact's next solve.
    fn await_solve(&mut self, serial: u64, call: ContactCall, verdict: Verdict, index: usize) {
        let awaiting = &mut self.dispatch.awaiting_solve;
        let mut waiting = awaiting.remove(&serial).unwrap_or_default();
        if verdict.takes_hold() {
            for &earlier in &waiting {
                self.logged_action(earlier).note_if_overwritten(call);
            }
        }
        waiting.push(index);
        self.dispatch.awaiting_solve.insert(serial, waiting);
    }

    /// Writes what the solver has just used beside what was asked for.
    pub(super) fn note_solve(&mut self, id: ContactId) {
        let serial = self.frame.world.contact(id).serial();
        let Some(waiting) = self.dispatch.awaiting_solve.remove(&serial) else {
            return;
        };
        let material = self.frame.material(id);
        for index in waiting {
            let entry = self.logged_action(index);
            if let Action::Contact(_, call) = entry.action {
                entry.used = material.value_set_by(call);
            }
        }
    }
}
