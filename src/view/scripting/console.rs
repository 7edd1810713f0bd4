//! What scripts have logged and thrown, with repeats folded.

use std::collections::HashMap;

use super::remark::{headline, prose_of, severity_of, whole_text};
use crate::{
    diagnose::findings::Severity,
    frame::{Actor, Place, Remark},
    timeline::DatedRemark,
    view::{
        findings::{ListFilter, Prose, SeverityCounts},
        line_name,
    },
    workspace::Run,
};

#[derive(Clone, Default, PartialEq)]
pub struct ConsoleOptions {
    /// A log counts as a note.
    pub filter: ListFilter,
    /// Only repeats that come one after the other are folded.
    pub keeps_order: bool,
}

/// A run may make very many remarks, so each is looked at only once.
#[derive(Default)]
pub struct ConsoleLog {
    /// The run's generation and first frame when this was begun. If either changes, the remarks
    /// have other places.
    generation: u64,
    first_frame: u32,
    options: ConsoleOptions,
    remarks_read: usize,
    /// Errors, warnings and logs, so that no error is lost among the logs. When the order is kept,
    /// all are in the first.
    sections: [Vec<Repeats>; 3],
    /// The row's place in its section.
    row_by_likeness: HashMap<Likeness, usize>,
    pub counts: SeverityCounts,
    failures: usize,
}

/// The places among the run's remarks of those that one row stands for. There is at least one.
type Repeats = Vec<usize>;

/// What repeats have in common.
#[derive(PartialEq, Eq, Hash)]
struct Likeness {
    severity: Severity,
    place: Option<Place>,
    words_without_numbers: String,
}

/// Tells a row from the others while more are added. It is the place of its first remark.
#[derive(Clone, Copy, PartialEq)]
pub struct ConsoleKey(usize);

/// Of its repeats, a row shows the last one up to the playhead, or else the first.
pub struct ConsoleRow<'a> {
    pub key: ConsoleKey,
    pub severity: Severity,
    pub frame: u32,
    pub is_at_playhead: bool,
    pub is_still_to_come: bool,
    /// On one line.
    pub words: Prose,
    pub repeats: usize,
    /// The code that said it, and that line's name.
    pub place: Option<&'a Place>,
    pub place_name: String,
}

/// What a row shows when it is opened.
pub struct ConsoleDetails {
    pub whole_text: Prose,
    /// How often it was said, and when.
    pub when: String,
    /// The nearest frames on either side of the playhead in which it was said.
    pub previous_frame: Option<u32>,
    pub next_frame: Option<u32>,
    pub text_to_copy: String,
}

impl ConsoleLog {
    /// Takes in the remarks that are new since the last call.
    pub fn catch_up(&mut self, run: &Run, options: &ConsoleOptions) {
        let remarks = run.history().remarks().all();
        let first_frame = run.history().start();
        let is_stale = self.generation != run.generation
            || self.first_frame != first_frame
            || self.remarks_read > remarks.len()
            || self.options != *options;
        if is_stale {
            *self = Self {
                generation: run.generation,
                first_frame,
                options: options.clone(),
                ..Self::default()
            };
        }
        for index in self.remarks_read..remarks.len() {
            self.add(remarks, index);
        }
        self.remarks_read = remarks.len();
    }

    fn add(&mut self, remarks: &[DatedRemark], index: usize) {
        let dated = &remarks[index];
        let severity = severity_of(&dated.remark);
        self.counts.add(severity);
        // A halt may be no script's doing.
        if matches!(dated.remark, Remark::Exception(_) | Remark::Stopped(_))
            && !dated.remark.is_runaway()
        {
            self.failures += 1;
        }
        let searched = || format!("{} {}", whole_text(&dated.remark), place_name(dated));
        if !self.options.filter.lets_through(severity, searched) {
            return;
        }

        let section = if self.options.keeps_order {
            0
        } else {
            severity as usize
        };
        let rows = &mut self.sections[section];
        let new_row = rows.len();
        let row = if self.options.keeps_order {
            match rows.last() {
                Some(last) if is_same(&remarks[last[0]], dated) => new_row - 1,
                _ => new_row,
            }
        } else {
            *self
                .row_by_likeness
                .entry(Likeness::of(dated))
                .or_insert(new_row)
        };
        if row == new_row {
            rows.push(Vec::new());
        }
        rows[row].push(index);
    }

