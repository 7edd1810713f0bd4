//! New nodes as the `cc` module takes them: `NodeRecord` in `assets/cc/src/native.ts`.

use std::{
    cell::{Cell, RefCell},
    collections::HashMap,
    ptr,
};

use rquickjs::{Persistent, Result};
use rustc_hash::FxHashMap;
use serde_json::{Map, Value as Json, json};

use super::{bridge::Bridge, native::class_of};
use crate::{
    frame::{ComponentId, Frame, NodeId},
    scene::{Component, Node, Properties, Value, walk},
};

/// The records of each prefab's first copy, by its file. They serve for every later copy, whose ids
/// are all higher by the same amount.
#[derive(Default)]
pub struct PrefabRecords(RefCell<FxHashMap<String, FirstCopy>>);

#[derive(Clone)]
struct FirstCopy {
    records: Persistent<rquickjs::Value<'static>>,
    first_node: NodeId,
    /// The id after its last component's.
    next_component: ComponentId,
}

/// `Shift` in `assets/cc/src/scene/loading.ts` says how to read them.
pub struct Records<'js> {
    pub list: rquickjs::Value<'js>,
    pub node_shift: u32,
    pub component_shift: u32,
}

impl<'js> Bridge<'_, 'js> {
    /// For the nodes that have just been made. They have ids from `first` on, in the order of
    /// [`walk`].
    pub fn records_of(&self, first: NodeId, roots: &[Node]) -> Result<Records<'js>> {
        let engine = self.shared.engine.borrow();
        let first_copies = &engine
            .as_ref()
            .ok_or(rquickjs::Error::Unknown)?
            .prefab_records
            .0;
        let prefab = self.prefab_that_is(roots);
        let next_component = self.frame().next_component();
        if let Some(copy) = prefab.and_then(|file| first_copies.borrow().get(file).cloned()) {
            return Ok(Records {
                list: copy.records.restore(&self.ctx)?,
                node_shift: first.0 - copy.first_node.0,
                component_shift: next_component.0 - copy.next_component.0,
            });
        }

        let (json, is_self_contained) = write_records(&self.frame(), first, roots);
        let list = self.js_value(&json)?;
        if let Some(file) = prefab
            && is_self_contained
        {
            let copy = FirstCopy {
                records: Persistent::save(&self.ctx, list.clone()),
                first_node: first,
                next_component,
            };
            first_copies.borrow_mut().insert(file.to_owned(), copy);
        }
        Ok(Records {
            list,
            node_shift: 0,
            component_shift: 0,
        })
    }

    /// The file of the prefab, if these are the very nodes that `instantiate` has read from one.
    fn prefab_that_is<'a>(&self, roots: &'a [Node]) -> Option<&'a str> {
        let [root] = roots else {
            return None;
        };
        let file = root.prefab.as_deref()?;
        let is_same = ptr::eq(&**self.shared.prefabs.borrow().get(file)?, root);
        is_same.then_some(file)
    }
}

/// Also says whether all the paths in them are of these nodes.
fn write_records(frame: &Frame, first: NodeId, roots: &[Node]) -> (Json, bool) {
    let nodes = walk(roots);
    let ids = (first.0..).map(NodeId).take(nodes.len());
    let paths = nodes.iter().map(|(path, _)| path.as_str());
    let writer = RecordWriter {
        frame,
        new_nodes: paths.zip(ids.clone()).collect(),
        has_looked_outside: Cell::new(false),
    };
    let json = ids.map(|id| writer.node(id)).collect();
    (json, !writer.has_looked_outside.get())
}

struct RecordWriter<'a> {
    frame: &'a Frame,
    /// By path.
    new_nodes: HashMap<&'a str, NodeId>,
    has_looked_outside: Cell<bool>,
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
            None => {
                self.has_looked_outside.set(true);
                self.frame.node_at(path)
            }
        }
    }

    fn component_at(&self, path: &str, index: usize) -> Option<ComponentId> {
        let node = self.frame.node(self.node_at(path)?);
        node.components.get(index).copied()
    }
}
