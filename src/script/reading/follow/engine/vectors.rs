//! Vectors and boxes. We never work out their coordinates, only whether they are a local position,
//! a world position, a direction or a velocity:
//!
//! ```ts
//! const from = v2(this.node.x, this.node.y);  // LocalPosition
//! this.node.getWorldPosition(from);           // fills `from`, which is now a WorldPosition
//! body.linearVelocity.length();               // a Velocity that is a speed
//! ```

use oxc::syntax::operator::BinaryOperator;

use super::{EvaluatedCall, Interpreter, Value, lists::may_be_list};
use crate::script::reading::{Site, follow::operators::arithmetic, syntax::Expr};

impl Interpreter<'_> {
    /// A method of a position or a velocity.
    pub fn vector_call(&mut self, call: &EvaluatedCall) -> Value {
        let changed = match call.name {
            "clone" | "toVec2" | "toVec3" => return call.receiver.clone(),
            "length" | "lengthSqr" => return length_of(&call.receiver),
            "equals" | "toString" => return Value::Unknown,
            // The rest change the vector in place.
            "add" | "add2f" | "add3f" => {
                arithmetic(BinaryOperator::Addition, &call.receiver, call.argument(0))
            }
            "subtract" | "subtract2f" | "subtract3f" => arithmetic(
                BinaryOperator::Subtraction,
                &call.receiver,
                call.argument(0),
            ),
            "set" => vector_of(&call.arguments, call.site),
            "normalize" if !matches!(call.receiver, Value::Velocity { .. }) => Value::Direction,
            "multiplyScalar" | "negative" | "rotate" if call.receiver == Value::Direction => {
                Value::Direction
            }
            _ => Value::Unknown,
        };
        self.store(call.receiver_code, changed.clone(), call.site);
        changed
    }

    /// A part of the vector or the box that `code` names is assigned.
    pub fn note_vector_changed(&mut self, code: &Expr, vector: &Value, site: Site) {
        match vector {
            Value::WorldPosition { is_centre: true } | Value::BoxFromCentre(_) => {
                self.store(code, Value::WORLD_POSITION, site);
            }
            Value::Direction => self.store(code, Value::Unknown, site),
            _ => {}
        }
    }

    /// `scratch.set(x, y)`, where only the arguments show that the receiver is a vector.
    pub fn set_vector_call(&mut self, call: &EvaluatedCall) -> Option<Value> {
        if call.name == "normalize" && call.receiver == Value::Unknown {
            return Some(Value::Direction);
        }
        if call.name != "set" || may_be_list(&call.receiver) {
            return None;
        }
        let vector = vector_of(&call.arguments, call.site);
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

/// One that runs along an axis, or is no longer than a unit square's diagonal. Zero is none.
fn is_direction(coordinates: &[Value]) -> bool {
    let is_small = |part: &Value| matches!(part, Value::Number(number) if number.abs() <= 1.0);
    let zero = Value::Number(0.0);
    match coordinates {
        [Value::Direction] | [Value::Direction, Value::Direction] => true,
        [x, y] if *x == zero && *y == zero => false,
        [along, across] | [across, along] if *across == zero => {
            matches!(along, Value::Number(_) | Value::Direction)
        }
        [x, y] => is_small(x) && is_small(y),
        _ => false,
    }
}

/// A vector or box is in the space of its first two coordinates. If they differ, world space wins.
pub fn vector_of(parts: &[Value], made_at: Site) -> Value {
    const PARTS_OF_BOX: usize = 4;
    let coordinates = &parts[..parts.len().min(2)];
    if !coordinates.is_empty() && coordinates.iter().all(|part| *part == Value::NODE_CENTRE) {
        return if parts.len() == PARTS_OF_BOX {
            Value::BoxFromCentre(made_at)
        } else {
            Value::NODE_CENTRE
        };
    }
    if coordinates
        .iter()
        .any(|part| matches!(part, Value::WorldPosition { .. }))
    {
        return Value::WORLD_POSITION;
    }
    if parts.len() < PARTS_OF_BOX && is_direction(coordinates) {
        return Value::Direction;
    }
    let known = coordinates
        .iter()
        .find(|part| matches!(part, Value::LocalPosition(_) | Value::Velocity { .. }));
    known.cloned().unwrap_or_default()
}
