//! What scripts say, in words and colours.

use super::{Color, Palette};
use crate::{frame::Remark, rules::Outcome, workspace::Workspace};

/// Something to say in the margin of a line of code.
pub struct Note {
    pub text: String,
    pub color: Color,
    pub frame: Option<u32>,
    pub is_finding: bool,
    pub is_sound: bool,
}

/// What is wrong comes first.
pub fn notes_at(workspace: &Workspace, file: &str, line: u32, palette: &Palette) -> Vec<Note> {
    let findings = workspace
        .findings
        .all
        .iter()
        .filter(|it| (it.line(), it.file()) == (Some(line), Some(file)));
    let findings = findings.map(|it| Note {
        text: format!("{} {}", it.message, it.fix),
        color: palette.severity(it.severity),
        frame: it.frame,
        is_finding: true,
        is_sound: false,
    });
    let verdicts = workspace.run.lines.at(file, line).iter().map(|tally| {
        let (outcome, reason, frame) = (
            tally.verdict.outcome(),
            tally.verdict.reason(),
            tally.first_frame,
        );
        Note {
            text: tr!(
                "source-verdict",
                outcome = outcome.title(),
                count = tally.count,
                frame = frame,
                reason = reason
            ),
            color: super::history::outcome_color(outcome, palette),
            frame: Some(frame),
            is_finding: false,
            is_sound: outcome == Outcome::Applied,
        }
    });
    let mut notes: Vec<_> = findings.chain(verdicts).collect();
    notes.sort_by_key(|note| note.is_sound);
    notes
}

/// On one line.
pub fn remark_words(remark: &Remark, palette: &Palette) -> (String, Color) {
    let (text, color) = match remark {
        Remark::Log(text) => (text.clone(), palette.text),
        Remark::Warning(text) => (text.clone(), palette.warning),
        Remark::Complaint(text) | Remark::Exception(text) => (text.clone(), palette.error),
        Remark::Stopped(why) => (why.to_string(), palette.error),
        Remark::Handler { name, .. } => (
            format!("{}()", if name.is_empty() { "=> " } else { name }),
            palette.text,
        ),
        Remark::Finding { detail, .. } => (detail.clone(), palette.weak),
    };
    (text.replace(['\n', '\r', '\t'], " "), color)
}
