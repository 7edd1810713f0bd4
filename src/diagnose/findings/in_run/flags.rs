//! What handlers switch on or off, and that then says something else than the contacts do.

use std::collections::BTreeSet;

use super::{FrameCheck, other_than};
use crate::{
    diagnose::findings::{Finding, Rule, lead::Lead, traits::Traits},
    frame::{Action, ActionEntry, Actor, CallbackEntry, ComponentId},
    rules::{Callback, ContactCall},
    scene::{Deed, Trigger},
};

impl FrameCheck<'_> {
    pub(super) fn flags_and_disabled_contacts(&mut self) {
        let mut set_now = BTreeSet::new();
        for entry in self.actions() {
            if let Action::Contact(serial, ContactCall::SetDisabled(_)) = entry.action {
                set_now.insert(serial);
            }
            self.flag_of_handler_without_code(entry);
        }
        let handlers: Vec<_> = self.handlers_run().collect();
        for (remark, during) in handlers {
            let own = self.acting_collider(remark.occasion, &remark.actor);
            let finding = match during.callback {
                Callback::End => own.and_then(|own| self.ended_while_touching(own, during)),
                Callback::PreSolve
                    if during.material.disabled && !set_now.contains(&during.serial) =>
                {
                    let [a, b] = during.colliders.map(|id| self.name(id));
                    let message = msg!("finding-still-disabled", a = a, b = b);
                    let finding = Finding::new(
                        Rule::DisabledNeverCleared,
                        message,
                        msg!("advice-disable-once"),
                    );
                    Some(finding.with_lead(Lead::StillDisabled))
                }
                Callback::Begin if own.is_none() => Some(self.told_to_system(during)),
                _ => None,
            };
            if let Some(finding) = finding {
                self.report(remark.occasion, &remark.actor, finding);
            }
        }
    }

    /// None unless the collider still touches one that is like the one that it has left.
    fn ended_while_touching(&self, own: ComponentId, end: &CallbackEntry) -> Option<Finding> {
        let frame = self.frame;
        // A BEGIN after it sets the flag again.
        let begins_again = |later: &CallbackEntry| {
            later.number > end.number
                && later.callback == Callback::Begin
                && later.colliders.contains(&own)
        };
        if frame.callbacks().any(begins_again) {
            return None;
        }
        let left = Traits::in_frame(frame, other_than(own, end.colliders));
        let others = frame
            .touches_of(own)
            .map(|touch| other_than(own, touch.colliders));
        let staying = others
            .map(|other| Traits::in_frame(frame, other))
            .find(|other| other.is_like(&left))?;
        let message = msg!(
            "finding-flag-cleared",
            name = self.name(own),
            left = &left.name,
            staying = &staying.name
        );
        let has_contacts = frame.rules().has_solver();
        let finding = Finding::new(
            Rule::FlagForManyContacts,
            message,
            msg!("advice-count-contacts"),
        );
        Some(finding.with_lead(Lead::StillTouching {
            left,
            staying,
            has_contacts,
        }))
    }

    fn flag_of_handler_without_code(&mut self, entry: &ActionEntry) {
        let (Action::SetFlag(flag, value), Actor::Handler { collider, .. }) =
            (&entry.action, &entry.actor)
        else {
            return;
        };
        let Some(end) = self
            .callback(entry.occasion)
            .filter(|during| during.callback == Callback::End)
        else {
            return;
        };
        let opposite = Deed::SetFlag(flag.clone(), !value);
        let mut handlers = self.frame.handlers_of(*collider).iter();
        if !handlers.any(|handler| handler.on == Trigger::Begin && handler.then.contains(&opposite))
        {
            return;
        }
        // The system's flag is about the one that moves.
        let own = collider.or(end.colliders.into_iter().find(|&id| self.can_move(id)));
        if let Some(mut finding) = own.and_then(|own| self.ended_while_touching(own, end)) {
            finding.lead = None;
            self.report(entry.occasion, &entry.actor, finding);
        }
    }
}
