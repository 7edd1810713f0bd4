//! Values that are only partly known, such as "4 if the role is PIG, or else 2".
//!
//! Equal terms have the same id, so a condition that the code tests twice is seen to be one.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    Field, Span,
    constant::{Constant, Name, Operator},
};

/// Whatever works terms out recurses as deep. A deeper one counts as unknown.
const DEEPEST: u32 = 500;
/// A choice between more values than this is not taken apart.
const MOST_ARMS: u32 = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TermId(u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ObjectId(pub usize);

/// The things that a side of a contact leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Level {
    Shape,
    Body,
    /// Of the body, which may not be the shape that has met something.
    FirstShape,
    Node,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Term {
    Constant(Constant),
    /// With a number to tell it from the others.
    Unknown(usize),
    /// Of the function that following began in. Its callers know it.
    Parameter(usize),
    /// A field as it was before following began. The functions that assign it know it.
    Member(ObjectId, Name),
    /// What a body had before the code that changes it.
    Inherited(Field),
    /// The path on which a field is not assigned.
    Unassigned,
    Object(ObjectId),
    Closure(usize),
    Class(Name),

    /// The argument of a handler. Its sides are 0 and 1.
    Contact,
    Side(usize, Level),
    Trait(usize, Field),
    /// A mask of the first shape of a side's body, which is what a body's getter gives.
    FirstShapeTrait(usize, Field),
    IsOfClass(usize, Name),

    /// A number or a pointer, as a condition.
    IsTrue(TermId),
    Not(TermId),
    And(TermId, TermId),
    Or(TermId, TermId),
    Binary(Operator, TermId, TermId),
    /// A condition, and the values for yes and no.
    Either(TermId, TermId, TermId),
    /// A number, with the code that wrote it out.
    Spelled(Span, TermId),
    /// A value, with the number of the setter's call that gave it to the engine.
    SetBy(usize, TermId),
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Facts {
    depth: u32,
    arms: u32,
    pub has_parameter: bool,
    pub has_member: bool,
    pub is_about_contact: bool,
}

#[derive(Debug)]
pub struct Terms {
    all: Vec<(Term, Facts)>,
    ids: FxHashMap<Term, TermId>,
}

impl TermId {
    pub const TRUE: Self = Self(0);
    pub const FALSE: Self = Self(1);
    pub const NIL: Self = Self(2);
}

impl Term {
    fn parts(&self) -> [Option<TermId>; 3] {
        match *self {
            Self::IsTrue(only)
            | Self::Not(only)
            | Self::Spelled(_, only)
            | Self::SetBy(_, only) => [Some(only), None, None],
            Self::And(left, right) | Self::Or(left, right) | Self::Binary(_, left, right) => {
                [Some(left), Some(right), None]
            }
            Self::Either(condition, yes, no) => [Some(condition), Some(yes), Some(no)],
            _ => [None; 3],
        }
    }
}

impl Default for Terms {
    fn default() -> Self {
        let mut terms = Self {
            all: Vec::new(),
            ids: FxHashMap::default(),
        };
        for constant in [Constant::Bool(true), Constant::Bool(false), Constant::Nil] {
            terms.constant(constant);
        }
        terms
    }
}

impl Terms {
    pub fn get(&self, id: TermId) -> &Term {
        &self.all[id.0 as usize].0
    }

    pub fn facts(&self, id: TermId) -> Facts {
        self.all[id.0 as usize].1
    }

    pub fn find(&self, term: &Term) -> Option<TermId> {
        self.ids.get(term).copied()
    }

    pub fn add(&mut self, term: Term) -> TermId {
        if let Some(&id) = self.ids.get(&term) {
            return id;
        }
        let mut facts = Facts {
            depth: 0,
            arms: match term {
                Term::Either(_, yes, no) => {
                    self.facts(yes).arms.saturating_add(self.facts(no).arms)
                }
                _ => 1,
            },
            has_parameter: matches!(term, Term::Parameter(_)),
            has_member: matches!(term, Term::Member(..)),
            is_about_contact: matches!(
                term,
                Term::Contact
                    | Term::Side(..)
                    | Term::Trait(..)
                    | Term::FirstShapeTrait(..)
                    | Term::IsOfClass(..)
            ),
        };
        for part in term.parts().into_iter().flatten().map(|id| self.facts(id)) {
            facts.depth = facts.depth.max(part.depth + 1);
            facts.has_parameter |= part.has_parameter;
            facts.has_member |= part.has_member;
            facts.is_about_contact |= part.is_about_contact;
        }
        if facts.depth > DEEPEST {
            return self.unknown();
        }
        let id = TermId(self.all.len() as u32);
        self.ids.insert(term.clone(), id);
        self.all.push((term, facts));
        id
    }

    pub fn constant(&mut self, constant: Constant) -> TermId {
        self.add(Term::Constant(constant))
    }

    pub fn unknown(&mut self) -> TermId {
        self.add(Term::Unknown(self.all.len()))
    }

    pub fn parameter(&mut self) -> TermId {
        self.add(Term::Parameter(self.all.len()))
    }

    /// Without the notes of where it comes from.
    pub fn bare(&self, mut id: TermId) -> TermId {
        while let Term::Spelled(_, inner) | Term::SetBy(_, inner) = *self.get(id) {
            id = inner;
        }
        id
    }

    pub fn as_constant(&self, id: TermId) -> Option<&Constant> {
        match self.get(self.bare(id)) {
            Term::Constant(constant) => Some(constant),
            _ => None,
        }
    }

    pub fn as_text(&self, id: TermId) -> Option<Name> {
        match self.as_constant(id)? {
            Constant::Text(text) => Some(text.clone()),
            _ => None,
        }
    }

    /// It is certainly there, and is no number.
    pub fn is_thing(&self, id: TermId) -> bool {
        matches!(
            self.get(id),
            Term::Object(_) | Term::Closure(_) | Term::Class(_) | Term::Contact | Term::Side(..)
        )
    }

    pub fn is_boolean(&self, id: TermId) -> bool {
        matches!(
            self.get(id),
            Term::Constant(Constant::Bool(_))
                | Term::IsTrue(_)
                | Term::Not(_)
                | Term::And(..)
                | Term::Or(..)
                | Term::IsOfClass(..)
                | Term::Binary(Operator::Equal | Operator::Less, ..)
        )
    }

    /// A choice that is small enough to take apart.
    pub fn as_choice(&self, id: TermId) -> Option<(TermId, TermId, TermId)> {
        match *self.get(id) {
            Term::Either(condition, yes, no) if self.facts(id).arms <= MOST_ARMS => {
                Some((condition, yes, no))
            }
            _ => None,
        }
    }

    /// Each value that it can have.
    pub fn arms(&self, id: TermId) -> Vec<TermId> {
        match self.as_choice(id) {
            Some((_, yes, no)) => [self.arms(yes), self.arms(no)].concat(),
            None => vec![id],
        }
    }

    /// The same choices, between other values.
    pub fn map_arms(
        &mut self,
        id: TermId,
        change: &mut impl FnMut(&mut Self, TermId) -> TermId,
    ) -> TermId {
        let Some((condition, yes, no)) = self.as_choice(id) else {
            return change(self, id);
        };
        let yes = self.map_arms(yes, change);
        let no = self.map_arms(no, change);
        self.either(condition, yes, no)
    }

    /// Every term that these are made of, each once.
    pub fn all_within(&self, roots: impl IntoIterator<Item = TermId>) -> Vec<TermId> {
        let mut seen = FxHashSet::default();
        let mut found = Vec::new();
        let mut waiting: Vec<_> = roots.into_iter().collect();
        while let Some(id) = waiting.pop() {
            if seen.insert(id) {
                found.push(id);
                waiting.extend(self.get(id).parts().into_iter().flatten());
            }
        }
        found
    }

    pub fn not(&mut self, condition: TermId) -> TermId {
        match *self.get(condition) {
            Term::Not(inner) => inner,
            Term::Constant(Constant::Bool(is_true)) => self.constant(Constant::Bool(!is_true)),
            _ => self.add(Term::Not(condition)),
        }
    }

    /// What a chain of ANDs says of a condition that is made of its links, or denies one.
    pub fn implied(&self, chain: TermId, mut condition: TermId) -> Option<bool> {
        let mut are_all_true = true;
        loop {
            match (self.link_says(chain, condition), self.get(condition)) {
                (Some(true), _) => return are_all_true.then_some(true),
                (Some(false), _) => return Some(false),
                (None, &Term::And(rest, last)) => {
                    match self.link_says(chain, last) {
                        Some(false) => return Some(false),
                        said => are_all_true &= said.is_some(),
                    }
                    condition = rest;
                }
                (None, _) => return None,
            }
        }
    }

    fn link_says(&self, mut chain: TermId, condition: TermId) -> Option<bool> {
        if let Some(constant) = self.as_constant(condition) {
            return Some(constant.is_true());
        }
        loop {
            let (rest, last) = match *self.get(chain) {
                Term::And(rest, last) => (Some(rest), last),
                _ => (None, chain),
            };
            if chain == condition || last == condition {
                return Some(true);
            }
            if *self.get(last) == Term::Not(condition) || *self.get(condition) == Term::Not(last) {
                return Some(false);
            }
            chain = rest?;
        }
    }

    pub fn and(&mut self, left: TermId, right: TermId) -> TermId {
        match self.implied(left, right) {
            Some(true) => left,
            Some(false) => TermId::FALSE,
            None if left == TermId::TRUE => right,
            None if left == TermId::FALSE => left,
            None => self.add(Term::And(left, right)),
        }
    }

    /// What a chain of ANDs asks for besides `start`, if it begins with that.
    pub fn beyond(&mut self, chain: TermId, start: TermId) -> TermId {
        let mut links = Vec::new();
        let mut rest = chain;
        while rest != start {
            let Term::And(earlier, link) = *self.get(rest) else {
                return chain;
            };
            links.push(link);
            rest = earlier;
        }
        links
            .into_iter()
            .rev()
            .fold(TermId::TRUE, |all, link| self.and(all, link))
    }

    pub fn or(&mut self, left: TermId, right: TermId) -> TermId {
        if left == TermId::TRUE || right == TermId::FALSE || left == right {
            left
        } else if left == TermId::FALSE || right == TermId::TRUE {
            right
        } else {
            self.add(Term::Or(left, right))
        }
    }

    pub fn either(&mut self, condition: TermId, yes: TermId, no: TermId) -> TermId {
        if condition == TermId::TRUE || yes == no {
            return yes;
        }
        if condition == TermId::FALSE {
            return no;
        }
        if !self.is_boolean(yes) || !self.is_boolean(no) {
            return self.add(Term::Either(condition, yes, no));
        }
        if yes == TermId::TRUE {
            return self.or(condition, no);
        }
        let opposite = self.not(condition);
        let [yes, no] = [self.and(condition, yes), self.and(opposite, no)];
        self.or(yes, no)
    }

    pub fn binary(&mut self, operator: Operator, left: TermId, right: TermId) -> TermId {
        let [left, right] = [left, right].map(|side| self.bare(side));
        match (self.as_constant(left), self.as_constant(right)) {
            (Some(left), Some(right)) => match left.apply(operator, right) {
                Some(result) => self.constant(result),
                None => self.unknown(),
            },
            _ if operator != Operator::Equal => self.add(Term::Binary(operator, left, right)),
            (Some(_), None) => self.binary(operator, right, left),
            (None, Some(_)) if self.is_thing(left) => TermId::FALSE,
            (None, Some(_)) if self.as_choice(left).is_some() => {
                self.map_arms(left, &mut |terms, arm| terms.binary(operator, arm, right))
            }
            // A comparison with null is the same test as the pointer alone.
            (None, Some(Constant::Nil)) => {
                let is_there = self.truth(left, true);
                self.not(is_there)
            }
            _ if left == right => TermId::TRUE,
            _ => self.add(Term::Binary(operator, left, right)),
        }
    }

    /// The value as a condition. In Lua every number is true.
    pub fn truth(&mut self, value: TermId, is_lua: bool) -> TermId {
        self.map_arms(value, &mut |terms, arm| {
            let arm = terms.bare(arm);
            let is_true = match terms.get(arm) {
                Term::Constant(Constant::Int(_)) | Term::Trait(..) | Term::FirstShapeTrait(..)
                    if is_lua =>
                {
                    true
                }
                Term::Constant(constant) => constant.is_true(),
                _ if terms.is_thing(arm) => true,
                _ if terms.is_boolean(arm) => return arm,
                Term::Binary(..) if is_lua => true,
                _ => return terms.add(Term::IsTrue(arm)),
            };
            terms.constant(Constant::Bool(is_true))
        })
    }
}
