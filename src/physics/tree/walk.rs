//! Searching the tree with a box or a ray, in the engine's order.

use smallvec::SmallVec;

use super::{Bounds, Tree, TreeNodeId};
use crate::{
    geometry::{Aabb, Ray, unit},
    physics::FixtureId,
};

/// Watches a walk. `()` watches nothing and costs nothing.
pub trait TreeObserver {
    /// The node's box was tested, and `entered` if it passed.
    fn visit(&mut self, node: TreeNodeId, entered: bool);
}

impl TreeObserver for () {
    #[inline]
    fn visit(&mut self, _: TreeNodeId, _: bool) {}
}

/// The nodes that are still to be tested.
struct Walk(SmallVec<[u32; 64]>);

impl Walk {
    fn new(tree: &Tree) -> Self {
        Self(tree.root().map(|root| root.0).into_iter().collect())
    }

    #[inline]
    fn next_leaf(
        &mut self,
        tree: &Tree,
        observer: &mut impl TreeObserver,
        passes: impl Fn(Bounds) -> bool,
    ) -> Option<TreeNodeId> {
        while let Some(index) = self.0.pop() {
            let node = tree.at(index);
            let entered = passes(node.bounds);
            observer.visit(TreeNodeId(index), entered);
            if entered {
                if node.is_leaf() {
                    return Some(TreeNodeId(index));
                }
                self.0.push(node.children[0]);
                self.0.push(node.children[1]);
            }
        }
        None
    }
}

impl Tree {
    /// Reports each fixture whose fat box overlaps `aabb`, for as long as `report` returns true.
    pub fn query(
        &self,
        aabb: &Aabb,
        observer: &mut impl TreeObserver,
        mut report: impl FnMut(FixtureId) -> bool,
    ) {
        let (mut walk, area) = (Walk::new(self), Bounds::of(aabb));
        while let Some(leaf) = walk.next_leaf(self, observer, |bounds| bounds.overlaps(area))
            && report(self.fixture_at(leaf))
        {}
    }

    /// Reports each fixture whose fat box the ray may cross, with the fraction at which the ray now
    /// ends.
    ///
    /// `report` returns the fraction to end it at from now on, zero to stop, or a negative number
    /// to change nothing.
    pub fn cast_ray(
        &self,
        ray: &Ray,
        observer: &mut impl TreeObserver,
        mut report: impl FnMut(FixtureId, f64) -> f64,
    ) {
        let across = unit(ray.end - ray.start).perp();
        let (mut walk, mut max_fraction) = (Walk::new(self), 1.0);
        loop {
            let reach = Bounds::of(&Aabb::around([
                ray.start,
                ray.start + (ray.end - ray.start) * max_fraction,
            ]));
            // The ray's normal is a separating axis if the box's centre is farther from the line
            // than the box reaches: |across · (start - centre)| > |across| · size / 2.
            let is_crossed = |bounds: Bounds| {
                let aabb = bounds.to_aabb();
                bounds.overlaps(reach)
                    && across.dot(ray.start - aabb.center()).abs()
                        <= across.abs().dot(aabb.size()) * 0.5
            };
            let Some(leaf) = walk.next_leaf(self, observer, is_crossed) else {
                return;
            };
            match report(self.fixture_at(leaf), max_fraction) {
                0.0 => return,
                fraction if fraction > 0.0 => max_fraction = fraction,
                _ => {}
            }
        }
    }
}
