//! An expanded graph into scene nodes. Only what the root reaches counts: real files hold dead
//! objects too.

use std::collections::{HashMap, HashSet};

use glam::DVec2 as Vec2;

use super::{
    Warning,
    assets::{Assets, SCRIPT_EXTENSIONS},
    components::Fields,
    graph::{Graph, Id, Object, Saved, in_file},
    identities::identities_in,
    instances::{INSTANCE_OF, MISSING_PREFAB},
    rotation,
};
use crate::{
    message::Message,
    scene::{
        Component, Foreign, Identity, Node, NodeIdentity, NodePath, Properties, Script, Value,
        limits,
    },
};

/// Saved with every component, and no property of it.
const BOOKKEEPING: [&str; 8] = [
    "__type__",
    "_name",
    "_objFlags",
    "__editorExtras__",
    "node",
    "_enabled",
    "__prefab",
    "_id",
];

/// A scene's top nodes, or a prefab's root.
pub fn import(graph: &Graph, assets: &Assets) -> Result<(Vec<Node>, Vec<Warning>), Message> {
    let tops = graph.top_nodes();
    let mut import = Import {
        graph,
        assets,
        seen: HashSet::new(),
        paths: HashMap::new(),
        identities: HashMap::new(),
        components: HashMap::new(),
        spent_bytes: 0,
        warned: HashSet::new(),
        warnings: Vec::new(),
    };
    import.name_nodes(&tops, "", 1)?;
    import.identities = identities_in(graph);
    let nodes = tops
        .into_iter()
        .map(|top| import.node(top))
        .collect::<Result<_, _>>()?;
    Ok((nodes, import.warnings))
}

struct Import<'a> {
    graph: &'a Graph,
    assets: &'a Assets,
    seen: HashSet<Id>,
    /// Of each node that the root reaches.
    paths: HashMap<Id, NodePath>,
    identities: HashMap<Id, Identity>,
    /// The node of each component that is kept, and its place there.
    components: HashMap<Id, (Id, usize)>,
    spent_bytes: usize,
    /// The missing prefabs and scripts that have their warning, by uuid.
    warned: HashSet<&'a str>,
    warnings: Vec<Warning>,
}

impl<'a> Import<'a> {
    /// References can point forwards, so every path is settled first.
    fn name_nodes(&mut self, siblings: &[Id], prefix: &str, depth: usize) -> Result<(), Message> {
        let graph = self.graph;
        if siblings
            .iter()
            .any(|&node| graph.name_of(node).len() > limits::NAME_BYTES)
        {
            return Err(graph.fault(msg!("scene-names-too-long", limit = limits::NAME_BYTES)));
        }
        if self.seen.len() + siblings.len() > limits::NODES {
            return Err(graph.fault(msg!("scene-too-many-nodes", limit = limits::NODES)));
        }
        let labels = graph.labels_of(siblings);
        for (&node, label) in siblings.iter().zip(labels) {
            graph.enter(node, depth, &mut self.seen)?;
            let object = graph.object(node);
            let path = format!("{prefix}{label}");
            if !object.is_node() {
                return Err(graph.fault(msg!(
                    "creator-child-not-a-node",
                    node = prefix,
                    class = object.class()
                )));
            }
            self.spend(size_of::<Node>() + path.len())
                .map_err(|why| graph.fault(why))?;
            self.note_components(node, &path)?;
            self.name_nodes(&object.links("_children"), &format!("{path}/"), depth + 1)?;
            self.paths.insert(node, path);
        }
        Ok(())
    }

