//! All leaves, from left to right by their left sides.
//!
//! Few change places in one step, so mending the last order costs less than sorting afresh.

use super::{Tree, TreeNodeId};
use crate::physics::lists::push_if;

/// Mending is given up once the leaves have moved by more places than this on average.
const MOST_PLACES: usize = 8;

/// Each has a leaf's left side in its high half, and its number in its low half.
#[derive(Debug, Default)]
pub(super) struct LeafOrder(Vec<u64>);

impl LeafOrder {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    #[inline]
    pub fn leaf_at(&self, place: usize) -> TreeNodeId {
        TreeNodeId(self.0[place] as u32)
    }

    /// The outcome does not depend on the order that it had.
    pub fn update(&mut self, tree: &Tree) {
        if !self.mend(tree) {
            self.sort_afresh(tree);
        }
    }

    /// An insertion sort. False if the tree has other leaves now, or they have moved too far.
    fn mend(&mut self, tree: &Tree) -> bool {
        if self.0.len() != tree.leaf_count() {
            return false;
        }
        for key in &mut self.0 {
            let index = *key as u32;
            if !tree
                .nodes
                .get(index as usize)
                .is_some_and(|node| node.is_leaf())
            {
                return false;
            }
            *key = key_of(tree, index);
        }
        let mut places_moved = 0;
        for from in 1..self.0.len() {
            let key = self.0[from];
            let mut to = from;
            while to > 0 && self.0[to - 1] > key {
                self.0[to] = self.0[to - 1];
                to -= 1;
            }
            self.0[to] = key;
            places_moved += from - to;
            if places_moved > MOST_PLACES * self.0.len() {
                return false;
            }
        }
        true
    }

    fn sort_afresh(&mut self, tree: &Tree) {
        self.0.clear();
        for (index, node) in tree.nodes.iter().enumerate() {
            push_if(&mut self.0, key_of(tree, index as u32), node.is_leaf());
        }
        self.0.sort_unstable();
    }
}

#[inline]
fn key_of(tree: &Tree, index: u32) -> u64 {
    let [left, ..] = tree.at(index).bounds.sides_as_f32();
    u64::from(sortable(left)) << 32 | u64::from(index)
}

/// Bits that sort as the number does. A float is a sign and a magnitude, so negative ones are
/// inverted to reverse their order, and the others get the top bit to come after them.
fn sortable(number: f32) -> u32 {
    let bits = number.to_bits();
    if number.is_sign_negative() {
        !bits
    } else {
        bits | 1 << 31
    }
}
