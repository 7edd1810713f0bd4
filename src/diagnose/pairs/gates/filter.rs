//! The filter gate: Creator's collision matrix, or cocos2d-x's masks.

use crate::{
    diagnose::pairs::{Check, Gate, Stops, masks::pushing_reason, pair::Pair},
    message::Message,
    rules::{BitTest, Decider},
};

/// Do their groups, or their masks, let them collide?
pub fn groups_or_masks(pair: Pair) -> Option<Check> {
    if pair.frame.rules().filters_by_masks() {
        masks(pair)
    } else {
        Some(groups(pair))
    }
}

fn groups(pair: Pair) -> Check {
    let frame = pair.frame;
    let groups = pair.colliders.map(|id| frame.filtering_group(id));
    let [a, b] = groups.map(|group| frame.matrix().label(group));
    let refused = |why: Message| Gate::Filter.stops(Stops::Everything, why);

    let verdict = pair.group_verdict();
    if verdict.meets() {
        return Gate::Filter.passes(msg!("gate-filter-meets", a = a, b = b));
    }
    // A value that is no row of the matrix has no cell to tick, so that is the thing to say.
    for (group, name) in groups.into_iter().zip(pair.names()) {
        if group.row().is_none() {
            return refused(msg!("gate-filter-no-row", name = name, value = group.0));
        }
    }
    let [a_accepts_b, b_accepts_a] = verdict.0.map(BitTest::passes);
    if a_accepts_b {
        refused(msg!("gate-filter-one-sided", yes = a, no = b))
    } else if b_accepts_a {
        refused(msg!("gate-filter-one-sided", yes = b, no = a))
    } else {
        refused(msg!("gate-filter-unticked", a = a, b = b))
    }
}

/// This is about pushing. What the contactTest masks say is left to the listener gate.
fn masks(pair: Pair) -> Option<Check> {
    let fixtures = pair.fixtures?;
    let verdict = pair.frame.mask_verdict(fixtures);
    let why = pushing_reason(verdict, pair.names().each_ref().map(String::as_str));

    if verdict.decider == Decider::SameNegativeGroup {
        return Some(Gate::Filter.stops(Stops::Everything, why));
    }
    if !verdict.paired {
        // The bodies' types are at fault, and their own gate says so.
        return Some(Gate::Filter.passes(why));
    }
    if !pair.frame.filter_accepts(fixtures) {
        // Their masks would pair them, but Chipmunk remembers a negative group that they shared.
        return Some(Gate::Filter.stops(Stops::Everything, msg!("gate-filter-sticks")));
    }

    if verdict.solid {
        // Under the tutorial's rules a mask can have just one of the two pushed, and that one may
        // be immovable.
        if verdict.decider == Decider::CollisionMasks && !verdict.collides() {
            let why = msg!("gate-filter-immovable", why = why);
            return Some(Gate::Filter.stops(Stops::Pushing, why));
        }
        return Some(Gate::Filter.passes(why));
    }

    // From here on, the masks as they are now let the two pass through each other.
    Some(if pair.is_touching() && pair.meeting().pushes() {
        Gate::Filter.passes(msg!("gate-filter-under-way"))
    } else if verdict.notifies {
        Gate::Filter.stops(Stops::Pushing, why)
    } else {
        Gate::Filter.stops(Stops::Everything, why)
    })
}
