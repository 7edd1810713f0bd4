//! Making nodes and components, and moving nodes about the tree.

use std::{collections::BTreeMap, iter::repeat_n, mem::discriminant, slice, sync::Arc};

use smallvec::SmallVec;

use super::{HostEvent, Simulation, running::Running, transforms::Changes};
use crate::{
    frame::{ComponentId, LiveComponent, LiveNode, NodeId, Pose, Presence},
    rules::{Verdict, WorldChange},
    scene::{Component, Node, limits, sibling_labels, walk},
};

impl Simulation {
    /// Adds the node alone, with no parent. `first` is the first of the nodes that are made with
    /// it, and `path` is its path among them.
    pub(super) fn add_node(
        &mut self,
        saved: &Node,
        first: NodeId,
        path: &str,
        is_spawned: bool,
    ) -> NodeId {
        let id = self.frame.next_node();
        let path = Arc::<str>::from(path);
        self.frame.nodes.push(LiveNode {
            name: saved.name.as_str().into(),
            path: path.clone(),
            parent: None,
            children: Vec::new(),
            components: SmallVec::new(),
            layer: saved.layer,
            active: saved.active,
            active_in_hierarchy: false,
            is_doomed: false,
            is_destroyed: false,
            is_spawned,
            prefab: saved.prefab.as_deref().map(Arc::from),
            made_with: (first, path),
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
        let frame = &mut self.frame;
        let id = frame.next_component();
        let mut siblings = frame.nodes[node].components.iter().copied();
        let mut ordinal = 0;
        if data.as_collider().is_some()
            && let Some(last) = siblings.rfind(|&sibling| frame.collider(sibling).is_some())
        {
            ordinal = frame.components[last].ordinal + 1;
        }
        frame.components.push(LiveComponent {
            node,
            data,
            is_on: false,
            is_loaded: false,
            is_destroyed: false,
            link,
            execution_order: 0,
            ordinal,
            state: Presence::Nothing,
        });
        frame.nodes[node].components.push(id);
        self.note_timed_handlers(id);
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
        let first = self.frame.next_node();
        let all = walk(tops);
        // The ids are known beforehand, so that a link can name a node that comes later.
        let paths = all.iter().map(|(path, _)| path.as_str());
        let ids: BTreeMap<&str, NodeId> = paths.zip((first.0..).map(NodeId)).collect();

        let mut top_ids = Vec::new();
        // The walk goes parents first. A parent is here once for each child that is still to come.
        let mut parents = Vec::new();
        for (path, saved) in &all {
            let id = self.add_node(saved, first, path, is_spawned);
            self.frame.nodes[id].saved_in.clone_from(&file);
            for component in &saved.components {
                let node_at = |path| ids.get(path).copied().or_else(|| self.frame.node_at(path));
                let link = saved_link(component).and_then(node_at);
                self.add_component(id, Arc::new(component.clone()), link);
            }
            match parents.pop() {
                Some(parent) => self.attach(id, Some(parent)),
                None => top_ids.push(id),
            }
            parents.extend(repeat_n(id, saved.children.len()));
        }
        top_ids
    }

    /// Makes the node its parent's last child, and nothing more.
    pub(super) fn attach(&mut self, id: NodeId, parent: Option<NodeId>) {
        let nodes = &mut self.frame.nodes;
        if let Some(old) = nodes[id].parent {
            nodes[old].children.retain(|&child| child != id);
        }
        nodes[id].parent = parent;
        if let Some(parent) = parent {
            nodes[parent].children.push(id);
        }
    }

    /// Gives a spawned node, and those below it, their paths from the siblings that they have now.
    pub(super) fn fix_paths(&mut self, top: NodeId) {
        let Some(parent) = self.frame.nodes[top].parent else {
            return;
        };
        let mut waiting = vec![(top, self.path_under(parent, top))];
        let nodes = &mut self.frame.nodes;
        while let Some((id, path)) = waiting.pop() {
            if nodes[id].has_path {
                continue;
            }
            let children = &nodes[id].children;
            let name_of = |&node: &NodeId| &*nodes[node].name;
            let child_names = |index: usize| {
                nodes[children[index]]
                    .children
                    .iter()
                    .map(name_of)
                    .collect()
            };
            let labels = sibling_labels(children.iter().map(name_of), child_names);
            for (&child, label) in children.iter().zip(labels) {
                waiting.push((child, format!("{path}/{label}")));
            }
            nodes[id].path = path.into();
            nodes[id].has_path = true;
        }
    }

    /// A child that shares its name with a sibling is told apart by its place among them.
    fn path_under(&self, parent: NodeId, child: NodeId) -> String {
        let nodes = &self.frame.nodes;
        let name = &nodes[child].name;
        let siblings = nodes[parent].children.iter().copied();
        let namesakes: Vec<_> = siblings.filter(|&id| nodes[id].name == *name).collect();
        let label = match namesakes.iter().position(|&id| id == child) {
            Some(place) if namesakes.len() > 1 => format!("{name}[{place}]"),
            _ => name.to_string(),
        };
        if parent == NodeId::ROOT {
            label
        } else {
            format!("{}/{label}", nodes[parent].path)
        }
    }

    pub(super) fn set_sibling_index(&mut self, id: NodeId, index: usize) {
        if let Some(parent) = self.frame.nodes[id].parent {
            let siblings = &mut self.frame.nodes[parent].children;
            siblings.retain(|&sibling| sibling != id);
            siblings.insert(index.min(siblings.len()), id);
        }
    }

    /// Why `id` can't go under `parent`, if it can't.
    fn objection_to_parent(&self, id: NodeId, parent: NodeId) -> Option<Verdict> {
        if self.frame.find_node(parent).is_none() {
            Some(Verdict::Gone)
        } else if self.frame.ancestry(parent).any(|above| above == id) {
            Some(Verdict::WouldContainItself)
        } else if self.is_too_deep(id, parent) {
            Some(Verdict::OverLimit)
        } else {
            None
        }
    }

    /// Whether the tree would be too deep with `id` under `parent`.
    fn is_too_deep(&self, id: NodeId, parent: NodeId) -> bool {
        let children_of = |&node: &NodeId| self.frame.nodes[node].children.iter().copied();
        // Goes down from the node one level at a time, for as many levels as there is room for.
        let mut level = vec![id];
        for _ in self.frame.ancestry(parent).count()..=limits::NESTING {
            level = level.iter().flat_map(children_of).collect();
            if level.is_empty() {
                return false;
            }
        }
        true
    }

    /// The node that a joint or a Widget on `node` refers to.
    fn resolve_link(&self, node: NodeId, data: &Component) -> Option<NodeId> {
        self.frame.resolve(node, saved_link(data)?)
    }
}

/// The path of a joint's other node, or of a Widget's target.
fn saved_link(component: &Component) -> Option<&str> {
    match component {
        Component::Joint(joint) => joint.connected.as_deref(),
        Component::Widget(widget) => widget.target.as_deref(),
        _ => None,
    }
}

impl Running<'_> {
    pub fn create(&mut self, saved: &Node, parent: Option<NodeId>) -> Verdict {
        let nodes = slice::from_ref(saved);
        let first = self.sim.add_trees(nodes, saved.prefab.as_deref(), true)[0];
        self.tell(HostEvent::Created { first, nodes });
        self.set_parent(first, parent, false)
    }

    pub fn set_parent(&mut self, id: NodeId, parent: Option<NodeId>, keep_world: bool) -> Verdict {
        let sim = &mut *self.sim;
        if sim.frame.nodes[id].parent == parent {
            return Verdict::Applied;
        }
        if id == NodeId::ROOT {
            return Verdict::WouldContainItself;
        }
        if let Some(parent) = parent
            && let Some(objection) = sim.objection_to_parent(id, parent)
        {
            return objection;
        }
        let world_matrix = sim.frame.world_matrix(id);
        sim.attach(id, parent);
        if keep_world && let Some(inverse) = sim.frame.inverse_parent_matrix(id) {
            sim.frame.poses[id] = Pose::of_matrix(&(inverse * world_matrix));
        }
        sim.mark_changed(id, Changes::ALL);
        self.follow_activity(id)
    }

    pub fn add_component(&mut self, node: NodeId, data: Arc<Component>) -> Verdict {
        let link = self.sim.resolve_link(node, &data);
        let id = self.sim.add_component(node, data, link);
        if self.sim.frame.nodes[node].active_in_hierarchy {
            self.start_components(vec![id])
        } else {
            Verdict::Applied
        }
    }

    /// New settings that hold at once, whatever the engine's own setters would need.
    pub fn replace(&mut self, id: ComponentId, new: &Component) -> Verdict {
        let component = &self.sim.frame.components[id];
        let node = component.node;
        let old = component.data.clone();
        if discriminant(&*old) != discriminant(new) {
            return Verdict::Gone;
        }
        if let Component::Body(_) | Component::Collider(_) | Component::Joint(_) = new {
            let verdict = self.sim.verdict_on(WorldChange::RebuildFixtures);
            if verdict.throws() {
                return verdict;
            }
        }
        if let (Component::Body(old), Component::Body(new)) = (&*old, new) {
            self.replace_body(id, old, new);
        }

        // The switch keeps its old state until the end, where changing it has its usual effects.
        let data = self.sim.frame.data_mut(id);
        *data = new.clone();
        data.set_enabled(old.is_enabled());
        if saved_link(&old) != saved_link(new) {
            self.sim.frame.components[id].link = self.sim.resolve_link(node, new);
        }

        match (&*old, new) {
            (Component::Body(old), Component::Body(new))
                if old.group != new.group || old.listens != new.listens =>
            {
                self.rebuild_colliders_of(node);
            }
            (_, Component::Collider(_)) => {
                self.sim.note_timed_handlers(id);
                self.rebuild_collider(id);
            }
            (_, Component::Joint(_)) => {
                self.rebuild_joint(id);
            }
            (_, Component::Widget(_)) => self.sim.wake_widget(id),
            _ => {}
        }
        self.set_enabled(id, new.is_enabled())
    }
}
