//! An abstract interpreter, which follows a project's code and records what it does to physics.
//!
//! It walks the lowered tree as an ordinary interpreter would, but computes with stand-ins
//! ([`Value`]) such as "the first collider on this script's node". When a stand-in for an engine
//! object is changed or called, it records a [`Fact`]:
//!
//! ```ts
//! onLoad() {                                           // a run, entered at `Load`
//!     const collider = this.getComponent(Collider2D);  // Value::Collider(own node, first)
//!     collider.on('begin-contact', this.hit, this);    // Act::Subscribe, and queues `hit`
//! }
//! hit(own, other) {                                    // a run, entered at `Callback`
//!     other.node.destroy();                            // Act::Node(other's node, Destroy)
//! }
//! ```
//!
//! It takes both arms of a branch, goes round a loop once, and answers [`Value::Unknown`] when it
//! can't tell. So it always ends, but may miss things.
//!
//! - [`runs`] chooses where to start, and [`state`] is what holds within one run.
//! - [`statements`], [`expressions`], [`operators`], [`members`], [`assignments`] and [`calls`] are
//!   the language.
//! - [`classes`], [`declared_types`] and [`fields`] know the project's own classes, and
//!   [`tables`] which of its constants are none.
//! - [`engine`] is the model of Creator's API, where most facts come from.
//! - [`handlers`] adds what can only be said of a contact handler as a whole, and [`work`] what any
//!   run does for the game.

mod assignments;
mod calls;
mod classes;
mod declared_types;
mod engine;
mod expressions;
mod fields;
mod handlers;
mod members;
mod operators;
mod runs;
mod state;
mod statements;
mod tables;
mod value;
mod widening;
mod work;

use std::{
    collections::{HashMap, HashSet, VecDeque},
    mem,
    rc::Rc,
};

use classes::ClassTable;
use fields::LearnedFields;
use handlers::MemberUses;
use runs::{PendingRun, RunKey};
use state::RunState;
use tables::FilledTables;
use value::{Closure, Value};

use super::{
    Fact, Reading, ScriptRun,
    syntax::{FunctionId, Program, Symbol},
};

/// Follows the whole program. The caller fills in the reading's files.
pub fn everything(program: &Program) -> Reading {
    let mut interpreter = Interpreter::new(program);
    interpreter.find_base_classes();

    // A method may read a field that is set in code that we come to later. So a first pass only
    // learns what fields hold, who listens to which event, and which functions have callers.
    interpreter.run_life_cycles();
    interpreter.run_roots(&HashSet::new());
    let first_pass = mem::take(&mut interpreter.pass);
    // Some were worked out from a table that turned out to be filled in.
    interpreter.globals.clear();

    // A function with a caller is better seen from there, where its arguments are known.
    interpreter.run_life_cycles();
    interpreter.run_roots(&first_pass.called);
    interpreter.run_remaining_functions();

    let idle_handlers = interpreter.idle_handlers();
    Reading {
        files: Vec::new(),
        classes: interpreter.classes.summaries,
        runs: interpreter.pass.runs,
        facts: interpreter.pass.facts,
        idle_handlers,
    }
}

struct Interpreter<'a> {
    program: &'a Program,
    classes: ClassTable<'a>,
    /// The top-level variables that have been worked out so far.
    globals: HashMap<Symbol, Value>,
    fields: LearnedFields,
    filled_tables: FilledTables,
    /// Who listens to each of the game's own events.
    listeners: HashMap<Rc<str>, Vec<Rc<Closure>>>,
    member_uses: MemberUses,
    pass: Pass,
    run: RunState,
    /// How many expressions we are inside, counted through calls and constants.
    depth: usize,
}

/// What starts anew with each pass over the program.
#[derive(Default)]
struct Pass {
    /// The functions that other code calls or hands on.
    called: HashSet<FunctionId>,
    /// The functions whose bodies some run has followed.
    entered: HashSet<FunctionId>,
    queue: VecDeque<PendingRun>,
    /// The handlers and timers queued so far, so that each is followed once.
    scheduled: HashSet<RunKey>,
    runs: Vec<ScriptRun>,
    facts: Vec<Fact>,
}

impl<'a> Interpreter<'a> {
    fn new(program: &'a Program) -> Self {
        Self {
            program,
            classes: ClassTable::of(program),
            globals: HashMap::new(),
            fields: LearnedFields::default(),
            filled_tables: FilledTables::default(),
            listeners: HashMap::new(),
            member_uses: MemberUses::default(),
            pass: Pass::default(),
            run: RunState::default(),
            depth: 0,
        }
    }
}
