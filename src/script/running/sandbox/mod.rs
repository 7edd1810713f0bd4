//! Keeping scripts within bounds. QuickJS by itself reaches no file, network or process; this
//! limits their work, depth and memory, and stops only the script that is to blame.

mod maths;
mod meter;
mod promises;

use std::{
    collections::{BTreeMap, BTreeSet},
    rc::Rc,
};

use meter::{Limit, Meter};
use promises::Promises;
use rquickjs::{Coerced, Context, Exception, Function, Result, Runtime, Value, qjs};

use super::{
    Options,
    bridge::{Bridge, Shared},
};
use crate::{frame::Remark, message::Argument};

const STACK_BYTES: usize = 1 << 20;
const MEMORY_BYTES: usize = 256 << 20;
/// A script that is stopped keeps what it has taken, so the others are given this much more, a few
/// times over.
const MEMORY_AFTER_A_STOP: usize = 32 << 20;
const MOST_MEMORY_GRANTS: usize = 8;
/// A handler that takes this many of the interpreter's steps in one frame costs more than a usual
/// physics step.
const HEAVY_STEPS: u64 = 100_000;
const LONGEST_TEXT: usize = 10_000;

/// A script's number and a line of it, as one number that JavaScript can hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Site(pub u64);

impl Site {
    pub const NOWHERE: Self = Self(0);

    pub fn new(script: usize, line: u32) -> Self {
        Self((script as u64) << 32 | u64::from(line))
    }

    pub fn script(self) -> usize {
        (self.0 >> 32) as usize
    }

