//! A script's code, with verdicts and findings in the margin.
//!
//! The text comes from the scripts that were read for findings, never from the disk. So it is the
//! text that the line numbers are of, and a recording with no project can supply it too.

use std::path::PathBuf;

use super::ScriptSwitch;
use crate::{
    message::Message,
    rules::Outcome,
    script::reading::SourceFile,
    view::{Color, Palette, history::outcome_color, line_name},
    workspace::Workspace,
};

/// Minified code is cut at this many characters, since all of a line is laid out to show any of it.
const LONGEST_LINE: usize = 400;
const TAB: &str = "    ";
const MOST_VERDICTS_IN_HEADER: usize = 2;

pub struct SourceView<'a> {
    workspace: &'a Workspace,
    file: &'a SourceFile,
    /// The line that the panel was sent to.
    pub wanted_line: u32,
}

/// What is above the code. It is about one line.
pub struct SourceHeader<'a> {
    /// `Player.ts:12`.
    pub title: String,
    /// Relative to the project.
    pub path: &'a str,
    /// None with no project.
    pub path_on_disk: Option<PathBuf>,
    pub switch: ScriptSwitch,
    /// The line's findings are left out: they have their own panel, in view beside this one.
    pub verdicts: Vec<MarginNote>,
}

pub struct CodeLine {
    /// From 1.
    pub number: u32,
    pub code: String,
    pub is_comment: bool,
    /// What is wrong comes first.
    pub notes: Vec<MarginNote>,
}

/// Something to say of a line of code.
pub struct MarginNote {
    pub kind: NoteKind,
    pub text: String,
    pub color: Color,
    /// When it first happened, if it was seen in the run.
    pub frame: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum NoteKind {
    Finding,
    /// The verdict on a call that was refused, put off or in vain.
    NotApplied,
    /// The verdict on a call that did as it was asked.
    Applied,
}

impl<'a> SourceView<'a> {
    /// The error is what to say in the place of the code.
    pub fn of(workspace: &'a Workspace) -> Result<Self, Message> {
        let Some(shown) = &workspace.scripting.shown else {
            return Err(msg!("source-empty"));
        };
        match workspace
            .findings
            .knowledge
            .library
            .reading
            .file(&shown.file)
        {
            Some(file) => Ok(Self {
                workspace,
                file,
                wanted_line: shown.line,
            }),
            None if workspace.findings.is_busy() => Err(msg!("findings-reading")),
            None if workspace.history.recording.is_some() => Err(msg!(
                "source-left-out",
                file = &shown.file,
                line = shown.line
            )),
            None => Err(msg!("source-missing", file = &shown.file)),
        }
    }

    pub fn header(&self, line: u32, palette: &Palette) -> SourceHeader<'a> {
        let path = self.file.path.as_str();
        let mut verdicts = self.notes(line, palette);
        verdicts.retain(|note| note.kind != NoteKind::Finding);
        verdicts.truncate(MOST_VERDICTS_IN_HEADER);
        SourceHeader {
            title: line_name(path, line),
            path,
            path_on_disk: self
                .workspace
                .project()
                .map(|project| project.root().join(path)),
            switch: ScriptSwitch::of(self.workspace, path),
            verdicts,
        }
    }

    pub fn line_count(&self) -> usize {
        self.file.line_count()
    }

    /// A line that the file doesn't have is empty.
    pub fn line(&self, number: u32, palette: &Palette) -> CodeLine {
        let whole = self.file.line(number).unwrap_or_default();
        let cut: String = whole.chars().take(LONGEST_LINE).collect();
        let comment_marks = ["//", "/*", "*"];
        CodeLine {
            number,
            code: cut.replace('\t', TAB),
            is_comment: comment_marks
                .iter()
                .any(|mark| whole.trim_start().starts_with(mark)),
            notes: self.notes(number, palette),
        }
    }

    fn notes(&self, line: u32, palette: &Palette) -> Vec<MarginNote> {
        let path = self.file.path.as_str();
        let mut notes = Vec::new();
        for finding in &self.workspace.findings.all {
            if finding.line() == Some(line) && finding.file() == Some(path) {
                notes.push(MarginNote {
                    kind: NoteKind::Finding,
                    text: format!("{} {}", finding.message, finding.fix),
                    color: palette.severity(finding.severity),
                    frame: finding.frame,
                });
            }
        }
        for tally in self.workspace.run.lines.at(path, line) {
            let outcome = tally.verdict.outcome();
            let is_applied = outcome == Outcome::Applied;
            let text = tr!(
                "source-verdict",
                outcome = outcome.title(),
                count = tally.count,
                frame = tally.first_frame,
                reason = tally.verdict.reason()
            );
            notes.push(MarginNote {
                kind: if is_applied {
                    NoteKind::Applied
                } else {
                    NoteKind::NotApplied
                },
                text,
                color: outcome_color(outcome, palette),
                frame: Some(tally.first_frame),
            });
        }
        notes.sort_by_key(|note| note.kind);
        notes
    }
}

impl CodeLine {
    /// In spaces.
    pub fn indent(&self) -> usize {
        self.code
            .chars()
            .take_while(|&character| character == ' ')
            .count()
    }

    pub fn has_finding(&self) -> bool {
        self.notes.iter().any(|note| note.kind == NoteKind::Finding)
    }
}
