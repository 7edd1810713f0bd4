//! The Callbacks panel's list: the whole run's log, with the playhead's frame in full.
//!
//! ```text
//! entries of earlier frames     from the log, with runs of PRE and POST folded
//! rows of the playhead's frame  from the frame itself, while the run is paused
//! entries of later frames       from the log
//! ```

use std::{collections::BTreeSet, ops::Range};

use super::{Filter, FrameLog, Listing, LogRow, Naming, figures::MOST_NUMBERED};
use crate::{
    frame::CallbackEntry,
    message::Message,
    text::Language,
    workspace::{Command, Stamp, Workspace, history},
};

/// So many of a frame's last callbacks are never folded, whatever they are.
const LATEST_CALLBACKS: usize = 5;
const FEWEST_FOLDED: usize = 3;
/// Above the playhead's rows, in a panel of the usual height.
const ENTRIES_IN_SIGHT: usize = 2;

#[derive(Default)]
pub struct RunningLog {
    pub filter: Filter,
    /// Whether all the rows of the playhead's frame are shown, however many say nothing new.
    pub is_unfolded: bool,
    /// The frame and the number of the callback that was clicked. A recording that can't stop
    /// inside its frames still opens that row.
    clicked: Option<(u32, u32)>,
    pub(super) listing: Listing,
    /// The places in the listing that the frame's own rows stand in for.
    replaced: Range<usize>,
    /// The callbacks of the playhead's frame that the filter lists.
    listed_now: Vec<CallbackEntry>,
    frame_rows: Vec<LogRow>,
    frame_rows_key: Option<FrameRowsKey>,
    /// A filter names the nodes and handlers of what is open, and a search is in one language.
    setting: Option<(Message, Language)>,
}

#[derive(PartialEq)]
struct FrameRowsKey {
    stamp: Stamp,
    is_playing: bool,
    is_searching: bool,
    filter: Filter,
    opened: Option<u32>,
    is_unfolded: bool,
}

impl RunningLog {
    /// Call it in each frame of the window, before anything else.
    pub fn update(&mut self, workspace: &Workspace) {
        let setting = Some((workspace.source.title(), Language::current()));
        if self.setting != setting {
            *self = Self {
                setting,
                ..Self::default()
            };
        }
        let run = &workspace.run;
        let log = run.history().callbacks();
        self.listing
            .update(log, &Naming::of(workspace), &self.filter);
        self.replaced = self.listing.places_in(log, run.whole_frame().number());
        if run.is_playing()
            || self
                .clicked
                .is_some_and(|(frame, _)| frame != run.playhead())
        {
            self.clicked = None;
        }

        if run.is_playing() {
            self.replaced.start = self.replaced.end;
        }
        let key = Some(FrameRowsKey {
            stamp: workspace.stamp(),
            is_playing: run.is_playing(),
            is_searching: self.is_searching(workspace),
            filter: self.filter.clone(),
            opened: self.opened(workspace),
            is_unfolded: self.is_unfolded,
        });
        if self.frame_rows_key != key {
            self.frame_rows_key = key;
            self.read_frame(workspace);
        }
    }

    fn read_frame(&mut self, workspace: &Workspace) {
        let run = &workspace.run;
        let log = FrameLog::new(run.whole_frame(), run.history().fields());
        let naming = Naming::of(workspace);
        let opened = self.opened(workspace);
        let matcher = &mut self.listing.matcher;
        if run.is_playing() {
            // Only the badges need them now. Rows that came and went could not be read.
            self.listed_now = log.listed_callbacks(&naming, matcher, MOST_NUMBERED + 1);
            self.frame_rows.clear();
        } else {
            self.listed_now = log.listed_callbacks(&naming, matcher, usize::MAX);
            let rows = log.rows(&naming, matcher, opened);
            let repeats = self.repeats_since_last_entry(workspace, &naming);
            self.frame_rows = self.folded(workspace, rows);
            self.frame_rows.splice(..0, repeats.map(LogRow::Fact));
        }
    }

    pub fn len(&self) -> usize {
        self.listing.len() - self.replaced.len() + self.frame_rows.len()
    }

    pub fn row(&self, workspace: &Workspace, place: usize) -> Option<LogRow> {
        let own = self.playhead_rows();
        if own.contains(&place) {
            return Some(self.frame_rows[place - own.start].clone());
        }
        let place_in_listing = match place.checked_sub(own.end) {
            Some(beyond) => self.replaced.end + beyond,
            None => place,
        };
        let log = workspace.run.history().callbacks();
        self.listing
            .get(log, place_in_listing)
            .cloned()
            .map(LogRow::Callback)
    }

    /// Rows after these are of the playhead's future.
    pub fn playhead_rows(&self) -> Range<usize> {
        self.replaced.start..self.replaced.start + self.frame_rows.len()
    }

    /// The number of the callback of the playhead's frame whose details are listed.
    pub fn opened(&self, workspace: &Workspace) -> Option<u32> {
        let run = &workspace.run;
        let is_clicked_here = |(frame, _): &(u32, u32)| *frame == run.whole_frame().number();
        let clicked = self
            .clicked
            .filter(is_clicked_here)
            .map(|(_, number)| number);
        run.callback().or(clicked)
    }

    /// That callback's row, and those of its details.
    pub fn opened_rows(&self, workspace: &Workspace) -> Option<Range<usize>> {
        let opened = self.opened(workspace);
        let first = self
            .frame_rows
            .iter()
            .position(|row| row.is_callback(opened))?;
        let after = &self.frame_rows[first + 1..];
        let is_detail =
            |row: &&LogRow| matches!(row, LogRow::Change(_) | LogRow::Fact(_) | LogRow::Deed(_));
        let start = self.replaced.start + first;
        Some(start..start + 1 + after.iter().take_while(is_detail).count())
    }

