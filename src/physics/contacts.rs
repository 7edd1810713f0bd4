//! All the contacts of a world, in the order of their making and by body.
//!
//! A step walks them newest first, as the engine does, so they lie in memory in that order. One that
//! ends leaves a gap, and from time to time the gaps are closed, which changes the ids.

use std::ops::{Index, IndexMut};

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::{
    Body, BodyId, Contact, ContactId, Fixture, FixtureId, Profile,
    arena::{Arena, Id},
    lists::{Links, ListHead},
};

/// Gaps are closed once they take more than one slot in this many.
const SLOTS_FOR_EACH_GAP: usize = 6;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Contacts {
    /// Oldest first. One that has ended stays readable until the gaps are closed.
    slots: Vec<Contact>,
    gaps: usize,
    /// How many have left the lists, and are still being reported.
    ending: usize,
    /// Slot `2 × contact + side` is in the list of the body on that side.
    body_links: Links,
    /// Only ever asked what it holds, so its order cannot show.
    #[serde(skip)]
    pairs: FxHashSet<u64>,
    pub created: u64,
}

impl Index<ContactId> for Contacts {
    type Output = Contact;

    #[inline]
    fn index(&self, id: ContactId) -> &Contact {
        &self.slots[id.index()]
    }
}

impl IndexMut<ContactId> for Contacts {
    #[inline]
    fn index_mut(&mut self, id: ContactId) -> &mut Contact {
        &mut self.slots[id.index()]
    }
}

impl Contacts {
    pub fn bytes(&self) -> usize {
        size_of_val(&self.slots[..]) + self.body_links.bytes() + self.pairs.capacity() * 10
    }

    pub fn len(&self) -> usize {
        self.slots.len() - self.gaps
    }

    pub fn create(
        &mut self,
        ids: [FixtureId; 2],
        fixtures: [&Fixture; 2],
        profile: &Profile,
        bodies: &mut Arena<BodyId, Body>,
    ) -> ContactId {
        let id = self.next_id();
        self.slots
            .push(Contact::new(ids, fixtures, profile, self.created));
        self.created += 1;
        self.pairs.insert(pair_key(ids));
        self.link(id, bodies);
        id
    }

    /// Puts the contact first in its bodies' lists.
    #[inline]
    fn link(&mut self, id: ContactId, bodies: &mut Arena<BodyId, Body>) {
        let [a, b] = self[id].bodies;
        self.body_links.push(&mut bodies[a].contacts, 2 * id.slot());
        self.body_links
            .push(&mut bodies[b].contacts, 2 * id.slot() + 1);
    }

    /// Takes the contact off every list. No id changes until [`Self::finish_ending`].
    pub fn unlist(&mut self, id: ContactId, bodies: &mut Arena<BodyId, Body>) {
        let [a, b] = self[id].bodies;
        self[id].is_listed = false;
        self.ending += 1;
        self.pairs.remove(&pair_key(self[id].fixtures));
        self.body_links
            .remove(&mut bodies[a].contacts, 2 * id.slot());
        self.body_links
            .remove(&mut bodies[b].contacts, 2 * id.slot() + 1);
    }

    pub fn finish_ending(&mut self) {
        self.ending -= 1;
        self.gaps += 1;
    }

    /// Does so only if it is worth it, and no END is being reported, whose caller holds ids.
    pub fn close_gaps(&mut self, bodies: &mut Arena<BodyId, Body>) {
        if self.ending > 0 || self.gaps * SLOTS_FOR_EACH_GAP <= self.slots.len() {
            return;
        }
        self.slots.retain(|contact| contact.is_listed);
        self.gaps = 0;
        self.body_links.clear();
        for contact in &self.slots {
            for body in contact.bodies {
                bodies[body].contacts = ListHead::default();
            }
        }
        for slot in 0..self.slots.len() as u32 {
            self.link(ContactId::from_slot(slot), bodies);
        }
    }

    /// After unpacking.
    pub fn index_pairs(&mut self) {
        self.pairs = self.iter().map(|id| pair_key(self[id].fixtures)).collect();
    }

    #[inline]
    pub fn exists_between(&self, fixtures: [FixtureId; 2]) -> bool {
        self.pairs.contains(&pair_key(fixtures))
    }

    /// What the next contact will get. It is above all others.
    pub fn next_id(&self) -> ContactId {
        ContactId::from_slot(self.slots.len() as u32)
    }

    /// Newest first, with the gaps. Contacts may end while these are walked.
    pub fn ids_with_gaps(&self) -> impl Iterator<Item = ContactId> + use<> {
        (0..self.slots.len() as u32).rev().map(ContactId::from_slot)
    }

    /// Newest first.
    pub fn iter(&self) -> impl Iterator<Item = ContactId> + '_ {
        self.ids_with_gaps().filter(|&id| self[id].is_listed)
    }

    /// The contact that the walk reaches so many turns after this one, or its gap.
    #[inline]
    pub fn ahead_of(&self, id: ContactId, turns: usize) -> Option<&Contact> {
        self.slots.get(id.index().wrapping_sub(turns))
    }

    /// The next contact of a body's list, and the body at its other end.
    #[inline]
    pub fn next_of_body(&self, cursor: &mut ListHead) -> Option<(ContactId, BodyId)> {
        let slot = self.body_links.next(cursor)?;
        let id = ContactId::from_slot(slot / 2);
        Some((id, self[id].bodies[1 - slot as usize % 2]))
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
            let contact = &mut self.slots[slot as usize / 2];
            contact.needs_filter |= concerned(contact);
        }
    }
}

/// The lower id in the high half and the higher in the low half, so either order gives one key.
#[inline]
fn pair_key([a, b]: [FixtureId; 2]) -> u64 {
    u64::from(a.min(b).slot()) << 32 | u64::from(a.max(b).slot())
}
