//! What is said of the findings as a whole: above their list, and in the top bar.

use super::Prose;
use crate::{
    diagnose::findings::Severity,
    script::reading::Place,
    view::short_name,
    workspace::{Command, Source, Workspace, findings::BrokenScript},
};

pub struct FindingsBadge {
    /// Of the gravest finding.
    pub severity: Severity,
    pub text: String,
    pub tooltip: Prose,
}

/// A script's syntax error.
pub struct SyntaxNotice {
    pub place: Place,
    pub title: String,
    pub fault: Prose,
    pub consequence: String,
}

/// Says whose the findings are, when a script has loaded another scene.
pub struct OtherScene {
    pub text: String,
    /// Opens that scene. None with no project.
    pub open: Option<Command>,
}

impl FindingsBadge {
    /// Notes are counted only when there is nothing graver.
    pub fn of(workspace: &Workspace) -> Option<Self> {
        let findings = &workspace.findings.on_show;
        let gravest = findings.first()?;
        let graver_than_notes =
            findings.partition_point(|finding| finding.severity != Severity::Note);
        let text = if graver_than_notes > 0 {
            tr!("findings-count", count = graver_than_notes)
        } else {
            tr!("findings-notes", count = findings.len())
        };
        Some(Self {
            severity: gravest.severity,
            text,
            tooltip: Prose::of(&gravest.message),
        })
    }
}

impl SyntaxNotice {
    pub fn all(workspace: &Workspace) -> Vec<Self> {
        let broken = workspace.findings.knowledge.broken_scripts();
        broken.into_iter().map(Self::of).collect()
    }

    fn of(script: BrokenScript) -> Self {
        let file = short_name(&script.place.file);
        Self {
            title: tr!("syntax-title", file = file, line = script.place.line),
            fault: Prose::with_code(&script.fault),
            consequence: script.consequence.to_string(),
            place: script.place,
        }
    }
}

impl OtherScene {
    pub fn of(workspace: &Workspace) -> Option<Self> {
        let (frame, scene) = workspace.other_scene_on_show()?;
        let file = workspace
            .project()
            .map(|project| project.root().join(scene.file()));
        Some(Self {
            text: tr!("findings-other-scene", scene = &scene.name, frame = *frame),
            open: file.map(|file| Command::Open(Source::File(file))),
        })
    }
}
