//! The callbacks of a whole run, in firing order.
//!
//! A contact gets a PRE_SOLVE and a POST_SOLVE in every step, so each unbroken run of them that goes
//! alike is one entry, in the place of its first. Those that reach nobody are left to their frames'
//! own logs: a pile has thousands in each.

use std::{
    collections::{BTreeSet, VecDeque},
    ops::Range,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
};

use rustc_hash::FxHashSet;

use super::{
    FieldHistory, FrameStories, HandlerName, Story,
    open_runs::{OpenRun, OpenRuns},
};
use crate::{
    frame::{CallbackEntry, ComponentId, Frame, LogEntry},
    physics::AHEAD,
    rules::Callback,
};

#[derive(Clone, Debug, PartialEq)]
pub struct LoggedCallback {
    pub frame: u32,
    /// Its place among its frame's callbacks.
    pub number: u32,
    /// Later than `frame` if it stands for a run of them. All else is of the first.
    pub last_frame: u32,
    pub colliders: [ComponentId; 2],
    /// In POST_SOLVE, the normal impulses summed.
    pub impulse: f32,
    pub story: Arc<Story>,
}

impl LoggedCallback {
    pub fn new(frame: &Frame, entry: &CallbackEntry, story: Arc<Story>) -> Self {
        Self {
            frame: frame.number(),
            number: entry.number,
            last_frame: frame.number(),
            colliders: entry.colliders,
            impulse: entry.normal_impulse().unwrap_or(0.0) as f32,
            story,
        }
    }
}

/// While it stays the same, entries are only added at the end of a log and dropped from its start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LogIdentity(u64);

impl Default for LogIdentity {
    fn default() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

/// An entry's index counts those that were dropped before it too, so it never changes.
#[derive(Clone, Default)]
pub struct CallbackLog {
    identity: LogIdentity,
    entries: VecDeque<LoggedCallback>,
    dropped: usize,
    unheard: usize,
    stories: FxHashSet<Arc<Story>>,
    story_bytes: usize,
    handlers: BTreeSet<HandlerName>,
    open_runs: OpenRuns,
    /// The last two frames in which physics stepped. A run is not broken by one in which it didn't.
    last_stepped: u32,
    stepped_before: u32,
}

impl CallbackLog {
    pub fn identity(&self) -> LogIdentity {
        self.identity
    }

    /// For a copy, whose later entries need not be the original's.
    pub(super) fn take_new_identity(&mut self) {
        self.identity = LogIdentity::default();
    }

    pub fn indices(&self) -> Range<usize> {
        self.dropped..self.dropped + self.entries.len()
    }

    pub fn get(&self, index: usize) -> Option<&LoggedCallback> {
        self.entries.get(index.checked_sub(self.dropped)?)
    }

    /// Of the entries that begin in this frame.
    pub fn indices_in(&self, frame: u32) -> Range<usize> {
        let start = self.entries.partition_point(|entry| entry.frame < frame);
        let end = self.entries.partition_point(|entry| entry.frame <= frame);
        self.dropped + start..self.dropped + end
    }

    /// How many of its entries reached nobody.
    pub fn unheard(&self) -> usize {
        self.unheard
    }

    /// Every one that has run.
    pub fn handlers(&self) -> &BTreeSet<HandlerName> {
        &self.handlers
    }

    pub(super) fn bytes(&self) -> usize {
        self.entries.len() * size_of::<LoggedCallback>() + self.story_bytes
    }

    /// Takes in the frame's log from this entry on. `fields` must have this frame's changes.
    pub fn note(&mut self, frame: &Frame, first_entry: usize, fields: &FieldHistory) {
        if frame.sub_steps() > 0 && frame.number() > self.last_stepped {
            self.stepped_before = self.last_stepped;
            self.last_stepped = frame.number();
        }
        self.open_runs.prefetch_map(frame.log().len());
        // A frame in which nobody listens is spared the search for what handlers did.
        let mut stories = None;
        for (index, entry) in frame.log().iter().enumerate().skip(first_entry) {
            if let Some(LogEntry::Callback(later)) = frame.log().get(index + AHEAD) {
                self.open_runs.prefetch(later.serial);
            }
            let LogEntry::Callback(entry) = entry else {
                continue;
            };
            let is_of_solve = matches!(entry.callback, Callback::PreSolve | Callback::PostSolve);
            if entry.callback == Callback::End {
                self.open_runs.close(entry.serial);
            }
            if entry.audience.is_err() {
                if !is_of_solve {
                    self.push(frame, entry, Story::without_code(frame, entry));
                    self.unheard += 1;
                }
                continue;
            }
            let stories = stories.get_or_insert_with(|| FrameStories::new(frame, fields));
            if is_of_solve && self.joins_run(frame, entry, stories.outline(index, entry)) {
                continue;
            }
            self.push(frame, entry, stories.story(index, entry));
        }
    }

    /// If it can't, it begins a run with the entry that is pushed next.
    #[inline]
    fn joins_run(&mut self, frame: &Frame, entry: &CallbackEntry, outline: u64) -> bool {
        let number = frame.number();
        let next_index = self.indices().end;
        let latest = self.open_runs.latest(entry.serial, entry.callback);
        if let Some(run) = latest
            && run.outline == outline
            && run.last_frame >= self.stepped_before
            // Within one frame nothing is folded, so an entry of one frame is one callback.
            && run.first_frame < number
            && let Some(place) = run.index.checked_sub(self.dropped)
        {
            run.last_frame = number;
            self.entries[place].last_frame = number;
            return true;
        }
        *latest = Some(OpenRun {
            index: next_index,
            outline,
            first_frame: number,
            last_frame: number,
        });
        false
    }

    #[inline(never)]
    fn push(&mut self, frame: &Frame, entry: &CallbackEntry, story: Story) {
        let shared = match self.stories.get(&story) {
            Some(known) => known.clone(),
            None => {
                self.story_bytes += story.bytes();
                for hearing in &story.hearings {
                    self.handlers.insert(hearing.handler.clone());
                }
                let new = Arc::new(story);
                self.stories.insert(new.clone());
                new
            }
        };
        self.entries
            .push_back(LoggedCallback::new(frame, entry, shared));
    }

    /// `head` is the newest frame from now on. Runs that reach it begin anew after it.
    pub(super) fn forget_after(&mut self, head: u32) {
        self.identity = LogIdentity::default();
        self.remove(self.indices_in(head).end - self.dropped..self.entries.len());
        for entry in &mut self.entries {
            entry.last_frame = entry.last_frame.min(head);
        }
        self.open_runs = OpenRuns::default();
        self.last_stepped = head;
    }

    /// That frame included. A run that goes on begins anew with its next callback.
    pub(super) fn forget_until(&mut self, frame: u32) {
        let kept_from = self.indices_in(frame).end;
        self.remove(0..kept_from - self.dropped);
        self.dropped = kept_from;
    }

    /// By their places among the entries that are left.
    fn remove(&mut self, places: Range<usize>) {
        let removed = self.entries.drain(places);
        self.unheard -= removed
            .filter(|entry| entry.story.audience.is_err())
            .count();
        self.stories.retain(|story| Arc::strong_count(story) > 1);
        self.story_bytes = self.stories.iter().map(|story| story.bytes()).sum();
    }
}
