//! Bringing contacts up to date, and telling the hooks which begin, go on and end.

use super::{
    ContactId, EndCause, Hooks, World,
    pairing::may_pair,
    prefetch::{AHEAD, prefetch, prefetch_items, prefetch_start},
    touch_graph::TouchGraph,
};
use crate::geometry::{EPSILON, Manifold, Shape, are_within, collide};

/// A sensor touches what is nearer than this, in metres.
const SENSOR_REACH: f64 = 10.0 * EPSILON;
/// With no more than this, asking for memory ahead costs more than it saves.
pub(super) const CONTACTS_IN_CACHE: usize = 16_000;

/// Leaves those that touch and are no sensor's in `touches`.
pub(super) fn update_contacts(hooks: &mut impl Hooks, touches: &mut TouchGraph) {
    touches.clear();
    let world = hooks.world();
    let prefetches = world.contacts.len() > CONTACTS_IN_CACHE && world.takes_shortcuts();
    for id in hooks.world().contacts.ids_with_gaps() {
        let world = hooks.world();
        if world.is_abandoned {
            return;
        }
        if prefetches {
            world.prefetch_contacts_after(id);
        }
        if world.contact(id).is_listed {
            update_or_destroy(hooks, id);
            let contact = hooks.world().contact(id);
            let is_touching = contact.is_listed & contact.is_touching & !contact.is_sensor;
            touches.add_if(is_touching, id, contact.bodies);
        }
    }
}

#[inline]
fn update_or_destroy(hooks: &mut impl Hooks, id: ContactId) {
    if hooks.world().contact(id).needs_filter {
        let pair = hooks.world().contact(id).fixtures;
        if !may_pair(hooks, pair) {
            destroy_contact(hooks, id, EndCause::Filtered);
            return;
        }
        hooks.world().contact_mut(id).needs_filter = false;
    }
    let world = hooks.world();
    if !world.updates_contacts_between(world.contact(id).bodies) {
        return;
    }
    if world.fat_boxes_overlap(id) {
        update_contact(hooks, id);
    } else {
        destroy_contact(hooks, id, EndCause::Parted);
    }
}

#[inline]
pub(super) fn update_contact(hooks: &mut impl Hooks, id: ContactId) {
    let world = hooks.world();
    let was_touching = world.contact(id).is_touching;
    let has_manifold = world.profile.moves_first() || !world.contact(id).is_sensor;
    let is_touching = if has_manifold {
        world.refresh_manifold(id)
    } else {
        world.sensor_overlaps(id)
    };
    if world.profile.moves_first() {
        world.reset_contact_material(id);
    }
    world.contact_mut(id).enabled = true;
    if is_touching != was_touching {
        world.contact_mut(id).is_touching = is_touching;
        if world.contact(id).is_physical() {
            world.wake(world.contact(id).bodies);
        }
        if is_touching {
            hooks.begin(id);
        } else {
            hooks.end(id, EndCause::Parted);
        }
        if hooks.world().is_abandoned {
            return;
        }
    }
    if is_touching && has_manifold {
        hooks.pre_solve(id);
    }
}

/// The contact leaves the lists before its `end`, so that the callback cannot destroy it a second
/// time.
pub(super) fn destroy_contact(hooks: &mut impl Hooks, id: ContactId, cause: EndCause) {
    let world = hooks.world();
    world.contacts.unlist(id, &mut world.bodies);
    if world.contact(id).is_touching {
        hooks.end(id, cause);
        let world = hooks.world();
        if world.contact(id).is_physical() {
            world.wake(world.contact(id).bodies);
        }
    }
    hooks.world().contacts.finish_ending();
}

impl World {
    /// In stages, since a contact leads to its fixtures, and those to their leaves and corners.
    #[inline]
    fn prefetch_contacts_after(&self, id: ContactId) {
        if let Some(contact) = self.contacts.ahead_of(id, 2 * AHEAD) {
            prefetch(contact);
        }
        if let Some(contact) = self.contacts.ahead_of(id, AHEAD) {
            for side in 0..2 {
                prefetch_start(&self.bodies[contact.bodies[side]]);
                prefetch(&self.fixtures[contact.fixtures[side]]);
            }
        }
        if let Some(contact) = self.contacts.ahead_of(id, AHEAD / 2) {
            for fixture in contact.fixtures {
                let fixture = &self.fixtures[fixture];
                if let Some(leaf) = fixture.leaf {
                    self.tree.prefetch(leaf);
                }
                if let Shape::Polygon(polygon) = &fixture.shape {
                    prefetch_items(&polygon.vertices);
                    prefetch_items(&polygon.normals);
                }
            }
        }
    }

    #[inline]
    fn fat_boxes_overlap(&self, id: ContactId) -> bool {
        let [a, b] = self.contact(id).fixtures;
        self.fixtures[a]
            .leaf
            .zip(self.fixtures[b].leaf)
            .is_some_and(|(a, b)| self.tree.leaves_overlap(a, b))
    }

    fn sensor_overlaps(&self, id: ContactId) -> bool {
        let [a, b] = self.contact(id).fixtures;
        let (a, b) = (&self.fixtures[a], &self.fixtures[b]);
        are_within(
            &a.shape,
            &self.bodies[a.body].transform,
            &b.shape,
            &self.bodies[b.body].transform,
            SENSOR_REACH,
        )
    }

    /// Returns whether the shapes touch.
    fn refresh_manifold(&mut self, id: ContactId) -> bool {
        let contact = &mut self.contacts[id];
        let (a, b) = (
            &self.fixtures[contact.fixtures[0]],
            &self.fixtures[contact.fixtures[1]],
        );
        match collide(
            &a.shape,
            &self.bodies[a.body].transform,
            &b.shape,
            &self.bodies[b.body].transform,
        ) {
            Some(manifold) => {
                contact.manifold.update_to(&manifold);
                true
            }
            None => {
                if contact.is_touching {
                    contact.manifold = Manifold::default();
                }
                false
            }
        }
    }
}
