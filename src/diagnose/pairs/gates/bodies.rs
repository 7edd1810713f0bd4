//! The gates about what the two are: switched on, on which bodies, joined, and sensors or solid.

use crate::{
    diagnose::pairs::{Check, Gate, Stops, pair::Pair},
    frame::{ComponentId, Frame},
    message::Message,
    physics::Apart,
    rules::Decider,
    scene::BodyType,
};

/// Are both in the physics world?
pub fn active(pair: Pair) -> Check {
    for collider in pair.colliders {
        if !pair.frame.is_in_world(collider) {
            let why = why_out_of_world(pair.frame, collider);
            return Gate::Active.stops(Stops::Everything, why);
        }
    }
    Gate::Active.passes(msg!("gate-active-yes"))
}

fn why_out_of_world(frame: &Frame, collider: ComponentId) -> Message {
    let name = frame.name_of(collider);
    let node = frame.component(collider).node;
    let inactive_node = frame.ancestry(node).find(|&id| !frame.node(id).active);
    let is_disabled = |id: ComponentId| !frame.component(id).data.is_enabled();

    if frame.node(node).is_doomed {
        msg!("gate-active-destroyed", name = name)
    } else if let Some(inactive) = inactive_node {
        let node_name = &*frame.node(inactive).name;
        msg!("gate-active-node", name = name, node = node_name)
    } else if is_disabled(collider) {
        msg!("gate-active-collider", name = name)
    } else if frame.body_of(node).is_some_and(is_disabled) {
        msg!("gate-active-body", name = name)
    } else {
        msg!("gate-active-no-shape", name = name)
    }
}

/// Are they on two different bodies?
///
/// This looks at the nodes, and not at the world, so that it can tell of a disabled collider too.
pub fn body(pair: Pair) -> Check {
    let frame = pair.frame;
    if pair.shares_node() {
        return Gate::Body.stops(Stops::Everything, msg!("gate-body-same"));
    }
    if !frame.rules().has_solver() {
        return Gate::Body.stops(Stops::Pushing, msg!("gate-body-builtin"));
    }
    let [a, b] = pair.names();
    let has_body = |collider| frame.body_of(frame.component(collider).node).is_some();
    match pair.colliders.map(has_body) {
        [true, true] => Gate::Body.passes(msg!("gate-body-yes")),
        [false, true] => Gate::Body.passes(msg!("gate-body-one", name = a)),
        [true, false] => Gate::Body.passes(msg!("gate-body-one", name = b)),
        // All colliders without a body of their own are on one hidden static body.
        [false, false] => Gate::Body.stops(Stops::Everything, msg!("gate-body-neither")),
    }
}

/// Are bodies of their types paired, and can either be pushed?
pub fn types(pair: Pair) -> Option<Check> {
    let frame = pair.frame;
    let world = frame.world();
    let [body_a, body_b] = pair.bodies()?;
    let types = types_in_words(pair);
    if world.can_be_pushed(body_a) || world.can_be_pushed(body_b) {
        return Some(Gate::Types.passes(types));
    }

    // Box2D refuses two static bodies by itself. Under masks it is a part of their verdict.
    let is_never_paired = if frame.rules().filters_by_masks() {
        let verdict = frame.mask_verdict(pair.fixtures?);
        !verdict.paired && verdict.decider == Decider::NeitherDynamic
    } else {
        world.bodies_may_meet(body_a, body_b) == Err(Apart::BothStatic)
    };
    Some(if is_never_paired {
        Gate::Types.stops(Stops::Everything, msg!("gate-types-static", types = types))
    } else {
        Gate::Types.stops(Stops::Pushing, msg!("gate-types-no-dynamic", types = types))
    })
}

fn types_in_words(pair: Pair) -> Message {
    let [a, b] = pair.names();
    let [a_type, b_type] = pair.colliders.map(|id| body_type(pair.frame, id).title());
    msg!(
        "gate-types-are",
        a = a,
        b = b,
        a_type = a_type,
        b_type = b_type
    )
}

fn body_type(frame: &Frame, collider: ComponentId) -> BodyType {
    let body = frame
        .body_of_collider(collider)
        .and_then(|id| frame.body(id));
    body.map_or(BodyType::Static, |body| body.kind)
}

/// Does a joint keep their bodies from colliding?
pub fn joint(pair: Pair) -> Option<Check> {
    let [a, b] = pair.bodies()?;
    Some(match pair.frame.world().bodies_may_meet(a, b) {
        Err(Apart::Joint) => Gate::Joint.stops(Stops::Everything, msg!("gate-joint-apart")),
        _ => Gate::Joint.passes(msg!("gate-joint-none")),
    })
}

/// Is either a sensor?
pub fn sensor(pair: Pair) -> Option<Check> {
    for (fixture, name) in pair.fixtures?.into_iter().zip(pair.names()) {
        if pair.frame.world().fixture(fixture).sensor {
            let why = msg!("gate-sensor-yes", name = name);
            return Some(Gate::Sensor.stops(Stops::Pushing, why));
        }
    }
    Some(Gate::Sensor.passes(msg!("gate-sensor-no")))
}
