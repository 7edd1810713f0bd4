//! What can only be said of a handler as a whole: whether it treats both sides alike, drops groups,
//! or takes a velocity for an impact.

use std::collections::HashMap;

use super::{Follower, Value, value::Trait};
use crate::{
    rules::Callback,
    script::reading::{
        Act, Assumption, ContactSide, Emitter, EntryPoint, SharedKind, Site, Subscription,
        syntax::{Expr, ExprKind, FunctionId, Statement},
    },
};

const MOST_QUESTIONS: usize = 200;
const WORDS_OF_HARM: [&str; 6] = ["damage", "dmg", "hurt", "impact", "health", "hp"];

#[derive(Default)]
pub struct Habits {
    pub checked_for_contact: bool,
    pub read_contact_sides: bool,
    questions: Vec<Question>,
    /// The side that each parameter of each function was first given.
    passed: HashMap<(FunctionId, usize), ContactSide>,
    /// It works out which side is which, or tries both ways round.
    sorts_sides: bool,
    normal_tested_at: Option<Site>,
    speed_tested_at: Option<Site>,
    /// It steers a body, which is another reason to look at a speed.
    pub sets_velocity: bool,
}

/// Something that is asked of, or done to, A or B alone.
struct Question {
    side: ContactSide,
    about: (Option<Trait>, Value),
    site: Site,
}

fn is_ordered(side: &ContactSide) -> bool {
    matches!(side, ContactSide::A | ContactSide::B)
}

