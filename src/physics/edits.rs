//! Changes between steps that can end contacts or find pairs.
//!
//! An `end` callback may call any of these again, on the same things or on others.

use std::sync::Arc;

use super::{
    BodyId, BodyKind, Contact, EndCause, FixtureId, Hooks, World, arena::Id, pairing::find_pairs,
    touching::destroy_contact,
};
use crate::geometry::Vec2;

pub fn destroy_fixture(hooks: &mut impl Hooks, id: FixtureId) {
    let world = hooks.world();
    if std::mem::replace(&mut world.fixture_mut(id).is_being_destroyed, true) {
        return;
    }
    let body = world.fixtures[id].body;
    world.bodies[body].fixtures.retain(|fixture| *fixture != id);
    destroy_contacts(hooks, body, |contact| contact.fixtures.contains(&id));
    let world = hooks.world();
    world.free_fixture(id);
    world.reset_mass(body);
}

/// Its joints, contacts and fixtures go with it.
pub fn destroy_body(hooks: &mut impl Hooks, id: BodyId) {
    let world = hooks.world();
    if std::mem::replace(&mut world.bodies[id].is_being_destroyed, true) {
        return;
    }
    // A callback may attach something new to the body.
    while hooks.world().is_attached(id) {
        let world = hooks.world();
        while let Some(&joint) = world.bodies[id].joints.first() {
            world.destroy_joint(joint);
        }
        destroy_contacts(hooks, id, |_| true);
    }
    let world = hooks.world();
    for fixture in std::mem::take(&mut world.bodies[id].fixtures) {
        world.free_fixture(fixture);
    }
    world.capped.retain(|&body| body != id);
    world.body_links.remove(&mut world.body_order, id.slot());
    world.bodies.remove(id);
}

/// A body that is switched off keeps its fixtures and joints, but leaves the tree and loses its
/// contacts.
pub fn set_body_enabled(hooks: &mut impl Hooks, id: BodyId, enabled: bool) {
    let world = hooks.world();
    if std::mem::replace(&mut world.bodies[id].is_enabled, enabled) == enabled {
        return;
    }
    let fixtures = world.bodies[id].fixtures.clone();
    if enabled {
        fixtures
            .into_iter()
            .for_each(|fixture| world.add_leaf(fixture));
    } else {
        fixtures
            .into_iter()
            .for_each(|fixture| world.remove_leaf(fixture));
        destroy_contacts(hooks, id, |_| true);
    }
}

/// The body wakes and loses its contacts, which are found again later.
pub fn set_body_kind(hooks: &mut impl Hooks, id: BodyId, kind: BodyKind) {
    let world = hooks.world();
    if std::mem::replace(&mut world.bodies[id].kind, kind) == kind {
        return;
    }
    world.reset_mass(id);
    if kind == BodyKind::Static {
        world.bodies[id].velocity = Default::default();
        world.move_leaves(id);
    }
    world.bodies[id].set_awake(true);
    world.bodies[id].force = Default::default();
    destroy_contacts(hooks, id, |_| true);
    let world = hooks.world();
    world.moved.extend_from_slice(&world.bodies[id].fixtures);
}

/// Moves the body without waking it, and finds pairs at once.
pub fn teleport(hooks: &mut impl Hooks, id: BodyId, position: Vec2, angle: f64) {
    let world = hooks.world();
    world.bodies[id].place(position, angle);
    world.move_leaves(id);
    // A world may be changed for ever without a step.
    world.tidy_contacts();
    let mut scratch = world.scratch_slot.take();
    find_pairs(hooks, &mut scratch.pairs);
    hooks.world().scratch_slot.put_back(scratch);
}

fn destroy_contacts(hooks: &mut impl Hooks, body: BodyId, is_doomed: impl Fn(&Contact) -> bool) {
    let world = hooks.world();
    let doomed: Vec<_> = world
        .contacts_of(body)
        .filter(|&id| is_doomed(world.contact(id)))
        .collect();
    for id in doomed {
        if hooks.world().contact(id).is_listed {
            destroy_contact(hooks, id, EndCause::Removed);
        }
    }
}

impl World {
    fn is_attached(&self, body: BodyId) -> bool {
        !self.bodies[body].joints.is_empty() || self.contacts_of(body).next().is_some()
    }

    fn free_fixture(&mut self, id: FixtureId) {
        self.remove_leaf(id);
        self.fixture_mut(id).is_being_destroyed = true;
        Arc::make_mut(&mut self.fixtures).remove(id);
    }
}
