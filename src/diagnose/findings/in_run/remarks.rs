//! Findings from what the sandbox and the `cc` module noticed while scripts ran.

use std::collections::BTreeSet;

use super::{FrameCheck, other_than, unapplied::CLIP_SETS_COLLIDER};
use crate::{
    diagnose::findings::{
        Finding, Rule,
        lead::Lead,
        rays,
        script_errors::{Gap, Gaps, blame_gap},
        sockets,
        traits::Traits,
    },
    frame::{Actor, ComponentId, Remark, RemarkEntry},
    message::Message,
    scene::file_name,
};

/// A script can throw a new text in every frame.
const MOST_ERRORS_KEPT: usize = 100;

// Some of the `cc` module's words for what it notices.
const NOT_SIMULATED: &str = "not-simulated";
const NOT_SHOWN: &str = "not-shown";
const EMPTY_MANIFOLD: &str = "empty-manifold";
const REQUEST_FAILS: &str = "request-fails";
const REQUEST_FAILED: &str = "request-failed";
const BONE_NOT_MOVED: &str = "bone-not-moved";

impl FrameCheck<'_> {
    pub(super) fn remark(
        &mut self,
        entry: &RemarkEntry,
        gaps: &mut Gaps,
        thrown_by_scripts: &mut BTreeSet<String>,
    ) {
        let finding = match &entry.remark {
            Remark::Exception(text) => {
                let Some(finding) = exception(entry, text, gaps, thrown_by_scripts) else {
                    return;
                };
                finding
            }
            Remark::Stopped(why) if entry.remark.is_runaway() => {
                Finding::new(Rule::Runaway, why.clone(), msg!("advice-runaway"))
            }
            Remark::Stopped(why) => script_error(entry, why.clone(), gaps),
            Remark::Finding { rule, detail } if &**rule == BONE_NOT_MOVED => {
                self.bone_not_moved(detail);
                return;
            }
            Remark::Finding { rule, .. } if &**rule == Remark::STEP_ABANDONED => {
                self.step_abandoned();
                return;
            }
            Remark::Finding { rule, .. } if &**rule == CLIP_SETS_COLLIDER => return,
            Remark::Finding { rule, .. } if [REQUEST_FAILS, REQUEST_FAILED].contains(&&**rule) => {
                gaps.is_request_failing = &**rule == REQUEST_FAILS;
                return;
            }
            Remark::Finding { rule, .. } if &**rule == EMPTY_MANIFOLD => {
                let Some(finding) = self.empty_manifold(entry) else {
                    return;
                };
                finding
            }
            Remark::Finding { rule, detail } => {
                if let Actor::Script(Some(place)) = &entry.actor
                    && [NOT_SIMULATED, NOT_SHOWN].contains(&&**rule)
                {
                    let gap = Gap {
                        what: detail.clone(),
                        frame: self.frame.number(),
                        is_cosmetic: &**rule == NOT_SHOWN,
                    };
                    gaps.add(&place.file, place.line, gap);
                }
                let name = self.actor_name(entry.occasion, &entry.actor);
                noticed_by_cc(rule, &name, detail)
            }
            _ => return,
        };
        self.report(entry.occasion, &entry.actor, finding);
    }

    fn empty_manifold(&self, entry: &RemarkEntry) -> Option<Finding> {
        let pair = self.callback(entry.occasion)?.colliders;
        let own = self
            .acting_collider(entry.occasion, &entry.actor)
            .unwrap_or(pair[0]);
        let is_sensor = |&id: &ComponentId| {
            self.frame
                .collider(id)
                .is_some_and(|collider| collider.sensor)
        };
        let sensor = self.name(pair.into_iter().find(is_sensor)?);
        let message = msg!(
            "finding-sensor-manifold",
            name = self.name(own),
            sensor = sensor
        );
        let other = Traits::in_frame(self.frame, other_than(own, pair));
        let finding = Finding::new(
            Rule::SensorHasNoManifold,
            message,
            msg!("advice-use-position"),
        );
        Some(finding.with_lead(Lead::EmptyManifold(other)))
    }

    /// This follows from the exception just before it, and so is told as a part of that.
    fn step_abandoned(&mut self) {
        if let Some(error) = self.found.last_mut()
            && error.rule == Rule::ScriptError
        {
            error.fix = msg!("advice-mend-handler");
        }
    }

    /// It is about the collider, whichever line was running. A script or a file may give any text
    /// for its id.
    fn bone_not_moved(&mut self, collider_id: &str) {
        if let Ok(collider) = collider_id.parse().map(ComponentId)
            && let Some(component) = self.frame.find_component(collider)
            && component.data.as_collider().is_some()
        {
            let finding = sockets::finding_about(self.name(collider));
            self.found.push(self.name_nodes(&[collider], finding));
        }
    }
}

