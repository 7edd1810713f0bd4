//! Hanging a leaf in the tree and taking it out, keeping the tree balanced.

use super::{NO_NODE, Node, Tree};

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
        self.repair_above(leaf);
    }

    pub(super) fn detach(&mut self, leaf: u32) {
        let branch = self.at(leaf).parent;
        if branch == NO_NODE {
            self.root = NO_NODE;
            return;
        }
        let Node {
            children: [first, second],
            parent,
            ..
        } = *self.at(branch);
        // The leaf is one of the two children, and x ^ x = 0, so the XOR leaves its sibling.
        self.replace_child(parent, branch, first ^ second ^ leaf);
        self.free.push(branch);
        self.repair_above(first ^ second ^ leaf);
    }

    /// Fits each branch up to the root to its children, and rotates those that lean.
    #[inline(always)]
    fn repair_above(&mut self, mut child: u32) {
        let Node {
            mut bounds,
            mut height,
            parent: mut index,
            ..
        } = *self.at(child);
        // The root's parent is `NO_NODE`, which is out of range and so ends the loop.
        while let Some(&branch) = self.nodes.get(index as usize) {
            // XOR cancels `child` out of the two children, with no branch on which of them it is.
            let sibling = self.at(branch.children[0] ^ branch.children[1] ^ child);
            if height.abs_diff(sibling.height) < 2 || branch.height < 2 {
                (child, bounds, height) = (
                    index,
                    bounds.union(sibling.bounds),
                    1 + height.max(sibling.height),
                );
                let fitted = self.at_mut(index);
                (fitted.bounds, fitted.height) = (bounds, height);
            } else {
                child = self.rotate(index);
                Node { bounds, height, .. } = *self.at(child);
            }
            index = branch.parent;
        }
    }

    /// Lifts the branch's taller child above it, and returns that child.
    fn rotate(&mut self, branch: u32) -> u32 {
        let Node {
            mut children,
            parent,
            ..
        } = *self.at(branch);
        let (first, second) = (self.at(children[0]).height, self.at(children[1]).height);
        // The lifted node keeps its taller child, and hands the shorter one down to `branch`.
        let tall_side = usize::from(second > first);
        let lifted = children[tall_side];
        let [left, right] = self.at(lifted).children;
        let (taller, shorter) = if self.at(left).height > self.at(right).height {
            (left, right)
        } else {
            (right, left)
        };
        children[tall_side] = shorter;
        self.replace_child(parent, branch, lifted);
        self.join(branch, children);
        self.join(lifted, [branch, taller]);
        lifted
    }

    #[inline]
    fn join(&mut self, branch: u32, children: [u32; 2]) {
        self.at_mut(branch).children = children;
        children
            .into_iter()
            .for_each(|child| self.at_mut(child).parent = branch);
        let (first, second) = (*self.at(children[0]), *self.at(children[1]));
        let node = self.at_mut(branch);
        (node.bounds, node.height) = (
            first.bounds.union(second.bounds),
            1 + first.height.max(second.height),
        );
    }

    #[inline]
    fn replace_child(&mut self, parent: u32, old: u32, new: u32) {
        self.at_mut(new).parent = parent;
        if parent == NO_NODE {
            self.root = new;
        } else {
            let children = &mut self.at_mut(parent).children;
            // Index 0 if the first child is `old`, and otherwise 1.
            children[usize::from(children[0] != old)] = new;
        }
    }
}
