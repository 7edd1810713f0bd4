//! Keeping scripts within bounds. QuickJS by itself reaches no file, network or process; this
//! limits their work, depth and memory, and stops only the script that is to blame.

mod calls;
mod failures;
mod maths;
mod meter;
mod promises;
mod remarks;
mod stack;

use std::{
    collections::{BTreeMap, BTreeSet},
    rc::Rc,
};

use meter::Meter;
use promises::Promises;
use remarks::Observation;
use rquickjs::{Context, Result, Runtime, qjs};
pub use stack::StackReader;

use super::{
    Options,
    bridge::{Bridge, Shared},
    site::ScriptSite,
};

const MEGABYTE: usize = 1 << 20;
const STACK_BYTES: usize = MEGABYTE;
const MEMORY_BYTES: usize = 256 * MEGABYTE;
/// Above what loading takes. Until then the heap only grows, and looking for cycles would find none.
const FIRST_COLLECTION_BYTES: usize = 16 * MEGABYTE;

/// What the sandbox keeps track of during a run.
pub struct Sandbox {
    meter: Meter,
    /// The files that the user has switched off.
    switched_off: BTreeSet<String>,
    /// The numbers of the scripts that have passed a limit.
    stopped: BTreeSet<usize>,
    /// How often the memory limit has been raised after a stop.
    memory_grants: usize,
    /// What each contact handler has taken in this frame.
    steps_of_handlers: BTreeMap<ScriptSite, u64>,
    observed: BTreeSet<Observation>,
    promises: Promises,
}

impl Sandbox {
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

/// A JavaScript engine with the limits set.
pub fn new_context(shared: &Rc<Shared>) -> Result<Context> {
    let runtime = Runtime::new()?;
    runtime.set_memory_limit(MEMORY_BYTES);
    runtime.set_gc_threshold(FIRST_COLLECTION_BYTES);
    runtime.set_max_stack_size(STACK_BYTES);
    let for_handler = shared.clone();
    let must_interrupt = move || for_handler.sandbox.borrow_mut().meter.poll();
    runtime.set_interrupt_handler(Some(Box::new(must_interrupt)));
    promises::track_rejections(&runtime, shared.clone());
    promises::charge_for_promises(&runtime, shared.clone());

    let context = Context::full(&runtime)?;
    context.with(|ctx| maths::make_deterministic(&ctx))?;
    Ok(context)
}

impl Bridge<'_, '_> {
    /// The safe `Runtime` would take the lock that we are inside.
    fn raw_runtime(&self) -> *mut qjs::JSRuntime {
        // SAFETY: the context is alive.
        unsafe { qjs::JS_GetRuntime(self.ctx.as_raw().as_ptr()) }
    }

    /// Whether a limit has been passed, and the call to blame has yet to return.
    fn is_unwinding(&self) -> bool {
        self.shared.sandbox.borrow().meter.is_unwinding()
    }
}
