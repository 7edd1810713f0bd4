//! What there is to say of a call on a contact, whether it was read or seen.

use super::{Finding, Rule, Severity, patches::Rewrite};
use crate::{
    message::Message,
    rules::{Callback, ContactCall, Outcome, RuleSet, Verdict},
    scene::{Collider, Component, Edit, Handler, Trigger},
};

/// A call on a contact, such as `setFriction`, and what became of it.
pub struct JudgedCall<'a> {
    /// The node or the script.
    pub name: &'a str,
    pub code: String,
    pub call: ContactCall,
    pub callback: Callback,
    pub verdict: Verdict,
    /// What the solver used instead, if that was seen.
    pub used: Option<f64>,
}

impl JudgedCall<'_> {
    pub fn finding(&self, rules: RuleSet) -> Option<Finding> {
        match self.verdict {
            Verdict::NoImpulse => Some(self.no_impulse(rules)),
            Verdict::NoContactObject | Verdict::Overwritten => None,
            // Putting things back as a touch ends is needless, but does what was meant.
            Verdict::ContactOver if is_undoing(self.call) => None,
            verdict => match verdict.outcome() {
                Outcome::TooLate => self.too_late(rules),
                Outcome::NoEffect | Outcome::Refused => Some(self.no_effect(rules)),
                Outcome::Applied | Outcome::Deferred => self.caveat(rules),
            },
        }
    }

    fn no_impulse(&self, rules: RuleSet) -> Finding {
        let callback = self.callback.name_under(rules);
        let message = msg!("finding-no-impulse", name = self.name, callback = callback);
        Finding::new(
            Rule::ImpulseOutsidePostSolve,
            message,
            self.advice_to_move(rules),
        )
    }

    fn too_late(&self, rules: RuleSet) -> Option<Finding> {
        let name = self.name;
        let code = &self.code;
        let callback = self.callback.name_under(rules);
        let message = match self.used {
            // The solver had that value anyway, so nothing was lost.
            Some(used) if self.call.asked() == Some(used) => return None,
            Some(used) => msg!(
                "finding-call-late-used",
                name = name,
                code = code,
                callback = callback,
                used = used
            ),
            None => msg!(
                "finding-call-late",
                name = name,
                code = code,
                callback = callback
            ),
        };
        Some(Finding::new(
            Rule::ContactCallNoEffect,
            message,
            self.advice_to_move(rules),
        ))
    }

    fn no_effect(&self, rules: RuleSet) -> Finding {
        let message = msg!(
            "finding-call-no-effect",
            name = self.name,
            code = &self.code,
            callback = self.callback.name_under(rules),
            reason = self.verdict.reason()
        );
        let would_work_elsewhere =
            self.callback != right_callback_for(self.call) && self.verdict != Verdict::NeverSolved;
        let advice = if would_work_elsewhere {
            self.advice_to_move(rules)
        } else {
            msg!("advice-remove-call")
        };
        Finding::new(Rule::ContactCallNoEffect, message, advice)
    }

    /// The call works, but only once, or although the tutorials say that it doesn't. What works is
    /// never more than a note.
    fn caveat(&self, rules: RuleSet) -> Option<Finding> {
        if self.callback == Callback::Begin && self.verdict == Verdict::OneSolveOnly {
            let message = msg!("finding-call-once", name = self.name, code = &self.code);
            let callback = Callback::PreSolve.name_under(rules);
            let advice = msg!("advice-call-each-step", callback = callback);
            return Some(Finding::new(Rule::ContactCallNoEffect, message, advice).into_note());
        }
        if rules.is_tutorial {
            return None;
        }
        let tutorial = rules.counterpart()?;
        if self.call.verdict(tutorial, self.callback, true) != Verdict::OnlyInPreSolve {
            return None;
        }
        let message = msg!(
            "finding-call-tutorial",
            name = self.name,
            code = &self.code,
            callback = self.callback.name_under(rules)
        );
        Some(Finding::new(Rule::ContactCallNoEffect, message, msg!("advice-none")).into_note())
    }

    fn advice_to_move(&self, rules: RuleSet) -> Message {
        let callback = right_callback_for(self.call).name_under(rules);
        msg!("advice-move-call", callback = callback)
    }
}

/// The callback in which a call does what it is meant for.
pub fn right_callback_for(call: ContactCall) -> Callback {
    if call == ContactCall::ReadImpulse {
        Callback::PostSolve
    } else {
        Callback::PreSolve
    }
}

fn is_undoing(call: ContactCall) -> bool {
    use ContactCall::{ResetFriction, ResetRestitution, SetDisabled, SetDisabledOnce};
    matches!(
        call,
        ResetFriction | ResetRestitution | SetDisabled(false) | SetDisabledOnce(false)
    )
}

/// What a list of handlers without code belongs to.
#[derive(Clone, Copy)]
pub enum HandlerOwner<'a> {
    /// The physics system, which has these handlers.
    System(&'a [Handler]),
    Collider {
        /// The path of its node.
        node: &'a str,
        /// Its place among the node's components.
        component: usize,
        collider: &'a Collider,
    },
}

impl<'a> HandlerOwner<'a> {
    pub fn handlers(self) -> &'a [Handler] {
        match self {
            Self::System(handlers) => handlers,
            Self::Collider { collider, .. } => &collider.handlers,
        }
    }

    /// The edit that moves a handler to the callback in which this call of its works. None if it
    /// is there already.
    pub fn edit_to_move(self, handler: usize, call: ContactCall) -> Option<Edit> {
        let trigger = Trigger::from(right_callback_for(call));
        if self.handlers().get(handler)?.on == trigger {
            return None;
        }
        let mut handlers = self.handlers().to_vec();
        handlers[handler].on = trigger;
        Some(match self {
            Self::System(_) => Edit::SetHandlers(handlers),
            Self::Collider {
                node,
                component,
                collider,
            } => Edit::ReplaceComponent {
                node: node.to_owned(),
                index: component,
                component: Component::Collider(Collider {
                    handlers,
                    ..collider.clone()
                }),
            },
        })
    }
}

/// A handler sets a collider's friction or restitution, where it needs the contact's.
pub fn surface_set_on_collider(name: &str, code: &str) -> Finding {
    let message = msg!("finding-surface-on-collider", name = name, code = code);
    Finding::new(
        Rule::ContactCallNoEffect,
        message,
        msg!("advice-set-on-contact"),
    )
    .with_rewrite(Rewrite::SetOnContact)
}

/// For code that switches a body off inside a callback, in a version that throws at that.
pub fn removal_throws(name: &str, code: &str, version: &str) -> Finding {
    let message = msg!(
        "finding-removal-throws",
        name = name,
        code = code,
        version = version
    );
    Finding::new(Rule::EngineVersion, message, msg!("advice-put-off"))
        .with_severity(Severity::Warning)
}
