//! Handler functions that are subscribed twice, are never taken off again, or lose their `this`.

use super::SourceCheck;
use crate::{
    diagnose::findings::{Finding, Rule, Severity, patches::Rewrite},
    rules::Callback,
    script::reading::{Act, Emitter, EntryPoint, Fact, HandlerFunction, NodeStage, Subscription},
};

impl SourceCheck<'_> {
    /// `on_and_off` are all the calls of those two in the subscription's class.
    pub(super) fn unsubscribing(
        &mut self,
        fact: &Fact,
        subscription: &Subscription,
        on_and_off: &[&Fact],
    ) {
        let Some(function) = &subscription.listener else {
            return;
        };
        if subscription.once {
            return;
        }
        let name = self.name(fact);
        let callback = subscription.callback;

        let is_twin = |other: &Fact| {
            subscribes_on_collider(other, callback, function) && !other.excludes(fact)
        };
        if subscription.emitter == Emitter::System
            && let Some(twin) = on_and_off.iter().find(|other| is_twin(other))
        {
            let message = msg!(
                "finding-collider-and-system",
                name = name,
                callback = callback.name()
            );
            let advice = msg!("advice-keep-one");
            let mut finding = Finding::new(Rule::HandlerRegisteredTwice, message, advice);
            finding
                .related
                .push(self.related(twin.site, msg!("related-also-here")));
            self.report_of_handler(fact, finding);
        }
        if !on_and_off
            .iter()
            .any(|other| unsubscribes(other, callback, function))
            && let Some(finding) = self.never_unsubscribed(fact, subscription, function)
        {
            self.report_of_handler(fact, finding);
        }
        if function.loses_this {
            let message = msg!(
                "finding-loses-this",
                name = name,
                callback = callback.name()
            );
            let finding = Finding::new(Rule::CallbackArguments, message, msg!("advice-pass-this"));
            self.report(fact, finding.with_rewrite(Rewrite::PassThis));
        }
    }

    /// None where a missing `off` does no harm, as in the manual's own pattern.
    fn never_unsubscribed(
        &self,
        fact: &Fact,
        subscription: &Subscription,
        function: &HandlerFunction,
    ) -> Option<Finding> {
        let name = self.name(fact);
        let callback = subscription.callback.name();
        let advice = msg!("advice-pair-off");

        // The engine ignores a function that it has already, but a fresh one is added each time.
        let entry_point = self.index.reading.runs[fact.run].moment;
        let is_repeated = matches!(entry_point, EntryPoint::Enable | EntryPoint::Update)
            && !fact.conditional
            && fact.stage == NodeStage::Live;
        if function.is_fresh && is_repeated {
            let message = msg!("finding-piles-up", name = name, callback = callback);
            let finding = Finding::new(Rule::HandlerRegisteredTwice, message, advice);
            // A node of a scene is mostly enabled only once, but a prefab's goes round a pool.
            let is_pooled = self
                .own_nodes(fact)
                .iter()
                .any(|&id| self.index.is_in_prefab(id));
            let happens_again = entry_point == EntryPoint::Update || is_pooled;
            return Some(if happens_again {
                finding
            } else {
                finding.into_note()
            });
        }
        // The system outlives the component, and with no target can't tell that it has gone.
        let is_on_system = subscription.emitter == Emitter::System;
        if function.is_closure && !subscription.has_target && is_on_system {
            let message = msg!("finding-closure-stays", name = name, callback = callback);
            return Some(
                Finding::new(Rule::MissingOff, message, advice).with_severity(Severity::Warning),
            );
        }
        None
    }
}

fn subscribes_on_collider(fact: &Fact, callback: Callback, function: &HandlerFunction) -> bool {
    let Some(subscription) = fact.subscription() else {
        return false;
    };
    let Some(subscribed) = &subscription.listener else {
        return false;
    };
    subscription.callback == callback
        && subscribed.declared_at == function.declared_at
        && matches!(subscription.emitter, Emitter::Collider(..))
}

/// An argument of `off` that was left out, or is not known, matches anything.
fn unsubscribes(fact: &Fact, callback: Callback, function: &HandlerFunction) -> bool {
    let Act::Unsubscribe {
        callback: given_callback,
        identity: given_function,
    } = fact.act
    else {
        return false;
    };
    // A function that is made anew each time is never the one that `off` is given.
    let is_same_function =
        given_function.is_none_or(|given| given == function.identity && !function.is_fresh);
    is_same_function && given_callback.is_none_or(|given| given == callback)
}
