//! Making nodes and components, and moving nodes about the tree.

use std::{collections::BTreeMap, sync::Arc};

use super::{HostEvent, Simulation, running::Running, transforms::Changes};
use crate::{
    frame::{ComponentId, LiveComponent, LiveNode, NodeId, Pose, Presence},
    rules::Verdict,
    scene::{Component, Node, limits, sibling_labels, walk},
};

/// Of all the nodes made in one run, since ids are not reused.
const NODES_IN_A_RUN: usize = 10 * limits::NODES;

impl Simulation {
    pub(super) fn add_node(
        &mut self,
        saved: &Node,
        made_with: (NodeId, Arc<str>),
        is_spawned: bool,
    ) -> NodeId {
        let id = self.frame.next_node();
        self.frame.nodes.push(LiveNode {
            name: saved.name.as_str().into(),
            path: made_with.1.clone(),
            parent: None,
            children: Vec::new(),
            components: Default::default(),
            active: saved.active,
            active_in_hierarchy: false,
            is_doomed: false,
            is_destroyed: false,
            is_spawned,
            prefab: saved.prefab.as_deref().map(Arc::from),
            made_with,
            saved_in: None,
            has_path: !is_spawned,
        });
        self.frame.poses.push(Pose::of(saved));
        self.pending.changes.push(Changes::ALL);
        id
    }

    fn add_component(
        &mut self,
        node: NodeId,
        data: Arc<Component>,
        link: Option<NodeId>,
    ) -> ComponentId {
        let id = self.frame.next_component();
        let last_collider = self.frame.nodes[node]
            .components
            .iter()
            .rev()
            .find(|&&id| self.frame.collider(id).is_some());
        self.frame.components.push(LiveComponent {
            node,
            data,
            is_on: false,
            is_loaded: false,
            is_destroyed: false,
            link,
            execution_order: 0,
            ordinal: last_collider.map_or(0, |&last| self.frame.components[last].ordinal + 1),
            state: Presence::Nothing,
        });
        self.frame.nodes[node].components.push(id);
        self.note_handlers(id);
        id
    }

    /// Returns the ids of `tops`, which have no parent yet.
    pub(super) fn add_trees(
        &mut self,
        tops: &[Node],
        file: Option<&str>,
        is_spawned: bool,
    ) -> Vec<NodeId> {
        let file = file.map(Arc::<str>::from);
        let (first, all) = (self.frame.next_node(), walk(tops));
        let ids: BTreeMap<&str, NodeId> = all
            .iter()
            .map(|(path, _)| path.as_str())
            .zip((first.0..).map(NodeId))
            .collect();
        let (mut top_ids, mut open) = (Vec::new(), Vec::<(NodeId, usize)>::new());
        for (path, saved) in &all {
            let id = self.add_node(saved, (first, path.as_str().into()), is_spawned);
            self.frame.nodes[id].saved_in.clone_from(&file);
            for component in &saved.components {
                let link = saved_link(component)
                    .and_then(|path| ids.get(path).copied().or_else(|| self.frame.node_at(path)));
                self.add_component(id, Arc::new(component.clone()), link);
            }
            while open
                .pop_if(|(_, children_left)| *children_left == 0)
                .is_some()
            {}
            match open.last_mut() {
                Some((parent, children_left)) => {
                    *children_left -= 1;
                    self.attach(id, Some(*parent));
                }
                None => top_ids.push(id),
            }
            open.push((id, saved.children.len()));
        }
        top_ids
    }

    pub(super) fn attach(&mut self, id: NodeId, parent: Option<NodeId>) {
        if let Some(old) = std::mem::replace(&mut self.frame.nodes[id].parent, parent) {
            self.frame.nodes[old].children.retain(|&child| child != id);
        }
        if let Some(parent) = parent {
            self.frame.nodes[parent].children.push(id);
        }
    }

    /// Gives a spawned node, and those below it, their paths from the siblings that they have now.
    pub(super) fn fix_paths(&mut self, top: NodeId) {
        let Some(parent) = self.frame.nodes[top].parent else {
            return;
        };
        let name = &self.frame.nodes[top].name;
        let namesakes: Vec<_> = self.frame.nodes[parent]
            .children
            .iter()
            .filter(|&&id| self.frame.nodes[id].name == *name)
            .collect();
        let label = match namesakes.iter().position(|&&id| id == top) {
            Some(place) if namesakes.len() > 1 => format!("{name}[{place}]"),
            _ => name.to_string(),
        };
        let path = if parent == NodeId::ROOT {
            label
        } else {
            format!("{}/{label}", self.frame.nodes[parent].path)
        };
        let mut waiting = vec![(top, path)];
        while let Some((id, path)) = waiting.pop() {
            if !self.frame.nodes[id].has_path {
                let children = &self.frame.nodes[id].children;
                let labels =
                    sibling_labels(children.iter().map(|&child| &*self.frame.nodes[child].name));
                waiting.extend(
                    children
                        .iter()
                        .zip(labels)
                        .map(|(&child, label)| (child, format!("{path}/{label}"))),
                );
                (self.frame.nodes[id].path, self.frame.nodes[id].has_path) = (path.into(), true);
            }
        }
    }

