//! The edits that building a level is made of, worked out from the selection.

use std::mem::discriminant;

use glam::DVec2 as Vec2;

use crate::{
    frame::{Action, NodeId},
    scene::{self, Component, Edit, Node, NodePath, Placement, Prefab},
    workspace::{Item, Workspace, merge},
};

impl Workspace {
    /// The document's node for one of the run's. A spawned node has none.
    pub fn saved_node(&self, id: NodeId) -> Option<(NodePath, &Node)> {
        let live = self.frame().find_node(id).filter(|live| !live.is_spawned)?;
        scene::find(&self.scene().nodes, &live.path).map(|node| (live.path.to_string(), node))
    }

    /// The selected nodes that the document holds, without those that are below another of them.
    pub fn selected_tops(&self) -> Vec<NodeId> {
        let all: std::collections::BTreeSet<_> = self.selected_nodes().into_iter().collect();
        let is_top = |id: &NodeId| {
            !self
                .frame()
                .ancestry(*id)
                .skip(1)
                .any(|above| all.contains(&above))
        };
        all.iter()
            .copied()
            .filter(is_top)
            .filter(|&id| !self.frame().node(id).is_spawned)
            .collect()
    }

    fn selected_paths(&self) -> Vec<NodePath> {
        self.selected_tops()
            .into_iter()
            .map(|id| self.frame().node(id).path.to_string())
            .collect()
    }

    /// A spawned node is destroyed in the run, since the document does not hold it.
    pub(super) fn delete_selection(&mut self) {
        let spawned: Vec<_> = self
            .selected_nodes()
            .into_iter()
            .filter(|&id| self.frame().node(id).is_spawned)
            .collect();
        spawned
            .into_iter()
            .for_each(|id| self.run.act(Action::Destroy(id)));
        self.edit(&self.deletion());
        self.selection.clear();
    }

    pub(super) fn select_all(&mut self) {
        let frame = self.frame();
        let is_physical =
            |id: &NodeId| frame.colliders_of(*id).next().is_some() || frame.body_of(*id).is_some();
        self.selection = frame.nodes().filter(is_physical).map(Item::Node).collect();
    }

    /// Of the selected nodes and probes.
    fn deletion(&self) -> Edit {
        let probes = self
            .scene()
            .probes
            .iter()
            .enumerate()
            .filter(|(index, _)| !self.is_selected(&Item::Probe(*index)));
        Edit::Several(vec![
            Edit::SetProbes(probes.map(|(_, probe)| probe.clone()).collect()),
            Edit::Remove {
                nodes: self.selected_paths(),
            },
        ])
    }

    pub(super) fn duplication(&self) -> Edit {
        Edit::Duplicate {
            nodes: self.selected_paths(),
        }
    }

    /// Keeps a copy of the selected node to spawn.
    pub(super) fn make_a_prefab(&mut self) {
        let Some(&id) = self.selected_nodes().last() else {
            return;
        };
        let node = self
            .saved_node(id)
            .map_or_else(|| self.frame().export(id), |(_, node)| node.clone());
        let (name, mut prefabs) = (node.name.clone(), self.scene().prefabs.clone());
        let mut root = Node {
            position: Vec2::ZERO,
            ..node
        };
        if self.frame().node(id).parent != Some(NodeId::ROOT) {
            // Its paths count from the top of the scene, which a prefab does not have.
            root.forget_references();
        }
        prefabs.retain(|prefab| prefab.name != name);
        prefabs.push(Prefab {
            name: name.clone(),
            root,
        });
        if self.edit(&Edit::SetPrefabs(prefabs)).is_some() {
            self.toast(msg!("editing-made-prefab", name = name));
        }
    }

    /// A name that no top node or probe has yet.
    pub fn unused_name(&self, stem: &str) -> String {
        let scene = self.scene();
        let is_taken = |name: &String| {
            scene.nodes.iter().any(|it| it.name == *name)
                || scene.probes.iter().any(|it| it.name == *name)
        };
        (1..)
            .map(|number| format!("{stem} {number}"))
            .find(|name| !is_taken(name))
            .unwrap_or_default()
    }

    /// Makes the change from `before` to `after` to the like component of each selected node,
    /// leaving the fields that it does not touch. `place` counts the node's components of that
    /// kind.
    pub fn spreading(&self, place: usize, before: &Component, after: &Component) -> Edit {
        let shape = |it: &Component| it.as_collider().map(|collider| collider.shape.clone());
        let edit = |(path, node): (NodePath, &Node)| {
            let mut alike = node
                .components
                .iter()
                .enumerate()
                .filter(|(_, it)| discriminant(*it) == discriminant(before));
            let (index, own) = alike.nth(place)?;
            let is_other_shape =
                shape(own).as_ref().map(discriminant) != shape(before).as_ref().map(discriminant);
            let component = merge::fields(before, own, after);
            (!is_other_shape || shape(before) == shape(after)).then_some(Edit::ReplaceComponent {
                node: path,
                index,
                component,
            })
        };
        Edit::Several(
            self.selected_nodes()
                .into_iter()
                .filter_map(|id| self.saved_node(id))
                .filter_map(edit)
                .collect(),
        )
    }

    /// Each number that differs between the two is given to every selected node.
    pub fn spreading_placement(&self, before: Placement, after: Placement) -> Edit {
        let pick =
            |own: Vec2, before: Vec2, after: Vec2| Vec2::select(before.cmpeq(after), own, after);
        let edit = |(path, node): (NodePath, &Node)| {
            let (position, scale) = (
                pick(node.position, before.position, after.position),
                pick(node.scale, before.scale, after.scale),
            );
            let angle = if before.angle == after.angle {
                node.angle
            } else {
                after.angle
            };
            Edit::Place {
                node: path,
                placement: Placement {
                    position,
                    angle,
                    scale,
                },
            }
        };
        Edit::Several(
            self.selected_nodes()
                .into_iter()
                .filter_map(|id| self.saved_node(id))
                .map(edit)
                .collect(),
        )
    }
}
