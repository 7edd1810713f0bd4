//! What a change does to the game: which pairs of kinds stop or start meeting, and which handlers
//! fall silent.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use super::{
    GroupLine, Inventory, Kinds, LineUse, Proposal,
    specimens::{Bench, Specimen, Subject, subjects_of},
};
use crate::{
    diagnose::pairs::{ContactHandler, Meeting, Outlook, ScriptLine},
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

/// The handlers that run when the two meet. `groups` are theirs at the time.
fn running<'a>(
    pair: [&'a Subject; 2],
    groups: [Group; 2],
    outlook: Outlook,
    on_system: &'a [ContactHandler],
) -> BTreeSet<&'a ContactHandler> {
    let mut handlers = BTreeSet::new();
    if !outlook.meeting.notifies {
        return handlers;
    }
    for side in 0..2 {
        let own = if outlook.told[side] {
            &pair[side].handlers[..]
        } else {
            &[]
        };
        let runs = |handler: &&ContactHandler| {
            handler.is_reached(outlook)
                && handler
                    .only_for
                    .is_none_or(|group| group == groups[1 - side])
        };
        handlers.extend(own.iter().chain(on_system).filter(runs));
    }
    handlers
}

impl Effects {
    /// `matrix` is the one in force, which scripts may have changed.
    pub fn of(kinds: &Kinds, matrix: &Matrix, proposal: &Proposal) -> Self {
        let mut before = Inventory::clone(&kinds.inventory);
        before.matrix = matrix.clone();
        Self::between(&before, &Kinds::of(Arc::new(before.after(proposal))))
    }

