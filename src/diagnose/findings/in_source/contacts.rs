//! What handlers do with their arguments.

use super::SourceCheck;
use crate::{
    diagnose::findings::{
        Finding, Rule,
        calls::{JudgedCall, right_callback_for},
        confirming::disable_once,
        patches::Rewrite,
    },
    rules::{Callback, ContactCall, Group},
    script::reading::{
        Act, Assumption, ContactOperation, Fact, SharedKind, Site, Subscription, Work, WorkKind,
    },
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
                let finding =
                    Finding::new(Rule::CallbackArguments, message, msg!("advice-new-order"));
                self.report_of_handler(fact, finding.with_rewrite(Rewrite::ReorderParameters));
            }
            Act::MissingContactField {
                name: field,
                is_written,
            } => {
                self.report(fact, self.missing_field(fact, field, *is_written));
            }
            Act::LateContact if self.index.is_box2d() => self.late_call(fact),
            Act::ReturnFalse if self.index.is_box2d() => self.returned_false(fact),
            Act::DisableByState => self.disabled_by_state(fact),
            Act::ReadManifold if self.index.is_box2d() => self.manifold_of_sensor(fact),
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
        let Some(mut finding) = judged.finding(rules) else {
            return;
        };
        let run = &self.index.reading.runs[fact.run];
        if finding.is_alarm() {
            let right_callback = right_callback_for(call);
            let mut also_there = self.index.reading.handlers_in(run.owner, right_callback);
            let is_shared = also_there.any(|other| other.function == run.function);
            let is_handled = call == ContactCall::ReadImpulse && run.checks_manifold;
            // One method may serve several callbacks, and make the call count in one of them.
            if is_shared && (is_handled || call != ContactCall::ReadImpulse) {
                return;
            }
            // The rest of a handler would then run in every step.
            let is_all_it_does = call == ContactCall::ReadImpulse
                || run
                    .work
                    .iter()
                    .all(|work| matches!(work.kind, WorkKind::OnContact | WorkKind::Log));
            if is_all_it_does && !is_shared && subscription.callback != right_callback {
                finding.rewrite = Some(Rewrite::Resubscribe(subscription.event, right_callback));
            }
            if is_handled {
                finding = finding.into_note();
            }
        }
        self.report(fact, finding);
    }

    fn late_call(&mut self, fact: &Fact) {
        let message = msg!(
            "finding-call-after-callback",
            name = self.name(fact),
            code = self.code(fact)
        );
        let finding = Finding::new(
            Rule::ContactCallNoEffect,
            message,
            msg!("advice-call-at-once"),
        );
        self.report(fact, finding.with_rewrite(Rewrite::MoveBeforeAwait));
    }

    fn missing_field(&self, fact: &Fact, field: &str, is_written: bool) -> Finding {
        let name = self.name(fact);
        let message = if is_written {
            msg!("finding-missing-field-written", name = name, field = field)
        } else {
            msg!("finding-missing-field", name = name, field = field)
        };
        let flag = self
            .index
            .reading
            .handling(fact)
            .map_or("disabled", flag_to_pass_through);
        let renamed = |to: &str| {
            Rewrite::Replace(
                fact.site,
                self.index.reading.code(fact.site).replacen(field, to, 1),
            )
        };
        let in_lower_case = field.to_ascii_lowercase();
        let (advice, rewrite) = match (field, is_written) {
            ("selfCollider", false) => {
                (msg!("advice-use-arguments"), Some(Rewrite::UseArgument(0)))
            }
            ("otherCollider", false) => {
                (msg!("advice-use-arguments"), Some(Rewrite::UseArgument(1)))
            }
            ("normal" | "points", false) => (
                msg!("advice-world-manifold"),
                Some(renamed(&format!("getWorldManifold().{field}"))),
            ),
            ("friction" | "restitution" | "tangentSpeed", true) => {
                (msg!("advice-set-on-contact"), Some(Rewrite::SetOnContact))
            }
            ("enabled" | "enable", true) => (
                msg!("advice-disable", flag = flag),
                Some(Rewrite::DisableOnFalse(flag)),
            ),
            (_, true) if in_lower_case.contains("disable") => {
                let flag = if in_lower_case.contains("once") {
                    "disabledOnce"
                } else {
                    "disabled"
                };
                (msg!("advice-disable", flag = flag), Some(renamed(flag)))
            }
            _ => (msg!("advice-contact-members"), None),
        };
        // A helper's parameters may be in any order.
        let rewrite =
            rewrite.filter(|rewrite| fact.via.is_none() || matches!(rewrite, Rewrite::Replace(..)));
        Finding::new(Rule::ContactFieldMissing, message, advice).with_rewrite(rewrite)
    }

    fn returned_false(&mut self, fact: &Fact) {
        let reading = self.index.reading;
        let Some(subscription) = reading.handling(fact) else {
            return;
        };
        let own = self.own_colliders(fact);
        let is_sensor = !own.is_empty() && own.iter().all(|saved| saved.collider.sensor);
        let work = &reading.runs[fact.run].work;
        let changes_contact = work.iter().any(|work| work.kind == WorkKind::OnContact);
        if is_sensor
            || changes_contact
            || matches!(subscription.callback, Callback::End | Callback::PostSolve)
        {
            return;
        }
        let flag = flag_to_pass_through(subscription);
        let message = msg!("finding-return-false", name = self.name(fact));
        let finding = Finding::new(
            Rule::ReturnFalseIgnored,
            message,
            msg!("advice-disable", flag = flag),
        )
        .with_rewrite(Rewrite::DisableOnFalse(flag));
        // With work after it, it may be no more than a way out.
        let is_way_out = work
            .iter()
            .any(|work| work.kind != WorkKind::Log && work.site > fact.site);
        self.report(
            fact,
            if is_way_out {
                finding.into_note()
            } else {
                finding
            },
        );
    }

    /// Whether it ever outlasts its reason, only a run can show.
    fn disabled_by_state(&mut self, fact: &Fact) {
        let reading = self.index.reading;
        let is_in_pre_solve = reading
            .handling(fact)
            .is_some_and(|found| found.callback == Callback::PreSolve);
        if is_in_pre_solve && reading.disabled_for_good(&reading.runs[fact.run]).is_some() {
            let message = msg!("finding-disabled-stays", name = self.name(fact));
            let finding = Finding::new(
                Rule::DisabledNeverCleared,
                message,
                msg!("advice-disable-once"),
            );
            self.report(
                fact,
                finding
                    .with_rewrite(disable_once(reading, fact))
                    .into_note(),
            );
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
        let mut finding = Finding::new(Rule::AssumesColliderOrder, message, advice);
        // Many pairs always come the same way round. Only a run can show one that is missed.
        if assumption == Assumption::ArgumentOrder {
            finding = finding.into_note();
        }
        self.report(fact, finding);
    }

    fn kept_shared_object(&mut self, fact: &Fact, kind: SharedKind, read_at: Site) {
        if kind == SharedKind::Contact && self.is_let_go_in_end(fact) {
            return;
        }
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

    /// A contact is good for as long as its two touch. So it may be kept in a field that END clears.
    fn is_let_go_in_end(&self, keeping: &Fact) -> bool {
        let reading = self.index.reading;
        let keeps = |work: &&Work| work.site.contains(keeping.site);
        reading.runs.iter().any(|run| {
            let Some(field) = run
                .work
                .iter()
                .find(keeps)
                .and_then(|work| work.kind.field())
            else {
                return false;
            };
            let ends = reading.handlers_in(run.owner, Callback::End);
            ends.flat_map(|end| &end.work)
                .any(|work| work.kind.field() == Some(field))
        })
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

/// PRE_SOLVE comes again in each step, and so can decide anew.
fn flag_to_pass_through(subscription: &Subscription) -> &'static str {
    match subscription.callback {
        Callback::PreSolve => "disabledOnce",
        _ => "disabled",
    }
}
