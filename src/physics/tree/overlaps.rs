//! Finding the leaves that overlap those that moved, in no particular order.
//!
//! When few have moved, each searches the tree. When many have, one sweep over all leaves from left
//! to right is faster.

use wide::{CmpLe, f32x4};

use super::{Tree, TreeNodeId, leaf_order::LeafOrder};
use crate::physics::{MOST_NEAR_PAIRS, lists::push_if};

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
    order: LeafOrder,
    /// Left, bottom, minus right and minus top of the leaves in that order, and then one block that
    /// overlaps nothing.
    sides: [Vec<f32>; 4],
    blocks: Vec<Block>,
}

/// The leaves from `start` on that may overlap the one at `place`, as a bit for each.
#[derive(Clone, Copy, Debug)]
struct Block {
    place: u32,
    start: u32,
    hits: u32,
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
        self.sort_leaves(tree);
        if !self.list_blocks_with_hits(moved.len() * BLOCKS_FOR_EACH_MOVED) {
            return false;
        }
        self.has_moved.clear();
        self.has_moved.resize(tree.nodes.len(), false);
        for leaf in moved {
            self.has_moved[leaf.index()] = true;
        }
        let leaf_at = |place: u32| self.order.leaf_at(place as usize);
        for block in &self.blocks {
            let leaf = leaf_at(block.place);
            let mut hits = block.hits;
            while hits != 0 {
                // The lowest set bit is the next hit. `f32` may have rounded a miss into a hit, so
                // it is tested again exactly.
                let other = leaf_at(block.start + hits.trailing_zeros());
                let has_moved = self.has_moved[leaf.index()] | self.has_moved[other.index()];
                let pair = [leaf.min(other), leaf.max(other)];
                push_if(
                    &mut self.pairs,
                    pair,
                    has_moved & tree.leaves_overlap(leaf, other),
                );
                // Clears the lowest set bit.
                hits &= hits - 1;
            }
            if self.pairs.len() > MOST_NEAR_PAIRS {
                return false;
            }
        }
        true
    }

    /// Fills `blocks`. False if that would take more than so many tests.
    fn list_blocks_with_hits(&mut self, mut tests_left: usize) -> bool {
        self.blocks.clear();
        // Of one length that the compiler knows, so that one check of an index serves all.
        let length = self.order.len() + BLOCK;
        let [lefts, bottoms, minus_rights, minus_tops] =
            self.sides.each_ref().map(|sides| &sides[..length]);
        for place in 0..self.order.len() {
            // A later box overlaps this one if its left ≤ this right, its bottom ≤ this top, and
            // its top ≥ this bottom. The last is negated so that all three are ≤. The fourth side
            // follows from the sorting.
            let limits = [-minus_rights[place], -minus_tops[place], -bottoms[place]];
            let mut start = place + 1;
            while lefts[start] <= limits[0] {
                let block = Block {
                    place: place as u32,
                    start: start as u32,
                    hits: within_limits([lefts, bottoms, minus_tops], start, limits),
                };
                push_if(&mut self.blocks, block, block.hits != 0);
                if tests_left == 0 {
                    return false;
                }
                tests_left -= 1;
                start += BLOCK;
            }
        }
        true
    }

    /// Fills `order` and `sides`.
    fn sort_leaves(&mut self, tree: &Tree) {
        self.order.update(tree);
        for sides in &mut self.sides {
            sides.clear();
            sides.resize(self.order.len() + BLOCK, f32::INFINITY);
        }
        for place in 0..self.order.len() {
            let of_leaf = tree.at(self.order.leaf_at(place).0).bounds.sides_as_f32();
            for (sides, side) in self.sides.iter_mut().zip(of_leaf) {
                sides[place] = side;
            }
        }
    }
}

/// A bit for each box of the block at `start`, set if none of its three sides is above its limit.
#[inline(always)]
fn within_limits(sides: [&[f32]; 3], start: usize, limits: [f32; 3]) -> u32 {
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
