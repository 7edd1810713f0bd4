//! Choosing where in the tree a leaf goes.

use std::hint::select_unpredictable;

use wide::f64x2;

use super::{Bounds, Node, Tree};

impl Tree {
    /// Goes down for as long as that adds less perimeter than a new branch here would.
    ///
    /// Sums of a few 32-bit sides are exact in 64 bits, so they may be taken in any order and ties are still ties.
    pub(super) fn cheapest_sibling(&self, bounds: Bounds) -> u32 {
        let (mut index, root) = (self.root, self.at(self.root));
        let (mut children, mut height) = (root.children, root.height);
        while height > 0 {
            let (first, second) = (self.at(children[0]), self.at(children[1]));
            let [first_cost, second_cost] = costs_under(first, second, bounds).to_array();
            let [size, _] = Bounds::half_perimeters(self.at(index).bounds, bounds).to_array();
            if (2.0 * size < first_cost) & (2.0 * size < second_cost) {
                break;
            }
            // The processor cannot foresee the turn, so both ways are read before it is taken.
            let goes_first = first_cost < second_cost;
            index = select_unpredictable(goes_first, children[0], children[1]);
            height = select_unpredictable(goes_first, first.height, second.height);
            children = [
                select_unpredictable(goes_first, first.children[0], second.children[0]),
                select_unpredictable(goes_first, first.children[1], second.children[1]),
            ];
        }
        index
    }
}

/// What each would add to the tree's half perimeters: a branch grows, and a leaf needs a whole new branch.
#[inline(always)]
fn costs_under(first: &Node, second: &Node, bounds: Bounds) -> f64x2 {
    let existing =
        Bounds::half_perimeters(first.bounds.if_so(!first.is_leaf()), second.bounds.if_so(!second.is_leaf()));
    Bounds::half_perimeters(first.bounds.union(bounds), second.bounds.union(bounds)) - existing
}
