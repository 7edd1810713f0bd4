//! The edits that building a level is made of, worked out from the selection.

use std::collections::BTreeSet;

use glam::DVec2 as Vec2;

use crate::{
    frame::{Action, NodeId},
    scene::{self, Edit, Node, NodePath, Prefab, Probe},
    workspace::{Ability, Item, Workspace},
};

impl Workspace {
    fn is_from_document(&self, id: NodeId) -> bool {
        self.frame().node(id).is_from(self.scene().file())
    }

    /// The document's node for one of the run's. A spawned node has none.
    pub fn saved_node(&self, id: NodeId) -> Option<(NodePath, &Node)> {
        let path = self.path_in_document(id)?;
        if !self.is_from_document(id) {
            return None;
        }
        let node = scene::find(&self.scene().nodes, &path)?;
        Some((path, node))
    }

    /// The selected nodes that the document holds, without those that are below another of them.
    pub fn selected_tops(&self) -> Vec<NodeId> {
        let frame = self.frame();
        let selected: BTreeSet<NodeId> = self.selected_nodes().into_iter().collect();
        let mut tops = Vec::new();
        for &id in &selected {
            let mut ancestors = frame.ancestry(id).skip(1);
            let is_below_another = ancestors.any(|ancestor| selected.contains(&ancestor));
            if !is_below_another && self.is_from_document(id) {
                tops.push(id);
            }
        }
        tops
    }

    fn selected_paths(&self) -> Vec<NodePath> {
        let tops = self.selected_tops().into_iter();
        tops.filter_map(|id| self.path_in_document(id)).collect()
    }

    /// Of the selected nodes and probes.
    pub(super) fn delete_selection(&mut self) {
        let nodes = self.selected_nodes();
        let delete_probes = Edit::SetProbes(self.unselected_probes());
        if nodes.is_empty() {
            self.edit(&delete_probes);
        } else if let Err(why) = self.allows(Ability::Edit) {
            self.toast(why);
            return;
        } else {
            // A spawned node is destroyed in the run, since the document does not hold it.
            let is_spawned = |&id: &NodeId| !self.is_from_document(id);
            let spawned: Vec<NodeId> = nodes.into_iter().filter(is_spawned).collect();
            if !spawned.is_empty()
                && let Err(why) = self.allows(Ability::ActOnNode)
            {
                self.toast(why);
                return;
            }
            for id in spawned {
                self.run.act(Action::Destroy(id));
            }
            let delete_nodes = Edit::Remove {
                nodes: self.selected_paths(),
            };
            self.edit(&Edit::Several(vec![delete_probes, delete_nodes]));
        }
        self.selection.clear();
    }

    fn unselected_probes(&self) -> Vec<Probe> {
        let mut probes = Vec::new();
        for (index, probe) in self.scene().probes.iter().enumerate() {
            if !self.is_selected(&Item::Probe(index)) {
                probes.push(probe.clone());
            }
        }
        probes
    }

    pub(super) fn select_all(&mut self) {
        let frame = self.frame();
        let is_physical =
            |id: &NodeId| frame.colliders_of(*id).next().is_some() || frame.body_of(*id).is_some();
        let shown = frame.nodes().filter(|&id| self.shows_node(id));
        self.selection = shown.filter(is_physical).map(Item::Node).collect();
    }

    pub(super) fn duplicate_selection(&mut self) {
        let nodes = self.selected_paths();
        // As a command, the edit also selects the copies.
        self.apply(Edit::Duplicate { nodes }.into());
    }

    /// Keeps a copy of the selected node to spawn.
    pub(super) fn make_prefab(&mut self) {
        let Some(&id) = self.selected_nodes().last() else {
            return;
        };
        let mut root = match self.saved_node(id) {
            Some((_, node)) => node.clone(),
            None => self.frame().export(id),
        };
        root.position = Vec2::ZERO;
        if self.frame().node(id).parent != Some(NodeId::ROOT) {
            // Its paths count from the top of the scene, which a prefab does not have.
            root.forget_references();
        }
        let name = root.name.clone();
        let mut prefabs = self.scene().prefabs.clone();
        prefabs.retain(|prefab| prefab.name != name);
        prefabs.push(Prefab {
            name: name.clone(),
            root,
        });
        let applied = self.edit(&Edit::SetPrefabs(prefabs));
        if applied.is_some() {
            self.toast(msg!("editing-made-prefab", name = name));
        }
    }

    /// A name that no top node or probe has yet.
    pub fn unused_name(&self, stem: &str) -> String {
        let scene = self.scene();
        let is_taken = |name: &String| {
            scene.nodes.iter().any(|node| node.name == *name)
                || scene.probes.iter().any(|probe| probe.name == *name)
        };
        let mut names = (1..).map(|number| format!("{stem} {number}"));
        names.find(|name| !is_taken(name)).unwrap_or_default()
    }
}
