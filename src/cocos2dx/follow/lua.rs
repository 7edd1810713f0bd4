//! Lua's modules, and its classes as cocos2d-x's `class` makes them.

use super::{
    Follower, Pass,
    calls::Calling,
    memory::{Form, GLOBALS},
};
use crate::cocos2dx::{
    constant::Name,
    program::FunctionId,
    syntax::{Expr, ExprKind, FunctionForm},
    terms::{ObjectId, Term, TermId},
};

/// The field of a class that holds the function which makes its node.
const NODE_MAKER: &str = "#make";

impl<'p> Follower<'p> {
    /// Each file's own code is followed once, for the tables and functions that it leaves behind.
    pub(super) fn load_lua_files(&mut self) {
        for id in 0..self.program.functions.len() {
            self.pass = Pass::default();
            self.load(id);
        }
    }

    /// Gives what the file returns.
    fn load(&mut self, id: FunctionId) -> Option<TermId> {
        let function = self.program.functions[id];
        if function.form != FunctionForm::File || !self.program.is_lua(function.span.file) {
            return None;
        }
        self.work_out_once(function.span, &[], |this| {
            let closure = this.close_over(function, None);
            let callers = std::mem::take(&mut this.callers);
            let result = this.enter(closure, Vec::new(), Vec::new()).result;
            this.callers = callers;
            result
        })
    }

    /// We load files in no special order, so one that needs a global first loads those that set it.
    pub(super) fn load_assigners_of(&mut self, name: &str) {
        for &id in self.program.assigners(name) {
            self.load(id);
        }
    }

    pub(super) fn lua_globals(&mut self) -> TermId {
        self.term_of(GLOBALS)
    }

    /// A function that loading puts in a table is a method of that.
    pub(super) fn adopt_method(&mut self, table: ObjectId, value: TermId) {
        if let Some(closure) = self.as_closure(value)
            && self.object(table).form != Form::Block
        {
            self.closures[closure].table.get_or_insert(table);
        }
    }

    pub(super) fn some_instance_of(&mut self, table: Option<ObjectId>) -> TermId {
        let class = table.and_then(|table| self.object(table).class.clone());
        let instance = self.new_object(Form::Found(None), class);
        self.memory.objects[instance.0].prototype = table;
        self.term_of(instance)
    }

    /// None for any other function.
    pub(super) fn call_lua_builtin(&mut self, name: &str, calling: &Calling<'p>) -> Option<TermId> {
        Some(match (name, &calling.arguments[..]) {
            ("require" | "import", &[module, ..]) => {
                let id = self.module_named(&self.terms.as_text(module)?)?;
                self.load(id)?
            }
            ("class", &[name, ref bases @ ..]) => self.lua_class(name, bases),
            ("handler", &[receiver, function]) => self.bound(function, receiver),
            ("pairs" | "ipairs" | "clone" | "tonumber", &[value]) => value,
            ("iskindof", &[value, class]) => {
                let cast = self.cast(value, &self.terms.as_text(class)?, true);
                let is_of_side = self.terms.facts(cast).is_about_contact;
                is_of_side.then_some(self.terms.truth(cast, true))?
            }
            ("setmetatable", &[table, metatable]) => {
                let [object, meta] = [table, metatable].map(|value| self.object_behind(value));
                let index = self.own_field(meta, &"__index".into());
                let index = index.and_then(|index| self.known_object(index));
                self.memory.objects[object.0].prototype = index.or(Some(meta));
                table
            }
            _ => return None,
        })
    }

    /// `app.views.Game`, or `.Game` for one beside this file.
    fn module_named(&self, module: &str) -> Option<FunctionId> {
        let module = module.trim_end_matches(".lua").trim_start_matches('.');
        let ending = format!("{}.lua", module.replace('.', "/"));
        let stem = module.rsplit(['.', '/']).next()?;
        let rank = |&&id: &&FunctionId| {
            let file = self.program.functions[id].span.file;
            let is_whole_match = self.program.sources[file].path.ends_with(&ending);
            (is_whole_match, self.program.nearness(self.frame.file, file))
        };
        self.program.modules(stem).iter().max_by_key(rank).copied()
    }

    fn lua_class(&mut self, name: TermId, bases: &[TermId]) -> TermId {
        let name = self.terms.as_text(name).unwrap_or_default();
        self.notes.lua_classes.insert(name.clone());
        let class = self.new_object(Form::Made, Some(name));
        for &base in bases {
            if self.as_closure(base).is_some() {
                self.put(class, &NODE_MAKER.into(), base);
            } else if self.is_made(base) {
                self.memory.objects[class.0].prototype = self.known_object(base);
                self.put(class, &"super".into(), base);
            }
        }
        self.term_of(class)
    }

    /// `Class.new(…)`, which is not a function that the project defines. None for any other call.
    pub(super) fn call_lua_field(
        &mut self,
        callee: &'p Expr,
        function: TermId,
        calling: &Calling<'p>,
    ) -> Option<TermId> {
        let ExprKind::Field(table, name) = &callee.kind else {
            return None;
        };
        if self.as_closure(function).is_some() {
            return None;
        }
        match &**name {
            "new" | "create" => {
                let class = self.eval(table);
                self.lua_instance(class, calling.arguments.clone(), calling)
            }
            // `tolua.cast`.
            "cast" => calling.arguments.first().copied(),
            "isnull" => Some(TermId::FALSE),
            _ => None,
        }
    }

    pub(super) fn call_lua_method(
        &mut self,
        receiver: TermId,
        name: &'p Name,
        calling: &Calling<'p>,
    ) -> TermId {
        let object = self.object_behind(receiver);
        let found = self.find_field(object, name);
        let mut closure = found.and_then(|(_, value)| self.as_closure(value));
        if closure.is_none()
            && !self.is_made(receiver)
            && !super::calls::is_engine_method(name)
            && !matches!(&**name, "new" | "create")
            && let Some(only) = self.program.only_function_named(name)
        {
            closure = self.loaded_closures.get(&only.span).copied();
        }
        if let Some(closure) = closure {
            let arguments = [&[receiver], &calling.arguments[..]].concat();
            return self.call_closure(closure, arguments, calling);
        }
        if matches!(&**name, "new" | "create")
            && let Some(instance) = self.lua_instance(receiver, calling.arguments.clone(), calling)
        {
            return instance;
        }
        self.call_engine_method(receiver, name, calling)
    }

    fn lua_instance(
        &mut self,
        class: TermId,
        arguments: Vec<TermId>,
        calling: &Calling<'p>,
    ) -> Option<TermId> {
        let Term::Object(class) = *self.terms.get(class) else {
            return None;
        };
        let name = self.object(class).class.clone()?;
        let maker = self.find_field(class, &NODE_MAKER.into());
        let mut instance = match maker.and_then(|(_, maker)| self.as_closure(maker)) {
            Some(maker) => self.call_closure(maker, arguments.clone(), calling),
            None => TermId::NIL,
        };
        if !self.is_made(instance) {
            instance = self.made_object(None);
        }
        let object = self.object_behind(instance);
        self.memory.objects[object.0].class = Some(name);
        self.memory.objects[object.0].prototype = Some(class);
        if let Some((_, constructor)) = self.find_field(class, &"ctor".into())
            && let Some(constructor) = self.as_closure(constructor)
        {
            self.call_closure(constructor, [vec![instance], arguments].concat(), calling);
        }
        Some(instance)
    }
}
