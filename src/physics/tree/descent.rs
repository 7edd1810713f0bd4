//! Choosing where in the tree a leaf goes.

use std::hint::select_unpredictable;

use super::{Bounds, Node, Tree};

impl Tree {
    /// Goes down for as long as that adds less perimeter than a new branch here would.
    ///
    /// Like shapes tie often, and rounding then picks the way. So the sums are taken in the
    /// engine's order.
    pub(super) fn cheapest_sibling(&self, bounds: Bounds) -> u32 {
        let (mut index, root) = (self.root, self.at(self.root));
        let (mut children, mut height) = (root.children, root.height);
        while height > 0 {
            let (first, second) = (self.at(children[0]), self.at(children[1]));
            let here = self.at(index).bounds;
            let joined = here.union(bounds).half_perimeter();
            // Costs are in half perimeters. Stopping makes a branch round this node and the leaf.
            // Going on makes this node grow, besides what it costs further down.
            let (cost_here, growth) = (2.0 * joined, 2.0 * (joined - here.half_perimeter()));
            let (first_cost, second_cost) = (
                cost_under(first, bounds) + growth,
                cost_under(second, bounds) + growth,
            );
            if (cost_here < first_cost) & (cost_here < second_cost) {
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

/// What it would add to the tree's half perimeters: a branch grows, and a leaf needs a whole new
/// branch.
#[inline(always)]
fn cost_under(node: &Node, bounds: Bounds) -> f64 {
    // Negating 1 gives all one bits, so the `&` keeps a branch's own half perimeter and turns a
    // leaf's into 0.0, with no jump to mispredict.
    let is_branch = u64::from(!node.is_leaf()).wrapping_neg();
    node.bounds.union(bounds).half_perimeter()
        - f64::from_bits(node.bounds.half_perimeter().to_bits() & is_branch)
}
