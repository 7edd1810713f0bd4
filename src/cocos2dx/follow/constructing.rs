//! Making objects of the project's C++ classes.

use super::{Follower, calls::Calling, memory::Form};
use crate::cocos2dx::{
    constant::Name,
    syntax::{Expr, ExprKind, Function},
    terms::{ObjectId, TermId},
};

/// Constructors within constructors, counted as expressions are.
const DEEPEST: usize = 256;

impl<'p> Follower<'p> {
    /// What `CREATE_FUNC` does.
    pub(super) fn create_and_init(&mut self, class: &Name, calling: &Calling<'p>) -> TermId {
        let made = self.construct(class, Vec::new());
        if let Some(init) = self.method(class, "init", Some(0)) {
            let closure = self.close_over(init, Some(made));
            self.call_closure(closure, Vec::new(), calling);
        }
        made
    }

    pub(super) fn construct(&mut self, class: &Name, arguments: Vec<TermId>) -> TermId {
        let class = self.class_named(class).unwrap_or_default();
        let is_own = self.program.is_class(&class);
        if let [only] = arguments[..]
            && self.overload(Some(&class), &class, Some(1)).is_none()
            && (self.program.fields_of(&class).is_empty() || self.terms.is_thing(only))
        {
            // A copy, or a number with a type.
            return only;
        }
        let made = self.new_object(Form::Made, is_own.then_some(class.clone()));
        if is_own {
            self.run_constructor(made, &class, arguments);
        } else {
            for (place, value) in arguments.into_iter().enumerate() {
                self.put(made, &place.to_string().into(), value);
            }
        }
        self.term_of(made)
    }

    pub(super) fn run_constructor(
        &mut self,
        object: ObjectId,
        class: &Name,
        arguments: Vec<TermId>,
    ) {
        if self.pass.depth > DEEPEST {
            return;
        }
        let fields = self.program.fields_of(class);
        for field in fields {
            if let Some(default) = &field.default
                && !matches!(default.kind, ExprKind::New(..))
                && let Some(value) = self.default_of_field(class, default)
            {
                self.put(object, &field.name, value);
            }
        }
        if let Some(constructor) = self.overload(Some(class), class, Some(arguments.len())) {
            let this = self.term_of(object);
            let closure = self.close_over(constructor, Some(this));
            if self.is_worth_entering(constructor, &arguments) {
                self.enter(closure, arguments, Vec::new());
            }
            return;
        }
        self.construct_bases(object, class, &[]);
        for (field, value) in fields.iter().zip(arguments) {
            self.put(object, &field.name, value);
        }
    }

    pub(super) fn construct_bases(
        &mut self,
        object: ObjectId,
        class: &Name,
        given: &'p [(Name, Vec<Expr>)],
    ) {
        for base in self.program.bases(class) {
            // A base that derives from its own subclass would never end.
            if self.program.is_class(&base) && !self.program.lineage(&base).contains(class) {
                let named = given.iter().find(|(name, _)| *name == base);
                let arguments = named.map(|(_, arguments)| self.eval_all(arguments));
                self.pass.depth += 1;
                self.run_constructor(object, &base, arguments.unwrap_or_default());
                self.pass.depth -= 1;
            }
        }
    }

    pub(super) fn run_initializers(&mut self, constructor: &'p Function, this: TermId) {
        let class = &constructor.path.name;
        let object = self.object_behind(this);
        self.construct_bases(object, class, &constructor.initializers);
        for (name, arguments) in &constructor.initializers {
            if name == class {
                let arguments = self.eval_all(arguments);
                self.run_constructor(object, class, arguments);
            } else if !self.program.is_class(name) {
                let field = self.program.field(class, name);
                let field_class = field.and_then(|(_, field)| field.class.clone());
                let value = match self.eval_all(arguments)[..] {
                    [only] => only,
                    ref several => self.construct(&field_class.unwrap_or_default(), several.into()),
                };
                self.put(object, name, value);
            }
        }
    }

    /// A list in braces that is given to a struct fills its fields in order.
    pub(super) fn as_class(&mut self, value: TermId, class: Option<&Name>) -> TermId {
        self.declare_class(value, class);
        let Some(class) = class.filter(|class| self.program.is_class(class)) else {
            return value;
        };
        let entries = self.entries(value).unwrap_or_default();
        let is_list = |(key, _): &(TermId, TermId)| self.terms.as_text(*key).is_none();
        if entries.is_empty() || !entries.iter().all(is_list) {
            return value;
        }
        self.construct(class, entries.into_iter().map(|(_, part)| part).collect())
    }
}
