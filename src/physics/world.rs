//! The world, and what can be done to it without a callback.

use std::sync::Arc;

use super::{
    Body, BodyDef, BodyId, Contact, ContactId, Fixture, FixtureDef, FixtureId, JointId,
    Overcrowding, Profile, StepPhase, StepTimes, Tree,
    arena::{Arena, Id},
    contacts::Contacts,
    joints::Joint,
    lists::{Links, ListHead},
    solver::Motion,
    step::ScratchSlot,
};
use crate::geometry::{Aabb, Shape, Transform, Vec2, WorldManifold};

#[derive(Clone, Debug)]
pub struct World {
    pub gravity: Vec2,
    /// Whether to fill in [`Self::times`]. It never affects the run.
    pub measure_times: bool,
    pub(super) profile: Profile,
    pub(super) bodies: Arena<BodyId, Body>,
    pub(super) body_order: ListHead,
    pub(super) body_links: Links,
    /// By body, in the scheme that moves first: a displacement that waits for the next move.
    pub(super) pending_corrections: Vec<Motion>,
    /// A step never changes a fixture, so clones share them.
    pub(super) fixtures: Arc<Arena<FixtureId, Fixture>>,
    pub(super) contacts: Contacts,
    pub(super) joints: Arena<JointId, Joint>,
    pub(super) tree: Tree,
    /// By fixture: the box that its leaf was last fitted round, without the shape's radius.
    pub(super) swept_boxes: Vec<[Vec2; 2]>,
    /// Fixtures that may have new neighbours. Repeats and destroyed ones do no harm.
    pub(super) moved: Vec<FixtureId>,
    pub(super) has_new_fixture: bool,
    /// Bodies that may have woken since the last impact was handled.
    pub(super) woken: Vec<BodyId>,
    pub(super) capped: Vec<BodyId>,
    pub(super) previous_dt: f64,
    pub(super) phase: StepPhase,
    /// The step under way is to go no further.
    pub(super) is_abandoned: bool,
    pub(super) overcrowding: Option<(Overcrowding, FixtureId)>,
    pub(super) near_pairs_found: usize,
    pub(super) times: StepTimes,
    pub(super) scratch_slot: ScratchSlot,
    #[cfg(test)]
    pub(super) skips_shortcuts: bool,
}

impl Default for World {
    fn default() -> Self {
        Self::new(Profile::BOX2D, Vec2::new(0.0, -10.0))
    }
}

impl World {
    pub fn new(profile: Profile, gravity: Vec2) -> Self {
        Self {
            gravity,
            measure_times: false,
            profile,
            bodies: Arena::default(),
            body_order: ListHead::default(),
            body_links: Links::default(),
            pending_corrections: Vec::new(),
            fixtures: Arc::default(),
            contacts: Contacts::default(),
            joints: Arena::default(),
            tree: Tree::default(),
            swept_boxes: Vec::new(),
            moved: Vec::new(),
            has_new_fixture: false,
            woken: Vec::new(),
            capped: Vec::new(),
            previous_dt: f64::INFINITY,
            phase: StepPhase::Idle,
            is_abandoned: false,
            overcrowding: None,
            near_pairs_found: 0,
            times: StepTimes::default(),
            scratch_slot: ScratchSlot::default(),
            #[cfg(test)]
            skips_shortcuts: false,
        }
    }

    pub fn profile(&self) -> &Profile {
        &self.profile
    }

    pub fn set_iterations(&mut self, velocity: usize, position: usize) {
        (
            self.profile.velocity_iterations,
            self.profile.position_iterations,
        ) = (velocity, position);
    }

    pub fn phase(&self) -> StepPhase {
        self.phase
    }

    pub fn is_stepping(&self) -> bool {
        self.phase != StepPhase::Idle
    }

    /// For a hook: the step under way ends when the hook returns, and leaves all as it then is.
    pub fn abandon_step(&mut self) {
        self.is_abandoned = self.is_stepping();
    }

    /// How long each phase of the last step took, callbacks included.
    pub fn times(&self) -> StepTimes {
        self.times
    }

    /// The bodies whose speed was cut in the last step.
    pub fn capped_bodies(&self) -> &[BodyId] {
        &self.capped
    }

