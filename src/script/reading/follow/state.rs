//! What the interpreter knows within one run, and how that is stamped on each fact.
//!
//! A fact is an act together with its circumstances: which call led to it, which branches it is
//! inside, and whether it comes after an `await`. The rest of the interpreter keeps those up to
//! date in [`RunState`], and only says what happened, with [`Interpreter::record`].

use std::{collections::HashMap, mem};

use super::{
    Interpreter, Value,
    engine::{Copies, QueryNotes},
    fields::FieldRef,
    handlers::HandlerNotes,
    work::WorkNotes,
};
use crate::script::reading::{
    Act, ContactSide, EntryPoint, Fact, NodeRef, NodeStage, Root, Site,
    syntax::{Expr, FunctionId, Symbol},
};

/// Expressions followed in one run before it stops entering calls. This keeps the whole linear in
/// the code's size.
pub const STEPS_PER_RUN: usize = 20_000;

/// How many of the innermost branches a fact records.
const MOST_ARMS: usize = 32;

#[derive(Default)]
pub struct RunState {
    /// None while a constant is worked out, which leaves no facts.
    pub entry_point: Option<EntryPoint>,
    pub this: Value,
    /// Symbols are numbered across the project, so one table serves every function on the stack.
    pub locals: HashMap<Symbol, Value>,
    /// The variables that it took along from the function that it is written in.
    pub captured: Vec<Symbol>,
    /// What this run has put in fields.
    pub written_fields: HashMap<FieldRef, Value>,
    /// How far along each node is that this run has made.
    pub new_nodes: HashMap<Root, NodeStage>,
    /// The functions that we are inside, outermost first.
    pub stack: Vec<ActiveCall>,
    /// The branches that we are inside, outermost first.
    pub arms: Vec<BranchArm>,
    /// What the innermost function's `return`s so far may give.
    pub returned: Option<Value>,
    /// The `await` that the rest of this function comes after.
    pub awaited_at: Option<Site>,
    /// Each `testPoint` and `testAABB` so far. They all fill the same list.
    pub area_queries: Vec<Site>,
    pub queries: QueryNotes,
    pub handler: HandlerNotes,
    pub work: WorkNotes,
    pub copies: Copies,
    /// Statements and expressions followed so far.
    pub steps: usize,
    /// Some calls or callers were not followed.
    pub is_partial: bool,
}

pub struct ActiveCall {
    pub function: FunctionId,
    pub called_at: Site,
}

/// One way through an `if`, a `switch` or a `? :`, or other code that may not run.
#[derive(Clone, Copy)]
pub struct BranchArm {
    pub branch: Site,
    pub index: usize,
    /// The test is more than whether a node or component is there.
    pub is_doubtful: bool,
}

impl BranchArm {
    /// Code that may or may not run, and has no other arm.
    pub fn optional(site: Site) -> Self {
        Self {
            branch: site,
            index: 0,
            is_doubtful: true,
        }
    }
}

impl RunState {
    pub fn is_recording(&self) -> bool {
        self.entry_point.is_some()
    }

    pub fn is_out_of_steps(&self) -> bool {
        self.steps > STEPS_PER_RUN
    }

    pub fn stage_of(&self, node: &NodeRef) -> NodeStage {
        let stage = self.new_nodes.get(&node.root);
        stage.copied().unwrap_or(NodeStage::Live)
    }
}

impl Interpreter<'_> {
    /// Adds a fact to the current run.
    pub fn record(&mut self, site: Site, act: Act) {
        let run = &self.run;
        if !run.is_recording() {
            return;
        }
        let stage = match act.node() {
            Some(node) => run.stage_of(node),
            None => NodeStage::Live,
        };
        let identities = match act.node() {
            Some(node) => node
                .side()
                .map_or(Vec::new(), |side| self.identities_of(side)),
            None => self.identities_of(ContactSide::Other),
        };
        // The first on the stack is the run's own function.
        let outermost_call = run.stack.get(1);
        let innermost_arms = run.arms.iter().rev().take(MOST_ARMS);
        self.pass.facts.push(Fact {
            act,
            site,
            // The current run joins the list when it ends.
            run: self.pass.runs.len(),
            via: outermost_call.map(|call| call.called_at),
            arms: innermost_arms.map(|arm| (arm.branch, arm.index)).collect(),
            conditional: run.arms.iter().any(|arm| arm.is_doubtful),
            put_off: run.awaited_at.is_some(),
            identities,
            stage,
        });
    }

    /// Follows code that only runs in this arm of a branch.
    pub fn inside_arm<T>(&mut self, arm: BranchArm, follow: impl FnOnce(&mut Self) -> T) -> T {
        self.run.arms.push(arm);
        let result = follow(self);
        self.run.arms.pop();
        result
    }

    /// Works out a constant, a type's name or a field's first value. That code is no part of the
    /// current run, so it sees none of its variables and records no facts. Its steps do count.
    pub fn evaluate_outside_run(&mut self, expression: &Expr, this: Value) -> Value {
        let blank = RunState {
            this,
            steps: self.run.steps,
            ..RunState::default()
        };
        let mut interrupted = mem::replace(&mut self.run, blank);
        let value = self.evaluate(expression);
        interrupted.steps = self.run.steps;
        self.run = interrupted;
        value
    }
}
