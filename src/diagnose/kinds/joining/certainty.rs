//! Whether code is sure to set a property of a collider as that appears, so that the saved value
//! never counts.

use std::collections::{BTreeMap, BTreeSet};

use super::Joiner;
use crate::{
    diagnose::findings::IndexedNodeId,
    script::reading::{Act, EntryPoint, Fact, NodeRef, Reading, Root, Site},
};

/// A branch in the code, and which of its two arms.
type Arm = (Site, usize);

impl Joiner<'_, '_> {
    pub(super) fn mark_certain_settings(&mut self) {
        for (key, facts) in &self.assignments {
            let is_certain =
                self.is_set_at_start(facts) || self.is_set_at_every_spawn(key.collider.node, facts);
            if !is_certain {
                continue;
            }
            for setting in &mut self.inventory.members[key.collider.member].code.settings {
                if setting.target == key.target {
                    setting.is_certain = true;
                }
            }
        }
    }

    /// Some script sets it as it starts, whichever way its branches go.
    fn is_set_at_start(&self, facts: &[&Fact]) -> bool {
        let is_own_node = |node: &NodeRef| node.is_definite() && matches!(node.root, Root::Own(_));
        let mut by_run = BTreeMap::<usize, Vec<&Fact>>::new();
        for &fact in facts {
            if is_at_start(self.index.reading, fact) && node_set_by(fact).is_some_and(is_own_node) {
                by_run.entry(fact.run).or_default().push(fact);
            }
        }
        by_run.values().any(|facts| cover_every_branch(facts, &[]))
    }

    /// It is in a prefab, and each `instantiate` of that is followed by one of these facts.
    fn is_set_at_every_spawn(&self, node: IndexedNodeId, facts: &[&Fact]) -> bool {
        // A spawn of something unknown may be of this prefab.
        if !self.spawns.are_all_known {
            return false;
        }
        let root = self.index.assets[self.index.nodes[node].asset].nodes.start;
        let Some(spawns) = self.spawns.by_prefab.get(&root) else {
            return false;
        };
        spawns.iter().all(|spawn| is_always_followed(spawn, facts))
    }
}

/// It happens in `onLoad`, `onEnable` or `start`, before that returns.
pub fn is_at_start(reading: &Reading, fact: &Fact) -> bool {
    let is_starting = matches!(
        reading.runs[fact.run].moment,
        EntryPoint::Load | EntryPoint::Enable | EntryPoint::Start
    );
    is_starting && !fact.put_off
}

/// Whether the run that makes a copy always goes on to one of the facts, and about that copy.
fn is_always_followed(spawn: &Fact, facts: &[&Fact]) -> bool {
    let Act::Spawn(copy) = &spawn.act else {
        return false;
    };
    let mut about_copy = Vec::new();
    for &fact in facts {
        if fact.run == spawn.run && node_set_by(fact).is_some_and(|node| node.root == copy.root) {
            about_copy.push(fact);
        }
    }
    cover_every_branch(&about_copy, &spawn.arms)
}

fn node_set_by(fact: &Fact) -> Option<&NodeRef> {
    match &fact.act {
        Act::Assign(assignment) => Some(&assignment.node),
        _ => None,
    }
}

/// Whether one of the facts happens on every way through the code, once the arms in `taken` have
/// been taken. That is so if one depends on nothing more, or if some branch has both its arms
/// covered.
fn cover_every_branch(facts: &[&Fact], taken: &[Arm]) -> bool {
    let mut branches = BTreeSet::new();
    for fact in facts {
        if fact.conditional
            && let Some((branch, _)) = next_arm(fact, taken)
        {
            branches.insert(branch);
        } else {
            return true;
        }
    }
    let is_covered = |arm: Arm| cover_arm(facts, taken, arm);
    branches
        .into_iter()
        .any(|branch| is_covered((branch, 0)) && is_covered((branch, 1)))
}

fn cover_arm(facts: &[&Fact], taken: &[Arm], arm: Arm) -> bool {
    let mut inside = facts.to_vec();
    inside.retain(|fact| next_arm(fact, taken) == Some(arm));
    let mut taken = taken.to_vec();
    taken.push(arm);
    cover_every_branch(&inside, &taken)
}

/// The outermost arm that the fact is inside, and that has not been taken.
fn next_arm(fact: &Fact, taken: &[Arm]) -> Option<Arm> {
    // A fact's arms are listed from the innermost.
    fact.arms.iter().rfind(|arm| !taken.contains(arm)).copied()
}
