//! Calls from the engine into the game: each is metered, and one that passes a limit stops its
//! script.

use rquickjs::{Function, Result, Value, function::This, qjs};

use super::{MEGABYTE, MEMORY_BYTES, meter::Limit};
use crate::{
    frame::Remark,
    message::{Argument, Message},
    script::running::{bridge::Bridge, site::ScriptSite},
};

/// A script that is stopped keeps what it has taken, so the others are given this much more, a few
/// times over.
const MEMORY_AFTER_A_STOP: usize = 32 * MEGABYTE;
const MOST_MEMORY_GRANTS: usize = 8;
/// A handler that takes this many of the interpreter's steps in one frame costs more than a usual
/// physics step.
const HEAVY_STEPS: u64 = 100_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum CallOutcome {
    Done,
    Threw,
    Stopped,
}

impl<'js> Bridge<'_, 'js> {
    /// Counts work that is done outside the interpreter.
    pub fn charge(&self, steps: u64) -> Result<()> {
        self.shared.sandbox.borrow_mut().meter.charge(steps);
        if self.is_unwinding() {
            return self.throw("the script was stopped");
        }
        Ok(())
    }

    /// The run has halted, so a script that catches this is still cut off.
    pub fn unwind_for_good(&self) -> Result<()> {
        self.shared.sandbox.borrow_mut().meter.exceed(Limit::Work);
        self.throw("the run was halted")
    }

    /// Whether the site's script has passed a limit, or is switched off.
    pub fn is_stopped(&self, site: ScriptSite) -> bool {
        if self.simulation().is_halted() {
            return true;
        }
        let modules = self.shared.modules.borrow();
        let Some(file) = modules.file(site) else {
            return false;
        };
        let sandbox = self.shared.sandbox.borrow();
        sandbox.stopped.contains(&site.script()) || sandbox.switched_off.contains(&**file)
    }

    /// Runs a script's top level, even if it is switched off. False if it did not get to its end.
    pub fn run_top_level(&self, file: &str, body: &Function<'js>) -> bool {
        let script = self.shared.modules.borrow_mut().number(file);
        let first_line = ScriptSite::new(script, 1);
        self.run_metered(first_line, || body.call(())) == CallOutcome::Done
    }

    /// False if the work threw, or was not done.
    pub fn run_guarded(&self, site: ScriptSite, work: &Function<'js>) -> bool {
        if self.is_stopped(site) {
            return false;
        }
        self.run_metered(site, || work.call(())) == CallOutcome::Done
    }

    /// Like [`Self::run_guarded`], for a method that is called in every frame.
    pub fn run_method(
        &self,
        site: ScriptSite,
        method: &Function<'js>,
        object: Value<'js>,
        dt: f64,
    ) -> bool {
        if self.is_stopped(site) {
            return false;
        }
        self.run_metered(site, || method.call((This(object), dt))) == CallOutcome::Done
    }

    /// Like [`Self::run_guarded`], and records that this contact handler ran, and if it is slow or
    /// has thrown.
    pub fn run_handler(&self, site: ScriptSite, name: &str, work: &Function<'js>) -> bool {
        if self.is_stopped(site) {
            return false;
        }
        let remark = Remark::Handler {
            name: name.into(),
            collider: self.simulation().collider_being_told(),
        };
        self.remark(remark, site);

        let steps_before = self.shared.sandbox.borrow().meter.steps();
        let outcome = self.watching_fields(|| self.run_metered(site, || work.call(())));
        if outcome == CallOutcome::Threw {
            let remark = Remark::Finding {
                rule: Remark::STEP_ABANDONED.into(),
                detail: name.to_owned(),
            };
            self.remark(remark, site);
        }
        let steps_in_frame = self.add_handler_steps(site, steps_before);
        if steps_in_frame > HEAVY_STEPS {
            self.observe("heavy-callback".to_owned(), name.to_owned(), site);
        }
        outcome == CallOutcome::Done
    }

    /// Gives all that the handler has taken in this frame.
    fn add_handler_steps(&self, site: ScriptSite, steps_before: u64) -> u64 {
        let mut sandbox = self.shared.sandbox.borrow_mut();
        let taken = sandbox.meter.steps().saturating_sub(steps_before);
        let total = sandbox.steps_of_handlers.entry(site).or_default();
        *total += taken;
        *total
    }

    pub(super) fn run_metered(
        &self,
        site: ScriptSite,
        work: impl FnOnce() -> Result<()>,
    ) -> CallOutcome {
        self.shared.sandbox.borrow_mut().meter.enter(site);
        // Entering may itself pass a limit, and then the work is not begun.
        let failed_at = if self.is_unwinding() {
            Some(site)
        } else {
            self.report_failure(work(), site)
        };
        let passed_limit = self.shared.sandbox.borrow_mut().meter.leave();
        if let Some(limit) = passed_limit {
            self.stop_script(site, failed_at.unwrap_or(site), limit);
            return CallOutcome::Stopped;
        }
        match failed_at {
            Some(_) => CallOutcome::Threw,
            None => CallOutcome::Done,
        }
    }

    /// Stops the script whose call began at `called_at`, and reports it at the line that it was on.
    fn stop_script(&self, called_at: ScriptSite, stopped_at: ScriptSite, limit: Limit) {
        // The queue of promise jobs is called from nowhere, and may be stopped between two jobs.
        let promise_site = self.shared.sandbox.borrow().promises.busy_site();
        let stopped_at = stopped_at.or(promise_site.unwrap_or(ScriptSite::NOWHERE));
        let culprit = called_at.or(stopped_at);

        let script = culprit.script();
        let is_first_stop = self.shared.sandbox.borrow_mut().stopped.insert(script);
        if limit == Limit::Memory {
            self.grant_more_memory();
        }
        if is_first_stop {
            let why = self.why_stopped(culprit, limit);
            self.remark(Remark::Stopped(why), stopped_at);
        }
    }

    fn grant_more_memory(&self) {
        let mut sandbox = self.shared.sandbox.borrow_mut();
        if sandbox.memory_grants >= MOST_MEMORY_GRANTS {
            return;
        }
        sandbox.memory_grants += 1;
        let bytes = MEMORY_BYTES + sandbox.memory_grants * MEMORY_AFTER_A_STOP;
        // SAFETY: the runtime is alive and ours.
        unsafe { qjs::JS_SetMemoryLimit(self.raw_runtime(), bytes as _) };
    }

    fn why_stopped(&self, culprit: ScriptSite, limit: Limit) -> Message {
        let script: Argument = match self.shared.modules.borrow().file(culprit) {
            Some(file) => file.to_string().into(),
            None => msg!("script-unknown").into(),
        };
        match limit {
            Limit::Work => msg!("script-stopped-loop", script = script),
            Limit::WorkOfManyCalls => msg!("script-stopped-many-calls", script = script),
            Limit::Depth => msg!("script-stopped-depth", script = script),
            Limit::Memory => msg!(
                "script-stopped-memory",
                script = script,
                megabytes = MEMORY_BYTES / MEGABYTE
            ),
        }
    }
}
