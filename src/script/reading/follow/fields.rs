//! Reading and writing the members of the project's own classes.
//!
//! A field is usually set in one method and used in another, and we don't know in which order they
//! run. So all that any code puts in a field is learned, and a read gives the join of it:
//!
//! ```ts
//! onLoad() { this.body = this.getComponent(RigidBody2D); }  // learned
//! jump() { this.body.type = 2; }                            // recalled: the own node's body
//! ```
//!
//! A read takes the first of these that there is: what this run has written, what was learned, and
//! what the declaration says.

use std::{
    collections::{BTreeMap, HashMap},
    slice,
};

use super::{Interpreter, Value};
use crate::script::reading::{
    ClassId, NodeRef, NodeStep, Root, Site,
    syntax::{ClassMember, DeclaredType, Expr, MemberKind},
};

const MOST_WRITERS: usize = 16;

/// A field of one instance, or a static field.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct FieldRef {
    class: ClassId,
    /// The node that the instance is on. None for a static field.
    node: Option<NodeRef>,
    name: String,
}

/// A field, whichever instance it is of.
#[derive(PartialEq, Eq, Hash)]
struct FieldKey {
    class: ClassId,
    is_static: bool,
    name: String,
}

/// What is ever put in each field, by the place that puts it there.
#[derive(Default)]
pub struct LearnedFields {
    writers: HashMap<FieldKey, BTreeMap<Site, Value>>,
}

impl FieldRef {
    fn of(object: &Value, name: &str) -> Option<Self> {
        let (class, node) = match object {
            Value::Class(class) => (*class, None),
            Value::Instance(class, node) => (*class, Some(node.clone())),
            _ => return None,
        };
        let name = name.to_owned();
        Some(Self { class, node, name })
    }

    fn is_static(&self) -> bool {
        self.node.is_none()
    }

    fn key_in(&self, class: ClassId) -> FieldKey {
        FieldKey {
            class,
            is_static: self.is_static(),
            name: self.name.clone(),
        }
    }
}

impl LearnedFields {
    fn learn(&mut self, field: &FieldRef, site: Site, value: &Value) {
        // Only in a component's own field does "my node" still mean the same node later.
        let own_class = match &field.node {
            Some(node) if node.root == Root::Own(field.class) => Some(field.class),
            _ => None,
        };
        let value = value.clone().widened().after_run(site);
        let value = value.seen_from_elsewhere(&|node| node.remembered(own_class));
        if !is_worth_learning(&value) {
            return;
        }
        let writers = self.writers.entry(field.key_in(field.class)).or_default();
        if writers.len() < MOST_WRITERS || writers.contains_key(&site) {
            writers.insert(site, value);
        }
    }

    /// What was learned of the field under `class`, which is the field's own or a base of it.
    fn recall(&self, class: ClassId, field: &FieldRef) -> Option<Value> {
        let writers = self.writers.get(&field.key_in(class))?;
        let value = Value::join_all(writers.values().cloned());
        Some(match &field.node {
            Some(holder) => value.seen_from_elsewhere(&|node| node.rebased(class, holder)),
            None => value,
        })
    }
}

/// Whether it is likely to be still true when another run reads the field.
fn is_worth_learning(value: &Value) -> bool {
    match value {
        Value::PossibleNumbers(_)
        | Value::Class(_)
        | Value::Function(_)
        | Value::Object(_)
        | Value::Collection(_)
        | Value::PhysicsSystem
        | Value::NodePool
        | Value::Stale { .. } => true,
        _ => value.node().is_some(),
    }
}

