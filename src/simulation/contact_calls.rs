//! Calls on a contact: carrying them out, and finding what the solver made of them.

use std::mem::discriminant;

use super::{Action, ContactMaterial, Simulation, contacts::note, transforms::in_range};
use crate::{
    geometry::right_of,
    physics::ContactId,
    rules::{Callback, ContactApi, ContactCall, PIXELS_PER_METRE, Solver, Verdict},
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
    pub(super) fn call_on_contact(&mut self, serial: u64, call: ContactCall, logged_at: Option<usize>) -> Verdict {
        let depth = self.emitting.iter().rposition(|emitting| emitting.entry.serial == serial);
        // A contact that was kept can be used between callbacks, with the effect of a call in BEGIN.
        let callback = depth.map_or(Callback::Begin, |depth| self.emitting[depth].entry.callback);
        let Some(id) = self.contact_with_serial(serial) else {
            return if self.rules.contact_api == ContactApi::None {
                Verdict::NoContactObject
            } else {
                Verdict::ContactOver
            };
        };
        if !in_range(call.asked()) || matches!(call, ContactCall::SetFriction(..0.0)) {
            return Verdict::OutOfRange;
        }
        let contact = self.world.contact(id);
        let verdict = call.verdict(self.rules, callback, contact.solid && !contact.is_sensor());
        if let Some(index) = logged_at.filter(|_| call.asked().is_some()) {
            self.await_solve(id, call, verdict, index, callback);
        }
        if verdict.takes_hold() { self.carry_out_call(id, call, depth, logged_at).unwrap_or(verdict) } else { verdict }
    }

    /// Returns a verdict if the call turns out otherwise than its callback suggests.
    fn carry_out_call(
        &mut self,
        id: ContactId,
        call: ContactCall,
        depth: Option<usize>,
        logged_at: Option<usize>,
    ) -> Option<Verdict> {
        let (before, unit) = (self.material(id), self.tangent_unit(id));
        let contact = self.world.contact_mut(id);
        let mut set_note =
            |note: u16, on: bool| contact.notes = if on { contact.notes | note } else { contact.notes & !note };
        match call {
            ContactCall::SetDisabled(on) => set_note(note::DISABLED, on),
            ContactCall::SetDisabledOnce(on) => set_note(note::DISABLED_ONCE, on),
            ContactCall::SetFriction(friction) => contact.friction = friction,
            ContactCall::SetRestitution(restitution) => contact.restitution = restitution,
            ContactCall::SetTangentSpeed(speed) => contact.tangent_speed = speed * unit,
            ContactCall::SetEnabled(on) => contact.enabled = on,
            ContactCall::ResetFriction | ContactCall::ResetRestitution => {
                let tangent_speed = contact.tangent_speed;
                self.world.reset_contact_material(id);
                let contact = self.world.contact_mut(id);
                contact.tangent_speed = tangent_speed;
                if call == ContactCall::ResetFriction {
                    contact.restitution = before.restitution;
                } else {
                    contact.friction = before.friction;
                }
            }
            ContactCall::ReadImpulse => {}
            ContactCall::ReturnFalse if !self.emitting[depth?].has_last_word => {
                return Some(Verdict::LaterListenerWins);
            }
            ContactCall::ReturnFalse => self.emitting[depth?].is_refused = true,
            ContactCall::Ignore if !self.rules.ignore_needs_false => self.ignore(id),
            ContactCall::Ignore => self.emitting[depth?].pending_ignore = Some(logged_at),
        }
        None
    }

    /// cocos2d-x: no push and no more callbacks until the two part.
    pub(super) fn ignore(&mut self, id: ContactId) {
        let contact = self.world.contact_mut(id);
        contact.notes |= note::IGNORED;
        contact.solid = false;
    }

    /// At the end of a callback: in cocos2d-x 3.4, `ignore()` counts only if the answer was no.
    pub(super) fn settle_ignore(&mut self) {
        let Some(emitting) = self.emitting.last() else { return };
        match (emitting.pending_ignore, emitting.contact) {
            (Some(_), Some(id)) if emitting.is_refused => self.ignore(id),
            (Some(Some(index)), _) => self.logged_action(index).verdict = Verdict::IgnoreNeedsFalse,
            _ => {}
        }
    }

    /// The core's tangent speed for each unit of the engine's. cocos2d-x's is a velocity along x, in points.
    fn tangent_unit(&self, id: ContactId) -> f64 {
        if self.rules.solver == Solver::Chipmunk {
            -right_of(self.world.world_manifold(id).normal).x / PIXELS_PER_METRE
        } else {
            1.0
        }
    }

    pub(super) fn tangent_speed_of(&self, id: ContactId) -> f64 {
        let speed = self.world.contact(id).tangent_speed;
        if speed == 0.0 { 0.0 } else { speed / self.tangent_unit(id) }
    }

    fn await_solve(&mut self, id: ContactId, call: ContactCall, verdict: Verdict, index: usize, callback: Callback) {
        let serial = self.world.contact(id).serial();
        if callback == Callback::PostSolve {
            let solved = self.emitting.iter().rfind(|emitting| emitting.entry.serial == serial);
            self.logged_action(index).used = solved.and_then(|emitting| value_of(call, emitting.entry.material));
            return;
        }
        let mut waiting = self.awaiting_solve.remove(&serial).unwrap_or_default();
        for &earlier in waiting.iter().filter(|_| verdict.takes_hold()) {
            let entry = self.logged_action(earlier);
            if matches!(entry.action, Action::Contact(_, old) if discriminant(&old) == discriminant(&call) && old != call)
                && entry.verdict.takes_hold()
            {
                entry.verdict = Verdict::Overwritten;
            }
        }
        waiting.push(index);
        self.awaiting_solve.insert(serial, waiting);
    }

    /// Writes what the solver has just used beside what was asked for.
    pub(super) fn note_solve(&mut self, id: ContactId) {
        for index in self.awaiting_solve.remove(&self.world.contact(id).serial()).unwrap_or_default() {
            let material = self.material(id);
            let entry = self.logged_action(index);
            if let Action::Contact(_, call) = entry.action {
                entry.used = value_of(call, material);
            }
        }
    }
}
