//! Hanging a leaf in the tree and taking it out, keeping the tree balanced.

use super::{Bounds, NO_NODE, Node, Tree};

impl Tree {
    pub(super) fn attach(&mut self, leaf: u32) {
        if self.root == NO_NODE {
            self.root = leaf;
            self.at_mut(leaf).parent = NO_NODE;
            return;
        }
        let sibling = self.cheapest_sibling(self.at(leaf).bounds);
        let (branch, parent) = (self.allocate(), self.at(sibling).parent);
        self.replace_child(parent, sibling, branch);
        self.join(branch, [sibling, leaf]);
        self.rebalance(branch);
        self.repair_from(parent);
    }

    pub(super) fn detach(&mut self, leaf: u32) {
        let branch = self.at(leaf).parent;
        if branch == NO_NODE {
            self.root = NO_NODE;
            return;
        }
        let Node { children: [first, second], parent, .. } = *self.at(branch);
        self.replace_child(parent, branch, first ^ second ^ leaf);
        self.free.push(branch);
        self.repair_from(parent);
    }

    /// Goes down for as long as that adds less perimeter than a new branch here would.
    fn cheapest_sibling(&self, bounds: Bounds) -> u32 {
        let mut index = self.root;
        while !self.at(index).is_leaf() {
            let node = self.at(index);
            let combined = node.bounds.union(bounds).half_perimeter();
            let inherited = 2.0 * (combined - node.bounds.half_perimeter());
            let [first, second] = node.children.map(|child| {
                let child = self.at(child);
                let existing = if child.is_leaf() { 0.0 } else { child.bounds.half_perimeter() };
                child.bounds.union(bounds).half_perimeter() - existing + inherited
            });
            if 2.0 * combined < first && 2.0 * combined < second {
                break;
            }
            index = if first < second { node.children[0] } else { node.children[1] };
        }
        index
    }

    fn repair_from(&mut self, mut index: u32) {
        while index != NO_NODE {
            let parent = self.at(index).parent;
            self.rebalance(index);
            index = parent;
        }
    }

    /// Fits the branch to its children, and lifts one of them above it if that is much the taller.
    #[inline]
    fn rebalance(&mut self, branch: u32) {
        let Node { mut children, parent, height, .. } = *self.at(branch);
        let [first, second] = children.map(|child| self.at(child).height);
        if height < 2 || first.abs_diff(second) < 2 {
            return self.fit(branch, children);
        }
        let tall_side = usize::from(second > first);
        let lifted = children[tall_side];
        let [left, right] = self.at(lifted).children;
        let (taller, shorter) =
            if self.at(left).height > self.at(right).height { (left, right) } else { (right, left) };
        children[tall_side] = shorter;
        self.replace_child(parent, branch, lifted);
        self.join(branch, children);
        self.join(lifted, [branch, taller]);
    }

    #[inline]
    fn join(&mut self, branch: u32, children: [u32; 2]) {
        self.at_mut(branch).children = children;
        children.into_iter().for_each(|child| self.at_mut(child).parent = branch);
        self.fit(branch, children);
    }

    #[inline]
    fn fit(&mut self, branch: u32, children: [u32; 2]) {
        let [first, second] = children.map(|child| *self.at(child));
        let node = self.at_mut(branch);
        (node.bounds, node.height) = (first.bounds.union(second.bounds), 1 + first.height.max(second.height));
    }

    #[inline]
    fn replace_child(&mut self, parent: u32, old: u32, new: u32) {
        self.at_mut(new).parent = parent;
        if parent == NO_NODE {
            self.root = new;
        } else {
            let children = &mut self.at_mut(parent).children;
            children[usize::from(children[0] != old)] = new;
        }
    }
}