    pub fn line(self) -> u32 {
        self.0 as u32
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Outcome {
    Done,
    Threw,
    Stopped,
}

pub struct Guards {
    meter: Meter,
    switched_off: BTreeSet<String>,
    stopped: BTreeSet<usize>,
    memory_grants: usize,
    steps_of_handlers: BTreeMap<Site, u64>,
    observed: BTreeSet<(String, String, Site)>,
    promises: Promises,
}

impl Guards {
    pub fn new(options: &Options) -> Self {
        Self {
            meter: Meter::default(),
            switched_off: options.switched_off.clone(),
            stopped: BTreeSet::new(),
            memory_grants: 0,
            steps_of_handlers: BTreeMap::new(),
            observed: BTreeSet::new(),
            promises: Promises::default(),
        }
    }

    pub fn begin_frame(&mut self) {
        self.meter.begin_frame();
        self.steps_of_handlers.clear();
        self.promises.begin_frame();
    }
}

pub fn context(shared: &Rc<Shared>) -> Result<Context> {
    let runtime = Runtime::new()?;
    runtime.set_memory_limit(MEMORY_BYTES);
    runtime.set_max_stack_size(STACK_BYTES);
    let metered = shared.clone();
    runtime.set_interrupt_handler(Some(Box::new(move || {
        metered.guards.borrow_mut().meter.poll()
    })));
    promises::watch(&runtime, shared);
    let context = Context::full(&runtime)?;
    context.with(|ctx| maths::steady(&ctx))?;
    Ok(context)
}

impl<'js> Bridge<'_, 'js> {
    /// The innermost line of the game's code that is running, or else where the call into it began.
    pub fn caller_site(&self) -> Site {
        let stack = Exception::from_message(self.ctx.clone(), "")
            .ok()
            .and_then(|error| error.stack());
        let site = stack.and_then(|stack| self.shared.modules.borrow().site_in_stack(&stack));
        site.unwrap_or_else(|| self.shared.guards.borrow().meter.site())
    }

    /// Counts work that is done outside the interpreter.
    pub fn charge(&self, steps: u64) -> Result<()> {
        self.shared.guards.borrow_mut().meter.charge(steps);
        if self.shared.guards.borrow().meter.is_unwinding() {
            self.refuse("the script was stopped")
        } else {
            Ok(())
        }
    }

    pub fn is_stopped(&self, site: Site) -> bool {
        let guards = self.shared.guards.borrow();
        let is_off = |file: &str| {
            guards.stopped.contains(&site.script()) || guards.switched_off.contains(file)
        };
        self.shared
            .modules
            .borrow()
            .file(site)
            .is_some_and(|file| is_off(file))
    }

    /// False if the work threw, or was not done.
    pub fn guard(&self, site: Site, work: &Function<'js>) -> bool {
        !self.is_stopped(site) && self.metered(site, || work.call(()))
    }

    pub fn handle(&self, site: Site, name: &str, work: &Function<'js>) -> bool {
        if self.is_stopped(site) {
            return false;
        }
        let collider = self.simulation().collider_being_told();
        self.remark(
            Remark::Handler {
                name: name.into(),
                collider,
            },
            site,
        );
        let steps = || self.shared.guards.borrow().meter.steps();
        let (before, is_done) = (steps(), self.guard(site, work));
        let taken = steps().saturating_sub(before);
        let mut guards = self.shared.guards.borrow_mut();
        let total = *guards
            .steps_of_handlers
            .entry(site)
            .and_modify(|total| *total += taken)
            .or_insert(taken);
        drop(guards);
        if total > HEAVY_STEPS {
            self.observe("heavy-callback".to_owned(), name.to_owned(), site);
        }
        is_done
    }

    pub fn metered(&self, site: Site, work: impl FnOnce() -> Result<()>) -> bool {
        self.attempt(site, work) == Outcome::Done
    }

    fn attempt(&self, site: Site, work: impl FnOnce() -> Result<()>) -> Outcome {
        self.shared.guards.borrow_mut().meter.enter(site);
        let is_unwinding = self.shared.guards.borrow().meter.is_unwinding();
        let stopped_at = if is_unwinding {
            Some(site)
        } else {
            self.report_failure(work(), site)
        };
        let limit = self.shared.guards.borrow_mut().meter.leave();
        if let Some(limit) = limit {
            self.stop(site, stopped_at.unwrap_or(site), limit);
            return Outcome::Stopped;
        }
        stopped_at.map_or(Outcome::Done, |_| Outcome::Threw)
    }

    /// Gives the place of the failure, if it is one.
    pub fn report_failure(&self, outcome: Result<()>, site: Site) -> Option<Site> {
        let (text, thrown_at) = match outcome.err()? {
            rquickjs::Error::Exception => self.describe(&self.ctx.catch()),
            rquickjs::Error::Allocation => ("InternalError: out of memory".to_owned(), None),
            other => (other.to_string(), None),
        };
        let (site, mut guards) = (thrown_at.unwrap_or(site), self.shared.guards.borrow_mut());
        match text.as_str() {
            // With no room for an error, QuickJS throws null.
            "InternalError: out of memory" | "null" if self.is_heap_full() => {
                guards.meter.pass(Limit::Memory)
            }
            "InternalError: out of memory" | "InternalError: string too long" => {
                guards.meter.pass(Limit::Memory)
            }
            "RangeError: Maximum call stack size exceeded" => guards.meter.pass(Limit::Depth),
            _ => {}
        }
        if !guards.meter.is_unwinding() {
            drop(guards);
            self.remark(Remark::Exception(shortened(text)), site);
        }
        Some(site)
    }

    fn describe(&self, thrown: &Value<'js>) -> (String, Option<Site>) {
        let error = thrown.as_exception();
        let site = error.and_then(|error| {
            self.shared
                .modules
                .try_borrow()
                .ok()?
                .site_in_stack(&error.stack()?)
        });
        let text = thrown
            .get::<Coerced<String>>()
            .map(|text| text.0)
            .unwrap_or_else(|_| {
                self.ctx.catch();
                if self.is_heap_full() {
                    "InternalError: out of memory"
                } else {
                    "an error with no text"
                }
                .to_owned()
            });
        (text, site)
    }

    /// The safe `Runtime` would take the lock that we are inside.
    fn runtime(&self) -> *mut qjs::JSRuntime {
        // SAFETY: the context is alive.
        unsafe { qjs::JS_GetRuntime(self.ctx.as_raw().as_ptr()) }
    }

    fn is_heap_full(&self) -> bool {
        let is_full = rquickjs::String::from_str(self.ctx.clone(), &" ".repeat(1 << 20)).is_err();
        self.ctx.catch();
        is_full
    }

    fn stop(&self, site: Site, at: Site, limit: Limit) {
        let mut guards = self.shared.guards.borrow_mut();
        let at = guards
            .promises
            .busy_site()
            .filter(|_| at == Site::NOWHERE)
            .unwrap_or(at);
        let culprit = if site == Site::NOWHERE { at } else { site };
        let is_news = guards.stopped.insert(culprit.script());
        if limit == Limit::Memory && guards.memory_grants < MOST_MEMORY_GRANTS {
            guards.memory_grants += 1;
            let bytes = MEMORY_BYTES + guards.memory_grants * MEMORY_AFTER_A_STOP;
            // SAFETY: the runtime is alive and ours.
            unsafe { qjs::JS_SetMemoryLimit(self.runtime(), bytes as _) };
        }
        drop(guards);
        let file = self
            .shared
            .modules
            .borrow()
            .file(culprit)
            .map(ToString::to_string);
        let script: Argument = file.map_or_else(|| msg!("script-unknown").into(), Into::into);
        let why = match limit {
            Limit::Work => msg!("script-stopped-loop", script = script),
            Limit::Depth => msg!("script-stopped-depth", script = script),
            Limit::Memory => msg!(
                "script-stopped-memory",
                script = script,
                megabytes = MEMORY_BYTES >> 20
            ),
        };
        if is_news {
            self.remark(Remark::Stopped(why), at);
        }
    }

    /// Evidence for a finding. Each is given once.
    pub fn observe(&self, rule: String, detail: String, site: Site) {
        let site = if site == Site::NOWHERE {
            self.caller_site()
        } else {
            site
        };
        let detail = shortened(detail);
        if self
            .shared
            .guards
            .borrow_mut()
            .observed
            .insert((rule.clone(), detail.clone(), site))
        {
            self.remark(
                Remark::Finding {
                    rule: rule.into(),
                    detail,
                },
                site,
            );
        }
    }

    pub fn log(&self, level: String, text: String) -> Result<()> {
        let text = shortened(text);
        self.charge(1_000 + text.len() as u64)?;
        let remark = match level.as_str() {
            "warn" => Remark::Warning(text),
            "error" => Remark::Complaint(text),
            _ => Remark::Log(text),
        };
        self.remark(remark, self.caller_site());
        Ok(())
    }
}

fn shortened(mut text: String) -> String {
    if text.len() > LONGEST_TEXT {
        text.truncate(text.floor_char_boundary(LONGEST_TEXT));
        text.push('…');
    }
    text
}
