//! Objects and their fields. The variables of a block are the fields of an object too.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::Follower;
use crate::cocos2dx::{
    constant::{Constant, Name, Operator},
    terms::{ObjectId, Term, TermId},
};

pub const GLOBALS: ObjectId = ObjectId(0);
/// An unknown key can give any value of a table with up to so many.
const MOST_ENTRIES: usize = 64;
/// Metatables may lead round in a circle.
const MOST_PROTOTYPES: usize = 16;

pub struct Memory {
    pub objects: Vec<Object>,
    /// The objects behind terms that we know nothing else of.
    stand_ins: FxHashMap<TermId, ObjectId>,
    /// The classes that the code declares terms to have.
    declared: FxHashMap<TermId, Name>,
    /// What loading has put in fields, each with the file that did so. It outlasts all passes.
    loaded: FxHashMap<ObjectId, BTreeMap<Name, Vec<(usize, TermId)>>>,
    pub written: BTreeMap<ObjectId, BTreeMap<Name, TermId>>,
    /// The names that objects have been kept under in this pass.
    pub aliases: BTreeMap<ObjectId, Vec<Alias>>,
    /// While a constant or a Lua file is being worked out.
    pub is_loading: bool,
}

pub struct Object {
    pub form: Form,
    pub class: Option<Name>,
    /// Where a missing field is looked for: a Lua table's class, or the block around a block.
    pub prototype: Option<ObjectId>,
    /// The guard that it was made under.
    pub birth: TermId,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Form {
    /// The code that we follow has made it.
    Made,
    /// It was there before. If a term led to it, that is the term.
    Found(Option<TermId>),
    Block,
}

/// A variable or a field.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Alias {
    pub name: Name,
    /// For a field, the class of its object as far as that is known.
    pub holder: Option<Name>,
    pub is_field: bool,
}

impl Default for Memory {
    fn default() -> Self {
        let globals = Object {
            form: Form::Found(None),
            class: None,
            prototype: None,
            birth: TermId::TRUE,
        };
        Self {
            objects: vec![globals],
            stand_ins: FxHashMap::default(),
            declared: FxHashMap::default(),
            loaded: FxHashMap::default(),
            written: BTreeMap::new(),
            aliases: BTreeMap::new(),
            is_loading: false,
        }
    }
}

impl Memory {
    pub fn forget_pass(&mut self) {
        self.written.clear();
        self.aliases.clear();
        self.declared.clear();
    }

    pub fn written(&self, object: ObjectId, name: &str) -> Option<TermId> {
        self.written.get(&object)?.get(name).copied()
    }

    /// Whether it outlasts all passes, as the variables of a Lua file do.
    pub fn is_loaded(&self, object: ObjectId) -> bool {
        self.loaded.contains_key(&object)
    }

    pub fn keys(&self, object: ObjectId) -> Vec<Name> {
        let written = self
            .written
            .get(&object)
            .into_iter()
            .flat_map(BTreeMap::keys);
        let loaded = self
            .loaded
            .get(&object)
            .into_iter()
            .flat_map(BTreeMap::keys);
        let mut keys: Vec<Name> = written.chain(loaded).cloned().collect();
        keys.sort_by_key(|key| (key.parse::<i64>().ok(), key.clone()));
        keys.dedup();
        keys
    }
}