    /// Numbers the components that will be kept, and warns of a missing prefab or script.
    fn note_components(&mut self, node: Id, path: &str) -> Result<(), Message> {
        let graph = self.graph;
        let mut kept = 0;
        if let Some(uuid) = graph.object(node).text(MISSING_PREFAB) {
            let why = msg!(
                "creator-prefab-missing",
                node = path,
                uuid = uuid,
                hint = self.assets.why_missing(uuid, &["prefab"])
            );
            self.warn_once(uuid, path, why);
        }
        for component in graph.object(node).links("_components") {
            let class = graph.object(component).class();
            if graph.object(component).is_node() || self.components.contains_key(&component) {
                return Err(graph.fault(msg!("creator-bad-component", node = path)));
            }
            if is_engine_class(class) || self.assets.script(class).is_some() {
                self.components.insert(component, (node, kept));
                kept += 1;
            } else if !self.warned.contains(class) {
                let why = msg!(
                    "creator-script-missing",
                    node = path,
                    id = class,
                    hint = self.assets.why_missing(class, &SCRIPT_EXTENSIONS)
                );
                self.warn_once(class, path, why);
            }
        }
        Ok(())
    }

    fn warn_once(&mut self, about: &'a str, node: &str, message: Message) {
        if self.warned.insert(about) {
            self.warnings.push(Warning {
                message,
                node: Some(node.to_owned()),
                file: self.graph.file.clone(),
            });
        }
    }

    fn spend(&mut self, bytes: usize) -> Result<(), Message> {
        self.spent_bytes += bytes;
        if self.spent_bytes > limits::MEMORY_BYTES {
            return Err(limits::too_much_memory());
        }
        Ok(())
    }

    fn node(&mut self, id: Id) -> Result<Node, Message> {
        let mut node = self.node_alone(id).map_err(|why| {
            in_file(
                &self.graph.file,
                msg!("scene-in-node", node = &self.paths[&id], cause = why),
            )
        })?;
        for child in self.graph.object(id).links("_children") {
            node.children.push(self.node(child)?);
        }
        Ok(node)
    }

    fn node_alone(&mut self, id: Id) -> Result<Node, Message> {
        let fields = Fields {
            graph: self.graph,
            object: self.graph.object(id),
        };
        let [x, y, z] = fields.vector("_lpos", ["x", "y", "z"], [0.0; 3])?;
        let [scale_x, scale_y, scale_z] = fields.vector("_lscale", ["x", "y", "z"], [1.0; 3])?;
        let quaternion = fields.vector("_lrot", ["x", "y", "z", "w"], [0.0, 0.0, 0.0, 1.0])?;
        let (angle, tilt) = rotation::to_angles(quaternion);
        let mut kept = fields.object.links("_components");
        kept.retain(|component| self.components.contains_key(component));
        Ok(Node {
            name: self.graph.name_of(id).to_owned(),
            active: fields.flag("_active", true)?,
            position: Vec2::new(x, y),
            angle,
            scale: Vec2::new(scale_x, scale_y),
            tilt,
            z,
            scale_z,
            // JavaScript saves the top bit as a negative number.
            layer: fields.number("_layer", Node::UI_LAYER.into())? as i64 as u32,
            components: kept
                .into_iter()
                .map(|component| self.component(component))
                .collect::<Result<_, _>>()?,
            children: Vec::new(),
            prefab: fields.object.text(INSTANCE_OF).map(str::to_owned),
            identity: NodeIdentity(self.identities.get(&id).copied().unwrap_or_default()),
        })
    }

    fn component(&mut self, id: Id) -> Result<Component, Message> {
        let object = self.graph.object(id);
        let fields = Fields {
            graph: self.graph,
            object,
        };
        let mut component = match fields.component(|id| self.path_of(id))? {
            Some(component) => component,
            None => self.script_or_foreign(object)?,
        };
        self.spend(size_of::<Component>() + object.class().len())?;
        component.set_enabled(fields.flag("_enabled", true)?);
        Ok(component)
    }

    /// The path of a node, or of a component's node.
    fn path_of(&self, id: Id) -> Option<NodePath> {
        let node = self.components.get(&id).map_or(id, |&(node, _)| node);
        self.paths.get(&node).cloned()
    }

