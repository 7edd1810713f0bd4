//! The project's classes: their bases and members, and the values that their names stand for as
//! types.

use std::collections::HashMap;

use super::{Follower, Value};
use crate::script::reading::{
    ClassId, ColliderPick, NodeRef, Root, ScriptClass, ShapeFilter,
    syntax::{ExprKind, FunctionId, Member, MemberKind, Program, Type},
};

pub struct Classes<'a> {
    program: &'a Program,
    pub described: Vec<ScriptClass>,
    members: Vec<HashMap<&'a str, Vec<&'a Member>>>,
    by_name: HashMap<&'a str, ClassId>,
}

impl<'a> Classes<'a> {
    pub fn of(program: &'a Program) -> Self {
        let mut classes = Self {
            program,
            described: Vec::new(),
            members: Vec::new(),
            by_name: HashMap::new(),
        };
        for (id, class) in program.classes.iter().enumerate() {
            let mut members = HashMap::<_, Vec<_>>::new();
            class.members.iter().for_each(|member| {
                members
                    .entry(member.name.as_str())
                    .or_default()
                    .push(member)
            });
            classes.members.push(members);
            classes
                .by_name
                .insert(class.registered_as.as_ref().unwrap_or(&class.name), id);
            classes.described.push(ScriptClass {
                name: class.name.clone(),
                file: class.file,
                base: None,
                is_component: false,
            });
        }
        classes
    }

    pub fn lineage(&self, class: ClassId) -> impl Iterator<Item = ClassId> {
        ScriptClass::lineage(&self.described, class)
    }

    pub fn is_component(&self, class: ClassId) -> bool {
        self.described[class].is_component
    }

    /// The nearest member of this name that is wanted, with the class that declares it.
    pub fn member(
        &self,
        class: ClassId,
        name: &str,
        is_wanted: impl Fn(&Member) -> bool,
    ) -> Option<(ClassId, &'a Member)> {
        self.lineage(class).find_map(|home| {
            self.members[home]
                .get(name)?
                .iter()
                .find(|member| is_wanted(member))
                .map(|member| (home, *member))
        })
    }

    pub fn method(&self, class: ClassId, name: &str) -> Option<FunctionId> {
        function_of(self.member(class, name, |member| !member.is_static)?.1)
    }

    /// Every method and accessor, and every field that starts as a function.
    pub fn functions(&self) -> impl Iterator<Item = (ClassId, &'a Member, FunctionId)> + use<'a> {
        self.program
            .classes
            .iter()
            .enumerate()
            .flat_map(|(id, class)| {
                class
                    .members
                    .iter()
                    .filter_map(move |member| Some((id, member, function_of(member)?)))
            })
    }

    /// `this` in the class's own methods.
    pub fn own_instance(&self, class: ClassId) -> Value {
        Value::Instance(
            class,
            if self.is_component(class) {
                Root::Own(class).into()
            } else {
                NodeRef::UNKNOWN
            },
        )
    }

    /// An instance on this node. With no more to go by, it is on any node that has one.
    pub fn instance(&self, class: ClassId, node: NodeRef) -> Value {
        let node = match node.root {
            _ if !self.is_component(class) => NodeRef::UNKNOWN,
            Root::Unknown => Root::Carrier(class).into(),
            _ => node,
        };
        Value::Instance(class, node)
    }

    /// A value of the class that `kind` is or names, which is or is on `node`.
    pub fn value_of(
        &self,
        kind: &Value,
        node: NodeRef,
        pick: fn(ShapeFilter) -> ColliderPick,
    ) -> Value {
        let name = match kind {
            Value::Class(class) => return self.instance(*class, node),
            Value::Text(name) | Value::Outside(name) => name.trim_start_matches("cc."),
            _ => return Value::Unknown,
        };
        match name {
            "Node" | "Prefab" => Value::Node(node),
            "RigidBody2D" => Value::Body(node),
            "Collider2D" => Value::Collider(node, pick(ShapeFilter::Any)),
            "BoxCollider2D" => Value::Collider(node, pick(ShapeFilter::Box)),
            "CircleCollider2D" => Value::Collider(node, pick(ShapeFilter::Circle)),
            "PolygonCollider2D" => Value::Collider(node, pick(ShapeFilter::Polygon)),
            "PhysicsSystem2D" => Value::System,
            "NodePool" => Value::Pool,
            _ => match self.by_name.get(name).filter(|_| kind.text().is_some()) {
                Some(class) => self.instance(*class, node),
                None if node == NodeRef::UNKNOWN => Value::Unknown,
                None => Value::Part(node),
            },
        }
    }
}

fn function_of(member: &Member) -> Option<FunctionId> {
    match &member.kind {
        MemberKind::Method(function)
        | MemberKind::Getter(function)
        | MemberKind::Setter(function) => Some(*function),
        MemberKind::Field { initial, .. } => match initial.as_ref()?.kind {
            ExprKind::Function(function) => Some(function),
            _ => None,
        },
    }
}

impl Follower<'_> {
    pub(super) fn find_bases(&mut self) {
        let mut extends_engine = Vec::new();
        for (id, class) in self.program.classes.iter().enumerate() {
            self.now.steps = 0;
            let base = class.base.as_ref().map(|base| self.value(base));
            // What a registered class extends is a component even if we can't see it, as with a
            // mixin.
            extends_engine.push(match &base {
                Some(Value::Outside(name)) => &**name == "Component" || class.is_decorated,
                Some(Value::Unknown) => class.is_decorated,
                _ => false,
            });
            if let Some(Value::Class(base)) = base {
                self.classes.described[id].base = Some(base);
            }
        }
        for id in 0..extends_engine.len() {
            let is_component = self.classes.lineage(id).any(|class| extends_engine[class]);
            self.classes.described[id].is_component = is_component;
        }
        self.globals.clear();
    }

    pub(super) fn of_type(&mut self, declared: &Type, node: NodeRef) -> Value {
        let kind = self.aside(Value::Unknown, |follower| follower.value(&declared.name));
        let value = self.classes.value_of(&kind, node, ColliderPick::Any);
        if declared.is_list {
            Value::many(value)
        } else {
            value
        }
    }

    /// The value, with whatever its declared type adds to what we know.
    pub(super) fn as_type(&mut self, value: Value, declared: Option<&Type>) -> Value {
        let Some(declared) = declared else {
            return value;
        };
        match &value {
            Value::Unknown => self.of_type(declared, NodeRef::UNKNOWN),
            Value::Many(item) if item.is_vague() && declared.is_list => {
                self.of_type(declared, NodeRef::UNKNOWN)
            }
            Value::Part(node) => self.of_type(declared, node.clone()),
            Value::Instance(class, node) => match self.of_type(declared, node.clone()) {
                Value::Instance(named, node)
                    if self.classes.lineage(named).any(|base| base == *class) =>
                {
                    Value::Instance(named, node)
                }
                _ => value,
            },
            _ => value,
        }
    }
}
