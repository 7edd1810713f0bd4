//! Findings from what the sandbox and the `cc` module noticed while scripts ran.

use std::collections::BTreeSet;

use super::FrameCheck;
use crate::{
    diagnose::findings::{
        Finding, Rule,
        script_errors::{Gap, Gaps},
        sockets,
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
            Remark::Stopped(why) => script_error(entry, why.clone(), gaps),
            Remark::Finding { rule, detail } if &**rule == BONE_NOT_MOVED => {
                self.bone_not_moved(detail);
                return;
            }
            Remark::Finding { rule, .. } if &**rule == Remark::STEP_ABANDONED => {
                self.step_abandoned();
                return;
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
    if let Actor::Script(Some(place)) = &entry.actor {
        finding
            .related
            .extend(gaps.suspect(&place.file, place.line));
    }
    finding
}

/// `what` is the `cc` module's own word for the mistake, and `name` is whoever made it.
fn noticed_by_cc(what: &str, name: &str, detail: &str) -> Finding {
    match what {
        "contact-field-missing" => Finding::new(
            Rule::ContactFieldMissing,
            msg!("finding-missing-field", name = name, field = detail),
            msg!("advice-use-arguments"),
        ),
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
