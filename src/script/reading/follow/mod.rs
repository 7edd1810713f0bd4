//! Follows each stretch of code through the calls that it makes, and notes what it does to physics.
//!
//! Everything is followed twice. The first pass learns what fields hold, who listens to which
//! event, and which functions have callers. Only the facts of the second are kept.

mod assignments;
mod calls;
mod classes;
mod contact;
mod engine_calls;
mod engine_properties;
mod events;
mod expressions;
mod fields;
mod handler_habits;
mod idle;
mod operators;
mod statements;
mod value;

use std::{
    collections::{HashMap, HashSet, VecDeque},
    rc::Rc,
};

use classes::Classes;
use fields::Fields;
use handler_habits::Habits;
use idle::Uses;
use value::{Closure, Value};

use super::{
    Act, ClassId, Emitter, EntryPoint, Fact, NodeStage, Reading, Root, ScriptRun, Site,
    syntax::{FunctionId, FunctionKind, Program, Symbol},
};

/// Expressions followed in one run before it stops entering calls. This keeps the whole linear in
/// the code's size.
const STEPS_PER_RUN: usize = 20_000;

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

pub fn everything(program: &Program) -> Reading {
    let mut follower = Follower::new(program);
    follower.follow_life_cycles();
    follower.follow_roots(|_| true);
    let called = std::mem::take(&mut follower.called);
    (
        follower.runs,
        follower.facts,
        follower.entered,
        follower.arranged,
    ) = Default::default();
    follower.follow_life_cycles();
    follower.follow_roots(|function| !called.contains(&function));
    follower.follow_the_rest();
    let idle_handlers = follower.idle_handlers();
    let Follower {
        classes,
        runs,
        facts,
        ..
    } = follower;
    Reading {
        files: Vec::new(),
        classes: classes.described,
        runs,
        facts,
        idle_handlers,
    }
}

struct Follower<'a> {
    program: &'a Program,
    classes: Classes<'a>,
    globals: HashMap<Symbol, Value>,
    fields: Fields,
    /// Who listens to each of the game's own events.
    listeners: HashMap<Rc<str>, Vec<Rc<Closure>>>,
    uses: Uses,
    /// The functions that other code calls or hands on.
    called: HashSet<FunctionId>,
    entered: HashSet<FunctionId>,
    waiting: VecDeque<Task>,
    /// The tasks so far, so that each is followed once.
    arranged: HashSet<TaskKey>,
    runs: Vec<ScriptRun>,
    facts: Vec<Fact>,
    now: State,
    /// Of expressions inside expressions, through calls and constants.
    depth: usize,
}

/// The function, the class of its `this`, and for a handler where and on what it was subscribed.
type TaskKey = (FunctionId, Option<ClassId>, Option<(Site, Emitter)>);

struct Task {
    function: FunctionId,
    this: Value,
    arguments: Vec<Value>,
    locals: HashMap<Symbol, Value>,
    moment: EntryPoint,
    is_partial: bool,
}

/// What holds within one run.
#[derive(Default)]
struct State {
    /// None while a constant is worked out, which leaves no facts.
    moment: Option<EntryPoint>,
    this: Value,
    locals: HashMap<Symbol, Value>,
    /// What this run has put in fields.
    written: HashMap<fields::Slot, Value>,
    stages: HashMap<Root, NodeStage>,
    /// The functions that we are inside, outermost first, each with its call.
    stack: Vec<(FunctionId, Site)>,
    arms: Vec<Arm>,
    returned: Option<Value>,
    /// The `await` that the rest of this function comes after.
    waited_at: Option<Site>,
    area_queries: Vec<Site>,
    habits: Habits,
    steps: usize,
    is_partial: bool,
}

#[derive(Clone, Copy)]
struct Arm {
    branch: Site,
    index: usize,
    /// The test is more than whether a node or component is there.
    is_doubtful: bool,
}

impl Task {
    fn new(function: FunctionId, this: Value, moment: EntryPoint) -> Self {
        Self {
            function,
            this,
            arguments: Vec::new(),
            locals: HashMap::new(),
            moment,
            is_partial: false,
        }
    }

    fn owner(&self) -> Option<ClassId> {
        if let Value::Instance(class, _) = self.this {
            Some(class)
        } else {
            None
        }
    }
}

