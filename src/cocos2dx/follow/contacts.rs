//! Listeners, and what their handlers ask about a contact.

use std::collections::BTreeMap;

use super::{Follower, calls::Calling, memory::Form};
use crate::{
    cocos2dx::{
        Branch, Effort, Field, Handler, Span, Test, Wanted,
        constant::Name,
        syntax::{ExprKind, Function, FunctionForm, Path, Statement},
        terms::{Level, ObjectId, Term, TermId},
        visit::visit,
    },
    rules::Callback,
};

pub struct MadeListener {
    object: ObjectId,
    place: Span,
    /// What follows `EventListenerPhysicsContact` in its class's name.
    variety: String,
    arguments: Vec<TermId>,
    /// With where each is given to it.
    handlers: BTreeMap<Callback, (TermId, Span)>,
    is_added: bool,
}

pub struct ListenerDraft {
    pub place: Span,
    pub filter: FilterDraft,
    pub handlers: Vec<Handler>,
    /// It was given to the dispatcher, or to code that may do that.
    pub is_added: bool,
    /// The fields that it is kept in.
    pub fields: Vec<Name>,
}

pub enum FilterDraft {
    All,
    /// The two bodies, where the same function has made them.
    Bodies([Option<ObjectId>; 2]),
    Group(Option<i64>),
}

#[derive(Default)]
pub struct Hearing {
    branches: Vec<Branch>,
    /// The branch that the code at hand is in.
    current: Option<usize>,
}

fn callback_named(name: &str) -> Option<Callback> {
    let name = name.to_ascii_lowercase();
    let (_, ending) = name.rsplit_once("contact")?;
    match ending.trim_start_matches('_') {
        "begin" => Some(Callback::Begin),
        "presolve" => Some(Callback::PreSolve),
        "postsolve" => Some(Callback::PostSolve),
        "separate" | "seperate" => Some(Callback::End),
        _ => None,
    }
}

impl<'p> Follower<'p> {
    pub(super) fn make_listener(&mut self, path: &Path, calling: &Calling<'p>) -> TermId {
        let object = self.new_object(Form::Made, Some("EventListener".into()));
        let class = path.scope.last().map_or("", |class| class);
        let listener = self.add_listener(object, calling.span);
        listener.variety = class
            .trim_start_matches("EventListenerPhysicsContact")
            .to_owned();
        listener.arguments.clone_from(&calling.arguments);
        self.term_of(object)
    }

    fn add_listener(&mut self, object: ObjectId, place: Span) -> &mut MadeListener {
        self.pass.listeners.push_mut(MadeListener {
            object,
            place,
            variety: String::new(),
            arguments: Vec::new(),
            handlers: BTreeMap::new(),
            is_added: false,
        })
    }

    fn listener(&mut self, object: ObjectId) -> Option<&mut MadeListener> {
        let mut all = self.pass.listeners.iter_mut();
        all.find(|listener| listener.object == object)
    }

    /// For an assignment, which may be `listener->onContactBegin = …`.
    pub(super) fn note_handler(&mut self, object: ObjectId, name: &str, value: TermId, span: Span) {
        let Some(callback) = callback_named(name) else {
            return;
        };
        // In Lua a field of this name is only a method.
        let is_of_listener = if self.is_lua() {
            name.contains("EVENT_")
        } else {
            name.starts_with("onContact")
        };
        if is_of_listener && self.listener(object).is_none() && self.as_closure(value).is_some() {
            // It is made elsewhere, or the class is derived from the engine's listener.
            self.add_listener(object, span).is_added = true;
        }
        if let Some(listener) = self.listener(object) {
            listener.handlers.insert(callback, (value, span));
        }
    }

    pub(super) fn call_listener_method(
        &mut self,
        object: ObjectId,
        name: &str,
        calling: &Calling<'p>,
    ) {
        if name == "registerScriptHandler"
            && let (&[handler, _], [_, event]) =
                (&calling.arguments[..], &calling.call.arguments[..])
        {
            self.note_handler(object, self.program.code(event.span), handler, calling.span);
        }
        // It is the copy that is added.
        if name == "clone"
            && let Some(listener) = self.listener(object)
        {
            listener.is_added = true;
        }
    }

    /// For what is given to a function that we don't follow, as a listener is to the dispatcher.
    pub(super) fn note_handed_on(&mut self, value: TermId) {
        for arm in self.terms.arms(value) {
            if let Some(listener) = self
                .known_object(arm)
                .and_then(|object| self.listener(object))
            {
                listener.is_added = true;
            }
        }
    }

    /// Those that the function makes in its own code, with their handlers followed.
    pub(super) fn take_listeners(
        &mut self,
        maker: &Function,
        handed_back: &[TermId],
    ) -> Vec<ListenerDraft> {
        for &value in handed_back {
            self.note_handed_on(value);
        }
        let mut drafts = Vec::new();
        for made in std::mem::take(&mut self.pass.listeners) {
            let is_own = self
                .program
                .function_around(made.place)
                .is_none_or(|own| own.span == maker.span || maker.form == FunctionForm::File);
            if !is_own || made.handlers.is_empty() {
                continue;
            }
            let argument = |place: usize| made.arguments.get(place).copied();
            let body = |place: usize| {
                let object = self.known_object(argument(place)?)?;
                let shape = self.pass.shapes.shapes.get(&object);
                shape.map_or(Some(object), |shape| shape.body)
            };
            let group = argument(0).and_then(|group| self.terms.as_constant(group)?.as_int());
            let filter = match &*made.variety {
                "" => FilterDraft::All,
                "WithGroup" => FilterDraft::Group(group),
                _ => FilterDraft::Bodies([body(0), body(1)]),
            };
            let aliases = self.memory.aliases.get(&made.object).into_iter().flatten();
            let fields = aliases
                .filter(|alias| alias.is_field)
                .map(|alias| alias.name.clone());
            let fields = fields.collect();
            let handlers = made.handlers.into_iter();
            drafts.push(ListenerDraft {
                place: made.place,
                filter,
                is_added: made.is_added,
                fields,
                handlers: handlers
                    .map(|(callback, (value, given_at))| self.handler(callback, value, given_at))
                    .collect(),
            });
        }
        drafts
    }

