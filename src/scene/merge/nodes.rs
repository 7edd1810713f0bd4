//! The user's edits of the nodes, made again on the file's.

use super::{
    Clash, Merging, Subject,
    tree::{Key, ROOT, Tree, keys_named_by},
    values::ThreeWay,
};
use crate::scene::Node;

impl Merging<'_> {
    /// Additions come first, since a change may refer to a new node or move a node under it.
    /// Removals come last, when what was moved out of a removed node has left it.
    pub(super) fn merge_nodes(&mut self) {
        let sides = self.sides;
        let our_keys = sides.ours.subtree(ROOT);
        let (kept, added): (Vec<Key>, Vec<Key>) =
            our_keys.iter().partition(|&&key| sides.base.has(key));
        for &key in &added {
            self.add(key);
        }
        for &key in &added {
            self.check_references_of_addition(key);
        }
        for &key in &kept[1..] {
            self.change(key);
        }
        for &key in &kept {
            self.reorder_children(key);
        }
        // What is new under a parent follows its neighbour, who may have moved since.
        for &key in &our_keys[1..] {
            let parent_in = |tree: &Tree| tree.entries.get(&key).map(|entry| entry.parent);
            let parent = parent_in(&self.merged);
            if parent == parent_in(&sides.ours) && parent != parent_in(&sides.theirs) {
                self.merged.place_as_in(&sides.ours, key);
            }
        }
        for key in sides.base.subtree(ROOT) {
            if !sides.ours.has(key) && sides.ours.has(sides.base.entry(key).parent) {
                self.remove(key);
            }
        }
    }

    /// New nodes stand or fall with the topmost of them.
    fn subject_of_addition(&self, key: Key) -> Subject {
        let ours = &self.sides.ours;
        let line = ours.line_of(key).into_iter();
        let top = line.take_while(|&key| !self.sides.base.has(key)).last();
        Subject::Node(ours.entry(top.unwrap_or(key)).path.clone())
    }

    fn add(&mut self, key: Key) {
        let sides = self.sides;
        let ours = sides.ours.entry(key);
        let subject = self.subject_of_addition(key);
        if !self.covers(&subject) {
            return;
        }
        if sides.theirs.has(key) {
            let theirs = &sides.theirs.entry(key).node;
            // With a blank for a base, every value that differs is either ours alone or a clash.
            let mut three_way = self.three_way();
            let merged = three_way.node(&Node::default(), &ours.node, theirs);
            if !three_way.has_clashed && merged == *theirs {
                self.taken_over += 1;
            } else if self.prefers_ours() {
                self.merged.entry_mut(key).node = merged;
            } else {
                self.conflict(subject, key, Clash::AddedByBoth);
            }
        } else if sides.guesses.contains(&ours.parent) && !self.prefers_ours() {
            let parent = sides.ours.entry(ours.parent).path.clone();
            self.conflict(subject, key, Clash::NeedsMissingNode(parent));
        } else if self.merged.has(ours.parent) {
            self.merged.place_as_in(&sides.ours, key);
        } else if self.prefers_ours() {
            self.bring_back(key);
        } else {
            let parent = sides.ours.entry(ours.parent).path.clone();
            self.conflict(subject, key, Clash::NeedsMissingNode(parent));
        }
    }

    fn check_references_of_addition(&mut self, key: Key) {
        let subject = self.subject_of_addition(key);
        let named = keys_named_by(&self.sides.ours.entry(key).node);
        if self.covers(&subject)
            && self.merged.has(key)
            && let Some(clash) = self.provide(&named)
        {
            self.conflict(subject, key, clash);
        }
    }

    /// Says which of the nodes that an edit needs is missing. If the edit is to have its way, they are
    /// brought back instead.
    pub(super) fn provide(&mut self, needed: &[Key]) -> Option<Clash> {
        for &key in needed {
            if self.merged.has(key) {
                continue;
            }
            if !self.prefers_ours() {
                let path = self.sides.ours.entry(key).path.clone();
                return Some(Clash::NeedsMissingNode(path));
            }
            self.bring_back(key);
        }
        None
    }

    /// Restores a node that the file has removed, with what it hangs from and what hangs from it.
    fn bring_back(&mut self, key: Key) {
        let ours = &self.sides.ours;
        let ancestors = ours.line_of(key).into_iter().rev();
        for missing in ancestors.chain(ours.subtree(key)) {
            if !self.merged.has(missing) {
                self.merged.place_as_in(ours, missing);
            }
        }
    }

    fn change(&mut self, key: Key) {
        let sides = self.sides;
        let base = sides.base.entry(key);
        let ours = sides.ours.entry(key);
        let subject = Subject::Node(ours.path.clone());
        let is_changed = ours.node != base.node || ours.parent != base.parent;
        if !is_changed || !self.covers(&subject) {
            return;
        }
        if !sides.theirs.has(key) {
            if self.prefers_ours() {
                self.bring_back(key);
            } else {
                self.conflict(subject, key, Clash::RemovedByFile);
            }
            return;
        }
        if sides.guesses.contains(&key) && !self.prefers_ours() {
            let candidate = sides.theirs.entry(key).path.clone();
            self.conflict(subject, key, Clash::UnsureWhichNode(candidate));
            return;
        }

        let theirs = sides.theirs.entry(key);
        let mut three_way = self.three_way();
        let parent = three_way.whole(&base.parent, &ours.parent, &theirs.parent);
        let node = three_way.node(&base.node, &ours.node, &theirs.node);
        let mut needed = keys_named_by(&node);
        needed.push(parent);
        let named_before = keys_named_by(&base.node);
        needed.retain(|key| !named_before.contains(key) && sides.ours.has(*key));
        if let Some(clash) = self.provide(&needed) {
            self.conflict(subject, key, clash);
            return;
        }
        if parent != theirs.parent {
            self.reparent(key, &mut three_way);
        }
        if three_way.has_clashed {
            self.conflict(subject, key, Clash::ChangedByBoth);
        } else if node == theirs.node && parent == theirs.parent {
            self.taken_over += 1;
        }
        self.merged.entry_mut(key).node = node;
    }

    /// Each side may have put one of two nodes under the other.
    fn reparent(&mut self, key: Key, three_way: &mut ThreeWay) {
        let ours = &self.sides.ours;
        let parent = ours.entry(key).parent;
        let makes_loop = !self.merged.has(parent) || self.merged.line_of(parent).contains(&key);
        if !makes_loop {
            self.merged.place_as_in(ours, key);
        } else if three_way.clash(true, false) {
            for ancestor in ours.line_of(key).into_iter().rev() {
                self.merged.place_as_in(ours, ancestor);
            }
        }
    }

    /// Only the children that are there on every side have an order to compare.
    fn reorder_children(&mut self, key: Key) {
        let sides = self.sides;
        let subject = Subject::Order(sides.ours.entry(key).path.clone());
        let is_unchanged = sides.ours.entry(key).children == sides.base.entry(key).children;
        if is_unchanged || !self.covers(&subject) || !self.merged.has(key) {
            return;
        }
        let trees = [&sides.base, &sides.ours, &self.merged];
        let is_common = |&child: &Key| {
            let mut entries = trees.iter().map(|tree| tree.entries.get(&child));
            entries.all(|entry| entry.is_some_and(|entry| entry.parent == key))
        };
        let [base, ours, theirs] = trees.map(|tree| {
            let children = tree.entry(key).children.iter().copied();
            Vec::from_iter(children.filter(is_common))
        });
        let mut three_way = self.three_way();
        let order = three_way.whole(&base, &ours, &theirs);
        let mut children = self.merged.entry(key).children.clone();
        let slots = children.iter_mut().filter(|child| is_common(child));
        for (slot, child) in slots.zip(order) {
            *slot = child;
        }
        self.merged.entry_mut(key).children = children;
        if three_way.has_clashed {
            self.conflict(subject, key, Clash::ChangedByBoth);
        }
    }

    fn remove(&mut self, key: Key) {
        let sides = self.sides;
        let subject = Subject::Removal(sides.base.entry(key).path.clone());
        if !self.covers(&subject) {
            return;
        }
        // The file may have moved some of what the user deleted to other parents.
        let mut doomed = sides.base.subtree(key);
        doomed.retain(|&key| !sides.ours.has(key) && self.merged.has(key));
        if doomed.is_empty() {
            self.taken_over += 1;
            return;
        }
        let is_as_it_was = |&key: &Key| {
            let base = sides.base.entry(key);
            let now = self.merged.entry(key);
            let has_no_new_child = now.children.iter().all(|child| doomed.contains(child));
            now.node == base.node && now.parent == base.parent && has_no_new_child
        };
        if !self.prefers_ours() && !doomed.iter().all(is_as_it_was) {
            self.conflict(subject, key, Clash::ChangedByFile);
            return;
        }
        for key in doomed {
            if self.merged.has(key) {
                self.merged.remove(key);
            }
        }
    }
}
