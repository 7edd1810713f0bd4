//! Nodes: finding, moving and attaching them, also by way of pools and tweens.
//!
//! A change to a node that is in no scene yet is harmless, so the run keeps the stage of each node
//! that it makes, and facts carry it:
//!
//! ```ts
//! const bullet = instantiate(this.prefab);
//! bullet.setPosition(0, 0);    // Detached
//! this.node.addChild(bullet);
//! bullet.setPosition(0, 0);    // JustAttached
//! ```

use super::{EvaluatedCall, Interpreter, Value};
use crate::script::reading::{Act, NodeOperation, NodeRef, NodeStage, NodeStep, Root, Site};

impl Interpreter<'_> {
    /// A node that is in no scene yet.
    pub fn new_node(&mut self, root: Root) -> Value {
        self.run.new_nodes.insert(root.clone(), NodeStage::Detached);
        Value::Node(root.into())
    }

    pub fn node_call(&mut self, node: &NodeRef, call: &EvaluatedCall) -> Option<Value> {
        if let Some(result) = self.node_getter_call(node, call) {
            return Some(result);
        }
        let first = call.argument(0);
        match call.name {
            "setParent" => self.reparent(node, first, call.site),
            "addChild" | "insertChild" => {
                self.reparent(first.node_or_unknown(), &call.receiver, call.site);
            }
            "removeChild" => self.reparent(first.node_or_unknown(), &Value::Null, call.site),
            name => self.change_node(node, operation_of_method(name)?, call.site),
        }
        Some(Value::Unknown)
    }

    fn node_getter_call(&mut self, node: &NodeRef, call: &EvaluatedCall) -> Option<Value> {
        Some(match call.name {
            "getChildByName" | "getChildByPath" => {
                Value::Node(node_at_path(node, call.argument(0)))
            }
            "getParent" => Value::Node(node.with_step(NodeStep::Parent)),
            // Other things than nodes have a `getPosition`, in other spaces.
            "getPosition" if !call.receiver.is_vague() => {
                self.fill_out_argument(call, 0, Value::LocalPosition(node.clone()))
            }
            "getWorldPosition" => self.fill_out_argument(call, 0, Value::NODE_CENTRE),
            _ => return None,
        })
    }

    pub fn set_node_property(&mut self, node: &NodeRef, name: &str, value: &Value, site: Site) {
        match name {
            "parent" => self.reparent(node, value, site),
            "group" | "groupIndex" => self.note_node_group_set(value, site),
            "active" if value.truth() == Some(false) => {
                self.change_node(node, NodeOperation::Deactivate, site);
            }
            "active" => self.change_node(node, NodeOperation::Activate, site),
            _ => self.set_transform_property(node, name, site),
        }
    }

    /// A property is assigned or tweened. It only counts if it is part of the node's transform.
    fn set_transform_property(&mut self, node: &NodeRef, name: &str, site: Site) {
        let operation = match name {
            "position" | "worldPosition" | "x" | "y" => NodeOperation::Move,
            "angle" | "rotation" | "worldRotation" | "eulerAngles" => NodeOperation::Turn,
            "scale" | "worldScale" => NodeOperation::Scale,
            _ => return,
        };
        self.change_node(node, operation, site);
    }

    fn change_node(&mut self, node: &NodeRef, operation: NodeOperation, site: Site) {
        let removes = matches!(
            operation,
            NodeOperation::Destroy | NodeOperation::Deactivate
        );
        if removes {
            self.note_singled_out(node, Value::Null, site);
        }
        self.record(site, Act::Node(node.clone(), operation));
    }

    fn reparent(&mut self, node: &NodeRef, parent: &Value, site: Site) {
        if *parent == Value::Null {
            self.change_node(node, NodeOperation::Deactivate, site);
            return;
        }
        // Under a parent that is in no scene, physics doesn't see it yet.
        if let Some(parent) = parent.node()
            && self.run.stage_of(parent) == NodeStage::Detached
        {
            return;
        }
        self.change_node(node, NodeOperation::Attach, site);
        if let Some(stage) = self.run.new_nodes.get_mut(&node.root) {
            *stage = NodeStage::JustAttached;
        }
    }

    /// `get`. Any other method that is given a node is taken for `put`, which unparents it.
    pub fn pool_call(&mut self, call: &EvaluatedCall) -> Option<Value> {
        if call.name == "get" {
            return Some(self.new_node(Root::Pooled(call.site)));
        }
        let node = call.argument(0).node()?;
        self.reparent(node, &Value::Null, call.site);
        Some(Value::Unknown)
    }

    /// One link of a chain such as `tween(node).to(seconds, { position }).call(done).start()`.
    pub fn tween_call(&mut self, node: &NodeRef, call: &EvaluatedCall) -> Value {
        if let ("to" | "by", Value::Object(properties)) = (call.name, call.argument(1)) {
            // The changes come in later frames, just as if they followed an `await`.
            let awaited_before = self.run.awaited_at.replace(call.site);
            for (name, _) in properties.iter() {
                self.set_transform_property(node, name, call.site);
            }
            self.run.awaited_at = awaited_before;
        }
        self.schedule_callbacks(call, &[]);
        call.receiver.clone()
    }
}

fn operation_of_method(name: &str) -> Option<NodeOperation> {
    Some(match name {
        "setPosition" | "setWorldPosition" | "translate" => NodeOperation::Move,
        "setRotation"
        | "setRotationFromEuler"
        | "setWorldRotation"
        | "setWorldRotationFromEuler"
        | "rotate"
        | "lookAt" => NodeOperation::Turn,
        "setScale" | "setWorldScale" => NodeOperation::Scale,
        "destroy" => NodeOperation::Destroy,
        "removeFromParent" => NodeOperation::Deactivate,
        _ => return None,
    })
}

/// The node at a path such as `'Gun/Muzzle'`. If the path isn't known, it is some child.
pub fn node_at_path(start: &NodeRef, path: &Value) -> NodeRef {
    let Some(path) = path.text() else {
        return start.with_step(NodeStep::AnyChild);
    };
    let mut node = start.clone();
    for name in path.split('/').filter(|name| !name.is_empty()) {
        node = node.with_step(NodeStep::Child(name.to_owned()));
    }
    node
}
