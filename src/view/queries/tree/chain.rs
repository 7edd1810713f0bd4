//! The boxes that hold one collider, from its own leaf up to the root.

use super::{
    contents::{brief_tree_node_name, leaf_name},
    tree_node_bounds, tree_node_name,
};
use crate::{
    frame::ComponentId,
    geometry::Aabb,
    physics::FixtureId,
    workspace::{Item, Workspace},
};

pub struct Chain {
    pub fixture: FixtureId,
    /// "10 boxes hold Brick".
    pub title: String,
    /// The leaf first, and the root last.
    pub links: Vec<ChainLink>,
    /// The selection has other leaves too, each with a chain of its own.
    pub has_other_pieces: bool,
}

pub struct ChainLink {
    pub level: usize,
    /// In pixels.
    pub bounds: Aabb,
    /// What it holds.
    pub name: String,
    /// For the scene, with the level in front.
    pub label: String,
    pub size: String,
}

impl Chain {
    pub fn exists_for_selection(workspace: &Workspace) -> bool {
        !selected_leaves(workspace).is_empty()
    }

    /// None unless just one thing is selected, and it is in the tree. `piece` counts round and
    /// round its leaves.
    pub fn of_selection(workspace: &Workspace, piece: usize) -> Option<Self> {
        let frame = workspace.frame();
        let leaves = selected_leaves(workspace);
        let fixture = leaves[piece.checked_rem(leaves.len())?];
        let own_name = leaf_name(workspace, fixture);
        let nodes = frame.world().tree_nodes_holding(fixture);

        let mut links = Vec::new();
        for (index, &id) in nodes.iter().enumerate() {
            let level = nodes.len() - 1 - index;
            let mut name = tree_node_name(workspace, id);
            let mut brief = brief_tree_node_name(workspace, id);
            if index == 0 {
                name = tr!("tree-own-box", name = name);
                brief.clone_from(&name);
            } else if level == 0 {
                name = tr!("tree-root", contents = name);
                brief = tr!("tree-root", contents = brief);
            }
            let bounds = tree_node_bounds(frame, id);
            let size = bounds.size().max(Default::default());
            links.push(ChainLink {
                level,
                bounds,
                name,
                label: tr!("tree-link", level = level, contents = brief),
                size: format!("{:.0} × {:.0}", size.x, size.y),
            });
        }
        Some(Self {
            fixture,
            title: tr!("tree-chain", count = links.len(), name = own_name),
            links,
            has_other_pieces: leaves.len() > 1,
        })
    }
}

fn selected_leaves(workspace: &Workspace) -> Vec<FixtureId> {
    let frame = workspace.frame();
    let [item] = &workspace.selection[..] else {
        return Vec::new();
    };
    let Some(node) = workspace.node_of(item) else {
        return Vec::new();
    };
    let colliders: Vec<ComponentId> = match *item {
        Item::Collider(collider) => vec![collider],
        _ => frame.colliders_of(node).collect(),
    };
    let mut leaves = Vec::new();
    for collider in colliders {
        leaves.extend(frame.fixtures_of(collider));
    }
    leaves.retain(|&fixture| frame.world().fat_box(fixture).is_some());
    leaves
}
