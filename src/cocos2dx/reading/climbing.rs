//! Choosing the functions to follow.
//!
//! We begin in those that make a shape or set a mask. Where that leaves something open, such as a
//! mask that is a parameter or a body that is returned, we climb to the callers, and what they show
//! takes the place of what the function showed alone.

use std::collections::{BTreeMap, BTreeSet};

use super::variants::{Records, depends_on_caller};
use crate::cocos2dx::{
    Field,
    constant::Name,
    follow::{Draft, Followed, Follower, ListenerDraft, Record},
    mentions::{Called, LOADS_SHAPES, Mentions},
    program::{FunctionId, Program},
    terms::{Term, TermId, Terms},
};

const HIGHEST_CLIMB: usize = 6;
/// A name that more functions assign is too common to tell one field by.
const MOST_ASSIGNERS: usize = 64;
/// How often one field may be copied from another, and how far its value may come from callers.
const LONGEST_HANDOVER: usize = 3;

/// Each with the function that following began in.
#[derive(Default)]
pub struct Climbed {
    pub drafts: Vec<(FunctionId, Draft)>,
    pub listeners: Vec<(FunctionId, ListenerDraft)>,
}

fn is_starting_point(mentions: &Mentions) -> bool {
    let calls = |name: String| mentions.calls.contains(&Called::Any(name.into()));
    let gets_a_mask = |field: &Field| calls(format!("get{}", field.property()));
    mentions.is_about_shapes()
        || mentions.listens
        || calls(LOADS_SHAPES.to_owned())
        || Field::MASKS.iter().any(gets_a_mask)
}

pub fn climb(program: &Program, follower: &mut Follower) -> Climbed {
    let all = 0..program.functions.len();
    let mut level: BTreeSet<_> = all
        .filter(|&id| is_starting_point(&program.mentions[id]))
        .collect();
    let mut results = BTreeMap::<FunctionId, Followed>::new();
    let mut open = BTreeSet::new();
    let mut asked = BTreeSet::new();
    for _ in 0..=HIGHEST_CLIMB {
        let mut next = BTreeSet::new();
        for id in level {
            let Some(followed) = follower.follow(id) else {
                continue;
            };
            if followed
                .drafts
                .iter()
                .any(|draft| is_open(draft, &follower.terms))
            {
                open.insert(id);
                next.extend(callers_not_asked_before(program, id, &mut asked));
            } else if !followed.drafts.is_empty()
                && followed.drafts.iter().all(|draft| !draft.is_change)
            {
                follower.settled.insert(id);
            }
            results.insert(id, followed);
        }
        next.retain(|id| !results.contains_key(id));
        level = next;
    }
    // What a settled function makes is its own, and is not to be seen again in its callers.
    for (&id, followed) in &mut results {
        if !followed.entered.is_disjoint(&follower.settled)
            && let Some(again) = follower.follow(id)
        {
            *followed = again;
        }
    }
    keep_topmost(program, results, &open)
}

/// Many functions share a name such as `init`, and its callers are gone through only once.
fn callers_not_asked_before(
    program: &Program,
    id: FunctionId,
    asked: &mut BTreeSet<Called>,
) -> Vec<FunctionId> {
    let mut callers = Vec::new();
    for called in program.names_for(program.functions[id]) {
        if asked.insert(called.clone()) {
            callers.extend(program.callers(&called));
        }
    }
    callers
}

/// Whether the function's callers may have more to say of the shape.
fn is_open(draft: &Draft, terms: &Terms) -> bool {
    let is_kept = draft.owner.aliases.iter().any(|alias| alias.is_field);
    if draft.is_change {
        let has_no_owner = !is_kept && draft.owner.classes.is_empty();
        let has_parameter = |field: &Field| terms.facts(draft.values[*field]).has_parameter;
        return has_no_owner || Field::MASKS.iter().any(has_parameter);
    }
    let is_unset = |field: &Field| matches!(terms.get(draft.values[*field]), Term::Constant(_));
    draft.is_handed_back
        || (is_kept && Field::MASKS.iter().all(is_unset))
        || depends_on_caller(draft, terms)
}

