//! Putting right what shows only when all the kinds are seen together.

use std::collections::BTreeMap;

use super::kinds::Found;
use crate::cocos2dx::{ByField, Field, Setting, follow::Follower, terms::ObjectId};

/// One line of code is often reached in several ways, of which some know less than others.
pub fn without_twins(all: Vec<Found>) -> Vec<Found> {
    let mut by_masks = BTreeMap::<_, Vec<Found>>::new();
    for found in all {
        let masks = Field::MASKS.map(|field| found.kind.settings[field].value.clone());
        by_masks
            .entry((found.kind.place, masks))
            .or_default()
            .push(found);
    }
    let mut kept = Vec::new();
    for mut twins in by_masks.into_values() {
        if twins.iter().any(|found| found.owner.has_node) {
            twins.retain(|found| found.owner.has_node);
        }
        let first = kept.len();
        for found in twins {
            match kept[first..]
                .iter_mut()
                .find(|other| are_alike(other, &found))
            {
                Some(other) if is_guess_at_plist(&found) => other.roots.extend(found.roots),
                Some(other) if is_guess_at_plist(other) => *other = found,
                Some(other) => other.absorb(found),
                None => kept.push(found),
            }
        }
    }
    kept
}

/// Code changes some body of a PhysicsEditor file, and it may well not be this one.
fn is_guess_at_plist(found: &Found) -> bool {
    let is_changed_by_code = found.kind.place_of(Field::Dynamic).file != found.kind.place.file;
    found.fixture_name.is_some() && found.kind.classes.is_empty() && is_changed_by_code
}

/// Whether nothing that is known tells them apart.
fn are_alike(one: &Found, other: &Found) -> bool {
    let agree = |field: Field| {
        let [own, theirs] = [one, other].map(|found| &found.kind.settings[field].value);
        let may_be_unset = |found: &Found| field == Field::NodeName && !found.kind.is_set(field);
        own == theirs
            || (field == Field::NodeName
                && (own.is_none() || theirs.is_none() || may_be_unset(one) || may_be_unset(other)))
    };
    let is_one_a_guess = is_guess_at_plist(one) != is_guess_at_plist(other);
    one.kind.stage == other.kind.stage
        && one.is_empty_body == other.is_empty_body
        && one.kind.classes.first() == other.kind.classes.first()
        && (is_one_a_guess || Field::ALL.into_iter().all(agree))
}

/// A node that makes its body late has been given its tag long before, by whoever made it.
pub fn give_tags_of_classes(all: &mut [Found], follower: &Follower) {
    for Found { kind, .. } in all.iter_mut().filter(|found| !found.kind.is_class_exact) {
        for field in [Field::NodeTag, Field::NodeName] {
            let class = kind
                .classes
                .first()
                .filter(|class| follower.is_own_class(class));
            let given =
                class.and_then(|class| follower.notes.tags_of_classes.get(&(class.clone(), field)));
            if let Some([(value, origin), others @ ..]) = given.map(Vec::as_slice)
                && !kind.is_set(field)
            {
                kind.settings[field] = Setting {
                    value: value
                        .clone()
                        .filter(|_| others.iter().all(|(other, _)| other == value)),
                    origins: vec![origin.clone()],
                };
            }
        }
    }
}

/// A body's getters read its first shape, whichever shape has met something.
pub fn note_first_shapes(all: &mut [Found]) {
    let mut firsts = BTreeMap::<ObjectId, Vec<usize>>::new();
    for (place, found) in all
        .iter()
        .enumerate()
        .filter(|(_, found)| found.is_first_shape)
    {
        for &body in &found.bodies {
            firsts.entry(body).or_default().push(place);
        }
    }
    for place in 0..all.len() {
        let found = &all[place];
        if found.is_first_shape {
            continue;
        }
        let mut siblings: Vec<usize> = found
            .bodies
            .iter()
            .filter_map(|body| firsts.get(body))
            .flatten()
            .copied()
            .collect();
        siblings.extend(
            found
                .earlier
                .iter()
                .filter(|&&earlier| all[earlier].is_first_shape && !all[earlier].is_empty_body),
        );
        let values = ByField::from_fn(|field| {
            let mut values = siblings
                .iter()
                .map(|&sibling| &all[sibling].kind.settings[field].value);
            let first = values.next()?;
            first.clone().filter(|_| values.all(|other| other == first))
        });
        all[place].kind.first_shape = Some(values);
    }
}
