//! The node tree as rows, and what each row says.

use std::{collections::HashMap, sync::Arc};

use crate::{
    frame::{Frame, NodeId},
    rules::Group,
    scene::{BodyType, ColliderShape, Component},
};

/// Which rows the user wants.
#[derive(Default)]
pub struct NodeFilter {
    /// Part of a node's name, or of the name of its group.
    pub search: String,
    pub physics_only: bool,
    /// The user's choices, by path. Any other node is unfolded if there is physics below it.
    pub unfolded: HashMap<Arc<str>, bool>,
}

impl NodeFilter {
    pub fn unfold_down_to(&mut self, frame: &Frame, node: NodeId) {
        for ancestor in frame.ancestry(node).skip(1) {
            self.unfolded
                .insert(frame.node(ancestor).path.clone(), true);
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NodeRow {
    pub node: NodeId,
    pub depth: usize,
    /// None if there is nothing to unfold.
    pub is_unfolded: Option<bool>,
    /// False for a node that is listed only because something below it matches.
    pub matches: bool,
}

#[derive(Clone, Copy, Default)]
struct NodeFacts {
    matches: bool,
    match_below: bool,
    physics_below: bool,
}

pub fn node_rows(frame: &Frame, filter: &NodeFilter) -> Vec<NodeRow> {
    let all_facts = facts_by_node(frame, filter);
    let is_searching = !filter.search.trim().is_empty();
    // Reversed, so that the first child comes off the stack first.
    let children_of = |node| frame.node(node).children.iter().rev().copied();
    let mut waiting: Vec<_> = children_of(NodeId::ROOT).map(|top| (top, 0)).collect();
    let mut rows = Vec::new();
    while let Some((node, depth)) = waiting.pop() {
        let facts = all_facts[usize::from(node)];
        let is_unfolded = if !facts.match_below {
            None
        } else if is_searching {
            Some(true)
        } else {
            let chosen = filter.unfolded.get(&frame.node(node).path).copied();
            Some(chosen.unwrap_or(facts.physics_below || depth == 0))
        };
        if facts.matches || facts.match_below {
            rows.push(NodeRow {
                node,
                depth,
                is_unfolded,
                matches: facts.matches,
            });
        }
        if is_unfolded == Some(true) {
            waiting.extend(children_of(node).map(|child| (child, depth + 1)));
        }
    }
    rows
}

fn facts_by_node(frame: &Frame, filter: &NodeFilter) -> Vec<NodeFacts> {
    let search = filter.search.trim().to_lowercase();
    let mut facts = vec![NodeFacts::default(); usize::from(frame.next_node())];
    // Children come before their parents, so that what is below a node is known by its turn.
    let nodes: Vec<NodeId> = frame.nodes().collect();
    for &id in nodes.iter().rev() {
        let has_physics = has_physics(frame, id);
        let is_found = search.is_empty() || is_named(frame, id, &search);
        facts[usize::from(id)].matches = is_found && (has_physics || !filter.physics_only);

        let own = facts[usize::from(id)];
        let parent_id = frame.node(id).parent.unwrap_or(NodeId::ROOT);
        let parent = &mut facts[usize::from(parent_id)];
        parent.match_below |= own.matches || own.match_below;
        parent.physics_below |= has_physics || own.physics_below;
    }
    facts
}

fn has_physics(frame: &Frame, node: NodeId) -> bool {
    frame.node(node).components.iter().any(|&id| {
        matches!(
            *frame.component(id).data,
            Component::Body(_) | Component::Collider(_) | Component::Joint(_)
        )
    })
}

/// Whether the node's name, or that of one of its groups, holds this lower-case text.
fn is_named(frame: &Frame, node: NodeId, search: &str) -> bool {
    let holds_search = |name: &str| name.to_lowercase().contains(search);
    let mut group_names = frame
        .colliders_of(node)
        .filter_map(|collider| frame.matrix().name(frame.group_of(collider)));
    holds_search(&frame.node(node).name) || group_names.any(holds_search)
}

/// What a node's icon shows: its first collider, or else whether it has a body.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NodeSymbol {
    RoundSensor,
    Sensor,
    Circle,
    Polygon,
    Box,
    Edge,
    BodyOnly,
    NoPhysics,
}

impl NodeSymbol {
    pub fn of(frame: &Frame, node: NodeId) -> Self {
        let Some(collider) = frame.colliders_of(node).find_map(|id| frame.collider(id)) else {
            return match frame.body_of(node) {
                Some(_) => Self::BodyOnly,
                None => Self::NoPhysics,
            };
        };
        if collider.sensor {
            return match collider.shape {
                ColliderShape::Circle { .. } => Self::RoundSensor,
                _ => Self::Sensor,
            };
        }
        match collider.shape {
            ColliderShape::Circle { .. } => Self::Circle,
            ColliderShape::Polygon { .. } => Self::Polygon,
            ColliderShape::Box { .. } | ColliderShape::EdgeBox { .. } => Self::Box,
            ColliderShape::Edge { .. } => Self::Edge,
        }
    }
}

pub struct NodeTooltip {
    pub path: String,
    pub facts: Vec<String>,
    /// That of its first collider, in an engine that has groups.
    pub group: Option<Group>,
}

impl NodeTooltip {
    pub fn of(frame: &Frame, node: NodeId) -> Self {
        let mut facts = Vec::new();
        if let Some(body) = frame.body_of(node).and_then(|id| frame.body(id)) {
            facts.push(match body.kind {
                BodyType::Static => tr!("nodes-static"),
                BodyType::Kinematic => tr!("nodes-kinematic"),
                BodyType::Dynamic => tr!("nodes-dynamic"),
                BodyType::Animated => tr!("nodes-animated"),
            });
        }
        if !frame.node(node).active_in_hierarchy {
            facts.push(tr!("nodes-inactive"));
        }
        let group = if frame.rules().filters_by_masks() {
            None
        } else {
            let first_collider = frame.colliders_of(node).next();
            first_collider.map(|collider| frame.group_of(collider))
        };
        Self {
            path: frame.node(node).path.to_string(),
            facts,
            group,
        }
    }
}
