//! What a name stands for: a variable, a field, a constant, a macro or a function.

use std::mem;

use super::{
    Follower, Frame,
    memory::{Form, GLOBALS},
};
use crate::cocos2dx::{
    Span,
    constant::{Constant, Name, standard_constant},
    program::Context,
    syntax::{Definition, DefinitionForm, Expr, ExprKind, FunctionForm, Path},
    terms::{ObjectId, Term, TermId},
};

/// A place where code names a constant number.
#[derive(Clone, Copy)]
pub struct ConstantUse<'p> {
    pub value: i64,
    /// None in Lua.
    pub definition: Option<&'p Definition>,
}

/// What a name that is not a constant leads to.
enum Holder {
    Variable(ObjectId, TermId),
    This(TermId),
}

impl<'p> Follower<'p> {
    pub(super) fn begin_block(&mut self) {
        let block = self.new_object(Form::Block, None);
        self.memory.objects[block.0].prototype = self.frame.scope;
        self.frame.scope = Some(block);
    }

    pub(super) fn declare(&mut self, name: &Name, value: TermId) {
        if let Some(block) = self.frame.scope {
            self.put(block, name, value);
        }
    }

    pub(super) fn variable(&mut self, name: &Name) -> Option<(ObjectId, TermId)> {
        self.find_field(self.frame.scope?, name)
    }

    /// A template's parameter stands for the class that it was given.
    pub(super) fn class_named(&mut self, name: &Name) -> Option<Name> {
        if let Some((_, value)) = self.variable(name)
            && let Term::Class(class) = self.terms.get(value)
        {
            return Some(class.clone());
        }
        (!name.is_empty()).then_some(name.clone())
    }

    /// A variable of the function, or a field that its class declares.
    fn holder_of(&mut self, path: &Path) -> Option<Holder> {
        if !path.scope.is_empty() {
            return None;
        }
        if let Some((block, value)) = self.variable(&path.name) {
            return Some(Holder::Variable(block, value));
        }
        self.program.field(self.frame.context.last()?, &path.name)?;
        self.frame.this.map(Holder::This)
    }

