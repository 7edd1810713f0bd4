//! A script's code, with verdicts and findings in the margin.
//!
//! The text comes from the scripts that were read for findings, never from the disk. So it is the
//! text that the line numbers are of, and a recording with no project can supply it too.

use std::path::PathBuf;

use super::ScriptSwitch;
use crate::{
    frame::Place,
    message::Message,
    rules::Outcome,
    script::reading::{Highlight, SourceFile},
    view::{
        Color, Palette,
        findings::{Prose, SyntaxNotice},
        history::outcome_color,
        line_name,
    },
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
    syntax_error: Option<SyntaxNotice>,
}

/// What is above the code. It is about one line.
pub struct SourceHeader<'a> {
    /// `Player.ts:12`.
    pub title: String,
    /// Relative to the project.
    pub path: &'a str,
    pub line: u32,
    /// None with no project.
    pub path_on_disk: Option<PathBuf>,
    pub switch: ScriptSwitch,
    /// The line's findings are left out: they have their own panel, in view beside this one.
    pub verdicts: Vec<MarginNote>,
}

pub struct CodeLine {
    /// From 1.
    pub number: u32,
    /// In stretches of one colour. None is plain.
    pub pieces: Vec<(String, Option<Highlight>)>,
    /// What is wrong comes first.
    pub notes: Vec<MarginNote>,
}

/// Something to say of a line of code.
pub struct MarginNote {
    pub kind: NoteKind,
    pub text: Prose,
    pub color: Color,
    /// When it first happened, if it was seen in the run.
    pub frame: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum NoteKind {
    SyntaxError,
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
                syntax_error: SyntaxNotice::all(workspace)
                    .into_iter()
                    .find(|notice| notice.place.file == file.path),
            }),
            None if shown.line == Place::NO_LINE => Err(msg!("source-no-map", name = &shown.file)),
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
            line,
            path_on_disk: self
                .workspace
                .folder_to_edit()
                .ok()
                .map(|folder| folder.join(path)),
            switch: ScriptSwitch::of(self.workspace, path),
            verdicts,
        }
    }

    pub fn line_count(&self) -> usize {
        self.file.line_count()
    }

    /// A line that the file doesn't have is empty.
    pub fn line(&self, number: u32, palette: &Palette) -> CodeLine {
        let mut pieces = Vec::new();
        let mut room = LONGEST_LINE;
        for (code, highlight) in self.file.highlighted_line(number) {
            let cut: String = code.chars().take(room).collect();
            room -= cut.chars().count();
            pieces.push((cut.replace('\t', TAB), highlight));
            if room == 0 {
                break;
            }
        }
        CodeLine {
            number,
            pieces,
            notes: self.notes(number, palette),
        }
    }

    fn notes(&self, line: u32, palette: &Palette) -> Vec<MarginNote> {
        let path = self.file.path.as_str();
        let mut notes = Vec::new();
        if let Some(error) = &self.syntax_error
            && error.place.line == line
        {
            notes.push(MarginNote {
                kind: NoteKind::SyntaxError,
                text: error.fault.clone(),
                color: palette.error,
                frame: None,
            });
        }
        // Findings that are out of date may be of lines that have moved since.
        let findings = if self.file.is_unparsable() {
            &[]
        } else {
            &self.workspace.findings.on_show[..]
        };
        for finding in findings {
            if finding.line() == Some(line) && finding.file() == Some(path) {
                notes.push(MarginNote {
                    kind: NoteKind::Finding,
                    text: Prose::of(&finding.message)
                        .then(Prose::plain(" "))
                        .then(Prose::of(&finding.fix)),
                    color: palette.severity(finding.severity),
                    frame: finding.frame,
                });
            }
        }
        for tally in self.workspace.run.seen.lines.at(path, line) {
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
                text: Prose::with_code(&text),
                color: outcome_color(outcome, palette),
                frame: Some(tally.first_frame),
            });
        }
        notes.sort_by_key(|note| note.kind);
        notes
    }
}

impl CodeLine {
    pub fn code(&self) -> String {
        self.pieces.iter().map(|(code, _)| code.as_str()).collect()
    }

    /// In spaces.
    pub fn indent(&self) -> usize {
        self.code()
            .chars()
            .take_while(|&character| character == ' ')
            .count()
    }

    pub fn has_fault(&self) -> bool {
        self.notes.iter().any(|note| note.kind <= NoteKind::Finding)
    }
}