    /// A click stops the run at a callback and opens its row. Another shows its frame whole again.
    pub fn click(&mut self, workspace: &Workspace, frame: u32, number: u32) -> Command {
        if frame == workspace.run.playhead() && self.opened(workspace) == Some(number) {
            self.clicked = None;
            return history::Command::StopAt(None).into();
        }
        self.clicked = Some((frame, number));
        history::Command::Visit(frame, Some(number)).into()
    }

    /// While the run plays, a crowded frame's are cut short.
    pub fn listed_now(&self) -> &[CallbackEntry] {
        &self.listed_now
    }

    /// How many entries a search or a filter has found.
    pub fn found(&self) -> usize {
        self.listing.len()
    }

    /// The words that a row should show first if it has them, in lower case: those of the search,
    /// and the watched fields.
    pub fn stressed_words(&self, workspace: &Workspace) -> Vec<String> {
        let watched = workspace
            .history
            .watched
            .iter()
            .map(|field| format!(".{} =", field.name));
        let searched = self.filter.search.split_whitespace().map(str::to_owned);
        searched
            .chain(watched)
            .map(|word| word.to_lowercase())
            .collect()
    }

    pub fn is_searching(&self, workspace: &Workspace) -> bool {
        self.listing
            .progress(workspace.run.history().callbacks())
            .is_some()
    }

    /// What to say under the rows, when they may not be what was expected.
    pub fn hint(&self, workspace: &Workspace) -> Option<String> {
        let log = workspace.run.history().callbacks();
        if let Some(share) = self.listing.progress(log) {
            return Some(tr!("log-searching", percent = (share * 100.0) as u32));
        }
        if self.listing.len() > 0 {
            return None;
        }
        Some(if log.indices().is_empty() {
            tr!("log-empty")
        } else if self.filter.is_narrowed() {
            tr!("log-nothing-found")
        } else {
            tr!("callback-unheard", count = log.indices().len())
        })
    }

    /// A run of solves stands in the place of its first, which may be far above. Without this row,
    /// the entry above the playhead's frame would pass for the last thing that fired before it.
    fn repeats_since_last_entry(&self, workspace: &Workspace, naming: &Naming) -> Option<String> {
        let log = workspace.run.history().callbacks();
        let frame_before = workspace.run.whole_frame().number().checked_sub(1)?;
        let last_entry = self.listing.get(log, self.replaced.start.checked_sub(1)?)?;
        let mut until = 0;
        let mut pairs = BTreeSet::new();
        let mut is_any_out_of_sight = false;
        for place in 0..self.replaced.start {
            let logged = self.listing.get(log, place)?;
            let last_frame = logged.last_frame.min(frame_before);
            if last_frame > last_entry.frame {
                until = until.max(last_frame);
                pairs.insert(logged.colliders);
                is_any_out_of_sight |= place + ENTRIES_IN_SIGHT < self.replaced.start;
            }
        }
        if !is_any_out_of_sight {
            return None;
        }
        let [a, b] = pairs.first()?.map(|collider| naming.name(collider));
        Some(tr!(
            "log-repeats",
            frame = until,
            a = a,
            b = b,
            others = pairs.len() - 1
        ))
    }

    fn folded(&self, workspace: &Workspace, rows: Vec<LogRow>) -> Vec<LogRow> {
        let run = &workspace.run;
        let frame = run.whole_frame();
        if rows.is_empty() {
            let text = match frame.callbacks().count() {
                0 => tr!("log-quiet-frame", frame = frame.number()),
                count => tr!("log-hidden-frame", frame = frame.number(), count = count),
            };
            return vec![LogRow::Playhead(text)];
        }
        // Whoever steps through a frame wants to see each step.
        if self.opened(workspace).is_some() {
            return rows;
        }

        let logged = run.history().callbacks();
        let entries = logged
            .indices_in(frame.number())
            .filter_map(|index| logged.get(index));
        let new_numbers: BTreeSet<u32> = entries.map(|entry| entry.number).collect();
        let numbers = self.listed_now.iter().map(|entry| entry.number);
        let first_of_latest = numbers.rev().take(LATEST_CALLBACKS).min().unwrap_or(0);
        let is_routine = |row: &LogRow| match row {
            LogRow::Callback(callback) => {
                callback.number < first_of_latest && !new_numbers.contains(&callback.number)
            }
            _ => true,
        };
        let folded = fold_routine_rows(&rows, is_routine);
        if self.is_unfolded && folded.len() < rows.len() {
            return [rows, vec![LogRow::Fold(tr!("log-fold"))]].concat();
        }
        folded
    }
}

/// Rows that say nothing new would push what has happened out of sight. So each stretch of such
/// callbacks, or of calls outside them, becomes one row in its place.
fn fold_routine_rows(rows: &[LogRow], is_routine: impl Fn(&LogRow) -> bool) -> Vec<LogRow> {
    let is_callback = |row: &LogRow| matches!(row, LogRow::Callback(_));
    let go_together = |one: &LogRow, next: &LogRow| {
        is_routine(one) && is_routine(next) && is_callback(one) == is_callback(next)
    };
    let mut folded = Vec::new();
    for stretch in rows.chunk_by(go_together) {
        let count = stretch.len();
        if count < FEWEST_FOLDED {
            folded.extend_from_slice(stretch);
        } else if is_callback(&stretch[0]) {
            folded.push(LogRow::Fold(tr!("log-folded-solves", count = count)));
        } else {
            folded.push(LogRow::Fold(tr!("log-folded-calls", count = count)));
        }
    }
    folded
}
