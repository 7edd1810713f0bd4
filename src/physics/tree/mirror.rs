//! Taking another engine's tree as it is: its shape, its numbering and its leaves' boxes.

use std::collections::BTreeMap;

use super::{Bounds, NO_NODE, Node, Tree, TreeNodeId};
use crate::{geometry::Aabb, physics::FixtureId};

/// A balanced tree of a million leaves is under 30 levels high.
const MOST_LEVELS: u32 = 128;
/// Numbers are reused, so the highest is about twice the most leaves that there have ever been.
const HIGHEST_NUMBER: u32 = 1 << 21;

/// A branch has no box here, because that is always the union of its children's.
#[derive(Clone, Copy, Debug)]
pub enum MirroredTreeNode {
    Leaf { fixture: FixtureId, aabb: Aabb },
    Branch { children: [u32; 2] },
}

impl Tree {
    /// None unless the nodes make exactly one tree.
    pub(in crate::physics) fn mirrored(
        root: Option<u32>,
        nodes: &BTreeMap<u32, MirroredTreeNode>,
    ) -> Option<Self> {
        let mut tree = Self::default();
        let Some(root) = root else {
            return if nodes.is_empty() { Some(tree) } else { None };
        };
        let (&highest, _) = nodes.last_key_value()?;
        if highest > HIGHEST_NUMBER {
            return None;
        }

        let mut unplaced = vec![None; highest as usize + 1];
        for (&number, &node) in nodes {
            unplaced[number as usize] = Some(node);
        }
        // An unused node must have a height, or a sweep would take it for a leaf.
        tree.nodes = vec![
            Node {
                height: 1,
                ..Node::default()
            };
            unplaced.len()
        ];
        for number in 0..=highest {
            if unplaced[number as usize].is_none() {
                tree.free.push(number);
            }
        }

        tree.root = root;
        tree.place(root, NO_NODE, 0, &mut unplaced)?;
        if unplaced.iter().any(Option::is_some) {
            return None;
        }
        Some(tree)
    }

    /// Each node can be taken from `unplaced` only once, which is what rules out loops.
    fn place(
        &mut self,
        number: u32,
        parent: u32,
        level: u32,
        unplaced: &mut [Option<MirroredTreeNode>],
    ) -> Option<()> {
        if level > MOST_LEVELS {
            return None;
        }
        match unplaced.get_mut(number as usize)?.take()? {
            MirroredTreeNode::Leaf { fixture, aabb } => {
                *self.at_mut(number) = Node::leaf(fixture, Bounds::of(&aabb).or_empty(), parent);
            }
            MirroredTreeNode::Branch { children } => {
                for child in children {
                    self.place(child, number, level + 1, unplaced)?;
                }
                self.at_mut(number).parent = parent;
                self.join(number, children);
            }
        }
        Some(())
    }
}

impl TreeNodeId {
    pub(in crate::physics) fn mirrored(number: u32) -> Self {
        Self(number)
    }
}
