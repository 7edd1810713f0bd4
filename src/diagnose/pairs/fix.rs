//! Finding the changes that make a pair do what is wished.
//!
//! The search goes depth first. It tries each remedy for the first thing in the pair's way in a
//! copy, explains the pair again, and goes on from there. A fix is rehearsed before it is offered.

use super::{
    Explanation, FixStep, Reception, Subscribers, Trial, Wish,
    gates::explain,
    rehearsal::rehearse,
    remedies::{Remedy, next_remedies},
};
use crate::message::Message;

/// More than there are things that can be in a pair's way.
const MOST_STEPS: usize = 14;
/// The search stops once so many fixes work.
const MOST_FIXES: usize = 4;

#[derive(Clone, Debug, PartialEq)]
pub struct Fix {
    pub title: Message,
    pub steps: Vec<FixStep>,
    /// What the pair did when the fix was tried.
    pub gives: Wish,
}

impl Explanation {
    /// Whether the pair does what is wished.
    pub fn grants(&self, wish: Wish) -> bool {
        // A callback is no use to a handler that misses it. One that has yet to be written is fine.
        let is_missed = matches!(self.reception, Reception::NotTold | Reception::NeverSolved);
        if wish.notifies && is_missed {
            return false;
        }
        Wish::from(self.meeting) == wish && !self.sleep_stands_in_way_of(wish)
    }

    /// Sleepers send no callbacks, and begin no touch. If they touch already, that holds.
    pub(super) fn sleep_stands_in_way_of(&self, wish: Wish) -> bool {
        self.is_dormant && (wish.notifies || (wish.pushes && !self.is_touching))
    }
}

impl Trial {
    /// The shortest first. There are none if the pair does it already.
    pub fn fixes(&self, wish: Wish, code: &Subscribers) -> Vec<Fix> {
        if self.explanation.grants(wish) {
            return Vec::new();
        }
        let mut search = FixSearch {
            wish,
            code,
            found: Vec::new(),
        };
        search.go_on_from(&Attempt {
            trial: self.clone(),
            steps: Vec::new(),
            title: None,
        });
        search.found.sort_by_key(|fix| fix.steps.len());
        search.found
    }
}

struct FixSearch<'a> {
    wish: Wish,
    code: &'a Subscribers,
    found: Vec<Fix>,
}

/// A fix in the making.
#[derive(Clone)]
struct Attempt {
    /// The pair as the steps have left it.
    trial: Trial,
    steps: Vec<FixStep>,
    /// The steps in words. None before the first.
    title: Option<Message>,
}

impl FixSearch<'_> {
    fn go_on_from(&mut self, attempt: &Attempt) {
        if attempt.trial.explanation.grants(self.wish) {
            self.keep_if_it_works(attempt);
            return;
        }
        if attempt.steps.len() >= MOST_STEPS {
            return;
        }
        for remedy in next_remedies(&attempt.trial, self.wish, self.code) {
            if self.found.len() >= MOST_FIXES {
                return;
            }
            let goes_in_circles = remedy.iter().any(|step| attempt.steps.contains(step));
            if !remedy.is_empty() && !goes_in_circles {
                self.go_on_from(&attempt.with(remedy, self.code));
            }
        }
    }

    fn keep_if_it_works(&mut self, attempt: &Attempt) {
        let trial = &attempt.trial;
        let gives = rehearse(trial.prediction.clone(), &trial.explanation);
        if gives == self.wish
            && let Some(title) = &attempt.title
        {
            self.found.push(Fix {
                title: title.clone(),
                steps: attempt.steps.clone(),
                gives,
            });
        }
    }
}

impl Attempt {
    /// A copy in which the remedy's steps have been taken too.
    fn with(&self, remedy: Remedy, code: &Subscribers) -> Self {
        let mut next = self.clone();
        let trial = &mut next.trial;
        for step in remedy {
            let words = step.title(trial.prediction.frame());
            next.title = Some(match next.title {
                Some(earlier) => msg!("fix-and", first = earlier, then = words),
                None => words,
            });
            step.take(&mut trial.prediction);
            next.steps.push(step);
        }
        let colliders = trial.explanation.colliders;
        trial.explanation = explain(trial.prediction.frame(), colliders, trial.are_placed, code);
        next
    }
}
