//! The user's breakpoints, and the one that has paused the run.

use std::collections::BTreeMap;

use crate::{
    frame::{ComponentId, Frame},
    scene::Probe,
    timeline::Breakpoint,
};

#[derive(Default)]
pub struct Breakpoints {
    /// Each with its switch.
    pub all: Vec<(Breakpoint, bool)>,
    pub reached: Option<usize>,
    /// What each watched probe returned in the frame before.
    answers: BTreeMap<String, Vec<ComponentId>>,
}

/// A breakpoint that a frame has reached.
pub(super) struct BreakpointHit {
    index: usize,
    /// The number of the callback to stop at. None stops at the end of the frame.
    pub callback: Option<u32>,
}

impl Breakpoints {
    /// The names of the watched probes that return other colliders than at the last call.
    pub(super) fn changed_probes(&mut self, frame: &Frame, probes: &[Probe]) -> Vec<String> {
        let mut changed = Vec::new();
        for probe in probes {
            if !self.watches(probe) {
                continue;
            }
            let answer = frame.answer(&frame.query_of(probe));
            let mut now: Vec<_> = answer.hits.iter().map(|hit| hit.collider).collect();
            now.sort_unstable();
            if self
                .answers
                .get(&probe.name)
                .is_some_and(|before| *before != now)
            {
                changed.push(probe.name.clone());
            }
            self.answers.insert(probe.name.clone(), now);
        }
        changed
    }

    fn watches(&self, probe: &Probe) -> bool {
        self.all.iter().any(
            |(breakpoint, _)| matches!(breakpoint, Breakpoint::Probe(name) if *name == probe.name),
        )
    }

    /// The one that comes first in the frame, if the run is to pause in it.
    pub(super) fn check(
        &mut self,
        frame: &Frame,
        probes: &[Probe],
        has_new_finding: bool,
    ) -> Option<BreakpointHit> {
        let changed_probes = self.changed_probes(frame, probes);
        let mut hits = Vec::new();
        for (index, (breakpoint, is_on)) in self.all.iter().enumerate() {
            if !is_on {
                continue;
            }
            let callback = breakpoint.callback_in(frame).map(|entry| entry.number);
            let is_reached = match breakpoint {
                Breakpoint::Probe(name) => changed_probes.contains(name),
                Breakpoint::Finding => has_new_finding,
                Breakpoint::Callback(..) | Breakpoint::Impulse(..) => callback.is_some(),
            };
            if is_reached {
                hits.push(BreakpointHit { index, callback });
            }
        }
        let first = hits
            .into_iter()
            .min_by_key(|hit| hit.callback.unwrap_or(u32::MAX))?;
        self.reached = Some(first.index);
        Some(first)
    }
}
