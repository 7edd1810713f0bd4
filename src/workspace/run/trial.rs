//! Playing the whole run again with another state of the work, only to count what happens.

use std::collections::BTreeMap;

use super::{
    Run, Setup,
    recipe::{AdaptedPlan, Recipe},
};
use crate::{
    diagnose::{
        kinds::{RunCounts, TouchCount},
        pairs::ScriptLine,
    },
    timeline::{History, Plan},
    workspace::Version,
};

/// Nothing is ever looked up in such a run, so it keeps as little as a recording can.
const MEMORY_CAP: usize = 1 << 20;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Totals {
    pub count: TouchCount,
    /// By the line that declares a handler: its name, and how often it ran.
    pub handlers: BTreeMap<ScriptLine, (String, u32)>,
}

/// All that it takes to repeat a run on another thread.
#[derive(Clone)]
pub struct Trial {
    pub version: Version,
    pub frames: u32,
    /// The run's own totals, if it was all run with `version`.
    known: Option<Totals>,
    setup: Setup,
    plan: Plan,
}

impl Totals {
    fn of(counts: &RunCounts) -> Self {
        let handlers = counts
            .handler_calls()
            .map(|(line, name, calls)| (line.clone(), (name.to_owned(), calls)));
        Self {
            count: counts.total(),
            handlers: handlers.collect(),
        }
    }
}

impl Run {
    pub fn trial(&self) -> Trial {
        let plan = self.plan().clone();
        let known = if plan.changes_matrix() || self.coming.is_some() {
            None
        } else {
            Some(Totals::of(&self.seen.counts))
        };
        Trial {
            version: self.version.clone(),
            frames: self.newest_end(),
            known,
            setup: Setup {
                memory_cap: MEMORY_CAP,
                ..self.setup.clone()
            },
            plan,
        }
    }
}

impl Trial {
    /// With the same keys, touches and spawns. `goes_on` is asked after each frame, and None means
    /// that it said no.
    pub fn totals_with(&self, version: &Version, goes_on: impl Fn(u32) -> bool) -> Option<Totals> {
        if *version == self.version && self.known.is_some() {
            return self.known.clone();
        }
        let recipe = Recipe {
            version: version.clone(),
            setup: self.setup.clone(),
            plan: AdaptedPlan::of(&self.plan, &self.version, version).plan,
        };
        let (mut session, _) = recipe.start();
        let mut counts = RunCounts::starting_at(session.shown(), &version.scene.matrix);
        while session.end() < self.frames {
            session.step();
            counts.observe(session.shown());
            if !goes_on(session.end()) {
                return None;
            }
        }
        Some(Totals::of(&counts))
    }
}
