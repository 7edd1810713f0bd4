//! The three states of a scene, with one key for each node that they have in common.

use std::collections::{HashMap, HashSet};

use super::tree::{Key, ROOT, Tree};
use crate::scene::{
    Identity, Scene,
    matching::{FlatNode, Matching},
};

pub struct Sides {
    pub base: Tree,
    pub ours: Tree,
    pub theirs: Tree,
    /// Nodes that may not be the ones that they are taken for in the file.
    pub guesses: HashSet<Key>,
}

impl Sides {
    /// A node of the base has its index there for a key, and new nodes have the numbers after those.
    pub fn new(base: &Scene, ours: &Scene, theirs: &Scene) -> Self {
        let to_ours = Matching::new(&base.nodes, &ours.nodes);
        let to_theirs = Matching::new(&base.nodes, &theirs.nodes).with_last_guesses();
        let base_keys = Vec::from_iter(0..to_ours.old.len());

        let mut our_keys = Vec::new();
        let mut added = Additions::default();
        for (index, flat) in to_ours.new.iter().enumerate() {
            let key = to_ours.origins[index].unwrap_or(base_keys.len() + index);
            our_keys.push(key);
            if to_ours.origins[index].is_none() {
                added.note(key, parent_key(flat, &our_keys), flat);
            }
        }
        let mut their_keys = Vec::new();
        for (index, flat) in to_theirs.new.iter().enumerate() {
            let key = to_theirs.origins[index]
                .or_else(|| added.take_twin(parent_key(flat, &their_keys), flat))
                .unwrap_or(base_keys.len() + our_keys.len() + index);
            their_keys.push(key);
        }
        let guesses = to_theirs.guesses.iter().map(|&index| their_keys[index]);
        Self {
            guesses: guesses.collect(),
            base: Tree::new(base, &to_ours.old, &base_keys),
            ours: Tree::new(ours, &to_ours.new, &our_keys),
            theirs: Tree::new(theirs, &to_theirs.new, &their_keys),
        }
    }
}

fn parent_key(flat: &FlatNode, keys: &[Key]) -> Key {
    flat.parent.map_or(ROOT, |parent| keys[parent])
}

/// The nodes that the user has added. The file may have them too, as when they have been made again
/// in Creator.
#[derive(Default)]
struct Additions<'a> {
    by_identity: HashMap<Identity, Key>,
    by_parent: HashMap<Key, Vec<(Key, &'a FlatNode<'a>)>>,
    taken: HashSet<Key>,
}

impl<'a> Additions<'a> {
    fn note(&mut self, key: Key, parent: Key, flat: &'a FlatNode<'a>) {
        if flat.node.identity.0 != Identity::Unknown {
            self.by_identity.insert(flat.node.identity.0, key);
        }
        self.by_parent.entry(parent).or_default().push((key, flat));
    }

    fn take_twin(&mut self, parent: Key, theirs: &FlatNode) -> Option<Key> {
        let same = self.by_identity.get(&theirs.node.identity.0).copied();
        let twin = same.or_else(|| self.namesake(parent, theirs))?;
        let is_free = self.taken.insert(twin);
        if is_free { Some(twin) } else { None }
    }

    fn namesake(&self, parent: Key, theirs: &FlatNode) -> Option<Key> {
        let mut namesakes = self.by_parent.get(&parent)?.clone();
        namesakes
            .retain(|(key, ours)| ours.node.name == theirs.node.name && !self.taken.contains(key));
        let at_same_place = namesakes
            .iter()
            .find(|(_, ours)| ours.node.placement() == theirs.node.placement());
        // In Creator the user names a node first and places it later. But two of our windows both
        // call their new boxes "Box", and those are two boxes.
        let is_from_creator = matches!(theirs.node.identity.0, Identity::Saved(_));
        // One that the user did not make came from the file before, and they have brought it back.
        let mut likely = namesakes.iter().filter(|(_, ours)| {
            is_from_creator || matches!(ours.node.identity.0, Identity::Read(_))
        });
        let found = at_same_place.or_else(|| likely.next());
        found.map(|(key, _)| *key)
    }
}
