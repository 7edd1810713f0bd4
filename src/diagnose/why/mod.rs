//! Why two things collide or don't, in every group that they can be in, and what would make them do
//! as wished.

mod offers;

pub use offers::{Offer, Offers};

use super::{
    kinds::{GroupSource, KindMember, Kinds},
    pairs::{Explanation, FixStep, Gate, PairSide, ScriptLine, Stage, Trial, Tweak, Wish},
};
use crate::{
    frame::{ComponentId, Frame},
    message::Message,
    rules::Group,
    scene::{Scene, Setting},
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
    /// The place of the variant that they are in now, or else of the first.
    pub current: usize,
    /// Code has yet to put one of the colliders in one of several groups, so no one variant is the
    /// answer.
    pub depends_on_code: bool,
    /// What code does to them that the answer has had to allow for, or can't.
    pub notes: Vec<Message>,
    /// One of the colliders has several groups, whether or not code has chosen yet.
    is_regrouped: bool,
    stage: Stage,
}

pub struct Variant {
    pub groups: [Group; 2],
    /// What puts each in its group, if that is known.
    pub sources: [Option<GroupSource>; 2],
    pub explanation: Explanation,
    /// Each side's colliders that can be in its group.
    colliders: [Vec<ComponentId>; 2],
}

/// A group that some of a side's colliders can be in.
struct Choice {
    group: Group,
    colliders: Vec<(ComponentId, Option<GroupSource>)>,
}

fn member_of<'a>(kinds: &'a Kinds, frame: &Frame, collider: ComponentId) -> Option<&'a KindMember> {
    kinds.inventory.at(&frame.address_of(collider)?)
}

impl WhyAnswer {
    pub fn of(frame: &Frame, asked: [AskedSide; 2], kinds: &Kinds) -> Result<Self, Message> {
        let mut stage = Stage::of(frame, asked.clone().map(|asked| (asked.side, asked.tweak)))?;
        let mut notes = Vec::new();
        let choices = [0, 1].map(|side| {
            let colliders = stage.colliders[side].clone();
            if !asked[side].has_run_scripts {
                for &collider in &colliders {
                    start_as_code_would(
                        &mut stage.prediction,
                        collider,
                        asked[side].tweak,
                        kinds,
                        &mut notes,
                    );
                }
            }
            choices_of(
                stage.prediction.frame(),
                &colliders,
                &asked[side],
                kinds,
                &mut notes,
            )
        });
        let is_in_several = |choices: &[Choice], id: &ComponentId| {
            choices
                .iter()
                .filter(|choice| choice.colliders.iter().any(|(own, _)| own == id))
                .count()
                > 1
        };
        let are_regrouped = [0, 1].map(|side| {
            stage.colliders[side]
                .iter()
                .any(|id| is_in_several(&choices[side], id))
        });
        let depends_on_code =
            (0..2).any(|side| are_regrouped[side] && !asked[side].has_run_scripts);
        let is_regrouped = are_regrouped.contains(&true);
        notes.dedup();
        let mut answer = Self {
            variants: Vec::new(),
            current: 0,
            depends_on_code,
            notes,
            is_regrouped,
            stage,
        };
        for first in &choices[0] {
            for second in &choices[1] {
                answer.add_variant([first, second], kinds);
            }
        }
        let is_current = |variant: &Variant| {
            variant
                .explanation
                .colliders
                .map(|id| answer.stage.prediction.frame().filtering_group(id))
                == variant.groups
        };
        let rank = |&place: &usize| {
            (
                is_current(&answer.variants[place]),
                answer.variants[place].explanation.progress(),
            )
        };
        // Of equals the last is taken, so backwards gives the first.
        answer.current = (0..answer.variants.len())
            .rev()
            .max_by_key(rank)
            .unwrap_or(0);
        Ok(answer)
    }

    fn add_variant(&mut self, choices: [&Choice; 2], kinds: &Kinds) {
        let groups = choices.map(|choice| choice.group);
        let colliders = choices.map(|choice| {
            choice
                .colliders
                .iter()
                .map(|(id, _)| *id)
                .collect::<Vec<_>>()
        });
        let explanation = self.trial_in(groups, colliders.clone(), kinds).explanation;
        let sources = [0, 1].map(|side| {
            let found = choices[side]
                .colliders
                .iter()
                .find(|(id, _)| *id == explanation.colliders[side]);
            found.and_then(|(_, source)| source.clone())
        });
        self.variants.push(Variant {
            groups,
            sources,
            explanation,
            colliders,
        });
    }

    pub fn trial(&self, variant: usize, kinds: &Kinds) -> Trial {
        let Variant {
            groups, colliders, ..
        } = &self.variants[variant];
        self.trial_in(*groups, colliders.clone(), kinds)
    }

    fn trial_in(
        &self,
        groups: [Group; 2],
        colliders: [Vec<ComponentId>; 2],
        kinds: &Kinds,
    ) -> Trial {
        let mut stage = self.stage.clone();
        stage.colliders = colliders;
        for (group, colliders) in groups.into_iter().zip(&stage.colliders) {
            for &collider in colliders {
                regroup(&mut stage.prediction, collider, group);
            }
        }
        stage.into_trial(&kinds.inventory.subscribers)
    }

