//! Bringing contacts up to date, and telling the hooks which begin, go on and end.

use super::{ContactId, EndCause, Hooks, World, pairing::may_pair};
use crate::geometry::{EPSILON, Manifold, are_within, collide};

/// A sensor touches what is nearer than this, in metres.
const SENSOR_REACH: f64 = 10.0 * EPSILON;

pub(super) fn update_contacts(hooks: &mut impl Hooks) {
    let mut cursor = hooks.world().contacts.newest();
    while !hooks.world().is_abandoned
        && let Some(id) = hooks.world().contacts.next(&mut cursor)
    {
        if hooks.world().contact(id).needs_filter {
            let pair = hooks.world().contact(id).fixtures;
            if !may_pair(hooks, pair) {
                destroy_contact(hooks, id, EndCause::Filtered);
                continue;
            }
            hooks.world().contact_mut(id).needs_filter = false;
        }
        let world = hooks.world();
        if !world.updates_contacts_between(world.contact(id).bodies) {
            continue;
        }
        if world.fat_boxes_overlap(id) {
            update_contact(hooks, id);
        } else {
            destroy_contact(hooks, id, EndCause::Parted);
        }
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
        world.contacts.set_touching(id, is_touching);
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
    hooks.world().contacts.all.remove(id);
}

impl World {
    #[inline]
    fn fat_boxes_overlap(&self, id: ContactId) -> bool {
        let [a, b] = self.contact(id).fixtures;
        self.fixtures[a]
            .leaf
            .zip(self.fixtures[b].leaf)
            .is_some_and(|(a, b)| self.tree.leaves_overlap(a, b))
    }

    fn sensor_overlaps(&self, id: ContactId) -> bool {
        let [a, b] = self
            .contact(id)
            .fixtures
            .map(|fixture| &self.fixtures[fixture]);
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
        let contact = &mut self.contacts.all[id];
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
            Some(mut manifold) => {
                manifold.inherit_impulses(&contact.manifold);
                contact.manifold = manifold;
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
