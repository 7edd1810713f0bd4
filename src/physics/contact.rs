//! A pair of fixtures whose fat boxes overlap, touching or not; and the lists of such pairs.

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::{
    Body, BodyId, ContactId, Fixture, FixtureId, Profile,
    arena::{Arena, Id},
    lists::{Links, ListHead},
    pairing::has_sensor,
};
use crate::geometry::Manifold;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Contact {
    /// Whether it will be solved. Every update turns it on again.
    pub enabled: bool,
    pub friction: f64,
    pub restitution: f64,
    /// The speed at which B slides past A, along the normal turned clockwise, in m/s.
    pub tangent_speed: f64,
    /// For the caller's use.
    pub notes: u16,
    /// Whether A and B are pushed. One that is not counts as immovable here.
    pub pushes: [bool; 2],
    /// If false it is still reported, but is never solved and wakes nothing. Updates leave it as
    /// it is.
    pub solid: bool,
    pub(super) fixtures: [FixtureId; 2],
    pub(super) bodies: [BodyId; 2],
    pub(super) radii: [f64; 2],
    pub(super) manifold: Manifold,
    pub(super) is_touching: bool,
    pub(super) is_sensor: bool,
    pub(super) needs_filter: bool,
    pub(super) is_listed: bool,
    serial: u64,
}

impl Contact {
    /// A's, then B's.
    #[inline]
    pub fn fixtures(&self) -> [FixtureId; 2] {
        self.fixtures
    }

    pub fn fixture_a(&self) -> FixtureId {
        self.fixtures[0]
    }

    pub fn fixture_b(&self) -> FixtureId {
        self.fixtures[1]
    }

    pub fn is_touching(&self) -> bool {
        self.is_touching
    }

    pub fn is_sensor(&self) -> bool {
        self.is_sensor
    }

    /// Counts up through the run and, unlike the id, is never reused.
    pub fn serial(&self) -> u64 {
        self.serial
    }

    /// In the bodies' frames, with the impulses of the last solve.
    pub fn manifold(&self) -> &Manifold {
        &self.manifold
    }

    /// Whether it can ever push or wake a body.
    #[inline]
    pub(super) fn is_physical(&self) -> bool {
        self.solid & !self.is_sensor
    }

    #[inline]
    pub(super) fn needs_solving(&self) -> bool {
        self.is_touching & self.enabled & self.is_physical()
    }

    pub(super) fn reset_material(&mut self, profile: &Profile, a: &Fixture, b: &Fixture) {
        self.friction = profile.friction_mixing.mix(a.friction, b.friction);
        self.restitution = profile.restitution_mixing.mix(a.restitution, b.restitution);
        self.tangent_speed = 0.0;
    }
}

/// All contacts, listed once for the world and once for each of their bodies.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Contacts {
    pub all: Arena<ContactId, Contact>,
    order: ListHead,
    order_links: Links,
    /// Slot `2 × contact + side` is in the list of the body on that side.
    body_links: Links,
    /// The edges of the contact graph, by those slots: the body at the other end, and whether the
    /// two touch. Gathering islands reads little else, so it waits less for memory in a large
    /// scene.
    edges: Vec<(BodyId, bool)>,
    /// Only ever asked what it holds, so its order cannot show.
    #[serde(skip)]
    pairs: FxHashSet<u64>,
    pub created: u64,
}

