//! From the way that code names a node, such as "my parent's child called Gun", to the nodes that
//! it may mean.

use std::collections::{BTreeSet, HashMap};

use super::{IndexedAssetId, IndexedNodeId, NodeIndex, collect_leaves, scripts_of};
use crate::{
    scene::Value,
    script::reading::{Act, ClassId, NodeRef, NodeStep, Root},
};

impl NodeIndex<'_> {
    /// Notes which nodes have which classes: those that are saved on them, and then those that
    /// code adds.
    pub(super) fn join_scripts(&mut self) {
        let reading = self.reading;
        let mut class_by_file = HashMap::new();
        for (id, class) in reading.classes.iter().enumerate() {
            if class.is_component {
                class_by_file.insert(reading.files[class.file].path.as_str(), id);
            }
        }
        for id in 0..self.nodes.len() {
            for script in scripts_of(self.node(id)) {
                if let Some(&class) = class_by_file.get(script.file.as_str()) {
                    self.add_class(id, class);
                }
            }
        }
        for fact in &reading.facts {
            if let Act::AddScript(node, class) = &fact.act {
                for id in self.resolve(node) {
                    self.add_class(id, *class);
                }
            }
        }
    }

    fn add_class(&mut self, id: IndexedNodeId, class: ClassId) {
        self.nodes_with_class.entry(class).or_default().push(id);
        for base in self.reading.lineage(class) {
            self.nodes_with_subclass.entry(base).or_default().push(id);
        }
    }

    /// Whether the node has a component of this class, or of one derived from it.
    pub fn has_script(&self, id: IndexedNodeId, class: ClassId) -> bool {
        let carriers = self.nodes_with_subclass.get(&class);
        carriers.is_some_and(|carriers| carriers.contains(&id))
    }

    /// Each node that the code may mean. None are known for a node that code makes, or that a
    /// contact gives.
    pub fn resolve(&self, reference: &NodeRef) -> Vec<IndexedNodeId> {
        let mut steps = reference.steps.as_slice();
        let mut found = match &reference.root {
            Root::Own(class) => self
                .nodes_with_class
                .get(class)
                .cloned()
                .unwrap_or_default(),
            Root::Carrier(class) => self
                .nodes_with_subclass
                .get(class)
                .cloned()
                .unwrap_or_default(),
            Root::Copy(_, original) => self.resolve(original),
            Root::Resource(path) => {
                let prefab = self.prefab_in_resources(path);
                Vec::from_iter(prefab.and_then(|prefab| self.root_of(prefab)))
            }
            Root::Scene => {
                // A scene is not a node of the index, so the search begins one step down.
                let [NodeStep::Child(name), rest @ ..] = steps else {
                    return Vec::new();
                };
                steps = rest;
                self.top_nodes_called(name)
            }
            _ => return Vec::new(),
        };
        for step in steps {
            found = found
                .into_iter()
                .flat_map(|id| self.follow(id, step))
                .collect();
            found.sort_unstable();
            found.dedup();
        }
        found
    }

    /// At most one from each scene.
    fn top_nodes_called(&self, name: &str) -> Vec<IndexedNodeId> {
        let scenes = (0..self.assets.len()).filter(|&asset| !self.assets[asset].is_prefab);
        scenes
            .filter_map(|scene| self.node_by_path.get(&(scene, name.to_owned())).copied())
            .collect()
    }

    fn follow(&self, id: IndexedNodeId, step: &NodeStep) -> Vec<IndexedNodeId> {
        let from = &self.nodes[id];
        match step {
            NodeStep::Parent => Vec::from_iter(from.parent),
            NodeStep::Child(name) => {
                let child = from
                    .children
                    .iter()
                    .find(|&&child| self.node(child).name == *name);
                Vec::from_iter(child.copied())
            }
            NodeStep::AnyChild => from.children.clone(),
            NodeStep::Within => self.subtree(id).collect(),
            NodeStep::Property(name) => self.nodes_in_property(id, name),
        }
    }

    /// What a saved property of the node's scripts points at. A prefab stands for its root.
    fn nodes_in_property(&self, id: IndexedNodeId, property: &str) -> Vec<IndexedNodeId> {
        let mut values = Vec::new();
        for script in scripts_of(self.node(id)) {
            if let Some(value) = script.properties.get(property) {
                collect_leaves(value, &mut values);
            }
        }
        let target_of = |value: &Value| match value {
            Value::Node(path) | Value::Component(path, _) => self.find(id, path),
            _ => self.root_of(self.prefab_in_value(value)?),
        };
        values.into_iter().filter_map(target_of).collect()
    }

    pub(super) fn prefab_in_value(&self, value: &Value) -> Option<IndexedAssetId> {
        let Value::Asset(uuid) = value else {
            return None;
        };
        let file = &self.library.project.as_ref()?.asset(uuid)?.file;
        let asset = *self.asset_by_file.get(file.as_str())?;
        self.assets[asset].is_prefab.then_some(asset)
    }

    /// The prefab that `resources.load` gives for this path.
    pub(super) fn prefab_in_resources(&self, path: &str) -> Option<IndexedAssetId> {
        let file = self.library.project.as_ref()?.resource(path, &["prefab"])?;
        self.asset_by_file.get(file).copied()
    }

    fn root_of(&self, prefab: IndexedAssetId) -> Option<IndexedNodeId> {
        self.assets[prefab].nodes.clone().next()
    }

    /// Gives a test for whether code may do such an act to a node. Where it can't be told which
    /// node the code means, that is taken to be the nodes of the script itself and every prefab,
    /// which errs towards saying nothing.
    pub fn touched_by(&self, is_such_act: impl Fn(&Act) -> bool) -> impl Fn(IndexedNodeId) -> bool {
        let mut touched = BTreeSet::new();
        let mut touches_every_prefab = false;
        for fact in self
            .reading
            .facts
            .iter()
            .filter(|fact| is_such_act(&fact.act))
        {
            let Some(node) = fact.act.node() else {
                continue;
            };
            touched.extend(self.resolve(node));
            if !is_untraced(node) {
                continue;
            }
            touches_every_prefab = true;
            if let Some(class) = self.reading.runs[fact.run].owner {
                for owner in self.resolve(&Root::Own(class).into()) {
                    touched.extend(self.subtree(owner));
                }
            }
        }
        move |id| touched.contains(&id) || (touches_every_prefab && self.is_in_prefab(id))
    }
}

/// Whether the reading lost track of where the node came from.
fn is_untraced(node: &NodeRef) -> bool {
    match &node.root {
        Root::Unknown | Root::Pooled(_) => true,
        Root::Copy(_, original) => original.root == Root::Unknown,
        _ => false,
    }
}
