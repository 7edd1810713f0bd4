//! The ways past the first thing that keeps a pair from doing what is wished.

use super::{
    Explanation, FixStep, Gate, Stops, Subscribers, Trial, Wish,
    mask_edits::masks_for_pair,
    rehearsal::{body_in_world, is_dynamic},
};
use crate::{
    frame::{ComponentId, Frame},
    physics::BodyKind,
    rules::{Group, Masks},
    scene::{BodyType, Setting},
};

/// Steps that are taken together, to get past one thing. It is empty if nothing can be done.
pub type Remedy = Vec<FixStep>;

/// Each remedy is an alternative to the others.
pub fn next_remedies(trial: &Trial, wish: Wish, code: &Subscribers) -> Vec<Remedy> {
    let frame = trial.prediction.frame();
    let explanation = &trial.explanation;
    let pair = explanation.colliders;
    let uses_masks = frame.rules().filters_by_masks();
    let fails = |gate: Gate| explanation.stops_at(gate).is_some();
    let stops_everything = |gate: Gate| explanation.stops_at(gate) == Some(Stops::Everything);

    if wish == Wish::NEITHER {
        return if uses_masks {
            change_masks(frame, explanation, wish)
        } else {
            vec![change_matrix(frame, pair, false)]
        };
    }
    // Waking comes first, since most other steps wake the two for a moment, and would hide the
    // need for it.
    if explanation.sleep_stands_in_way_of(wish) {
        return pair.map(|id| keep_awake(frame, id)).into();
    }
    if fails(Gate::Active) {
        return vec![switch_on(frame, pair)];
    }
    if wish.pushes && !pair.iter().any(|&id| is_dynamic(frame, id)) {
        return give_either_type(frame, pair, BodyType::Dynamic);
    }
    if stops_everything(Gate::Body) || stops_everything(Gate::Types) {
        // In Creator a kinematic body meets static ones, and unlike a dynamic one it does not fall.
        let body_type = if uses_masks {
            BodyType::Dynamic
        } else {
            BodyType::Kinematic
        };
        return give_either_type(frame, pair, body_type);
    }
    if fails(Gate::Joint) {
        return vec![collide_connected(frame, pair)];
    }
    if wish.pushes && fails(Gate::Sensor) {
        return vec![pair.map(|id| set_sensor(frame, id, false)).concat()];
    }
    if uses_masks {
        return change_masks(frame, explanation, wish);
    }
    if fails(Gate::Filter) {
        return vec![change_matrix(frame, pair, true)];
    }
    if explanation.meeting.pushes() && !wish.pushes {
        return pair.map(|id| set_sensor(frame, id, true)).into();
    }
    if !wish.notifies {
        return vec![pair.map(|id| set_listening(frame, id, false)).concat()];
    }
    start_listening(frame, explanation, code)
}

fn body_of(frame: &Frame, collider: ComponentId) -> Option<ComponentId> {
    frame.body_of(frame.component(collider).node)
}

fn keep_awake(frame: &Frame, collider: ComponentId) -> Remedy {
    let can_wake =
        body_in_world(frame, collider).is_some_and(|body| body.kind() != BodyKind::Static);
    match body_of(frame, collider) {
        Some(body) if can_wake => vec![FixStep::KeepAwake(body)],
        _ => Vec::new(),
    }
}

/// Switches on every node above the two, their bodies, and themselves.
fn switch_on(frame: &Frame, pair: [ComponentId; 2]) -> Remedy {
    let is_disabled = |id: ComponentId| !frame.component(id).data.is_enabled();
    let mut steps = Vec::new();
    for collider in pair {
        for node in frame.ancestry(frame.component(collider).node) {
            if !frame.node(node).active {
                steps.push(FixStep::Activate(node));
            }
        }
        if let Some(body) = body_of(frame, collider)
            && is_disabled(body)
        {
            steps.push(FixStep::Enable(body));
        }
        if is_disabled(collider) {
            steps.push(FixStep::Enable(collider));
        }
    }
    steps
}

