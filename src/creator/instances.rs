//! Prefab instances: each stub node is filled with a copy of its prefab, and then changed as the
//! file asks.

use std::{
    collections::{HashMap, HashSet},
    sync::Arc,
};

use super::{
    graph::{Graph, Id, Object, Saved},
    holders::{Holder, HolderForm, overridden_property},
    overrides,
};
use crate::{message::Message, scene::limits};

/// Fields that expansion leaves on an instance's node: its prefab's file, or the uuid that no file
/// has.
pub const INSTANCE_OF: &str = "__instanceOf";
pub const MISSING_PREFAB: &str = "__missingPrefab";

/// Gives the expanded prefab that has a uuid, or None if there is no such prefab.
pub type Prefabs<'a> = &'a mut dyn FnMut(&str) -> Result<Option<Arc<Graph>>, Message>;

/// An instance's nodes and components by `localID`: the `fileId`s of the nested instances on the
/// way, then their own.
type Targets = HashMap<Vec<String>, Id>;

pub fn expand(graph: &mut Graph, prefabs: Prefabs) -> Result<(), Message> {
    let root = graph.root;
    let mut expansion = Expansion {
        graph,
        prefabs,
        seen: HashSet::new(),
        targets: HashMap::new(),
        values_read: 0,
    };
    expansion.visit(root, 0)?;
    expansion.link_into_instances()
}

struct Expansion<'a> {
    graph: &'a mut Graph,
    prefabs: Prefabs<'a>,
    seen: HashSet<Id>,
    /// By the instance's node.
    targets: HashMap<Id, Targets>,
    /// In lists of changes. A sound file has each read once, but a damaged one can share a list
    /// between instances.
    values_read: usize,
}

