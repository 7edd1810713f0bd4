//! The free functions and constructors of the engine and of JavaScript, such as `instantiate`,
//! `new Node()` and `Math.pow`.

use oxc::syntax::operator::BinaryOperator;

use super::{EvaluatedCall, Interpreter, Value, nodes::node_at_path, vectors::vector_of};
use crate::script::reading::{
    Act, NodeRef, Root,
    follow::{operators::arithmetic, tables::numbered_enum},
};

impl Interpreter<'_> {
    /// A function or constructor that no script declares, by its dotted name.
    pub fn external_call(&mut self, name: &str, call: &EvaluatedCall) -> Value {
        let first = call.argument(0);
        match name {
            "instantiate" => {
                let copy = first.node_or_unknown().copied_at(call.site);
                self.record(call.site, Act::Spawn(copy.clone()));
                self.new_node(copy.root)
            }
            "Node" => self.new_node(Root::Made(call.site)),
            "NodePool" => Value::NodePool,
            "director.getScene" => Value::Node(Root::Scene.into()),
            "find" => {
                let scene = NodeRef::from(Root::Scene);
                let start = call.argument(1).node().unwrap_or(&scene);
                Value::Node(node_at_path(start, first))
            }
            "tween" | "Tween" => first.node().cloned().map_or(Value::Unknown, Value::Tween),
            "isValid" if first.node().is_some() => Value::PresenceTest,
            "resources.load" => {
                self.load_resource(call);
                Value::Unknown
            }
            "v2" | "v3" | "rect" | "Vec2" | "Vec3" | "Rect" => {
                vector_of(&call.arguments, call.site)
            }
            "Layers.nameToLayer" | "Layers.makeMaskInclude" => Value::Layer,
            "Enum" => numbered_enum(first),
            "Object.freeze" => first.clone(),
            "Object.assign" | "Object.defineProperty" | "Reflect.set" | "js.mixin" => {
                self.filled_tables.add(first);
                self.engine_call(call)
            }
            "Map" | "Set" | "Array" => Value::collection_of(Value::Unknown),
            "Array.from" => Value::collection_of(first.item()),
            "Math.pow" => arithmetic(BinaryOperator::Exponential, first, call.argument(1)),
            _ => match self.maths_call(name, call) {
                Some(result) => result,
                None => self.engine_call(call),
            },
        }
    }

    /// `resources.load(path, (error, prefab) => …)`.
    fn load_resource(&mut self, call: &EvaluatedCall) {
        let mut prefab = Value::Unknown;
        if let Some(path) = call.argument(0).text() {
            self.record(call.site, Act::Load(path.to_owned()));
            prefab = Value::Node(Root::Resource(path.to_owned()).into());
        }
        let error = Value::Unknown;
        self.schedule_callbacks(call, &[error, prefab]);
    }
}
