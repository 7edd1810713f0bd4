//! Editing, saving and reloading the document.

mod building;
mod file_writer;
mod notes;
mod project_saving;
mod recovery;
mod reload;
mod saving;
#[cfg(test)]
mod tests;

use std::path::PathBuf;

pub use project_saving::SaveReview;
pub use recovery::AbandonedWork;
pub(super) use saving::is_ours;
pub use saving::{SaveAnswer, SaveQuestion};

use super::{Event, Workspace};
use crate::{
    creator::is_scene_or_prefab,
    message::Message,
    scene::{Difference, Scene, differences},
};

#[derive(Default)]
pub struct State {
    saving: saving::Saving,
    project_saving: project_saving::ProjectSaving,
    open_notes: Option<notes::OpenNotes>,
    recovery: recovery::Recovery,
    reload: reload::Reload,
    writer: file_writer::FileWriter,
}

#[derive(Clone, Debug)]
pub enum Command {
    Save,
    SaveAs,
    /// These two show what would be written, and the third answers whether it is to be.
    SaveToProject,
    RevertProjectSave,
    ConfirmProjectSave(bool),
    /// To the open [`SaveQuestion`].
    Answer(SaveAnswer),
    /// These three decide on the work that [`State::abandoned`] offers.
    Recover,
    DiscardRecovered,
    RecoverLater,
    ForgetStrayHandlers,
    /// These act on the selection.
    Duplicate,
    Delete,
    MakePrefab,
    SelectAll,
}

impl State {
    pub fn question(&self) -> Option<&SaveQuestion> {
        self.saving.question.as_ref()
    }

    /// The change to the project's files that the user is being shown.
    pub fn save_review(&self) -> Option<&SaveReview> {
        self.project_saving.review.as_ref()
    }

    pub fn can_revert_project_save(&self) -> bool {
        self.project_saving.can_revert
    }

    /// Unsaved work that a launch which did not end properly has left.
    pub fn abandoned(&self) -> Option<&AbandonedWork> {
        self.recovery.abandoned.last()
    }

    /// Why the files on disk could not take the place of the open scene.
    pub fn reload_failure(&self) -> Option<&Message> {
        self.reload.failure.as_ref()
    }

    pub fn is_reloading(&self) -> bool {
        self.reload.is_reading()
    }

    /// The nodes that handlers are remembered for, but that the scene lacks.
    pub fn stray_handlers(&self) -> impl Iterator<Item = &str> {
        self.open_notes.iter().flat_map(notes::OpenNotes::strays)
    }
}

pub(super) fn apply(workspace: &mut Workspace, command: Command) {
    match command {
        Command::Save => saving::save(workspace),
        Command::SaveAs => saving::ask_where(workspace),
        Command::SaveToProject => project_saving::ask_to_save(workspace),
        Command::RevertProjectSave => project_saving::ask_to_revert(workspace),
        Command::ConfirmProjectSave(is_wanted) => {
            match project_saving::answer(workspace, is_wanted) {
                project_saving::Answered::Written => saving::go_on(workspace),
                project_saving::Answered::NotWritten => workspace.editing.saving.stay(),
                project_saving::Answered::AskedAgain => {}
            }
        }
        Command::Answer(answer) => saving::answer(workspace, answer),
        Command::Recover => recovery::restore(workspace),
        Command::DiscardRecovered => recovery::discard(workspace),
        Command::RecoverLater => _ = workspace.editing.recovery.abandoned.pop(),
        Command::ForgetStrayHandlers => notes::forget_strays(workspace),
        Command::Duplicate => workspace.apply(workspace.duplication().into()),
        Command::Delete => workspace.delete_selection(),
        Command::MakePrefab => workspace.make_a_prefab(),
        Command::SelectAll => workspace.select_all(),
    }
}

pub(super) fn hear(workspace: &mut Workspace, event: Event) {
    match event {
        Event::Opened => {
            workspace.editing.saving = saving::Saving::of(workspace);
            workspace.editing.project_saving = project_saving::ProjectSaving::of(workspace);
            workspace.editing.reload = reload::Reload::watching(workspace);
            notes::open(workspace);
            keep_safe(workspace);
        }
        Event::Edited => keep_safe(workspace),
        Event::Restarted => {}
        Event::Tick(_) => {
            recovery::look_once(workspace);
            reload::tick(workspace);
            if let Some(failure) = workspace.editing.writer.new_failure() {
                workspace.toast(msg!("editing-not-kept-safe", cause = failure));
            }
        }
    }
}

/// Asked before `Open` and `Quit`. To ask the user first, it keeps the command and returns None.
pub(super) fn before_leaving(
    workspace: &mut Workspace,
    command: super::Command,
) -> Option<super::Command> {
    saving::before_leaving(workspace, command)
}

fn keep_safe(workspace: &mut Workspace) {
    workspace.editing.saving.is_unsaved = saving::is_unsaved(workspace);
    notes::remember(workspace);
    recovery::keep(workspace);
}

impl Workspace {
    /// Whether saving to the project would write anything.
    pub fn can_save_to_project(&self) -> bool {
        self.project().is_some_and(|project| {
            *project.matrix() != self.scene().matrix
                || project
                    .pending()
                    .iter()
                    .any(|pending| pending.can_be_written())
        })
    }

    /// The edits of the scene that saving to the project does not cover, as steps to repeat in the
    /// editor.
    pub fn scene_differences(&self) -> Vec<Difference> {
        let version = self.document.present();
        let mut saved = Scene::clone(&version.saved);
        if version.is_project_file {
            saved.matrix = version.scene.matrix.clone();
        }
        differences(&saved, &version.scene)
    }

    /// Whether closing the scene would lose something. What is remembered for a Creator scene does
    /// not count.
    pub fn has_unsaved_work(&self) -> bool {
        self.editing.saving.is_unsaved || self.document.present().has_project_changes()
    }

    /// The file of ours that the scene came from, which saving writes.
    pub fn own_file(&self) -> Option<&PathBuf> {
        match &self.source {
            super::Source::File(path) if saving::is_ours(path) => Some(path),
            _ => None,
        }
    }

    /// The Creator scene or prefab that is open. Only its physics properties are ever written.
    pub fn creator_file(&self) -> Option<PathBuf> {
        match (&self.scene().origin, &self.source) {
            _ if self.own_file().is_some() => None,
            (_, super::Source::Untitled) => None,
            (Some(origin), _) => Some(origin.project.join(&origin.file)),
            (None, super::Source::File(path)) if is_scene_or_prefab(path) => {
                std::path::absolute(path).ok()
            }
            (None, _) => None,
        }
    }
}
