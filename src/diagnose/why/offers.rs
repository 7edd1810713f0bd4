//! Fixes as changes to the user's files, each with what else it would change.

use super::proposing::proposal_for;
use crate::{
    diagnose::{
        kinds::{Effects, KindMember, Kinds, PairEffect, Proposal},
        pairs::{Fix, FixStep, ScriptLine, Trial, Wish},
    },
    frame::Frame,
    message::Message,
    scene::{Scene, Setting},
};

/// A fix, with what making it comes to.
#[derive(Clone, Debug, PartialEq)]
pub struct Offer {
    pub fix: Fix,
    /// None if a part of it is a change that no file here can take.
    pub proposal: Option<Proposal>,
    pub effects: Effects,
    /// Lines that may set again what it changes.
    pub overwritten_at: Vec<ScriptLine>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Offers {
    pub all: Vec<Offer>,
    /// Lines that always set a value which a fix would have to change. Such fixes are left out.
    pub blocked_at: Vec<ScriptLine>,
    /// A fix that ticks their cell is left out, since code gives them groups that meet when it
    /// wants them to.
    pub is_parted_on_purpose: bool,
}

/// The lines of the scripts that undo a part of a fix.
#[derive(Default)]
struct UndoingLines {
    always: Vec<ScriptLine>,
    maybe: Vec<ScriptLine>,
}

impl Offers {
    /// The least harmful first. `scene` is the document.
    pub(super) fn of(trial: &Trial, wish: Wish, kinds: &Kinds, scene: &Scene) -> Self {
        let frame = trial.prediction.frame();
        let mut offers = Self::default();
        for fix in trial.fixes(wish, &kinds.inventory.subscribers) {
            let undoing = UndoingLines::of(&fix, frame, kinds);
            if !undoing.always.is_empty() {
                offers.blocked_at.extend(undoing.always);
                continue;
            }
            let proposal = proposal_for(&fix, frame, kinds, scene);
            let effects = match &proposal {
                Some(proposal) => Effects::of(kinds, frame.matrix(), proposal),
                None => Effects::default(),
            };
            offers.all.push(Offer {
                fix,
                proposal,
                effects,
                overwritten_at: undoing.maybe,
            });
        }
        offers.all.sort_by_key(|offer| {
            let silences_a_handler = offer.effects.silences_a_handler();
            let changed_pairs = offer.effects.pairs.len();
            (silences_a_handler, offer.fix.steps.len(), changed_pairs)
        });
        offers.blocked_at.sort();
        offers.blocked_at.dedup();
        offers
    }

    /// Why there are no fixes, or fewer.
    pub fn advice(&self, trial: &Trial, wish: Wish) -> Vec<Message> {
        if trial.explanation.grants(wish) {
            vec![msg!("why-granted")]
        } else if self.is_parted_on_purpose {
            let frame = trial.prediction.frame();
            let group_name = |collider| frame.matrix().label(frame.filtering_group(collider));
            let [a, b] = trial.explanation.colliders.map(group_name);
            vec![msg!("why-parted-on-purpose", a = a, b = b)]
        } else if !self.blocked_at.is_empty() {
            let lines = ScriptLine::list(&self.blocked_at);
            vec![msg!("why-blocked", lines = lines)]
        } else if self.all.is_empty() {
            vec![msg!("why-no-fix")]
        } else {
            Vec::new()
        }
    }
}

impl Offer {
    /// The pairs that change, other than the one that was asked about.
    pub fn other_pairs<'a>(&'a self, trial: &Trial, kinds: &Kinds) -> Vec<&'a PairEffect> {
        let frame = trial.prediction.frame();
        // An effect tells of a kind by its name and its group.
        let [a, b] = trial.explanation.colliders.map(|collider| {
            let member = kinds.member_of_collider(frame, collider)?;
            Some((&member.name, frame.filtering_group(collider)))
        });
        let is_asked = |pair: &PairEffect| {
            let sides = [0, 1].map(|side| Some((&pair.names[side], pair.groups[side])));
            sides == [a, b] || sides == [b, a]
        };
        self.effects
            .pairs
            .iter()
            .filter(|pair| !is_asked(pair))
            .collect()
    }

    pub(super) fn ticks_a_cell(&self) -> bool {
        let is_tick = |step: &FixStep| matches!(step, FixStep::Pair(_, true));
        self.fix.steps.iter().any(is_tick)
    }
}

impl UndoingLines {
    fn of(fix: &Fix, frame: &Frame, kinds: &Kinds) -> Self {
        let mut lines = Self::default();
        for step in &fix.steps {
            match *step {
                FixStep::Pair(..) => lines.maybe.extend_from_slice(&kinds.inventory.matrix_lines),
                FixStep::Set(id, setting) => {
                    if let Some(address) = frame.address_of(id)
                        && let Some(member) = kinds.inventory.member_of(&address)
                    {
                        lines.add_those_against(setting, member);
                    }
                }
                _ => {}
            }
        }
        lines
    }

    /// Adds the lines that give the member's property another value, or one that reading can't
    /// tell.
    fn add_those_against(&mut self, setting: Setting, member: &KindMember) {
        for in_code in member.code.setting_lines(setting.property()) {
            if in_code.value == Some(setting) {
                continue;
            }
            if in_code.is_certain {
                self.always.push(in_code.line.clone());
            } else {
                self.maybe.push(in_code.line.clone());
            }
        }
    }
}
