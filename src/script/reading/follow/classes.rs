//! The project's classes: their bases, their members, and which of them are components.
//!
//! What follows `extends` is an expression, and may be imported from another file. So the table
//! starts with no bases, and [`Interpreter::find_base_classes`] evaluates them before any run.

use std::collections::HashMap;

use super::{Interpreter, Value};
use crate::script::reading::{
    ClassId, NodeRef, Root, ScriptClass,
    syntax::{ClassMember, FunctionId, Program},
};

pub struct ClassTable<'a> {
    program: &'a Program,
    /// What the reading will say of each class.
    pub summaries: Vec<ScriptClass>,
    /// Each class's own members. A getter, a setter and a static member can share a name.
    members: Vec<HashMap<&'a str, Vec<&'a ClassMember>>>,
    /// By the name that `getComponent('Name')` knows.
    by_name: HashMap<&'a str, ClassId>,
}

/// A method, an accessor, or a field that starts as a function.
pub struct ClassMethod<'a> {
    pub class: ClassId,
    pub member: &'a ClassMember,
    pub function: FunctionId,
}

impl<'a> ClassTable<'a> {
    pub fn of(program: &'a Program) -> Self {
        let mut table = Self {
            program,
            summaries: Vec::new(),
            members: Vec::new(),
            by_name: HashMap::new(),
        };
        for (id, class) in program.classes.iter().enumerate() {
            let mut members: HashMap<&str, Vec<&ClassMember>> = HashMap::new();
            for member in &class.members {
                members.entry(&member.name).or_default().push(member);
            }
            table.members.push(members);
            let name = class.registered_as.as_ref().unwrap_or(&class.name);
            table.by_name.insert(name, id);
            table.summaries.push(ScriptClass {
                name: class.name.clone(),
                file: class.file,
                base: None,
                is_component: false,
            });
        }
        table
    }

    pub fn named(&self, name: &str) -> Option<ClassId> {
        self.by_name.get(name).copied()
    }

    /// The class and its bases, nearest first.
    pub fn lineage(&self, class: ClassId) -> impl Iterator<Item = ClassId> {
        ScriptClass::lineage(&self.summaries, class)
    }

    pub fn is_or_extends(&self, class: ClassId, base: ClassId) -> bool {
        self.lineage(class).any(|ancestor| ancestor == base)
    }

    pub fn is_component(&self, class: ClassId) -> bool {
        self.summaries[class].is_component
    }

    /// The nearest member of this name that is wanted, with the class that declares it.
    pub fn member(
        &self,
        class: ClassId,
        name: &str,
        is_wanted: impl Fn(&ClassMember) -> bool,
    ) -> Option<(ClassId, &'a ClassMember)> {
        for ancestor in self.lineage(class) {
            let Some(namesakes) = self.members[ancestor].get(name) else {
                continue;
            };
            if let Some(member) = namesakes.iter().find(|member| is_wanted(member)) {
                return Some((ancestor, member));
            }
        }
        None
    }

    pub fn method(&self, class: ClassId, name: &str) -> Option<FunctionId> {
        let (_, member) = self.member(class, name, |member| !member.is_static)?;
        member.function()
    }

    pub fn all_methods(&self) -> Vec<ClassMethod<'a>> {
        let mut methods = Vec::new();
        for (class, definition) in self.program.classes.iter().enumerate() {
            for member in &definition.members {
                if let Some(function) = member.function() {
                    methods.push(ClassMethod {
                        class,
                        member,
                        function,
                    });
                }
            }
        }
        methods
    }

    /// `this` in the class's own methods.
    pub fn own_instance(&self, class: ClassId) -> Value {
        self.instance(class, Root::Own(class).into())
    }

    /// An instance on this node. With no more to go by, it is on any node that has one.
    pub fn instance(&self, class: ClassId, node: NodeRef) -> Value {
        let node = if !self.is_component(class) {
            NodeRef::UNKNOWN
        } else if node.root == Root::Unknown {
            Root::Carrier(class).into()
        } else {
            node
        };
        Value::Instance(class, node)
    }
}

impl Interpreter<'_> {
    pub fn find_base_classes(&mut self) {
        let mut extends_component = vec![false; self.program.classes.len()];
        for (id, class) in self.program.classes.iter().enumerate() {
            let Some(base) = &class.base else {
                continue;
            };
            self.run.steps = 0;
            match self.evaluate(base) {
                Value::Class(base) => self.classes.summaries[id].base = Some(base),
                Value::External(name) if &*name == "Component" => extends_component[id] = true,
                // What a registered class extends is a component even if we can't see it, as with
                // a mixin.
                Value::External(_) | Value::Unknown => extends_component[id] = class.is_decorated,
                _ => {}
            }
        }
        for id in 0..extends_component.len() {
            let is_component = self
                .classes
                .lineage(id)
                .any(|ancestor| extends_component[ancestor]);
            self.classes.summaries[id].is_component = is_component;
        }
        // These were worked out while the table was incomplete.
        self.globals.clear();
    }
}
