//! What makes a node the same node, whatever its name and its place.

use std::{
    collections::HashMap,
    hash::{BuildHasher, RandomState},
};

use serde::{Deserialize, Serialize};

use super::Node;

const FNV_OFFSET_BASIS: u64 = 0xcbf2_9ce4_8422_2325;
const FNV_PRIME: u64 = 0x100_0000_01b3;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Identity {
    #[default]
    Unknown,
    /// A hash of the id that Creator saves, which every reading of the file gives again.
    Saved(u64),
    /// Given to a node without such an id. It lasts through edits, but the next reading of the file
    /// gives another.
    Read(u64),
    /// The user made the node.
    Made(u64),
}

/// A node's identity, as a field that is no part of its content: two nodes are equal whatever theirs
/// are.
#[derive(Clone, Copy, Debug, Default)]
pub struct NodeIdentity(pub Identity);

impl PartialEq for NodeIdentity {
    fn eq(&self, _other: &Self) -> bool {
        true
    }
}

/// FNV-1a, which unlike the standard hasher is the same in every release.
pub fn stable_hash(text: &str) -> u64 {
    let mut hash = FNV_OFFSET_BASIS;
    for byte in text.bytes() {
        hash = (hash ^ u64::from(byte)).wrapping_mul(FNV_PRIME);
    }
    hash
}

/// Random, since a recovery copy brings the numbers of one launch into another.
fn unused_number() -> u64 {
    RandomState::new().hash_one(())
}

/// Parents first, in the order of `walk`.
pub(super) fn each_node(nodes: &mut [Node], visit: &mut dyn FnMut(&mut Node)) {
    for node in nodes {
        visit(node);
        each_node(&mut node.children, visit);
    }
}

/// For nodes that have just been read.
pub fn fill_in_identities(nodes: &mut [Node]) {
    each_node(nodes, &mut |node| {
        if node.identity.0 == Identity::Unknown {
            node.identity.0 = Identity::Read(unused_number());
        }
    });
}

/// A copy is not its original.
pub(super) fn as_newly_made(node: &Node) -> Node {
    let mut copy = node.clone();
    each_node(std::slice::from_mut(&mut copy), &mut |node| {
        node.identity.0 = Identity::Made(unused_number());
    });
    copy
}

/// Takes them in the order of `walk`. Any nodes beyond the list keep their own.
pub fn set_identities(nodes: &mut [Node], identities: &[Identity]) {
    let mut identities = identities.iter();
    each_node(nodes, &mut |node| {
        if let Some(&identity) = identities.next() {
            node.identity.0 = identity;
        }
    });
}

pub fn replace_identities(nodes: &mut [Node], replacements: &HashMap<Identity, Identity>) {
    each_node(nodes, &mut |node| {
        if let Some(&identity) = replacements.get(&node.identity.0) {
            node.identity.0 = identity;
        }
    });
}
