//! What a handler was waiting for, and what it does for the colliders that a run has seen.

use super::{Code, disable_once};
use crate::{
    diagnose::findings::{Finding, Related, Rule, patches::Rewrite, traits::Traits},
    rules::Callback,
    script::reading::{
        Act, Assumption, Effort, Emitter, Fact, Place, Root, ScriptRun, Work, WorkKind,
    },
};

impl<'a> Code<'a> {
    /// The run noticed `points` or `normal`. What counts is a read of a point or of a coordinate,
    /// in that handler, for this collider.
    pub fn empty_manifold(self, finding: Finding, other: &Traits) -> Option<Finding> {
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
    pub fn cleared_flag(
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

    pub fn disabled_by_state(self, finding: Finding) -> Option<Finding> {
        for run in self.handlers_at(finding.place.clone()?, Callback::PreSolve) {
            if let Some(fact) = self.0.disabled_for_good(run) {
                let rewrite = disable_once(self.0, fact);
                return Some(self.moved_to(finding, fact).with_rewrite(rewrite));
            }
        }
        None
    }

    pub fn came_swapped(self, finding: Finding, [a, b]: &[Traits; 2]) -> Option<Finding> {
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
    pub fn unheard(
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
    pub fn begun_again(self, finding: Finding, heard: &[(Place, Traits)]) -> Finding {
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
