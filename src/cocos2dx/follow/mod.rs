//! Following a function's code without running it.
//!
//! Both sides of a branch are taken, one after the other. The *guard* is the condition under which
//! the code at hand runs, and what is assigned under a guard becomes a choice between the new value
//! and the old. So one pass leaves each shape with a term for each mask, and the terms hold every
//! way that the code can go.

mod calls;
mod constructing;
mod contacts;
mod drafts;
mod entering;
mod expressions;
mod lua;
mod memory;
mod names;
mod overloads;
mod physics;
mod setters;
mod shape_cache;
mod shapes;
mod statements;

use std::collections::{BTreeMap, BTreeSet};

pub use contacts::{FilterDraft, ListenerDraft};
pub use drafts::{Draft, Owner, Record};
use rustc_hash::FxHashMap;

use self::{
    contacts::{Hearing, MadeListener},
    memory::Memory,
    names::ConstantUse,
    shapes::Shapes,
};
use super::{
    Field, IdleCall, Origin, Span,
    constant::{Constant, Name},
    plist::Fixture,
    program::{FunctionId, Program},
    syntax::Function,
    terms::{ObjectId, Term, TermId, Terms},
};
use crate::message::Message;

/// Expressions that following one function may take. Calls that have nothing to do with physics
/// get only a part of them.
const MOST_STEPS: usize = 200_000;

pub struct Follower<'p> {
    program: &'p Program<'p>,
    fixtures: &'p [Fixture],
    pub terms: Terms,
    pub notes: Notes<'p>,
    /// Functions whose bodies are wholly known without their callers. Calls of them are not entered.
    pub settled: BTreeSet<FunctionId>,
    memory: Memory,
    closures: Vec<Closure<'p>>,
    /// The closure of each Lua function that loading its file has made.
    loaded_closures: FxHashMap<Span, usize>,
    /// What each Lua file returns, and the value of each C++ definition. None while that is being
    /// worked out.
    loaded: FxHashMap<Span, Option<TermId>>,
    guard: TermId,
    frame: Frame<'p>,
    callers: Vec<Frame<'p>>,
    pass: Pass,
}

/// Its value, if that is known, and the call that gives it.
type GivenTag = (Option<Constant>, Origin);

/// What is noticed on the way, over all passes.
#[derive(Default)]
pub struct Notes<'p> {
    /// Each call of a setter, and each value of a PhysicsEditor file.
    pub setters: Vec<Origin>,
    pub constant_uses: BTreeMap<Span, ConstantUse<'p>>,
    pub idle_calls: BTreeMap<Span, IdleCall>,
    /// Each call that sets a tag or a name, with its values. None stands for an unknown one.
    pub tags: BTreeMap<Span, BTreeSet<Option<Constant>>>,
    /// The tags and names that nodes of each class are given.
    pub tags_of_classes: BTreeMap<(Name, Field), Vec<GivenTag>>,
    /// The PhysicsEditor files, in the order in which they are loaded.
    pub loaded_shape_files: Vec<Name>,
    lua_classes: BTreeSet<Name>,
    pub gaps: BTreeMap<Span, Message>,
}

/// What lasts while one function is followed.
#[derive(Default)]
struct Pass {
    steps: usize,
    /// How deep the following of expressions has recursed.
    depth: usize,
    /// It was cut short, so its results can't be trusted.
    is_spoilt: bool,
    shapes: Shapes,
    listeners: Vec<MadeListener>,
    /// Nested functions that have not been called, and that the engine may call later.
    uncalled: Vec<usize>,
    entered: BTreeSet<FunctionId>,
    /// While a handler is followed.
    hearing: Option<Hearing>,
    loop_depth: usize,
    /// How many conditions of `if`s are being worked out, one inside the other.
    condition_depth: usize,
    /// Counts the times that a function's own variable has been read.
    variable_reads: usize,
}

/// What following one function has shown.
#[derive(Default)]
pub struct Followed {
    pub drafts: Vec<Draft>,
    pub listeners: Vec<ListenerDraft>,
    /// The functions whose calls were entered.
    pub entered: BTreeSet<FunctionId>,
}

#[derive(Clone)]
struct Closure<'p> {
    function: &'p Function,
    scope: Option<ObjectId>,
    /// `this`, or in Lua the first argument.
    receiver: Option<TermId>,
    /// The Lua table that it is a method of.
    table: Option<ObjectId>,
    /// The namespaces and classes that it is written in.
    context: &'p [Name],
}

/// One call.
#[derive(Clone, Default)]
struct Frame<'p> {
    /// None while a constant is worked out.
    function: Option<&'p Function>,
    file: usize,
    context: &'p [Name],
    scope: Option<ObjectId>,
    this: Option<TermId>,
    /// Each with its guard.
    returns: Vec<(TermId, TermId)>,
    /// The guards of the `break`s and `continue`s that wait for their loop or `switch` to end.
    breaks: Vec<TermId>,
    continues: Vec<TermId>,
    pack: Option<(Name, Vec<TermId>)>,
    statement: Option<Span>,
    /// How many calls in a row have been entered that have nothing to do with physics.
    detour: usize,
}

impl<'p> Follower<'p> {
    pub fn new(program: &'p Program<'p>, fixtures: &'p [Fixture]) -> Self {
        let mut follower = Self {
            program,
            fixtures,
            terms: Terms::default(),
            notes: Notes::default(),
            settled: BTreeSet::new(),
            memory: Memory::default(),
            closures: Vec::new(),
            loaded_closures: FxHashMap::default(),
            loaded: FxHashMap::default(),
            guard: TermId::TRUE,
            frame: Frame::default(),
            callers: Vec::new(),
            pass: Pass::default(),
        };
        follower.load_lua_files();
        follower
    }

