//! One cause, one finding: what follows from another finding is folded into it.

use std::collections::BTreeSet;

use super::{Finding, Related, Rule, Severity};

/// An alarm of the first rule leaves nothing for those others to say of its line.
const OVERRULING: &[(Rule, &[Rule])] = &[
    (
        Rule::EngineVersion,
        &[Rule::WorldChangedInCallback, Rule::ContactCallNoEffect],
    ),
    (
        Rule::ContactCallNoEffect,
        &[Rule::NeedsApply, Rule::KeptSharedObject],
    ),
    (Rule::ListenerOff, OF_HANDLERS_THAT_RUN),
    (Rule::ColliderWithoutBody, OF_HANDLERS_THAT_RUN),
    (Rule::QueryUnavailable, OF_SOUND_RAYS),
    (Rule::RayArguments, OF_SOUND_RAYS),
    (Rule::LocalCoordinates, OF_SOUND_RAYS),
    (
        Rule::RayMaskSkipped,
        &[Rule::EngineVersion, Rule::RayStartsInside],
    ),
];
const OF_HANDLERS_THAT_RUN: &[Rule] = &[
    Rule::HandlerRegisteredTwice,
    Rule::MissingOff,
    Rule::SolveCallbackNeverFires,
    Rule::StaticPair,
];
const OF_SOUND_RAYS: &[Rule] = &[
    Rule::AllClosestMissed,
    Rule::ClosestPointOverwritten,
    Rule::RayHitsSelf,
    Rule::RayMaskSkipped,
    Rule::RayStartsInside,
];

/// The mistakes that make their own line throw.
const THROWING: [Rule; 6] = [
    Rule::CallbackArguments,
    Rule::Creator2Api,
    Rule::EngineVersion,
    Rule::QueryResultIsArray,
    Rule::QueryUnavailable,
    Rule::WorldChangedInCallback,
];
/// Those that give a handler nothing where it expects something, so that a later line may throw.
const GIVING_NOTHING: [Rule; 3] = [
    Rule::ContactFieldMissing,
    Rule::ImpulseOutsidePostSolve,
    Rule::SensorHasNoManifold,
];

pub fn fold(all: &[Finding]) -> Vec<Finding> {
    let mut kept = Vec::new();
    for finding in all {
        if !all.iter().any(|cause| overrules(cause, finding)) {
            kept.push(finding.clone());
        }
    }
    blame_exceptions(&mut kept);
    join_those_of_one_cause(kept)
}

fn is_on_one_line(one: &Finding, other: &Finding) -> bool {
    one.place.is_some() && one.line() == other.line() && one.file() == other.file()
}

/// Each of the two may have a handler that waits for the other.
fn is_of_same_pair(one: &Finding, other: &Finding) -> bool {
    let names = |finding: &Finding| -> BTreeSet<_> {
        let arguments = finding.message.arguments.iter();
        arguments.map(|(_, name)| format!("{name:?}")).collect()
    };
    names(one) == names(other)
}

fn overrules(cause: &Finding, finding: &Finding) -> bool {
    let follows =
        |(rule, others): &(Rule, &[Rule])| *rule == cause.rule && others.contains(&finding.rule);
    // A note may overrule a note.
    let is_grave_enough = cause.is_alarm() || !finding.is_alarm();
    let is_on_its_line = OVERRULING.iter().any(follows) && is_on_one_line(cause, finding);
    is_grave_enough && (is_on_its_line || contradicts(cause, finding))
}

/// A collider with no body is fine for scenery, but not in a version that trips over it.
fn contradicts(cause: &Finding, note: &Finding) -> bool {
    (cause.rule, note.rule) == (Rule::EngineVersion, Rule::ColliderWithoutBody)
        && cause.is_alarm()
        && !note.is_alarm()
        && (&cause.asset, &cause.node) == (&note.asset, &note.node)
}

/// The exception stays as a note, since its words are what the game's console shows. Its cause
/// takes over as the error.
fn blame_exceptions(all: &mut [Finding]) {
    for error in 0..all.len() {
        if all[error].rule != Rule::ScriptError || !all[error].is_alarm() {
            continue;
        }
        let Some(cause) = all.iter().position(|cause| throws(cause, &all[error])) else {
            continue;
        };
        all[cause].severity = Severity::Error;
        let rule = all[cause].rule.name();
        all[error].severity = Severity::Note;
        all[error].fix = msg!("advice-mend-cause", rule = rule);
    }
}

fn throws(cause: &Finding, error: &Finding) -> bool {
    if !cause.is_alarm() || error.frame.is_none() {
        return false;
    }
    if GIVING_NOTHING.contains(&cause.rule) {
        let is_in_one_callback = cause.callback.is_some()
            && (cause.frame, cause.callback, cause.file())
                == (error.frame, error.callback, error.file());
        return is_in_one_callback || is_on_one_line(cause, error);
    }
    if cause.message.id == "finding-loses-this" {
        let lacks_this = error.message.to_string().contains("of undefined");
        return lacks_this && error.callback.is_some() && cause.file() == error.file();
    }
    if error.place.is_none() {
        // The engine's own code threw.
        return cause.message.id == "finding-bodiless-throws";
    }
    THROWING.contains(&cause.rule) && is_on_one_line(cause, error)
}

/// A missing body, a listener, a size or an old call is one thing to mend, however many lines
/// suffer from it.
fn has_same_cause(first: &Finding, later: &Finding) -> bool {
    if first.rule != later.rule || first.is_alarm() != later.is_alarm() {
        return false;
    }
    let is_same_subject = match later.node {
        Some(_) => first.node == later.node && first.asset == later.asset,
        None => first.node.is_none() && first.file() == later.file(),
    };
    match later.rule {
        Rule::ListenerOff | Rule::ColliderWithoutBody => later.is_alarm() && is_same_subject,
        Rule::StaticPair => later.is_alarm() && is_of_same_pair(first, later),
        Rule::ColliderIgnoresContentSize => is_same_subject,
        Rule::Creator2Api => {
            is_same_subject && first.message.to_string() == later.message.to_string()
        }
        _ => false,
    }
}

fn join_those_of_one_cause(all: Vec<Finding>) -> Vec<Finding> {
    let mut joined: Vec<Finding> = Vec::new();
    for finding in all {
        let Some(first) = joined
            .iter_mut()
            .find(|first| has_same_cause(first, &finding))
        else {
            joined.push(finding);
            continue;
        };
        if first.place.is_none() && finding.place.is_some() {
            // A line says more than a scene does.
            *first = Finding {
                edit: finding.edit.clone().or(first.edit.take()),
                ..finding
            };
        } else if let Some(place) = finding.place {
            let label = msg!("related-same-cause");
            first.related.push(Related { place, label });
        }
    }
    joined
}
