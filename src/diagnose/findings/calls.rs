//! What there is to say of a call on a contact, whether it was read or seen.

use super::{Finding, Rule};
use crate::{
    message::Message,
    rules::{Callback, ContactCall, Outcome, RuleSet, Verdict},
    scene::{Component, Edit, Handler, Trigger},
};

pub struct Call<'a> {
    /// The node or the script.
    pub name: &'a str,
    pub code: String,
    pub call: ContactCall,
    pub callback: Callback,
    pub verdict: Verdict,
    /// What the solver used instead, if that was seen.
    pub used: Option<f64>,
}

/// The callback in which a call does what it is meant for.
pub fn home_of(call: ContactCall) -> Callback {
    if call == ContactCall::ReadImpulse {
        Callback::PostSolve
    } else {
        Callback::PreSolve
    }
}

impl Call<'_> {
    pub fn finding(&self, rules: RuleSet) -> Option<Finding> {
        let Self { name, code, .. } = self;
        let (callback, home) = (
            self.callback.name_under(rules),
            home_of(self.call).name_under(rules),
        );
        let (reason, moving) = (
            self.verdict.reason(),
            msg!("advice-move-call", callback = home),
        );
        let found = |message: Message, fix: Message| {
            Some(Finding::new(Rule::ContactCallNoEffect, message, fix))
        };
        let in_tutorial = rules
            .counterpart()
            .map(|other| self.call.verdict(other, self.callback, true));
        match (self.verdict.outcome(), self.used) {
            _ if self.verdict == Verdict::NoImpulse => {
                let message = msg!("finding-no-impulse", name = *name, callback = callback);
                Some(Finding::new(Rule::ImpulseOutsidePostSolve, message, moving))
            }
            _ if matches!(
                self.verdict,
                Verdict::NoContactObject | Verdict::Overwritten
            ) =>
            {
                None
            }
            // Putting things back as a touch ends is needless, but does what was meant.
            _ if self.verdict == Verdict::ContactOver && is_undoing(self.call) => None,
            (Outcome::TooLate, Some(used)) if self.call.asked() == Some(used) => None,
            (Outcome::TooLate, Some(used)) => found(
                msg!(
                    "finding-call-late-used",
                    name = *name,
                    code = code,
                    callback = callback,
                    used = used
                ),
                moving,
            ),
            (Outcome::TooLate, None) => found(
                msg!(
                    "finding-call-late",
                    name = *name,
                    code = code,
                    callback = callback
                ),
                moving,
            ),
            (Outcome::NoEffect | Outcome::Refused, _) => {
                let is_misplaced =
                    self.callback != home_of(self.call) && self.verdict != Verdict::NeverSolved;
                let fix = if is_misplaced {
                    moving
                } else {
                    msg!("advice-remove-call")
                };
                found(
                    msg!(
                        "finding-call-no-effect",
                        name = *name,
                        code = code,
                        callback = callback,
                        reason = reason
                    ),
                    fix,
                )
            }
            _ if self.callback == Callback::Begin && self.verdict == Verdict::OneSolveOnly => {
                found(msg!("finding-call-once", name = *name, code = code), moving)
            }
            _ if !rules.is_tutorial && in_tutorial == Some(Verdict::OnlyInPreSolve) => {
                let message = msg!(
                    "finding-call-tutorial",
                    name = *name,
                    code = code,
                    callback = callback
                );
                found(message, msg!("advice-none")).map(Finding::into_note)
            }
            _ => None,
        }
    }
}

fn is_undoing(call: ContactCall) -> bool {
    use ContactCall::{ResetFriction, ResetRestitution, SetDisabled, SetDisabledOnce};
    matches!(
        call,
        ResetFriction | ResetRestitution | SetDisabled(false) | SetDisabledOnce(false)
    )
}

/// Moves a handler to the callback in which this call of its works.
fn moved(handlers: &[Handler], index: usize, call: ContactCall) -> Option<Vec<Handler>> {
    let mut handlers = handlers.to_vec();
    let (handler, home) = (handlers.get_mut(index)?, Trigger::from(home_of(call)));
    (std::mem::replace(&mut handler.on, home) != home).then_some(handlers)
}

/// A collider's node, its place among the node's components, and itself. None is the physics
/// system.
pub type Owner<'a> = Option<(&'a str, usize, &'a crate::scene::Collider)>;

pub fn moving_edit(
    owner: Owner<'_>,
    on_system: &[Handler],
    index: usize,
    call: ContactCall,
) -> Option<Edit> {
    Some(match owner {
        Some((node, place, collider)) => {
            let collider = crate::scene::Collider {
                handlers: moved(&collider.handlers, index, call)?,
                ..collider.clone()
            };
            Edit::ReplaceComponent {
                node: node.to_owned(),
                index: place,
                component: Component::Collider(collider),
            }
        }
        None => Edit::SetHandlers(moved(on_system, index, call)?),
    })
}