    /// With its parameters unknown. None if it is too much to follow.
    pub fn follow(&mut self, id: FunctionId) -> Option<Followed> {
        let handed_back = self.begin_with(id);
        let mut drafts = self.take_drafts(&handed_back);
        self.forget_what_changes();
        // A later function may call an earlier one, which is then not followed by itself.
        while let Some(closure) = self.pass.uncalled.pop() {
            let parameters = self.unknown_arguments(closure);
            self.guard = TermId::TRUE;
            self.enter(closure, parameters, Vec::new());
            drafts.extend(self.take_drafts(&[]));
        }
        let entered = std::mem::take(&mut self.pass.entered);
        if self.pass.is_spoilt {
            return None;
        }
        Some(Followed {
            drafts,
            entered,
            listeners: self.take_listeners(self.program.functions[id], &handed_back),
        })
    }

    /// Only for what is noticed on the way.
    pub fn look_at(&mut self, id: FunctionId) {
        self.begin_with(id);
        while let Some(closure) = self.pass.uncalled.pop() {
            let parameters = self.unknown_arguments(closure);
            self.enter(closure, parameters, Vec::new());
        }
    }

    /// What a function leaves in fields of this name, and in the fields beside them.
    pub fn records(&mut self, id: FunctionId, field: &Name) -> Vec<Record> {
        self.look_at(id);
        self.take_records(field)
    }

    /// Gives what the function's caller can reach afterwards: its result, its object and its
    /// arguments.
    fn begin_with(&mut self, id: FunctionId) -> Vec<TermId> {
        self.memory.forget_pass();
        self.pass = Pass::default();
        self.guard = TermId::TRUE;
        let function = self.program.functions[id];
        self.frame.file = function.span.file;
        let closure = match self.loaded_closures.get(&function.span) {
            Some(&closure) => closure,
            None => {
                let class = self.program.class_of(function).cloned();
                let this = class.map(|class| self.some_object(Some(class)));
                self.close_over(function, this)
            }
        };
        let mut handed_back = self.unknown_arguments(closure);
        let result = self.enter(closure, handed_back.clone(), Vec::new()).result;
        self.pass.entered.remove(&id);
        handed_back.push(result);
        handed_back.extend(self.closures[closure].receiver);
        handed_back
    }

    fn unknown_arguments(&mut self, closure: usize) -> Vec<TermId> {
        let Closure {
            function, table, ..
        } = self.closures[closure];
        let mut arguments = Vec::new();
        for parameter in &function.parameters {
            arguments.push(if &*parameter.name == "self" {
                self.some_instance_of(table)
            } else {
                self.terms.parameter()
            });
        }
        arguments
    }

    /// For a function that is not nested in another.
    fn close_over(&mut self, function: &'p Function, receiver: Option<TermId>) -> usize {
        self.closures.push(Closure {
            function,
            scope: None,
            receiver,
            table: None,
            context: &function.path.scope,
        });
        self.closures.len() - 1
    }

    /// And not one of the engine's.
    pub fn is_own_class(&self, class: &Name) -> bool {
        self.program.is_class(class) || self.notes.lua_classes.contains(class)
    }

    fn is_lua(&self) -> bool {
        self.program.is_lua(self.frame.file)
    }

    fn number(&mut self, number: i64) -> TermId {
        self.terms.constant(Constant::Int(number))
    }

    fn as_closure(&self, value: TermId) -> Option<usize> {
        match *self.terms.get(value) {
            Term::Closure(closure) => Some(closure),
            _ => None,
        }
    }

    /// Follows something under a further condition, and then goes back to the guard as it was.
    fn provided<T>(&mut self, condition: TermId, follow: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.guard;
        self.guard = self.terms.and(outer, condition);
        let result = follow(self);
        self.guard = outer;
        result
    }

    /// Does something for each value that a term can have, under the condition that it has it.
    fn for_each_arm(
        &mut self,
        value: TermId,
        act: &mut impl FnMut(&mut Self, TermId) -> TermId,
    ) -> TermId {
        let value = self.narrowed(value);
        let Some((condition, yes, no)) = self.terms.as_choice(value) else {
            return act(self, value);
        };
        // Code takes care not to use a pointer that is null, or that it has not set.
        let is_void = |arm: TermId| matches!(self.terms.get(arm), Term::Constant(Constant::Nil));
        let is_made = |arm: TermId| self.terms.arms(arm).iter().any(|&arm| self.is_made(arm));
        let is_unset =
            |arm: TermId| matches!(self.terms.get(arm), Term::Member(..) | Term::Unknown(_));
        if is_void(no) || (is_unset(no) && is_made(yes)) {
            return self.for_each_arm(yes, act);
        }
        if is_void(yes) {
            return self.for_each_arm(no, act);
        }
        let opposite = self.terms.not(condition);
        let yes = self.provided(condition, |this| this.for_each_arm(yes, act));
        let no = self.provided(opposite, |this| this.for_each_arm(no, act));
        self.terms.either(condition, yes, no)
    }

    /// Without the outer choices that the guard has settled.
    fn narrowed(&self, mut value: TermId) -> TermId {
        while let Term::Either(condition, yes, no) = *self.terms.get(value) {
            match self.terms.implied(self.guard, condition) {
                Some(true) => value = yes,
                Some(false) => value = no,
                None => break,
            }
        }
        value
    }

    fn give_up(&mut self, span: Span, why: Message) {
        if !self.pass.is_spoilt {
            self.notes.gaps.entry(span).or_insert(why);
        }
        self.pass.is_spoilt = true;
    }
}
