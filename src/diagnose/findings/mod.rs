//! The mistakes that people make with Cocos 2D physics, as seen in a scene, in its scripts or in a
//! run.

mod calls;
mod confirming;
mod consequences;
mod finding;
mod in_run;
mod in_scene;
mod in_source;
mod lead;
mod library;
mod missing_values;
mod node_index;
mod patches;
mod rays;
mod rule;
mod script_errors;
mod sockets;
mod traits;

use std::collections::BTreeMap;

pub use finding::{Finding, Related, Severity};
use in_run::FoldedFindings;
pub use in_run::RunWatcher;
pub use library::Library;
pub use node_index::scripts_of;
pub(super) use node_index::{IndexedNodeId, NodeIndex};
pub use patches::Patch;
pub use rule::Rule;
pub use sockets::{colliders_on_sockets, hangs_from_bone};

use crate::{cores, message::Argument, rules::RuleSet, scene::Scene, script::reading::Reading};

/// What is to be checked. The rest of the project is still read, since it may set things right.
#[derive(Clone, Copy)]
pub enum Scope<'a> {
    Project(RuleSet),
    /// With the prefabs and scripts that it uses.
    Scene(&'a Scene),
}

/// All that can be found without running.
pub fn survey(scope: Scope<'_>, library: &Library) -> Vec<Finding> {
    let index = NodeIndex::of(scope, library);
    let checks = [in_scene::findings, sockets::findings, in_source::findings];
    let mut found = cores::map(checks, |check| check(&index)).concat();
    in_scene::allow_for_settings(&index, &mut found);
    drop_notes_beside_alarms(&mut found);
    fold_repeats(found)
}

/// Puts what the survey found together with what a run has seen. Where both have the same fault,
/// the run's finding is kept, since it has a frame to go to.
pub fn combine<'a>(
    surveyed: &[Finding],
    seen: impl Iterator<Item = &'a Finding>,
    library: &Library,
) -> Vec<Finding> {
    let reading = &library.reading;
    // A line may go wrong in several scenes, or once before a scene loads itself again and once after.
    let mut folded = FoldedFindings::default();
    for finding in seen {
        if let Some(finding) = confirming::confirm(finding.clone(), surveyed, library)
            && !is_silenced(&finding, reading)
        {
            folded.add(repeat_key(&finding), finding);
        }
    }
    let mut all: Vec<Finding> = folded.iter().cloned().collect();
    drop_notes_beside_alarms(&mut all);
    script_errors::blame_earlier_errors(&mut all, reading);
    for finding in surveyed {
        let seen_in_run = all
            .iter_mut()
            .find(|other| other.frame.is_some() && is_same_fault(finding, other));
        match seen_in_run {
            Some(seen_in_run) => add_what_reading_knows(seen_in_run, finding),
            None => all.push(finding.clone()),
        }
    }
    sort_gravest_first(&mut all);
    let mut all = consequences::fold(&all);
    sort_gravest_first(&mut all);
    all
}

/// A line that did harm in one scene, with one collider or for one caller, needs no note about the others.
fn drop_notes_beside_alarms(all: &mut Vec<Finding>) {
    let alarms: Vec<_> = all
        .iter()
        .filter(|finding| finding.is_alarm() && finding.place.is_some())
        .map(|finding| (finding.rule, finding.place.clone()))
        .collect();
    all.retain(|finding| {
        finding.is_alarm() || !alarms.contains(&(finding.rule, finding.place.clone()))
    });
}

/// A run knows only the line. The survey knows the column, the calls that lead there, and often
/// the better fix.
fn add_what_reading_knows(seen: &mut Finding, surveyed: &Finding) {
    if surveyed.place.is_some() {
        seen.place.clone_from(&surveyed.place);
    }
    seen.related.clone_from(&surveyed.related);
    if surveyed.severity < seen.severity {
        seen.severity = surveyed.severity;
        seen.message = surveyed.message.clone();
    }
    if surveyed.rewrite.is_some() {
        seen.rewrite.clone_from(&surveyed.rewrite);
        seen.fix = surveyed.fix.clone();
    }
    if seen.edit.is_none() {
        seen.edit.clone_from(&surveyed.edit);
    }
}

fn is_same_fault(surveyed: &Finding, seen: &Finding) -> bool {
    if surveyed.rule != seen.rule {
        return false;
    }
    if surveyed.place.is_some() {
        surveyed.file() == seen.file() && surveyed.line() == seen.line()
    } else if surveyed.rule == Rule::NotSimulated {
        // A node can lack several things, and a prefab's node has another path once it is spawned.
        surveyed.message.to_string() == seen.message.to_string()
    } else {
        surveyed.node == seen.node
    }
}

/// Whether a comment in the code asks for this rule to be left out at the finding's line.
pub(super) fn is_silenced(finding: &Finding, reading: &Reading) -> bool {
    let Some(place) = &finding.place else {
        return false;
    };
    let file = reading.file(&place.file);
    file.is_some_and(|file| file.silences(place.line, finding.rule.name()))
}

/// Findings with the same key are repeats: they are at one line, or else say the same of another
/// node.
fn repeat_key(finding: &Finding) -> String {
    let Finding {
        rule,
        severity,
        message,
        ..
    } = finding;
    let lead = finding
        .lead
        .as_ref()
        .map(lead::Lead::key)
        .unwrap_or_default();
    if let Some(place) = &finding.place {
        // What only changes looks must not hide what changes the game, on the same line.
        let kind = if *rule == Rule::NotSimulated {
            &*message.id
        } else {
            ""
        };
        return format!(
            "{rule:?}{severity:?}{kind}{}:{}{lead}",
            place.file, place.line
        );
    }
    if !lead.is_empty() && *rule != Rule::ScriptError {
        return format!("{rule:?}{lead}");
    }
    // Numbers, such as a speed, differ from one repeat to the next.
    let texts: Vec<_> = message
        .arguments
        .iter()
        .filter(|(_, value)| !matches!(value, Argument::Number(_)))
        .collect();
    format!("{rule:?}{}{texts:?}", message.id)
}

fn fold_repeats(found: Vec<Finding>) -> Vec<Finding> {
    let mut by_key: BTreeMap<String, Finding> = BTreeMap::new();
    for finding in found {
        let key = repeat_key(&finding);
        let Some(first) = by_key.get_mut(&key) else {
            by_key.insert(key, finding);
            continue;
        };
        // The same node's fault is found once for each way of reaching it, and counts only once.
        let is_same_node = first.asset == finding.asset && first.node == finding.node;
        if !is_same_node {
            first.absorb(finding);
        }
    }
    let mut all: Vec<Finding> = by_key.into_values().collect();
    sort_gravest_first(&mut all);
    all
}

pub fn sort_gravest_first(findings: &mut [Finding]) {
    findings.sort_by(|a, b| {
        (a.severity, a.file(), a.line(), a.rule).cmp(&(b.severity, b.file(), b.line(), b.rule))
    });
}