/// None if the engine only goes on throwing what a script's line began with.
fn exception(
    entry: &RemarkEntry,
    error: &str,
    gaps: &Gaps,
    thrown_by_scripts: &mut BTreeSet<String>,
) -> Option<Finding> {
    if let Actor::Script(Some(place)) = &entry.actor {
        if thrown_by_scripts.len() < MOST_ERRORS_KEPT {
            thrown_by_scripts.insert(error.to_owned());
        }
        let message = msg!(
            "finding-script-threw",
            name = file_name(&place.file),
            error = error
        );
        return Some(script_error(entry, message, gaps));
    }
    if thrown_by_scripts.contains(error) {
        return None;
    }
    let message = msg!("finding-threw-nowhere", error = error);
    Some(Finding::new(
        Rule::ScriptError,
        message,
        msg!("advice-see-others"),
    ))
}

fn script_error(entry: &RemarkEntry, message: Message, gaps: &Gaps) -> Finding {
    let mut finding = Finding::new(Rule::ScriptError, message, msg!("advice-mend-script"));
    if gaps.is_request_failing {
        return blame_gap(finding, msg!("finding-gap-network"));
    }
    if let Actor::Script(Some(place)) = &entry.actor {
        finding
            .related
            .extend(gaps.suspect(&place.file, place.line));
    }
    finding.with_lead(Lead::Threw(None))
}

/// `what` is the `cc` module's own word for the mistake, and `name` is whoever made it.
fn noticed_by_cc(what: &str, name: &str, detail: &str) -> Finding {
    match what {
        "contact-field-missing" => Finding::new(
            Rule::ContactFieldMissing,
            msg!("finding-missing-field", name = name, field = detail),
            msg!("advice-use-arguments"),
        ),
        "mask-for-mode" => rays::mask_for_mode(name),
        "kept-contact" => Finding::new(
            Rule::KeptSharedObject,
            msg!("finding-kept-contact", name = name),
            msg!("advice-copy-values"),
        ),
        "kept-manifold" => Finding::new(
            Rule::KeptSharedObject,
            msg!("finding-kept-manifold", name = name),
            msg!("advice-copy-values"),
        ),
        "collider-and-system" => Finding::new(
            Rule::HandlerRegisteredTwice,
            msg!(
                "finding-collider-and-system",
                name = name,
                callback = detail
            ),
            msg!("advice-keep-one"),
        ),
        "closures-pile-up" => Finding::new(
            Rule::HandlerRegisteredTwice,
            msg!("finding-piles-up", name = name, callback = detail),
            msg!("advice-pair-off"),
        ),
        "missing-off" => Finding::new(
            Rule::MissingOff,
            msg!("finding-heard-while-off", name = name, callback = detail),
            msg!("advice-pair-off"),
        ),
        "heavy-callback" => Finding::new(
            Rule::HeavyCallback,
            msg!("finding-heavy", name = name, handler = detail),
            msg!("advice-set-flag"),
        ),
        NOT_SHOWN => Finding::new(
            Rule::NotSimulated,
            msg!("finding-unshown-api", api = detail),
            msg!("advice-none"),
        ),
        "input-missed" => Finding::new(
            Rule::InputMissed,
            msg!("window-verbatim", text = detail),
            msg!("advice-mend-input"),
        ),
        "left-out" => Finding::new(
            Rule::NotSimulated,
            msg!("window-verbatim", text = detail),
            msg!("advice-check-in-engine"),
        ),
        _ => Finding::new(
            Rule::NotSimulated,
            msg!("finding-unsimulated-api", api = detail),
            msg!("advice-check-in-engine"),
        ),
    }
}