    pub fn between(before: &Inventory, after: &Kinds) -> Self {
        let (subjects, specimens) = subjects_of(before, after);
        let mut benches =
            [before, &after.inventory].map(|inventory| Bench::new(&specimens, inventory));
        let on_system = &after.inventory.subscribers.on_system;
        let mut tally = Tally::default();
        // Subjects that are alike do the same, so each pair of sorts is asked about once.
        let mut sorts = BTreeMap::<_, Vec<&Subject>>::new();
        for subject in &subjects {
            sorts
                .entry((subject.specimens, &subject.handlers))
                .or_default()
                .push(subject);
        }
        let sorts: Vec<_> = sorts.into_values().collect();
        for (index, firsts) in sorts.iter().enumerate() {
            for seconds in &sorts[index..] {
                let encounters = [0, 1].map(|time| {
                    let pair = [firsts[0].specimens[time], seconds[0].specimens[time]];
                    let outlook = benches[time].outlook(pair);
                    let groups = pair.map(|place| specimens[place].group);
                    Encounter {
                        outlook,
                        handlers: running([firsts[0], seconds[0]], groups, outlook, on_system),
                    }
                });
                tally.note_handlers([firsts, seconds], &encounters);
                tally.note_pairs([firsts, seconds], &encounters, after);
            }
        }
        let Tally {
            pairs,
            still_running,
            owners,
        } = tally;
        let mut effects = Self {
            pairs: pairs.into_values().collect(),
            ..Self::default()
        };
        effects.pairs.sort_by_key(|pair| pair.silenced.is_empty());
        effects.handlers = handler_effects(&effects.pairs, &still_running);
        for (handler, kind) in owners[0].difference(&owners[1]) {
            if let Some(effect) = effects
                .handlers
                .iter_mut()
                .find(|effect| effect.handler == **handler)
            {
                effect.silent_on.push(after.all[*kind].name.clone());
            }
        }
        effects.stale_lines = stale_lines(after, &subjects, &specimens, &mut benches[0]);
        effects.untested = untested(&effects.pairs, &after.inventory);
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

/// What two sorts of subject do, either before the change or after it.
struct Encounter<'a> {
    outlook: Outlook,
    handlers: BTreeSet<&'a ContactHandler>,
}

#[derive(Default)]
struct Tally<'a> {
    /// By the two kinds, and by whether they push and notify, before and after.
    pairs: BTreeMap<([usize; 2], [[bool; 2]; 2]), PairEffect>,
    still_running: BTreeSet<&'a ContactHandler>,
    /// Before and after: each handler that can run on a collider of its own, with that one's kind.
    owners: [BTreeSet<(&'a ContactHandler, usize)>; 2],
}

impl<'a> Tally<'a> {
    fn note_handlers(&mut self, sorts: [&[&'a Subject]; 2], encounters: &[Encounter<'a>; 2]) {
        if encounters
            .iter()
            .all(|encounter| encounter.handlers.is_empty())
        {
            return;
        }
        for side in 0..2 {
            for subject in sorts[side]
                .iter()
                .filter(|own| sorts[1 - side].iter().any(|other| own.can_meet(other)))
            {
                self.still_running.extend(&encounters[1].handlers);
                for (owners, encounter) in self.owners.iter_mut().zip(encounters) {
                    let runs = |handler: &&ContactHandler| {
                        encounter.outlook.told[side] && encounter.handlers.contains(handler)
                    };
                    owners.extend(
                        subject
                            .handlers
                            .iter()
                            .filter(runs)
                            .map(|handler| (handler, subject.kind)),
                    );
                }
            }
        }
    }

    fn note_pairs(
        &mut self,
        [firsts, seconds]: [&[&Subject]; 2],
        encounters: &[Encounter<'a>; 2],
        kinds: &Kinds,
    ) {
        let [before, after] = encounters;
        let meetings = [before.outlook.meeting, after.outlook.meeting];
        let results = meetings.map(|meeting| [meeting.pushes(), meeting.notifies]);
        if results[0] == results[1] && before.handlers == after.handlers {
            return;
        }
        for first in firsts {
            for second in seconds.iter().filter(|second| first.can_meet(second)) {
                let mut places = [first.kind, second.kind];
                let [mut was, mut is] = meetings;
                if places[0] > places[1] {
                    places.reverse();
                    was.pushed.reverse();
                    is.pushed.reverse();
                }
                let pair = self
                    .pairs
                    .entry((places, results))
                    .or_insert_with(|| PairEffect::new(kinds, places, was, is));
                pair.silenced.extend(
                    before
                        .handlers
                        .difference(&after.handlers)
                        .map(|&handler| handler.clone()),
                );
                pair.started.extend(
                    after
                        .handlers
                        .difference(&before.handlers)
                        .map(|&handler| handler.clone()),
                );
                // Each pair of sorts has at least one pair listed, so no handler that falls silent
                // is missed.
                if self.pairs.len() > MOST_PAIRS {
                    return;
                }
            }
        }
    }
}

impl PairEffect {
    fn new(kinds: &Kinds, places: [usize; 2], before: Meeting, after: Meeting) -> Self {
        let pair = places.map(|place| &kinds.all[place]);
        Self {
            names: pair.map(|kind| kind.name.clone()),
            has_twin: pair.map(|kind| kind.has_twin),
            groups: pair.map(|kind| kind.group),
            before,
            after,
            silenced: BTreeSet::new(),
            started: BTreeSet::new(),
        }
    }
}

fn handler_effects(
    pairs: &[PairEffect],
    still_running: &BTreeSet<&ContactHandler>,
) -> Vec<HandlerEffect> {
    let changed: BTreeSet<_> = pairs
        .iter()
        .flat_map(|pair| pair.silenced.iter().chain(&pair.started))
        .collect();
    let mut effects = Vec::new();
    for handler in changed {
        effects.push(HandlerEffect {
            handler: handler.clone(),
            lost: pairs
                .iter()
                .filter(|pair| pair.silenced.contains(handler))
                .count(),
            gained: pairs
                .iter()
                .filter(|pair| pair.started.contains(handler))
                .count(),
            never_runs: !still_running.contains(handler),
            silent_on: Vec::new(),
        });
    }
    effects.sort_by_key(|effect| (!effect.never_runs, effect.lost == 0));
    effects
}

/// A handler that acts by the other's group will be called for a new one, and then most likely do
/// nothing.
fn untested(
    pairs: &[PairEffect],
    inventory: &Inventory,
) -> BTreeSet<([Group; 2], Vec<ScriptLine>)> {
    let mut found = BTreeSet::new();
    for pair in pairs {
        for subscribed in pair.started.iter().filter_map(ContactHandler::line) {
            let in_handler = LineUse::Compares(Some(subscribed.clone()));
            let tests: Vec<_> = inventory
                .group_lines
                .iter()
                .filter(|test| test.usage == in_handler)
                .collect();
            if !tests.is_empty() && tests.iter().all(|test| !pair.groups.contains(&test.group)) {
                let lines: BTreeSet<_> = tests.iter().map(|test| test.line.clone()).collect();
                found.insert((pair.groups, Vec::from_iter(lines)));
            }
        }
    }
    found
}

/// Code that looks for a kind by its group will not find it in another. A test in a handler counts
/// only if that handler heard of the kind.
fn stale_lines(
    after: &Kinds,
    subjects: &[Subject],
    specimens: &[Specimen],
    before: &mut Bench,
) -> Vec<(GroupLine, String)> {
    let on_system = &after.inventory.subscribers.on_system;
    let mut stale = BTreeSet::new();
    for moved in subjects {
        let [from, to] = moved.specimens.map(|place| specimens[place].group);
        if from == to
            || after
                .inventory
                .group_lines
                .iter()
                .all(|named| named.group != from)
        {
            continue;
        }
        let mut hearers = BTreeSet::new();
        for other in subjects.iter().filter(|other| moved.can_meet(other)) {
            let pair = [moved.specimens[0], other.specimens[0]];
            let groups = pair.map(|place| specimens[place].group);
            hearers.extend(
                running([moved, other], groups, before.outlook(pair), on_system)
                    .into_iter()
                    .filter_map(ContactHandler::line),
            );
        }
        let all = &after.inventory.group_lines;
        for named in all.iter().filter(|named| named.group == from) {
            let also_names_new_group = all
                .iter()
                .any(|other| other.group == to && other.line == named.line);
            let is_about_it = match &named.usage {
                LineUse::Assigns => false,
                LineUse::Compares(Some(subscription)) => hearers.contains(subscription),
                LineUse::Compares(None) | LineUse::MasksRay => true,
            };
            if is_about_it && !also_names_new_group {
                stale.insert((named.clone(), after.all[moved.kind].name.clone()));
            }
        }
    }
    let mut stale: Vec<_> = stale.into_iter().collect();
    stale.dedup_by(|a, b| a.0.line == b.0.line && a.1 == b.1);
    stale
}