    fn script_or_foreign(&mut self, object: &Object) -> Result<Component, Message> {
        let properties = self.properties(object, &BOOKKEEPING, &mut Vec::new(), 1)?;
        Ok(match self.assets.script(object.class()) {
            Some(file) => Component::Script(Script {
                enabled: true,
                file: file.to_owned(),
                properties,
            }),
            None => Component::Foreign(Foreign {
                enabled: true,
                class: object.class().to_owned(),
                properties,
            }),
        })
    }

    /// `inside` holds the linked objects that we are in the middle of.
    fn properties(
        &mut self,
        object: &Object,
        skip: &[&str],
        inside: &mut Vec<Id>,
        depth: usize,
    ) -> Result<Properties, Message> {
        self.spend(limits::SMALLEST_MAP_ENTRIES * size_of::<(String, Value)>())?;
        let mut properties = Properties::new();
        for (name, saved) in &object.0 {
            if skip.contains(&name.as_ref()) {
                continue;
            }
            self.spend(size_of::<(String, Value)>() + name.len())?;
            properties.insert(name.to_string(), self.value(saved, inside, depth)?);
        }
        Ok(properties)
    }

    fn value(
        &mut self,
        saved: &Saved,
        inside: &mut Vec<Id>,
        depth: usize,
    ) -> Result<Value, Message> {
        if depth > limits::VALUE_NESTING {
            return Err(msg!("scene-value-too-deep", limit = limits::VALUE_NESTING));
        }
        let value = match saved {
            Saved::Null => Value::Null,
            Saved::Bool(flag) => Value::Bool(*flag),
            Saved::Number(number) => Value::Number(*number),
            Saved::Text(text) => Value::Text(text.to_string()),
            Saved::Asset(uuid) => Value::Asset(uuid.to_string()),
            Saved::List(items) => Value::List(
                items
                    .iter()
                    .map(|item| self.value(item, inside, depth + 1))
                    .collect::<Result<_, _>>()?,
            ),
            Saved::Object(object) => self.object(object, inside, depth)?,
            Saved::Link(id) => self.linked(*id, inside, depth)?,
        };
        let text = match &value {
            Value::Text(text) | Value::Asset(text) | Value::Node(text) => text.len(),
            Value::Object(text, _) | Value::Component(text, _) => text.len(),
            _ => 0,
        };
        self.spend(size_of::<Value>() + text)?;
        Ok(value)
    }

    fn object(
        &mut self,
        object: &Object,
        inside: &mut Vec<Id>,
        depth: usize,
    ) -> Result<Value, Message> {
        Ok(Value::Object(
            object.class().to_owned(),
            self.properties(object, &["__type__"], inside, depth + 1)?,
        ))
    }

    fn linked(&mut self, id: Id, inside: &mut Vec<Id>, depth: usize) -> Result<Value, Message> {
        let object = self.graph.object(id);
        if let Some(path) = self.paths.get(&id) {
            return Ok(Value::Node(path.clone()));
        }
        if let Some((node, index)) = self.components.get(&id) {
            return Ok(Value::Component(self.paths[node].clone(), *index));
        }
        if object.class() == "cc.Prefab" {
            // A prefab that refers to itself, to spawn more of its kind.
            return Ok(object
                .text(OWN_UUID)
                .map_or(Value::Null, |uuid| Value::Asset(uuid.to_owned())));
        }
        // A node or a component that gets this far is one that the root does not reach.
        let is_dead =
            object.is_node() || (object.get("node").is_some() && object.get("_enabled").is_some());
        if is_dead || inside.contains(&id) {
            return Ok(Value::Null);
        }
        inside.push(id);
        let value = self.object(object, inside, depth);
        inside.pop();
        value
    }
}

/// The field that the project adds to a file's first object.
pub const OWN_UUID: &str = "__ownUuid";

/// Such as `cc.Sprite` or `sp.Skeleton`. A script's class is saved as its uuid.
fn is_engine_class(class: &str) -> bool {
    class.contains('.') && class != "cc.MissingScript"
}
