//! Findings from the verdicts on what game code did, and from what the `cc` module noticed.

use super::FrameCheck;
use crate::{
    diagnose::findings::{
        Finding, Rule, Severity,
        calls::{Call, moving_edit},
    },
    frame::{Action, ActionEntry, Actor, ComponentId, Remark, RemarkEntry},
    rules::{ContactCall, Verdict},
    scene::{Conditions, Edit},
};

impl FrameCheck<'_> {
    pub(super) fn action(&mut self, entry: &ActionEntry) {
        let is_plain =
            entry.verdict == Verdict::Applied && !matches!(entry.action, Action::Contact(..));
        if entry.actor == Actor::User || is_plain {
            return;
        }
        let (name, verdict) = (
            self.speaker_name(entry.occasion, &entry.actor),
            entry.verdict,
        );
        let code = || entry.action.describe(self.frame);
        let changed = |rule, fix| {
            Finding::new(
                rule,
                msg!(
                    "finding-action",
                    name = &name,
                    code = code(),
                    reason = verdict.reason()
                ),
                fix,
            )
        };
        let finding = match (&entry.action, verdict) {
            (Action::Contact(_, call), _) => self
                .discarding(entry, *call, &name)
                .or_else(|| self.contact_call(entry, *call, &name)),
            (_, Verdict::NeedsApply) => Some(changed(Rule::NeedsApply, msg!("advice-apply"))),
            (_, Verdict::ListenerLate) => Some(changed(Rule::ListenerLate, msg!("advice-apply"))),
            (_, Verdict::ColliderStaysBehind) => Some(changed(
                Rule::ColliderWithoutBody,
                msg!("advice-add-animated-body"),
            )),
            (_, Verdict::NextOverlap | Verdict::GroupSticks) => Some(changed(
                Rule::MaskChangeIgnored,
                msg!("advice-return-false"),
            )),
            (_, Verdict::OutOfRange | Verdict::OverLimit) => {
                Some(changed(Rule::NotSimulated, msg!("advice-check-in-engine")))
            }
            (
                _,
                Verdict::PositionOverwritten
                | Verdict::ChangeMissed
                | Verdict::WorldLocked
                | Verdict::SpawnInCallback
                | Verdict::BodyLocked,
            ) => {
                let message = msg!(
                    "finding-changed-in-callback",
                    name = &name,
                    code = code(),
                    reason = verdict.reason()
                );
                Some(Finding::new(
                    Rule::WorldChangedInCallback,
                    message,
                    msg!("advice-put-off"),
                ))
            }
            (Action::SetActive(_, false), Verdict::AfterStep)
                if !self.frame.rules().filters_by_masks() =>
            {
                let message = msg!(
                    "finding-deactivated-in-callback",
                    name = &name,
                    code = code()
                );
                Some(Finding::new(
                    Rule::WorldChangedInCallback,
                    message,
                    msg!("advice-put-off"),
                ))
            }
            _ => None,
        };
        finding
            .into_iter()
            .for_each(|finding| self.report(entry.occasion, &entry.actor, finding));
    }

    fn contact_call(&self, entry: &ActionEntry, call: ContactCall, name: &str) -> Option<Finding> {
        let (frame, callback) = (self.frame, self.callback(entry.occasion)?.callback);
        // A handler of every contact meets sensors too, and that is no mistake.
        let is_own_sensor = self
            .speaker(entry.occasion, &entry.actor)
            .and_then(|id| frame.collider(id))
            .is_some_and(|it| it.sensor);
        let verdict =
            Some(entry.verdict).filter(|&it| it != Verdict::NeverSolved || is_own_sensor)?;
        let finding = Call {
            name,
            code: call.code(),
            call,
            callback,
            verdict,
            used: entry.used,
        }
        .finding(frame.rules())?;
        let Actor::Handler {
            collider, handler, ..
        } = entry.actor
        else {
            return Some(finding);
        };
        let owner = |id: ComponentId| {
            let node = frame
                .find_node(frame.find_component(id)?.node)
                .filter(|node| !node.is_spawned)?;
            Some((
                &*node.path,
                node.components.iter().position(|&each| each == id)?,
                frame.collider(id)?,
            ))
        };
        let is_movable = finding.severity != Severity::Note
            && !is_own_sensor
            && collider.is_none_or(|id| owner(id).is_some());
        Some(
            finding.with_edit(
                moving_edit(
                    collider.and_then(owner),
                    frame.system_handlers(),
                    handler,
                    call,
                )
                .filter(|_| is_movable),
            ),
        )
    }

    /// A handler that does nothing but switch off every contact with one group.
    fn discarding(&self, entry: &ActionEntry, call: ContactCall, name: &str) -> Option<Finding> {
        let (
            Actor::Handler {
                collider: Some(own),
                handler,
                ..
            },
            frame,
        ) = (&entry.actor, self.frame)
        else {
            return None;
        };
        let handler = frame
            .handlers_of(Some(*own))
            .get(*handler)
            .filter(|it| it.then.len() == 1)?;
        let other = handler.when.other_group.filter(|&it| {
            handler.when
                == Conditions {
                    other_group: Some(it),
                    ..Conditions::default()
                }
        })?;
        let disables = call == ContactCall::SetDisabled(true)
            || (call == ContactCall::SetDisabledOnce(true)
                && handler.on == crate::scene::Trigger::PreSolve);
        let groups = [frame.group_of(*own), other];
        let [a, b] = groups.map(|group| frame.matrix().label(group));
        let finding = Finding::new(
            Rule::FilterInCallback,
            msg!("finding-filter", name = name, a = &a, b = &b),
            msg!("advice-untick", a = a, b = b),
        );
        let edit = Edit::SetPair {
            first: groups[0].row()?,
            second: groups[1].row()?,
            meet: false,
        };
        (disables && entry.verdict.takes_hold()).then(|| finding.with_edit(Some(edit)))
    }

    pub(super) fn remark(&mut self, entry: &RemarkEntry) {
        let name = || self.speaker_name(entry.occasion, &entry.actor);
        let (rule, message, fix) = match &entry.remark {
            Remark::Stopped(why) => (Rule::NotSimulated, why.clone(), msg!("advice-mend-script")),
            Remark::Finding { rule, detail } => match &**rule {
                "contact-field-missing" => (
                    Rule::ContactFieldMissing,
                    msg!("finding-missing-field", name = name(), field = detail),
                    msg!("advice-use-arguments"),
                ),
                "kept-contact" => (
                    Rule::KeptSharedObject,
                    msg!("finding-kept-contact", name = name()),
                    msg!("advice-copy-values"),
                ),
                "kept-manifold" => (
                    Rule::KeptSharedObject,
                    msg!("finding-kept-manifold", name = name()),
                    msg!("advice-copy-values"),
                ),
                "collider-and-system" => (
                    Rule::HandlerRegisteredTwice,
                    msg!(
                        "finding-collider-and-system",
                        name = name(),
                        callback = detail
                    ),
                    msg!("advice-keep-one"),
                ),
                "closures-pile-up" => (
                    Rule::HandlerRegisteredTwice,
                    msg!("finding-piles-up", name = name(), callback = detail),
                    msg!("advice-pair-off"),
                ),
                "missing-off" => (
                    Rule::MissingOff,
                    msg!("finding-heard-while-off", name = name(), callback = detail),
                    msg!("advice-pair-off"),
                ),
                "heavy-callback" => (
                    Rule::HeavyCallback,
                    msg!("finding-heavy", name = name(), handler = detail),
                    msg!("advice-set-flag"),
                ),
                _ => (
                    Rule::NotSimulated,
                    msg!("finding-unsimulated-api", api = detail),
                    msg!("advice-check-in-engine"),
                ),
            },
            _ => return,
        };
        self.report(
            entry.occasion,
            &entry.actor,
            Finding::new(rule, message, fix),
        );
    }
}
