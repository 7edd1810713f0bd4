//! Reading `a.b` and `a[b]`.
//!
//! The project's own code is asked first: a file's exports, an object literal, or a class. What it
//! doesn't declare is taken to be the engine's. So in a component, `this.speed` finds the field,
//! and `this.node` falls through to [`Interpreter::engine_property`].

use super::{Interpreter, Value};
use crate::script::reading::{
    Site,
    syntax::{ExprKind, MemberAccess},
};

/// This also ends a ring of `export * from`.
const MOST_MODULES_SEARCHED: usize = 4096;

impl Interpreter<'_> {
    /// `object` is the value of `access.object`, which a method call needs too.
    pub fn read_member(&mut self, object: &Value, access: &MemberAccess, site: Site) -> Value {
        if access.is_optional {
            self.note_null_check(object, site);
        }
        self.note_read_inside(object, site);
        let key = self.evaluate(&access.key);
        self.note_hits_read(object, &key, site);
        let Some(name) = key.text() else {
            return self
                .filled_tables
                .believed(object, element_of(object, &key));
        };
        let declared = match object {
            Value::Module(file) => self.export(*file, name),
            Value::Object(fields) => self.object_field(fields, name),
            Value::Class(class) | Value::Instance(class, _) => {
                let search_from = match access.object.kind {
                    ExprKind::Super => self.super_class(),
                    _ => Some(*class),
                };
                search_from.and_then(|class| self.read_class_member(object, class, name, site))
            }
            _ => None,
        };
        if let Some(value) = declared {
            return self.filled_tables.believed(object, value);
        }
        self.member_uses.note(&self.classes, object, name);
        self.engine_property(object, name, site)
    }

    fn object_field(&self, fields: &[(String, Value)], name: &str) -> Option<Value> {
        // Of two fields with one name, the last counts.
        let (_, value) = fields.iter().rfind(|(field, _)| field == name)?;
        if self.program.assigned_names.contains(name) {
            Some(value.clone().widened())
        } else {
            Some(value.clone())
        }
    }

    /// Looks in the file, and then in those that it exports all of.
    fn export(&mut self, file: usize, name: &str) -> Option<Value> {
        let mut to_search = vec![file];
        for _ in 0..MOST_MODULES_SEARCHED {
            let module = &self.program.modules[to_search.pop()?];
            if let Some(export) = module.exports.get(name) {
                return Some(self.evaluate_outside_run(export, Value::Unknown));
            }
            let room = MOST_MODULES_SEARCHED.saturating_sub(to_search.len());
            to_search.extend(module.re_exported_files.iter().take(room));
        }
        None
    }
}

/// `object[key]`, where the key is not a known name.
fn element_of(object: &Value, key: &Value) -> Value {
    match (object, key) {
        (Value::List(items), Value::Number(index)) => {
            items.get(*index as usize).cloned().unwrap_or_default()
        }
        (Value::RayHits(asked_at), Value::Number(0.0)) => Value::FirstHit(*asked_at),
        (Value::Object(fields), _) => {
            Value::join_all(fields.iter().map(|(_, field)| field.clone().widened()))
        }
        _ => object.item(),
    }
}
