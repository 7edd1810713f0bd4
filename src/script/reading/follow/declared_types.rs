//! What the name of a class tells of a value.
//!
//! Where we have lost track of a value, its declared type often gets it back. In
//! `push(body: RigidBody2D)` with no caller in sight, `body` is still some node's body. The same
//! table says what `getComponent(RigidBody2D)` gives.

use super::{ClassTable, Interpreter, Value};
use crate::script::reading::{ColliderPick, NodeRef, ShapeFilter, syntax::DeclaredType};

impl ClassTable<'_> {
    /// A value of the class that `class` is or names, which is or is on `node`. For a collider,
    /// `pick` says whether the first of that shape is meant, or any.
    pub fn value_of_class(
        &self,
        class: &Value,
        node: NodeRef,
        pick: fn(ShapeFilter) -> ColliderPick,
    ) -> Value {
        let name = match class {
            Value::Class(class) => return self.instance(*class, node),
            Value::Text(name) | Value::External(name) => name.trim_start_matches("cc."),
            _ => return Value::Unknown,
        };
        match name {
            "Node" | "Prefab" => Value::Node(node),
            "RigidBody2D" => Value::Body(node),
            "Collider2D" => Value::Collider(node, pick(ShapeFilter::Any)),
            "BoxCollider2D" => Value::Collider(node, pick(ShapeFilter::Box)),
            "CircleCollider2D" => Value::Collider(node, pick(ShapeFilter::Circle)),
            "PolygonCollider2D" => Value::Collider(node, pick(ShapeFilter::Polygon)),
            "PhysicsSystem2D" => Value::PhysicsSystem,
            "NodePool" => Value::NodePool,
            _ => {
                // Only a string, as in `getComponent('Enemy')`, can name one of the project's.
                if let (Value::Text(_), Some(script)) = (class, self.named(name)) {
                    self.instance(script, node)
                } else if node == NodeRef::UNKNOWN {
                    Value::Unknown
                } else {
                    Value::OtherComponent(node)
                }
            }
        }
    }
}

impl Interpreter<'_> {
    /// A value of this type, which is or is on `node`.
    pub fn value_of_type(&mut self, declared: &DeclaredType, node: NodeRef) -> Value {
        let class = self.evaluate_outside_run(&declared.name, Value::Unknown);
        let value = self.classes.value_of_class(&class, node, ColliderPick::Any);
        if declared.is_list {
            Value::collection_of(value)
        } else {
            value
        }
    }

    /// The value, with whatever its declared type adds to what we know.
    pub fn refine_by_type(&mut self, value: Value, declared: Option<&DeclaredType>) -> Value {
        let Some(declared) = declared else {
            return value;
        };
        match &value {
            Value::Unknown => self.value_of_type(declared, NodeRef::UNKNOWN),
            Value::Collection(item) if item.is_vague() && declared.is_list => {
                self.value_of_type(declared, NodeRef::UNKNOWN)
            }
            Value::OtherComponent(node) => self.value_of_type(declared, node.clone()),
            Value::Instance(known, node) => {
                // `enemy as Boss` tells us more, and `boss as Enemy` doesn't.
                let cast = self.value_of_type(declared, node.clone());
                match cast {
                    Value::Instance(named, _) if self.classes.is_or_extends(named, *known) => cast,
                    _ => value,
                }
            }
            _ => value,
        }
    }
}
