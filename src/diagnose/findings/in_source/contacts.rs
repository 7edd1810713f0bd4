//! What handlers do with their arguments.

use super::SourceCheck;
use crate::{
    diagnose::findings::{Finding, Rule, calls::JudgedCall},
    rules::{ContactCall, Group},
    script::reading::{Act, Assumption, ContactOperation, Fact, SharedKind, Site},
};

impl SourceCheck<'_> {
    pub(super) fn contact_use(&mut self, fact: &Fact) {
        let name = self.name(fact);
        match &fact.act {
            Act::Contact(operation) => self.contact_call(fact, *operation),
            Act::UseContact { guarded: false } if !self.index.rules.has_solver() => {
                let message = msg!("finding-no-contact", name = name);
                self.report_new(
                    fact,
                    Rule::CallbackArguments,
                    message,
                    msg!("advice-no-contact"),
                );
            }
            Act::OldArgumentOrder => {
                let message = msg!("finding-old-order", name = name);
                self.report_new(
                    fact,
                    Rule::CallbackArguments,
                    message,
                    msg!("advice-new-order"),
                );
            }
            Act::MissingContactField(field) => {
                let message = msg!("finding-missing-field", name = name, field = field);
                let advice = msg!("advice-use-arguments");
                self.report_new(fact, Rule::ContactFieldMissing, message, advice);
            }
            Act::Assumes(assumption) => self.assumed_order(fact, *assumption),
            Act::KeepShared { kind, read_at } => self.kept_shared_object(fact, *kind, *read_at),
            Act::Discard { groups, disables } => self.filter_in_callback(fact, *groups, *disables),
            Act::ImpactFromVelocity if self.index.is_box2d() => {
                let message = msg!("finding-damage-velocity", name = name);
                let advice = msg!("advice-use-impulse");
                self.report_new(fact, Rule::DamageFromVelocity, message, advice);
            }
            _ => {}
        }
    }

    fn contact_call(&mut self, fact: &Fact, operation: ContactOperation) {
        let Some(subscription) = self.index.reading.handling(fact) else {
            return;
        };
        // The values don't bear on the verdict.
        let call = match operation {
            ContactOperation::SetFriction => ContactCall::SetFriction(0.0),
            ContactOperation::SetRestitution => ContactCall::SetRestitution(0.0),
            ContactOperation::SetTangentSpeed => ContactCall::SetTangentSpeed(0.0),
            ContactOperation::Disable => ContactCall::SetDisabled(true),
            ContactOperation::DisableOnce => ContactCall::SetDisabledOnce(true),
            ContactOperation::GetImpulse => ContactCall::ReadImpulse,
        };
        let rules = self.index.rules;
        let judged = JudgedCall {
            name: self.name(fact),
            code: self.code(fact),
            call,
            callback: subscription.callback,
            verdict: call.verdict(rules, subscription.callback, true),
            used: None,
        };
        if let Some(finding) = judged.finding(rules) {
            self.report(fact, finding);
        }
    }

    fn assumed_order(&mut self, fact: &Fact, assumption: Assumption) {
        let name = self.name(fact);
        let (message, advice) = match assumption {
            Assumption::ArgumentOrder => (
                msg!("finding-assumes-arguments", name = name),
                msg!("advice-test-both"),
            ),
            Assumption::ContactSide => (
                msg!("finding-assumes-side", name = name),
                msg!("advice-use-arguments"),
            ),
            Assumption::NormalDirection => (
                msg!("finding-assumes-normal", name = name),
                msg!("advice-flip-normal"),
            ),
        };
        self.report_new(fact, Rule::AssumesColliderOrder, message, advice);
    }

    fn kept_shared_object(&mut self, fact: &Fact, kind: SharedKind, read_at: Site) {
        let name = self.name(fact);
        let message = match kind {
            SharedKind::Contact => msg!("finding-kept-contact", name = name),
            SharedKind::AreaResults => msg!("finding-kept-results", name = name),
            _ => msg!("finding-kept-manifold", name = name),
        };
        let mut finding = Finding::new(Rule::KeptSharedObject, message, msg!("advice-copy-values"));
        finding
            .related
            .push(self.related(read_at, msg!("related-read-here")));
        self.report(fact, finding);
    }

    /// The handler drops its contacts with some groups, where the matrix could have done so.
    fn filter_in_callback(&mut self, fact: &Fact, dropped_groups: u32, disables_contact: bool) {
        let index = self.index;
        let Some(subscribed) = self.subscribed_node(fact) else {
            return;
        };
        for id in self.nodes(fact, subscribed) {
            let node = index.node(id);
            let Some(collider) = node.colliders().next() else {
                continue;
            };
            // Merely returning early leaves the push, which the matrix would take away too.
            let still_pushes = index.is_box2d() && !disables_contact && !collider.sensor;
            let own_group = collider.group.or_body(node.body().map(|body| body.group));
            let needless_groups = index.matrix.mask(own_group) & dropped_groups;
            if still_pushes || needless_groups == 0 {
                continue;
            }
            let first_needless = Group::of_row(needless_groups.trailing_zeros() as usize);
            let own = index.matrix.label(own_group);
            let other = index.matrix.label(first_needless);
            let message = msg!(
                "finding-filter",
                name = self.name(fact),
                a = &own,
                b = &other
            );
            let advice = msg!("advice-untick", a = own, b = other);
            let finding = Finding::new(Rule::FilterInCallback, message, advice);
            self.report(fact, index.name_node(id, finding));
        }
    }
}