    fn handler(&mut self, callback: Callback, value: TermId, given_at: Span) -> Handler {
        let mut handler = Handler {
            callback,
            name: String::new(),
            place: given_at,
            effort: Effort::Works,
            branches: Vec::new(),
            result: self.terms.unknown(),
            asked: Vec::new(),
        };
        let Some(closure) = self.as_closure(value) else {
            return handler;
        };
        let function = self.closures[closure].function;
        let scope = function.path.scope.last();
        handler.name = match scope {
            Some(class) => format!("{class}::{}", function.path.name),
            None => function.path.name.to_string(),
        };
        handler.place = function.span;
        handler.effort = effort_of(&function.body);

        self.guard = TermId::TRUE;
        self.pass.steps = 0;
        self.pass.hearing = Some(Hearing::default());
        let arguments = vec![self.terms.add(Term::Contact), self.terms.unknown()];
        let result = self.enter(closure, arguments, Vec::new()).result;
        let hearing = self.pass.hearing.take().unwrap_or_default();
        if std::mem::take(&mut self.pass.is_spoilt) {
            return handler;
        }
        let tests = hearing.branches.iter().flat_map(|branch| &branch.tests);
        let roots = tests.map(|test| test.reached).chain([result]);
        handler.asked = self.terms.all_within(roots);
        handler.asked.retain(|&term| {
            matches!(
                self.terms.get(term),
                Term::Trait(..) | Term::FirstShapeTrait(..) | Term::IsOfClass(..)
            )
        });
        handler.branches = hearing.branches;
        handler.result = result;
        handler
    }

    /// The way from a contact to the tag or the mask of one of its sides. None for anything else.
    pub(super) fn ask_contact(&mut self, receiver: TermId, method: &str) -> Option<TermId> {
        let term = match (self.terms.get(receiver), method) {
            (Term::Contact, "getShapeA") => Term::Side(0, Level::Shape),
            (Term::Contact, "getShapeB") => Term::Side(1, Level::Shape),
            (&Term::Side(side, level), _) => match (level, method) {
                (Level::Shape, "getBody") | (Level::Node, "getPhysicsBody") => {
                    Term::Side(side, Level::Body)
                }
                (Level::Body, "getNode" | "getOwner") => Term::Side(side, Level::Node),
                (Level::Body, "getFirstShape") => Term::Side(side, Level::FirstShape),
                (Level::FirstShape, "getTag") => Term::FirstShapeTrait(side, Field::ShapeTag),
                (Level::Shape, "getTag") => Term::Trait(side, Field::ShapeTag),
                (Level::Body, "getTag") => Term::Trait(side, Field::BodyTag),
                (Level::Node, "getTag") => Term::Trait(side, Field::NodeTag),
                (Level::Node, "getName") => Term::Trait(side, Field::NodeName),
                (Level::Body, "isDynamic") => Term::Trait(side, Field::Dynamic),
                (Level::Node, _) => return None,
                (Level::Shape, _) => Term::Trait(side, Field::mask_of_method(method, "get")?),
                _ => Term::FirstShapeTrait(side, Field::mask_of_method(method, "get")?),
            },
            _ => return None,
        };
        Some(self.terms.add(term))
    }

    /// In a handler, notes a branch that depends on who has met. `alternatives` are the conditions
    /// that each lead into it. Gives what [`Self::end_branch`] needs.
    pub(super) fn begin_branch(
        &mut self,
        alternatives: Vec<(Span, TermId)>,
        body: &[Statement],
    ) -> Option<usize> {
        let outer = self.pass.hearing.as_ref()?.current;
        let mut tests = Vec::new();
        for (place, condition) in alternatives {
            // The tests inside a helper such as `isPair(A, B)` are a part of the one that calls it.
            if self.terms.facts(condition).is_about_contact && self.pass.condition_depth == 0 {
                let reached = self.terms.and(self.guard, condition);
                tests.push(Test {
                    place,
                    wanted: Wanted::by(condition, &self.terms),
                    condition,
                    reached,
                });
            }
        }
        let hearing = self.pass.hearing.as_mut()?;
        if !tests.is_empty() {
            hearing.current = Some(hearing.branches.len());
            hearing.branches.push(Branch {
                tests,
                outer,
                effort: effort_of(body),
            });
        }
        outer
    }

    pub(super) fn end_branch(&mut self, outer: Option<usize>) {
        if let Some(hearing) = &mut self.pass.hearing {
            hearing.current = outer;
        }
    }
}

fn effort_of(code: &[Statement]) -> Effort {
    let mut effort = Effort::Nothing;
    visit(code, &mut |expr| {
        let own = match &expr.kind {
            ExprKind::Assign(..) => Effort::Works,
            ExprKind::Call(call) => {
                let name = call
                    .name()
                    .map(|name| name.to_lowercase())
                    .unwrap_or_default();
                if name.contains("log") || name.contains("print") {
                    Effort::OnlyLogs
                } else if name.starts_with("get") {
                    Effort::Nothing
                } else {
                    Effort::Works
                }
            }
            _ => Effort::Nothing,
        };
        effort = effort.max(own);
    });
    effort
}
