//! Continuous collision: going back to each impact of the step, earliest first, and solving the
//! rest from there. This is Box2D's sub-stepping by time of impact (Erin Catto).
//!
//! The engine scans every contact after each impact. Here only those that changed are looked at, in
//! the same order.

use std::{cmp::Reverse, collections::BinaryHeap};

use super::{
    Body, BodyId, ContactId, Hooks, World, body::Visit, lists::push_if, pairing::find_pairs,
    solver::Island, step::Scratch, touching::update_contact,
};
use crate::geometry::{EPSILON, Sweep, Transform, time_of_impact};

const MAX_IMPACTS_A_CONTACT: u8 = 9;
const MAX_ISLAND_CONTACTS: usize = 32;
/// Later impacts are left to the next step.
const LATEST: f64 = 1.0 - 10.0 * EPSILON;

#[derive(Clone, Copy, Debug, Default)]
struct CachedImpact {
    /// The share of the step at which the contact hits, 1 if it does not, or `None` if that must
    /// be worked out.
    time: Option<f64>,
    impacts: u8,
}

#[derive(Debug, Default)]
pub(super) struct Impacts {
    /// By contact id.
    cache: Vec<CachedImpact>,
    /// The contacts to look at before the next impact.
    pending: Vec<ContactId>,
    /// Time and id: earliest first, then newest first. The time is kept as its bits, since
    /// `f64` is not `Ord` and the bits of a number that is not negative sort as it does.
    queue: BinaryHeap<(Reverse<u64>, ContactId)>,
}

pub(super) fn solve_impacts(hooks: &mut impl Hooks, scratch: &mut Scratch, dt: f64) {
    let Scratch {
        pairs,
        solver,
        impacts,
        ..
    } = scratch;
    impacts.start(hooks.world());
    while let Some((id, time)) = impacts.earliest(hooks.world()) {
        let is_impact = gather(hooks, id, time, &mut solver.island);
        if hooks.world().is_abandoned {
            return;
        }
        if !is_impact {
            continue;
        }
        solver.solve_impact(hooks.world(), (1.0 - time) * dt);
        solver.report(hooks);
        if hooks.world().is_abandoned {
            return;
        }

        let world = hooks.world();
        for &body in &solver.island.bodies {
            world.bodies[body].visit = Visit::Unseen;
            if world.bodies[body].is_dynamic() {
                world.move_leaves(body);
                world
                    .contacts_of(body)
                    .for_each(|contact| impacts.invalidate(contact));
            }
        }
        let first_new = world.contacts.next_id();
        find_pairs(hooks, pairs);
        hooks
            .world()
            .contacts
            .ids_with_gaps()
            .take_while(|&id| id >= first_new)
            .for_each(|id| impacts.invalidate(id));
    }
}

impl Impacts {
    fn start(&mut self, world: &World) {
        self.cache.clear();
        self.queue.clear();
        self.pending.clear();
        let bodies = world.bodies.slots();
        if world.contacts.len() < bodies.len() || !world.takes_shortcuts() {
            for id in world.contacts.ids_with_gaps() {
                let is_pending = world.contact(id).is_listed && world.is_continuous(id);
                push_if(&mut self.pending, id, is_pending);
            }
            return;
        }
        // Most contacts of a heap are between ordinary dynamic bodies, and need not be looked at.
        for body in bodies.iter().filter(|body| stops_fast_bodies(body)) {
            for id in world.contacts.of_body(body) {
                push_if(&mut self.pending, id, world.is_continuous(id));
            }
        }
    }

    fn cached(&mut self, id: ContactId) -> &mut CachedImpact {
        if self.cache.len() <= id.index() {
            self.cache.resize(id.index() + 1, CachedImpact::default());
        }
        &mut self.cache[id.index()]
    }

    fn invalidate(&mut self, id: ContactId) {
        self.cached(id).time = None;
        self.pending.push(id);
    }

    #[inline]
    fn enqueue(&mut self, world: &mut World, id: ContactId) {
        if !world.is_continuous(id) {
            return;
        }
        let cached = self.cached(id);
        if cached.time.is_none() && cached.impacts < MAX_IMPACTS_A_CONTACT {
            let time = *cached.time.insert(world.impact_time(id));
            if time <= LATEST {
                self.queue.push((Reverse(time.to_bits()), id));
            }
        }
    }

    /// Counts an impact for the contact that it returns.
    fn earliest(&mut self, world: &mut World) -> Option<(ContactId, f64)> {
        let mut pending = std::mem::take(&mut self.pending);
        while let Some(body) = world.woken.pop() {
            pending.extend(world.contacts_of(body));
        }
        pending.sort_unstable_by_key(|&id| Reverse(id));
        pending.drain(..).for_each(|id| self.enqueue(world, id));
        self.pending = pending;

        while let Some((Reverse(bits), id)) = self.queue.pop() {
            let time = f64::from_bits(bits);
            // Entries are never removed from the heap. One whose time is no longer the cached one
            // is stale.
            if self.cached(id).time == Some(time) && world.contact(id).enabled {
                self.cached(id).impacts += 1;
                self.invalidate(id);
                return Some((id, time));
            }
        }
        None
    }
}

