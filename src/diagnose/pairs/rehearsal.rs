//! Bringing two colliders together in a copy of the run, to see what they really do.

use super::Wish;
use crate::{
    frame::{Action, ComponentId, Frame, LogEntry, PoseChange, SystemChange},
    geometry::Vec2,
    physics::BodyKind,
    rules::{Callback, PIXELS_PER_METRE},
    scene::BodyType,
    simulation::Prediction,
};

/// An Animated body can't be put anywhere. It flies there, at 64 px a step at the most.
const LONGEST_FLIGHT: usize = 400;

/// Scripts don't run in the copy, but handlers without code do. Sleepers that overlap are left to
/// lie, since moving one would wake it.
pub fn rehearse(mut prediction: Prediction, pair: [ComponentId; 2], is_dormant: bool) -> Wish {
    prediction.log_callbacks();
    let first_entry = prediction.frame().log().len();
    let [mover, target] = mover_first(prediction.frame(), pair);
    if !is_dormant {
        // The first move also brings the collider up to date with its node, if code has left it
        // behind.
        move_onto(&mut prediction, mover, target);
        move_onto(&mut prediction, mover, target);
    }
    let flight = if is_animated(prediction.frame(), mover) {
        LONGEST_FLIGHT
    } else {
        0
    };
    for _ in 0..flight {
        if center(prediction.frame(), mover).distance(center(prediction.frame(), target)) < 1.0 {
            break;
        }
        step(&mut prediction);
    }
    step(&mut prediction);
    observe(prediction.frame(), pair, first_entry)
}

fn step(prediction: &mut Prediction) {
    let step = SystemChange::Step(prediction.frame().system().fixed_time_step);
    prediction.act(Action::System(step));
}

fn is_animated(frame: &Frame, collider: ComponentId) -> bool {
    let body = frame
        .body_of(frame.component(collider).node)
        .and_then(|body| frame.body(body));
    body.is_some_and(|body| body.kind == BodyType::Animated)
}

/// The mover must not carry the other along, and is best not Animated.
fn mover_first(frame: &Frame, [a, b]: [ComponentId; 2]) -> [ComponentId; 2] {
    let node = |collider: ComponentId| frame.component(collider).node;
    let carries = |upper, lower| {
        frame
            .ancestry(node(lower))
            .any(|above| above == node(upper))
    };
    if carries(a, b) || (is_animated(frame, a) && !carries(b, a)) {
        [b, a]
    } else {
        [a, b]
    }
}

fn center(frame: &Frame, collider: ComponentId) -> Vec2 {
    frame
        .pieces(collider)
        .first()
        .map_or(Vec2::ZERO, |piece| piece.aabb().center())
}

fn move_onto(prediction: &mut Prediction, mover: ComponentId, target: ComponentId) {
    let frame = prediction.frame();
    let node = frame.component(mover).node;
    // An Animated body stays behind its node, so the way is measured from the body.
    let from = match frame.body_of(node).and_then(|body| frame.motion(body)) {
        Some(body) if is_animated(frame, mover) => body.position() * PIXELS_PER_METRE,
        _ => frame.world_pose(node).point(),
    };
    let to = from + center(frame, target) - center(frame, mover);
    prediction.act(Action::Move(
        node,
        PoseChange::WorldPosition(to.extend(0.0)),
    ));
}

fn observe(frame: &Frame, pair: [ComponentId; 2], first_entry: usize) -> Wish {
    let is_pair =
        |colliders: [ComponentId; 2]| colliders == pair || colliders == [pair[1], pair[0]];
    let is_dynamic = |&collider: &ComponentId| {
        let body = frame
            .body_of(frame.component(collider).node)
            .and_then(|body| frame.motion(body));
        body.is_some_and(|body| body.kind() == BodyKind::Dynamic)
    };
    let mut seen = Wish::NEITHER;
    for entry in &frame.log()[first_entry..] {
        if let LogEntry::Callback(entry) = entry
            && is_pair(entry.colliders)
        {
            seen.notifies |= entry.callback != Callback::End && entry.audience.is_ok();
            seen.pushes |= entry.callback == Callback::PostSolve && pair.iter().any(is_dynamic);
        }
    }
    // A touch that was under way already has had its BEGIN, and will have its END.
    for touch in frame
        .touches_of(pair[0])
        .filter(|touch| is_pair(touch.colliders))
    {
        seen.notifies |= touch
            .contact
            .is_none_or(|contact| frame.audience(contact).is_ok());
    }
    seen
}
