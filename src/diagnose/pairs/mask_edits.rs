//! Small changes to the cocos2d-x masks of two shapes, which make them do what is wished.

use super::Wish;
use crate::rules::Masks;

/// The default category. No mask can tell a shape that has it from any other.
pub const ALL_BITS: u32 = u32::MAX;

/// The ways to take two shapes from what they do `now` towards the wish, the best first. `in_use`
/// are the masks of every shape in the scene.
pub fn masks_for_pair(old: [Masks; 2], now: Wish, wish: Wish, in_use: &[Masks]) -> Vec<[Masks; 2]> {
    let by_bits = change_bits(old, now, wish, in_use);
    if wish != Wish::NEITHER {
        return vec![by_bits];
    }
    // Two shapes can also be parted by a negative group that they alone share.
    let group = unused_negative_group(in_use);
    let by_group = old.map(|masks| Masks { group, ..masks });
    // Taking a category of all bits out of a mask leaves nothing, and parts the shape from
    // everything.
    if old.iter().any(|masks| masks.category == ALL_BITS) {
        vec![by_group, by_bits]
    } else {
        vec![by_bits, by_group]
    }
}

fn change_bits(old: [Masks; 2], now: Wish, wish: Wish, in_use: &[Masks]) -> [Masks; 2] {
    let mut new = old;
    if is_overruled_by_group(old, now, wish) {
        for masks in &mut new {
            masks.group = 0;
        }
    }
    if wish != Wish::NEITHER {
        // No mask can accept a shape that has no category.
        let mut free = free_category_bits(in_use);
        for masks in &mut new {
            if masks.category == 0 {
                masks.category = lowest_bit(free);
                free &= !masks.category;
            }
        }
    }
    if now.pushes != wish.pushes {
        set_pushing(&mut new, wish.pushes);
    }
    if now.notifies != wish.notifies {
        set_notifying(&mut new, wish.notifies);
    }
    new
}

/// A shared group overrules the masks: a positive one always pushes, and a negative one does
/// nothing at all.
fn is_overruled_by_group([a, b]: [Masks; 2], now: Wish, wish: Wish) -> bool {
    if a.group != b.group {
        return false;
    }
    let must_stop_pushing = now.pushes && !wish.pushes;
    (a.group > 0 && must_stop_pushing) || (a.group < 0 && wish != Wish::NEITHER)
}

/// Makes each collision mask accept the other shape, or makes neither do so.
pub fn set_pushing([a, b]: &mut [Masks; 2], pushes: bool) {
    a.collision = set_accepting(a.collision, b.category, pushes);
    b.collision = set_accepting(b.collision, a.category, pushes);
}

/// Makes each contactTest mask accept the other shape, or makes neither do so.
pub fn set_notifying([a, b]: &mut [Masks; 2], notifies: bool) {
    a.contact_test = set_accepting(a.contact_test, b.category, notifies);
    b.contact_test = set_accepting(b.contact_test, a.category, notifies);
}

/// The mask, changed as little as will do.
fn set_accepting(mask: u32, category: u32, accepts: bool) -> u32 {
    if !accepts {
        mask & !category
    } else if mask & category == 0 {
        mask | lowest_bit(category)
    } else {
        mask
    }
}

/// The bits that no category has, other than the default one.
fn free_category_bits(in_use: &[Masks]) -> u32 {
    let mut free = ALL_BITS;
    for masks in in_use {
        if masks.category != ALL_BITS {
            free &= !masks.category;
        }
    }
    free
}

fn unused_negative_group(in_use: &[Masks]) -> i32 {
    let lowest = in_use.iter().map(|masks| masks.group).fold(0, i32::min);
    lowest.saturating_sub(1)
}

/// 0 if no bit is set.
pub fn lowest_bit(bits: u32) -> u32 {
    bits & bits.wrapping_neg()
}
