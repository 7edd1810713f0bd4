//! The methods of arrays, sets and maps, which are all read as "some items like this one".
//!
//! ```ts
//! this.bullets.push(instantiate(this.prefab));       // the field holds copies of the prefab
//! this.bullets.forEach(bullet => bullet.destroy());  // so this destroys such a copy
//! ```

use super::{EvaluatedCall, Interpreter, Value};

/// The methods that call their argument at once, for each item.
const ITERATION_METHODS: [&str; 8] = [
    "forEach",
    "map",
    "filter",
    "find",
    "findIndex",
    "some",
    "every",
    "sort",
];

/// The engine's shared objects count too, since many of them are lists.
pub fn may_be_list(value: &Value) -> bool {
    value.is_list()
        || is_filled_by_engine(value)
        || matches!(value, Value::Stale { .. } | Value::RayHits(_))
}

fn is_filled_by_engine(value: &Value) -> bool {
    matches!(value, Value::Shared(_) | Value::AreaResults { .. })
}

impl Interpreter<'_> {
    pub fn list_call(&mut self, call: &EvaluatedCall) -> Option<Value> {
        let list = &call.receiver;
        match call.name {
            "push" | "unshift" | "add" | "set" if !is_filled_by_engine(list) => {
                // In a map's `set(key, value)` too, the item comes last.
                let item = call.arguments.last()?.clone();
                self.add_item(call.receiver_code, list, item, call.site);
                Some(Value::Unknown)
            }
            "pop" | "shift" | "get" | "at" => Some(list.item().widened()),
            "slice" | "concat" | "values" | "splice" => Some(Value::collection_of(list.item())),
            _ => None,
        }
    }

    pub fn iteration_call(&mut self, call: &EvaluatedCall) -> Option<Value> {
        let callback = call.argument(0).closure()?;
        if !ITERATION_METHODS.contains(&call.name) {
            return None;
        }
        let list = &call.receiver;
        let this = call.argument(1);
        let mut results = Vec::new();
        for item in self.items_to_follow(list) {
            // The index and the list come next. Left out, they would be taken for `undefined`.
            let arguments = [item, Value::Unknown, Value::Unknown];
            results.push(self.call_closure(callback, this, &arguments, call.site));
        }
        Some(match call.name {
            "map" => Value::collection_of(Value::join_all(results)),
            "filter" | "sort" => Value::collection_of(list.item()),
            "find" => list.item(),
            _ => Value::Unknown,
        })
    }
}
