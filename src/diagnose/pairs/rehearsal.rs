//! Bringing two colliders together in a copy of the run, to see what they really do.

use super::{Explanation, Wish};
use crate::{
    frame::{Action, ComponentId, Frame, LogEntry, PoseChange, SystemChange},
    geometry::Vec2,
    physics::{self, BodyKind},
    rules::{Callback, PIXELS_PER_METRE},
    scene::BodyType,
    simulation::Prediction,
};

/// In steps. An Animated body can't be put anywhere. It flies there, at 64 px a step at the most.
const LONGEST_FLIGHT: usize = 400;
/// In pixels, between the two centres. The flight is over once they are nearer than this.
const ARRIVAL_DISTANCE: f64 = 1.0;

/// Returns what the explained pair was seen to do. Scripts don't run in the copy, but handlers
/// without code do.
pub fn rehearse(mut prediction: Prediction, explanation: &Explanation) -> Wish {
    let pair = explanation.colliders;
    prediction.log_callbacks();
    let first_entry = prediction.frame().log().len();
    let [mover, target] = mover_first(prediction.frame(), pair);

    // Sleepers that overlap are left to lie, since moving one would wake it.
    if !explanation.is_dormant {
        // The first move also brings the collider up to date with its node, if code has left it
        // behind.
        move_onto(&mut prediction, mover, target);
        move_onto(&mut prediction, mover, target);
    }
    if is_animated(prediction.frame(), mover) {
        wait_for_arrival(&mut prediction, mover, target);
    }
    step(&mut prediction);
    observe(prediction.frame(), pair, first_entry)
}

/// The mover must not carry the other along, and is best not Animated.
fn mover_first(frame: &Frame, [a, b]: [ComponentId; 2]) -> [ComponentId; 2] {
    let carries = |upper: ComponentId, lower: ComponentId| {
        let mut above_lower = frame.ancestry(frame.component(lower).node);
        above_lower.any(|node| node == frame.component(upper).node)
    };
    if carries(a, b) || (is_animated(frame, a) && !carries(b, a)) {
        [b, a]
    } else {
        [a, b]
    }
}

fn move_onto(prediction: &mut Prediction, mover: ComponentId, target: ComponentId) {
    let frame = prediction.frame();
    let node = frame.component(mover).node;
    // An Animated body stays behind its node, so the way is measured from the body.
    let from = match body_in_world(frame, mover) {
        Some(body) if is_animated(frame, mover) => body.position() * PIXELS_PER_METRE,
        _ => frame.world_pose(node).point(),
    };
    let to = from + center(frame, target) - center(frame, mover);
    let change = PoseChange::WorldPosition(to.extend(0.0));
    prediction.act(Action::Move(node, change));
}

fn wait_for_arrival(prediction: &mut Prediction, mover: ComponentId, target: ComponentId) {
    for _ in 0..LONGEST_FLIGHT {
        let frame = prediction.frame();
        if center(frame, mover).distance(center(frame, target)) < ARRIVAL_DISTANCE {
            return;
        }
        step(prediction);
    }
}

fn step(prediction: &mut Prediction) {
    let step = SystemChange::Step(prediction.frame().system().fixed_time_step);
    prediction.act(Action::System(step));
}

/// What the pair has done, by the log from `first_entry` on.
fn observe(frame: &Frame, [a, b]: [ComponentId; 2], first_entry: usize) -> Wish {
    let is_pair = |colliders: [ComponentId; 2]| colliders == [a, b] || colliders == [b, a];
    let has_dynamic_body = is_dynamic(frame, a) || is_dynamic(frame, b);
    let mut seen = Wish::NEITHER;
    for entry in &frame.log()[first_entry..] {
        if let LogEntry::Callback(entry) = entry
            && is_pair(entry.colliders)
        {
            seen.notifies |= entry.callback != Callback::End && entry.audience.is_ok();
            seen.pushes |= entry.callback == Callback::PostSolve && has_dynamic_body;
        }
    }
    // A touch that was under way already has had its BEGIN, and will have its END.
    for touch in frame.touches_of(a) {
        if is_pair(touch.colliders) {
            seen.notifies |= touch.contact.is_none_or(|id| frame.audience(id).is_ok());
        }
    }
    seen
}

fn center(frame: &Frame, collider: ComponentId) -> Vec2 {
    frame
        .pieces(collider)
        .first()
        .map_or(Vec2::ZERO, |piece| piece.aabb().center())
}

fn is_animated(frame: &Frame, collider: ComponentId) -> bool {
    let node = frame.component(collider).node;
    let body = frame.body_of(node).and_then(|id| frame.body(id));
    body.is_some_and(|body| body.kind == BodyType::Animated)
}

pub(super) fn is_dynamic(frame: &Frame, collider: ComponentId) -> bool {
    body_in_world(frame, collider).is_some_and(|body| body.kind() == BodyKind::Dynamic)
}

/// The body of the collider's node, as physics has it.
pub(super) fn body_in_world(frame: &Frame, collider: ComponentId) -> Option<&physics::Body> {
    frame.motion(frame.body_of(frame.component(collider).node)?)
}