fn keep_topmost(
    program: &Program,
    results: BTreeMap<FunctionId, Followed>,
    open: &BTreeSet<FunctionId>,
) -> Climbed {
    let entered: BTreeSet<_> = results
        .values()
        .flat_map(|followed| followed.entered.clone())
        .collect();
    let mut climbed = Climbed::default();
    let mut replaced = Vec::new();
    for (id, followed) in results {
        let listeners = followed.listeners.into_iter();
        climbed
            .listeners
            .extend(listeners.map(|listener| (id, listener)));
        // One that is scheduled is also called by the engine.
        let function = program.functions[id];
        let is_scheduled =
            program.is_mentioned(&function.path.name) && !program.is_constructor(function);
        for draft in followed.drafts {
            if open.contains(&id)
                && entered.contains(&id)
                && (draft.is_handed_back || !is_scheduled)
            {
                replaced.push((id, draft));
            } else {
                climbed.drafts.push((id, draft));
            }
        }
    }
    // No caller that we followed has come to these lines, but another may.
    let places: BTreeSet<_> = climbed
        .drafts
        .iter()
        .map(|(_, draft)| draft.place)
        .collect();
    replaced.retain(|(_, draft)| !places.contains(&draft.place) && !draft.is_empty_body);
    climbed.drafts.extend(replaced);
    climbed
}

/// What the project assigns to the fields that the drafts' values come from.
pub fn records_for(
    drafts: &[(FunctionId, Draft)],
    program: &Program,
    follower: &mut Follower,
) -> Records {
    let mut records = Records::new();
    let mut values: Vec<TermId> = drafts
        .iter()
        .flat_map(|(_, draft)| draft.values.0)
        .collect();
    for _ in 0..LONGEST_HANDOVER {
        for name in fields_in(std::mem::take(&mut values), &follower.terms) {
            if records.contains_key(&name) || program.assigners(&name).len() > MOST_ASSIGNERS {
                continue;
            }
            let mut found = Vec::new();
            let mut blanks = Vec::new();
            for &assigner in program.assigners(&name) {
                for record in records_of(assigner, &name, LONGEST_HANDOVER, program, follower) {
                    let is_zero = follower
                        .terms
                        .as_constant(record.fields[&name])
                        .is_some_and(|value| !value.is_true());
                    // A constructor clears the fields that are set properly later.
                    if is_zero && only_constructs(assigner, program) {
                        blanks.push(record);
                    } else {
                        found.push(record);
                    }
                }
            }
            if found.is_empty() {
                found = blanks;
            }
            values.extend(found.iter().map(|record| record.fields[&name]));
            records.insert(name, found);
        }
    }
    records
}

/// Whether it is a constructor, or a function that only those call.
fn only_constructs(id: FunctionId, program: &Program) -> bool {
    let is_constructor = |&id: &FunctionId| program.is_constructor(program.functions[id]);
    let callers = program.callers_of(program.functions[id]);
    is_constructor(&id) || (!callers.is_empty() && callers.iter().all(is_constructor))
}

fn records_of(
    id: FunctionId,
    name: &Name,
    climbs_left: usize,
    program: &Program,
    follower: &mut Follower,
) -> Vec<Record> {
    let own = follower.records(id, name);
    let values = own.iter().map(|record| record.fields[name]).collect();
    let is_parameter = |&leaf: &TermId| matches!(follower.terms.get(leaf), Term::Parameter(_));
    let is_given = leaves_of(values, &follower.terms).iter().any(is_parameter);
    let callers = program.callers_of(program.functions[id]);
    if !is_given || climbs_left == 0 || callers.len() > MOST_ASSIGNERS {
        return own;
    }
    let mut of_callers = Vec::new();
    for caller in callers {
        of_callers.extend(records_of(caller, name, climbs_left - 1, program, follower));
    }
    if of_callers.is_empty() {
        own
    } else {
        of_callers
    }
}

fn fields_in(values: Vec<TermId>, terms: &Terms) -> BTreeSet<Name> {
    let mut names = BTreeSet::new();
    for leaf in leaves_of(values, terms) {
        if let Term::Member(_, name) = terms.get(leaf) {
            names.insert(name.clone());
        }
    }
    names
}

/// What values are worked out from, leaving out the conditions that choose between them.
fn leaves_of(mut waiting: Vec<TermId>, terms: &Terms) -> BTreeSet<TermId> {
    let mut seen = BTreeSet::new();
    let mut leaves = BTreeSet::new();
    while let Some(term) = waiting.pop() {
        if !seen.insert(term) {
            continue;
        }
        match *terms.get(term) {
            Term::Spelled(_, inner) | Term::SetBy(_, inner) => waiting.push(inner),
            Term::Either(_, left, right) | Term::Binary(_, left, right) => {
                waiting.extend([left, right]);
            }
            _ => _ = leaves.insert(term),
        }
    }
    leaves
}
