//! Calls on a contact: carrying them out, and finding what the solver made of them.

use std::mem::discriminant;

use super::{Simulation, transforms::in_range};
use crate::{
    frame::{Action, ContactMaterial, note},
    physics::ContactId,
    rules::{Callback, ContactApi, ContactCall, Verdict},
};

fn value_of(call: ContactCall, material: ContactMaterial) -> Option<f64> {
    match call {
        ContactCall::SetFriction(_) => Some(material.friction),
        ContactCall::SetRestitution(_) => Some(material.restitution),
        ContactCall::SetTangentSpeed(_) => Some(material.tangent_speed),
        _ => None,
    }
}

impl Simulation {
    pub(super) fn call_on_contact(
        &mut self,
        serial: u64,
        call: ContactCall,
        logged_at: Option<usize>,
    ) -> Verdict {
        let depth = self
            .dispatch
            .emitting
            .iter()
            .rposition(|emitting| emitting.entry.serial == serial);
        // A contact that was kept can be used between callbacks, with the effect of a call in
        // BEGIN.
        let callback = depth.map_or(Callback::Begin, |depth| {
            self.dispatch.emitting[depth].entry.callback
        });
        let Some(id) = self.contact_with_serial(serial) else {
            return if self.frame.rules.contact_api == ContactApi::None {
                Verdict::NoContactObject
            } else {
                Verdict::ContactOver
            };
        };
        if !in_range(call.asked()) || matches!(call, ContactCall::SetFriction(..0.0)) {
            return Verdict::OutOfRange;
        }
        let contact = self.frame.world.contact(id);
        let verdict = call.verdict(
            self.frame.rules,
            callback,
            contact.solid && !contact.is_sensor(),
        );
        if let Some(index) = logged_at.filter(|_| call.asked().is_some()) {
            self.await_solve(id, call, verdict, index, callback);
        }
        if verdict.takes_hold() {
            self.carry_out_call(id, call, depth, logged_at)
                .unwrap_or(verdict)
        } else {
            verdict
        }
    }

    /// Returns a verdict if the call turns out otherwise than its callback suggests.
    fn carry_out_call(
        &mut self,
        id: ContactId,
        call: ContactCall,
        depth: Option<usize>,
        logged_at: Option<usize>,
    ) -> Option<Verdict> {
        let (before, unit) = (self.frame.material(id), self.frame.tangent_unit(id));
        let contact = self.frame.world.contact_mut(id);
        let mut set_note = |note: u16, on: bool| {
            contact.notes = if on {
                contact.notes | note
            } else {
                contact.notes & !note
            }
        };
        match call {
            ContactCall::SetDisabled(on) => set_note(note::DISABLED, on),
            ContactCall::SetDisabledOnce(on) => set_note(note::DISABLED_ONCE, on),
            ContactCall::SetFriction(friction) => contact.friction = friction,
            ContactCall::SetRestitution(restitution) => contact.restitution = restitution,
            ContactCall::SetTangentSpeed(speed) => contact.tangent_speed = speed * unit,
            ContactCall::SetEnabled(on) => contact.enabled = on,
            ContactCall::ResetFriction | ContactCall::ResetRestitution => {
                let tangent_speed = contact.tangent_speed;
                self.frame.world.reset_contact_material(id);
                let contact = self.frame.world.contact_mut(id);
                contact.tangent_speed = tangent_speed;
                if call == ContactCall::ResetFriction {
                    contact.restitution = before.restitution;
                } else {
                    contact.friction = before.friction;
                }
            }
            ContactCall::ReadImpulse => {}
            ContactCall::ReturnFalse if !self.dispatch.emitting[depth?].has_last_word => {
                return Some(Verdict::LaterListenerWins);
            }
            ContactCall::ReturnFalse => self.dispatch.emitting[depth?].is_refused = true,
            ContactCall::Ignore if !self.frame.rules.ignore_needs_false => self.ignore(id),
            ContactCall::Ignore => self.dispatch.emitting[depth?].pending_ignore = Some(logged_at),
        }
        None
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
        match (emitting.pending_ignore, emitting.contact) {
            (Some(_), Some(id)) if emitting.is_refused => self.ignore(id),
            (Some(Some(index)), _) => self.logged_action(index).verdict = Verdict::IgnoreNeedsFalse,
            _ => {}
        }
    }

    fn await_solve(
        &mut self,
        id: ContactId,
        call: ContactCall,
        verdict: Verdict,
        index: usize,
        callback: Callback,
    ) {
        let serial = self.frame.world.contact(id).serial();
        if callback == Callback::PostSolve {
            let solved = self
                .dispatch
                .emitting
                .iter()
                .rfind(|emitting| emitting.entry.serial == serial);
            self.logged_action(index).used =
                solved.and_then(|emitting| value_of(call, emitting.entry.material));
            return;
        }
        let mut waiting = self
            .dispatch
            .awaiting_solve
            .remove(&serial)
            .unwrap_or_default();
        for &earlier in waiting.iter().filter(|_| verdict.takes_hold()) {
            let entry = self.logged_action(earlier);
            if matches!(entry.action, Action::Contact(_, old) if discriminant(&old) == discriminant(&call) && old != call)
                && entry.verdict.takes_hold()
            {
                entry.verdict = Verdict::Overwritten;
            }
        }
        waiting.push(index);
        self.dispatch.awaiting_solve.insert(serial, waiting);
    }

    /// Writes what the solver has just used beside what was asked for.
    pub(super) fn note_solve(&mut self, id: ContactId) {
        for index in self
            .dispatch
            .awaiting_solve
            .remove(&self.frame.world.contact(id).serial())
            .unwrap_or_default()
        {
            let material = self.frame.material(id);
            let entry = self.logged_action(index);
            if let Action::Contact(_, call) = entry.action {
                entry.used = value_of(call, material);
            }
        }
    }
}
