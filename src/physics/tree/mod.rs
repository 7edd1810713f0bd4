//! The dynamic AABB tree. Its shape and its numbering are the engine's, since the order of hits and
//! of pairs shows them.
//!
//! The design is Erin Catto's, from Box2D: fattened leaves, insertion by least added perimeter, and
//! rotations by height.

mod ancestry;
mod bounds;
mod descent;
mod edit;
mod leaf_order;
mod mirror;
mod overlaps;
#[cfg(test)]
mod tests;
mod walk;

use bounds::Bounds;
use descent::Turns;
pub use mirror::MirroredTreeNode;
pub(super) use overlaps::Overlaps;
use serde::{Deserialize, Serialize};
pub use walk::TreeObserver;

use super::{FixtureId, arena::Id, prefetch::prefetch};
use crate::geometry::{Aabb, Vec2};

/// How far a leaf's box reaches beyond its shape, in metres.
const MARGIN: f64 = 0.1;
/// How many more moves like the last one a leaf's box allows for.
const PREDICTION: f64 = 2.0;
const NO_NODE: u32 = u32::MAX;

/// Leaves and branches share one numbering. A leaf keeps its number when it moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TreeNodeId(u32);

impl TreeNodeId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TreeNode {
    pub aabb: Aabb,
    /// Zero for a leaf.
    pub height: u32,
    pub content: TreeContent,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TreeContent {
    /// Walks visit the second one first.
    Children([TreeNodeId; 2]),
    Fixture(FixtureId),
}

/// It fills one line of the cache.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[repr(align(64))]
struct Node {
    bounds: Bounds,
    /// A branch's, kept for descents. Zero for a leaf.
    half_perimeter: f64,
    /// A leaf keeps its fixture in the first.
    children: [u32; 2],
    parent: u32,
    height: u32,
    /// One child is two or more levels higher than the other. One rotation does not always mend
    /// that, so it stays until the next repair comes by.
    leans: bool,
}

impl Node {
    fn leaf(fixture: FixtureId, bounds: Bounds, parent: u32) -> Self {
        Self {
            bounds,
            half_perimeter: 0.0,
            children: [fixture.slot(), NO_NODE],
            parent,
            height: 0,
            leans: false,
        }
    }

    /// For a branch, given the heights of its children.
    #[inline(always)]
    fn fit(&mut self, bounds: Bounds, [first, second]: [u32; 2]) {
        self.bounds = bounds;
        self.half_perimeter = bounds.half_perimeter();
        self.height = 1 + first.max(second);
        self.leans = first.abs_diff(second) >= 2;
    }

    #[inline]
    fn is_leaf(&self) -> bool {
        self.height == 0
    }

    #[inline]
    fn fixture(&self) -> FixtureId {
        FixtureId::from_slot(self.children[0])
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Tree {
    nodes: Vec<Node>,
    free: Vec<u32>,
    root: u32,
}

impl Default for Tree {
    fn default() -> Self {
        Self {
            nodes: Vec::new(),
            free: Vec::new(),
            root: NO_NODE,
        }
    }
}

impl Tree {
    pub fn root(&self) -> Option<TreeNodeId> {
        (self.root != NO_NODE).then_some(TreeNodeId(self.root))
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.nodes[..]) + size_of_val(&self.free[..])
    }

    pub fn node(&self, id: TreeNodeId) -> TreeNode {
        let node = self.at(id.0);
        let content = if node.is_leaf() {
            TreeContent::Fixture(node.fixture())
        } else {
            TreeContent::Children(node.children.map(TreeNodeId))
        };
        TreeNode {
            aabb: node.bounds.to_aabb(),
            height: node.height,
            content,
        }
    }

    #[inline]
    pub(super) fn fixture_at(&self, leaf: TreeNodeId) -> FixtureId {
        self.at(leaf.0).fixture()
    }

    #[inline]
    pub(super) fn prefetch(&self, node: TreeNodeId) {
        prefetch(self.at(node.0));
    }

    #[inline]
    pub(super) fn leaves_overlap(&self, a: TreeNodeId, b: TreeNodeId) -> bool {
        self.at(a.0).bounds.overlaps(self.at(b.0).bounds)
    }

    /// `core` is the box of the shape without its `radius`. They come apart so that we round where
    /// the engine does.
    pub(super) fn insert(&mut self, fixture: FixtureId, core: &Aabb, radius: f64) -> TreeNodeId {
        let leaf = self.allocate();
        let bounds = Bounds::of(core).grown(radius).grown(MARGIN).or_empty();
        *self.at_mut(leaf) = Node::leaf(fixture, bounds, NO_NODE);
        self.attach(leaf, Turns::default());
        TreeNodeId(leaf)
    }

    pub(super) fn remove(&mut self, leaf: TreeNodeId) {
        self.detach(leaf.0);
        // A sweep takes every node of no height for a leaf.
        self.at_mut(leaf.0).height = 1;
        self.free.push(leaf.0);
    }

    /// Returns whether the leaf moved. The engine's test is backwards, so it nearly always does.
    #[inline]
    pub(super) fn relocate(
        &mut self,
        leaf: TreeNodeId,
        core: &Aabb,
        radius: f64,
        travel: Vec2,
    ) -> bool {
        let tight = Bounds::of(core).grown(radius);
        if tight.strictly_encloses(self.at(leaf.0).bounds) {
            return false;
        }
        let way_back = self.detach(leaf.0);
        self.at_mut(leaf.0).bounds = tight
            .grown(MARGIN)
            .stretched(travel * PREDICTION)
            .or_empty();
        self.attach(leaf.0, way_back);
        true
    }

    /// There is one branch fewer.
    fn leaf_count(&self) -> usize {
        (self.nodes.len() - self.free.len()).div_ceil(2)
    }

    fn allocate(&mut self) -> u32 {
        self.free.pop().unwrap_or_else(|| {
            self.nodes.push(Node::default());
            self.nodes.len() as u32 - 1
        })
    }

    #[inline]
    fn at(&self, index: u32) -> &Node {
        &self.nodes[index as usize]
    }

    #[inline]
    fn at_mut(&mut self, index: u32) -> &mut Node {
        &mut self.nodes[index as usize]
    }
}
