//! Choosing where in the tree a leaf goes.

use std::hint::select_unpredictable;

use wide::f64x2;

use super::{Bounds, Tree};

/// A guess at the way down from the root: a bit for each turn, set for the first child, with the
/// topmost turn in the lowest bit.
///
/// Each turn of a descent waits for the arithmetic of the one before. With a guess the processor
/// can run ahead, and check many turns at once. A wrong guess costs time and changes nothing.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Turns(u64);

impl Turns {
    #[inline]
    pub fn add_above(&mut self, is_first: bool) {
        self.0 = self.0 << 1 | u64::from(is_first);
    }

    #[inline]
    fn take_next(&mut self) -> bool {
        let is_first = self.0 & 1 == 1;
        self.0 >>= 1;
        is_first
    }
}

/// Where a leaf is to hang.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Landing {
    pub sibling: u32,
    /// Whether a branch on the way down to it leans.
    pub is_under_leaning: bool,
}

impl Tree {
    /// Goes down for as long as that adds less perimeter than a new branch here would.
    pub(super) fn cheapest_landing(&self, bounds: Bounds, mut guess: Turns) -> Landing {
        let mut here = Landing {
            sibling: self.root,
            is_under_leaning: false,
        };
        // The first loop follows the guess, and the second goes on from where that was wrong.
        loop {
            let Some(goes_first) = self.turn(here.sibling, bounds) else {
                return here;
            };
            let guessed_first = guess.take_next();
            if goes_first != guessed_first {
                here = self.below(here, goes_first);
                break;
            }
            here = self.below(here, guessed_first);
        }
        while let Some(goes_first) = self.turn(here.sibling, bounds) {
            here = self.below(here, goes_first);
        }
        here
    }

    #[inline(always)]
    fn below(&self, above: Landing, goes_first: bool) -> Landing {
        let branch = self.at(above.sibling);
        Landing {
            sibling: select_unpredictable(goes_first, branch.children[0], branch.children[1]),
            is_under_leaning: above.is_under_leaning | branch.leans,
        }
    }

    /// Whether the leaf goes on to the first child. None if it stops here.
    ///
    /// Like shapes tie often, and rounding then picks the way. So the sums are taken in the
    /// engine's order.
    #[inline(always)]
    fn turn(&self, index: u32, bounds: Bounds) -> Option<bool> {
        let node = self.at(index);
        if node.is_leaf() {
            return None;
        }
        // Costs are in half perimeters. Stopping makes a branch round this node and the leaf.
        // Going on makes this node grow, and then a child: a branch by what is new, and a leaf,
        // which needs a whole new branch, by all of it.
        let joined = node.bounds.union(bounds).half_perimeter();
        let cost_here = 2.0 * joined;
        let growth = 2.0 * (joined - node.half_perimeter);
        let (first, second) = (self.at(node.children[0]), self.at(node.children[1]));
        let children_joined =
            Bounds::half_perimeters(first.bounds.union(bounds), second.bounds.union(bounds));
        let children_now = f64x2::new([first.half_perimeter, second.half_perimeter]);
        let [first_cost, second_cost] = (children_joined - children_now + growth).to_array();
        if (cost_here < first_cost) & (cost_here < second_cost) {
            return None;
        }
        Some(first_cost < second_cost)
    }
}
