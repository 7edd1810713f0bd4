//! Making a contact for each new pair of fixtures whose fat boxes overlap.

use super::{
    BodyId, ContactId, Fixture, FixtureId, Hooks, MOST_CONTACTS, MOST_NEAR_PAIRS, Overcrowding,
    TreeNodeId, World, tree::Overlaps,
};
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
    if hooks.world().overcrowding.is_some() {
        return;
    }
    search.run(hooks.world());
    for &leaves in &search.found {
        let world = hooks.world();
        let pair = leaves.map(|leaf| world.tree.fixture_at(leaf));
        if world.contacts.len() > MOST_CONTACTS {
            world.give_up_pairing(Overcrowding::Contacts, pair[1]);
            return;
        }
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

/// A contact is a sensor's if either of its fixtures is one.
#[inline]
pub(super) fn has_sensor(a: &Fixture, b: &Fixture) -> bool {
    a.sensor || b.sensor
}

impl PairSearch {
    fn run(&mut self, world: &mut World) {
        self.moved.clear();
        for id in world.moved.drain(..) {
            if let Some(leaf) = world.fixtures[id].leaf {
                self.moved.push(leaf);
            }
        }
        let takes_shortcuts = world.takes_shortcuts();
        self.found.clear();
        let near = self
            .overlaps
            .find(&world.tree, &self.moved, takes_shortcuts);
        world.near_pairs_found += near.len();
        if world.near_pairs_found > MOST_NEAR_PAIRS
            && let Some(&[_, leaf]) = near.last()
        {
            world.give_up_pairing(Overcrowding::NearPairs, world.tree.fixture_at(leaf));
            return;
        }
        for &[a, b] in near {
            let fixtures = [world.tree.fixture_at(a), world.tree.fixture_at(b)];
            if !world.contacts.exists_between(fixtures) {
                self.found.push([a, b]);
            }
        }
        self.found.sort_unstable();
        self.found.dedup();
    }
}

impl World {
    pub fn bodies_may_meet(&self, a: BodyId, b: BodyId) -> Result<(), Apart> {
        if a == b {
            return Err(Apart::SameBody);
        }
        let first = &self.bodies[a];
        let second = &self.bodies[b];
        if first.is_static() && second.is_static() && !self.profile.moves_first() {
            return Err(Apart::BothStatic);
        }
        // A joint between the two is in both lists, so the shorter will do.
        let joints = if first.joints.len() < second.joints.len() {
            &first.joints
        } else {
            &second.joints
        };
        if joints.iter().any(|&id| self.joints[id].keeps_apart(a, b)) {
            return Err(Apart::Joint);
        }
        Ok(())
    }

    /// Whether a step looks at the contacts between two bodies. If not, those stay as they are.
    #[inline]
    pub fn updates_contacts_between(&self, [a, b]: [BodyId; 2]) -> bool {
        self.bodies[a].is_moving() | self.bodies[b].is_moving() | self.profile.moves_first()
    }

    /// Whether that depends on sleep: this world lets bodies sleep, and one of the two could wake.
    pub fn may_sleep(&self, [a, b]: [BodyId; 2]) -> bool {
        let are_static = self.bodies[a].is_static() && self.bodies[b].is_static();
        !self.profile.moves_first() && !are_static
    }

    /// To the solver, any other body is infinitely heavy.
    pub fn can_be_pushed(&self, body: BodyId) -> bool {
        self.bodies[body].is_dynamic()
    }

    pub fn is_sensor_pair(&self, [a, b]: [FixtureId; 2]) -> bool {
        has_sensor(&self.fixtures[a], &self.fixtures[b])
    }

    /// Whether making a contact for the two wakes their bodies, even before they touch.
    pub fn new_contact_wakes(&self, pair: [FixtureId; 2]) -> bool {
        !self.is_sensor_pair(pair)
    }

    /// Whether a contact between the two would push each, if the hooks left it as it is made.
    pub fn pushed_by_new_contact(&self, pair: [FixtureId; 2]) -> [bool; 2] {
        let is_solid = !self.is_sensor_pair(pair);
        pair.map(|id| is_solid && self.can_be_pushed(self.fixtures[id].body))
    }

    /// Whether a contact, as it is now, pushes A and B.
    pub fn pushed_by_contact(&self, id: ContactId) -> [bool; 2] {
        let contact = self.contact(id);
        if !contact.needs_solving() {
            return [false; 2];
        }
        [0, 1].map(|side| contact.pushes[side] && self.can_be_pushed(contact.bodies[side]))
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
        if self.new_contact_wakes(ids) {
            self.wake(self.contact(id).bodies);
        }
    }

    /// The fixture of lower rank is a contact's A.
    fn rank(&self, id: FixtureId) -> (u8, bool) {
        const ROUNDEST: u8 = 2;
        let fixture = &self.fixtures[id];
        let roundness = match fixture.shape {
            Shape::Polygon(_) => 0,
            Shape::Segment(_) => 1,
            Shape::Circle(_) => ROUNDEST,
        };
        if self.profile.moves_first() {
            // Chipmunk puts the rounder shape first and, of two that are alike, a dynamic one.
            let is_immovable = !self.bodies[fixture.body].is_dynamic();
            (ROUNDEST - roundness, is_immovable)
        } else {
            // Box2D puts the rounder shape last.
            (roundness, false)
        }
    }
}
