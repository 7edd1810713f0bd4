//! Following up a run's leads in the code. See [`Lead`].

use super::{
    Finding, Library, Related, Rule, is_same_fault,
    lead::Lead,
    patches::{RayRewrite, Rewrite},
    script_errors,
    traits::Traits,
};
use crate::{
    rules::Callback,
    script::reading::{
        Act, Assumption, Effort, Emitter, Fact, GroupSpelling, GroupUse, HitUse, Place, Reading,
        Root, ScriptRun, Work, WorkKind,
    },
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

    fn hit_use(self, finding: &Finding) -> Option<HitUse> {
        let mut all = None;
        for fact in self.facts_at(finding, |act| matches!(act, Act::UseHits(_))) {
            if let Act::UseHits(reads) = fact.act {
                let all: &mut HitUse = all.get_or_insert_default();
                all.reads_point |= reads.reads_point;
                all.reads_collider |= reads.reads_collider;
            }
        }
        all
    }

    fn first_hit(self, finding: Finding) -> Option<Finding> {
        let place = finding.place.as_ref()?;
        for fact in &self.0.facts {
            if let Act::FirstHit { asked_at, .. } = fact.act
                && self.0.covers(asked_at, place)
            {
                let rewrite = Rewrite::Ray(Some(asked_at), RayRewrite::Sort);
                return Some(self.moved_to(finding, fact).with_rewrite(rewrite));
            }
        }
        None
    }

    fn spells_mask_as_bits(self, finding: &Finding) -> bool {
        let is_in_bits = |act: &Act| matches!(act, Act::Group(GroupUse::RayMask, mask) if mask.spelling == GroupSpelling::Bits);
        self.facts_at(finding, is_in_bits).next().is_some()
    }

    /// The run noticed `points` or `normal`. What counts is a read of a point or of a coordinate,
    /// in that handler, for this collider.
    fn empty_manifold(self, finding: Finding, other: &Traits) -> Option<Finding> {
        let is_use = |act: &Act| matches!(act, Act::ReadManifold | Act::UseContact { .. });
        let run = self.facts_at(&finding, is_use).next()?.run;
        if self.0.runs[run].checks_manifold {
            return None;
        }
        let mut reads = self
            .0
            .facts_of(run)
            .iter()
            .filter(|fact| fact.act == Act::ReadManifold);
        let read = reads.find(|fact| other.pass_in(&fact.identities, self.0))?;
        // A normal that is only looked at on the way to another collider's branch does no harm.
        let mut work = self.0.runs[run].work.iter();
        if !work.any(|work| other.pass_in(&work.for_other, self.0)) {
            return None;
        }
        Some(
            self.moved_to(finding, read)
                .with_rewrite(Rewrite::UseOthersPosition),
        )
    }

    /// END gives a flag the value that BEGIN takes from it, for both of these colliders.
    fn cleared_flag(
        self,
        finding: Finding,
        others: [&Traits; 2],
        has_contacts: bool,
    ) -> Option<Finding> {
        let is_for_both = |fact: &Fact| {
            others
                .iter()
                .all(|other| other.pass_in(&fact.identities, self.0))
        };
        for end in self.handlers_at(finding.place.clone()?, Callback::End) {
            for cleared in &self.0.facts[end.facts.clone()] {
                if let Act::SetFlag { field, value } = &cleared.act
                    && is_for_both(cleared)
                    && let Some(set) = self.flag_set_in_begin(end, field, !value)
                    && is_for_both(set)
                {
                    let rewrite = Rewrite::CountContacts {
                        set_at: set.site,
                        touching: !value,
                        has_contacts,
                    };
                    // A helper has no contact to count by.
                    let is_in_handlers = set.via.is_none() && cleared.via.is_none();
                    let finding = self.flag_finding(finding, set, cleared);
                    return Some(finding.with_rewrite(is_in_handlers.then_some(rewrite)));
                }
            }
        }
        None
    }

    /// None if a handler that runs in every step sets it again.
    fn flag_set_in_begin(self, end: &ScriptRun, flag: &str, touching: bool) -> Option<&'a Fact> {
        let is_set = |fact: &&Fact| matches!(&fact.act, Act::SetFlag { field, value } if field == flag && *value == touching);
        let set_in = |callback| {
            let runs = self.0.handlers_in(end.owner, callback);
            runs.flat_map(|run| &self.0.facts[run.facts.clone()])
                .find(is_set)
        };
        if set_in(Callback::PreSolve).is_some() || set_in(Callback::PostSolve).is_some() {
            return None;
        }
        set_in(Callback::Begin)
    }

    fn flag_finding(self, mut finding: Finding, set: &Fact, cleared: &Fact) -> Finding {
        // One helper may do both, and then its calls say more.
        let is_one_line = set.site == cleared.site;
        let place_of = |fact: &Fact| {
            self.0
                .place(fact.via.filter(|_| is_one_line).unwrap_or(fact.site))
        };
        finding.related.push(Related {
            place: place_of(set),
            label: msg!("related-set-here"),
        });
        finding.place = Some(place_of(cleared));
        finding
    }

    fn disabled_by_state(self, finding: Finding) -> Option<Finding> {
        for run in self.handlers_at(finding.place.clone()?, Callback::PreSolve) {
            if let Some(fact) = self.0.disabled_for_good(run) {
                let rewrite = disable_once(self.0, fact);
                return Some(self.moved_to(finding, fact).with_rewrite(rewrite));
            }
        }
        None
    }

    fn came_swapped(self, finding: Finding, [a, b]: &[Traits; 2]) -> Option<Finding> {
        let works_for = |run: &ScriptRun, first: &Traits, second: &Traits| {
            run.work.iter().any(|work| {
                let [of_first, of_second] = &work.for_pair;
                let is_choosy = !of_first.is_empty() || !of_second.is_empty();
                is_choosy && first.pass_in(of_first, self.0) && second.pass_in(of_second, self.0)
            })
        };
        for run in self.handlers_at(finding.place.clone()?, Callback::Begin) {
            let mut facts = self.0.facts[run.facts.clone()].iter();
            if let Some(fact) =
                facts.find(|fact| fact.act == Act::Assumes(Assumption::ArgumentOrder))
                && works_for(run, b, a)
                && !works_for(run, a, b)
            {
                return Some(self.moved_to(finding, fact));
            }
        }
        None
    }

    /// The first side's handler, or the system's, would have done something for the second.
    fn unheard(
        self,
        mut finding: Finding,
        [own, other]: [&Traits; 2],
        expects_others: bool,
    ) -> Option<Finding> {
        let mut best: Option<(Effort, &Fact)> = None;
        for fact in &self.0.facts {
            if !self.subscribes_for(fact, own) {
                continue;
            }
            let Some(run) = self.0.handler_of(fact) else {
                continue;
            };
            for work in &run.work {
                // One that takes all comers may be waiting for something else.
                let is_meant = !work.for_other.is_empty() || !expects_others;
                if !is_meant || !other.pass_in(&work.for_other, self.0) {
                    continue;
                }
                let effort = if work.is_real() {
                    Effort::Works
                } else {
                    Effort::OnlyLogs
                };
                if best.is_none_or(|(most, _)| effort > most) {
                    best = Some((effort, fact));
                }
            }
        }
        let (effort, subscribing) = best?;
        if finding.rule == Rule::StaticPair || finding.place.is_none() {
            finding = self.moved_to(finding, subscribing);
        }
        finding.weighed_by(effort)
    }

    /// Whether it subscribes to BEGIN on the system, or on the node of one of this collider's scripts.
    fn subscribes_for(self, fact: &Fact, own: &Traits) -> bool {
        let Some(subscription) = fact.subscription() else {
            return false;
        };
        match &subscription.emitter {
            _ if subscription.callback != Callback::Begin => false,
            Emitter::System => true,
            Emitter::Collider(node, _) => match node.root {
                Root::Own(class) | Root::Carrier(class) if node.steps.is_empty() => {
                    own.has_script(class, self.0)
                }
                _ => false,
            },
            Emitter::Node | Emitter::Body => false,
        }
    }

    /// An END and a BEGIN in one frame undo each other, if all that they do is keep track.
    fn begun_again(self, finding: Finding, heard: &[(Place, Traits)]) -> Finding {
        for (place, other) in heard {
            for run in self.handlers_at(place.clone(), Callback::Begin) {
                let does_harm = |work: &Work| {
                    other.pass_in(&work.for_other, self.0) && !self.keeps_track(run, work)
                };
                if run.work.iter().any(does_harm) {
                    return finding;
                }
            }
        }
        finding.into_note()
    }

    fn keeps_track(self, begin: &ScriptRun, work: &Work) -> bool {
        match work.kind {
            WorkKind::Log | WorkKind::Sets(_) | WorkKind::OnContact => true,
            WorkKind::Counts(_) => {
                let ends = self.0.handlers_in(begin.owner, Callback::End);
                ends.flat_map(|end| &end.work)
                    .any(|undoing| undoing.kind == work.kind)
            }
            WorkKind::Other => false,
        }
    }
}

/// For an assignment to `disabled`.
pub fn disable_once(reading: &Reading, fact: &Fact) -> Rewrite {
    let code = reading
        .code(fact.site)
        .replacen("disabled", "disabledOnce", 1);
    Rewrite::Replace(fact.site, code)
}
