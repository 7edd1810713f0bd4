//! Which of the project's functions a name means.

use super::{Follower, calls::Calling};
use crate::cocos2dx::{
    constant::Name,
    syntax::{Expr, Function, FunctionForm, Path},
    terms::{Term, TermId},
};

impl<'p> Follower<'p> {
    /// The nearest of a class's own and its bases'. With no count, any overload will do.
    pub(super) fn method(
        &self,
        class: &Name,
        name: &str,
        count: Option<usize>,
    ) -> Option<&'p Function> {
        let lineage = self.program.lineage(class);
        lineage
            .iter()
            .find_map(|owner| self.overload(Some(owner), name, count))
    }

    /// Whether the class or a base has the method, if only as a pure virtual one.
    pub(super) fn declares(&self, class: &Name, name: &str) -> bool {
        let has_it = |owner: &Name| !self.program.functions_named(Some(owner), name).is_empty();
        self.program.lineage(class).iter().any(has_it)
    }

    pub(super) fn function_named(
        &mut self,
        path: &Path,
        count: Option<usize>,
    ) -> Option<&'p Function> {
        let class = path.scope.last().and_then(|class| self.class_named(class));
        match class {
            Some(class) if self.program.is_class(&class) => self.method(&class, &path.name, count),
            Some(class) if !self.program.is_namespace(&class) => None,
            Some(_) => self.overload(None, &path.name, count),
            None => {
                let own_class = self.frame.context.last();
                let own = own_class.and_then(|own| self.method(own, &path.name, count));
                own.or_else(|| self.overload(None, &path.name, count))
            }
        }
    }

    pub(super) fn overload(
        &self,
        class: Option<&str>,
        name: &str,
        count: Option<usize>,
    ) -> Option<&'p Function> {
        let fits = |function: &&Function| {
            let parameters = &function.parameters;
            let has_pack = parameters.last().is_some_and(|last| last.is_pack);
            let needed = |place: &usize| {
                !parameters[*place].is_pack && self.default_of(function, *place).is_none()
            };
            let least = (0..parameters.len()).filter(needed).count();
            function.form != FunctionForm::Prototype
                && count
                    .is_none_or(|count| count >= least && (count <= parameters.len() || has_pack))
        };
        let rank = |function: &&Function| {
            (
                self.program.nearness(self.frame.file, function.span.file),
                function
                    .parameters
                    .iter()
                    .all(|parameter| !parameter.is_pack),
                !self.is_being_followed(function),
            )
        };
        let namesakes = self.program.functions_named(class, name);
        namesakes.into_iter().rev().filter(fits).max_by_key(rank)
    }

    /// Its own, or that of its declaration in a header.
    pub(super) fn default_of(&self, function: &'p Function, place: usize) -> Option<&'p Expr> {
        if self.program.is_lua(function.span.file) {
            return None;
        }
        let class = self.program.class_of(function).map(|class| &**class);
        let mut declarations = self.program.functions_named(class, &function.path.name);
        declarations.retain(|other| {
            other.form == FunctionForm::Prototype
                && other.parameters.len() == function.parameters.len()
        });
        let mut all = [function].into_iter().chain(declarations);
        all.find_map(|declaration| declaration.parameters[place].default.as_ref())
    }

    /// A pure virtual method is that of any class which has one. None if the method is no such.
    pub(super) fn call_overrides(
        &mut self,
        receiver: TermId,
        class: &Name,
        name: &str,
        calling: &Calling<'p>,
    ) -> Option<TermId> {
        const MOST_OVERRIDES: usize = 8;
        if !self.declares(class, name) {
            return None;
        }
        let count = Some(calling.arguments.len());
        let mut any = None;
        for subclass in self.program.family(class).into_iter().take(MOST_OVERRIDES) {
            if let Some(method) = self.overload(Some(&subclass), name, count) {
                let closure = self.close_over(method, Some(receiver));
                let closure = self.terms.add(Term::Closure(closure));
                // Every call on this object must choose the same class.
                let object = self.object_behind(receiver);
                let mark = self
                    .terms
                    .add(Term::Member(object, format!("#is {subclass}").into()));
                let is_of_class = self.terms.add(Term::IsTrue(mark));
                any = Some(any.map_or(closure, |others| {
                    self.terms.either(is_of_class, closure, others)
                }));
            }
        }
        Some(self.call_value(any?, calling))
    }
}
