//! From a draft to each set of values that its shape can have.

use std::collections::BTreeMap;

use crate::cocos2dx::{
    ByField, Field, Origin, Setting,
    case::{Case, Outcome},
    constant::Name,
    follow::{Draft, Follower, Record},
    terms::{ObjectId, Term, TermId, Terms},
};

/// Suppositions that are tried for one shape.
const MOST_TRIES: usize = 3000;
const MOST_VARIANTS: usize = 64;
/// Fields that are looked up in other functions, one after the other, for one variant.
const MOST_LOOKUPS: usize = 4;

/// By the name of a field that they have.
pub type Records = BTreeMap<Name, Vec<Record>>;

pub struct Variants {
    pub all: Vec<ByField<Setting>>,
    pub is_cut_short: bool,
}

struct Search<'a> {
    draft: &'a Draft,
    follower: &'a Follower<'a>,
    records: &'a Records,
    /// Each with whether it is one that no `case` or `else if` is written for.
    found: Vec<(ByField<Setting>, bool)>,
    tries: usize,
}

/// Whether a value, or the choice of one, comes from a parameter or a field.
pub fn depends_on_caller(draft: &Draft, terms: &Terms) -> bool {
    let mut case = Case::new(terms);
    case.suppose(draft.exists, true);
    draft.values.0.iter().any(|&value| {
        let facts = terms.facts(value);
        (facts.has_parameter || facts.has_member) && !matches!(case.value(value), Outcome::Known(_))
    })
}

/// `earlier` is what the shape's body had before, where the draft only changes it.
pub fn variants_of(
    draft: &Draft,
    earlier: &ByField<Setting>,
    follower: &Follower,
    records: &Records,
) -> Variants {
    let terms = &follower.terms;
    let mut case = Case::new(terms);
    for term in terms.all_within(draft.values.0) {
        if let Term::Inherited(field) = terms.get(term)
            && let Some(value) = &earlier[*field].value
        {
            case.know(term, value.clone());
        }
    }
    case.suppose(draft.exists, true);
    let mut search = Search {
        draft,
        follower,
        records,
        found: Vec::new(),
        tries: 0,
    };
    search.explore(case, earlier, 0);
    let is_cut_short = search.is_over();

    // Code that sets masks for each of several types is seldom meant to be given another.
    let masks_set = |settings: &ByField<Setting>| {
        let is_set = |field: &&Field| !settings[**field].origins.is_empty();
        Field::MASKS.iter().filter(is_set).count()
    };
    let written_for = search
        .found
        .iter()
        .filter(|(_, falls_through)| !falls_through);
    let least = written_for
        .map(|(settings, _)| masks_set(settings))
        .min()
        .unwrap_or(0);
    let all = search.found.into_iter().map(|(settings, _)| settings);
    Variants {
        all: all
            .filter(|settings| masks_set(settings) >= least)
            .collect(),
        is_cut_short,
    }
}

impl Search<'_> {
    fn is_over(&self) -> bool {
        self.tries > MOST_TRIES || self.found.len() > MOST_VARIANTS
    }

    /// False if the case turns out to be impossible.
    fn explore(&mut self, mut case: Case, earlier: &ByField<Setting>, lookups: usize) -> bool {
        self.tries += 1;
        if self.is_over() || !case.is_possible() {
            return false;
        }
        let terms = &self.follower.terms;
        for field in Field::ALL {
            match case.value(self.draft.values[field]) {
                Outcome::Known(_) => {}
                Outcome::Undecided(condition) => {
                    let mut is_possible = false;
                    for is_true in [true, false] {
                        let mut next = case.clone();
                        next.suppose(condition, is_true);
                        is_possible |= self.explore(next, earlier, lookups);
                    }
                    return is_possible;
                }
                Outcome::Unknown(leaf) => match terms.get(leaf) {
                    Term::Unassigned => return false,
                    Term::Member(holder, name)
                        if lookups < MOST_LOOKUPS
                            && self.try_records(&case, (*holder, name), earlier, lookups) =>
                    {
                        return true;
                    }
                    _ => {}
                },
            }
        }
        let settings = ByField::from_fn(|field| self.setting(&mut case, field, earlier));
        let found = (settings, case.falls_through());
        if !self.found.contains(&found) {
            self.found.push(found);
        }
        true
    }

    /// Supposes in turn that each function which assigns the field was the last to do so.
    fn try_records(
        &mut self,
        case: &Case,
        (holder, name): (ObjectId, &Name),
        earlier: &ByField<Setting>,
        lookups: usize,
    ) -> bool {
        let mut is_possible = false;
        for record in self.records.get(name).into_iter().flatten() {
            if !self.follower.may_be_same(holder, record) {
                continue;
            }
            let mut next = case.clone();
            for (name, &value) in &record.fields {
                if let Some(member) = self
                    .follower
                    .terms
                    .find(&Term::Member(holder, name.clone()))
                {
                    next.replace(member, value);
                }
            }
            is_possible |= self.explore(next, earlier, lookups + 1);
        }
        is_possible
    }

    fn setting(&self, case: &mut Case, field: Field, earlier: &ByField<Setting>) -> Setting {
        let term: TermId = self.draft.values[field];
        let mut origin: Option<Origin> = None;
        for step in case.trail(term) {
            match (self.follower.terms.get(step), &mut origin) {
                (Term::Inherited(_), None) => return earlier[field].clone(),
                (&Term::SetBy(setter, _), None) => {
                    origin = Some(self.follower.notes.setters[setter].clone());
                }
                // It was read from another shape, and what is written there is that one's.
                (Term::SetBy(..), Some(_)) => break,
                (&Term::Spelled(span, _), Some(origin)) => origin.spelled = span,
                _ => {}
            }
        }
        Setting {
            value: match case.value(term) {
                Outcome::Known(value) => field.stored(value),
                _ => None,
            },
            origins: Vec::from_iter(origin),
        }
    }
}
