//! Making a contact for each new pair of fixtures whose fat boxes overlap.

use super::{BodyId, FixtureId, Hooks, TreeNodeId, World, tree::Overlaps};
use crate::geometry::Shape;

/// Why two bodies never get a contact, whatever their filters say.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Apart {
    SameBody,
    BothStatic,
    /// A joint between them has `collide_connected` off.
    Joint,
}

#[derive(Debug, Default)]
pub(super) struct PairSearch {
    moved: Vec<TreeNodeId>,
    overlaps: Overlaps,
    /// Leaves, the lower number first.
    found: Vec<[TreeNodeId; 2]>,
}

/// Offers the new neighbours of every moved fixture to the filter, in order of their leaves'
/// numbers.
pub(super) fn find_pairs(hooks: &mut impl Hooks, search: &mut PairSearch) {
    search.run(hooks.world());
    for &leaves in &search.found {
        let world = hooks.world();
        let pair = leaves.map(|leaf| world.tree.fixture_at(leaf));
        if may_pair(hooks, pair) {
            hooks.world().create_contact(pair);
        }
    }
}

pub(super) fn may_pair(hooks: &mut impl Hooks, [a, b]: [FixtureId; 2]) -> bool {
    let world = hooks.world();
    let [first, second] = [world.fixture(a), world.fixture(b)];
    !first.is_being_destroyed
        && !second.is_being_destroyed
        && world.bodies_may_meet(first.body, second.body).is_ok()
        && hooks.should_pair(a, b)
}

impl PairSearch {
    fn run(&mut self, world: &mut World) {
        self.moved.clear();
        self.moved.extend(
            world
                .moved
                .drain(..)
                .filter_map(|id| world.fixtures[id].leaf),
        );
        let is_new = |[a, b]: &[TreeNodeId; 2]| {
            !world
                .contacts
                .exists_between([world.tree.fixture_at(*a), world.tree.fixture_at(*b)])
        };
        self.found.clear();
        let overlapping = self
            .overlaps
            .find(&world.tree, &self.moved, world.takes_shortcuts());
        self.found
            .extend(overlapping.iter().copied().filter(is_new));
        self.found.sort_unstable();
        self.found.dedup();
    }
}

impl World {
    pub fn bodies_may_meet(&self, a: BodyId, b: BodyId) -> Result<(), Apart> {
        let (first, second) = (&self.bodies[a], &self.bodies[b]);
        let joints = if first.joints.len() < second.joints.len() {
            &first.joints
        } else {
            &second.joints
        };
        if a == b {
            Err(Apart::SameBody)
        } else if first.is_static() && second.is_static() && !self.profile.moves_first() {
            Err(Apart::BothStatic)
        } else if joints
            .iter()
            .any(|&joint| self.joints[joint].keeps_apart(a, b))
        {
            Err(Apart::Joint)
        } else {
            Ok(())
        }
    }

    fn create_contact(&mut self, [first, second]: [FixtureId; 2]) {
        let ids = if self.rank(second) < self.rank(first) {
            [second, first]
        } else {
            [first, second]
        };
        let fixtures = ids.map(|id| &self.fixtures[id]);
        let id = self
            .contacts
            .create(ids, fixtures, &self.profile, &mut self.bodies);
        if !self.contact(id).is_sensor {
            self.wake(self.contact(id).bodies);
        }
    }

    /// The fixture of lower rank is a contact's A.
    fn rank(&self, id: FixtureId) -> (u8, bool) {
        let fixture = &self.fixtures[id];
        let roundness = match fixture.shape {
            Shape::Polygon(_) => 0,
            Shape::Segment(_) => 1,
            Shape::Circle(_) => 2,
        };
        if self.profile.moves_first() {
            (2 - roundness, !self.bodies[fixture.body].is_dynamic())
        } else {
            (roundness, false)
        }
    }
}
