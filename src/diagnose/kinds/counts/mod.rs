//! What a whole run has shown: which colliders were in which groups, how often they touched, and
//! which handlers ran.

mod counter;
mod sightings;

use std::{
    collections::{BTreeMap, HashMap},
    ops::AddAssign,
};

pub use sightings::Sighting;

use self::{counter::Counter, sightings::SightingIndex};
use super::rows_in;
use crate::{
    diagnose::pairs::ScriptLine,
    frame::{
        Action, ActionEntry, Actor, CallbackEntry, Frame, LogEntry, Remark, RemarkEntry,
        SystemChange,
    },
    rules::{Callback, Group, Matrix},
};

/// Colliders that touch nothing are looked for once in so many frames.
const FRAMES_BETWEEN_LOOKS: u32 = 6;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TouchCount {
    pub touches: u32,
    /// The touches that someone was told of.
    pub heard: u32,
}

#[derive(Clone, Debug, Default)]
pub struct RunCounts {
    pub sightings: Vec<Sighting>,
    /// Grows whenever the sightings change.
    pub revision: u64,
    sighting_index: SightingIndex,
    /// By two groups, the lower first.
    touches: BTreeMap<[Group; 2], TouchCounters>,
    /// By the line that declares the handler.
    handler_calls: BTreeMap<ScriptLine, HandlerCalls>,
    /// For a row and a column, the last line that set that cell.
    matrix_lines: HashMap<[usize; 2], ScriptLine>,
    /// As it was last seen, for telling which cells a script changes.
    matrix: Matrix,
}

#[derive(Clone, Debug, Default)]
struct TouchCounters {
    touches: Counter,
    heard: Counter,
}

#[derive(Clone, Debug)]
struct HandlerCalls {
    name: String,
    calls: Counter,
}

impl AddAssign for TouchCount {
    fn add_assign(&mut self, other: Self) {
        self.touches = self.touches.saturating_add(other.touches);
        self.heard = self.heard.saturating_add(other.heard);
    }
}

impl RunCounts {
    /// `matrix` is the scene's, which scripts may already have changed in frame 0.
    pub fn starting_at(frame: &Frame, matrix: &Matrix) -> Self {
        let mut counts = Self {
            matrix: matrix.clone(),
            ..Self::default()
        };
        counts.observe(frame);
        counts
    }

    /// Takes in a new frame.
    pub fn observe(&mut self, frame: &Frame) {
        for entry in frame.log() {
            match entry {
                LogEntry::Callback(entry) if entry.callback == Callback::Begin => {
                    self.note_touch(frame, entry);
                }
                LogEntry::Action(entry) => self.note_action(frame, entry),
                LogEntry::Remark(entry) => self.note_handler(frame, entry),
                _ => {}
            }
        }
        if frame.number().is_multiple_of(FRAMES_BETWEEN_LOOKS) {
            self.look_at_all_colliders(frame);
        }
        if self.matrix != *frame.matrix() {
            self.matrix = frame.matrix().clone();
        }
    }

    /// Forgets what came after this frame.
    pub fn resume_at(&mut self, frame: &Frame) {
        for counters in self.touches.values_mut() {
            counters.touches.forget_after(frame.number());
            counters.heard.forget_after(frame.number());
        }
        for handler in self.handler_calls.values_mut() {
            handler.calls.forget_after(frame.number());
        }
        self.sighting_index.forget_colliders_after(frame);
    }

    fn note_touch(&mut self, frame: &Frame, begin: &CallbackEntry) {
        let places = begin.colliders.map(|id| self.lasting_sighting(frame, id));
        let mut groups = places.map(|place| self.sightings[place].group);
        groups.sort_unstable();
        let counters = self.touches.entry(groups).or_default();
        counters.touches.add_one(frame.number());
        if begin.audience.is_ok() {
            counters.heard.add_one(frame.number());
        }
    }

    fn note_action(&mut self, frame: &Frame, entry: &ActionEntry) {
        self.sighting_index.note_action(frame, entry);
        let Action::System(SystemChange::Matrix(new)) = &entry.action else {
            return;
        };
        if let Some(line) = line_of(&entry.actor) {
            for (row, changed) in self.matrix.cells_unlike(new).into_iter().enumerate() {
                for column in rows_in(changed) {
                    self.matrix_lines.insert([row, column], line.clone());
                }
            }
        }
        self.matrix = Matrix::clone(new);
    }

    fn note_handler(&mut self, frame: &Frame, entry: &RemarkEntry) {
        let Remark::Handler { name, collider } = &entry.remark else {
            return;
        };
        let Some(line) = line_of(&entry.actor) else {
            return;
        };
        let never_called = || HandlerCalls {
            name: name.to_string(),
            calls: Counter::default(),
        };
        let handler = self
            .handler_calls
            .entry(line.clone())
            .or_insert_with(never_called);
        handler.calls.add_one(frame.number());

        // The physics system's handlers are of no collider.
        if let Some(collider) = *collider
            && let Some((index, _)) = entry.occasion.callback
            && let Some(LogEntry::Callback(during)) = frame.log().get(index)
        {
            let place = self.lasting_sighting(frame, collider);
            let is_new = self.sightings[place]
                .handlers
                .insert((during.callback, line));
            if is_new {
                self.revision += 1;
            }
        }
    }

    /// By two groups, the lower first.
    pub fn by_groups(&self) -> BTreeMap<[Group; 2], TouchCount> {
        let mut counts = BTreeMap::new();
        for (&groups, counters) in &self.touches {
            let count = TouchCount {
                touches: counters.touches.total(),
                heard: counters.heard.total(),
            };
            counts.insert(groups, count);
        }
        counts
    }

    pub fn total(&self) -> TouchCount {
        let mut total = TouchCount::default();
        for count in self.by_groups().into_values() {
            total += count;
        }
        total
    }

    /// Each handler's line and name, and how often it ran.
    pub fn handler_calls(&self) -> impl Iterator<Item = (&ScriptLine, &str, u32)> {
        self.handler_calls
            .iter()
            .map(|(line, handler)| (line, handler.name.as_str(), handler.calls.total()))
    }

    /// The line of a script that set either cell of a pair of rows.
    pub fn line_of_cell(&self, [row, column]: [usize; 2]) -> Option<&ScriptLine> {
        self.matrix_lines
            .get(&[row, column])
            .or(self.matrix_lines.get(&[column, row]))
    }
}

/// None unless it is a script, at a line that is known.
fn line_of(actor: &Actor) -> Option<ScriptLine> {
    match actor {
        Actor::Script(Some(place)) => Some(ScriptLine::new(&place.file, place.line)),
        _ => None,
    }
}
