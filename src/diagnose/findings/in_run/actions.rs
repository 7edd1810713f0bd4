//! Findings from the verdicts on what game code did.

use super::FrameCheck;
use crate::{
    diagnose::findings::{
        Finding, Rule,
        calls::{HandlerOwner, JudgedCall},
    },
    frame::{Action, ActionEntry, ActionTarget, Actor, ComponentId, NodeId},
    rules::{ContactCall, Locking, Verdict},
    scene::{Conditions, Edit, Trigger},
};

impl<'a> FrameCheck<'a> {
    pub(super) fn action(&mut self, entry: &ActionEntry) {
        if entry.actor == Actor::User {
            return;
        }
        let finding = if let Action::Contact(_, call) = entry.action {
            self.filter_in_callback(entry, call)
                .or_else(|| self.contact_call(entry, call))
        } else {
            self.change_in_callback(entry)
                .or_else(|| self.ineffective_change(entry))
        };
        if let Some(finding) = finding {
            self.report(entry.occasion, &entry.actor, finding);
        }
    }

    fn doer(&self, entry: &ActionEntry) -> String {
        self.actor_name(entry.occasion, &entry.actor)
    }

    /// A change that went wrong because the world was in the middle of a step.
    fn change_in_callback(&self, entry: &ActionEntry) -> Option<Finding> {
        let deactivates_body = match entry.action {
            Action::SetActive(node, false) => self.may_have_body_under(node),
            _ => false,
        };
        let refuses_body_changes = self.frame.rules().locking == Locking::RefusesBodyChanges;
        let message = match entry.verdict {
            // Only old versions refuse this. The exception is reported, and `engine-version` says why.
            Verdict::WorldLocked
                if matches!(entry.action, Action::Destroy(_))
                    && matches!(entry.actor, Actor::Script(_)) =>
            {
                return None;
            }
            Verdict::PositionOverwritten
            | Verdict::ChangeMissed
            | Verdict::WorldLocked
            | Verdict::SpawnInCallback
            | Verdict::BodyLocked => msg!(
                "finding-changed-in-callback",
                name = self.doer(entry),
                code = entry.action.describe(self.frame),
                reason = entry.verdict.reason()
            ),
            Verdict::AfterStep if deactivates_body && refuses_body_changes => msg!(
                "finding-deactivated-in-callback",
                name = self.doer(entry),
                code = entry.action.describe(self.frame)
            ),
            _ => return None,
        };
        Some(Finding::new(
            Rule::WorldChangedInCallback,
            message,
            msg!("advice-put-off"),
        ))
    }

    /// Of a node that has been freed since, it can't be told any more.
    fn may_have_body_under(&self, top: NodeId) -> bool {
        let frame = self.frame;
        frame.find_node(top).is_none()
            || frame.subtree(top).any(|node| frame.body_of(node).is_some())
    }

    /// A change that physics did not take up.
    fn ineffective_change(&self, entry: &ActionEntry) -> Option<Finding> {
        let (rule, advice) = match entry.verdict {
            Verdict::NeedsApply => (Rule::NeedsApply, msg!("advice-apply")),
            Verdict::ListenerLate => (Rule::ListenerLate, msg!("advice-apply")),
            Verdict::ColliderStaysBehind => {
                (Rule::ColliderWithoutBody, msg!("advice-add-animated-body"))
            }
            Verdict::NextOverlap | Verdict::GroupSticks => {
                (Rule::MaskChangeIgnored, msg!("advice-return-false"))
            }
            Verdict::OutOfRange | Verdict::OverLimit => {
                (Rule::NotSimulated, msg!("advice-check-in-engine"))
            }
            _ => return None,
        };
        if entry.actor == Actor::Script(None)
            && let Some(ActionTarget::Node(node)) = entry.action.target()
            && let Some(node) = self.frame.find_node(node)
        {
            // With no values in the message, all that one Layout moves is one finding.
            let message = msg!(
                "finding-engine-action",
                name = &*node.name,
                reason = entry.verdict.reason()
            );
            return Some(Finding::new(rule, message, advice));
        }
        let message = msg!(
            "finding-action",
            name = self.doer(entry),
            code = entry.action.describe(self.frame),
            reason = entry.verdict.reason()
        );
        Some(Finding::new(rule, message, advice))
    }

    fn contact_call(&self, entry: &ActionEntry, call: ContactCall) -> Option<Finding> {
        let callback = self.callback(entry.occasion)?.callback;
        let acting = self.acting_collider(entry.occasion, &entry.actor);
        let own_collider = acting.and_then(|id| self.frame.collider(id));
        let is_own_sensor = own_collider.is_some_and(|collider| collider.sensor);
        // A handler of every contact meets sensors too, and that is no mistake.
        if entry.verdict == Verdict::NeverSolved && !is_own_sensor {
            return None;
        }
        let judged = JudgedCall {
            name: &self.doer(entry),
            code: call.code(),
            call,
            callback,
            verdict: entry.verdict,
            used: entry.used,
        };
        let mut finding = judged.finding(self.frame.rules())?;
        // An edit can move a handler without code, but that would do a sensor no good.
        if let Actor::Handler {
            collider, handler, ..
        } = entry.actor
            && !finding.is_about_tutorial()
            && !is_own_sensor
            && let Some(owner) = self.owner_in_document(collider)
        {
            finding.edit = owner.edit_to_move(handler, call);
        }
        Some(finding)
    }

    /// The collider, or else the system. None if the collider was spawned or has gone.
    fn owner_in_document(&self, collider: Option<ComponentId>) -> Option<HandlerOwner<'a>> {
        let frame = self.frame;
        let Some(id) = collider else {
            return Some(HandlerOwner::System(frame.system_handlers()));
        };
        let node = frame.find_node(frame.find_component(id)?.node)?;
        if node.is_spawned {
            return None;
        }
        Some(HandlerOwner::Collider {
            node: &node.path,
            component: node
                .components
                .iter()
                .position(|&component| component == id)?,
            collider: frame.collider(id)?,
        })
    }

    /// A handler that does nothing but switch off every contact with one group, which the matrix
    /// could do instead.
    fn filter_in_callback(&self, entry: &ActionEntry, call: ContactCall) -> Option<Finding> {
        let frame = self.frame;
        let Actor::Handler {
            collider: Some(collider),
            handler,
            ..
        } = entry.actor
        else {
            return None;
        };
        let handler = frame.handlers_of(Some(collider)).get(handler)?;
        let other_group = handler.when.other_group?;
        let only_that_group = Conditions {
            other_group: Some(other_group),
            ..Conditions::default()
        };
        if handler.when != only_that_group || handler.then.len() != 1 {
            return None;
        }
        // PRE_SOLVE comes in every step, so there "once" is for good as well.
        let disables_for_good = call == ContactCall::SetDisabled(true)
            || (call == ContactCall::SetDisabledOnce(true) && handler.on == Trigger::PreSolve);
        if !disables_for_good || !entry.verdict.takes_hold() {
            return None;
        }

        let own_group = frame.group_of(collider);
        let edit = Edit::SetPair {
            first: own_group.row()?,
            second: other_group.row()?,
            meet: false,
        };
        let own = frame.matrix().label(own_group);
        let other = frame.matrix().label(other_group);
        let message = msg!(
            "finding-filter",
            name = self.doer(entry),
            a = &own,
            b = &other
        );
        let advice = msg!("advice-untick", a = own, b = other);
        Some(Finding::new(Rule::FilterInCallback, message, advice).with_edit(Some(edit)))
    }
}