    fn definitions_of(&self, path: &Path) -> Vec<&'p Definition> {
        if self.is_lua() {
            return Vec::new();
        }
        let context = Context {
            file: self.frame.file,
            scope: self.frame.context,
        };
        self.program.definitions(path, context)
    }

    pub(super) fn read_name(&mut self, path: &'p Path, span: Span) -> TermId {
        match self.holder_of(path) {
            Some(Holder::Variable(block, value)) => {
                self.pass.variable_reads += usize::from(!self.memory.is_loaded(block));
                return value;
            }
            Some(Holder::This(this)) => return self.field_of(this, &path.name),
            None if self.is_lua() && &*path.name == "_G" => return self.term_of(GLOBALS),
            None if self.is_lua() => return self.field(GLOBALS, &path.name),
            None => {}
        }
        let definitions = self.definitions_of(path);
        if let Some(&first) = definitions.first() {
            let value = self.value_of_twins(&definitions);
            self.note_constant(span, value, Some(first));
            return value;
        }
        if let Some(number) = standard_constant(&path.name) {
            return self.number(number);
        }
        if self.program.is_class(&path.name) {
            return self.terms.add(Term::Class(path.name.clone()));
        }
        if let Some(function) = self.function_named(path, None) {
            let closure = self.close_over(function, None);
            if function.form == FunctionForm::Macro {
                return self.enter(closure, Vec::new(), Vec::new()).result;
            }
            return self.terms.add(Term::Closure(closure));
        }
        match self.frame.this {
            Some(this) if &*path.name == "_physicsBody" => self.body_of_node(this),
            Some(this) if path.scope.is_empty() => self.field_of(this, &path.name),
            _ => self.field(GLOBALS, &path.name),
        }
    }

    pub(super) fn note_constant(
        &mut self,
        span: Span,
        value: TermId,
        definition: Option<&'p Definition>,
    ) {
        if let Term::Constant(Constant::Int(value)) = *self.terms.get(value) {
            let constant_use = ConstantUse { value, definition };
            self.notes.constant_uses.insert(span, constant_use);
        }
    }

    /// Which of several definitions in one file holds depends on how the game is built.
    fn value_of_twins(&mut self, definitions: &[&'p Definition]) -> TermId {
        let mut value = self.value_of_definition(definitions[0]);
        for (place, twin) in definitions.iter().enumerate().skip(1) {
            let build = format!("#build {} {place}", twin.span.file);
            let build = self.terms.add(Term::Member(GLOBALS, build.into()));
            let is_built_so = self.terms.add(Term::IsTrue(build));
            let other = self.value_of_definition(twin);
            value = self.terms.either(is_built_so, other, value);
        }
        value
    }

    fn value_of_definition(&mut self, definition: &'p Definition) -> TermId {
        let name = &definition.path.name;
        let is_variable = definition.form == DefinitionForm::Variable;
        if is_variable && let Some(value) = self.own_field(GLOBALS, name) {
            return value;
        }
        let Some(expr) = &definition.value else {
            let value = self.field(GLOBALS, name);
            self.declare_class(value, definition.class.as_ref());
            return value;
        };
        let Some(value) = self.work_out_once(definition.span, &definition.path.scope, |this| {
            let value = this.eval(expr);
            this.as_class(value, definition.class.as_ref())
        }) else {
            let why = msg!("code-gap-endless", name = &**name);
            self.notes.gaps.insert(definition.span, why);
            return self.terms.unknown();
        };
        let is_plain = self.terms.as_constant(value).is_some();
        if is_variable && is_plain && self.program.is_ever_assigned(name) {
            let value = self.first_or_later(GLOBALS, name, value);
            self.declare_class(value, definition.class.as_ref());
            return value;
        }
        // A macro may name the variables of the function that it stands in.
        if definition.form == DefinitionForm::Macro && !is_plain && !self.memory.is_loading {
            return self.eval(expr);
        }
        value
    }

    pub(super) fn default_of_field(&mut self, class: &Name, default: &'p Expr) -> Option<TermId> {
        let method = self.program.functions_named(Some(class), class).pop();
        let context = method.map_or(self.frame.context, |method| &method.path.scope);
        let value = self.work_out_once(default.span, context, |this| this.eval(default))?;
        Some(self.spelled(default.span, value))
    }

    /// For what has the same value in every pass. None if it is needed for its own value.
    pub(super) fn work_out_once(
        &mut self,
        span: Span,
        context: &'p [Name],
        work_out: impl FnOnce(&mut Self) -> TermId,
    ) -> Option<TermId> {
        if let Some(&known) = self.loaded.get(&span) {
            return known;
        }
        self.loaded.insert(span, None);
        let frame = Frame {
            file: span.file,
            context,
            ..Frame::default()
        };
        let outer_frame = mem::replace(&mut self.frame, frame);
        let outer_guard = mem::replace(&mut self.guard, TermId::TRUE);
        let was_loading = mem::replace(&mut self.memory.is_loading, true);
        let value = work_out(self);
        self.memory.is_loading = was_loading;
        self.guard = outer_guard;
        self.frame = outer_frame;
        self.loaded.insert(span, Some(value));
        Some(value)
    }

    pub(super) fn assign(&mut self, target: &'p Expr, value: TermId) {
        let (owner, name) = match &target.kind {
            ExprKind::Name(path) => match self.holder_of(path) {
                Some(Holder::Variable(block, _)) => (self.term_of(block), path.name.clone()),
                Some(Holder::This(this)) => (this, path.name.clone()),
                None => {
                    let is_global = !self.definitions_of(path).is_empty();
                    let this = self.frame.this.filter(|_| !is_global);
                    (this.unwrap_or(self.term_of(GLOBALS)), path.name.clone())
                }
            },
            ExprKind::Field(owner, name) => (self.eval(owner), name.clone()),
            ExprKind::Index(table, key) => {
                let [table, key] = [self.eval(table), self.eval(key)];
                let name = self.terms.as_constant(key).and_then(Constant::as_key);
                // Under an unknown key it is at least known to be one of the table's values.
                (table, name.unwrap_or_else(|| "?".into()))
            }
            ExprKind::Address(inner) => return self.assign(inner, value),
            _ => return,
        };
        self.for_each_arm(owner, &mut |this, owner| {
            let object = this.object_behind(owner);
            this.note_handler(object, &name, value, target.span);
            this.assign_field(object, &name, value);
            TermId::NIL
        });
    }
}