    /// Roughly what a clone that has just been made adds in memory.
    pub fn bytes_of_its_own(&self) -> usize {
        let fixtures = if Arc::strong_count(&self.fixtures) <= 2 {
            self.fixtures.bytes()
        } else {
            0
        };
        let bodies = self.bodies.bytes()
            + self.body_links.bytes()
            + size_of_val(&self.pending_corrections[..]);
        let tree = self.tree.bytes() + size_of_val(&self.swept_boxes[..]);
        bodies + fixtures + self.contacts.bytes() + self.joints.bytes() + tree
    }

    pub fn tree(&self) -> &Tree {
        &self.tree
    }

    pub fn create_body(&mut self, def: &BodyDef) -> BodyId {
        let id = self.bodies.insert(Body::new(def));
        self.body_links.push(&mut self.body_order, id.slot());
        if self.profile.moves_first() {
            self.pending_corrections
                .resize(self.bodies.slots().len(), Motion::ZERO);
            self.pending_corrections[id.index()] = Motion::ZERO;
        }
        id
    }

    #[inline]
    pub fn body(&self, id: BodyId) -> &Body {
        &self.bodies[id]
    }

    #[inline]
    pub fn body_mut(&mut self, id: BodyId) -> &mut Body {
        self.note_if_asleep(id);
        &mut self.bodies[id]
    }

    pub fn set_fixed_rotation(&mut self, id: BodyId, fixed: bool) {
        let body = &mut self.bodies[id];
        if std::mem::replace(&mut body.fixed_rotation, fixed) != fixed {
            body.velocity.angular = 0.0;
            self.reset_mass(id);
        }
    }

    pub fn create_fixture(&mut self, body: BodyId, def: FixtureDef) -> FixtureId {
        let has_mass = def.density > 0.0;
        let id = Arc::make_mut(&mut self.fixtures).insert(Fixture::new(body, def));
        self.bodies[body].fixtures.insert(0, id);
        if self.bodies[body].is_enabled {
            self.add_leaf(id);
        }
        if has_mass {
            self.reset_mass(body);
        }
        self.has_new_fixture = true;
        id
    }

    #[inline]
    pub fn fixture(&self, id: FixtureId) -> &Fixture {
        &self.fixtures[id]
    }

    pub fn fixture_count(&self) -> usize {
        self.fixtures.len()
    }

    /// Has the filter asked again about the fixture's contacts, and about its neighbours that have
    /// none.
    pub fn refilter(&mut self, id: FixtureId) {
        let body = &self.bodies[self.fixtures[id].body];
        self.contacts
            .flag_for_filter(body, |contact| contact.fixtures.contains(&id));
        self.moved.push(id);
    }

    /// The box round the fixture where it is now, skin included.
    pub fn tight_box(&self, id: FixtureId) -> Aabb {
        let fixture = &self.fixtures[id];
        fixture.shape.aabb(&self.bodies[fixture.body].transform)
    }

    /// The box round the fixture's last move, without a polygon's skin. Where no move is known, it
    /// is the box round where the fixture is.
    pub fn swept_box(&self, id: FixtureId) -> Aabb {
        let Fixture {
            shape, body, leaf, ..
        } = &self.fixtures[id];
        let core = match self.swept_boxes.get(id.index()) {
            Some(&[min, max]) if leaf.is_some() => Aabb { min, max },
            _ => shape.core_aabb(&self.bodies[*body].transform),
        };
        match shape {
            Shape::Polygon(_) => core,
            _ => core.grown(shape.radius()),
        }
    }

    /// The fixture's box in the tree. It has none while its body is switched off.
    pub fn fat_box(&self, id: FixtureId) -> Option<Aabb> {
        self.fixtures[id].leaf.map(|leaf| self.tree.node(leaf).aabb)
    }

    #[inline]
    pub fn contact(&self, id: ContactId) -> &Contact {
        &self.contacts[id]
    }

    #[inline]
    pub fn contact_mut(&mut self, id: ContactId) -> &mut Contact {
        &mut self.contacts[id]
    }

