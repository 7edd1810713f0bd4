//! Changes to a scene, as plain data. Commands, one-click fixes and what-ifs are all made of these.

pub(super) mod references;
#[cfg(test)]
mod tests;
mod tree;

use std::collections::{BTreeMap, HashMap};

use serde::{Deserialize, Serialize};

use super::{
    Component, Handler, MaskKind, Node, NodePath, Placement, Prefab, Probe, Scene, Settings,
    find_mut, limits, sure_paths_in_new,
};
use crate::{
    message::Message,
    rules::{Matrix, RuleSet},
};

/// Paths name nodes as they are before the edit. Joints, probes, handlers and properties that refer
/// to a node follow it when its path changes, and let go of it when it is removed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Edit {
    /// No parent is the top level, and no index is last. As in a prefab, paths inside the node
    /// start with its name.
    Insert {
        parent: Option<NodePath>,
        index: Option<usize>,
        node: Box<Node>,
    },
    /// Each copy goes right after its original. A joint between two originals joins their copies.
    Duplicate {
        nodes: Vec<NodePath>,
    },
    Remove {
        nodes: Vec<NodePath>,
    },
    /// With its children. References to it stay; those to a child stay if there is still a child of
    /// that path.
    Replace {
        node: NodePath,
        with: Box<Node>,
    },
    Rename {
        node: NodePath,
        name: String,
    },
    /// The index counts the new siblings without the node. Its local transform stays as it is.
    Move {
        node: NodePath,
        parent: Option<NodePath>,
        index: Option<usize>,
    },
    Place {
        node: NodePath,
        placement: Placement,
    },
    SetActive {
        node: NodePath,
        active: bool,
    },
    /// It goes last.
    AddComponent {
        node: NodePath,
        component: Component,
    },
    RemoveComponent {
        node: NodePath,
        index: usize,
    },
    ReplaceComponent {
        node: NodePath,
        index: usize,
        component: Component,
    },
    /// Both cells of a pair of rows, as a click in Creator's matrix does.
    SetPair {
        first: usize,
        second: usize,
        meet: bool,
    },
    /// One cell only.
    SetCell {
        row: usize,
        column: usize,
        accepts: bool,
    },
    /// Adds, renames or, with no name, deletes a group. Its row stays.
    NameGroup {
        row: usize,
        name: Option<String>,
    },
    SetMatrix(Box<Matrix>),
    SetName(String),
    SetSettings(Settings),
    SetRules(RuleSet),
    SetProbes(Vec<Probe>),
    SetKinds(Vec<MaskKind>),
    SetBitNames(BTreeMap<u8, String>),
    SetPrefabs(Vec<Prefab>),
    SetSpawnOnClick(Vec<String>),
    /// Those on the physics system. A collider's are part of that component.
    SetHandlers(Vec<Handler>),
    /// In order, each on the result of the one before, and all or none.
    Several(Vec<Edit>),
}

/// What became of the nodes' paths, so that a selection can follow.
#[derive(Clone, Debug, Default)]
pub struct Applied {
    /// The nodes that were inserted and the copies that were made.
    pub created: Vec<NodePath>,
    steps: Vec<PathChanges>,
}

/// The old paths that no longer hold, each with its new one unless its node is gone.
type PathChanges = HashMap<NodePath, Option<NodePath>>;

fn follow(changes: &PathChanges, path: &str) -> Option<NodePath> {
    match changes.get(path) {
        Some(changed) => changed.clone(),
        None => Some(path.to_owned()),
    }
}

impl Applied {
    /// As if one edit had made these nodes of those.
    pub fn between(old: &[Node], new: &[Node]) -> Self {
        let mut changes = PathChanges::new();
        for (old_path, new_path) in sure_paths_in_new(old, new) {
            // A node that had the new path is gone, unless it turns out to have moved too.
            changes.entry(new_path.clone()).or_insert(None);
            changes.insert(old_path, Some(new_path));
        }
        Self {
            created: Vec::new(),
            steps: vec![changes],
        }
    }

    /// As if a later edit were part of this one. Only the newest nodes count as created.
    pub fn add(&mut self, later: &Self) {
        for changes in &later.steps {
            self.record(changes.clone(), Vec::new());
        }
        if !later.created.is_empty() {
            self.created.clone_from(&later.created);
        }
    }

    /// Whether any node has another path, or is gone.
    pub fn moves_nodes(&self) -> bool {
        let mut changes = self.steps.iter().flatten();
        changes.any(|(old, new)| Some(old) != new.as_ref())
    }

    /// None if the node was removed.
    pub fn path_now(&self, path_before: &str) -> Option<NodePath> {
        let mut path = path_before.to_owned();
        for changes in &self.steps {
            path = follow(changes, &path)?;
        }
        Some(path)
    }

