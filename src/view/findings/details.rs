//! What a finding's row shows when it is opened.

use super::{PatchView, Prose};
use crate::{
    diagnose::findings::{Finding, Severity},
    message::Message,
    scene::Edit,
    workspace::{Ability, Workspace, scripting},
};

pub struct FindingDetails<'a> {
    pub finding: &'a Finding,
    pub message: Prose,
    pub advice: Prose,
    /// Says so, if it is out of date.
    pub caution: Option<String>,
    pub fix_button: Option<FixButton<'a>>,
    pub code_fix: Option<CodeFix>,
    /// The words of the link that goes to its frame and its nodes. None if it has only a line.
    pub visit_link: Option<String>,
}

pub struct FixButton<'a> {
    pub edit: &'a Edit,
    /// Why it is greyed.
    pub refusal: Option<Message>,
    /// A note is about something that works, so nothing urges its fix.
    pub stands_out: bool,
}

pub struct CodeFix {
    pub patch: PatchView,
    pub try_it: scripting::Command,
    /// Why it can't be tried.
    pub refusal: Option<Message>,
}

impl<'a> FindingDetails<'a> {
    pub fn of(finding: &'a Finding, workspace: &Workspace) -> Self {
        let visit_link = match (finding.frame, &finding.place) {
            (Some(frame), _) => Some(tr!("bar-frame", frame = frame)),
            (None, Some(_)) => None,
            (None, None) => Some(tr!("findings-go")),
        };
        let caution = if workspace.findings.knowledge.is_out_of_date(finding) {
            Some(tr!("findings-out-of-date-why"))
        } else {
            None
        };
        let fix_button = finding.edit.as_ref().map(|edit| FixButton {
            edit,
            refusal: allows_fixes(workspace).err(),
            stands_out: finding.severity != Severity::Note,
        });
        let patch = finding.patch(&workspace.findings.knowledge.library.reading);
        let code_fix = patch.map(|patch| CodeFix {
            patch: PatchView::of(&patch),
            try_it: scripting::Command::Try(patch.file, patch.text),
            refusal: allows_trying(workspace).err(),
        });
        Self {
            finding,
            code_fix,
            message: Prose::in_full(&finding.message),
            advice: Prose::of(&finding.fix),
            caution,
            fix_button,
            visit_link,
        }
    }
}

/// An edit is made to the open scene, where another scene's paths may mean other nodes.
fn allows_fixes(workspace: &Workspace) -> Result<(), Message> {
    workspace.allows(Ability::Fix)?;
    match workspace.other_scene_on_show() {
        Some((_, scene)) => Err(msg!("findings-fix-other-scene", scene = &scene.name)),
        None => Ok(()),
    }
}

fn allows_trying(workspace: &Workspace) -> Result<(), Message> {
    workspace.allows(Ability::WhatIf)?;
    if workspace.run.runs_scripts() {
        Ok(())
    } else {
        Err(msg!("findings-try-needs-scripts"))
    }
}
