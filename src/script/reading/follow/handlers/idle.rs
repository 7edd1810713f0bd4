//! Methods that look like contact handlers, and that nothing subscribes or calls.
//!
//! Creator 2.x called a method named `onBeginContact` by itself, and 3 doesn't. To say that nothing
//! uses a method, any doubt counts as a use: `x.onBeginContact` with an unknown `x` may mean any
//! class's.

use std::collections::HashSet;

use super::{Interpreter, Value};
use crate::script::reading::{
    ClassId, Site,
    follow::classes::{ClassMethod, ClassTable},
};

/// The member names that code has read, and on what.
#[derive(Default)]
pub struct MemberUses {
    on_unknown: HashSet<String>,
    on_class: HashSet<(ClassId, String)>,
    /// On the class, or on one derived from it.
    on_descendant: HashSet<(ClassId, String)>,
}

impl MemberUses {
    pub fn note(&mut self, classes: &ClassTable, object: &Value, name: &str) {
        match object {
            Value::Class(class) | Value::Instance(class, _) => {
                let is_new = self.on_class.insert((*class, name.to_owned()));
                if is_new {
                    for ancestor in classes.lineage(*class) {
                        self.on_descendant.insert((ancestor, name.to_owned()));
                    }
                }
            }
            Value::Unknown | Value::OtherComponent(_) | Value::Null => {
                self.on_unknown.insert(name.to_owned());
            }
            _ => {}
        }
    }

    /// Whether some code may mean this method: by way of a class that inherits it, or of a base
    /// class whose method it overrides.
    pub fn may_be_called(&self, classes: &ClassTable, method: &ClassMethod) -> bool {
        let name = &method.member.name;
        self.on_unknown.contains(name)
            || self.on_descendant.contains(&(method.class, name.clone()))
            || classes
                .lineage(method.class)
                .any(|ancestor| self.on_class.contains(&(ancestor, name.clone())))
    }
}

impl Interpreter<'_> {
    /// The name of each. This is for after the last run, when all uses are known.
    pub fn idle_handlers(&mut self) -> Vec<Site> {
        let mut idle = Vec::new();
        for method in self.classes.all_methods() {
            let member = method.member;
            let function = &self.program.functions[method.function];
            let own_file = &self.program.modules[member.site.file];
            let may_be_used = own_file.member_names.contains(&member.name)
                || member.is_decorated
                || self.member_uses.may_be_called(&self.classes, &method);
            if may_be_used || function.first_action().is_none() {
                continue;
            }
            if self.looks_like_handler(&member.name, function) {
                idle.push(member.site);
            }
        }
        idle
    }
}
