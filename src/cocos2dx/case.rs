//! Working terms out, once some of what they depend on has been supposed.

use rustc_hash::FxHashMap;

use super::{
    constant::{Constant, Operator},
    terms::{Term, TermId, Terms},
};

/// One way that things can be.
#[derive(Clone)]
pub struct Case<'t> {
    terms: &'t Terms,
    supposed: Vec<(TermId, bool)>,
    /// Terms that are known to be a constant, and those that stand for another term.
    known: FxHashMap<TermId, Constant>,
    replaced: FxHashMap<TermId, TermId>,
    worked_out: FxHashMap<TermId, Outcome>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Outcome {
    Known(Constant),
    /// It depends on this condition.
    Undecided(TermId),
    /// It is, or is worked out from, this term.
    Unknown(TermId),
}

impl<'t> Case<'t> {
    pub fn new(terms: &'t Terms) -> Self {
        Self {
            terms,
            supposed: Vec::new(),
            known: FxHashMap::default(),
            replaced: FxHashMap::default(),
            worked_out: FxHashMap::default(),
        }
    }

    pub fn know(&mut self, term: TermId, value: Constant) {
        self.known.insert(term, value);
        self.worked_out.clear();
    }

    pub fn replace(&mut self, term: TermId, by: TermId) {
        self.replaced.entry(term).or_insert(by);
        self.worked_out.clear();
    }

    pub fn suppose(&mut self, condition: TermId, is_true: bool) {
        match *self.terms.get(condition) {
            Term::Not(inner) => return self.suppose(inner, !is_true),
            Term::And(left, right) if is_true => {
                self.suppose(left, true);
                self.suppose(right, true);
                return;
            }
            Term::Or(left, right) if !is_true => {
                // Both halves may hold the same long chain, which is gone through only once.
                for half in [left, right] {
                    if self.truth(half) != Ok(false) {
                        self.suppose(half, false);
                    }
                }
            }
            Term::Binary(Operator::Equal, left, right) if is_true => {
                if let Some(constant) = self.terms.as_constant(right)
                    && matches!(self.value(left), Outcome::Unknown(_))
                {
                    self.know(left, constant.clone());
                }
            }
            _ => {}
        }
        self.supposed.push((condition, is_true));
        self.worked_out.clear();
    }

    /// False if one supposition rules another out.
    pub fn is_possible(&mut self) -> bool {
        for (condition, is_true) in self.supposed.clone() {
            let by_its_parts = self.work_out(condition);
            let is_denied = self.supposed.contains(&(condition, !is_true));
            if is_denied || by_its_parts == Outcome::Known(Constant::Bool(!is_true)) {
                return false;
            }
        }
        true
    }

    /// Whether some value was supposed to be none of the several that the code tests it for.
    pub fn falls_through(&self) -> bool {
        let mut excluded = Vec::new();
        for &(condition, is_true) in &self.supposed {
            if let Term::Binary(Operator::Equal, value, _) = *self.terms.get(condition)
                && !is_true
                && !self.known.contains_key(&value)
            {
                if excluded.contains(&value) {
                    return true;
                }
                excluded.push(value);
            }
        }
        false
    }

    /// The error is a condition to decide first.
    pub fn truth(&mut self, condition: TermId) -> Result<bool, TermId> {
        match self.value(condition) {
            Outcome::Known(constant) => Ok(constant.is_true()),
            Outcome::Undecided(first) => Err(first),
            Outcome::Unknown(_) => Err(condition),
        }
    }

    pub fn value(&mut self, term: TermId) -> Outcome {
        if let Some(constant) = self.known.get(&term) {
            return Outcome::Known(constant.clone());
        }
        if let Some(outcome) = self.worked_out.get(&term) {
            return outcome.clone();
        }
        let mut supposed = self.supposed.iter();
        let outcome = match supposed.find(|(condition, _)| *condition == term) {
            Some(&(_, is_true)) => Outcome::Known(Constant::Bool(is_true)),
            None => {
                // Replacements can lead round in a circle.
                self.worked_out.insert(term, Outcome::Unknown(term));
                self.work_out(term)
            }
        };
        self.worked_out.insert(term, outcome.clone());
        outcome
    }

    /// The terms that a value comes through, outermost first, as far as choices are decided.
    pub fn trail(&mut self, mut term: TermId) -> Vec<TermId> {
        let mut trail = Vec::new();
        while !trail.contains(&term) {
            trail.push(term);
            term = match *self.terms.get(term) {
                Term::Spelled(_, inner) | Term::SetBy(_, inner) => inner,
                Term::Either(condition, _, no) if self.truth(condition) == Ok(false) => no,
                Term::Either(_, yes, _) => yes,
                _ => self.replaced.get(&term).copied().unwrap_or(term),
            };
        }
        trail
    }

    fn work_out(&mut self, term: TermId) -> Outcome {
        let boolean = |truth| match truth {
            Ok(is_true) => Outcome::Known(Constant::Bool(is_true)),
            Err(first) => Outcome::Undecided(first),
        };
        match *self.terms.get(term) {
            Term::Constant(ref constant) => Outcome::Known(constant.clone()),
            Term::Spelled(_, inner) | Term::SetBy(_, inner) => self.value(inner),
            Term::IsTrue(inner) => match self.value(inner) {
                Outcome::Known(constant) => boolean(Ok(constant.is_true())),
                Outcome::Unknown(_) => Outcome::Undecided(term),
                undecided @ Outcome::Undecided(_) => undecided,
            },
            Term::Not(inner) => boolean(self.truth(inner).map(|is_true| !is_true)),
            Term::And(left, right) => boolean(match (self.truth(left), self.truth(right)) {
                (Ok(false), _) | (_, Ok(false)) => Ok(false),
                (Ok(true), other) | (other @ Err(_), _) => other,
            }),
            // An OR is decided as a whole. Its parts are often many, and seldom matter singly.
            Term::Or(left, right) => boolean(match (self.truth(left), self.truth(right)) {
                (Ok(true), _) | (_, Ok(true)) => Ok(true),
                (Ok(false), other) | (other, Ok(false)) => other,
                (Err(_), Err(_)) => Err(term),
            }),
            Term::Binary(operator, left, right) => self.binary(term, operator, [left, right]),
            Term::Either(condition, yes, no) => match self.truth(condition) {
                Ok(true) => self.value(yes),
                Ok(false) => self.value(no),
                Err(first) => Outcome::Undecided(first),
            },
            _ => match self.replaced.get(&term) {
                Some(&by) => self.value(by),
                None => Outcome::Unknown(term),
            },
        }
    }

    fn binary(&mut self, term: TermId, operator: Operator, sides: [TermId; 2]) -> Outcome {
        match sides.map(|side| self.value(side)) {
            [Outcome::Known(left), Outcome::Known(right)] => match left.apply(operator, &right) {
                Some(result) => Outcome::Known(result),
                None => Outcome::Unknown(term),
            },
            [Outcome::Undecided(first), _] | [_, Outcome::Undecided(first)] => {
                Outcome::Undecided(first)
            }
            _ if self.terms.is_boolean(term) => Outcome::Undecided(term),
            [unknown @ Outcome::Unknown(_), _] | [_, unknown] => unknown,
        }
    }
}
