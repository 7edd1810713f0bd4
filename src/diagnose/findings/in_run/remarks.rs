//! Findings from what the sandbox and the `cc` module noticed while scripts ran.

use super::FrameCheck;
use crate::{
    diagnose::findings::{Finding, Rule},
    frame::{Remark, RemarkEntry},
};

impl FrameCheck<'_> {
    pub(super) fn remark(&mut self, entry: &RemarkEntry) {
        let finding = match &entry.remark {
            Remark::Stopped(why) => {
                Finding::new(Rule::NotSimulated, why.clone(), msg!("advice-mend-script"))
            }
            Remark::Finding { rule, detail } => {
                let name = self.actor_name(entry.occasion, &entry.actor);
                noticed_by_cc(rule, &name, detail)
            }
            _ => return,
        };
        self.report(entry.occasion, &entry.actor, finding);
    }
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
        _ => Finding::new(
            Rule::NotSimulated,
            msg!("finding-unsimulated-api", api = detail),
            msg!("advice-check-in-engine"),
        ),
    }
}
