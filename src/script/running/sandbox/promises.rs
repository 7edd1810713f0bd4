//! Running what promises have queued. All scripts share the queue, and it doesn't say whose a job
//! is.

use std::{
    hash::{BuildHasher, RandomState},
    rc::Rc,
};

use rquickjs::{Result, Runtime, promise::PromiseHookType, qjs};

use super::{Bridge, Outcome, STACK_BYTES, Shared, Site, shortened};
use crate::frame::Remark;

/// So an endless chain of promises runs out of steps, which can be blamed on a line, before it runs
/// out of memory.
const STEPS_A_PROMISE: u64 = 300;
/// Finding the line that makes a promise is slow. A prime, so that no loop keeps in step with it.
const PROMISES_A_SAMPLE: u64 = 251;

#[derive(Default)]
pub struct Promises {
    made: u64,
    /// A line that made a promise in this frame, and how many had been made by then.
    sample: Option<(Site, u64)>,
    /// Promises that were rejected with nothing to catch that so far, each by its hash.
    rejections: Vec<(u64, String, Site)>,
    is_dropping_jobs: bool,
}

impl Promises {
    pub fn begin_frame(&mut self) {
        self.sample = None;
    }

    /// The line to blame when a limit is passed between two jobs, where no line is running. Not
    /// every promise is made by a line, so a few samples may have missed.
    pub fn busy_site(&self) -> Option<Site> {
        self.sample
            .filter(|(_, made)| self.made - made < 8 * PROMISES_A_SAMPLE)
            .map(|(site, _)| site)
    }
}

pub fn watch(runtime: &Runtime, shared: &Rc<Shared>) {
    let (tracked, charged, hasher) = (shared.clone(), shared.clone(), RandomState::new());
    runtime.set_host_promise_rejection_tracker(Some(Box::new(
        move |ctx, promise, reason, is_handled| {
            let key = hasher.hash_one(&promise);
            let is_our_doing =
                reason.is_uncatchable_error() || tracked.guards.borrow().promises.is_dropping_jobs;
            if is_handled {
                tracked
                    .guards
                    .borrow_mut()
                    .promises
                    .rejections
                    .retain(|(other, ..)| *other != key);
            } else if !is_our_doing {
                let (text, site) = Bridge {
                    ctx,
                    shared: &tracked,
                }
                .describe(&reason);
                tracked.guards.borrow_mut().promises.rejections.push((
                    key,
                    text,
                    site.unwrap_or(Site::NOWHERE),
                ));
            }
        },
    )));
    runtime.set_promise_hook(Some(Box::new(move |ctx, event, _, _| {
        if event == PromiseHookType::Init {
            Bridge {
                ctx,
                shared: &charged,
            }
            .count_promise();
        }
    })));
}

impl Bridge<'_, '_> {
    /// Runs the queue, as a browser does whenever its stack is empty.
    pub fn settle_promises(&self) {
        let stopped_scripts = || self.shared.guards.borrow().stopped.len();
        let mut stopped_before = None;
        // After a stop, the jobs of the other scripts are still to be run.
        while self.attempt(Site::NOWHERE, || self.run_jobs()) == Outcome::Stopped {
            self.shared.guards.borrow_mut().meter.forgive(Site::NOWHERE);
            if stopped_before.replace(stopped_scripts()) == Some(stopped_scripts()) {
                // A chain outlives its script's stop, as its next link is already queued.
                self.drop_jobs();
                break;
            }
        }
        let rejections = std::mem::take(&mut self.shared.guards.borrow_mut().promises.rejections);
        for (_, text, site) in rejections {
            self.remark(Remark::Exception(shortened(text)), site);
        }
    }

    /// Ends between two jobs when a limit is passed, so that no other script's job is cut short.
    fn run_jobs(&self) -> Result<()> {
        while !self.shared.guards.borrow().meter.is_unwinding() {
            // SAFETY: the runtime is alive and ours, and its only context is where a job leaves its
            // exception.
            match unsafe { qjs::JS_ExecutePendingJob(self.runtime(), &mut std::ptr::null_mut()) } {
                0 => break,
                1.. => {}
                _ => return Err(rquickjs::Error::Exception),
            }
        }
        Ok(())
    }

    /// QuickJS can't empty the queue. But with no stack to run on, each job fails before it can
    /// queue another.
    fn drop_jobs(&self) {
        // SAFETY: the runtime is alive and ours.
        let set_stack = |bytes: usize| unsafe {
            qjs::JS_UpdateStackTop(self.runtime());
            qjs::JS_SetMaxStackSize(self.runtime(), bytes as _);
        };
        self.shared.guards.borrow_mut().promises.is_dropping_jobs = true;
        set_stack(1);
        while self.ctx.drain_jobs().is_err() {}
        set_stack(STACK_BYTES);
        self.shared.guards.borrow_mut().promises.is_dropping_jobs = false;
    }

    fn count_promise(&self) {
        let mut guards = self.shared.guards.borrow_mut();
        guards.meter.charge(STEPS_A_PROMISE);
        guards.promises.made += 1;
        if guards.promises.made.is_multiple_of(PROMISES_A_SAMPLE) {
            drop(guards);
            let site = self.caller_site();
            if site != Site::NOWHERE {
                let promises = &mut self.shared.guards.borrow_mut().promises;
                promises.sample = Some((site, promises.made));
            }
        }
    }
}
