//! The methods that find and add components, and those of bodies, colliders and `UITransform`.
//!
//! Their names are distinctive, so they count on any receiver. `x.getComponent(RigidBody2D)` gives
//! a body even if nothing is known of `x`.

use super::{EvaluatedCall, Interpreter, Value};
use crate::script::reading::{
    Act, BodyOperation, ColliderOperation, ColliderPick, NodeOperation, NodeRef, NodeStep,
    ShapeFilter,
};

impl Interpreter<'_> {
    /// `node` is the receiver, or the node that the receiver is on.
    pub fn component_call(&mut self, node: &NodeRef, call: &EvaluatedCall) -> Option<Value> {
        let may_be_node = matches!(call.receiver, Value::Node(_)) || call.receiver.is_vague();
        match call.name {
            "getComponent" => Some(self.get_component(node, call)),
            "getComponents" => Some(Value::collection_of(self.any_component(node.clone(), call))),
            "getComponentInChildren" => {
                Some(self.any_component(node.with_step(NodeStep::Within), call))
            }
            "getComponentsInChildren" => {
                let component = self.any_component(node.with_step(NodeStep::Within), call);
                Some(Value::collection_of(component))
            }
            "addComponent" => Some(self.add_component(node, call)),
            "apply" => self.apply_collider(node, call),
            "getLinearVelocityFromWorldPoint" => {
                let velocity = Value::Velocity {
                    read_at: call.site,
                    is_speed: false,
                };
                Some(self.fill_out_argument(call, 1, velocity))
            }
            "convertToWorldSpaceAR" | "getWorldPoint" => {
                Some(self.fill_out_argument(call, 1, Value::WORLD_POSITION))
            }
            "getBoundingBoxToWorld" => Some(Value::WORLD_POSITION),
            "getBoundingBox" => Some(Value::LocalPosition(node.clone())),
            "setContentSize" => {
                self.record(call.site, Act::Node(node.clone(), NodeOperation::Resize));
                Some(Value::Unknown)
            }
            _ if may_be_node => self.node_call(node, call),
            _ => None,
        }
    }

    fn get_component(&mut self, node: &NodeRef, call: &EvaluatedCall) -> Value {
        let class = call.argument(0);
        let component = self
            .classes
            .value_of_class(class, node.clone(), ColliderPick::First);
        // Looking for a script on one side of a contact is a way of asking who that side is.
        if matches!(component, Value::Instance(..)) {
            self.note_singled_out(node, class.clone(), call.site);
        }
        component
    }

    /// Any of the node's components of the class that the call names.
    fn any_component(&self, node: NodeRef, call: &EvaluatedCall) -> Value {
        self.classes
            .value_of_class(call.argument(0), node, ColliderPick::Any)
    }

    fn add_component(&mut self, node: &NodeRef, call: &EvaluatedCall) -> Value {
        let added = self.any_component(node.clone(), call);
        let act = match &added {
            Value::Body(_) => Act::Body(node.clone(), BodyOperation::Add),
            Value::Collider(_, pick) => Act::Collider(node.clone(), *pick, ColliderOperation::Add),
            Value::Instance(class, _) => Act::AddScript(node.clone(), *class),
            _ => return added,
        };
        self.record(call.site, act);
        added
    }

    fn apply_collider(&mut self, node: &NodeRef, call: &EvaluatedCall) -> Option<Value> {
        // With arguments, it is a function's `apply`.
        if !call.arguments.is_empty() {
            return None;
        }
        let pick = match call.receiver {
            Value::Collider(_, pick) => pick,
            Value::Unknown => ColliderPick::Any(ShapeFilter::Any),
            _ => return None,
        };
        let act = Act::Collider(node.clone(), pick, ColliderOperation::Apply);
        self.record(call.site, act);
        Some(Value::Unknown)
    }

    /// A change in place, such as `collider.size.set(…)` or `collider.points.push(…)`.
    pub fn geometry_call(
        &mut self,
        node: &NodeRef,
        pick: ColliderPick,
        call: &EvaluatedCall,
    ) -> Option<Value> {
        match call.name {
            "set" | "push" | "pop" | "splice" | "add" | "multiplyScalar" => {
                let act = Act::Collider(node.clone(), pick, ColliderOperation::Reshape);
                self.record(call.site, act);
                Some(Value::Unknown)
            }
            _ => None,
        }
    }
}
