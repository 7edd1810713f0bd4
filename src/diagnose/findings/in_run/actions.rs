//! Findings from the verdicts on what game code did.

use super::{FrameCheck, unapplied::Unapplied};
use crate::{
    diagnose::findings::{
        Finding, Rule,
        calls::{HandlerOwner, JudgedCall, removal_throws},
        lead::Lead,
        patches::Rewrite,
    },
    frame::{Action, ActionEntry, ActionTarget, Actor, ComponentId, NodeId},
    rules::{ContactCall, Locking, Verdict, calls_back_after_step},
    scene::{Conditions, Edit, Trigger},
};

impl<'a> FrameCheck<'a> {
    pub(super) fn action(&mut self, entry: &ActionEntry, unapplied: &mut Unapplied) {
        if entry.actor == Actor::User {
            return;
        }
        if self.awaits_apply(entry, unapplied) {
            return;
        }
        self.collider_before_body(entry);
        let finding = if let Action::Contact(_, call) = entry.action {
            self.filter_in_callback(entry, call)
                .or_else(|| self.contact_call(entry, call))
        } else {
            self.change_in_callback(entry)
                .or_else(|| self.ineffective_change(entry))
                .or_else(|| self.resized_node(entry))
        };
        if let Some(finding) = finding {
            self.report(entry.occasion, &entry.actor, finding);
        }
    }

    pub(super) fn doer(&self, entry: &ActionEntry) -> String {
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
            // Only old versions refuse this.
            Verdict::WorldLocked
                if matches!(
                    entry.action,
                    Action::Destroy(_) | Action::SetActive(_, false)
                ) =>
            {
                return self.removal_that_throws(entry);
            }
            // A node on its way to a pool is often tidied up, and that is not meant for its body.
            Verdict::PositionOverwritten | Verdict::ChangeMissed if self.has_left_scene(entry) => {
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
        if self
            .frame
            .rules()
            .release
            .version
            .is_some_and(calls_back_after_step)
        {
            let message = msg!(
                "finding-works-after-step",
                name = self.doer(entry),
                code = entry.action.describe(self.frame)
            );
            return Some(
                Finding::new(Rule::EngineVersion, message, msg!("advice-put-off")).into_note(),
            );
        }
        let finding = Finding::new(
            Rule::WorldChangedInCallback,
            message,
            msg!("advice-put-off"),
        );
        Some(finding.with_rewrite(Rewrite::PutOff(None)))
    }

    fn removal_that_throws(&self, entry: &ActionEntry) -> Option<Finding> {
        let [major, minor, patch] = self.frame.rules().release.version?;
        let version = format!("{major}.{minor}.{patch}");
        let finding = removal_throws(
            &self.doer(entry),
            &entry.action.describe(self.frame),
            &version,
        );
        Some(finding.with_rewrite(Rewrite::PutOff(None)))
    }

    fn has_left_scene(&self, entry: &ActionEntry) -> bool {
        let Some(ActionTarget::Node(node)) = entry.action.target() else {
            return false;
        };
        self.frame
            .find_node(node)
            .is_none_or(|node| !node.active_in_hierarchy)
    }

    /// A body is added to a node whose collider has loaded already.
    fn collider_before_body(&mut self, entry: &ActionEntry) {
        let frame = self.frame;
        let Action::AddComponent(node, added) = &entry.action else {
            return;
        };
        if added.as_body().is_none()
            || frame.find_node(*node).is_none()
            || !frame.rules().needs_listener_flag()
        {
            return;
        }
        let has_missed_it = |&id: &ComponentId| {
            frame.component(id).is_loaded && frame.body_of_collider(id).is_none()
        };
        let Some(collider) = frame.colliders_of(*node).find(has_missed_it) else {
            return;
        };
        let adds_collider = |earlier: &&ActionEntry| matches!(&earlier.action, Action::AddComponent(to, added) if to == node && added.as_collider().is_some());
        let blamed = self.actions().find(adds_collider).unwrap_or(entry);
        let message = msg!("finding-collider-first", name = self.name(collider));
        let mut finding =
            Finding::new(Rule::ColliderBeforeBody, message, msg!("advice-body-first"));
        if !frame.is_listening(frame.body_of(*node)) {
            finding = finding.into_note();
        }
        self.report(
            blamed.occasion,
            &blamed.actor,
            self.name_nodes(&[collider], finding),
        );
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
            // A collider's and a body's changes get some time for their `apply()` to come.
            Verdict::NeedsApply if matches!(entry.action, Action::Joint(..)) => {
                (Rule::NeedsApply, msg!("advice-apply-joint"))
            }
            Verdict::NeedsApply => (Rule::NeedsApply, msg!("advice-apply-to-each")),
            Verdict::NextOverlap | Verdict::GroupSticks => {
                (Rule::MaskChangeIgnored, msg!("advice-return-false"))
            }
            Verdict::OutOfRange | Verdict::OverLimit => {
                (Rule::NotSimulated, msg!("advice-check-in-engine"))
            }
            _ => return None,
        };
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
        if entry.verdict == Verdict::NoImpulse && matches!(entry.actor, Actor::Script(_)) {
            finding.lead = Some(Lead::NullImpulse);
        }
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