    /// `trial` is of one of the variants, and `scene` is the document.
    ///
    /// Where code chooses between groups that meet and groups that don't, that is how the game
    /// tells friend from foe. Ticking such a cell lets a hero's own bullets hit him, so it is
    /// left to the user.
    pub fn offers(&self, trial: &Trial, wish: Wish, kinds: &Kinds, scene: &Scene) -> Offers {
        let mut offers = Offers::of(trial, wish, kinds, scene);
        let passes_filter = |variant: &Variant| {
            variant
                .explanation
                .checks
                .iter()
                .any(|check| check.gate == Gate::Filter && check.stops.is_none())
        };
        if self.is_regrouped && self.variants.iter().any(passes_filter) {
            let ticks = |offer: &mut Offer| {
                offer
                    .fix
                    .steps
                    .iter()
                    .any(|step| matches!(step, FixStep::Pair(_, true)))
            };
            offers.is_parted_on_purpose = offers.all.extract_if(.., ticks).count() > 0;
        }
        offers
    }

    /// Whether every variant comes to the same.
    fn is_unanimous(&self) -> bool {
        let outcome = |variant: &Variant| Wish::from(variant.explanation.meeting);
        self.variants
            .iter()
            .all(|variant| outcome(variant) == outcome(&self.variants[0]))
    }

    fn names(&self) -> [&str; 2] {
        self.variants[self.current]
            .explanation
            .colliders
            .map(|id| self.stage.prediction.frame().name_of(id))
    }

    pub fn headline(&self) -> Message {
        let current = &self.variants[self.current].explanation;
        if !self.depends_on_code || self.is_unanimous() {
            return current.headline(self.stage.prediction.frame());
        }
        let [a, b] = self.names();
        let meeting = self
            .variants
            .iter()
            .filter(|variant| Wish::from(variant.explanation.meeting) != Wish::NEITHER);
        msg!(
            "why-depends",
            a = a,
            b = b,
            meeting = meeting.count(),
            all = self.variants.len()
        )
    }
}

fn regroup(prediction: &mut crate::simulation::Prediction, collider: ComponentId, group: Group) {
    if prediction.frame().rules().filters_by_masks()
        || prediction.frame().filtering_group(collider) == group
    {
        return;
    }
    // A collider in DEFAULT takes its body's group.
    if group == Group::DEFAULT
        && let Some(body) = prediction.frame().body_of_collider(collider)
    {
        FixStep::Set(body, Setting::Group(group)).take(prediction);
    }
    FixStep::Set(collider, Setting::Group(group)).take(prediction);
}

/// Gives a collider that no script has touched what scripts are sure to give it, but for what the
/// user has chosen.
fn start_as_code_would(
    prediction: &mut crate::simulation::Prediction,
    collider: ComponentId,
    tweak: Tweak,
    kinds: &Kinds,
    notes: &mut Vec<Message>,
) {
    let Some(member) = member_of(kinds, prediction.frame(), collider) else {
        return;
    };
    let node = prediction.frame().component(collider).node;
    let body = prediction.frame().body_of(node);
    for (setting, line) in member.code.certain_settings() {
        let target = match setting {
            Setting::Type(_) if tweak.kind.is_none() => body,
            Setting::Listens(_) if tweak.listens.is_none() => body,
            Setting::Sensor(_) if tweak.sensor.is_none() => Some(collider),
            _ => None,
        };
        let property = setting.property();
        if let Some(id) = target.filter(|&id| {
            property.read(
                &prediction.frame().component(id).data,
                prediction.frame().rules(),
            ) != Some(setting)
        }) {
            FixStep::Set(id, setting).take(prediction);
            let value = setting.value_text(prediction.frame().matrix());
            notes.push(msg!(
                "why-code-sets",
                line = line.to_string(),
                name = &member.name,
                property = property.name(),
                value = value
            ));
        }
    }
    if let Some(line) = &member.code.switched_on_at
        && !prediction.frame().is_in_world(collider)
    {
        FixStep::Activate(node).take(prediction);
        for id in body.into_iter().chain([collider]) {
            FixStep::Enable(id).take(prediction);
        }
        notes.push(msg!(
            "why-code-enables",
            line = line.to_string(),
            name = &member.name
        ));
    }
}

fn choices_of(
    frame: &Frame,
    colliders: &[ComponentId],
    asked: &AskedSide,
    kinds: &Kinds,
    notes: &mut Vec<Message>,
) -> Vec<Choice> {
    let rules = frame.rules();
    let mut choices = Vec::<Choice>::new();
    for &collider in colliders {
        let now = frame.filtering_group(collider);
        let mut groups = Vec::new();
        if !rules.filters_by_masks()
            && let Some(member) = member_of(kinds, frame, collider)
        {
            groups.extend(
                member
                    .groups(rules)
                    .into_iter()
                    .map(|(group, source)| (group, Some(source))),
            );
            let unknown = member
                .code
                .unknown_groups(member.takes_group_from_body(rules));
            if !unknown.is_empty() && asked.tweak.group.is_none() {
                notes.push(msg!(
                    "why-group-unknown",
                    lines = ScriptLine::list(&unknown),
                    name = &member.name
                ));
            }
        }
        if asked.tweak.group.is_some() {
            groups.retain(|(group, _)| *group == now);
        }
        let is_really_there = asked.has_run_scripts || groups.is_empty();
        if is_really_there && groups.iter().all(|(group, _)| *group != now) {
            groups.insert(0, (now, None));
        }
        for (group, source) in groups {
            match choices.iter_mut().find(|choice| choice.group == group) {
                Some(choice) => choice.colliders.push((collider, source)),
                None => choices.push(Choice {
                    group,
                    colliders: vec![(collider, source)],
                }),
            }
        }
    }
    choices
}