impl Follower<'_> {
    pub(super) fn object(&self, id: ObjectId) -> &Object {
        &self.memory.objects[id.0]
    }

    pub(super) fn new_object(&mut self, form: Form, class: Option<Name>) -> ObjectId {
        self.memory.objects.push(Object {
            birth: match form {
                Form::Found(_) => TermId::TRUE,
                Form::Made | Form::Block => self.guard,
            },
            form,
            class,
            prototype: None,
        });
        ObjectId(self.memory.objects.len() - 1)
    }

    pub(super) fn term_of(&mut self, object: ObjectId) -> TermId {
        self.terms.add(Term::Object(object))
    }

    pub(super) fn made_object(&mut self, class: Option<Name>) -> TermId {
        let object = self.new_object(Form::Made, class);
        self.term_of(object)
    }

    /// One of this class or of a class derived from it, of which nothing else is known.
    pub(super) fn some_object(&mut self, class: Option<Name>) -> TermId {
        let object = self.new_object(Form::Found(None), class);
        self.term_of(object)
    }

    pub(super) fn is_made(&self, value: TermId) -> bool {
        matches!(*self.terms.get(value), Term::Object(id) if self.object(id).form == Form::Made)
    }

    /// Like [`Self::object_behind`], but only if that has been asked before.
    pub(super) fn known_object(&self, value: TermId) -> Option<ObjectId> {
        match *self.terms.get(value) {
            Term::Object(object) => Some(object),
            _ => self.memory.stand_ins.get(&value).copied(),
        }
    }

    pub(super) fn object_behind(&mut self, value: TermId) -> ObjectId {
        if let Some(object) = self.known_object(value) {
            return object;
        }
        let object = self.new_object(Form::Found(Some(value)), None);
        if self.terms.as_constant(value).is_none() {
            self.memory.stand_ins.insert(value, object);
        }
        object
    }

    pub(super) fn class_of(&self, object: ObjectId) -> Option<Name> {
        let Object { form, class, .. } = self.object(object);
        match form {
            Form::Found(Some(term)) => self.memory.declared.get(term).cloned(),
            _ => class.clone(),
        }
    }

    /// A type only ever adds to what is known, so a base does not take the place of its subclass.
    pub(super) fn declare_class(&mut self, value: TermId, class: Option<&Name>) {
        let Some(class) = class.and_then(|class| self.class_named(class)) else {
            return;
        };
        for arm in self.terms.arms(value) {
            let known = self.memory.declared.get(&arm);
            let is_vaguer = known.is_some_and(|known| {
                self.program.lineage(known).contains(&class)
                    || (self.program.is_class(known) && !self.program.is_class(&class))
            });
            if !is_vaguer && self.terms.as_constant(arm).is_none() {
                self.memory.declared.insert(arm, class.clone());
            }
        }
    }

    /// The object's own field, if anything has been put in it.
    pub(super) fn own_field(&mut self, object: ObjectId, name: &Name) -> Option<TermId> {
        if let Some(value) = self.memory.written(object, name) {
            return Some(self.narrowed(value));
        }
        // Two games in one folder may each give a global table of their own.
        let all = self.memory.loaded.get(&object)?.get(name)?;
        let nearness = |(file, _): &&(usize, TermId)| self.program.nearness(self.frame.file, *file);
        let &(_, value) = all.iter().max_by_key(nearness)?;
        let is_plain = self.terms.as_constant(value).is_some();
        if self.memory.is_loading || !is_plain || !self.program.is_ever_assigned(name) {
            return Some(value);
        }
        Some(self.first_or_later(object, name, value))
    }

    /// For a variable that has a first value, and is assigned as well.
    pub(super) fn first_or_later(
        &mut self,
        object: ObjectId,
        name: &Name,
        first: TermId,
    ) -> TermId {
        let later = self.terms.add(Term::Member(object, name.clone()));
        if first == TermId::NIL {
            return later;
        }
        // It is one condition for the whole object, so that values which go together stay together.
        let mark = self.terms.add(Term::Member(object, "#is new".into()));
        let is_new = self.terms.add(Term::IsTrue(mark));
        self.terms.either(is_new, first, later)
    }

    /// The same, or else that of a prototype. Also gives the object that has it.
    pub(super) fn find_field(
        &mut self,
        first: ObjectId,
        name: &Name,
    ) -> Option<(ObjectId, TermId)> {
        let mut object = first;
        let mut prototypes = 0;
        while prototypes < MOST_PROTOTYPES {
            if let Some(value) = self.own_field(object, name) {
                return Some((object, value));
            }
            prototypes += usize::from(self.object(object).form != Form::Block);
            object = self.object(object).prototype?;
        }
        None
    }

    pub(super) fn field(&mut self, object: ObjectId, name: &Name) -> TermId {
        if self.memory.is_loading && self.object(object).form != Form::Made {
            self.load_assigners_of(name);
        }
        let is_found = self.object(object).form != Form::Made;
        if let Some((holder, value)) = self.find_field(object, name) {
            // The class has it, but an instance that we did not make may have its own.
            let is_overridable = holder != object && self.as_closure(value).is_none();
            if !(is_found && is_overridable && self.program.is_ever_assigned(name)) {
                return value;
            }
        }
        let is_plain_table = !is_found && self.object(object).class.is_none();
        if self.is_lua() && is_plain_table && !self.program.is_ever_assigned(name) {
            return TermId::NIL;
        }
        let member = self.terms.add(Term::Member(object, name.clone()));
        let declared = self.class_of(object);
        self.memory.objects[object.0].class.clone_from(&declared);
        let Some((owner, field)) = declared.and_then(|class| self.program.field(&class, name))
        else {
            return member;
        };
        if let Some(default) = &field.default
            && !self.program.is_ever_assigned(name)
            && let Some(value) = self.default_of_field(&owner, default)
        {
            return value;
        }
        self.declare_class(member, field.class.as_ref());
        member
    }

    pub(super) fn field_of(&mut self, value: TermId, name: &Name) -> TermId {
        self.for_each_arm(value, &mut |this, arm| {
            let object = this.object_behind(arm);
            this.field(object, name)
        })
    }

    /// With no regard to the guard.
    pub(super) fn put(&mut self, object: ObjectId, name: &Name, value: TermId) {
        if self.memory.is_loading {
            let fields = self.memory.loaded.entry(object).or_default();
            let all = fields.entry(name.clone()).or_default();
            all.retain(|(file, _)| *file != self.frame.file);
            all.push((self.frame.file, value));
            self.adopt_method(object, value);
            return;
        }
        let fields = self.memory.written.entry(object).or_default();
        fields.insert(name.clone(), value);
        if name.starts_with('#') {
            return;
        }
        let alias = Alias {
            name: name.clone(),
            holder: self.class_of(object),
            is_field: self.object(object).form != Form::Block || self.memory.is_loaded(object),
        };
        for arm in self.terms.arms(value) {
            if let Term::Object(kept) = *self.terms.get(arm) {
                let aliases = self.memory.aliases.entry(kept).or_default();
                if !aliases.contains(&alias) {
                    aliases.push(alias.clone());
                }
            }
        }
    }

    /// The new value where the guard holds, and the old one elsewhere.
    pub(super) fn assign_field(&mut self, object: ObjectId, name: &Name, value: TermId) {
        // What a handler leaves in the game's objects says nothing of who has met.
        if self.pass.hearing.is_some()
            && matches!(self.object(object).form, Form::Found(_))
            && !self.terms.facts(value).is_about_contact
        {
            let unknown = self.terms.unknown();
            return self.put(object, name, unknown);
        }
        if self.guard == self.object(object).birth {
            return self.put(object, name, value);
        }
        let old = match self.memory.written(object, name) {
            Some(old) => old,
            None => self.field(object, name),
        };
        let condition = self.terms.beyond(self.guard, self.object(object).birth);
        let value = self.terms.either(condition, value, old);
        self.put(object, name, value);
    }

    /// None unless it is a table that we know whole, and a small one.
    pub(super) fn entries(&mut self, table: TermId) -> Option<Vec<(TermId, TermId)>> {
        let object = self.known_object(table).filter(|_| self.is_made(table))?;
        let keys = self.memory.keys(object);
        if keys.is_empty() || keys.len() > MOST_ENTRIES || self.object(object).class.is_some() {
            return None;
        }
        let mut entries = Vec::new();
        for key in keys {
            let value = self.own_field(object, &key)?;
            let key = key.parse().map_or(Constant::Text(key), Constant::Int);
            entries.push((self.terms.constant(key), value));
        }
        Some(entries)
    }

    pub(super) fn index(&mut self, table: TermId, key: TermId) -> TermId {
        if let Some(name) = self.terms.as_constant(key).and_then(Constant::as_key) {
            return self.field_of(table, &name);
        }
        self.for_each_arm(table, &mut |this, table| {
            let mut entries = this.entries(table).unwrap_or_default();
            let Some((_, mut value)) = entries.pop() else {
                return this.terms.unknown();
            };
            for (own_key, own_value) in entries {
                let is_asked_for = this.terms.binary(Operator::Equal, key, own_key);
                value = this.terms.either(is_asked_for, own_value, value);
            }
            value
        })
    }

    /// What the engine calls later finds numbers changed, but the same objects.
    pub(super) fn forget_what_changes(&mut self) {
        for (&object, fields) in &mut self.memory.written {
            for (name, value) in fields {
                let arms = self.terms.arms(*value);
                let is_plain = !arms.iter().any(|&arm| self.terms.is_thing(arm));
                if is_plain && self.program.is_ever_assigned(name) {
                    *value = self.terms.add(Term::Member(object, name.clone()));
                }
            }
        }
    }
}
