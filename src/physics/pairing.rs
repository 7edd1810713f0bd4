//! Making a contact for each new pair of fixtures whose fat boxes overlap.

use super::{BodyId, FixtureId, Hooks, TreeNodeId, World};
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
    /// Leaves, the lower number first.
    found: Vec<[TreeNodeId; 2]>,
}

/// Offers the new neighbours of every moved fixture to the filter, in order of their leaves' numbers.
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
    !first.is_leaving
        && !second.is_leaving
        && world.bodies_may_meet(first.body, second.body).is_ok()
        && hooks.should_pair(a, b)
}

impl PairSearch {
    fn run(&mut self, world: &mut World) {
        self.found.clear();
        for &id in &world.moved {
            let Some(leaf) = world.fixtures[id].leaf else { continue };
            world.tree.neighbours(leaf, |other| {
                if !world.has_contact([id, world.tree.fixture_at(other)]) {
                    self.found.push([leaf.min(other), leaf.max(other)]);
                }
            });
        }
        world.moved.clear();
        self.found.sort_unstable();
        self.found.dedup();
    }
}

impl World {
    pub fn bodies_may_meet(&self, a: BodyId, b: BodyId) -> Result<(), Apart> {
        let (first, second) = (&self.bodies[a], &self.bodies[b]);
        let joints = if first.joints.len() < second.joints.len() { &first.joints } else { &second.joints };
        if a == b {
            Err(Apart::SameBody)
        } else if first.is_static() && second.is_static() && !self.profile.moves_first() {
            Err(Apart::BothStatic)
        } else if joints.iter().any(|&joint| self.joints[joint].keeps_apart(a, b)) {
            Err(Apart::Joint)
        } else {
            Ok(())
        }
    }

    /// Walks both bodies' lists in step, so the shorter one sets the cost.
    fn has_contact(&self, [a, b]: [FixtureId; 2]) -> bool {
        let [of_a, of_b] = [a, b].map(|fixture| self.contacts_of(self.fixtures[fixture].body));
        let is_it = |id| self.contact(id).fixtures == [a, b] || self.contact(id).fixtures == [b, a];
        of_a.zip(of_b).any(|(first, second)| is_it(first) || is_it(second))
    }

    fn create_contact(&mut self, [first, second]: [FixtureId; 2]) {
        let ids = if self.rank(second) < self.rank(first) { [second, first] } else { [first, second] };
        let fixtures = ids.map(|id| &self.fixtures[id]);
        let id = self.contacts.create(ids, fixtures, &self.profile, &mut self.bodies);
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
