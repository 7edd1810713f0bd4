//! What Creator 2 had for physics, and Creator 3 has not.

use super::{EvaluatedCall, Interpreter, Value};
use crate::script::reading::{Act, OldApi, Site};

/// Each method, and what has taken its place.
const OLD_METHODS: [(&str, &str); 5] = [
    ("getPhysicsManager", "PhysicsSystem2D.instance"),
    ("getCollisionManager", "PhysicsSystem2D.instance"),
    ("rayCast", "PhysicsSystem2D.instance.raycast()"),
    ("syncPosition", "node.setPosition()"),
    ("syncRotation", "node.angle"),
];

impl Interpreter<'_> {
    pub fn note_old_call(&mut self, call: &EvaluatedCall) {
        let is_of_engine = match &call.receiver {
            Value::PhysicsSystem | Value::Body(_) => true,
            Value::External(name) => &**name == "director",
            _ => false,
        };
        for (old, new) in OLD_METHODS {
            if is_of_engine && call.name == old {
                self.record(call.site, Act::Creator2(OldApi::Call(old, new)));
            }
        }
    }

    pub fn note_node_group_set(&mut self, value: &Value, site: Site) {
        let name = value.text().map(str::to_owned);
        self.record(site, Act::Creator2(OldApi::SetNodeGroup(name)));
    }
}
