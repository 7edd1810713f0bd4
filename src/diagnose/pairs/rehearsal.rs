//! Bringing two colliders together in a copy of the run, to see what they really do.

use super::Wish;
use crate::{
    geometry::Vec2,
    physics::BodyKind,
    rules::{Callback, PIXELS_PER_METRE},
    scene::BodyType,
    simulation::{Action, Actor, ComponentId, Detail, Entry, PoseChange, Simulation, SystemChange, Watch},
};

/// An Animated body can't be put anywhere. It flies there, at 64 px a step at the most.
const LONGEST_FLIGHT: usize = 400;

/// Scripts don't run in the copy, but handlers without code do. Sleepers that overlap are left to lie, since moving
/// one would wake it.
pub fn rehearse(mut simulation: Simulation, pair: [ComponentId; 2], is_dormant: bool) -> Wish {
    simulation.watch = Watch { detail: Detail::All, ..Watch::default() };
    let first_entry = simulation.log().len();
    let [mover, target] = mover_first(&simulation, pair);
    if !is_dormant {
        // The first move also brings the collider up to date with its node, if code has left it behind.
        move_onto(&mut simulation, mover, target);
        move_onto(&mut simulation, mover, target);
    }
    let flight = if is_animated(&simulation, mover) { LONGEST_FLIGHT } else { 0 };
    for _ in 0..flight {
        if center(&simulation, mover).distance(center(&simulation, target)) < 1.0 {
            break;
        }
        step(&mut simulation);
    }
    step(&mut simulation);
    observe(&simulation, pair, first_entry)
}

fn step(simulation: &mut Simulation) {
    let step = SystemChange::Step(simulation.system().fixed_time_step);
    simulation.act(&mut (), Action::System(step), Actor::User);
}

fn is_animated(simulation: &Simulation, collider: ComponentId) -> bool {
    let body = simulation.body_of(simulation.component(collider).node).and_then(|body| simulation.body(body));
    body.is_some_and(|body| body.kind == BodyType::Animated)
}

/// The mover must not carry the other along, and is best not Animated.
fn mover_first(simulation: &Simulation, [a, b]: [ComponentId; 2]) -> [ComponentId; 2] {
    let node = |collider: ComponentId| simulation.component(collider).node;
    let carries = |upper, lower| simulation.ancestry(node(lower)).any(|above| above == node(upper));
    if carries(a, b) || (is_animated(simulation, a) && !carries(b, a)) { [b, a] } else { [a, b] }
}

fn center(simulation: &Simulation, collider: ComponentId) -> Vec2 {
    simulation.pieces(collider).first().map_or(Vec2::ZERO, |piece| piece.aabb().center())
}

fn move_onto(simulation: &mut Simulation, mover: ComponentId, target: ComponentId) {
    let node = simulation.component(mover).node;
    // An Animated body stays behind its node, so the way is measured from the body.
    let from = match simulation.body_of(node).and_then(|body| simulation.motion(body)) {
        Some(body) if is_animated(simulation, mover) => body.position() * PIXELS_PER_METRE,
        _ => simulation.world_pose(node).point(),
    };
    let to = from + center(simulation, target) - center(simulation, mover);
    simulation.act(&mut (), Action::Move(node, PoseChange::WorldPosition(to.extend(0.0))), Actor::User);
}

fn observe(simulation: &Simulation, pair: [ComponentId; 2], first_entry: usize) -> Wish {
    let is_pair = |colliders: [ComponentId; 2]| colliders == pair || colliders == [pair[1], pair[0]];
    let is_dynamic = |&collider: &ComponentId| {
        let body = simulation.body_of(simulation.component(collider).node).and_then(|body| simulation.motion(body));
        body.is_some_and(|body| body.kind() == BodyKind::Dynamic)
    };
    let mut seen = Wish::NEITHER;
    for entry in &simulation.log()[first_entry..] {
        if let Entry::Callback(entry) = entry
            && is_pair(entry.colliders)
        {
            seen.notifies |= entry.callback != Callback::End && entry.audience.is_ok();
            seen.pushes |= entry.callback == Callback::PostSolve && pair.iter().any(is_dynamic);
        }
    }
    // A touch that was under way already has had its BEGIN, and will have its END.
    for touch in simulation.touches_of(pair[0]).filter(|touch| is_pair(touch.colliders)) {
        seen.notifies |= touch.contact.is_none_or(|contact| simulation.audience(contact).is_ok());
    }
    seen
}