    /// Whether scripts have said nothing at all.
    pub fn is_empty(&self) -> bool {
        self.remarks_read == 0
    }

    /// How many times scripts have thrown, or been stopped.
    pub fn failures(&self) -> usize {
        self.failures
    }

    pub fn row_count(&self) -> usize {
        self.sections.iter().map(Vec::len).sum()
    }

    pub fn find(&self, key: ConsoleKey) -> Option<usize> {
        let mut rows_above = 0;
        for rows in &self.sections {
            if let Ok(place) = rows.binary_search_by_key(&key.0, |repeats| repeats[0]) {
                return Some(rows_above + place);
            }
            rows_above += rows.len();
        }
        None
    }

    /// Whether the end of the list is what most needs to be seen, which it isn't below an error.
    pub fn follows_its_end(&self) -> bool {
        self.options.keeps_order || self.sections[Severity::Error as usize].is_empty()
    }

    /// `index` must be less than the count of rows.
    fn repeats(&self, mut index: usize) -> &Repeats {
        let mut section = 0;
        while index >= self.sections[section].len() {
            index -= self.sections[section].len();
            section += 1;
        }
        &self.sections[section][index]
    }

    /// `run` must be as it was when this last caught up.
    pub fn row<'a>(&self, index: usize, run: &'a Run) -> ConsoleRow<'a> {
        let repeats = self.repeats(index);
        let dated = self.remark_on_show(index, run);
        ConsoleRow {
            key: ConsoleKey(repeats[0]),
            severity: severity_of(&dated.remark),
            frame: dated.frame,
            is_at_playhead: dated.frame == run.playhead(),
            is_still_to_come: dated.frame > run.playhead(),
            words: headline(&dated.remark),
            repeats: repeats.len(),
            place: place_of(dated),
            place_name: place_name(dated),
        }
    }

    pub fn details(&self, index: usize, run: &Run) -> ConsoleDetails {
        let remarks = run.history().remarks().all();
        let repeats = self.repeats(index);
        let frame_of = |&repeat: &usize| remarks[repeat].frame;
        let first = frame_of(&repeats[0]);
        let when = match repeats[1..].last().map(frame_of) {
            Some(last) if last == first => {
                tr!("console-many-at-once", count = repeats.len(), frame = first)
            }
            Some(last) => tr!(
                "console-many",
                count = repeats.len(),
                first = first,
                last = last
            ),
            None => tr!("console-once", frame = first),
        };
        let before = repeats.partition_point(|repeat| frame_of(repeat) < run.playhead());
        let until = repeats.partition_point(|repeat| frame_of(repeat) <= run.playhead());

        let dated = self.remark_on_show(index, run);
        let text = whole_text(&dated.remark);
        let mut lines = vec![text.clone()];
        lines.extend(place_of(dated).map(|place| Place::spell(&place.file, place.line)));
        lines.push(when.clone());
        ConsoleDetails {
            whole_text: prose_of(&dated.remark, &text),
            when,
            previous_frame: repeats[..before].last().map(frame_of),
            next_frame: repeats.get(until).map(frame_of),
            text_to_copy: lines.join("\n"),
        }
    }

    fn remark_on_show<'a>(&self, index: usize, run: &'a Run) -> &'a DatedRemark {
        let remarks = run.history().remarks().all();
        let repeats = self.repeats(index);
        let said_so_far =
            repeats.partition_point(|&repeat| remarks[repeat].frame <= run.playhead());
        &remarks[repeats[said_so_far.saturating_sub(1)]]
    }
}

impl Likeness {
    fn of(dated: &DatedRemark) -> Self {
        let mut words = whole_text(&dated.remark);
        words.retain(|character| !matches!(character, '0'..='9' | '.' | '-'));
        Self {
            severity: severity_of(&dated.remark),
            place: place_of(dated).cloned(),
            words_without_numbers: words,
        }
    }
}

fn is_same(earlier: &DatedRemark, later: &DatedRemark) -> bool {
    earlier.remark == later.remark && earlier.actor == later.actor
}

fn place_of(dated: &DatedRemark) -> Option<&Place> {
    match &dated.actor {
        Actor::Script(place) => place.as_ref(),
        _ => None,
    }
}

fn place_name(dated: &DatedRemark) -> String {
    place_of(dated)
        .map(|place| line_name(&place.file, place.line))
        .unwrap_or_default()
}
