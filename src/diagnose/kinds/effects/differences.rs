//! Gathering how encounters differ before and after a change, by pair of kinds and by handler.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    BeforeAndAfter, Effects, HandlerEffect, MOST_PAIRS, PairEffect, collider_sets::ColliderSet,
    encounters::Encounter,
};
use crate::diagnose::{
    kinds::Kinds,
    pairs::{ContactHandler, Meeting, Wish},
};

pub struct Differences<'a> {
    /// After the change.
    kinds: &'a Kinds,
    pairs: BTreeMap<PairKey, PairEffect>,
    /// The handlers that some pair runs after the change.
    still_running: BTreeSet<&'a ContactHandler>,
    running_on_own_kind: BeforeAndAfter<BTreeSet<HandlerOnKind<'a>>>,
}

/// Two kinds are listed once for each way in which their colliders' outcome changes.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct PairKey {
    /// Their places, the lower first.
    kinds: [usize; 2],
    outcome: BeforeAndAfter<Wish>,
}

/// A handler, and the place of a kind on whose collider it is subscribed.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct HandlerOnKind<'a> {
    handler: &'a ContactHandler,
    kind: usize,
}

impl<'a> Differences<'a> {
    pub fn new(kinds: &'a Kinds) -> Self {
        Self {
            kinds,
            pairs: BTreeMap::new(),
            still_running: BTreeSet::new(),
            running_on_own_kind: BeforeAndAfter::default(),
        }
    }

    /// Each set of the first batch has this encounter with each set of the second.
    pub fn add(
        &mut self,
        batches: [&[&'a ColliderSet]; 2],
        encounter: &BeforeAndAfter<Encounter<'a>>,
    ) {
        self.add_running_handlers(batches, encounter);
        self.add_changed_pairs(batches, encounter);
    }

    fn add_running_handlers(
        &mut self,
        batches: [&[&'a ColliderSet]; 2],
        BeforeAndAfter { before, after }: &BeforeAndAfter<Encounter<'a>>,
    ) {
        if before.handlers.is_empty() && after.handlers.is_empty() {
            return;
        }
        for side in 0..2 {
            let others = batches[1 - side];
            for &set in batches[side] {
                if !others.iter().any(|other| set.can_meet(other)) {
                    continue;
                }
                self.still_running.extend(&after.handlers);
                let running = &mut self.running_on_own_kind;
                running.before.extend(own_handlers_run(set, side, before));
                running.after.extend(own_handlers_run(set, side, after));
            }
        }
    }

    fn add_changed_pairs(
        &mut self,
        [firsts, seconds]: [&[&ColliderSet]; 2],
        encounter: &BeforeAndAfter<Encounter>,
    ) {
        let BeforeAndAfter { before, after } = encounter;
        let is_same_outcome = Wish::from(before.outlook.meeting) == after.outlook.meeting.into();
        if is_same_outcome && before.handlers == after.handlers {
            return;
        }
        for first in firsts {
            for second in seconds.iter().filter(|second| first.can_meet(second)) {
                self.add_pair([first.kind, second.kind], encounter);
                // Each two batches have at least one pair listed, so no handler that falls silent
                // is missed.
                if self.pairs.len() > MOST_PAIRS {
                    return;
                }
            }
        }
    }

    fn add_pair(
        &mut self,
        mut kinds: [usize; 2],
        BeforeAndAfter { before, after }: &BeforeAndAfter<Encounter>,
    ) {
        let mut was = before.outlook.meeting;
        let mut is = after.outlook.meeting;
        if kinds[0] > kinds[1] {
            kinds.reverse();
            was.pushed.reverse();
            is.pushed.reverse();
        }
        let outcome = BeforeAndAfter {
            before: was.into(),
            after: is.into(),
        };
        let pair = self
            .pairs
            .entry(PairKey { kinds, outcome })
            .or_insert_with(|| new_pair_effect(self.kinds, kinds, was, is));
        for &handler in before.handlers.difference(&after.handlers) {
            pair.silenced.insert(handler.clone());
        }
        for &handler in after.handlers.difference(&before.handlers) {
            pair.started.insert(handler.clone());
        }
    }

    /// With the pairs and the handlers, and nothing else yet.
    pub fn into_effects(self) -> Effects {
        let mut handlers = self.handler_effects();
        handlers.sort_by_key(|effect| (!effect.never_runs, effect.lost == 0));
        let mut pairs: Vec<_> = self.pairs.into_values().collect();
        pairs.sort_by_key(|pair| pair.silenced.is_empty());
        Effects {
            pairs,
            handlers,
            ..Effects::default()
        }
    }

    /// One for each handler that some pair stops or starts running, in the handlers' order.
    fn handler_effects(&self) -> Vec<HandlerEffect> {
        let unchanged = |handler: &ContactHandler| HandlerEffect {
            handler: handler.clone(),
            lost: 0,
            gained: 0,
            never_runs: !self.still_running.contains(handler),
            silent_on: Vec::new(),
        };
        let mut effects = BTreeMap::<&ContactHandler, HandlerEffect>::new();
        for pair in self.pairs.values() {
            for handler in &pair.silenced {
                let effect = effects.entry(handler).or_insert_with(|| unchanged(handler));
                effect.lost += 1;
            }
            for handler in &pair.started {
                let effect = effects.entry(handler).or_insert_with(|| unchanged(handler));
                effect.gained += 1;
            }
        }
        let BeforeAndAfter { before, after } = &self.running_on_own_kind;
        for stopped in before.difference(after) {
            if let Some(effect) = effects.get_mut(stopped.handler) {
                effect
                    .silent_on
                    .push(self.kinds.all[stopped.kind].name.clone());
            }
        }
        effects.into_values().collect()
    }
}

/// The handlers on the set's own colliders that run when it is on this side of the encounter.
fn own_handlers_run<'a>(
    set: &'a ColliderSet,
    side: usize,
    encounter: &Encounter,
) -> impl Iterator<Item = HandlerOnKind<'a>> {
    let is_told = encounter.outlook.told[side];
    set.handlers
        .iter()
        .filter(move |handler| is_told && encounter.handlers.contains(handler))
        .map(|handler| HandlerOnKind {
            handler,
            kind: set.kind,
        })
}

fn new_pair_effect(
    kinds: &Kinds,
    places: [usize; 2],
    before: Meeting,
    after: Meeting,
) -> PairEffect {
    let pair = places.map(|place| &kinds.all[place]);
    PairEffect {
        names: pair.map(|kind| kind.name.clone()),
        has_twin: pair.map(|kind| kind.has_twin),
        groups: pair.map(|kind| kind.group),
        before,
        after,
        silenced: BTreeSet::new(),
        started: BTreeSet::new(),
    }
}
