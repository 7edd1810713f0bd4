//! Following up a run's leads in the code. See [`Lead`].

mod handlers;
mod rays;

use super::{Finding, Library, is_same_fault, lead::Lead, patches::Rewrite, script_errors};
use crate::{
    rules::Callback,
    script::reading::{Act, Fact, Place, Reading, ScriptRun},
};

/// The finding as the code bears it out. None if the code shows that no harm was done.
pub fn confirm(mut finding: Finding, surveyed: &[Finding], library: &Library) -> Option<Finding> {
    let code = Code(&library.reading);
    let Some(lead) = finding.lead.take() else {
        return Some(finding);
    };
    match lead {
        Lead::Threw(scenes) => Some(script_errors::settle_blame(
            finding,
            scenes.as_ref(),
            library,
        )),
        Lead::Resized => surveyed
            .iter()
            .any(|read| is_same_fault(read, &finding))
            .then_some(finding),
        Lead::ChangedInPlace => {
            let has_line = |read: &Finding| read.rule == finding.rule && read.is_alarm();
            (!surveyed.iter().any(has_line)).then_some(finding)
        }
        Lead::FirstHitIsFarther => code.first_hit(finding),
        Lead::PointOverwritten => {
            let is_unread = code
                .hit_use(&finding)
                .is_some_and(|reads| !reads.reads_point);
            (!is_unread).then_some(finding)
        }
        Lead::OwnHitAmongAll => (!code.hit_use(&finding)?.reads_collider).then_some(finding),
        Lead::MaskIsRowNumber => (!code.spells_mask_as_bits(&finding)).then_some(finding),
        Lead::NullImpulse => {
            let is_read = |act: &Act| matches!(act, Act::Contact(_));
            // Reading then has its own say, if the impulse can never be had.
            let is_handled = code
                .facts_at(&finding, is_read)
                .any(|fact| code.run_of(fact).checks_manifold);
            (!is_handled).then_some(finding)
        }
        Lead::EmptyManifold(other) => code.empty_manifold(finding, &other),
        Lead::StillTouching {
            left,
            staying,
            has_contacts,
        } => code.cleared_flag(finding, [&left, &staying], has_contacts),
        Lead::ToldToSystem(pair) => code.came_swapped(finding, &pair),
        Lead::StillDisabled => code.disabled_by_state(finding),
        Lead::Unheard {
            sides,
            listening,
            expects_others,
        } => {
            let hears = |side: usize| {
                code.unheard(
                    finding.clone(),
                    [&sides[side], &sides[1 - side]],
                    expects_others[side],
                )
            };
            (0..2)
                .filter(|&side| listening[side])
                .filter_map(hears)
                .min_by_key(|found| found.severity)
        }
        Lead::BegunAgain(heard) => Some(code.begun_again(finding, &heard)),
    }
}

#[derive(Clone, Copy)]
struct Code<'a>(&'a Reading);

impl<'a> Code<'a> {
    fn run_of(self, fact: &Fact) -> &'a ScriptRun {
        &self.0.runs[fact.run]
    }

    /// The facts of this kind at the finding's line.
    fn facts_at(
        self,
        finding: &Finding,
        is_wanted: impl Fn(&Act) -> bool,
    ) -> impl Iterator<Item = &'a Fact> {
        let place = finding.place.as_ref();
        let is_here = move |fact: &Fact| place.is_some_and(|place| self.0.covers(fact.site, place));
        self.0
            .facts
            .iter()
            .filter(move |fact| is_wanted(&fact.act) && is_here(fact))
    }

    /// The runs of the handler of this callback that is declared at the place.
    fn handlers_at(self, place: Place, callback: Callback) -> impl Iterator<Item = &'a ScriptRun> {
        self.0.runs.iter().filter(move |run| {
            let subscription = self.0.subscription_of(run);
            subscription.is_some_and(|found| found.callback == callback)
                && self.is_declared_at(run, &place)
        })
    }

    fn is_declared_at(self, run: &ScriptRun, place: &Place) -> bool {
        let declared = self.0.place(run.function);
        declared.file == place.file && declared.line == place.line
    }

    fn moved_to(self, mut finding: Finding, fact: &Fact) -> Finding {
        finding.place = Some(self.0.place(fact.site));
        finding
    }
}

/// For an assignment to `disabled`.
pub fn disable_once(reading: &Reading, fact: &Fact) -> Rewrite {
    let code = reading
        .code(fact.site)
        .replacen("disabled", "disabledOnce", 1);
    Rewrite::Replace(fact.site, code)
}