/// Where a body was before it was taken back to an impact that may turn out not to be one: its id,
/// sweep, `sweep_start` and transform.
struct Backup(BodyId, Sweep, f64, Transform);

impl World {
    #[inline]
    fn is_continuous(&self, id: ContactId) -> bool {
        let contact = self.contact(id);
        let (a, b) = (
            &self.bodies[contact.bodies[0]],
            &self.bodies[contact.bodies[1]],
        );
        contact.enabled
            & contact.is_physical()
            & (contact.pushes == [true; 2])
            & (a.is_moving() | b.is_moving())
            & (stops_fast_bodies(a) | stops_fast_bodies(b))
    }

    /// Also trims the sweep that starts earlier to match the other, which later results depend on.
    fn impact_time(&mut self, id: ContactId) -> f64 {
        let [a, b] = self.contact(id).bodies;
        let start = self.bodies[a].sweep_start.max(self.bodies[b].sweep_start);
        for body in [a, b] {
            if self.bodies[body].sweep_start < start {
                self.bodies[body].trim_sweep(start);
            }
        }
        let [shape_a, shape_b] = self
            .contact(id)
            .fixtures
            .map(|fixture| &self.fixtures[fixture].shape);
        let hit = time_of_impact(
            shape_a,
            &self.bodies[a].sweep,
            shape_b,
            &self.bodies[b].sweep,
            self.profile.slop,
        );
        // `share` is of the trimmed sweeps, which cover the step from `start` to 1.
        hit.map_or(1.0, |share| start + (1.0 - start) * share)
    }

    fn back_up(&self, id: BodyId) -> Backup {
        let body = &self.bodies[id];
        Backup(id, body.sweep, body.sweep_start, body.transform)
    }

    fn restore(&mut self, Backup(id, sweep, sweep_start, transform): Backup) {
        let body = &mut self.bodies[id];
        (body.sweep, body.sweep_start, body.transform) = (sweep, sweep_start, transform);
    }

    fn add_to_island(&mut self, id: BodyId, island: &mut Island) {
        self.bodies[id].visit = Visit::Done;
        island.add_body(id, &mut self.bodies[id]);
    }
}

#[inline]
fn stops_fast_bodies(body: &Body) -> bool {
    body.bullet | !body.is_dynamic()
}

/// Takes the contact's bodies back to `time` and makes an island of them and of what they touch
/// then. False if it is no impact.
fn gather(hooks: &mut impl Hooks, id: ContactId, time: f64, island: &mut Island) -> bool {
    let world = hooks.world();
    let bodies = world.contact(id).bodies;
    let backups = bodies.map(|body| world.back_up(body));
    bodies
        .into_iter()
        .for_each(|body| world.bodies[body].rewind_to(time));
    update_contact(hooks, id);

    let world = hooks.world();
    // The bodies then stay at the impact.
    if world.is_abandoned {
        return false;
    }
    if !world.contact(id).needs_solving() {
        world.contact_mut(id).enabled = false;
        backups.into_iter().for_each(|backup| world.restore(backup));
        return false;
    }
    world.wake(bodies);
    island.clear();
    island.contacts.push(id);
    bodies
        .into_iter()
        .for_each(|body| world.add_to_island(body, island));
    for body in bodies {
        if hooks.world().bodies[body].is_dynamic() {
            gather_neighbours(hooks, body, time, island);
        }
    }
    true
}

fn gather_neighbours(hooks: &mut impl Hooks, body: BodyId, time: f64, island: &mut Island) {
    let mut cursor = hooks.world().bodies[body].contacts;
    while island.contacts.len() < MAX_ISLAND_CONTACTS
        && !hooks.world().is_abandoned
        && let Some((id, other)) = hooks.world().contacts.next_of_body(&mut cursor)
    {
        let world = hooks.world();
        let can_stop =
            stops_fast_bodies(&world.bodies[body]) || stops_fast_bodies(&world.bodies[other]);
        if !can_stop || !world.contact(id).is_physical() || island.contacts.contains(&id) {
            continue;
        }
        let backup = world.back_up(other);
        let is_new = world.bodies[other].visit == Visit::Unseen;
        if is_new {
            world.bodies[other].rewind_to(time);
        }
        update_contact(hooks, id);

        let world = hooks.world();
        if world.is_abandoned {
            return;
        }
        if !world.contact(id).needs_solving() {
            world.restore(backup);
            continue;
        }
        island.contacts.push(id);
        if is_new {
            if !world.bodies[other].is_static() {
                world.body_mut(other).set_awake(true);
            }
            world.add_to_island(other, island);
        }
    }
}
