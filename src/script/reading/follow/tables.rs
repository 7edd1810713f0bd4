//! Tables that code fills in, so that the numbers written in them are only placeholders.
//!
//! ```ts
//! const Groups = { Hero: -1, Enemy: -1 };
//! for (const name in Groups) Groups[name] = PhysicsGroup[name];
//! body.group = Groups.Hero;  // not known, and certainly not -1
//! ```

use std::collections::HashSet;

use super::Value;
use crate::script::reading::ClassId;

#[derive(Default)]
pub struct FilledTables(HashSet<TableKey>);

#[derive(PartialEq, Eq, Hash)]
enum TableKey {
    /// Its static fields are the entries.
    Class(ClassId),
    /// An object has no identity here, so it is known by its names and the bits of its numbers.
    Object(Vec<(String, Option<u64>)>),
}

impl TableKey {
    fn of(table: &Value) -> Option<Self> {
        match table {
            Value::Class(class) => Some(Self::Class(*class)),
            Value::Object(fields) => {
                let mut entries = Vec::new();
                for (name, value) in fields.iter() {
                    let bits = value.numbers().first().map(|number| number.to_bits());
                    entries.push((name.clone(), bits));
                }
                Some(Self::Object(entries))
            }
            _ => None,
        }
    }
}

impl FilledTables {
    /// Code writes to entries of this table whose names we can't tell.
    pub fn add(&mut self, table: &Value) {
        self.0.extend(TableKey::of(table));
    }

    /// What is left to say of an entry that was read from the table.
    pub fn believed(&self, table: &Value, entry: Value) -> Value {
        if self.0.is_empty() || entry.numbers().is_empty() {
            return entry;
        }
        if TableKey::of(table).is_some_and(|key| self.0.contains(&key)) {
            Value::Unknown
        } else {
            entry
        }
    }
}

/// What the engine's `Enum` makes of a table: it gives each -1 a number of its own.
pub fn numbered_enum(table: &Value) -> Value {
    let Value::Object(fields) = table else {
        return table.clone();
    };
    let mut numbered = fields.to_vec();
    for (_, value) in &mut numbered {
        if *value == Value::Number(PLACEHOLDER) {
            *value = Value::Unknown;
        }
    }
    Value::Object(numbered.into())
}

/// The usual number for "not set yet".
pub const PLACEHOLDER: f64 = -1.0;
