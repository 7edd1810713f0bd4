//! Why two things collide or don't, in every group that they can be in, and what would make them do
//! as wished.
//!
//! `pairs` explains two colliders as they are. This adds what is known of the game's code: the
//! values that it will set, and the groups that it may choose between.

mod choices;
mod offers;
mod proposing;
mod start_up;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;

pub use offers::{Offer, Offers};

use self::{
    choices::{GroupChoice, choices_of, has_several_groups},
    start_up::start_as_code_would,
};
use super::{
    findings::{colliders_on_sockets, hangs_from_bone},
    kinds::{GroupSource, Kinds},
    pairs::{Explanation, FixStep, Gate, PairSide, Sandbox, Trial, Tweak, Wish},
};
use crate::{
    frame::{ComponentId, Frame},
    message::Message,
    rules::Group,
    scene::{Scene, Setting},
    simulation::Prediction,
    timeline::names_of_pair,
};

/// One side of the question.
#[derive(Clone, Debug, PartialEq)]
pub struct AskedSide {
    pub side: PairSide,
    pub tweak: Tweak,
    /// Scripts have run on it, so it is as they leave it. Otherwise what they would do comes from
    /// reading them.
    pub has_run_scripts: bool,
}

pub struct WhyAnswer {
    /// One for each pair of groups that the two can be in.
    pub variants: Vec<Variant>,
    /// The place of the variant that they are in now, or else of the one that gets furthest.
    pub current: usize,
    /// Code has yet to put one of the colliders in one of several groups, so no one variant is the
    /// answer.
    pub depends_on_code: bool,
    /// What code does to them that the answer has had to allow for, or can't.
    pub notes: Vec<Message>,
    /// One of the colliders has several groups, whether or not code has chosen yet.
    is_regrouped: bool,
    sandbox: Sandbox,
}

/// The two sides in one pair of groups.
pub struct Variant {
    pub groups: [Group; 2],
    /// What puts each in its group, if that is known.
    pub sources: [Option<GroupSource>; 2],
    pub explanation: Explanation,
    /// Each side's colliders that can be in its group.
    colliders: [Vec<ComponentId>; 2],
}

impl WhyAnswer {
    pub fn of(frame: &Frame, asked: [AskedSide; 2], kinds: &Kinds) -> Result<Self, Message> {
        let sides = asked.clone().map(|asked| (asked.side, asked.tweak));
        let mut answer = Self {
            variants: Vec::new(),
            current: 0,
            depends_on_code: false,
            notes: Vec::new(),
            is_regrouped: false,
            sandbox: Sandbox::of(frame, sides)?,
        };
        let firsts = answer.prepare_side(0, &asked[0], kinds);
        let seconds = answer.prepare_side(1, &asked[1], kinds);
        answer.note_bones();
        answer.notes.dedup();
        for first in &firsts {
            for second in &seconds {
                let variant = Variant::of(&answer.sandbox, [first, second], kinds);
                answer.variants.push(variant);
            }
        }
        answer.current = answer.find_current();
        Ok(answer)
    }

    /// Allows for what code does to one side, and returns the groups that the side can be in.
    fn prepare_side(&mut self, side: usize, asked: &AskedSide, kinds: &Kinds) -> Vec<GroupChoice> {
        let prediction = &mut self.sandbox.prediction;
        let colliders = &self.sandbox.colliders[side];
        if !asked.has_run_scripts {
            for &collider in colliders {
                let notes = start_as_code_would(prediction, collider, asked.tweak, kinds);
                self.notes.extend(notes);
            }
        }
        let choices = choices_of(prediction.frame(), colliders, asked, kinds, &mut self.notes);
        if colliders.iter().any(|&id| has_several_groups(&choices, id)) {
            self.is_regrouped = true;
            self.depends_on_code |= !asked.has_run_scripts;
        }
        choices
    }

    /// A collider on a skeleton's socket is not where the game would have it.
    fn note_bones(&mut self) {
        let frame = self.sandbox.prediction.frame();
        let hanging = colliders_on_sockets(frame);
        for &collider in self.sandbox.colliders.iter().flatten() {
            if hanging.contains(&collider) {
                self.notes.push(hangs_from_bone(frame.name_of(collider)));
            }
        }
    }

