//! Keeping scripts within bounds. QuickJS by itself reaches no file, network or process; this limits their work,
//! depth and memory, and stops only the script that is to blame.

mod maths;
mod meter;

use std::{
    collections::{BTreeMap, BTreeSet},
    hash::{BuildHasher, RandomState},
    rc::Rc,
};

use rquickjs::{Coerced, Context, Exception, Function, Result, Runtime, Value, qjs};

use super::{
    Options,
    bridge::{Bridge, Shared},
};
use crate::simulation::Remark;
use meter::{Limit, Meter};

const STACK_BYTES: usize = 1 << 20;
const MEMORY_BYTES: usize = 256 << 20;
/// A script that is stopped keeps what it has taken, so the others are given this much more, a few times over.
const MEMORY_AFTER_A_STOP: usize = 32 << 20;
const MOST_MEMORY_GRANTS: usize = 8;
/// A handler that takes this many of the interpreter's steps in one frame costs more than a usual physics step.
const HEAVY_STEPS: u64 = 100_000;
/// So an endless chain of promises runs out of steps, which can be blamed on a line, before it runs out of memory.
const STEPS_A_PROMISE: u64 = 300;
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

pub struct Guards {
    meter: Meter,
    switched_off: BTreeSet<String>,
    stopped: BTreeSet<usize>,
    memory_grants: usize,
    steps_of_handlers: BTreeMap<Site, u64>,
    observed: BTreeSet<(String, String, Site)>,
    /// Promises that were rejected with nothing to catch that so far, each by its hash.
    rejections: Vec<(u64, String, Site)>,
    /// The line that made a promise while a limit was being passed.
    promised_at: Option<Site>,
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
            rejections: Vec::new(),
            promised_at: None,
        }
    }

    pub fn begin_frame(&mut self) {
        self.meter.begin_frame();
        self.steps_of_handlers.clear();
    }
}

pub fn context(shared: &Rc<Shared>) -> Result<Context> {
    let runtime = Runtime::new()?;
    runtime.set_memory_limit(MEMORY_BYTES);
    runtime.set_max_stack_size(STACK_BYTES);
    let (metered, tracked, hasher) = (shared.clone(), shared.clone(), RandomState::new());
    runtime.set_interrupt_handler(Some(Box::new(move || metered.guards.borrow_mut().meter.poll())));
    runtime.set_host_promise_rejection_tracker(Some(Box::new(move |ctx, promise, reason, is_handled| {
        let key = hasher.hash_one(&promise);
        if is_handled {
            tracked.guards.borrow_mut().rejections.retain(|(other, ..)| *other != key);
        } else {
            let (text, site) = Bridge { ctx, shared: &tracked }.describe(&reason);
            tracked.guards.borrow_mut().rejections.push((key, text, site.unwrap_or(Site::NOWHERE)));
        }
    })));
    let charged = shared.clone();
    runtime.set_promise_hook(Some(Box::new(move |ctx, event, _, _| {
        if event == rquickjs::promise::PromiseHookType::Init {
            Bridge { ctx, shared: &charged }.count_promise();
        }
    })));
    let context = Context::full(&runtime)?;
    context.with(|ctx| maths::steady(&ctx))?;
    Ok(context)
}

