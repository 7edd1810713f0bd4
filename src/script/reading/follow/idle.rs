//! Methods that look like contact handlers, and that nothing subscribes or calls.

use std::collections::HashSet;

use super::{Classes, Follower, Value};
use crate::script::reading::{ClassId, Site, syntax::Function};

/// What Creator 2.x and Unity call by name, in lower case.
const HANDLER_NAMES: [&str; 14] = [
    "onbegincontact",
    "onendcontact",
    "onpresolve",
    "onpostsolve",
    "oncollisionenter",
    "oncollisionstay",
    "oncollisionexit",
    "oncollisionenter2d",
    "oncollisionstay2d",
    "oncollisionexit2d",
    "ontriggerenter2d",
    "ontriggerstay2d",
    "ontriggerexit2d",
    "oncontactbegin",
];

/// The member names that code has read, and on what.
#[derive(Default)]
pub struct Uses {
    on_unknown: HashSet<String>,
    on_class: HashSet<(ClassId, String)>,
    /// On the class, or on one derived from it.
    on_descendant: HashSet<(ClassId, String)>,
}

impl Uses {
    pub fn note(&mut self, classes: &Classes, holder: &Value, name: &str) {
        match holder {
            Value::Class(class) | Value::Instance(class, _)
                if self.on_class.insert((*class, name.to_owned())) =>
            {
                self.on_descendant
                    .extend(classes.lineage(*class).map(|base| (base, name.to_owned())));
            }
            Value::Unknown | Value::Part(_) | Value::Null => {
                self.on_unknown.insert(name.to_owned());
            }
            _ => {}
        }
    }

    /// Whether some code may mean this class's member, also by way of a base class.
    pub fn may_be_called(&self, classes: &Classes, class: ClassId, name: &str) -> bool {
        self.on_unknown.contains(name)
            || self.on_descendant.contains(&(class, name.to_owned()))
            || classes
                .lineage(class)
                .any(|base| self.on_class.contains(&(base, name.to_owned())))
    }
}

impl Follower<'_> {
    pub(super) fn idle_handlers(&mut self) -> Vec<Site> {
        let mut idle = Vec::new();
        for (class, member, function) in self.classes.functions() {
            let function = &self.program.functions[function];
            let is_named_here = self.program.modules[member.site.file]
                .member_names
                .contains(&member.name);
            let is_used = is_named_here
                || member.is_decorated
                || self.uses.may_be_called(&self.classes, class, &member.name);
            if !is_used
                && function.does_something()
                && self.looks_like_handler(&member.name, function)
            {
                idle.push(member.site);
            }
        }
        idle
    }

    fn looks_like_handler(&mut self, name: &str, function: &Function) -> bool {
        let types: Vec<_> = function
            .parameters
            .iter()
            .map(|parameter| self.type_name(parameter))
            .collect();
        let is = |index: usize, end: &str| {
            types
                .get(index)
                .and_then(Option::as_ref)
                .is_some_and(|it| it.ends_with(end))
        };
        let has_signature = is(0, "Collider2D") && is(1, "Collider2D") && is(2, "Contact");
        let is_of_3d = is(0, "Event");
        has_signature
            || (HANDLER_NAMES.contains(&name.trim_matches('_').to_ascii_lowercase().as_str())
                && !is_of_3d)
    }
}