    fn find_current(&self) -> usize {
        let rank = |variant: &Variant| {
            let colliders = variant.explanation.colliders;
            let groups_now = colliders.map(|id| self.frame().filtering_group(id));
            (groups_now == variant.groups, variant.explanation.progress())
        };
        // Of equals, `min_by_key` takes the first.
        (0..self.variants.len())
            .min_by_key(|&place| Reverse(rank(&self.variants[place])))
            .unwrap_or(0)
    }

    fn frame(&self) -> &Frame {
        self.sandbox.prediction.frame()
    }

    /// A copy of the frame in which the two are in the groups of one of the variants.
    pub fn trial(&self, variant: usize, kinds: &Kinds) -> Trial {
        let variant = &self.variants[variant];
        trial_in(&self.sandbox, variant.groups, &variant.colliders, kinds)
    }

    /// `trial` is of one of the variants, and `scene` is the document.
    ///
    /// Where code chooses between groups that meet and groups that don't, that is how the game
    /// tells friend from foe. Ticking such a cell lets a hero's own bullets hit him, so it is
    /// left to the user.
    pub fn offers(&self, trial: &Trial, wish: Wish, kinds: &Kinds, scene: &Scene) -> Offers {
        let mut offers = Offers::of(trial, wish, kinds, scene);
        let meets = |variant: &Variant| variant.explanation.passes(Gate::Filter);
        if self.is_regrouped && self.variants.iter().any(meets) {
            offers.is_parted_on_purpose = offers.all.iter().any(Offer::ticks_a_cell);
            offers.all.retain(|offer| !offer.ticks_a_cell());
        }
        offers
    }

    pub fn headline(&self) -> Message {
        let current = &self.variants[self.current].explanation;
        let outcomes: Vec<Wish> = self
            .variants
            .iter()
            .map(|variant| variant.explanation.meeting.into())
            .collect();
        let is_unanimous = outcomes.iter().all(|&outcome| outcome == outcomes[0]);
        if is_unanimous || !self.depends_on_code {
            return current.headline(self.frame());
        }
        let [a, b] = names_of_pair(self.frame(), current.colliders);
        let all = outcomes.len();
        let meeting = outcomes
            .iter()
            .filter(|&&outcome| outcome != Wish::NEITHER)
            .count();
        msg!("why-depends", a = a, b = b, meeting = meeting, all = all)
    }
}

impl Variant {
    fn of(sandbox: &Sandbox, choices: [&GroupChoice; 2], kinds: &Kinds) -> Self {
        let groups = choices.map(|choice| choice.group);
        let colliders = choices.map(GroupChoice::colliders);
        let explanation = trial_in(sandbox, groups, &colliders, kinds).explanation;
        let sources = [0, 1].map(|side| choices[side].source_for(explanation.colliders[side]));
        Self {
            groups,
            sources,
            explanation,
            colliders,
        }
    }
}

/// Narrows each side to these colliders, puts them in its group, and explains them.
fn trial_in(
    sandbox: &Sandbox,
    groups: [Group; 2],
    colliders: &[Vec<ComponentId>; 2],
    kinds: &Kinds,
) -> Trial {
    let mut sandbox = sandbox.clone();
    sandbox.colliders.clone_from(colliders);
    for side in 0..2 {
        for &collider in &colliders[side] {
            regroup(&mut sandbox.prediction, collider, groups[side]);
        }
    }
    sandbox.into_trial(&kinds.inventory.subscribers)
}

fn regroup(prediction: &mut Prediction, collider: ComponentId, group: Group) {
    let frame = prediction.frame();
    if frame.rules().filters_by_masks() || frame.filtering_group(collider) == group {
        return;
    }
    // A collider in DEFAULT takes its body's group.
    if group == Group::DEFAULT
        && let Some(body) = frame.body_of_collider(collider)
    {
        FixStep::Set(body, Setting::Group(group)).take(prediction);
    }
    FixStep::Set(collider, Setting::Group(group)).take(prediction);
}
