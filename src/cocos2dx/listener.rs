//! Contact listeners, and what their handlers do when two kinds meet.

use std::collections::BTreeSet;

use super::{
    Field, Kind, Span,
    case::{Case, Outcome},
    constant::{Constant, Name, Operator},
    terms::{Term, TermId, Terms},
};
use crate::rules::Callback;

#[derive(Clone, Debug)]
pub struct Listener {
    pub place: Span,
    pub filter: Filter,
    pub handlers: Vec<Handler>,
    /// Why the engine never calls it, whatever the masks are.
    pub deafness: Option<Deafness>,
    /// The kinds that can be in its physics world, by their places in the game's list.
    pub kinds: Vec<usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Filter {
    All,
    /// The kinds of the one body, and of the other.
    Between([Vec<usize>; 2]),
    Group(i64),
    /// It is for some bodies or some group, and the code does not tell which.
    Unknown,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Deafness {
    NeverAdded,
    /// Nothing calls the function of this name, which makes it.
    NeverMade(String),
    NoWorld,
}

#[derive(Clone, Debug)]
pub struct Handler {
    pub callback: Callback,
    /// Empty for a lambda, and for one that could not be found.
    pub name: String,
    pub place: Span,
    pub effort: Effort,
    /// Those that depend on who has met, outer ones first.
    pub branches: Vec<Branch>,
    pub(super) result: TermId,
    /// All that it asks about the two sides.
    pub(super) asked: Vec<TermId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Effort {
    Nothing,
    OnlyLogs,
    Works,
}

#[derive(Clone, Debug)]
pub struct Branch {
    /// It runs if any of them holds.
    pub tests: Vec<Test>,
    /// The branch that it is in.
    pub outer: Option<usize>,
    pub effort: Effort,
}

#[derive(Clone, Debug)]
pub struct Test {
    pub place: Span,
    /// Empty for a test that only shuts others out, as `tag != 3` does.
    pub wanted: Vec<Wanted>,
    pub(super) condition: TermId,
    /// The condition, and all that it takes to get to it.
    pub(super) reached: TermId,
}

/// Something that a test looks for in a side of the contact.
#[derive(Clone, Debug)]
pub enum Wanted {
    Value(Field, Constant),
    Class(Name),
    /// A bit, or the sum of both sides' masks.
    Other,
}

/// A handler that is called for two kinds, with the first as shape A.
pub struct HandlerCall<'t> {
    case: Case<'t>,
    result: TermId,
}

impl Listener {
    /// Whether it would be told, if the masks let the pair notify.
    pub fn is_for(&self, pair: [usize; 2], kinds: &[Kind]) -> bool {
        let [a, b] = pair;
        let is_in_world = pair
            .iter()
            .all(|kind| self.kinds.binary_search(kind).is_ok());
        is_in_world
            && match &self.filter {
                Filter::All | Filter::Unknown => true,
                Filter::Between([one, other]) => {
                    (one.contains(&a) && other.contains(&b))
                        || (one.contains(&b) && other.contains(&a))
                }
                Filter::Group(group) => pair.iter().any(|&kind| {
                    kinds[kind]
                        .number(Field::Group)
                        .is_none_or(|own| own == *group)
                }),
            }
    }
}

impl Handler {
    /// Each with the place of its branch.
    pub fn tests(&self) -> impl Iterator<Item = (usize, &Test)> {
        let branches = self.branches.iter().enumerate();
        branches.flat_map(|(place, branch)| branch.tests.iter().map(move |test| (place, test)))
    }

    pub fn never_returns_a_value(&self) -> bool {
        self.result == TermId::NIL
    }

    pub(super) fn call<'t>(&self, terms: &'t Terms, pair: [&Kind; 2]) -> HandlerCall<'t> {
        let mut case = Case::new(terms);
        for &term in &self.asked {
            if let Some(value) = answer(terms.get(term), pair) {
                case.know(term, value);
            }
        }
        HandlerCall {
            case,
            result: self.result,
        }
    }

    /// Kinds with the same answers are the same to it.
    pub(super) fn answers_of(&self, terms: &Terms, kind: &Kind) -> Vec<Option<Constant>> {
        let asked = self.asked.iter();
        asked
            .map(|&term| answer(terms.get(term), [kind, kind]))
            .collect()
    }
}

fn answer(question: &Term, pair: [&Kind; 2]) -> Option<Constant> {
    match question {
        Term::Trait(side, field) => pair[*side].settings[*field].value.clone(),
        Term::FirstShapeTrait(side, field) => match &pair[*side].first_shape {
            Some(values) => values[*field].clone(),
            None => pair[*side].settings[*field].value.clone(),
        },
        Term::IsOfClass(side, class) => {
            let kind = pair[*side];
            let is_of_class = kind.classes.contains(class);
            (is_of_class || kind.is_class_exact).then_some(Constant::Bool(is_of_class))
        }
        _ => None,
    }
}

impl HandlerCall<'_> {
    /// Whether the test's own condition may hold, wherever it stands.
    pub fn may_hold(&mut self, test: &Test) -> bool {
        self.case.truth(test.condition) != Ok(false)
    }

    /// Whether the handler may get to the test, and it may then hold.
    pub fn may_pass(&mut self, test: &Test) -> bool {
        self.case.truth(test.reached) != Ok(false)
    }

    pub fn returns_nothing(&mut self) -> bool {
        self.case.value(self.result) == Outcome::Known(Constant::Nil)
    }

    /// None if that depends on more than who has met.
    pub fn returns(&mut self) -> Option<bool> {
        self.case.truth(self.result).ok()
    }
}

impl Wanted {
    /// All that a condition looks for.
    pub(super) fn by(condition: TermId, terms: &Terms) -> Vec<Self> {
        let mut wanted = Vec::new();
        let mut seen = BTreeSet::new();
        let mut waiting = vec![(condition, true)];
        while let Some((term, is_positive)) = waiting.pop() {
            if !terms.facts(term).is_about_contact || !seen.insert((term, is_positive)) {
                continue;
            }
            match *terms.get(term) {
                Term::Not(inner) => waiting.push((inner, !is_positive)),
                Term::And(left, right) | Term::Or(left, right) => {
                    waiting.extend([(left, is_positive), (right, is_positive)]);
                }
                Term::Binary(Operator::Equal, left, right) => {
                    match (terms.get(left), terms.as_constant(right)) {
                        (Term::Trait(_, field) | Term::FirstShapeTrait(_, field), Some(value))
                            if is_positive =>
                        {
                            wanted.push(Self::Value(*field, value.clone()));
                        }
                        // `(mask & BIT) != 0` looks for the bit.
                        (Term::Binary(Operator::And, ..), Some(Constant::Int(0))) => {
                            wanted.extend((!is_positive).then_some(Self::Other));
                        }
                        (Term::Binary(..), Some(_)) if is_positive => wanted.push(Self::Other),
                        _ => {}
                    }
                }
                // `(mask & BIT) > 0`.
                Term::Binary(Operator::Less, _, right)
                    if is_positive
                        && matches!(terms.get(right), Term::Binary(Operator::And, ..)) =>
                {
                    wanted.push(Self::Other);
                }
                Term::IsOfClass(_, ref class) if is_positive => {
                    wanted.push(Self::Class(class.clone()));
                }
                Term::IsTrue(inner)
                    if is_positive && matches!(terms.get(inner), Term::Binary(..)) =>
                {
                    wanted.push(Self::Other);
                }
                _ => {}
            }
        }
        wanted
    }
}
