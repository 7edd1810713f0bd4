//! Gathering awake bodies into islands of those that touch or are joined, solving each, and putting
//! it to sleep.

use std::hint::select_unpredictable;

use super::{
    BodyId, Hooks, World,
    body::Visit,
    lists::push_if,
    prefetch::prefetch,
    solver::{Island, Solver, TimeStep},
    touch_graph::{Edge, TouchGraph},
};

const SLEEP_SPEED: f64 = 0.01;
const SLEEP_SPIN: f64 = 2.0_f64.to_radians();
const TIME_TO_SLEEP: f64 = 0.5;

/// Leaves each moving body that it solved marked [`Visit::Done`].
pub(super) fn solve_islands(
    hooks: &mut impl Hooks,
    touches: &mut TouchGraph,
    solver: &mut Solver,
    time_step: TimeStep,
) {
    touches.sort(hooks.world().bodies.slots().len());
    let mut cursor = hooks.world().body_order;
    while let Some(seed) = hooks.world().next_body(&mut cursor) {
        let world = hooks.world();
        let body = &world.bodies[seed];
        if body.visit != Visit::Unseen || !body.is_moving() || !body.is_enabled {
            continue;
        }
        if body.joints.is_empty() && touches.edges_of(seed).is_empty() && world.takes_shortcuts() {
            world.bodies[seed].visit = Visit::Done;
            let is_settled = world.fly_freely(seed, time_step.dt);
            world.finish_island(&[seed], is_settled, time_step.dt);
            continue;
        }
        world.gather(seed, touches, &mut solver.island);
        let is_settled = solver.solve_island(world, time_step);
        solver.report(hooks);
        if hooks.world().is_abandoned {
            return;
        }
        hooks
            .world()
            .finish_island(&solver.island.bodies, is_settled, time_step.dt);
    }
}

impl World {
    /// Depth first, by each body's contacts and then its joints. The search does not go on through
    /// a static body.
    fn gather(&mut self, seed: BodyId, touches: &TouchGraph, island: &mut Island) {
        island.clear();
        self.queue(seed, island);
        while let Some(id) = island.queued.pop() {
            prefetch(&self.bodies[id]);
            island.add_body(id, &mut self.bodies[id]);
            self.bodies[id].is_awake = true;
            if self.bodies[id].is_static() {
                continue;
            }
            // A link to a body that is done was taken from that side.
            for &Edge { contact, other } in touches.edges_of(id) {
                // Asked only now, since a callback of an earlier island may have disabled it.
                let needs_solving = self.contacts[contact].needs_solving();
                // With no branch: if the contact needs solving and `other` is not done, take the
                // contact; and if `other` is also unseen, queue it.
                let visit = &mut self.bodies[other].visit;
                let is_taken = needs_solving & (*visit != Visit::Done);
                let is_new = is_taken & (*visit == Visit::Unseen);
                *visit = select_unpredictable(is_new, Visit::Queued, *visit);
                push_if(&mut island.contacts, contact, is_taken);
                push_if(&mut island.queued, other, is_new);
            }
            for index in 0..self.bodies[id].joints.len() {
                let joint = self.bodies[id].joints[index];
                let other = self.joints[joint].other_than(id);
                if self.bodies[other].is_enabled && self.bodies[other].visit != Visit::Done {
                    island.joints.push(joint);
                    self.queue(other, island);
                }
            }
            self.bodies[id].visit = Visit::Done;
        }
    }

    #[inline]
    fn queue(&mut self, id: BodyId, island: &mut Island) {
        if self.bodies[id].visit == Visit::Unseen {
            self.bodies[id].visit = Visit::Queued;
            island.queued.push(id);
        }
    }

    /// Frees static bodies for other islands, and puts this one to sleep if all of it has been
    /// still for long enough.
    #[inline(always)]
    fn finish_island(&mut self, bodies: &[BodyId], is_settled: bool, dt: f64) {
        let mut may_sleep = is_settled;
        for &id in bodies {
            let body = &mut self.bodies[id];
            if body.is_static() {
                body.visit = Visit::Unseen;
                continue;
            }
            let is_still = body.allow_sleep
                & (body.velocity.angular.abs() <= SLEEP_SPIN)
                & (body.velocity.linear.length_squared() <= SLEEP_SPEED * SLEEP_SPEED);
            body.sleep_time = if is_still { body.sleep_time + dt } else { 0.0 };
            may_sleep &= body.sleep_time >= TIME_TO_SLEEP;
        }
        if may_sleep {
            for &id in bodies {
                self.bodies[id].set_awake(false);
            }
        }
    }
}
