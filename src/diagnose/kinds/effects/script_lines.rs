//! Lines of code that look for a group, and that a change leaves looking for the wrong one.

use std::collections::BTreeSet;

use super::{
    PairEffect,
    collider_sets::{ColliderSet, ColliderSets},
    encounters::Encounters,
};
use crate::{
    diagnose::{
        kinds::{GroupLine, Inventory, Kinds, LineUse},
        pairs::{ContactHandler, ScriptLine},
    },
    rules::Group,
};

/// A handler that acts by the other's group will be called for a new one, and then most likely do
/// nothing.
pub fn untested(
    pairs: &[PairEffect],
    inventory: &Inventory,
) -> BTreeSet<([Group; 2], Vec<ScriptLine>)> {
    let mut found = BTreeSet::new();
    for pair in pairs {
        for subscription in pair.started.iter().filter_map(ContactHandler::line) {
            let in_handler = LineUse::Compares(Some(subscription.clone()));
            let tests: Vec<&GroupLine> = inventory
                .group_lines
                .iter()
                .filter(|named| named.usage == in_handler)
                .collect();
            let tests_for_pair = tests.iter().any(|test| pair.groups.contains(&test.group));
            if !tests.is_empty() && !tests_for_pair {
                let lines: BTreeSet<_> = tests.iter().map(|test| test.line.clone()).collect();
                found.insert((pair.groups, Vec::from_iter(lines)));
            }
        }
    }
    found
}

/// Code that looks for a kind by its group will not find it in another. Each such line is returned
/// with the kind's name.
pub fn stale_lines<'a>(
    after: &Kinds,
    sets: &'a ColliderSets,
    encounters: &mut Encounters<'a>,
) -> Vec<(GroupLine, String)> {
    let group_lines = &after.inventory.group_lines;
    let mut stale = BTreeSet::new();
    for set in &sets.all {
        let from = sets.traits[set.traits.before].group;
        let to = sets.traits[set.traits.after].group;
        if from == to || !group_lines.iter().any(|named| named.group == from) {
            continue;
        }
        let subscriptions = subscriptions_that_heard_of(set, sets, encounters);
        for named in group_lines.iter().filter(|named| named.group == from) {
            let may_look_for_set = match &named.usage {
                LineUse::Assigns => false,
                // A test in a handler counts only if that handler heard of the kind.
                LineUse::Compares(Some(subscription)) => subscriptions.contains(subscription),
                LineUse::Compares(None) | LineUse::MasksRay => true,
            };
            let also_names_new_group = group_lines
                .iter()
                .any(|other| other.group == to && other.line == named.line);
            if may_look_for_set && !also_names_new_group {
                stale.insert((named.clone(), after.all[set.kind].name.clone()));
            }
        }
    }
    // One line may be listed for several uses.
    let mut stale = Vec::from_iter(stale);
    stale.dedup_by(|(a, kind_of_a), (b, kind_of_b)| a.line == b.line && kind_of_a == kind_of_b);
    stale
}

/// The lines that subscribe the handlers which ran, before the change, when the set met anything.
fn subscriptions_that_heard_of<'a>(
    set: &'a ColliderSet,
    sets: &'a ColliderSets,
    encounters: &mut Encounters<'a>,
) -> BTreeSet<&'a ScriptLine> {
    let mut subscriptions = BTreeSet::new();
    for other in sets.all.iter().filter(|other| set.can_meet(other)) {
        let handlers = encounters.before([set, other]).handlers;
        subscriptions.extend(handlers.into_iter().filter_map(ContactHandler::line));
    }
    subscriptions
}