impl Interpreter<'_> {
    /// A member of a class or an instance, looked for from the class `search_from` upwards. None if
    /// it has no such member.
    pub fn read_class_member(
        &mut self,
        object: &Value,
        search_from: ClassId,
        name: &str,
        site: Site,
    ) -> Option<Value> {
        let field = FieldRef::of(object, name)?;
        if let Some(written) = self.run.written_fields.get(&field).cloned() {
            self.note_field_read(name, &written);
            return Some(written);
        }
        let learned = self
            .classes
            .lineage(field.class)
            .find_map(|class| self.fields.recall(class, &field));
        let is_readable = |member: &ClassMember| {
            member.is_static == field.is_static() && !matches!(member.kind, MemberKind::Setter(_))
        };
        let Some((_, member)) = self.classes.member(search_from, name, is_readable) else {
            return learned;
        };
        self.member_uses.note(&self.classes, object, name);
        Some(match &member.kind {
            MemberKind::Field { initial, types } => {
                let value = if let Some(holder) = &field.node
                    && member.is_decorated
                {
                    let saved = self.saved_property(&field, holder, types);
                    saved_or_learned(saved, learned)
                } else {
                    let value = match learned {
                        Some(learned) => learned,
                        None => self.initial_value(object, name, initial.as_ref()),
                    };
                    self.refine_by_type(value, types.first())
                };
                self.note_field_read(name, &value);
                value
            }
            MemberKind::Getter(getter) => self.call_function(*getter, object.clone(), &[], site),
            // Code may have replaced it, as with `this.hit = this.hit.bind(this)`.
            MemberKind::Method(function) | MemberKind::Setter(function) => {
                learned.unwrap_or_else(|| Value::method(*function, member.site))
            }
        })
    }

    /// What the editor puts in an `@property` of the component on `holder`, if its type tells.
    fn saved_property(
        &mut self,
        field: &FieldRef,
        holder: &NodeRef,
        types: &[DeclaredType],
    ) -> Option<Value> {
        let own_node = NodeRef::from(Root::Own(field.class));
        let pointed_at = own_node
            .with_step(NodeStep::Property(field.name.clone()))
            .rebased(field.class, holder);
        for declared in types {
            let value = self.value_of_type(declared, pointed_at.clone());
            if !value.is_vague() {
                return Some(value);
            }
        }
        None
    }

    /// What a field's initialiser says of it, where nothing was learned.
    fn initial_value(&mut self, object: &Value, name: &str, initial: Option<&Expr>) -> Value {
        let Some(initial) = initial else {
            return Value::Unknown;
        };
        if self.run.is_out_of_steps() {
            return Value::Unknown;
        }
        // It was made before this run, but on the same node.
        let value = self
            .evaluate_outside_run(initial, object.clone())
            .seen_from_elsewhere(&NodeRef::clone)
            .as_scratch();
        // A field that starts as null is there to be filled in.
        let may_change = value == Value::Null || self.program.assigned_names.contains(name);
        if may_change { value.widened() } else { value }
    }

    /// Gives false if the object's class declares no such member, so that it may be the engine's.
    pub fn write_class_member(
        &mut self,
        object: &Value,
        name: &str,
        value: &Value,
        site: Site,
    ) -> bool {
        let Some(mut field) = FieldRef::of(object, name) else {
            return false;
        };
        let is_writable = |member: &ClassMember| {
            member.is_static == field.is_static() && !matches!(member.kind, MemberKind::Getter(_))
        };
        let declared = self.classes.member(field.class, name, is_writable);
        if let Some((_, member)) = declared
            && let MemberKind::Setter(setter) = member.kind
        {
            self.call_function(setter, object.clone(), slice::from_ref(value), site);
            return true;
        }

        // Any call that we don't follow may change a flag or a count, so only what lasts is
        // believed.
        if value.is_vague() || value.is_constant() {
            self.run.written_fields.remove(&field);
        } else {
            let widened = value.clone().widened();
            self.run.written_fields.insert(field.clone(), widened);
        }
        // A static field belongs to the class that declares it, whichever subclass names it.
        if let Some((declaring_class, _)) = declared
            && field.is_static()
        {
            field.class = declaring_class;
        }
        self.fields.learn(&field, site, value);
        declared.is_some()
    }
}

/// The editor fills an `@property` in, unless code puts a node there that we can name.
fn saved_or_learned(saved: Option<Value>, learned: Option<Value>) -> Value {
    match learned {
        Some(learned) if *learned.node_or_unknown() != NodeRef::UNKNOWN => learned,
        _ => saved.or(learned).unwrap_or_default(),
    }
}
