//! The user's breakpoints, and the one that has paused the run.

use std::collections::BTreeMap;

use crate::{
    diagnose::findings::RunWatcher,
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

impl Breakpoints {
    /// Gives the names of those whose answers have changed.
    pub(super) fn look_at_probes(&mut self, frame: &Frame, probes: &[Probe]) -> Vec<String> {
        let is_watched = |probe: &&Probe| {
            self.all
                .iter()
                .any(|it| matches!(&it.0, Breakpoint::Probe(name) if *name == probe.name))
        };
        let mut changed = Vec::new();
        for probe in probes.iter().filter(is_watched) {
            let mut now: Vec<_> = frame
                .answer(&frame.query_of(probe))
                .hits
                .iter()
                .map(|hit| hit.collider)
                .collect();
            now.sort_unstable();
            if self
                .answers
                .insert(probe.name.clone(), now.clone())
                .is_some_and(|before| before != now)
            {
                changed.push(probe.name.clone());
            }
        }
        changed
    }

    /// If the run is to pause in this frame: at which callback, if at any.
    pub(super) fn check(
        &mut self,
        frame: &Frame,
        probes: &[Probe],
        watcher: &RunWatcher,
    ) -> Option<Option<u32>> {
        let changed = self.look_at_probes(frame, probes);
        let stop = |breakpoint: &Breakpoint| match breakpoint {
            Breakpoint::Probe(name) => changed.contains(name).then_some(None),
            Breakpoint::Finding => watcher
                .findings()
                .any(|it| it.frame == Some(frame.number()))
                .then_some(None),
            _ => breakpoint
                .callback_in(frame)
                .map(|entry| Some(entry.number)),
        };
        let switched_on = self.all.iter().enumerate().filter(|(_, (_, is_on))| *is_on);
        let stops =
            switched_on.filter_map(|(index, (breakpoint, _))| Some((index, stop(breakpoint)?)));
        let (index, callback) = stops.min_by_key(|(_, callback)| callback.unwrap_or(u32::MAX))?;
        self.reached = Some(index);
        Some(callback)
    }
}