    /// Newest first, which is the order of their callbacks.
    pub fn contacts(&self) -> impl Iterator<Item = ContactId> + '_ {
        self.contacts.iter()
    }

    pub fn contacts_of(&self, body: BodyId) -> impl Iterator<Item = ContactId> + '_ {
        self.contacts.of_body(&self.bodies[body])
    }

    /// Mixes friction and restitution from the fixtures again, and stops the surface.
    pub fn reset_contact_material(&mut self, id: ContactId) {
        let contact = &mut self.contacts[id];
        let [a, b] = contact.fixtures.map(|fixture| &self.fixtures[fixture]);
        contact.reset_material(&self.profile, a, b);
    }

    #[inline(always)]
    pub fn world_manifold(&self, id: ContactId) -> WorldManifold {
        let contact = &self.contacts[id];
        let at_a = &self.bodies[contact.bodies[0]].transform;
        let at_b = &self.bodies[contact.bodies[1]].transform;
        contact
            .manifold
            .in_world(at_a, contact.radii[0], at_b, contact.radii[1])
    }

    /// A shortcut never changes a result. Tests prove that by running a world without them.
    #[inline]
    pub(super) fn takes_shortcuts(&self) -> bool {
        #[cfg(test)]
        return !self.skips_shortcuts;
        #[cfg(not(test))]
        true
    }

    /// Between steps, this may change the ids of contacts.
    pub(super) fn tidy_contacts(&mut self) {
        if !self.is_stepping() && self.takes_shortcuts() {
            self.contacts.close_gaps(&mut self.bodies);
        }
    }

    #[inline]
    pub(super) fn next_body(&self, cursor: &mut ListHead) -> Option<BodyId> {
        self.body_links.next(cursor).map(BodyId::from_slot)
    }

    #[inline]
    pub(super) fn wake(&mut self, bodies: [BodyId; 2]) {
        for id in bodies {
            self.body_mut(id).set_awake(true);
        }
    }

    /// The search for impacts passes over sleepers, so it must hear of any that might wake.
    #[inline]
    fn note_if_asleep(&mut self, id: BodyId) {
        if self.phase == StepPhase::TimeOfImpact
            && !self.bodies[id].is_awake
            && !self.bodies[id].is_static()
        {
            self.woken.push(id);
        }
    }

    pub(super) fn reset_mass(&mut self, id: BodyId) {
        let body = &mut self.bodies[id];
        let fixtures = std::mem::take(&mut body.fixtures);
        let massive = fixtures
            .iter()
            .map(|&fixture| &self.fixtures[fixture])
            .filter(|fixture| fixture.density != 0.0);
        body.set_mass(massive.map(|fixture| fixture.shape.mass_data(fixture.density)));
        body.fixtures = fixtures;
    }

    pub(super) fn fixture_mut(&mut self, id: FixtureId) -> &mut Fixture {
        &mut Arc::make_mut(&mut self.fixtures)[id]
    }

    pub(super) fn add_leaf(&mut self, id: FixtureId) {
        let Fixture { shape, body, .. } = &self.fixtures[id];
        let core = shape.core_aabb(&self.bodies[*body].transform);
        let leaf = self.tree.insert(id, &core, shape.radius());
        if self.swept_boxes.len() <= id.index() {
            self.swept_boxes.resize(id.index() + 1, [Vec2::ZERO; 2]);
        }
        self.swept_boxes[id.index()] = [core.min, core.max];
        self.fixture_mut(id).leaf = Some(leaf);
        self.moved.push(id);
    }

    pub(super) fn remove_leaf(&mut self, id: FixtureId) {
        if let Some(leaf) = self.fixture_mut(id).leaf.take() {
            self.tree.remove(leaf);
        }
    }

    /// Fits the body's leaves round its last move, and as far again twice over.
    #[inline]
    pub(super) fn move_leaves(&mut self, id: BodyId) {
        let Body {
            sweep,
            transform,
            fixtures,
            ..
        } = &self.bodies[id];
        let start = Transform::about(sweep.centers[0], sweep.local_center, sweep.rotations[0]);
        for &id in fixtures {
            let Fixture {
                shape,
                leaf: Some(leaf),
                ..
            } = &self.fixtures[id]
            else {
                continue;
            };
            let swept = shape.swept_core_aabb(&start, transform);
            self.swept_boxes[id.index()] = [swept.min, swept.max];
            if self.tree.relocate(
                *leaf,
                &swept,
                shape.radius(),
                sweep.centers[1] - sweep.centers[0],
            ) {
                self.moved.push(id);
            }
        }
    }
}
