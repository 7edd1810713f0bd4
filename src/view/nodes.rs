//! The node tree as rows.

use std::collections::HashMap;

use crate::{
    frame::{Frame, NodeId},
    scene::Component,
};

/// Which rows the user wants.
#[derive(Default)]
pub struct NodeFilter {
    /// Part of a node's name, or of the name of its group.
    pub search: String,
    pub physics_only: bool,
    /// The user's choices, by path. Any other node is unfolded if there is physics below it.
    pub unfolded: HashMap<std::sync::Arc<str>, bool>,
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
struct Facts {
    matches: bool,
    match_below: bool,
    physics_below: bool,
}

pub fn node_rows(frame: &Frame, filter: &NodeFilter) -> Vec<NodeRow> {
    let facts = facts(frame, filter);
    let is_searching = !filter.search.trim().is_empty();
    let children_of = |node| frame.node(node).children.iter().rev().copied();
    let mut waiting: Vec<_> = children_of(NodeId::ROOT).map(|top| (top, 0)).collect();
    let mut rows = Vec::new();
    while let Some((node, depth)) = waiting.pop() {
        let Facts {
            matches,
            match_below,
            physics_below,
        } = facts[usize::from(node)];
        let chosen = || filter.unfolded.get(&frame.node(node).path).copied();
        let is_unfolded =
            match_below.then(|| is_searching || chosen().unwrap_or(physics_below || depth == 0));
        if matches || match_below {
            rows.push(NodeRow {
                node,
                depth,
                is_unfolded,
                matches,
            });
        }
        if is_unfolded == Some(true) {
            waiting.extend(children_of(node).map(|child| (child, depth + 1)));
        }
    }
    rows
}

/// By node id.
fn facts(frame: &Frame, filter: &NodeFilter) -> Vec<Facts> {
    let search = filter.search.trim().to_lowercase();
    let holds = |name: &str| name.to_lowercase().contains(&search);
    let is_physics = |data: &Component| {
        matches!(
            data,
            Component::Body(_) | Component::Collider(_) | Component::Joint(_)
        )
    };
    let mut facts = vec![Facts::default(); usize::from(frame.next_node())];
    for id in frame.nodes().collect::<Vec<_>>().into_iter().rev() {
        let node = frame.node(id);
        let has_physics = node
            .components
            .iter()
            .any(|&id| is_physics(&frame.component(id).data));
        let mut groups = frame
            .colliders_of(id)
            .filter_map(|it| frame.matrix().name(frame.group_of(it)));
        let is_found = search.is_empty() || holds(&node.name) || groups.any(holds);
        facts[usize::from(id)].matches = is_found && (has_physics || !filter.physics_only);
        let own = facts[usize::from(id)];
        let parent = &mut facts[usize::from(node.parent.unwrap_or(NodeId::ROOT))];
        parent.match_below |= own.matches || own.match_below;
        parent.physics_below |= has_physics || own.physics_below;
    }
    facts
}
