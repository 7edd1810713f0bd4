//! What a change does to the game: which pairs of kinds stop or start meeting, and which handlers
//! fall silent.
//!
//! The kinds' colliders are sorted into sets that behave alike. Each two sets have an encounter
//! before the change and one after it, and the differences between those are the effects.

mod collider_sets;
mod differences;
mod encounters;
mod script_lines;

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use self::{
    collider_sets::{ColliderSet, ColliderSets},
    differences::Differences,
    encounters::Encounters,
};
use super::{GroupLine, Inventory, Kinds, Proposal};
use crate::{
    diagnose::pairs::{ContactHandler, Meeting, ScriptLine},
    rules::{Group, Matrix},
};

/// A scene with thousands of kinds has millions of pairs.
const MOST_PAIRS: usize = 20_000;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Effects {
    /// Those that silence a handler come first.
    pub pairs: Vec<PairEffect>,
    /// Those that fall silent come first.
    pub handlers: Vec<HandlerEffect>,
    /// Lines that name a group which a kind leaves, each with the kind's name.
    pub stale_lines: Vec<(GroupLine, String)>,
    /// Two groups that a handler starts to hear of, with its lines that test for other groups
    /// only.
    pub untested: BTreeSet<([Group; 2], Vec<ScriptLine>)>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct PairEffect {
    pub names: [String; 2],
    /// A kind of the same name is in another group.
    pub has_twin: [bool; 2],
    /// After the change.
    pub groups: [Group; 2],
    pub before: Meeting,
    pub after: Meeting,
    pub silenced: BTreeSet<ContactHandler>,
    pub started: BTreeSet<ContactHandler>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct HandlerEffect {
    pub handler: ContactHandler,
    /// How many pairs of kinds it stops and starts hearing of.
    pub lost: usize,
    pub gained: usize,
    /// No pair is left that would run it.
    pub never_runs: bool,
    /// The names of the kinds that it ran on, and no longer can.
    pub silent_on: Vec<String>,
}

/// Something as it is before the change, and after it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
struct BeforeAndAfter<T> {
    before: T,
    after: T,
}

impl Effects {
    /// `matrix` is the one in force, which scripts may have changed.
    pub fn of(kinds: &Kinds, matrix: &Matrix, proposal: &Proposal) -> Self {
        let mut before = Inventory::clone(&kinds.inventory);
        before.matrix = matrix.clone();
        let after = Kinds::of(Arc::new(before.after(proposal)));
        Self::between(&before, &after)
    }

    pub fn between(before: &Inventory, after: &Kinds) -> Self {
        let sets = ColliderSets::of(before, after);
        let mut encounters = Encounters::new(&sets.traits, before, &after.inventory);
        let mut differences = Differences::new(after);

        let batches = in_batches(&sets.all);
        for (index, firsts) in batches.iter().enumerate() {
            for seconds in &batches[index..] {
                let pair = [firsts[0], seconds[0]];
                let encounter = BeforeAndAfter {
                    before: encounters.before(pair),
                    after: encounters.after(pair),
                };
                differences.add([firsts, seconds], &encounter);
            }
        }

        let mut effects = differences.into_effects();
        effects.stale_lines = script_lines::stale_lines(after, &sets, &mut encounters);
        effects.untested = script_lines::untested(&effects.pairs, &after.inventory);
        effects
    }

    /// More pairs change than are listed and counted.
    pub fn is_cut_short(&self) -> bool {
        self.pairs.len() > MOST_PAIRS
    }

    pub fn silences_a_handler(&self) -> bool {
        self.handlers.iter().any(|handler| handler.lost > 0)
    }
}

/// Sets of different kinds do the same if they have the same traits and handlers. So they go in one
/// batch, and its first stands for all.
fn in_batches(sets: &[ColliderSet]) -> Vec<Vec<&ColliderSet>> {
    let mut batches = BTreeMap::<_, Vec<&ColliderSet>>::new();
    for set in sets {
        batches
            .entry((set.traits, &set.handlers))
            .or_default()
            .push(set);
    }
    batches.into_values().collect()
}
