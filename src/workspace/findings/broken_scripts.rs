//! Scripts with a syntax error, and what that does to their findings.

use super::Knowledge;
use crate::{
    diagnose::findings::{Finding, Rule},
    message::Message,
    script::reading::{Place, SourceFile},
};

pub struct BrokenScript {
    pub place: Place,
    /// The parser's words, with code between backticks.
    pub fault: String,
    /// What it means for the script's findings.
    pub consequence: Message,
}

impl Knowledge {
    /// Of the whole project, since any scene may import any of them.
    pub fn broken_scripts(&self) -> Vec<BrokenScript> {
        let reading = &self.library.reading;
        let mut broken = Vec::new();
        for file in &reading.files {
            if let Some((site, fault)) = &file.syntax_error {
                broken.push(BrokenScript {
                    place: reading.place(*site),
                    fault: fault.clone(),
                    consequence: self.consequence_for(file),
                });
            }
        }
        broken
    }

    fn consequence_for(&self, file: &SourceFile) -> Message {
        if !file.is_unparsable() {
            return msg!("syntax-cannot-run");
        }
        let earlier = self
            .last_parsable
            .as_ref()
            .and_then(|reading| reading.file(&file.path));
        if earlier.is_some_and(|earlier| earlier.unread.is_none()) {
            msg!("syntax-findings-kept")
        } else {
            msg!("syntax-not-checked")
        }
    }

    /// Whether it is of an earlier text of its script, so that even its line may be wrong now.
    pub fn is_out_of_date(&self, finding: &Finding) -> bool {
        let file = finding
            .file()
            .and_then(|file| self.library.reading.file(file));
        file.is_some_and(SourceFile::is_unparsable)
    }

    /// Whether it says that a script does not compile, which a [`BrokenScript`] says better.
    pub(super) fn only_tells_of_syntax_error(&self, finding: &Finding) -> bool {
        let file = finding
            .file()
            .and_then(|file| self.library.reading.file(file));
        finding.rule == Rule::ScriptError && file.is_some_and(|file| file.syntax_error.is_some())
    }
}
