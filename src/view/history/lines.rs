//! What one row of a frame's log says.

use super::{LogRow, words};
use crate::{
    frame::{
        Action, ActionEntry, Actor, CallbackEntry, Frame, LogEntry, Phase, Remark, RemarkEntry,
    },
    rules::Verdict,
    view::{Color, Palette, line_name, scripting::remark_words, world::collider_color},
};

/// The opacity of a callback that nobody heard.
const UNHEARD_OPACITY: f32 = 0.6;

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

pub enum LogLine<'a> {
    Heading(String),
    Callback(CallbackLine<'a>),
    Fact(String),
    Action(ActionLine<'a>),
    Remark(RemarkLine<'a>),
}

impl<'a> LogLine<'a> {
    /// None if the row points at a kind of entry that is never listed.
    pub fn of(frame: &'a Frame, row: LogRow, palette: &Palette) -> Option<Self> {
        let log = frame.log();
        match row {
            LogRow::Heading { phase, sub_step } => {
                Some(Self::Heading(heading(frame, phase, sub_step)))
            }
            LogRow::Fact { index, line } => match &log[index] {
                LogEntry::Callback(entry) => {
                    Some(Self::Fact(words::facts(entry).swap_remove(line)))
                }
                _ => None,
            },
            LogRow::Callback { index } | LogRow::Deed { index } => match &log[index] {
                LogEntry::Callback(entry) => {
                    Some(Self::Callback(CallbackLine::of(frame, entry, palette)))
                }
                LogEntry::Action(entry) => {
                    Some(Self::Action(ActionLine::of(frame, entry, palette)))
                }
                LogEntry::Remark(entry) => Some(Self::Remark(RemarkLine::of(entry, palette))),
                LogEntry::Query(_) => None,
            },
        }
    }
}

/// The sub-step is named only in a frame that has several.
fn heading(frame: &Frame, phase: Phase, sub_step: u32) -> String {
    let title = words::phase_title(phase);
    if frame.sub_steps() > 1 && sub_step > 0 {
        tr!("callback-sub-step", phase = title, step = sub_step)
    } else {
        title.to_string()
    }
}

pub struct CallbackLine<'a> {
    pub entry: &'a CallbackEntry,
    pub name: Phrase,
    /// The names of A's node and of B's.
    pub sides: [Phrase; 2],
    pub gist: Option<Phrase>,
    /// Who was told, or why nobody was.
    pub audience: String,
    pub is_heard: bool,
}

pub struct CallbackTooltip {
    pub title: String,
    pub lines: Vec<String>,
}

impl<'a> CallbackLine<'a> {
    fn of(frame: &Frame, entry: &'a CallbackEntry, palette: &Palette) -> Self {
        let is_heard = entry.audience.is_ok();
        let opacity = if is_heard { 1.0 } else { UNHEARD_OPACITY };
        let name = Phrase::new(
            words::short_name(entry.callback, frame.rules()),
            words::callback_color(entry.callback, palette).faded(opacity),
        );
        let sides = entry.colliders.map(|collider| {
            let color = collider_color(frame, collider, palette);
            Phrase::new(frame.name_of(collider), color.faded(opacity))
        });
        let gist = words::gist(entry)
            .map(|gist| Phrase::new(gist.to_string(), palette.text.faded(opacity)));
        Self {
            entry,
            name,
            sides,
            gist,
            audience: words::audience(entry, frame.rules()),
            is_heard,
        }
    }

    /// Its name for screen readers.
    pub fn label(&self) -> String {
        let [a, b] = &self.sides;
        let number = self.entry.number;
        format!("{number} {} {} {}", self.name.text, a.text, b.text)
    }

    pub fn tooltip(&self, frame: &Frame) -> CallbackTooltip {
        let name = self.entry.callback.name_under(frame.rules());
        let [a, b] = self.entry.colliders.map(|id| frame.collider_name(id));
        let [piece_a, piece_b] = self.entry.pieces;
        let mut lines = vec![self.audience.clone()];
        lines.extend(words::facts(self.entry));
        CallbackTooltip {
            title: format!("{name}\nA: {a} ({piece_a})\nB: {b} ({piece_b})"),
            lines,
        }
    }
}

/// Something that game code did, and what came of it.
pub struct ActionLine<'a> {
    pub actor: &'a Actor,
    /// Its name for screen readers.
    pub label: String,
    /// From left to right: the code, its outcome, whatever else is known, and the reason.
    pub phrases: Vec<Phrase>,
    pub tooltip: String,
}

impl<'a> ActionLine<'a> {
    fn of(frame: &Frame, entry: &'a ActionEntry, palette: &Palette) -> Self {
        let code = entry.action.describe(frame);
        let outcome = entry.verdict.outcome();
        let outcome_title = outcome.title().to_string();
        let reason = entry.verdict.reason().to_string();
        let other_outcome = outcome_under_counterpart(frame, entry);
        let label = format!("{code} {outcome_title}");
        let tooltip = format!("{reason} {}", other_outcome.as_deref().unwrap_or_default());

        let mut phrases = vec![
            Phrase::new(code, palette.text),
            Phrase::new(outcome_title, words::outcome_color(outcome, palette)),
        ];
        if let Some(used) = entry.used {
            phrases.push(Phrase::new(tr!("verdict-used", used = used), palette.text));
        }
        if let Some(other_outcome) = other_outcome {
            phrases.push(Phrase::new(other_outcome, palette.note));
        }
        phrases.extend(source_line(&entry.actor, palette));
        phrases.push(Phrase::new(reason, palette.weak));
        Self {
            actor: &entry.actor,
            label,
            phrases,
            tooltip,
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

/// A handler that ran, or something that it logged or threw.
pub struct RemarkLine<'a> {
    pub actor: &'a Actor,
    pub words: Phrase,
    pub source_line: Option<Phrase>,
    /// If so, the rows after it are what this handler did.
    pub is_handler: bool,
}

impl<'a> RemarkLine<'a> {
    fn of(entry: &'a RemarkEntry, palette: &Palette) -> Self {
        let (text, color) = remark_words(&entry.remark, palette);
        Self {
            actor: &entry.actor,
            words: Phrase { text, color },
            source_line: source_line(&entry.actor, palette),
            is_handler: matches!(entry.remark, Remark::Handler { .. }),
        }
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
