//! Counts the work that scripts do, and finds the one to blame when there is too much.
//!
//! Work is counted in the interpreter's steps (a call, or a turn of a loop), so a slow machine
//! stops the same scripts at the same place as a fast one.

use std::{collections::BTreeMap, time::Duration};

use cpu_time::ThreadTime;

use super::Site;

/// For each script, in each frame.
pub const STEPS_A_FRAME: u64 = 30_000_000;
/// How often QuickJS asks whether to go on.
const STEPS_A_POLL: u64 = 10_000;
const STEPS_A_CALL: u64 = 100;
/// Calls from the engine into scripts that are inside one another.
const DEEPEST: usize = 32;
/// A step can be a built-in that takes long, such as a sort. Only a loop of those gets this far.
const LONGEST_CALL: Duration = Duration::from_secs(20);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    Work,
    Depth,
    Memory,
}

#[derive(Debug)]
struct Call {
    site: Site,
    began_at: u64,
}

#[derive(Debug, Default)]
pub struct Meter {
    steps: u64,
    calls: Vec<Call>,
    /// By script, in this frame's finished calls.
    spent: BTreeMap<usize, u64>,
    first_poll: Option<ThreadTime>,
    /// A limit that was passed, and the depth of the call to blame. Everything inside that call is
    /// being unwound.
    passed: Option<(Limit, usize)>,
}

impl Meter {
    pub fn begin_frame(&mut self) {
        self.spent.clear();
        self.steps = 0;
    }

    /// Gives back what the calls that began here have spent in this frame.
    pub fn forgive(&mut self, site: Site) {
        self.spent.remove(&site.script());
    }

    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// Where the innermost call began.
    pub fn site(&self) -> Site {
        self.calls.last().map_or(Site::NOWHERE, |call| call.site)
    }

    pub fn is_unwinding(&self) -> bool {
        self.passed.is_some()
    }

    /// Must be paired with `leave`, even if the call is then not made because of a limit.
    pub fn enter(&mut self, site: Site) {
        self.calls.push(Call {
            site,
            began_at: self.steps,
        });
        if self.calls.len() > DEEPEST {
            self.pass(Limit::Depth);
        }
        self.charge(STEPS_A_CALL);
    }

    /// Gives the limit that this call is to blame for, if any.
    pub fn leave(&mut self) -> Option<Limit> {
        let call = self.calls.pop()?;
        if self.calls.is_empty() {
            *self.spent.entry(call.site.script()).or_default() += self.steps - call.began_at;
            self.first_poll = None;
        }
        let (limit, _) = self
            .passed
            .take_if(|(_, depth)| *depth >= self.calls.len())?;
        // The callers are not at fault, and get their budget back.
        for caller in &mut self.calls {
            caller.began_at += self.steps - call.began_at;
        }
        self.first_poll = None;
        Some(limit)
    }

    /// Blames the innermost call.
    pub fn pass(&mut self, limit: Limit) {
        if let Some(depth) = self.calls.len().checked_sub(1) {
            self.passed.get_or_insert((limit, depth));
        }
    }

    pub fn charge(&mut self, steps: u64) {
        self.steps += steps;
        let Some(outermost) = self.calls.first() else {
            return;
        };
        let earlier = self.spent.get(&outermost.site.script()).unwrap_or(&0);
        if earlier + self.steps - outermost.began_at > STEPS_A_FRAME {
            let greedy = self
                .calls
                .iter()
                .rposition(|call| self.steps - call.began_at > STEPS_A_FRAME / 2);
            self.passed
                .get_or_insert((Limit::Work, greedy.unwrap_or(0)));
        }
    }

    /// Whether the interpreter must stop.
    pub fn poll(&mut self) -> bool {
        self.charge(STEPS_A_POLL);
        if self.calls.is_empty() {
            // A script can spoil the built-ins that our own code runs on.
            return self.steps > 20 * STEPS_A_FRAME;
        }
        if self
            .first_poll
            .get_or_insert_with(ThreadTime::now)
            .elapsed()
            > LONGEST_CALL
        {
            self.pass(Limit::Work);
        }
        self.is_unwinding()
    }
}
