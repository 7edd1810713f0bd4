//! Where the scene marks each contact, and which one the pointer means.

use std::collections::BTreeSet;

use smallvec::{SmallVec, smallvec};

use crate::{
    frame::{ComponentId, ContactReading, Frame, Touch},
    geometry::{Aabb, Vec2},
    view::world::{collider_bounds, in_pixels},
};

pub struct ContactMark {
    pub reading: ContactReading,
    /// The points of its manifold or, if it has none, one place in the overlap. Never empty.
    pub places: SmallVec<[Vec2; 2]>,
}

/// None if it has no place in the area.
fn mark_in(frame: &Frame, reading: ContactReading, area: Aabb) -> Option<ContactMark> {
    let manifold = &reading.manifold;
    let mut places: SmallVec<[Vec2; 2]> = if manifold.count > 0 {
        manifold.points[..manifold.count].into()
    } else {
        smallvec![frame.contact_shapes(&reading)?.mark_on_smaller()]
    };
    places.retain(|place| area.contains_point(*place));
    if places.is_empty() {
        return None;
    }
    Some(ContactMark { reading, places })
}

/// By the boxes in the tree, which rule most touches out without the cost of reading them.
fn may_be_in(frame: &Frame, touch: Touch, area: Aabb) -> bool {
    let Some(id) = touch.contact else {
        return true;
    };
    let world = frame.world();
    world.contact(id).fixtures().into_iter().all(|fixture| {
        let fat_box = world.fat_box(fixture);
        fat_box.is_none_or(|fat_box| in_pixels(fat_box).overlaps(&area))
    })
}

/// Of these touches, and then of the contacts that have ended within the frame.
fn marks_of<'a>(
    frame: &'a Frame,
    touches: impl Iterator<Item = Touch> + 'a,
    area: Aabb,
) -> impl Iterator<Item = ContactMark> + 'a {
    touches
        .filter(move |&touch| may_be_in(frame, touch, area))
        .map(|touch| frame.read_touch(touch))
        .chain(frame.ended_contacts())
        .filter_map(move |reading| mark_in(frame, reading, area))
}

/// Every contact that has a mark in this part of the world.
pub fn marks_in(frame: &Frame, area: Aabb) -> impl Iterator<Item = ContactMark> + '_ {
    marks_of(frame, frame.touches(), area)
}

/// Only those of sensors, of the builtin back end, and of contacts that have ended.
pub fn marks_without_live_manifold(
    frame: &Frame,
    area: Aabb,
) -> impl Iterator<Item = ContactMark> + '_ {
    let is_unsolved = |touch: &Touch| {
        touch
            .contact
            .is_none_or(|id| frame.world().contact(id).is_sensor())
    };
    marks_of(frame, frame.touches().filter(is_unsolved), area)
}

/// The contacts whose marks are within `reach` of a place, nearest first, and one for each pair.
/// `under` is the collider there. A place that is nearer to the middle of that means the collider,
/// or a small one could never be picked.
pub fn pick(
    frame: &Frame,
    at: Vec2,
    reach: f64,
    under: Option<ComponentId>,
) -> Vec<ContactReading> {
    let mut reach = reach;
    if let Some(collider) = under {
        reach = reach.min(collider_bounds(frame, collider).center().distance(at));
    }
    let mut near = Vec::new();
    for mark in marks_in(frame, Aabb::around([at]).grown(reach)) {
        near.extend(
            mark.places
                .iter()
                .map(|place| (place.distance(at), mark.reading)),
        );
    }
    near.sort_by(|(a, _), (b, _)| a.total_cmp(b));

    let mut pairs = BTreeSet::new();
    let mut picked = Vec::new();
    for (distance, reading) in near {
        let [a, b] = reading.colliders;
        let is_new_pair = pairs.insert([a.min(b), a.max(b)]);
        if is_new_pair && distance < reach {
            picked.push(reading);
        }
    }
    picked
}
