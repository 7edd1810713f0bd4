//! What Why can be asked about.

use crate::{
    view::item_name,
    workspace::{Item, Workspace},
};

const MOST_LISTED: usize = 200;

/// The prefabs, and then the nodes, that have a collider and whose names hold the search.
pub fn why_candidates(workspace: &Workspace, search: &str) -> Vec<Item> {
    let frame = workspace.frame();
    let mut prefabs = workspace.spawnable_names();
    if workspace.project().is_some() {
        let members = &workspace.collisions.kinds.inventory.members;
        prefabs.retain(|&file| members.iter().any(|member| member.address.file == *file));
    }
    let prefabs = prefabs.into_iter().cloned().map(Item::Prefab);
    let nodes = frame
        .nodes()
        .filter(|&node| frame.colliders_of(node).next().is_some())
        .map(Item::Node);

    let search = search.to_lowercase();
    let is_found = |item: &Item| item_name(workspace, item).to_lowercase().contains(&search);
    prefabs
        .chain(nodes)
        .filter(is_found)
        .take(MOST_LISTED)
        .collect()
}

/// A node is told from its namesakes by its group, where there are groups.
pub fn why_candidate_label(workspace: &Workspace, item: &Item) -> String {
    let frame = workspace.frame();
    let name = item_name(workspace, item);
    let Item::Node(node) = *item else {
        return tr!("why-prefab", name = name);
    };
    if !frame.rules().filters_by_masks()
        && let Some(collider) = frame.colliders_of(node).next()
    {
        let group = frame.matrix().label(frame.filtering_group(collider));
        return format!("{name} · {group}");
    }
    name
}
