//! The mistakes that a cocos2d-x project's code shows.

mod branches;
mod listeners;
mod masks;

use super::CodeKinds;
use crate::{
    cocos2dx::{EngineVersion, Field, Span},
    diagnose::findings::{Finding, Related, Rule, is_silenced, sort_gravest_first},
    message::Message,
    script::reading::Reading,
};

impl CodeKinds {
    /// The gravest first. `reading` has the sources, whose comments may silence some.
    pub fn findings(&self, reading: &Reading) -> Vec<Finding> {
        let mut found = self.findings_of_listeners();
        // Where nothing is heard at all, that is the one thing to say.
        let unheard = found
            .iter()
            .filter(|finding| finding.rule == Rule::ListenerNeverCalled);
        if unheard.count() < self.part.listeners.len().max(1) {
            found.extend(self.findings_of_tests());
            found.extend(self.findings_of_pairs());
        }
        found.extend(self.findings_of_calls());
        found.extend(self.findings_of_gaps());
        found.retain(|finding| !is_silenced(finding, reading));
        sort_gravest_first(&mut found);
        found.dedup();
        found
    }

    fn finding(&self, rule: Rule, span: Span, message: Message, fix: Message) -> Finding {
        Finding {
            place: Some(self.place(span)),
            ..Finding::new(rule, message, fix)
        }
    }

    fn related(&self, span: Span, label: Message) -> Related {
        Related {
            place: self.place(span),
            label,
        }
    }

    /// A claim that nothing does something is only as sure as our list of kinds is whole.
    fn allowing_for_gaps(&self, finding: Finding) -> Finding {
        if self.game().may_lack_kinds {
            finding.into_note()
        } else {
            finding
        }
    }

    fn findings_of_gaps(&self) -> Vec<Finding> {
        let mut found = Vec::new();
        for (&span, why) in &self.game().gaps {
            if self.project.is_inside(span) {
                found.push(self.finding(
                    Rule::NotSimulated,
                    span,
                    why.clone(),
                    msg!("code-advice-gap"),
                ));
            }
        }
        for (_, kind) in self.listed() {
            let unknown = kind.unknown_fields();
            if let Some(&first) = unknown.first() {
                let fields: Vec<_> = unknown.into_iter().map(Field::name).collect();
                let message = msg!(
                    "code-finding-unknown",
                    kind = &kind.name,
                    fields = fields.join(", ")
                );
                found.push(self.finding(
                    Rule::NotSimulated,
                    kind.place_of(first),
                    message,
                    msg!("code-advice-unknown"),
                ));
            }
        }
        if let Some(caveat) = self
            .caveat()
            .filter(|_| self.game().engine != EngineVersion::Unknown)
            && let Some((_, kind)) = self.listed().next()
        {
            found.push(self.finding(
                Rule::EngineVersion,
                kind.place,
                caveat,
                msg!("code-advice-rules"),
            ));
        }
        found
    }
}
