//! The ids that Creator saves with nodes, which outlast renaming and moving.

use std::collections::{HashMap, HashSet};

use super::graph::{Graph, Id};
use crate::scene::{Identity, stable_hash};

/// Of each node that the root reaches, and whose id no other has. Call it on a graph whose nodes are
/// known to form a tree.
pub fn identities_in(graph: &Graph) -> HashMap<Id, Identity> {
    let mut hashes = Vec::new();
    // Each with the hash of the instance that it is in, since all instances of a prefab have its ids.
    let mut waiting = Vec::from_iter(graph.top_nodes().into_iter().map(|top| (top, 0)));
    while let Some((id, mut instance)) = waiting.pop() {
        let node = graph.object(id);
        let info = graph.follow(node, "_prefab");
        let of_instance = graph.follow(info, "instance").text("fileId");
        let own_ids = [of_instance, node.text("_id"), info.text("fileId")];
        if let Some(own) = own_ids.into_iter().flatten().find(|own| !own.is_empty()) {
            let hash = stable_hash(&format!("{instance}/{own}"));
            hashes.push((id, hash));
            if of_instance.is_some() {
                instance = hash;
            }
        }
        waiting.extend(
            node.links("_children")
                .into_iter()
                .map(|child| (child, instance)),
        );
    }

    let mut seen = HashSet::new();
    let mut shared = HashSet::new();
    for &(_, hash) in &hashes {
        if !seen.insert(hash) {
            shared.insert(hash);
        }
    }
    hashes.retain(|(_, hash)| !shared.contains(hash));
    let identities = hashes.into_iter();
    identities
        .map(|(id, hash)| (id, Identity::Saved(hash)))
        .collect()
}
