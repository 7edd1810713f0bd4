//! What the window says of recordings: what one will hold, and how the open one stands.

use super::attach::engine_name;
use crate::workspace::{Agreement, Workspace, history::RecordingDraft};

/// The dialog before a recording is saved.
#[derive(Debug, PartialEq)]
pub struct RecordingContents {
    /// Of what is always in it.
    pub sentences: Vec<String>,
    /// None if there is nothing of the kind to leave out.
    pub code: Option<AttachedPart>,
    pub art: Option<AttachedPart>,
}

#[derive(Debug, PartialEq)]
pub struct AttachedPart {
    pub summary: String,
    pub files: Vec<String>,
    pub is_included: bool,
}

impl RecordingContents {
    pub fn of(draft: &RecordingDraft) -> Self {
        let attachments = &draft.attachments;
        let mut contents = Self {
            sentences: vec![tr!("recording-always-holds")],
            code: None,
            art: None,
        };
        if draft.start > 0 {
            contents
                .sentences
                .push(tr!("recording-start-dropped", frame = draft.start));
        }
        if draft.loses_pictures {
            contents.sentences.push(tr!("attach-pictures-left-out"));
        }
        if !attachments.code.is_empty() {
            contents.code = Some(AttachedPart {
                summary: attachments.code_summary().to_string(),
                files: attachments.code.keys().cloned().collect(),
                is_included: draft.includes_code,
            });
        }
        if attachments.art.files().len() > 0 {
            contents.art = Some(AttachedPart {
                summary: attachments.art_summary().to_string(),
                files: attachments.art.files().cloned().collect(),
                is_included: draft.includes_art,
            });
        }
        contents
    }
}

/// The sign in the top bar while a stored recording is open.
#[derive(Debug, PartialEq)]
pub struct RecordingSign {
    pub text: String,
    pub explanation: String,
    pub is_warning: bool,
    /// The user has resumed, and a click goes back to the recording.
    pub leads_back: bool,
}

impl RecordingSign {
    pub fn of(workspace: &Workspace) -> Option<Self> {
        workspace.history.recording.as_ref()?;
        // Such a run has no inputs, so there is no run of ours for it to agree with.
        if let Some(engine) = workspace.run.history().newest().real_engine() {
            return Some(Self {
                text: tr!("recording-sign-real", version = &engine.version),
                explanation: tr!("recording-sign-real-tip", engine = engine_name(engine)),
                is_warning: false,
                leads_back: false,
            });
        }
        let (text, explanation) = match workspace.run.agreement() {
            Some(Agreement::Same | Agreement::SameUntil(_)) => {
                (tr!("recording-sign"), tr!("recording-sign-tip"))
            }
            Some(Agreement::PartsAt(frame)) => (
                tr!("recording-sign-parts", frame = *frame),
                tr!("recording-parts", frame = *frame),
            ),
            Some(Agreement::CantRun(why)) => (tr!("recording-sign"), why.to_string()),
            None => (
                tr!("recording-sign-resumed"),
                tr!("recording-sign-resumed-tip"),
            ),
        };
        let is_warning = matches!(workspace.run.agreement(), Some(Agreement::PartsAt(_)));
        Some(Self {
            text,
            explanation,
            is_warning,
            leads_back: workspace.run.agreement().is_none(),
        })
    }
}
