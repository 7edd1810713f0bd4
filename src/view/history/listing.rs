//! The entries of a run's log that a filter lists, found a part at a time and kept up to date.

use std::{collections::VecDeque, ops::Range};

use super::{Filter, Matcher, Naming};
use crate::timeline::{CallbackLog, LogIdentity, LoggedCallback};

/// In one frame of the window, by the matcher's count. It takes a few milliseconds.
const MOST_WORK: usize = 50_000;

pub struct Listing {
    pub matcher: Matcher,
    identity: LogIdentity,
    /// Indices into the log, ascending.
    listed: VecDeque<usize>,
    /// The first index that has not been looked at.
    next: usize,
}

impl Default for Listing {
    fn default() -> Self {
        Self::new(Filter::default(), LogIdentity::default())
    }
}

impl Listing {
    fn new(filter: Filter, identity: LogIdentity) -> Self {
        Self {
            matcher: Matcher::new(filter),
            identity,
            listed: VecDeque::new(),
            next: 0,
        }
    }

    pub fn update(&mut self, log: &CallbackLog, naming: &Naming, filter: &Filter) {
        if self.identity != log.identity() || self.matcher.filter != *filter {
            *self = Self::new(filter.clone(), log.identity());
        }
        let first = log.indices().start;
        let dropped = self.listed.partition_point(|&index| index < first);
        self.listed.drain(..dropped);
        self.next = self.next.max(first);

        self.matcher.work = 0;
        while self.matcher.work < MOST_WORK
            && let Some(logged) = log.get(self.next)
        {
            if self.matcher.lists(naming, logged) {
                self.listed.push_back(self.next);
            }
            self.next += 1;
        }
    }

    /// From 0 to 1, while some of the log is still to be looked at.
    pub fn progress(&self, log: &CallbackLog) -> Option<f32> {
        let all = log.indices();
        let done = self.next.saturating_sub(all.start);
        all.contains(&self.next)
            .then_some(done as f32 / all.len() as f32)
    }

    pub fn len(&self) -> usize {
        self.listed.len()
    }

    pub fn get<'a>(&self, log: &'a CallbackLog, place: usize) -> Option<&'a LoggedCallback> {
        if self.identity != log.identity() {
            return None;
        }
        log.get(*self.listed.get(place)?)
    }

    /// The places of those that begin in this frame.
    pub fn places_in(&self, log: &CallbackLog, frame: u32) -> Range<usize> {
        let place_of = |wanted: usize| self.listed.partition_point(|&index| index < wanted);
        let indices = log.indices_in(frame);
        place_of(indices.start)..place_of(indices.end)
    }
}