impl Expansion<'_> {
    /// Files from before 3.4 don't list their stubs, so we find them by walking.
    fn visit(&mut self, node: Id, depth: usize) -> Result<(), Message> {
        self.graph.enter(node, depth, &mut self.seen)?;
        let info = self.graph.follow(self.graph.object(node), "_prefab");
        if depth > 0
            && let Some(instance) = info.link("instance")
        {
            let has_name = self.graph.object(node).get("_name").is_some();
            match info.get("asset").cloned() {
                Some(Saved::Asset(uuid)) => {
                    return match (self.prefabs)(&uuid)? {
                        Some(prefab) => self.instantiate(node, instance, &prefab, depth),
                        None => self.leave_empty(node, instance, uuid),
                    };
                }
                // A stub is saved with no name. One that names no prefab has lost it.
                None | Some(Saved::Null) if !has_name => {
                    return self.leave_empty(node, instance, "null".into());
                }
                _ => {}
            }
        }
        for child in self.graph.object(node).links("_children") {
            self.visit(child, depth + 1)?;
        }
        Ok(())
    }

    /// The instance's own name is all that is left by which its owner can know it.
    fn leave_empty(&mut self, node: Id, instance: Id, uuid: Arc<str>) -> Result<(), Message> {
        let changes = self.entries(&self.graph.object(instance).clone(), "propertyOverrides")?;
        let rename = changes
            .iter()
            .find(|change| property_path(change) == ["_name"]);
        let stub = &mut self.graph.objects[node];
        if let Some(name @ Saved::Text(_)) = rename.and_then(|change| change.get("value")) {
            stub.set("_name", name.clone());
        }
        stub.set(MISSING_PREFAB, Saved::Text(uuid));
        Ok(())
    }

    fn instantiate(
        &mut self,
        node: Id,
        instance: Id,
        prefab: &Graph,
        depth: usize,
    ) -> Result<(), Message> {
        self.copy_onto(node, prefab)?;
        let mut targets = Targets::new();
        self.list_targets(node, &[], 0, &mut targets, &mut HashSet::new())?;
        // From now on an outer instance reaches this one's content through this one's `fileId`.
        if let Some(info) = self.graph.object(node).link("_prefab") {
            self.graph.objects[info].set("instance", Saved::Link(instance));
        }
        let instance = self.graph.object(instance).clone();
        self.graph.grow(instance.weight())?;
        self.mount_children(&instance, &mut targets, depth)?;
        self.remove_components(&instance, &targets)?;
        for mount in self.entries(&instance, "mountedComponents")? {
            if let Some(owner) = self.target(&mount, "targetInfo", &targets) {
                let components = mount.links("components");
                self.append(owner, "_components", &components)?;
                for component in components {
                    self.graph.objects[component].set("node", Saved::Link(owner));
                }
            }
        }
        for (id, change) in self.numbered_entries(&instance, "propertyOverrides")? {
            if let Some(target) = self.target(&change, "targetInfo", &targets)
                && let Some(value) = change.get("value")
            {
                let path = property_path(&change);
                overrides::apply(self.graph, target, &path, value.clone())?;
                self.note_override(target, &path, id);
            }
        }
        self.targets.insert(node, targets);
        Ok(())
    }

    fn note_override(&mut self, target: Id, path: &[String], entry: Option<Id>) {
        if let Some(holders) = self.graph.holders.get_mut(&target)
            && let Some(property) = overridden_property(path)
            && let Some(object) = entry
        {
            let file = self.graph.file.as_str().into();
            holders.add_override(
                property,
                Holder {
                    file,
                    object,
                    form: HolderForm::Override,
                },
            );
        }
    }

    /// The stub itself becomes the prefab's root, so that what points at the stub points at the
    /// instance.
    fn copy_onto(&mut self, stub: Id, prefab: &Graph) -> Result<(), Message> {
        self.graph.grow(prefab.weight)?;
        let base = self.graph.objects.len();
        for object in &prefab.objects {
            let mut copy = object.clone();
            copy.each_link(&mut |id| *id = if *id == prefab.root { stub } else { base + *id });
            self.graph.objects.push(copy);
        }
        for (id, holders) in &prefab.holders {
            self.graph.holders.insert(base + id, holders.clone());
        }
        let mut root = std::mem::take(&mut self.graph.objects[base + prefab.root]);
        root.set(INSTANCE_OF, Saved::Text(prefab.file.as_str().into()));
        self.graph.objects[stub] = root;
        Ok(())
    }

    /// Depth 0 is the instance's own node, whose `fileId` is no step on the way.
    fn list_targets(
        &self,
        node: Id,
        way: &[String],
        depth: usize,
        targets: &mut Targets,
        seen: &mut HashSet<Id>,
    ) -> Result<(), Message> {
        let graph = &*self.graph;
        graph.enter(node, depth, seen)?;
        let info = graph.follow(graph.object(node), "_prefab");
        let mut way = way.to_vec();
        if depth > 0
            && let Some(nested) = graph.follow(info, "instance").text("fileId")
        {
            way.push(nested.to_owned());
        }
        let mut add_target = |id: Id, info: &Object| {
            if let Some(file_id) = info.text("fileId") {
                let mut local_id = way.clone();
                local_id.push(file_id.to_owned());
                targets.insert(local_id, id);
            }
        };
        add_target(node, info);
        for component in graph.object(node).links("_components") {
            add_target(component, graph.follow(graph.object(component), "__prefab"));
        }
        for child in graph.object(node).links("_children") {
            self.list_targets(child, &way, depth + 1, targets, seen)?;
        }
        Ok(())
    }

    fn mount_children(
        &mut self,
        instance: &Object,
        targets: &mut Targets,
        depth: usize,
    ) -> Result<(), Message> {
        for mount in self.entries(instance, "mountedChildren")? {
            let mut way = local_id(self.graph.follow(&mount, "targetInfo"));
            let Some(&parent) = targets.get(&way) else {
                continue;
            };
            // The last step is the parent's own `fileId`, which is no step to its children.
            way.pop();
            let mut present: HashSet<_> = self
                .graph
                .object(parent)
                .links("_children")
                .into_iter()
                .collect();
            let mut children = Vec::new();
            for child in mount.links("nodes") {
                let is_new = present.insert(child);
                if is_new {
                    children.push(child);
                }
            }
            self.append(parent, "_children", &children)?;
            for child in children {
                self.list_targets(child, &way, 1, targets, &mut HashSet::new())?;
                self.visit(child, depth + 1)?;
            }
        }
        Ok(())
    }

    fn remove_components(&mut self, instance: &Object, targets: &Targets) -> Result<(), Message> {
        for removal in self.entries(instance, "removedComponents")? {
            if let Some(&component) = targets.get(&local_id(&removal))
                && let Some(owner) = self.graph.object(component).link("node")
                && let Some(Saved::List(components)) =
                    self.graph.objects[owner].get_mut("_components")
            {
                components.retain(|kept| kept.link() != Some(component));
            }
        }
        Ok(())
    }

    fn append(&mut self, owner: Id, field: &str, ids: &[Id]) -> Result<(), Message> {
        self.graph.grow(ids.len())?;
        let links = ids.iter().copied().map(Saved::Link);
        match self.graph.objects[owner].get_mut(field) {
            Some(Saved::List(items)) => items.extend(links),
            _ => self.graph.objects[owner].set(field, Saved::List(links.collect())),
        }

        Ok(())
    }

    /// A reference into an instance is saved as null, and filled in last from the root's
    /// `targetOverrides`.
    fn link_into_instances(&mut self) -> Result<(), Message> {
        let info = self
            .graph
            .follow(self.graph.object(self.graph.root), "_prefab")
            .clone();
        for link in self.entries(&info, "targetOverrides")? {
            let Some(source) = link.link("source") else {
                continue;
            };
            // With a `sourceInfo`, what refers is itself inside the instance at `source`.
            let has_source_info = !matches!(link.get("sourceInfo"), None | Some(Saved::Null));
            let source = match self.targets.get(&source) {
                Some(targets) if has_source_info => self.target(&link, "sourceInfo", targets),
                _ => Some(source),
            };
            let targets = link
                .link("target")
                .and_then(|instance| self.targets.get(&instance));
            let target = targets.and_then(|targets| self.target(&link, "targetInfo", targets));
            if let (Some(source), Some(target)) = (source, target) {
                overrides::link(self.graph, source, &property_path(&link), target)?;
            }
        }
        Ok(())
    }

    /// The objects of a list, each once.
    fn entries(&mut self, owner: &Object, field: &str) -> Result<Vec<Object>, Message> {
        Ok(self
            .numbered_entries(owner, field)?
            .into_iter()
            .map(|(_, entry)| entry)
            .collect())
    }

    /// Each with its place in the file, unless it is written inside the list.
    fn numbered_entries(
        &mut self,
        owner: &Object,
        field: &str,
    ) -> Result<Vec<(Option<Id>, Object)>, Message> {
        let mut seen = HashSet::new();
        let mut entries = Vec::new();
        for item in owner.list(field) {
            self.values_read += 1;
            if let Some(id) = item.link() {
                let is_new = seen.insert(id);
                if !is_new {
                    continue;
                }
            }
            let entry = self.graph.resolve(Some(item));
            self.values_read += entry.weight();
            entries.push((item.link(), entry.clone()));
        }
        if self.values_read > limits::VALUES {
            return Err(self
                .graph
                .fault(msg!("creator-expands-too-far", limit = limits::VALUES)));
        }
        Ok(entries)
    }

    fn target(&self, entry: &Object, field: &str, targets: &Targets) -> Option<Id> {
        targets
            .get(&local_id(self.graph.follow(entry, field)))
            .copied()
    }
}

fn local_id(info: &Object) -> Vec<String> {
    info.list("localID")
        .iter()
        .filter_map(Saved::text)
        .map(str::to_owned)
        .collect()
}

fn property_path(change: &Object) -> Vec<String> {
    let step = |saved: &Saved| match saved {
        Saved::Number(index) => index.to_string(),
        other => other.text().unwrap_or_default().to_owned(),
    };
    change.list("propertyPath").iter().map(step).collect()
}
