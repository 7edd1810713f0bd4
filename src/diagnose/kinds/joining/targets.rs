//! Which nodes, and which of their colliders, a line of code means.

use std::collections::BTreeMap;

use crate::{
    diagnose::{
        findings::{IndexedNodeId, NodeIndex},
        kinds::{Inventory, collecting::address_of},
    },
    script::reading::{Act, ColliderPick, EntryPoint, Fact, NodeRef, Root, Site},
};

/// A collider that a line of code means.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct TargetCollider {
    pub node: IndexedNodeId,
    /// Its place in the inventory.
    pub member: usize,
}

/// The picked colliders of some nodes.
pub fn members_on(
    index: &NodeIndex<'_>,
    inventory: &Inventory,
    nodes: &[IndexedNodeId],
    pick: ColliderPick,
) -> Vec<TargetCollider> {
    let mut targets = Vec::new();
    for &node in nodes {
        for place in pick.places_in(index.nodes[node].node) {
            if let Some(member) = inventory.place_of(&address_of(index, node, place)) {
                targets.push(TargetCollider { node, member });
            }
        }
    }
    targets
}

/// The scripts' calls of `instantiate`.
pub struct Spawns<'a> {
    /// By the root of the prefab.
    pub by_prefab: BTreeMap<IndexedNodeId, Vec<&'a Fact>>,
    /// Reading could tell what each of them makes.
    pub are_all_known: bool,
}

impl<'a> Spawns<'a> {
    pub fn of(index: &NodeIndex<'a>) -> Self {
        let mut by_prefab = BTreeMap::<IndexedNodeId, Vec<&Fact>>::new();
        // A call may be reached in several ways, and one that tells its prefab is enough.
        let mut is_known = BTreeMap::<Site, bool>::new();
        for fact in &index.reading.facts {
            if let Act::Spawn(copy) = &fact.act {
                let roots = index.resolve(copy);
                *is_known.entry(fact.site).or_default() |= !roots.is_empty();
                for root in roots {
                    by_prefab.entry(root).or_default().push(fact);
                }
            }
        }
        Self {
            by_prefab,
            are_all_known: is_known.into_values().all(|is_known| is_known),
        }
    }

    /// The nodes that a fact means by `node`, with a guess where reading has lost track.
    pub fn nodes_meant(
        &self,
        index: &NodeIndex<'_>,
        fact: &Fact,
        node: &NodeRef,
    ) -> Vec<IndexedNodeId> {
        let mut nodes = index.resolve(node);
        let mut prefabs = Vec::new();
        for (&root, spawns) in &self.by_prefab {
            if spawns
                .iter()
                .any(|spawn| may_have_made(index, spawn, fact, node))
            {
                prefabs.push(root);
            }
        }
        // With several prefabs to choose from, a guess would make up kinds that the game does not
        // have.
        if let [root] = prefabs[..] {
            if node.steps.is_empty() {
                nodes.push(root);
            } else {
                nodes.extend(index.subtree(root));
            }
        }
        nodes
    }
}

/// Whether a node that reading has lost track of may be what this spawn made.
fn may_have_made(index: &NodeIndex<'_>, spawn: &Fact, fact: &Fact, node: &NodeRef) -> bool {
    let run = &index.reading.runs[fact.run];
    match node.root {
        // One that has been through a pool is taken to be whatever the same class spawns.
        Root::Pooled(_) => index.reading.runs[spawn.run].owner == run.owner,
        // Any other is what the same run spawns, but in a handler it may be what was touched.
        Root::Unknown => spawn.run == fact.run && !matches!(run.moment, EntryPoint::Callback(_)),
        _ => false,
    }
}
