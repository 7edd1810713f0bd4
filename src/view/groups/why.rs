//! The answer to "why do these two collide, or not?", with the fixes for what the user wants.

use crate::{
    diagnose::{
        kinds::{GroupSource, Proposal},
        pairs::{Check, FixStep, Gate, Meeting, PairSide, Trial, Tweak, Wish},
        why::{AskedSide, Offer, Offers, WhyAnswer},
    },
    message::Message,
    rules::{Group, MaskVerdict},
    text::effects::{EffectLine, offer_lines, other_pair_line},
    workspace::{Item, Workspace},
};

#[derive(Clone, Debug, PartialEq)]
pub struct WhyQuestion {
    pub sides: [(Item, Tweak); 2],
    pub wish: Option<Wish>,
    /// The pair of groups that the user has picked.
    pub groups: Option<[Group; 2]>,
}

#[derive(Clone, Debug)]
pub struct WhyView {
    pub headline: Message,
    /// None while it depends on groups that the user has yet to pick.
    pub outcome: Option<Wish>,
    pub details: Vec<Message>,
    pub notes: Vec<Message>,
    /// Empty if there is only one.
    pub variants: Vec<VariantRow>,
    pub offers: Vec<OfferView>,
    /// Why there are no fixes, or fewer.
    pub advice: Vec<Message>,
    pub checks: Vec<Check>,
    /// For kinds from code: the handlers that hear them, and the line of each value.
    pub lines: Vec<EffectLine>,
}

#[derive(Clone, Debug)]
pub struct VariantRow {
    pub groups: [Group; 2],
    pub sources: [Option<GroupSource>; 2],
    pub outcome: Wish,
    pub is_chosen: bool,
}

#[derive(Clone, Debug)]
pub struct OfferView {
    pub title: Message,
    pub lines: Vec<EffectLine>,
    pub method: FixMethod,
}

/// How a fix can be made here.
#[derive(Clone, Debug)]
pub enum FixMethod {
    InFiles(Box<Proposal>),
    InRun(Vec<FixStep>),
    /// It changes something that we can neither save nor find in the run.
    ByHand,
}

fn asked(workspace: &Workspace, (item, tweak): &(Item, Tweak)) -> Result<AskedSide, Message> {
    let kinds = &workspace.collisions.kinds;
    let side = match item {
        Item::Node(node) => PairSide::Node(*node),
        Item::Collider(collider) => PairSide::Collider(*collider),
        Item::Prefab(name) => {
            PairSide::Prefab(workspace.document.present().spawnable(name)?.into())
        }
        Item::Kind(id) => kinds.as_side(kinds.find(id).ok_or_else(|| msg!("why-gone"))?),
        Item::Group(_) | Item::Probe(_) => return Err(msg!("why-gone")),
    };
    // `start` runs in frame 1.
    let has_game_code = workspace.run.runs_scripts() || workspace.run.is_replay();
    let has_run_scripts =
        side.is_in_scene() && has_game_code && workspace.run.whole_frame().number() > 0;
    Ok(AskedSide {
        side,
        tweak: *tweak,
        has_run_scripts,
    })
}

/// The variant that the user has picked, or that the two are in, or that the picked kinds name.
fn chosen_variant(
    workspace: &Workspace,
    question: &WhyQuestion,
    answer: &WhyAnswer,
) -> Option<usize> {
    if let Some(picked) = answer
        .variants
        .iter()
        .position(|variant| Some(variant.groups) == question.groups)
    {
        return Some(picked);
    }
    let groups_of_kinds = question.sides.each_ref().map(|(item, tweak)| match item {
        Item::Kind(id) if tweak.group.is_none() => {
            workspace.collisions.kinds.find(id).map(|kind| kind.group)
        }
        _ => None,
    });
    let mut fitting = Vec::new();
    for (place, variant) in answer.variants.iter().enumerate() {
        let fits =
            |side: usize| groups_of_kinds[side].is_none_or(|group| group == variant.groups[side]);
        if fits(0) && fits(1) {
            fitting.push(place);
        }
    }
    if let [only] = fitting[..] {
        Some(only)
    } else if answer.depends_on_code {
        None
    } else {
        Some(answer.current)
    }
}

