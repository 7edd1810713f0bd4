//! What has come of each line of a script, over the whole run.

use std::collections::BTreeMap;

use crate::{
    frame::{Actor, Frame, LogEntry, Place},
    rules::Verdict,
};

#[derive(Clone, Default)]
pub struct LineVerdicts(BTreeMap<Place, Vec<Tally>>);

#[derive(Clone, Copy)]
pub struct Tally {
    pub verdict: Verdict,
    pub count: u32,
    pub first_frame: u32,
}

impl LineVerdicts {
    pub(super) fn starting_at(frame: &Frame) -> Self {
        let mut verdicts = Self::default();
        verdicts.observe(frame);
        verdicts
    }

    pub(super) fn observe(&mut self, frame: &Frame) {
        for entry in frame.log() {
            let LogEntry::Action(action) = entry else {
                continue;
            };
            let Actor::Script(Some(place)) = &action.actor else {
                continue;
            };
            let tallies = self.0.entry(place.clone()).or_default();
            match tallies
                .iter_mut()
                .find(|tally| tally.verdict == action.verdict)
            {
                Some(tally) => tally.count = tally.count.saturating_add(1),
                None => tallies.push(Tally {
                    verdict: action.verdict,
                    count: 1,
                    first_frame: frame.number(),
                }),
            }
        }
    }

    pub fn at(&self, file: &str, line: u32) -> &[Tally] {
        self.0
            .get(&Place {
                file: file.into(),
                line,
            })
            .map_or(&[], Vec::as_slice)
    }
}