impl<'a> Follower<'a> {
    fn new(program: &'a Program) -> Self {
        let (
            globals,
            fields,
            listeners,
            uses,
            called,
            entered,
            waiting,
            arranged,
            runs,
            facts,
            now,
        ) = Default::default();
        let classes = Classes::of(program);
        let mut follower = Self {
            program,
            classes,
            globals,
            fields,
            listeners,
            uses,
            called,
            entered,
            waiting,
            arranged,
            runs,
            facts,
            now,
            depth: 0,
        };
        follower.find_bases();
        follower
    }

    fn follow_life_cycles(&mut self) {
        for class in 0..self.program.classes.len() {
            for (name, moment) in LIFE_CYCLE {
                if let Some(method) = self
                    .classes
                    .method(class, name)
                    .filter(|_| self.classes.is_component(class))
                {
                    self.follow(Task::new(method, self.classes.own_instance(class), moment));
                }
            }
        }
    }

    /// Methods and top-level code that nothing has led to yet.
    fn follow_roots(&mut self, is_wanted: impl Fn(FunctionId) -> bool) {
        for (class, member, function) in self.classes.functions() {
            if is_wanted(function) && !self.entered.contains(&function) {
                let this = if member.is_static {
                    Value::Class(class)
                } else {
                    self.classes.own_instance(class)
                };
                let is_partial = self.uses.may_be_called(&self.classes, class, &member.name);
                self.follow(Task {
                    is_partial,
                    ..Task::new(function, this, EntryPoint::Other)
                });
            }
        }
        for (id, function) in self.program.functions.iter().enumerate() {
            if function.kind == FunctionKind::TopLevel
                && is_wanted(id)
                && !self.entered.contains(&id)
            {
                self.follow(Task {
                    is_partial: true,
                    ..Task::new(id, Value::Unknown, EntryPoint::Other)
                });
            }
        }
    }

    /// Outer functions come after those inside them, so backwards is outermost first.
    fn follow_the_rest(&mut self) {
        for (id, function) in self.program.functions.iter().enumerate().rev() {
            if !self.entered.contains(&id) {
                let this = function
                    .home
                    .map(|class| self.classes.own_instance(class))
                    .unwrap_or_default();
                self.follow(Task {
                    is_partial: true,
                    ..Task::new(id, this, EntryPoint::Other)
                });
            }
        }
    }

    /// The task, and then all that it arranged for later.
    fn follow(&mut self, first: Task) {
        self.waiting.push_back(first);
        while let Some(task) = self.waiting.pop_front() {
            let (start, owner) = (self.facts.len(), task.owner());
            let Task {
                function,
                this,
                arguments,
                locals,
                moment,
                is_partial,
            } = task;
            self.now = State {
                moment: Some(moment),
                locals,
                is_partial,
                ..State::default()
            };
            self.enter(
                function,
                this,
                &arguments,
                self.program.functions[function].site,
            );
            self.note_habits();
            self.runs.push(ScriptRun {
                owner,
                moment,
                facts: start..self.facts.len(),
                is_partial: self.now.is_partial,
            });
        }
    }

    fn note(&mut self, site: Site, act: Act) {
        if self.now.moment.is_none() {
            return;
        }
        let stage = act
            .node()
            .and_then(|node| self.now.stages.get(&node.root))
            .copied()
            .unwrap_or(NodeStage::Live);
        self.facts.push(Fact {
            act,
            site,
            run: self.runs.len(),
            via: self.now.stack.get(1).map(|(_, call)| *call),
            arms: self
                .now
                .arms
                .iter()
                .rev()
                .take(statements::MOST_ARMS)
                .map(|arm| (arm.branch, arm.index))
                .collect(),
            conditional: self.now.arms.iter().any(|arm| arm.is_doubtful),
            put_off: self.now.waited_at.is_some(),
            stage,
        });
    }

    /// Works out a constant or a first value, apart from the run.
    fn aside<T>(&mut self, this: Value, work: impl FnOnce(&mut Self) -> T) -> T {
        let apart = State {
            this,
            steps: self.now.steps,
            ..State::default()
        };
        let run = std::mem::replace(&mut self.now, apart);
        let result = work(self);
        self.now = State {
            steps: self.now.steps,
            ..run
        };
        result
    }
}