    pub(super) fn set_sibling_index(&mut self, id: NodeId, index: usize) {
        if let Some(parent) = self.frame.nodes[id].parent {
            let siblings = &mut self.frame.nodes[parent].children;
            siblings.retain(|&sibling| sibling != id);
            siblings.insert(index.min(siblings.len()), id);
        }
    }

    /// Whether the tree would be too deep with `id` under `parent`.
    fn is_too_deep(&self, id: NodeId, parent: NodeId) -> bool {
        let mut level = vec![id];
        for _ in self.frame.ancestry(parent).count()..=limits::NESTING {
            level = level
                .iter()
                .flat_map(|&id| self.frame.nodes[id].children.iter().copied())
                .collect();
            if level.is_empty() {
                return false;
            }
        }
        true
    }
}

fn saved_link(component: &Component) -> Option<&str> {
    match component {
        Component::Joint(joint) => joint.connected.as_deref(),
        Component::Widget(widget) => widget.target.as_deref(),
        _ => None,
    }
}

impl Running<'_> {
    pub fn create(&mut self, saved: &Node, parent: Option<NodeId>) -> Verdict {
        if self.sim.frame.nodes.len() > NODES_IN_A_RUN {
            return Verdict::OverLimit;
        }
        let nodes = std::slice::from_ref(saved);
        let first = self.sim.add_trees(nodes, saved.prefab.as_deref(), true)[0];
        self.tell(HostEvent::Created { first, nodes });
        self.set_parent(first, parent, false)
    }

    pub fn set_parent(&mut self, id: NodeId, parent: Option<NodeId>, keep_world: bool) -> Verdict {
        match parent {
            _ if self.sim.frame.nodes[id].parent == parent => return Verdict::Applied,
            _ if id == NodeId::ROOT => return Verdict::WouldContainItself,
            Some(parent) if self.sim.frame.find_node(parent).is_none() => return Verdict::Gone,
            Some(parent) if self.sim.frame.ancestry(parent).any(|above| above == id) => {
                return Verdict::WouldContainItself;
            }
            Some(parent) if self.sim.is_too_deep(id, parent) => return Verdict::OverLimit,
            _ => {}
        }
        let world = self.sim.frame.world_matrix(id);
        self.sim.attach(id, parent);
        if keep_world && let Some(inverse) = self.sim.frame.inverse_parent_matrix(id) {
            self.sim.frame.poses[id] = Pose::of_matrix(&(inverse * world));
        }
        self.sim.mark_changed(id, Changes::ALL);
        self.follow_activity(id)
    }

    pub fn add_component(&mut self, node: NodeId, data: Arc<Component>) -> Verdict {
        if self.sim.frame.components.len() > 4 * NODES_IN_A_RUN {
            return Verdict::OverLimit;
        }
        let link = saved_link(&data).and_then(|path| self.sim.frame.resolve(node, path));
        let id = self.sim.add_component(node, data, link);
        if self.sim.frame.nodes[node].active_in_hierarchy {
            self.start_components(vec![id])
        } else {
            Verdict::Applied
        }
    }

    /// New settings that hold at once, whatever the engine's own setters would need.
    pub fn replace(&mut self, id: ComponentId, data: &Component) -> Verdict {
        let (node, old) = (
            self.sim.frame.components[id].node,
            self.sim.frame.components[id].data.clone(),
        );
        if std::mem::discriminant(&*old) != std::mem::discriminant(data) {
            return Verdict::Gone;
        }
        let is_physical = matches!(
            data,
            Component::Body(_) | Component::Collider(_) | Component::Joint(_)
        );
        if is_physical && self.sim.frame.world.is_stepping() {
            return Verdict::WorldLocked;
        }
        if let (Component::Body(old), Component::Body(new)) = (&*old, data) {
            self.replace_body(id, old, new);
        }
        *self.sim.frame.data_mut(id) = data.clone();
        self.sim.frame.data_mut(id).set_enabled(old.is_enabled());
        if saved_link(&old) != saved_link(data) {
            self.sim.frame.components[id].link =
                saved_link(data).and_then(|path| self.sim.frame.resolve(node, path));
        }
        match (&*old, data) {
            (Component::Body(old), Component::Body(new))
                if (old.group, old.listens) != (new.group, new.listens) =>
            {
                self.rebuild_colliders_of(node);
            }
            (_, Component::Collider(_)) => {
                self.sim.note_handlers(id);
                self.rebuild_collider(id);
            }
            (_, Component::Joint(_)) => self.sim.rebuild_joint(id),
            (_, Component::Widget(_)) => self.sim.wake_widget(id),
            _ => {}
        }
        self.set_enabled(id, data.is_enabled())
    }
}
