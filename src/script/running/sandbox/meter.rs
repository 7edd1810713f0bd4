//! Counts the work that scripts do, and finds the one to blame when there is too much.
//!
//! Work is counted in the interpreter's steps (a call, or a turn of a loop), so a slow machine
//! stops the same scripts at the same place as a fast one.

use std::{collections::BTreeMap, time::Duration};

use cpu_time::ThreadTime;

use crate::script::running::site::ScriptSite;

/// For each script.
const STEPS_PER_FRAME: u64 = 30_000_000;
/// For the whole run. Building a level may take many frames' worth of plain computing, once. It
/// does not pay for actions or promises, whose cost in steps is what bounds their memory.
const RESERVE_STEPS: u64 = 12 * STEPS_PER_FRAME;
/// For all of a frame, once only our own code is running. A script can make that loop too, by
/// spoiling the built-ins that it runs on.
const ENGINE_STEPS_PER_FRAME: u64 = 20 * STEPS_PER_FRAME;
/// How often QuickJS asks whether to go on.
const STEPS_PER_POLL: u64 = 10_000;
const STEPS_PER_CALL: u64 = 100;
/// Calls from the engine into scripts that are inside one another.
const MOST_NESTED_CALLS: usize = 32;
/// A step can be a built-in that takes long, such as a sort. Only a loop of those gets this far.
const LONGEST_CALL: Duration = Duration::from_secs(20);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    /// Most of it in one call.
    Work,
    /// The same limit, passed by the sum of smaller calls.
    WorkOfManyCalls,
    Depth,
    Memory,
}

/// A call from the engine into a script that has not returned yet.
#[derive(Debug)]
struct OpenCall {
    site: ScriptSite,
    steps_at_start: u64,
}

/// A limit that was passed. Everything inside the call to blame is being unwound.
#[derive(Clone, Copy, Debug)]
struct Overrun {
    limit: Limit,
    /// Its index among the open calls.
    blamed_call: usize,
}

#[derive(Debug, Default)]
pub struct Meter {
    /// In this frame.
    steps: u64,
    /// The outermost comes first. Its script pays for all that happens inside it.
    calls: Vec<OpenCall>,
    /// By script, in this frame's finished calls.
    spent: BTreeMap<usize, u64>,
    reserve_spent: u64,
    /// When the outermost call was first polled. Most end before that, and never read the clock.
    first_poll: Option<ThreadTime>,
    overrun: Option<Overrun>,
}

impl Meter {
    pub fn begin_frame(&mut self) {
        self.spent.clear();
        self.steps = 0;
    }

    /// Gives back what the calls that began in this site's script have spent in this frame.
    pub fn refund(&mut self, site: ScriptSite) {
        self.spent.remove(&site.script());
    }

    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// Where the innermost call began.
    pub fn innermost_site(&self) -> ScriptSite {
        self.calls
            .last()
            .map_or(ScriptSite::NOWHERE, |call| call.site)
    }

    pub fn is_unwinding(&self) -> bool {
        self.overrun.is_some()
    }

    /// Must be paired with `leave`, even if the call is then not made because of a limit.
    pub fn enter(&mut self, site: ScriptSite) {
        self.calls.push(OpenCall {
            site,
            steps_at_start: self.steps,
        });
        if self.calls.len() > MOST_NESTED_CALLS {
            self.exceed(Limit::Depth);
        }
        self.charge(STEPS_PER_CALL);
    }

    /// Gives the limit that this call is to blame for, if any.
    pub fn leave(&mut self) -> Option<Limit> {
        let call = self.calls.pop()?;
        let index = self.calls.len();
        if index == 0 {
            let taken = self.steps_taken_by(&call);
            *self.spent.entry(call.site.script()).or_default() += taken;
            self.first_poll = None;
        }

        let overrun = self.overrun?;
        if overrun.blamed_call < index {
            // A caller is to blame, so the unwinding goes on.
            return None;
        }
        self.overrun = None;
        // The callers are not at fault, and get their budget back.
        let taken = self.steps_taken_by(&call);
        for caller in &mut self.calls {
            caller.steps_at_start += taken;
        }
        self.first_poll = None;
        Some(overrun.limit)
    }

    /// Blames the innermost call for passing a limit.
    pub fn exceed(&mut self, limit: Limit) {
        if let Some(innermost) = self.calls.len().checked_sub(1) {
            self.blame(innermost, limit);
        }
    }

    pub fn charge(&mut self, steps: u64) {
        self.steps += steps;
        if self.spent_by_running_script() <= STEPS_PER_FRAME {
            return;
        }
        // The innermost call may only have been the last straw. So blame the innermost that took
        // most of the budget, or else the outermost.
        let is_greedy = |call: &OpenCall| self.steps_taken_by(call) > STEPS_PER_FRAME / 2;
        match self.calls.iter().rposition(is_greedy) {
            Some(culprit) => self.blame(culprit, Limit::Work),
            None => self.blame(0, Limit::WorkOfManyCalls),
        }
    }

    /// Whether the interpreter must stop.
    pub fn poll(&mut self) -> bool {
        // The other half of the budget is kept for acting on what was computed.
        let is_heavy = self.spent_by_running_script() > STEPS_PER_FRAME / 2;
        if is_heavy && self.reserve_spent < RESERVE_STEPS {
            self.draw_on_reserve();
        } else {
            self.charge(STEPS_PER_POLL);
        }
        if self.calls.is_empty() {
            return self.steps > ENGINE_STEPS_PER_FRAME;
        }
        let first_poll = self.first_poll.get_or_insert_with(ThreadTime::now);
        if first_poll.elapsed() > LONGEST_CALL {
            self.exceed(Limit::Work);
        }
        self.is_unwinding()
    }

    fn draw_on_reserve(&mut self) {
        self.reserve_spent += STEPS_PER_POLL;
        // Each frame's worth of it has the time of one call.
        if self.reserve_spent.is_multiple_of(STEPS_PER_FRAME) {
            self.first_poll = None;
        }
    }

    /// In this frame, by the script of the outermost call.
    fn spent_by_running_script(&self) -> u64 {
        let Some(outermost) = self.calls.first() else {
            return 0;
        };
        let spent_earlier = self.spent.get(&outermost.site.script()).unwrap_or(&0);
        spent_earlier + self.steps_taken_by(outermost)
    }

    fn steps_taken_by(&self, call: &OpenCall) -> u64 {
        self.steps - call.steps_at_start
    }

    /// The first overrun stands until it has been unwound.
    fn blame(&mut self, blamed_call: usize, limit: Limit) {
        if self.overrun.is_none() {
            self.overrun = Some(Overrun { limit, blamed_call });
        }
    }
}