impl WhyView {
    pub fn of(workspace: &Workspace, question: &WhyQuestion) -> Result<Self, Message> {
        let kinds = &workspace.collisions.kinds;
        let sides = [
            asked(workspace, &question.sides[0])?,
            asked(workspace, &question.sides[1])?,
        ];
        let is_as_in_run = sides
            .iter()
            .all(|asked| asked.side.is_in_scene() && asked.tweak == Tweak::default());
        let answer = WhyAnswer::of(workspace.run.whole_frame(), sides, kinds)?;
        let chosen = chosen_variant(workspace, question, &answer);
        let mut view = Self {
            headline: answer.headline(),
            outcome: None,
            details: Vec::new(),
            notes: answer.notes.clone(),
            variants: Vec::new(),
            offers: Vec::new(),
            advice: Vec::new(),
            checks: Vec::new(),
            lines: Vec::new(),
        };
        if answer.variants.len() > 1 {
            for (place, variant) in answer.variants.iter().enumerate() {
                view.variants.push(VariantRow {
                    groups: variant.groups,
                    sources: variant.sources.clone(),
                    outcome: variant.explanation.meeting_now().into(),
                    is_chosen: chosen == Some(place),
                });
            }
        }
        let Some(chosen) = chosen else {
            // What suits one pair of groups may wreck the game in another, as when a hero's own
            // bullets hit him.
            view.advice.push(msg!("why-choose-groups"));
            return Ok(view);
        };
        let trial = answer.trial(chosen, kinds);
        view.explain(workspace, &trial);
        if answer.variants.len() > 1 {
            let [a, b] = answer.variants[chosen]
                .groups
                .map(|group| workspace.scene().matrix.label(group));
            view.headline = msg!(
                "why-one-case",
                a = a,
                b = b,
                count = answer.variants.len(),
                headline = view.headline
            );
        }
        if let Some(wish) = question.wish {
            let offers = answer.offers(&trial, wish, kinds, workspace.scene());
            view.advice = offers.advice(&trial, wish);
            view.offer(
                workspace,
                &trial,
                &offers,
                is_as_in_run && chosen == answer.current,
            );
        }
        Ok(view)
    }

    fn explain(&mut self, workspace: &Workspace, trial: &Trial) {
        let explanation = &trial.explanation;
        self.headline = explanation.headline(trial.prediction.frame());
        self.outcome = Some(explanation.meeting_now().into());
        let failures = [explanation.first_failure(), explanation.lasting_failure()];
        for check in failures.into_iter().flatten() {
            self.details.push(check.detail.clone());
        }
        self.details.dedup();
        if trial.pairs > 1 {
            self.notes.push(msg!("why-several", count = trial.pairs));
        }
        if workspace.shows_tutorial_rules() {
            self.notes.extend(under_counterpart(trial));
        }
        self.checks.clone_from(&explanation.checks);
    }

    fn offer(&mut self, workspace: &Workspace, trial: &Trial, offers: &Offers, is_as_in_run: bool) {
        for offer in &offers.all {
            let method = match &offer.proposal {
                Some(proposal) => FixMethod::InFiles(Box::new(proposal.clone())),
                None if is_as_in_run => FixMethod::InRun(offer.fix.steps.clone()),
                None => FixMethod::ByHand,
            };
            self.offers.push(OfferView {
                title: offer.fix.title.clone(),
                lines: lines_of(workspace, offer, trial),
                method,
            });
        }
    }
}

fn lines_of(workspace: &Workspace, offer: &Offer, trial: &Trial) -> Vec<EffectLine> {
    let matrix = &workspace.scene().matrix;
    let mut lines = offer_lines(offer, matrix);
    for pair in offer.other_pairs(trial, &workspace.collisions.kinds) {
        lines.push(other_pair_line(pair, matrix));
    }
    lines
}

/// The tutorial and the engine differ on pairs only in cocos2d-x.
fn under_counterpart(trial: &Trial) -> Option<Message> {
    let frame = trial.prediction.frame();
    let other = frame.rules().counterpart()?;
    if !other.filters_by_masks() {
        return None;
    }
    // A pair that is stopped before its masks are asked does the same under both.
    let first_failure = trial.explanation.first_failure();
    if first_failure.is_some_and(|check| check.gate <= Gate::Joint) {
        return None;
    }
    let shape_of = |collider| {
        let &fixture = frame.fixtures_of(collider).first()?;
        Some(frame.masked_shape(fixture))
    };
    let [a, b] = trial.explanation.colliders;
    let theirs = Meeting::from(MaskVerdict::of(other, shape_of(a)?, shape_of(b)?));
    if theirs == trial.explanation.meeting {
        return None;
    }
    let outcome = theirs.summary();
    Some(msg!(
        "rules-other-says",
        rules = other.title(),
        outcome = outcome
    ))
}
