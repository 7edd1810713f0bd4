//! The gates that hold only for now: how near the two are, and whether they sleep.

use crate::{
    diagnose::pairs::{Check, Gate, Stops, pair::Pair},
    geometry,
    physics::{FixtureId, World},
    rules::PIXELS_PER_METRE,
};

/// Do their boxes in the AABB tree overlap?
pub fn boxes(pair: Pair) -> Option<Check> {
    let world = pair.frame.world();
    let mut are_in_tree = false;
    for fixtures in fixture_pairs(pair) {
        if let [Some(a), Some(b)] = fixtures.map(|id| world.fat_box(id)) {
            if a.overlaps(&b) {
                return Some(Gate::Boxes.passes(msg!("gate-boxes-overlap")));
            }
            are_in_tree = true;
        }
    }
    if !are_in_tree {
        return None;
    }
    let why = msg!("gate-boxes-apart", gap = smallest_gap(pair)?);
    Some(Gate::Boxes.stops(Stops::ForNow, why))
}

/// Do the shapes themselves touch or overlap?
pub fn shapes(pair: Pair) -> Check {
    if pair.is_touching() {
        return Gate::Shapes.passes(msg!("gate-shapes-touch"));
    }
    if let Some(gap) = smallest_gap(pair) {
        if gap > 0.0 {
            return Gate::Shapes.stops(Stops::ForNow, msg!("gate-shapes-gap", gap = gap));
        }
    } else if !pair.outlines_overlap() {
        // Without fixtures there is no distance to give.
        return Gate::Shapes.stops(Stops::ForNow, msg!("gate-shapes-apart"));
    }
    Gate::Shapes.passes(msg!("gate-shapes-overlap"))
}

/// Is at least one awake? It does not apply if neither could ever sleep or wake.
pub fn sleep(pair: Pair) -> Option<Check> {
    if !pair.frame.world().may_sleep(pair.bodies()?) {
        return None;
    }
    Some(if are_asleep(pair) {
        Gate::Sleep.stops(Stops::ForNow, msg!("gate-sleep-yes"))
    } else {
        Gate::Sleep.passes(msg!("gate-sleep-no"))
    })
}

pub fn are_asleep(pair: Pair) -> bool {
    let world = pair.frame.world();
    pair.bodies()
        .is_some_and(|bodies| world.may_sleep(bodies) && !world.updates_contacts_between(bodies))
}

/// They overlap in their sleep, and nothing about their overlapping will wake them.
pub fn is_dormant(pair: Pair) -> bool {
    let Some(fixtures) = pair.fixtures else {
        return false;
    };
    if !are_asleep(pair) || shapes(pair).stops.is_some() {
        return false;
    }
    // Only the making of a contact wakes its bodies. One that they already have does not.
    let will_wake = pair.frame.world().new_contact_wakes(fixtures) && !has_contact(pair);
    !will_wake
}

/// Whether the world has a contact between the two, touching or not.
fn has_contact(pair: Pair) -> bool {
    let Some([body, _]) = pair.bodies() else {
        return false;
    };
    let world = pair.frame.world();
    let is_of_pair = |fixture| pair.colliders.contains(&pair.frame.marks(fixture).collider);
    world
        .contacts_of(body)
        .any(|id| world.contact(id).fixtures().into_iter().all(is_of_pair))
}

/// Each fixture of the one with each fixture of the other. A concave collider has several.
fn fixture_pairs(pair: Pair<'_>) -> impl Iterator<Item = [FixtureId; 2]> {
    let [firsts, seconds] = pair.colliders.map(|id| pair.frame.fixtures_of(id));
    firsts
        .iter()
        .flat_map(move |&first| seconds.iter().map(move |&second| [first, second]))
}

/// In pixels. It is rounded up to a tenth, so that no real gap reads as 0. None without fixtures.
fn smallest_gap(pair: Pair) -> Option<f64> {
    const TENTHS_PER_PIXEL: f64 = 10.0;
    let world = pair.frame.world();
    let gaps = fixture_pairs(pair).map(|fixtures| gap_between(world, fixtures));
    let smallest = gaps.reduce(f64::min)?;
    Some((smallest * TENTHS_PER_PIXEL).ceil() / TENTHS_PER_PIXEL)
}

/// In pixels.
fn gap_between(world: &World, fixtures: [FixtureId; 2]) -> f64 {
    let [a, b] = fixtures.map(|id| world.fixture(id));
    let [at_a, at_b] = [a, b].map(|fixture| world.body(fixture.body).transform());
    geometry::gap(&a.shape, &at_a, &b.shape, &at_b) * PIXELS_PER_METRE
}
