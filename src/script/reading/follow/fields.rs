//! Reading and writing the members of the project's own classes.

use std::{
    collections::{BTreeMap, HashMap},
    rc::Rc,
};

use super::{Closure, Follower, Value};
use crate::script::reading::{
    ClassId, NodeRef, NodeStep, Root, Site,
    syntax::{Expr, Member, MemberKind, Type},
};

const MOST_WRITERS: usize = 16;

/// A field of one instance, or with no node a static field.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Slot {
    class: ClassId,
    node: Option<NodeRef>,
    name: String,
}

/// What is ever put in each field, by the place that puts it there. The key's flag is set for a
/// static field.
#[derive(Default)]
pub struct Fields(HashMap<(ClassId, bool, String), BTreeMap<Site, Value>>);

impl Fields {
    fn learn(&mut self, slot: &Slot, site: Site, value: &Value) {
        let holder = slot
            .node
            .as_ref()
            .filter(|node| node.root == Root::Own(slot.class))
            .map(|_| slot.class);
        let value = value
            .clone()
            .loosened()
            .kept(site)
            .with_nodes(&|node| node.remembered(holder));
        let lasts = matches!(
            value,
            Value::Many(_) | Value::Function(_) | Value::Kept(..) | Value::Among(_)
        ) || matches!(
            value,
            Value::System | Value::Pool | Value::Object(_) | Value::Class(_)
        ) || value.node().is_some();
        let writers = self
            .0
            .entry((slot.class, slot.node.is_none(), slot.name.clone()))
            .or_default();
        if lasts && (writers.len() < MOST_WRITERS || writers.contains_key(&site)) {
            writers.insert(site, value);
        }
    }

    fn recall(&self, class: ClassId, slot: &Slot) -> Option<Value> {
        let writers = self
            .0
            .get(&(class, slot.node.is_none(), slot.name.clone()))?;
        let value = writers.values().cloned().reduce(Value::or)?;
        Some(match &slot.node {
            Some(holder) => value.with_nodes(&|node| node.rebased(class, holder)),
            None => value,
        })
    }
}

impl Slot {
    fn of(holder: &Value, name: &str) -> Option<Self> {
        match holder {
            Value::Class(class) => Some(Self {
                class: *class,
                node: None,
                name: name.to_owned(),
            }),
            Value::Instance(class, node) => Some(Self {
                class: *class,
                node: Some(node.clone()),
                name: name.to_owned(),
            }),
            _ => None,
        }
    }
}

impl Follower<'_> {
    /// A member of a class or an instance, looked for from the class `from` upwards. None if it has
    /// no such member.
    pub(super) fn read_member(
        &mut self,
        holder: &Value,
        from: ClassId,
        name: &str,
        site: Site,
    ) -> Option<Value> {
        let slot = Slot::of(holder, name)?;
        if let Some(written) = self.now.written.get(&slot) {
            return Some(written.clone());
        }
        let is_readable = |it: &Member| {
            it.is_static == slot.node.is_none() && !matches!(it.kind, MemberKind::Setter(_))
        };
        let learned = self
            .classes
            .lineage(slot.class)
            .find_map(|class| self.fields.recall(class, &slot));
        let Some((_, member)) = self.classes.member(from, name, is_readable) else {
            return learned;
        };
        self.uses.note(&self.classes, holder, name);
        Some(match &member.kind {
            MemberKind::Field { initial, types } => match &slot.node {
                Some(node) if member.is_decorated => {
                    self.saved_property(&slot, node, types, learned)
                }
                _ => self.plain_field(holder, name, initial.as_ref(), types, learned),
            },
            MemberKind::Getter(getter) => self.call_function(*getter, holder.clone(), &[], site),
            MemberKind::Method(function) | MemberKind::Setter(function) => {
                learned.unwrap_or_else(|| {
                    Value::Function(Rc::new(Closure {
                        function: *function,
                        this: None,
                        made_at: member.site,
                        is_fresh: false,
                    }))
                })
            }
        })
    }

    /// The editor fills it in, unless code does.
    fn saved_property(
        &mut self,
        slot: &Slot,
        node: &NodeRef,
        types: &[Type],
        learned: Option<Value>,
    ) -> Value {
        let own = NodeRef::from(Root::Own(slot.class)).then(NodeStep::Property(slot.name.clone()));
        let pointed_at = own.rebased(slot.class, node);
        let saved = types
            .iter()
            .map(|it| self.of_type(it, pointed_at.clone()))
            .find(|value| !value.is_vague());
        match (saved, learned) {
            (Some(saved), Some(learned))
                if learned.node().is_none_or(|node| *node == NodeRef::UNKNOWN) =>
            {
                saved
            }
            (saved, learned) => learned.or(saved).unwrap_or_default(),
        }
    }

    fn plain_field(
        &mut self,
        holder: &Value,
        name: &str,
        initial: Option<&Expr>,
        types: &[Type],
        learned: Option<Value>,
    ) -> Value {
        let value = learned.unwrap_or_else(|| {
            let first = initial
                .map(|initial| self.first_value(holder, initial))
                .unwrap_or_default();
            let is_fixed = first != Value::Null && !self.program.assigned_names.contains(name);
            if is_fixed { first } else { first.loosened() }
        });
        self.as_type(value, types.first())
    }

    fn first_value(&mut self, holder: &Value, initial: &Expr) -> Value {
        if self.now.steps > super::STEPS_PER_RUN {
            return Value::Unknown;
        }
        self.aside(holder.clone(), |follower| follower.value(initial))
            .with_nodes(&NodeRef::clone)
    }

    /// False if the holder's class has no such member, so that it may be the engine's.
    pub(super) fn write_member(
        &mut self,
        holder: &Value,
        name: &str,
        value: &Value,
        site: Site,
    ) -> bool {
        let Some(mut slot) = Slot::of(holder, name) else {
            return false;
        };
        let is_writable = |it: &Member| {
            it.is_static == slot.node.is_none() && !matches!(it.kind, MemberKind::Getter(_))
        };
        let found = self.classes.member(slot.class, name, is_writable);
        if let Some((
            _,
            Member {
                kind: MemberKind::Setter(setter),
                ..
            },
        )) = found
        {
            self.call_function(*setter, holder.clone(), std::slice::from_ref(value), site);
            return true;
        }
        // Any call that we don't follow may change a flag or a count, so only what lasts is
        // believed.
        if value.is_vague() || value.is_constant() {
            self.now.written.remove(&slot);
        } else {
            self.now
                .written
                .insert(slot.clone(), value.clone().loosened());
        }
        if let (None, Some((home, _))) = (&slot.node, found) {
            slot.class = home;
        }
        self.fields.learn(&slot, site, value);
        found.is_some()
    }
}
