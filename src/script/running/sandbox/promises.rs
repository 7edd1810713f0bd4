//! Running what promises have queued. All scripts share the queue, and it doesn't say whose a job
//! is.

use std::{
    hash::{BuildHasher, RandomState},
    mem, ptr,
    rc::Rc,
};

use rquickjs::{Result, Runtime, Value, promise::PromiseHookType, qjs};

use super::{STACK_BYTES, calls::CallOutcome, failures::Thrown};
use crate::script::running::{
    bridge::{Bridge, Shared},
    site::ScriptSite,
};

/// So an endless chain of promises runs out of steps, which can be blamed on a line, before it runs
/// out of memory.
const STEPS_PER_PROMISE: u64 = 300;
/// Finding the line that makes a promise is slow. A prime, so that no loop keeps in step with it.
const PROMISES_PER_SAMPLE: u64 = 251;
/// How many promises later a sample still counts. Not every promise is made by a line, so a few
/// samples may have missed.
const SAMPLE_LIFETIME: u64 = 8 * PROMISES_PER_SAMPLE;

#[derive(Default)]
pub struct Promises {
    made: u64,
    /// The latest in this frame.
    sample: Option<PromiseSample>,
    /// Those with nothing to catch them so far.
    rejections: Vec<Rejection>,
    is_dropping_jobs: bool,
}

#[derive(Clone, Copy)]
struct PromiseSample {
    /// A line that made a promise.
    site: ScriptSite,
    /// How many had been made by then.
    made: u64,
}

struct Rejection {
    promise_hash: u64,
    reason: Thrown,
}

impl Promises {
    pub fn begin_frame(&mut self) {
        self.sample = None;
    }

    /// The line to blame when a limit is passed between two jobs, where no line is running.
    pub fn busy_site(&self) -> Option<ScriptSite> {
        let sample = self.sample?;
        let is_recent = self.made - sample.made < SAMPLE_LIFETIME;
        is_recent.then_some(sample.site)
    }
}

/// QuickJS tells of a rejection that has no handler, and again if it gets one later.
pub fn track_rejections(runtime: &Runtime, shared: Rc<Shared>) {
    let hasher = RandomState::new();
    runtime.set_host_promise_rejection_tracker(Some(Box::new(
        move |ctx, promise, reason, is_handled| {
            let bridge = Bridge::new(ctx, &shared);
            let promise_hash = hasher.hash_one(&promise);
            if is_handled {
                bridge.forget_rejection(promise_hash);
            } else {
                bridge.note_rejection(promise_hash, &reason);
            }
        },
    )));
}

pub fn charge_for_promises(runtime: &Runtime, shared: Rc<Shared>) {
    runtime.set_promise_hook(Some(Box::new(move |ctx, event, _, _| {
        if event == PromiseHookType::Init {
            Bridge::new(ctx, &shared).count_promise();
        }
    })));
}

impl<'js> Bridge<'_, 'js> {
    /// Runs the queue, as a browser does whenever its stack is empty.
    pub fn settle_promises(&self) {
        let mut stopped_last_time = None;
        // After a stop, the jobs of the other scripts are still to be run.
        while self.run_metered(ScriptSite::NOWHERE, || self.run_jobs()) == CallOutcome::Stopped {
            self.shared
                .sandbox
                .borrow_mut()
                .meter
                .refund(ScriptSite::NOWHERE);
            let stopped_scripts = self.shared.sandbox.borrow().stopped.len();
            if stopped_last_time == Some(stopped_scripts) {
                // No other script was to blame this time. A chain outlives its script's stop, as
                // its next link is already queued.
                self.drop_jobs();
                break;
            }
            stopped_last_time = Some(stopped_scripts);
        }
        self.report_rejections();
    }

    /// Ends between two jobs when a limit is passed, so that no other script's job is cut short.
    fn run_jobs(&self) -> Result<()> {
        while !self.is_unwinding() {
            let mut job_context = ptr::null_mut();
            // SAFETY: the runtime is alive and ours, and its only context is where a job leaves its
            // exception.
            let status = unsafe { qjs::JS_ExecutePendingJob(self.raw_runtime(), &mut job_context) };
            if status < 0 {
                return Err(rquickjs::Error::Exception);
            }
            if status == 0 {
                // The queue is empty.
                break;
            }
        }
        Ok(())
    }

    /// QuickJS can't empty the queue. But with no stack to run on, each job fails before it can
    /// queue another.
    fn drop_jobs(&self) {
        self.shared.sandbox.borrow_mut().promises.is_dropping_jobs = true;
        // One byte, since zero means no limit.
        self.set_stack_limit(1);
        while self.ctx.drain_jobs().is_err() {}
        self.set_stack_limit(STACK_BYTES);
        self.shared.sandbox.borrow_mut().promises.is_dropping_jobs = false;
    }

    fn set_stack_limit(&self, bytes: usize) {
        // SAFETY: the runtime is alive and ours.
        unsafe {
            qjs::JS_UpdateStackTop(self.raw_runtime());
            qjs::JS_SetMaxStackSize(self.raw_runtime(), bytes as _);
        }
    }

    fn count_promise(&self) {
        let made = {
            let mut sandbox = self.shared.sandbox.borrow_mut();
            sandbox.meter.charge(STEPS_PER_PROMISE);
            sandbox.promises.made += 1;
            sandbox.promises.made
        };
        if !made.is_multiple_of(PROMISES_PER_SAMPLE) {
            return;
        }
        let site = self.caller_site();
        if site != ScriptSite::NOWHERE {
            self.shared.sandbox.borrow_mut().promises.sample = Some(PromiseSample { site, made });
        }
    }

    fn note_rejection(&self, promise_hash: u64, reason: &Value<'js>) {
        let is_dropping_jobs = self.shared.sandbox.borrow().promises.is_dropping_jobs;
        if is_dropping_jobs || reason.is_uncatchable_error() {
            // It is our own doing, and the stop has a report of its own.
            return;
        }
        let rejection = Rejection {
            promise_hash,
            reason: self.describe(reason),
        };
        let mut sandbox = self.shared.sandbox.borrow_mut();
        sandbox.promises.rejections.push(rejection);
    }

    fn forget_rejection(&self, promise_hash: u64) {
        let rejections = &mut self.shared.sandbox.borrow_mut().promises.rejections;
        rejections.retain(|rejection| rejection.promise_hash != promise_hash);
    }

    fn report_rejections(&self) {
        let rejections = mem::take(&mut self.shared.sandbox.borrow_mut().promises.rejections);
        for Rejection { reason, .. } in rejections {
            let site = reason.site.unwrap_or(ScriptSite::NOWHERE);
            self.report_exception(reason.text, site);
        }
    }
}
