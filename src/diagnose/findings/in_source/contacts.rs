//! What handlers do with their arguments.

use super::SourceCheck;
use crate::{
    diagnose::findings::{Finding, Rule, calls::Call},
    rules::{ContactCall, Group},
    script::reading::{self, Act, Assumption, Emitter, Fact, SharedKind},
};

impl SourceCheck<'_> {
    pub(super) fn contact_use(&mut self, fact: &Fact) {
        let (name, rules) = (self.name(fact), self.index.rules);
        match &fact.act {
            Act::Contact(call) => self.contact_call(fact, *call),
            Act::UseContact { guarded: false } if !rules.has_solver() => {
                self.report_new(
                    fact,
                    Rule::CallbackArguments,
                    msg!("finding-no-contact", name = name),
                    msg!("advice-no-contact"),
                );
            }
            Act::OldArgumentOrder => self.report_new(
                fact,
                Rule::CallbackArguments,
                msg!("finding-old-order", name = name),
                msg!("advice-new-order"),
            ),
            Act::MissingContactField(field) => {
                self.report_new(
                    fact,
                    Rule::ContactFieldMissing,
                    msg!("finding-missing-field", name = name, field = field),
                    msg!("advice-use-arguments"),
                );
            }
            Act::Assumes(assumption) => {
                let (message, fix) = match assumption {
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
                self.report_new(fact, Rule::AssumesColliderOrder, message, fix);
            }
            Act::KeepShared { kind, read_at } => {
                let message = match kind {
                    SharedKind::Contact => msg!("finding-kept-contact", name = name),
                    SharedKind::AreaResults => msg!("finding-kept-results", name = name),
                    _ => msg!("finding-kept-manifold", name = name),
                };
                let related = vec![self.related(*read_at, msg!("related-read-here"))];
                self.report(
                    fact,
                    Finding {
                        related,
                        ..Finding::new(Rule::KeptSharedObject, message, msg!("advice-copy-values"))
                    },
                );
            }
            Act::Discard { groups, disables } => self.discard(fact, *groups, *disables),
            Act::ImpactFromVelocity if self.index.is_box2d() => {
                self.report_new(
                    fact,
                    Rule::DamageFromVelocity,
                    msg!("finding-damage-velocity", name = name),
                    msg!("advice-use-impulse"),
                );
            }
            _ => {}
        }
    }

    fn contact_call(&mut self, fact: &Fact, call: reading::ContactOperation) {
        let Some(subscription) = self.index.reading.handling(fact) else {
            return;
        };
        // The values don't bear on the verdict.
        let call = match call {
            reading::ContactOperation::SetFriction => ContactCall::SetFriction(0.0),
            reading::ContactOperation::SetRestitution => ContactCall::SetRestitution(0.0),
            reading::ContactOperation::SetTangentSpeed => ContactCall::SetTangentSpeed(0.0),
            reading::ContactOperation::Disable => ContactCall::SetDisabled(true),
            reading::ContactOperation::DisableOnce => ContactCall::SetDisabledOnce(true),
            reading::ContactOperation::GetImpulse => ContactCall::ReadImpulse,
        };
        let (rules, callback) = (self.index.rules, subscription.callback);
        let verdict = call.verdict(rules, callback, true);
        let finding = Call {
            name: self.name(fact),
            code: self.code(fact),
            call,
            callback,
            verdict,
            used: None,
        }
        .finding(rules);
        finding
            .into_iter()
            .for_each(|finding| self.report(fact, finding));
    }

    /// Returning early leaves the push, which the matrix would take away too. So that counts only
    /// for a sensor.
    fn discard(&mut self, fact: &Fact, groups: u32, disables: bool) {
        let Some(Emitter::Collider(node, _)) =
            self.index.reading.handling(fact).map(|it| &it.emitter)
        else {
            return;
        };
        let matrix = &self.index.matrix;
        for id in self.nodes(fact, node) {
            let node = self.index.nodes[id].node;
            let Some(collider) = node
                .colliders()
                .next()
                .filter(|it| disables || it.sensor || !self.index.is_box2d())
            else {
                continue;
            };
            let own = collider.group.or_body(node.body().map(|body| body.group));
            if let other @ 1.. = matrix.mask(own) & groups {
                let (a, b) = (
                    matrix.label(own),
                    matrix.label(Group::of_row(other.trailing_zeros() as usize)),
                );
                let finding = Finding::new(
                    Rule::FilterInCallback,
                    msg!("finding-filter", name = self.name(fact), a = &a, b = &b),
                    msg!("advice-untick", a = a, b = b),
                );
                self.report(fact, self.index.name_node(id, finding));
            }
        }
    }
}