impl Follower<'_> {
    fn subscription(&self) -> Option<&Subscription> {
        let EntryPoint::Callback(index) = self.now.moment? else {
            return None;
        };
        self.facts[index].subscription()
    }

    pub(super) fn note_tested(&mut self, value: &Value) {
        self.now.habits.checked_for_contact |=
            matches!(value, Value::Shared(SharedKind::Contact, _));
    }

    /// One of two values. Choosing between the two sides is how a handler puts them in order.
    pub(super) fn either(&mut self, one: Value, other: Value) -> Value {
        let leading = |value: &Value| {
            if let Value::List(items) = value {
                items.first()?.side()
            } else {
                value.side()
            }
        };
        let sides = [&one, &other].map(|value| leading(value).filter(is_ordered));
        self.now.habits.sorts_sides |= matches!(sides, [Some(one), Some(other)] if one != other);
        one.or(other)
    }

    pub(super) fn note_passed(&mut self, function: FunctionId, values: &[Value]) {
        for (index, side) in values
            .iter()
            .enumerate()
            .filter_map(|(at, it)| Some((at, it.side().filter(is_ordered)?)))
        {
            let first = *self
                .now
                .habits
                .passed
                .entry((function, index))
                .or_insert(side);
            self.now.habits.sorts_sides |= first != side;
        }
    }

    /// Two values are tested for being the same.
    pub(super) fn note_identified(&mut self, values: [&Value; 2], site: Site) {
        let is_system = self
            .subscription()
            .is_some_and(|it| it.emitter == Emitter::System);
        match values.map(|value| value.side().filter(is_ordered)) {
            [Some(_), Some(_)] | [None, None] => {}
            [first, second] => {
                let (asked, against) = if first.is_some() {
                    (values[0], values[1])
                } else {
                    (values[1], values[0])
                };
                match asked {
                    Value::Trait(kind, _) => {
                        self.ask(first.or(second), (Some(*kind), against.clone()), site)
                    }
                    _ if is_system => self.ask(first.or(second), (None, against.clone()), site),
                    _ => self.now.habits.sorts_sides = true,
                }
            }
        }
    }

    pub(super) fn note_singled_out(&mut self, side: Option<ContactSide>, what: Value, site: Site) {
        self.ask(side, (None, what), site);
    }

    fn ask(&mut self, side: Option<ContactSide>, about: (Option<Trait>, Value), site: Site) {
        if let Some(side) =
            side.filter(|side| is_ordered(side) && self.now.habits.questions.len() < MOST_QUESTIONS)
        {
            self.now
                .habits
                .questions
                .push(Question { side, about, site });
        }
    }

    /// A value is held against a threshold.
    pub(super) fn note_compared(&mut self, value: &Value, site: Site) {
        match value {
            Value::NormalPart => drop(self.now.habits.normal_tested_at.get_or_insert(site)),
            Value::Motion {
                is_speed: true,
                read_at,
            } => drop(self.now.habits.speed_tested_at.get_or_insert(*read_at)),
            _ => {}
        }
    }

    /// A value is given to a method or a field of this name, or is taken off something.
    pub(super) fn note_damage(&mut self, value: &Value, name: Option<&str>, is_taken_off: bool) {
        let Value::Motion { read_at, .. } = value else {
            return;
        };
        let name = name.unwrap_or_default().to_ascii_lowercase();
        let is_harm = WORDS_OF_HARM.iter().any(|word| name.contains(word))
            || (is_taken_off && name.len() > 1);
        if is_harm
            && self
                .subscription()
                .is_some_and(|it| it.callback == Callback::Begin)
        {
            self.note(*read_at, Act::ImpactFromVelocity);
        }
    }

    /// A branch on the other's group, before the handler has done anything, one of whose arms only
    /// drops the contact.
    pub(super) fn note_discard(&mut self, outcome: &Value, bodies: [&[Statement]; 2], site: Site) {
        let Value::OtherIn(groups) = *outcome else {
            return;
        };
        let Some(&(handler, _)) = self.now.stack.last().filter(|_| self.now.stack.len() == 1)
        else {
            return;
        };
        let declares = |it: &&Statement| {
            matches!(
                it,
                Statement::Do(Expr {
                    kind: ExprKind::Declare(..),
                    ..
                })
            )
        };
        let first = self.program.functions[handler]
            .body
            .iter()
            .find(|it| !declares(it));
        if !matches!(first, Some(Statement::If { test, .. }) if test.site == site) {
            return;
        }
        for (body, groups) in bodies.into_iter().zip([groups, !groups]) {
            let disables = body.iter().any(disables_contact);
            if !body.is_empty()
                && body
                    .iter()
                    .all(|it| disables_contact(it) || matches!(it, Statement::Return(None)))
            {
                self.note(site, Act::Discard { groups, disables });
            }
        }
    }

    /// At the end of a run.
    pub(super) fn note_habits(&mut self) {
        let habits = std::mem::take(&mut self.now.habits);
        let Some(subscription) = self.subscription().filter(|_| !self.now.is_partial) else {
            return;
        };
        let is_system = subscription.emitter == Emitter::System;
        let is_impact = subscription.callback == Callback::Begin && !habits.sets_velocity;
        if let Some(site) = habits.speed_tested_at.filter(|_| is_impact) {
            self.note(site, Act::ImpactFromVelocity);
        }
        let is_mirrored = |it: &&Question| {
            habits
                .questions
                .iter()
                .any(|to| to.side != it.side && to.about == it.about)
        };
        if let Some(question) = habits
            .questions
            .iter()
            .find(|it| !is_mirrored(it))
            .filter(|_| !habits.sorts_sides)
        {
            let assumption = if is_system {
                Assumption::ArgumentOrder
            } else {
                Assumption::ContactSide
            };
            self.note(question.site, Act::Assumes(assumption));
        }
        if let Some(site) = habits
            .normal_tested_at
            .filter(|_| !is_system && !habits.read_contact_sides)
        {
            self.note(site, Act::Assumes(Assumption::NormalDirection));
        }
    }
}

fn disables_contact(statement: &Statement) -> bool {
    let Statement::Do(Expr {
        kind: ExprKind::Assign { target, value, .. },
        ..
    }) = statement
    else {
        return false;
    };
    matches!(target.member_name(), Some("disabled" | "disabledOnce"))
        && matches!(value.kind, ExprKind::Bool(true))
}
