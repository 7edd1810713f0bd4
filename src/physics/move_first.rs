//! The two halves of the scheme that moves bodies first and solves afterwards, as Chipmunk does.

use super::{
    Hooks, World,
    solver::{Solver, TimeStep},
};

/// Moves each body by its velocity and by the correction that the last solve left for it.
pub(super) fn move_bodies(world: &mut World, dt: f64) {
    let mut cursor = world.body_order;
    while let Some(id) = world.next_body(&mut cursor) {
        let body = &mut world.bodies[id];
        if body.is_enabled && !body.is_static() {
            let pending_correction = std::mem::take(&mut world.pending_corrections[id.index()]);
            body.is_awake = true;
            body.start_sweep();
            body.move_to(
                body.center() + body.velocity.linear * dt + pending_correction.linear,
                body.angle() + body.velocity.angular * dt + pending_correction.angular,
            );
            world.move_leaves(id);
        }
    }
}

/// Solves the whole world as one island.
pub(super) fn solve_all(hooks: &mut impl Hooks, solver: &mut Solver, time_step: TimeStep) {
    let world = hooks.world();
    let island = &mut solver.island;
    island.clear();
    let mut cursor = world.body_order;
    while let Some(id) = world.next_body(&mut cursor) {
        if world.bodies[id].is_enabled {
            island.add_body(id, &mut world.bodies[id]);
            // Both bodies list the joint, so it is taken only from its A.
            let is_own = |joint: &_| {
                let def = &world.joints[*joint].def;
                def.body_a == id && world.bodies[def.body_b].is_enabled
            };
            island
                .joints
                .extend(world.bodies[id].joints.iter().copied().filter(is_own));
        }
    }
    island.contacts.extend(world.contacts().filter(|&id| {
        let contact = world.contact(id);
        contact.needs_solving()
            && contact
                .bodies
                .iter()
                .any(|&body| world.bodies[body].is_dynamic())
    }));
    solver.solve_after_moving(world, time_step);
    solver.report(hooks);
}
