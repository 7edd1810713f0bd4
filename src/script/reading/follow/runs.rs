//! Where the interpreter starts, and the queue of code that runs later.
//!
//! A run is one stretch of code that the engine enters and that goes on without a break. We start
//! from the best-known entry points and end with the least known, so that each function is seen
//! with as much context as there is:
//!
//! 1. each component's life-cycle methods;
//! 2. the roots: methods and top-level code that nothing calls, such as a button's handler;
//! 3. any function that is left.
//!
//! A function that is handed to the engine, as in `this.scheduleOnce(() => …)`, is not followed on
//! the spot. It is queued, and becomes a run of its own.

use std::{
    collections::{HashMap, HashSet},
    mem,
};

use super::{Closure, Interpreter, RunState, Value, calls::EvaluatedCall};
use crate::rules::Callback;
use crate::script::reading::{
    ClassId, Emitter, EntryPoint, ScriptRun, Site,
    syntax::{FunctionId, FunctionKind, Symbol},
};

const LIFE_CYCLE: [(&str, EntryPoint); 9] = [
    ("constructor", EntryPoint::Load),
    ("__preload", EntryPoint::Load),
    ("onLoad", EntryPoint::Load),
    ("onEnable", EntryPoint::Enable),
    ("start", EntryPoint::Start),
    ("update", EntryPoint::Update),
    ("lateUpdate", EntryPoint::Update),
    ("onDisable", EntryPoint::Other),
    ("onDestroy", EntryPoint::Other),
];

/// A `NodePool` calls these on the component that it is made for.
const POOL_HOOKS: [&str; 2] = ["reuse", "unuse"];

pub struct PendingRun {
    function: FunctionId,
    this: Value,
    entry_point: EntryPoint,
    arguments: Vec<Value>,
    /// The variables that it takes along from the function that it is written in.
    captured: HashMap<Symbol, Value>,
    /// It may have callers that we didn't follow.
    is_partial: bool,
    is_uncalled: bool,
}

/// Two scheduled runs with the same key would say the same.
#[derive(PartialEq, Eq, Hash)]
pub struct RunKey {
    function: FunctionId,
    owner: Option<ClassId>,
    /// For a contact handler, where, on what and to what it was subscribed.
    subscription: Option<(Site, (Emitter, Callback))>,
}

/// A function that was handed to the engine, and how the engine will call it.
pub struct DeferredCall<'a> {
    pub closure: &'a Closure,
    /// Its `this`, unless the closure has its own.
    pub target: Option<&'a Value>,
    pub arguments: Vec<Value>,
    pub entry_point: EntryPoint,
    pub handed_over_at: Site,
    /// What a contact handler was subscribed on, and to.
    pub subscribed: Option<(Emitter, Callback)>,
}

impl PendingRun {
    fn new(function: FunctionId, this: Value, entry_point: EntryPoint) -> Self {
        Self {
            function,
            this,
            entry_point,
            arguments: Vec::new(),
            captured: HashMap::new(),
            is_partial: false,
            is_uncalled: false,
        }
    }

    fn owner(&self) -> Option<ClassId> {
        match self.this {
            Value::Instance(class, _) => Some(class),
            _ => None,
        }
    }
}

