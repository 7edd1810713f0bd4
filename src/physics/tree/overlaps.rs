//! Finding the leaves that overlap those that moved, in no particular order.
//!
//! When few have moved, each searches the tree. When many have, one sweep over all leaves from left
//! to right is faster.

use wide::{CmpLe, f32x4};

use super::{Tree, TreeNodeId};
use crate::physics::MOST_NEAR_PAIRS;

/// The sweep pays once more than one node in this many is a leaf that moved.
const NODES_FOR_EACH_MOVED: usize = 24;
/// How many boxes the sweep tests at once.
const BLOCK: usize = 16;
/// A sweep that needs more blocks than this for each moved leaf, as in a tall and narrow world, is
/// given up.
const BLOCKS_FOR_EACH_MOVED: usize = 150;

#[derive(Debug, Default)]
pub(in crate::physics) struct Overlaps {
    /// The lower number first. A pair may be listed twice.
    pairs: Vec<[TreeNodeId; 2]>,
    visits: Vec<u32>,
    has_moved: Vec<bool>,
    /// The left side of each leaf in the high half, and its number in the low half.
    order: Vec<u64>,
    /// Left, bottom and minus top of the leaves in that order, and then one block that overlaps
    /// nothing.
    sides: [Vec<f32>; 3],
}

impl Overlaps {
    /// It stops soon after [`MOST_NEAR_PAIRS`].
    pub fn find(
        &mut self,
        tree: &Tree,
        moved: &[TreeNodeId],
        may_sweep: bool,
    ) -> &[[TreeNodeId; 2]] {
        self.pairs.clear();
        let many_moved =
            moved.len() >= BLOCK && moved.len() * NODES_FOR_EACH_MOVED > tree.nodes.len();
        if !(may_sweep && many_moved && self.sweep(tree, moved)) {
            self.pairs.clear();
            for &leaf in moved {
                if self.pairs.len() > MOST_NEAR_PAIRS {
                    break;
                }
                self.search(tree, leaf);
            }
        }
        &self.pairs
    }

    /// Breadth first, and with no branch on a test's result, which the processor could not foresee.
    fn search(&mut self, tree: &Tree, leaf: TreeNodeId) {
        self.visits
            .resize(self.visits.len().max(tree.nodes.len() + 1), 0);
        let (area, visits) = (tree.at(leaf.0).bounds, &mut self.visits[..]);
        visits[0] = tree.root;
        let (mut done, mut count) = (0, 1);
        while done < count {
            let (other, node) = (TreeNodeId(visits[done]), tree.at(visits[done]));
            done += 1;
            if !node.is_leaf() {
                for child in node.children {
                    // The child is always written to the queue, but counted only if it overlaps.
                    // Otherwise the next write replaces it.
                    visits[count] = child;
                    count += usize::from(tree.at(child).bounds.overlaps(area));
                }
            } else if other != leaf {
                self.pairs.push([leaf.min(other), leaf.max(other)]);
            }
        }
    }

    /// Returns whether it got to the end.
    fn sweep(&mut self, tree: &Tree, moved: &[TreeNodeId]) -> bool {
        self.has_moved.clear();
        self.has_moved.resize(tree.nodes.len(), false);
        moved
            .iter()
            .for_each(|leaf| self.has_moved[leaf.index()] = true);
        self.sort_leaves(tree);

        let mut blocks_left = moved.len() * BLOCKS_FOR_EACH_MOVED;
        let leaf_at = |place: usize| TreeNodeId(self.order[place] as u32);
        for place in 0..self.order.len() {
            let leaf = leaf_at(place);
            let [_, bottom, minus_right, minus_top] = tree.at(leaf.0).bounds.sides_as_f32();
            // A later box overlaps this one if its left ≤ this right, its bottom ≤ this top, and
            // its top ≥ this bottom. The last is negated so that all three are ≤. The fourth side
            // follows from the sorting.
            let limits = [-minus_right, -minus_top, -bottom];
            let mut start = place + 1;
            while self.sides[0][start] <= limits[0] {
                let mut hits = within_limits(&self.sides, start, limits);
                while hits != 0 {
                    // The lowest set bit is the next hit. `f32` may have rounded a miss into a hit,
                    // so it is tested again exactly.
                    let other = leaf_at(start + hits.trailing_zeros() as usize);
                    if (self.has_moved[leaf.index()] | self.has_moved[other.index()])
                        && tree.leaves_overlap(leaf, other)
                    {
                        self.pairs.push([leaf.min(other), leaf.max(other)]);
                    }
                    // Clears the lowest set bit.
                    hits &= hits - 1;
                }
                if blocks_left == 0 || self.pairs.len() > MOST_NEAR_PAIRS {
                    return false;
                }
                (start, blocks_left) = (start + BLOCK, blocks_left - 1);
            }
        }
        true
    }

    /// Fills `order` and `sides`.
    fn sort_leaves(&mut self, tree: &Tree) {
        self.order.clear();
        self.order.resize(tree.nodes.len(), 0);
        let mut count = 0;
        for (index, node) in tree.nodes.iter().enumerate() {
            // Every node is written, but only a leaf is counted, so a branch is overwritten.
            self.order[count] =
                u64::from(sortable(node.bounds.sides_as_f32()[0])) << 32 | index as u64;
            count += usize::from(node.is_leaf());
        }
        self.order.truncate(count);
        self.order.sort_unstable();
        for (sides, side) in self.sides.iter_mut().zip([0, 1, 3]) {
            sides.clear();
            sides.extend(
                self.order
                    .iter()
                    .map(|&key| tree.at(key as u32).bounds.sides_as_f32()[side]),
            );
            sides.extend([f32::INFINITY; BLOCK]);
        }
    }
}

/// A bit for each box of the block at `start`, set if none of its three sides is above its limit.
#[inline(always)]
fn within_limits(sides: &[Vec<f32>; 3], start: usize, limits: [f32; 3]) -> u32 {
    let blocks = [
        &sides[0][start..][..BLOCK],
        &sides[1][start..][..BLOCK],
        &sides[2][start..][..BLOCK],
    ];
    let mut hits = 0;
    // Each lane is one box. `to_bitmask` packs four verdicts into four bits.
    for at in [0, 4, 8, 12] {
        let test = |side: usize| {
            let block = blocks[side];
            f32x4::new([block[at], block[at + 1], block[at + 2], block[at + 3]])
                .simd_le(f32x4::splat(limits[side]))
        };
        hits |= (test(0) & test(1) & test(2)).to_bitmask() << at;
    }
    hits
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
