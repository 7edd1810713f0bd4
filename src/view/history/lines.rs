//! The rows that tell, one by one, what game code did in a frame.

use super::words;
use crate::{
    frame::{Action, ActionEntry, Actor, Frame, LogEntry, Remark, RemarkEntry},
    rules::Verdict,
    view::{Color, Palette, line_name, scripting::remark_words},
    workspace::Workspace,
};

/// Words in one colour.
pub struct Phrase {
    pub text: String,
    pub color: Color,
}

impl Phrase {
    pub fn new(text: impl Into<String>, color: Color) -> Self {
        Self {
            text: text.into(),
            color,
        }
    }
}

/// A handler that ran, something that it printed or threw, or a call with what came of it.
pub struct DeedLine<'a> {
    pub actor: &'a Actor,
    /// From left to right.
    pub phrases: Vec<Phrase>,
    /// If so, the rows after it are what this handler did.
    pub is_handler: bool,
}

impl<'a> DeedLine<'a> {
    /// None unless the frame's log has an action or a remark at this place.
    pub fn of(
        workspace: &Workspace,
        frame: &'a Frame,
        index: usize,
        palette: &Palette,
    ) -> Option<Self> {
        match frame.log().get(index)? {
            LogEntry::Action(entry) => Some(Self::of_action(workspace, frame, entry, palette)),
            LogEntry::Remark(entry) => Some(Self::of_remark(entry, palette)),
            LogEntry::Callback(_) | LogEntry::Query(_) => None,
        }
    }

    pub fn text(&self) -> String {
        let texts: Vec<&str> = self.phrases.iter().map(|phrase| &*phrase.text).collect();
        texts.join(" ")
    }

    fn of_action(
        workspace: &Workspace,
        frame: &Frame,
        entry: &'a ActionEntry,
        palette: &Palette,
    ) -> Self {
        let outcome = entry.verdict.outcome();
        let mut phrases = vec![
            Phrase::new(entry.action.describe(frame), palette.text),
            Phrase::new(
                outcome.title().to_string(),
                words::outcome_color(outcome, palette),
            ),
        ];
        if let Some(used) = entry.used {
            phrases.push(Phrase::new(tr!("verdict-used", used = used), palette.text));
        }
        if workspace.shows_tutorial_rules()
            && let Some(other_outcome) = outcome_under_counterpart(frame, entry)
        {
            phrases.push(Phrase::new(other_outcome, palette.note));
        }
        phrases.extend(source_line(&entry.actor, palette));
        phrases.push(Phrase::new(
            entry.verdict.reason().to_string(),
            palette.weak,
        ));
        Self {
            actor: &entry.actor,
            phrases,
            is_handler: false,
        }
    }

    fn of_remark(entry: &'a RemarkEntry, palette: &Palette) -> Self {
        let (text, color) = remark_words(&entry.remark, palette);
        let mut phrases = vec![Phrase::new(text, color)];
        phrases.extend(source_line(&entry.actor, palette));
        Self {
            actor: &entry.actor,
            phrases,
            is_handler: matches!(entry.remark, Remark::Handler { .. }),
        }
    }
}

/// The outcome of a call on a contact under the tutorial's rules, or the engine's, where it is
/// another.
fn outcome_under_counterpart(frame: &Frame, entry: &ActionEntry) -> Option<String> {
    let Action::Contact(_, call) = &entry.action else {
        return None;
    };
    let (index, _) = entry.occasion.callback?;
    let LogEntry::Callback(callback) = &frame.log()[index] else {
        return None;
    };
    let counterpart = frame.rules().counterpart()?;
    let is_solved = entry.verdict != Verdict::NeverSolved && !callback.sensor;
    let outcome_under = |rules| call.verdict(rules, callback.callback, is_solved).outcome();
    let theirs = outcome_under(counterpart);
    if theirs == outcome_under(frame.rules()) {
        None
    } else if counterpart.is_tutorial {
        Some(tr!("verdict-in-tutorial", outcome = theirs.title()))
    } else {
        Some(tr!("verdict-in-engine", outcome = theirs.title()))
    }
}

/// `Player.ts:12`, for a script whose place is known.
fn source_line(actor: &Actor, palette: &Palette) -> Option<Phrase> {
    let Actor::Script(Some(place)) = actor else {
        return None;
    };
    let name = line_name(&place.file, place.line);
    Some(Phrase::new(name, palette.accent))
}