impl Contacts {
    pub fn bytes(&self) -> usize {
        self.all.bytes()
            + self.order_links.bytes()
            + self.body_links.bytes()
            + self.pairs.capacity() * 10
            + size_of_val(&self.edges[..])
    }
    pub fn create(
        &mut self,
        ids: [FixtureId; 2],
        [a, b]: [&Fixture; 2],
        profile: &Profile,
        bodies: &mut Arena<BodyId, Body>,
    ) -> ContactId {
        let mut contact = Contact {
            enabled: true,
            friction: 0.0,
            restitution: 0.0,
            tangent_speed: 0.0,
            notes: 0,
            pushes: [true; 2],
            solid: true,
            fixtures: ids,
            bodies: [a.body, b.body],
            radii: [a.shape.radius(), b.shape.radius()],
            manifold: Manifold::default(),
            is_touching: false,
            is_sensor: has_sensor(a, b),
            needs_filter: false,
            is_listed: true,
            serial: self.created,
        };
        contact.reset_material(profile, a, b);
        self.created += 1;
        self.pairs.insert(pair_key(ids));
        let id = self.all.insert(contact);
        self.edges
            .resize(2 * self.all.slots().len(), (a.body, false));
        self.edges[2 * id.index()..][..2].copy_from_slice(&[(b.body, false), (a.body, false)]);
        self.order_links.push(&mut self.order, id.slot());
        self.body_links
            .push(&mut bodies[a.body].contacts, 2 * id.slot());
        self.body_links
            .push(&mut bodies[b.body].contacts, 2 * id.slot() + 1);
        id
    }

    /// Takes the contact off every list. It keeps its id until it is removed from `all`.
    pub fn unlist(&mut self, id: ContactId, bodies: &mut Arena<BodyId, Body>) {
        let [a, b] = self.all[id].bodies;
        self.all[id].is_listed = false;
        self.pairs.remove(&pair_key(self.all[id].fixtures));
        self.order_links.remove(&mut self.order, id.slot());
        self.body_links
            .remove(&mut bodies[a].contacts, 2 * id.slot());
        self.body_links
            .remove(&mut bodies[b].contacts, 2 * id.slot() + 1);
    }

    /// After unpacking.
    pub fn index_pairs(&mut self) {
        self.pairs = self
            .iter()
            .map(|id| pair_key(self.all[id].fixtures))
            .collect();
    }

    #[inline]
    pub fn exists_between(&self, fixtures: [FixtureId; 2]) -> bool {
        self.pairs.contains(&pair_key(fixtures))
    }

    /// A cursor for [`Self::next`].
    pub fn newest(&self) -> ListHead {
        self.order
    }

    #[inline]
    pub fn next(&self, cursor: &mut ListHead) -> Option<ContactId> {
        self.order_links.next(cursor).map(ContactId::from_slot)
    }

    pub fn iter(&self) -> impl Iterator<Item = ContactId> + '_ {
        self.order_links.iter(self.order).map(ContactId::from_slot)
    }

    #[inline]
    pub fn set_touching(&mut self, id: ContactId, is_touching: bool) {
        self.all[id].is_touching = is_touching;
        self.edges[2 * id.index()..][..2]
            .iter_mut()
            .for_each(|end| end.1 = is_touching);
    }

    /// The next contact of a body's list, the body at its other end, and whether the contact needs
    /// solving.
    #[inline]
    pub fn next_of_body(&self, cursor: &mut ListHead) -> Option<(ContactId, BodyId, bool)> {
        let slot = self.body_links.next(cursor)?;
        let (other, is_touching) = self.edges[slot as usize];
        // A contact that does not touch need not be fetched from memory, but skipping it would take
        // a branch. So contact 0, which stays in the cache, is read in its place, and `is_touching
        // &` discards the answer.
        let read = ContactId::from_slot(std::hint::select_unpredictable(is_touching, slot / 2, 0));
        Some((
            ContactId::from_slot(slot / 2),
            other,
            is_touching & self.all[read].needs_solving(),
        ))
    }

    #[inline]
    pub fn of_body(&self, body: &Body) -> impl Iterator<Item = ContactId> + use<'_> {
        self.body_links
            .iter(body.contacts)
            .map(|slot| ContactId::from_slot(slot / 2))
    }

    /// Has the next update ask the filter again about those of a body's contacts that are
    /// `concerned`.
    pub fn flag_for_filter(&mut self, body: &Body, concerned: impl Fn(&Contact) -> bool) {
        for slot in self.body_links.iter(body.contacts) {
            let contact = &mut self.all[ContactId::from_slot(slot / 2)];
            contact.needs_filter |= concerned(contact);
        }
    }
}

/// The lower id in the high half and the higher in the low half, so either order gives one key.
#[inline]
fn pair_key([a, b]: [FixtureId; 2]) -> u64 {
    u64::from(a.min(b).slot()) << 32 | u64::from(a.max(b).slot())
}