impl<'js> Bridge<'_, 'js> {
    /// The innermost line of the game's code that is running, or else where the call into it began.
    pub fn caller_site(&self) -> Site {
        let stack = Exception::from_message(self.ctx.clone(), "").ok().and_then(|error| error.stack());
        let site = stack.and_then(|stack| self.shared.modules.borrow().site_in_stack(&stack));
        site.unwrap_or_else(|| self.shared.guards.borrow().meter.site())
    }

    /// Counts work that is done outside the interpreter.
    pub fn charge(&self, steps: u64) -> Result<()> {
        self.shared.guards.borrow_mut().meter.charge(steps);
        if self.shared.guards.borrow().meter.is_unwinding() { self.refuse("the script was stopped") } else { Ok(()) }
    }

    fn count_promise(&self) {
        let mut guards = self.shared.guards.borrow_mut();
        guards.meter.charge(STEPS_A_PROMISE);
        if guards.meter.is_unwinding() && guards.promised_at.is_none() {
            drop(guards);
            let site = Some(self.caller_site()).filter(|site| *site != Site::NOWHERE);
            self.shared.guards.borrow_mut().promised_at = site;
        }
    }

    pub fn is_stopped(&self, site: Site) -> bool {
        let guards = self.shared.guards.borrow();
        let is_off = |file: &std::sync::Arc<str>| guards.switched_off.contains(&**file);
        guards.stopped.contains(&site.script()) || self.shared.modules.borrow().file(site).is_some_and(is_off)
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
        self.remark(Remark::Handler { name: name.into(), collider }, site);
        let steps = || self.shared.guards.borrow().meter.steps();
        let (before, is_done) = (steps(), self.guard(site, work));
        let taken = steps().saturating_sub(before);
        let mut guards = self.shared.guards.borrow_mut();
        let total = *guards.steps_of_handlers.entry(site).and_modify(|total| *total += taken).or_insert(taken);
        drop(guards);
        if total > HEAVY_STEPS {
            self.observe("heavy-callback".to_owned(), name.to_owned(), site);
        }
        is_done
    }

    pub fn metered(&self, site: Site, work: impl FnOnce() -> Result<()>) -> bool {
        self.shared.guards.borrow_mut().meter.enter(site);
        let is_unwinding = self.shared.guards.borrow().meter.is_unwinding();
        let stopped_at = if is_unwinding { Some(site) } else { self.report_failure(work(), site) };
        let limit = self.shared.guards.borrow_mut().meter.leave();
        if let Some(limit) = limit {
            self.stop(site, stopped_at.unwrap_or(site), limit);
        }
        stopped_at.is_none()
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
            "InternalError: out of memory" | "null" if self.is_heap_full() => guards.meter.pass(Limit::Memory),
            "InternalError: out of memory" | "InternalError: string too long" => guards.meter.pass(Limit::Memory),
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
        let site = error.and_then(|error| self.shared.modules.try_borrow().ok()?.site_in_stack(&error.stack()?));
        let text = thrown.get::<Coerced<String>>().map(|text| text.0).unwrap_or_else(|_| {
            self.ctx.catch();
            if self.is_heap_full() { "InternalError: out of memory" } else { "an error with no text" }.to_owned()
        });
        (text, site)
    }

    fn is_heap_full(&self) -> bool {
        let is_full = rquickjs::String::from_str(self.ctx.clone(), &" ".repeat(1 << 20)).is_err();
        self.ctx.catch();
        is_full
    }

    fn stop(&self, site: Site, at: Site, limit: Limit) {
        let mut guards = self.shared.guards.borrow_mut();
        let at = guards.promised_at.take().filter(|_| at == Site::NOWHERE).unwrap_or(at);
        let culprit = if site == Site::NOWHERE { at } else { site };
        guards.stopped.extend(Some(culprit.script()).filter(|&script| script != 0));
        if limit == Limit::Memory && guards.memory_grants < MOST_MEMORY_GRANTS {
            guards.memory_grants += 1;
            let bytes = MEMORY_BYTES + guards.memory_grants * MEMORY_AFTER_A_STOP;
            // SAFETY: the context is alive and ours. The safe setter would take the lock that we are inside.
            unsafe { qjs::JS_SetMemoryLimit(qjs::JS_GetRuntime(self.ctx.as_raw().as_ptr()), bytes as _) };
        }
        drop(guards);
        let script = self.shared.modules.borrow().file(culprit).map_or(String::new(), ToString::to_string);
        let why = match limit {
            Limit::Work => msg!("script-stopped-loop", script = script),
            Limit::Depth => msg!("script-stopped-depth", script = script),
            Limit::Memory => msg!("script-stopped-memory", script = script, megabytes = MEMORY_BYTES >> 20),
        };
        self.remark(Remark::Stopped(why), at);
    }

    /// Runs what promises have queued, as a browser does whenever its stack is empty.
    pub fn settle_promises(&self) {
        self.metered(Site::NOWHERE, || self.ctx.drain_jobs().map_err(|_| rquickjs::Error::Exception));
        let rejections = std::mem::take(&mut self.shared.guards.borrow_mut().rejections);
        for (_, text, site) in rejections {
            self.remark(Remark::Exception(shortened(text)), site);
        }
    }

    /// Evidence for a finding. Each is given once.
    pub fn observe(&self, rule: String, detail: String, site: Site) {
        let site = if site == Site::NOWHERE { self.caller_site() } else { site };
        let detail = shortened(detail);
        if self.shared.guards.borrow_mut().observed.insert((rule.clone(), detail.clone(), site)) {
            self.remark(Remark::Finding { rule: rule.into(), detail }, site);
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
