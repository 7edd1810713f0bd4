//! New nodes as the `cc` module takes them: `NodeRecord` in `assets/cc/src/native.ts`.

use std::collections::HashMap;

use serde_json::{Map, Value as Json, json};

use super::native::class_of;
use crate::{
    frame::{ComponentId, Frame, NodeId},
    scene::{Component, Properties, Value},
};

/// For nodes that were made together, each given with its path in the file that they came from.
pub fn node_records(frame: &Frame, nodes: &[(&str, NodeId)]) -> Json {
    let writer = RecordWriter {
        frame,
        new_nodes: nodes.iter().copied().collect(),
    };
    nodes.iter().map(|&(_, id)| writer.node(id)).collect()
}

struct RecordWriter<'a> {
    frame: &'a Frame,
    /// By path.
    new_nodes: HashMap<&'a str, NodeId>,
}

impl RecordWriter<'_> {
    fn node(&self, id: NodeId) -> Json {
        let node = self.frame.node(id);
        let components: Json = node
            .components
            .iter()
            .map(|&component| self.component(component))
            .collect();
        json!({
            "id": id,
            "parent": node.parent,
            "name": node.name,
            "layer": node.layer,
            "components": components,
        })
    }

    fn component(&self, id: ComponentId) -> Json {
        match &*self.frame.component(id).data {
            Component::Script(script) => {
                json!({ "id": id, "file": script.file, "fields": self.fields(&script.properties) })
            }
            Component::Foreign(other) => {
                json!({ "id": id, "type": other.class, "fields": self.fields(&other.properties) })
            }
            // The simulation keeps these fields, and scripts ask for them one at a time.
            simulated => json!({ "id": id, "type": class_of(simulated), "fields": {} }),
        }
    }

    fn fields(&self, properties: &Properties) -> Json {
        let mut fields = Map::new();
        for (name, value) in properties {
            fields.insert(name.clone(), self.value(value));
        }
        Json::Object(fields)
    }

    fn value(&self, value: &Value) -> Json {
        match value {
            Value::Null => Json::Null,
            Value::Bool(flag) => json!(flag),
            Value::Number(number) => json!(number),
            Value::Text(text) => json!(text),
            Value::List(items) => items.iter().map(|item| self.value(item)).collect(),
            Value::Object(class, fields) => json!({ "type": class, "fields": self.fields(fields) }),
            Value::Node(path) => json!({ "node": self.node_at(path) }),
            Value::Component(path, index) => {
                json!({ "component": self.component_at(path, *index) })
            }
            Value::Asset(uuid) => json!({ "asset": uuid }),
        }
    }

    /// The new nodes come first: each copy of a prefab has the same paths, and means its own.
    fn node_at(&self, path: &str) -> Option<NodeId> {
        match self.new_nodes.get(path) {
            Some(&node) => Some(node),
            None => self.frame.node_at(path),
        }
    }

    fn component_at(&self, path: &str, index: usize) -> Option<ComponentId> {
        let node = self.frame.node(self.node_at(path)?);
        node.components.get(index).copied()
    }
}
