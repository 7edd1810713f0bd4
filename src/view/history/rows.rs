//! The rows of one frame, which has all of its callbacks at hand and all that was done in them.

use std::sync::Arc;

use super::{Matcher, Naming, words};
use crate::{
    frame::{Actor, CallbackEntry, Frame, LogEntry},
    rules::Outcome,
    timeline::{Fate, FieldHistory, FrameStories, LoggedCallback},
};

/// Callbacks hold no words, so a crowded frame's rows are cheap. Those on show are worded later.
#[derive(Clone, Debug, PartialEq)]
pub enum LogRow {
    Callback(LoggedCallback),
    /// A script's field that the callback above changed.
    Change(String),
    /// Something known of the callback above.
    Fact(String),
    /// An action or a remark, by its place in the frame's log.
    Deed(usize),
    /// It stands for rows that a click brings out, or for putting them away again.
    Fold(String),
    /// Where the playhead is, in a frame that has no other rows.
    Playhead(String),
}

impl LogRow {
    /// Whether this is the row of the callback with that number, if there is a number.
    pub fn is_callback(&self, number: Option<u32>) -> bool {
        matches!(self, Self::Callback(logged) if Some(logged.number) == number)
    }
}

/// One frame's log, ready to be made into rows.
pub struct FrameLog<'a> {
    pub frame: &'a Frame,
    stories: FrameStories<'a>,
}

impl<'a> FrameLog<'a> {
    pub fn new(frame: &'a Frame, fields: &'a FieldHistory) -> Self {
        Self {
            frame,
            stories: FrameStories::new(frame, fields),
        }
    }

    /// `index` is the entry's place in the log.
    fn logged(&self, index: usize, entry: &CallbackEntry) -> LoggedCallback {
        LoggedCallback::new(
            self.frame,
            entry,
            Arc::new(self.stories.story(index, entry)),
        )
    }

    fn listed(
        &self,
        index: usize,
        entry: &CallbackEntry,
        naming: &Naming,
        matcher: &mut Matcher,
    ) -> Option<LoggedCallback> {
        // Most of a pile's callbacks end here, before they have cost a story.
        if entry.audience.is_err() && !matcher.filter.silent {
            return None;
        }
        let logged = self.logged(index, entry);
        matcher.lists(naming, &logged).then_some(logged)
    }

    /// The first so many of the callbacks that the filter lists.
    pub fn listed_callbacks(
        &self,
        naming: &Naming,
        matcher: &mut Matcher,
        most: usize,
    ) -> Vec<CallbackEntry> {
        let mut listed = Vec::new();
        for (index, entry) in self.frame.log().iter().enumerate() {
            if listed.len() == most {
                break;
            }
            if let LogEntry::Callback(entry) = entry
                && self.listed(index, entry, naming, matcher).is_some()
            {
                listed.push(*entry);
            }
        }
        listed
    }

    /// The callback whose number is `opened` is listed whatever the filter says, with its deeds and
    /// its facts.
    pub fn rows(&self, naming: &Naming, matcher: &mut Matcher, opened: Option<u32>) -> Vec<LogRow> {
        let mut rows = Vec::new();
        for (index, entry) in self.frame.log().iter().enumerate() {
            match entry {
                LogEntry::Callback(entry) if opened == Some(entry.number) => {
                    rows.push(LogRow::Callback(self.logged(index, entry)));
                    for change in self.stories.changed_fields(entry) {
                        let before = change
                            .before
                            .as_ref()
                            .map_or("undefined".to_owned(), ToString::to_string);
                        let value = change.value.to_string();
                        rows.push(LogRow::Change(tr!(
                            "callback-changed",
                            field = change.field(),
                            before = before,
                            value = value
                        )));
                    }
                    rows.extend(self.stories.inside(index).map(LogRow::Deed));
                    let facts = words::facts(naming, self.frame, entry);
                    rows.extend(facts.into_iter().map(LogRow::Fact));
                }
                LogEntry::Callback(entry) => {
                    rows.extend(
                        self.listed(index, entry, naming, matcher)
                            .map(LogRow::Callback),
                    );
                }
                LogEntry::Action(action) if action.occasion.callback.is_none() => {
                    // Scripts move things in every update, which is of interest only when it goes
                    // wrong.
                    let outcome = action.verdict.outcome();
                    let is_notable = outcome != Outcome::Applied
                        || matches!(action.actor, Actor::Handler { .. });
                    let filter = &matcher.filter;
                    let is_wanted =
                        !filter.is_narrowed() || filter.fate == Some(Fate::Verdict(outcome));
                    if is_notable && is_wanted {
                        rows.push(LogRow::Deed(index));
                    }
                }
                LogEntry::Action(_) | LogEntry::Remark(_) | LogEntry::Query(_) => {}
            }
        }
        rows
    }

    /// Every callback, heard or not, each with its deeds.
    pub fn all_rows(&self) -> Vec<LogRow> {
        let mut rows = Vec::new();
        for (index, entry) in self.frame.log().iter().enumerate() {
            if let LogEntry::Callback(entry) = entry {
                rows.push(LogRow::Callback(self.logged(index, entry)));
                rows.extend(self.stories.inside(index).map(LogRow::Deed));
            }
        }
        rows
    }
}
