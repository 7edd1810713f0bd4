//! The mistakes that people make with Cocos 2D physics, as seen in a scene, in its scripts or in a
//! run.

mod calls;
mod finding;
mod in_run;
mod in_scene;
mod in_source;
mod library;
mod node_index;
mod rule;

use std::collections::BTreeMap;

pub use finding::{Finding, Related, Severity};
pub use in_run::RunWatcher;
pub use library::Library;
pub(super) use node_index::{IndexedNodeId, NodeIndex, scripts_of};
pub use rule::Rule;

use crate::{message::Argument, scene::Scene, script::reading::Reading};

/// What is to be checked. The rest of the project is still read, since it may set things right.
#[derive(Clone, Copy)]
pub enum Scope<'a> {
    Project(crate::rules::RuleSet),
    /// With the prefabs and scripts that it uses.
    Scene(&'a Scene),
}

/// All that can be found without running.
pub fn survey(scope: Scope<'_>, library: &Library) -> Vec<Finding> {
    let index = NodeIndex::of(scope, library);
    let mut found = in_scene::findings(&index);
    found.extend(in_source::findings(&index));
    fold(found)
}

/// A run's finding takes the place of one that reading gave for the same fault, since it has a
/// frame to go to.
pub fn combine<'a>(
    surveyed: &[Finding],
    seen: impl Iterator<Item = &'a Finding>,
    reading: &Reading,
) -> Vec<Finding> {
    let mut all: Vec<_> = seen
        .filter(|it| !is_silenced(it, reading))
        .cloned()
        .collect();
    let is_same = |a: &Finding, b: &Finding| {
        a.rule == b.rule
            && if a.place.is_some() {
                (a.file(), a.line()) == (b.file(), b.line())
            } else {
                a.node == b.node
            }
    };
    for finding in surveyed {
        match all
            .iter_mut()
            .find(|seen| seen.frame.is_some() && is_same(finding, seen))
        {
            Some(seen) => {
                (seen.place, seen.related) = (
                    finding.place.clone().or(seen.place.take()),
                    finding.related.clone(),
                )
            }
            None => all.push(finding.clone()),
        }
    }
    sort(&mut all);
    all
}

fn is_silenced(finding: &Finding, reading: &Reading) -> bool {
    let silences = |place: &crate::script::reading::Place| {
        reading
            .file(&place.file)
            .is_some_and(|it| it.silences(place.line, finding.rule.name()))
    };
    finding.place.as_ref().is_some_and(silences)
}

/// Repeats are at one line, or else say the same of another node.
fn repeat_key(finding: &Finding) -> String {
    match &finding.place {
        Some(place) => format!(
            "{:?}{:?}{}{}",
            finding.rule, finding.severity, place.file, place.line
        ),
        None => {
            let texts = finding
                .message
                .arguments
                .iter()
                .filter(|(_, value)| !matches!(value, Argument::Number(_)));
            format!(
                "{:?}{}{:?}",
                finding.rule,
                finding.message.id,
                texts.collect::<Vec<_>>()
            )
        }
    }
}

fn fold(found: Vec<Finding>) -> Vec<Finding> {
    let mut by_key = BTreeMap::<String, Finding>::new();
    for finding in found {
        match by_key.get_mut(&repeat_key(&finding)) {
            Some(first) if (&first.asset, &first.node) == (&finding.asset, &finding.node) => {}
            Some(first) => first.absorb(finding),
            None => _ = by_key.insert(repeat_key(&finding), finding),
        }
    }
    let mut all: Vec<_> = by_key.into_values().collect();
    sort(&mut all);
    all
}

fn sort(findings: &mut [Finding]) {
    findings.sort_by(|a, b| {
        (a.severity, a.file(), a.line(), a.rule).cmp(&(b.severity, b.file(), b.line(), b.rule))
    });
}
