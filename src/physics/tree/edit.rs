//! Hanging a leaf in the tree and taking it out, keeping the tree balanced.

use super::{NO_NODE, Node, Tree, descent::Turns};

/// How far up a repair goes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reach {
    Root,
    /// Above a branch that stays as it was, nothing changes, provided that none there leans.
    FirstUnchanged,
}

impl Tree {
    pub(super) fn attach(&mut self, leaf: u32, guess: Turns) {
        if self.root == NO_NODE {
            self.root = leaf;
            self.at_mut(leaf).parent = NO_NODE;
            return;
        }
        let landing = self.cheapest_landing(self.at(leaf).bounds, guess);
        let branch = self.hang_beside(landing.sibling, leaf);
        if landing.is_under_leaning || self.at(branch).leans {
            self.repair_above(leaf, Reach::Root);
        } else {
            self.repair_above(branch, Reach::FirstUnchanged);
        }
    }

    /// Returns the new branch that holds the two.
    #[inline(always)]
    pub(super) fn hang_beside(&mut self, sibling: u32, leaf: u32) -> u32 {
        let (branch, parent) = (self.allocate(), self.at(sibling).parent);
        self.replace_child(parent, sibling, branch);
        self.join(branch, [sibling, leaf]);
        branch
    }

    /// Returns roughly the way to where it hung.
    pub(super) fn detach(&mut self, leaf: u32) -> Turns {
        let branch = self.at(leaf).parent;
        if branch == NO_NODE {
            self.root = NO_NODE;
            return Turns::default();
        }
        let Node {
            children: [first, second],
            parent,
            ..
        } = *self.at(branch);
        // The leaf is one of the two children, and x ^ x = 0, so the XOR leaves its sibling.
        let sibling = first ^ second ^ leaf;
        self.replace_child(parent, branch, sibling);
        self.free.push(branch);
        self.repair_above(sibling, Reach::Root)
    }

    /// Fits the branches above a node to their children, and rotates those that lean. Returns the
    /// way that it came.
    #[inline(always)]
    pub(super) fn repair_above(&mut self, mut child: u32, reach: Reach) -> Turns {
        let mut turns = Turns::default();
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
            turns.add_above(branch.children[0] == child);
            if height.abs_diff(sibling.height) < 2 {
                let heights = [height, sibling.height];
                (child, bounds) = (index, bounds.union(sibling.bounds));
                let fitted = self.at_mut(index);
                fitted.fit(bounds, heights);
                height = fitted.height;
                let is_unchanged = (height == branch.height) & (bounds == branch.bounds);
                if reach == Reach::FirstUnchanged && is_unchanged {
                    break;
                }
            } else {
                child = self.rotate(index);
                Node { bounds, height, .. } = *self.at(child);
            }
            index = branch.parent;
        }
        turns
    }

    /// Lifts the branch's taller child above it, and returns that child.
    #[inline]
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
    pub(super) fn join(&mut self, branch: u32, children: [u32; 2]) {
        self.at_mut(branch).children = children;
        children
            .into_iter()
            .for_each(|child| self.at_mut(child).parent = branch);
        let (first, second) = (*self.at(children[0]), *self.at(children[1]));
        self.at_mut(branch).fit(
            first.bounds.union(second.bounds),
            [first.height, second.height],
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
