//! Which rows a frame's log makes. They hold no words, so a crowded frame's list is cheap;
//! [`super::LogLine`] words the few that are on show.

use super::words;
use crate::{
    frame::{Actor, CallbackEntry, Frame, LogEntry, Occasion, Phase, Remark},
    rules::Verdict,
    timeline::Subject,
};

/// Which callbacks the user wants listed.
#[derive(Clone, Debug, PartialEq)]
pub struct Filter {
    /// In the order of [`crate::rules::Callback::ALL`].
    pub kinds: [bool; 4],
    pub subject: Subject,
    /// Also the callbacks that nobody heard.
    pub silent: bool,
}

impl Filter {
    pub fn lists(&self, frame: &Frame, entry: &CallbackEntry) -> bool {
        self.kinds[entry.callback as usize]
            && (self.silent || entry.audience.is_ok())
            && self.subject.covers(frame, entry.colliders)
    }
}

impl Default for Filter {
    fn default() -> Self {
        Self {
            kinds: [true; 4],
            subject: Subject::Any,
            silent: false,
        }
    }
}

/// Each `index` is a place in the frame's log.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LogRow {
    Heading {
        phase: Phase,
        sub_step: u32,
    },
    Callback {
        index: usize,
    },
    /// One of the lines about the callback that the frame is stopped at.
    Fact {
        index: usize,
        line: usize,
    },
    /// An action, or a handler that ran.
    Deed {
        index: usize,
    },
}

impl LogRow {
    /// Whether this is the row of the callback with that number, if there is a number.
    pub fn is_callback(self, frame: &Frame, number: Option<u32>) -> bool {
        if let Self::Callback { index } = self
            && let LogEntry::Callback(entry) = &frame.log()[index]
        {
            return Some(entry.number) == number;
        }
        false
    }
}

/// `stop` is the number of the callback that the frame is stopped at. That one is listed whatever
/// the filter says, with its facts.
pub fn rows(frame: &Frame, filter: &Filter, stop: Option<u32>) -> Vec<LogRow> {
    let mut list = RowList::default();
    for (index, entry) in frame.log().iter().enumerate() {
        match entry {
            LogEntry::Callback(callback) => {
                if stop == Some(callback.number) {
                    list.add_callback(index, callback);
                    list.add_facts(index, callback);
                } else if filter.lists(frame, callback) {
                    list.add_callback(index, callback);
                }
            }
            LogEntry::Action(action) => {
                // Scripts move things in every update, which is of interest only when it goes
                // wrong.
                let is_notable = action.verdict != Verdict::Applied
                    || matches!(action.actor, Actor::Handler { .. });
                if list.holds_callback_of(action.occasion) {
                    list.add_deed(index);
                } else if is_notable && action.occasion.callback.is_none() {
                    list.enter(action.occasion.phase, 0);
                    list.add_deed(index);
                }
            }
            LogEntry::Remark(remark) => {
                let is_evidence = matches!(remark.remark, Remark::Finding { .. });
                if !is_evidence && list.holds_callback_of(remark.occasion) {
                    list.add_deed(index);
                }
            }
            LogEntry::Query(_) => {}
        }
    }
    list.rows
}

#[derive(Default)]
struct RowList {
    rows: Vec<LogRow>,
    last_heading: Option<LogRow>,
    /// The places in the log of the callbacks that have a row, ascending.
    callbacks: Vec<usize>,
}

impl RowList {
    /// Adds a heading, unless the rows are under that one already.
    fn enter(&mut self, phase: Phase, sub_step: u32) {
        let heading = LogRow::Heading { phase, sub_step };
        if self.last_heading != Some(heading) {
            self.last_heading = Some(heading);
            self.rows.push(heading);
        }
    }

    fn add_callback(&mut self, index: usize, entry: &CallbackEntry) {
        self.enter(entry.phase, entry.sub_step);
        self.rows.push(LogRow::Callback { index });
        self.callbacks.push(index);
    }

    fn add_facts(&mut self, index: usize, entry: &CallbackEntry) {
        for line in 0..words::facts(entry).len() {
            self.rows.push(LogRow::Fact { index, line });
        }
    }

    fn add_deed(&mut self, index: usize) {
        self.rows.push(LogRow::Deed { index });
    }

    /// Whether this was inside a callback that has a row.
    fn holds_callback_of(&self, occasion: Occasion) -> bool {
        occasion
            .callback
            .is_some_and(|(index, _)| self.callbacks.binary_search(&index).is_ok())
    }
}
