//! Vectors and boxes. We never work out their coordinates, only whether they are a local position,
//! a world position or a velocity:
//!
//! ```ts
//! const from = v2(this.node.x, this.node.y);  // LocalPosition
//! this.node.getWorldPosition(from);           // fills `from`, which is now a WorldPosition
//! body.linearVelocity.length();               // a Velocity that is a speed
//! ```

use oxc::syntax::operator::BinaryOperator;

use super::{EvaluatedCall, Interpreter, Value, lists::may_be_list};
use crate::script::reading::follow::operators::arithmetic;

impl Interpreter<'_> {
    /// A method of a position or a velocity.
    pub fn vector_call(&mut self, call: &EvaluatedCall) -> Value {
        let changed = match call.name {
            "clone" | "toVec2" | "toVec3" => return call.receiver.clone(),
            "length" | "lengthSqr" => return length_of(&call.receiver),
            "equals" | "toString" => return Value::Unknown,
            // The rest change the vector in place.
            "add" | "add2f" | "add3f" | "subtract" | "subtract2f" | "subtract3f" => {
                arithmetic(BinaryOperator::Addition, &call.receiver, call.argument(0))
            }
            "set" => vector_of(&call.arguments),
            _ => Value::Unknown,
        };
        self.store(call.receiver_code, changed.clone(), call.site);
        changed
    }

    /// `scratch.set(x, y)`, where only the arguments show that the receiver is a vector.
    pub fn set_vector_call(&mut self, call: &EvaluatedCall) -> Option<Value> {
        if call.name != "set" || may_be_list(&call.receiver) {
            return None;
        }
        let vector = vector_of(&call.arguments);
        if vector == Value::Unknown {
            return None;
        }
        self.store(call.receiver_code, vector, call.site);
        Some(Value::Unknown)
    }

    /// A static function of `Math` or of a vector class, by its dotted name.
    pub fn maths_call(&mut self, name: &str, call: &EvaluatedCall) -> Option<Value> {
        let (class, function) = name.split_once('.')?;
        let velocity = call
            .arguments
            .iter()
            .find(|argument| matches!(argument, Value::Velocity { .. }));
        if let Some(velocity) = velocity {
            match (class, function) {
                ("Math", "hypot" | "sqrt") | ("Vec2", "len" | "distance") => {
                    return Some(length_of(velocity));
                }
                ("Math" | "Vec2", _) => return Some(velocity.clone()),
                _ => {}
            }
        }
        match class {
            // As in `Vec2.add(out, a, b)`: what we knew of `out` no longer holds.
            "Vec2" | "Vec3" | "Rect" => Some(self.fill_out_argument(call, 0, Value::Unknown)),
            _ => None,
        }
    }

    /// The result of a call that also writes it into the argument at `index`, if that is given.
    pub fn fill_out_argument(
        &mut self,
        call: &EvaluatedCall,
        index: usize,
        result: Value,
    ) -> Value {
        if let Some(out) = call.argument_code.get(index) {
            self.store(out, result.clone(), call.site);
        }
        result
    }
}

fn length_of(vector: &Value) -> Value {
    match *vector {
        Value::Velocity { read_at, .. } => Value::Velocity {
            read_at,
            is_speed: true,
        },
        _ => Value::Unknown,
    }
}

/// A vector or box is in the space of its first two coordinates. If they differ, world space wins.
pub fn vector_of(parts: &[Value]) -> Value {
    let coordinates = &parts[..parts.len().min(2)];
    if coordinates.contains(&Value::WorldPosition) {
        return Value::WorldPosition;
    }
    let known = coordinates
        .iter()
        .find(|part| matches!(part, Value::LocalPosition(_) | Value::Velocity { .. }));
    known.cloned().unwrap_or_default()
}
