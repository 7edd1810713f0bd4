//! A project whose settings say nothing of its physics.

use crate::{
    creator::SettingsGap,
    diagnose::findings::{Finding, NodeIndex, Rule, Severity},
    rules::Group,
};

const SETTINGS_FOLDER: &str = "settings/v2/packages";

/// Adds the finding that says so, and takes out those that only follow from it.
pub fn allow_for_settings(index: &NodeIndex<'_>, found: &mut Vec<Finding>) {
    let Some(gap) = index
        .library
        .project
        .as_ref()
        .and_then(|project| project.settings_gap())
    else {
        return;
    };
    // A scene of ours may bring its own groups.
    let is_saved_by_creator = index.origin.is_some_and(|origin| !origin.file.is_empty());
    if !is_saved_by_creator || index.colliders_in_scope().next().is_none() {
        return;
    }
    let (mut finding, file) = match gap {
        SettingsGap::PhysicsLeftOut => {
            let message = msg!("finding-physics-left-out");
            (
                Finding::new(
                    Rule::SettingsMissing,
                    message,
                    msg!("advice-include-physics"),
                ),
                "engine.json",
            )
        }
        SettingsGap::NoFile => {
            let message = msg!("finding-no-settings");
            (
                Finding::new(
                    Rule::SettingsMissing,
                    message,
                    msg!("advice-restore-settings"),
                ),
                "project.json",
            )
        }
    };
    finding.asset = Some(format!("{SETTINGS_FOLDER}/{file}"));
    if gap == SettingsGap::NoFile {
        if index
            .colliders_in_scope()
            .any(|saved| saved.group != Group::DEFAULT)
        {
            allow_for_lost_settings(found);
        } else {
            // Then it may never have had any but the defaults.
            finding = finding.into_note();
        }
    }
    found.push(finding);
}

fn allow_for_lost_settings(found: &mut Vec<Finding>) {
    found.retain(|finding| {
        !matches!(
            finding.rule,
            Rule::GroupMeetsNothing | Rule::GroupTestNeverHolds | Rule::RayMaskSkipped
        )
    });
    // The game may be made for the builtin back end, which has no bodies, listener flags or locks.
    for finding in found {
        if matches!(
            finding.rule,
            Rule::ColliderWithoutBody
                | Rule::EngineVersion
                | Rule::ListenerOff
                | Rule::NeedsApply
                | Rule::StaticPair
                | Rule::WorldChangedInCallback
        ) {
            finding.severity = Severity::Note;
        }
    }
}