/// One remedy for each side. A side that has no body gets one.
fn give_either_type(frame: &Frame, pair: [ComponentId; 2], body_type: BodyType) -> Vec<Remedy> {
    if !frame.rules().has_solver() {
        return Vec::new();
    }
    let step_for = |collider: ComponentId| match body_of(frame, collider) {
        Some(body) => FixStep::Set(body, Setting::Type(body_type)),
        None => FixStep::AddBody(frame.component(collider).node, body_type),
    };
    pair.map(|collider| vec![step_for(collider)]).into()
}

/// Turns `collideConnected` on in every joint between their nodes.
fn collide_connected(frame: &Frame, pair: [ComponentId; 2]) -> Remedy {
    let [a, b] = pair.map(|id| frame.component(id).node);
    let mut steps = Vec::new();
    for (id, ..) in frame.joints() {
        let joint = frame.component(id);
        let ends_at = |node| joint.node == node || joint.link == Some(node);
        if ends_at(a) && ends_at(b) {
            steps.push(FixStep::CollideConnected(id));
        }
    }
    steps
}

/// Empty if it is so already.
fn set_sensor(frame: &Frame, id: ComponentId, is_sensor: bool) -> Remedy {
    match frame.collider(id) {
        Some(collider) if collider.sensor != is_sensor => {
            vec![FixStep::Set(id, Setting::Sensor(is_sensor))]
        }
        _ => Vec::new(),
    }
}

/// Ticks or unticks their cell.
fn change_matrix(frame: &Frame, pair: [ComponentId; 2], meet: bool) -> Remedy {
    if let [Some(first), Some(second)] = pair.map(|id| frame.filtering_group(id).row()) {
        return vec![FixStep::Pair([first, second], meet)];
    }
    // A value that is no row of the matrix meets nothing, whatever is ticked. So the collider or
    // the body that has it goes to DEFAULT first.
    let to_default = |id| FixStep::Set(id, Setting::Group(Group::DEFAULT));
    let mut steps = Vec::new();
    for id in pair {
        let own_group = frame.collider(id).map(|collider| collider.group);
        if own_group.is_some_and(|group| group.row().is_none()) {
            steps.push(to_default(id));
        } else if frame.group_of(id).row().is_none()
            && let Some(body) = body_of(frame, id)
        {
            steps.push(to_default(body));
        }
    }
    steps
}

fn change_masks(frame: &Frame, explanation: &Explanation, wish: Wish) -> Vec<Remedy> {
    let pair = explanation.colliders;
    let masks_of = |id: ComponentId| frame.collider(id).map(|collider| collider.masks);
    let old = pair.map(|id| masks_of(id).unwrap_or_default());
    let in_use: Vec<Masks> = frame.colliders().filter_map(masks_of).collect();
    let now = Wish::from(explanation.meeting);

    let mut remedies = Vec::new();
    for new in masks_for_pair(old, now, wish, &in_use) {
        let changed_sides = (0..2).filter(|&side| new[side] != old[side]);
        let steps = changed_sides.map(|side| FixStep::Masks(pair[side], new[side]));
        remedies.push(steps.collect());
    }
    if wish == Wish::CALLBACK && now.pushes && frame.rules().has_sensors {
        remedies.extend(pair.map(|id| set_sensor(frame, id, true)));
    }
    remedies
}

fn start_listening(frame: &Frame, explanation: &Explanation, code: &Subscribers) -> Vec<Remedy> {
    let pair = explanation.colliders;
    // A handler hears only if its own body listens, so where there are handlers there is no
    // choice.
    let mut for_handlers = Vec::new();
    for collider in pair {
        if !code.of_collider(frame, collider).is_empty() {
            for_handlers.extend(set_listening(frame, collider, true));
        }
    }
    if !for_handlers.is_empty() {
        vec![for_handlers]
    } else if explanation.meeting.notifies {
        // Callbacks are sent already, so no flag is what is missing.
        Vec::new()
    } else {
        pair.map(|id| set_listening(frame, id, true)).into()
    }
}

/// Sets `enabledContactListener` on the collider's body. Empty if it is so already.
fn set_listening(frame: &Frame, collider: ComponentId, listens: bool) -> Remedy {
    match body_of(frame, collider) {
        Some(body) if frame.is_listening(Some(body)) != listens => {
            vec![FixStep::Set(body, Setting::Listens(listens))]
        }
        _ => Vec::new(),
    }
}
