//! Which assets and scripts have their faults reported.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    IndexedAssetId, IndexedNodeId, NodeIndex, collect_leaves, is_of_extension, scripts_of,
};
use crate::{
    scene::Script,
    script::reading::{Act, ColliderOperation, Fact},
};

/// Code can load anything in this folder by a path that it makes up while it runs.
const RESOURCES_FOLDER: &str = "assets/resources/";

impl<'a> NodeIndex<'a> {
    pub(super) fn mark_scope(&mut self) {
        if self.scene.is_none() {
            self.mark_whole_project();
        }
        self.mark_reachable();
    }

    /// Takes in every script, and every scene of the game's own. A prefab that is only ever placed is checked where it is
    /// placed, since its instances may add what it lacks.
    fn mark_whole_project(&mut self) {
        let placed = self.placed_prefabs();
        for asset in &mut self.assets {
            let stands_alone = !asset.is_prefab
                || !placed.contains(asset.file)
                || asset.file.starts_with(RESOURCES_FOLDER);
            asset.is_in_scope = stands_alone && !is_of_extension(asset.file);
        }
        self.scripts_in_scope = (0..self.reading.files.len()).collect();
    }

    /// The files of the prefabs that have an instance in a scene, or in another prefab.
    fn placed_prefabs(&self) -> BTreeSet<&'a str> {
        let mut placed = BTreeSet::new();
        for (id, indexed) in self.nodes.iter().enumerate() {
            // A prefab's own root names its file too, but is no instance of it.
            let is_prefab_root = indexed.parent.is_none() && self.is_in_prefab(id);
            if !is_prefab_root && let Some(file) = indexed.node.prefab.as_deref() {
                placed.insert(file);
            }
        }
        placed
    }

    /// Takes in the scripts that the assets in scope use, the prefabs that those can spawn, and so
    /// on.
    fn mark_reachable(&mut self) {
        let loaded_by_file = self.prefabs_loaded_by_file();
        let mut waiting: Vec<IndexedAssetId> = (0..self.assets.len())
            .filter(|&asset| self.assets[asset].is_in_scope)
            .collect();
        while let Some(asset) = waiting.pop() {
            let scripts = self.scripts_in(asset);
            let mut spawnable = self.prefabs_in_properties(&scripts);
            for file in self.mark_scripts_and_imports(&scripts) {
                if let Some(loaded) = loaded_by_file.get(&file) {
                    spawnable.extend(loaded);
                }
            }
            for prefab in spawnable {
                if !self.assets[prefab].is_in_scope {
                    self.assets[prefab].is_in_scope = true;
                    waiting.push(prefab);
                }
            }
        }
    }

    /// For each script's file, the prefabs that it gets from `resources.load`.
    fn prefabs_loaded_by_file(&self) -> BTreeMap<usize, Vec<IndexedAssetId>> {
        let mut loaded: BTreeMap<usize, Vec<IndexedAssetId>> = BTreeMap::new();
        for fact in &self.reading.facts {
            if let Act::Load(path) = &fact.act
                && let Some(prefab) = self.prefab_in_resources(path)
            {
                loaded.entry(fact.site.file).or_default().push(prefab);
            }
        }
        loaded
    }

    /// Whether it is in a scene, such as a menu, that has no other collider and spawns nothing.
    pub fn is_alone_in_scene(&self, id: IndexedNodeId) -> bool {
        let asset = self.nodes[id].asset;
        let mut others = self.assets[asset]
            .nodes
            .clone()
            .filter(|&other| other != id);
        let may_bring_more = |fact: &Fact| {
            matches!(
                fact.act,
                Act::Load(_) | Act::Query { .. } | Act::Collider(_, _, ColliderOperation::Add)
            )
        };
        !self.is_in_prefab(id)
            && others.all(|other| self.colliders_of(other).next().is_none())
            && self
                .prefabs_in_properties(&self.scripts_in(asset))
                .is_empty()
            && !self.facts().any(may_bring_more)
    }

    fn scripts_in(&self, asset: IndexedAssetId) -> Vec<&'a Script> {
        let nodes = self.assets[asset].nodes.clone();
        nodes.flat_map(|id| scripts_of(self.node(id))).collect()
    }

    fn prefabs_in_properties(&self, scripts: &[&Script]) -> Vec<IndexedAssetId> {
        let mut values = Vec::new();
        for script in scripts {
            for value in script.properties.values() {
                collect_leaves(value, &mut values);
            }
        }
        values
            .into_iter()
            .filter_map(|value| self.prefab_in_value(value))
            .collect()
    }

    /// Returns the files that were not in scope before.
    fn mark_scripts_and_imports(&mut self, scripts: &[&Script]) -> Vec<usize> {
        let mut waiting: Vec<usize> = scripts
            .iter()
            .filter_map(|script| self.reading.place_of_file(&script.file))
            .collect();
        let mut added = Vec::new();
        while let Some(file) = waiting.pop() {
            let is_new = self.scripts_in_scope.insert(file);
            if is_new {
                added.push(file);
                waiting.extend(&self.reading.files[file].imports);
            }
        }
        added
    }
}