impl Interpreter<'_> {
    pub fn run_life_cycles(&mut self) {
        for class in 0..self.program.classes.len() {
            if !self.classes.is_component(class) {
                continue;
            }
            for (name, entry_point) in LIFE_CYCLE {
                if let Some(method) = self.classes.method(class, name) {
                    let this = self.classes.own_instance(class);
                    self.run_with_queue(PendingRun::new(method, this, entry_point));
                }
            }
        }
    }

    /// Methods and top-level code that nothing has led to yet, but for those with callers.
    pub fn run_roots(&mut self, have_callers: &HashSet<FunctionId>) {
        for method in self.classes.all_methods() {
            let function = method.function;
            if have_callers.contains(&function) || self.pass.entered.contains(&function) {
                continue;
            }
            let this = if method.member.is_static {
                Value::Class(method.class)
            } else {
                self.classes.own_instance(method.class)
            };
            let mut root = PendingRun::new(function, this, EntryPoint::Other);
            root.is_partial = self.member_uses.may_be_called(&self.classes, &method);
            let is_pool_hook = POOL_HOOKS.contains(&&*method.member.name);
            root.is_uncalled = !root.is_partial && !method.member.is_decorated && !is_pool_hook;
            self.run_with_queue(root);
        }
        for (id, function) in self.program.functions.iter().enumerate() {
            let is_root = function.kind == FunctionKind::TopLevel && !have_callers.contains(&id);
            if is_root && !self.pass.entered.contains(&id) {
                self.run_without_caller(id, Value::Unknown);
            }
        }
    }

    pub fn run_remaining_functions(&mut self) {
        // Outer functions come after those inside them, so backwards is outermost first.
        for (id, function) in self.program.functions.iter().enumerate().rev() {
            if self.pass.entered.contains(&id) {
                continue;
            }
            let this = match function.home {
                Some(class) => self.classes.own_instance(class),
                None => Value::Unknown,
            };
            self.run_without_caller(id, this);
        }
    }

    fn run_without_caller(&mut self, function: FunctionId, this: Value) {
        let mut pending = PendingRun::new(function, this, EntryPoint::Other);
        pending.is_partial = true;
        self.run_with_queue(pending);
    }

    /// Follows one run, and then all that it has scheduled.
    fn run_with_queue(&mut self, first: PendingRun) {
        self.pass.queue.push_back(first);
        while let Some(pending) = self.pass.queue.pop_front() {
            self.run_one(pending);
        }
    }

    fn run_one(&mut self, pending: PendingRun) {
        let first_fact = self.pass.facts.len();
        let owner = pending.owner();
        self.run = RunState {
            entry_point: Some(pending.entry_point),
            captured: pending.captured.keys().copied().collect(),
            locals: pending.captured,
            is_partial: pending.is_partial,
            ..RunState::default()
        };
        let site = self.program.functions[pending.function].site;
        let result = self.enter(pending.function, pending.this, &pending.arguments, site);
        self.note_hits_lost(&result);
        let checks_manifold = self.run.handler.checks_manifold;
        self.conclude_handler();
        self.conclude_queries();
        self.conclude_copies();
        self.pass.runs.push(ScriptRun {
            owner,
            moment: pending.entry_point,
            function: site,
            is_uncalled: pending.is_uncalled,
            work: mem::take(&mut self.run.work.done),
            checks_manifold,
            facts: first_fact..self.pass.facts.len(),
            is_partial: self.run.is_partial,
        });
    }

    /// Takes each function among a call's arguments to run in some later frame, where it is given
    /// `arguments`.
    pub fn schedule_callbacks(&mut self, call: &EvaluatedCall, arguments: &[Value]) {
        for (index, value) in call.arguments.iter().enumerate() {
            // As in `node.on(event, this.method, this)`, or else `this.schedule(this.method)`.
            let targets = [call.argument(index + 1), &call.receiver];
            let target = targets
                .into_iter()
                .find(|target| matches!(target, Value::Instance(..)));
            // A callback may be among options, as in `{ onComplete: () => … }`.
            let candidates = match value {
                Value::Object(options) => options.iter().map(|(_, option)| option).collect(),
                _ => vec![value],
            };
            for closure in candidates.into_iter().filter_map(Value::closure) {
                self.schedule(DeferredCall {
                    closure,
                    target,
                    arguments: arguments.to_vec(),
                    entry_point: EntryPoint::Later,
                    handed_over_at: call.site,
                    subscribed: None,
                });
            }
        }
    }

    pub fn schedule(&mut self, call: DeferredCall) {
        let function = call.closure.function;
        self.pass.called.insert(function);
        if !self.run.is_recording() {
            return;
        }
        let this = call.closure.this.as_ref().or(call.target);
        let this = this.cloned().unwrap_or_default();
        let mut pending = PendingRun::new(function, this, call.entry_point);
        let is_new = self.pass.scheduled.insert(RunKey {
            function,
            owner: pending.owner(),
            subscription: call
                .subscribed
                .map(|subscribed| (call.handed_over_at, subscribed)),
        });
        if is_new {
            pending.arguments = call.arguments;
            pending.captured = self.captured_by(function, call.handed_over_at);
            self.pass.queue.push_back(pending);
        }
    }

    /// The variables that an inner function names, as they will be once this run is over.
    fn captured_by(&mut self, function: FunctionId, kept_at: Site) -> HashMap<Symbol, Value> {
        let function = &self.program.functions[function];
        let mut captured = HashMap::new();
        if matches!(function.kind, FunctionKind::Arrow | FunctionKind::Nested) {
            for symbol in &function.captures {
                if let Some(value) = self.run.locals.get(symbol).cloned() {
                    self.note_hits_lost(&value);
                    captured.insert(*symbol, value.after_run(kept_at));
                }
            }
        }
        captured
    }
}