    fn record(&mut self, changes: PathChanges, created: Vec<NodePath>) {
        self.created = self
            .created
            .iter()
            .filter_map(|path| follow(&changes, path))
            .chain(created)
            .collect();
        self.steps.push(changes);
    }
}

impl Edit {
    /// Leaves the scene as it was if the edit can't be made, or if the result could not be run.
    pub fn apply(&self, scene: &mut Scene) -> Result<Applied, Message> {
        let mut draft = scene.clone();
        let mut applied = Applied::default();
        self.change(&mut draft, &mut applied)?;
        draft.check()?;
        *scene = draft;
        Ok(applied)
    }

    fn change(&self, scene: &mut Scene, applied: &mut Applied) -> Result<(), Message> {
        match self {
            Self::Insert {
                parent,
                index,
                node,
            } => tree::insert(scene, parent.as_deref(), *index, node, applied)?,
            Self::Duplicate { nodes } => tree::duplicate(scene, nodes, applied)?,
            Self::Remove { nodes } => tree::remove(scene, nodes, applied)?,
            Self::Replace { node, with } => tree::replace(scene, node, with, applied)?,
            Self::Rename { node, name } => tree::rename(scene, node, name, applied)?,
            Self::Move {
                node,
                parent,
                index,
            } => tree::reparent(scene, node, parent.as_deref(), *index, applied)?,
            Self::Place { node, placement } => node_at(scene, node)?.place(*placement),
            Self::SetActive { node, active } => node_at(scene, node)?.active = *active,
            Self::AddComponent { node, component } => {
                node_at(scene, node)?.components.push(component.clone());
            }
            Self::RemoveComponent { node, index } => {
                // Only to refuse an index that is not there.
                component_at(scene, node, *index)?;
                node_at(scene, node)?.components.remove(*index);
                references::forget_component(&mut scene.nodes, node, *index);
            }
            Self::ReplaceComponent {
                node,
                index,
                component,
            } => *component_at(scene, node, *index)? = component.clone(),
            Self::SetPair {
                first,
                second,
                meet,
            } => scene
                .matrix
                .set_pair(checked_row(*first)?, checked_row(*second)?, *meet),
            Self::SetCell {
                row,
                column,
                accepts,
            } => {
                let mask = &mut scene.matrix.rows[checked_row(*row)?];
                let bit = 1 << checked_row(*column)?;
                *mask = if *accepts { *mask | bit } else { *mask & !bit };
            }
            Self::NameGroup { row, name } => {
                name_group(&mut scene.matrix, checked_row(*row)?, name.as_deref())?;
            }
            Self::SetMatrix(matrix) => scene.matrix.clone_from(matrix),
            Self::SetName(name) => scene.name.clone_from(name),
            Self::SetSettings(settings) => scene.settings.clone_from(settings),
            Self::SetRules(rules) => scene.rules = *rules,
            Self::SetProbes(probes) => scene.probes.clone_from(probes),
            Self::SetKinds(kinds) => scene.kinds.clone_from(kinds),
            Self::SetBitNames(names) => scene.bit_names.clone_from(names),
            Self::SetPrefabs(prefabs) => scene.prefabs.clone_from(prefabs),
            Self::SetSpawnOnClick(names) => scene.spawn_on_click.clone_from(names),
            Self::SetHandlers(handlers) => scene.handlers.clone_from(handlers),
            Self::Several(edits) => {
                for edit in edits {
                    edit.change(scene, applied)?;
                }
            }
        }
        Ok(())
    }
}

fn node_at<'a>(scene: &'a mut Scene, path: &str) -> Result<&'a mut Node, Message> {
    find_mut(&mut scene.nodes, path).ok_or_else(|| msg!("scene-no-node", path = path))
}

fn component_at<'a>(
    scene: &'a mut Scene,
    path: &str,
    index: usize,
) -> Result<&'a mut Component, Message> {
    let components = &mut node_at(scene, path)?.components;
    components
        .get_mut(index)
        .ok_or_else(|| msg!("scene-no-component", path = path, index = index))
}

fn checked_row(row: usize) -> Result<usize, Message> {
    if row < limits::GROUPS {
        Ok(row)
    } else {
        Err(msg!("scene-too-many-groups"))
    }
}

fn name_group(matrix: &mut Matrix, row: usize, name: Option<&str>) -> Result<(), Message> {
    if row == 0 && name != matrix.names[0].as_deref() {
        return Err(msg!("scene-default-group-fixed"));
    }
    if let Some(name) = name {
        if name.trim().is_empty() {
            return Err(msg!("scene-group-unnamed"));
        }
        if matrix
            .named()
            .any(|(other, taken)| other != row && taken == name)
        {
            return Err(msg!("scene-group-name-taken", name = name));
        }
    }
    matrix.names[row] = name.map(str::to_owned);
    Ok(())
}
