//! Editing, saving and reloading the document.

mod building;
mod conflicts;
mod data_files;
mod file_writer;
mod node_change;
mod notes;
mod notes_file;
mod patch_saving;
mod project_saving;
#[cfg(test)]
mod random_tests;
mod recovery;
mod recovery_file;
mod reload;
#[cfg(test)]
mod reload_tests;
#[cfg(test)]
mod sample_level;
mod saving;
#[cfg(test)]
mod saving_tests;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};

pub use conflicts::Choice;
pub use node_change::NodeChange;
pub use project_saving::SaveReview;
pub use recovery::AbandonedWork;
pub(super) use saving::is_ours;
pub use saving::{SaveAnswer, SaveQuestion};

use self::{
    file_writer::FileWriter,
    notes_file::OpenNotes,
    project_saving::{ProjectSaving, ReviewOutcome},
    recovery::Recovery,
    reload::Reload,
    saving::Saving,
};
use super::{Ability, Event, Source, Workspace};
use crate::{
    creator::is_scene_or_prefab,
    message::Message,
    scene::{Difference, Scene, differences},
};

#[derive(Default)]
pub struct State {
    saving: Saving,
    project_saving: ProjectSaving,
    /// None unless a Creator scene is open, and its notes could be read.
    open_notes: Option<OpenNotes>,
    recovery: Recovery,
    reload: Reload,
    writer: FileWriter,
    /// The list of edits that were set aside is open, if there are any.
    shows_conflicts: bool,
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
    ShowConflicts(bool),
    Choose(Choice),
    /// These act on the selection.
    Duplicate,
    Delete,
    MakePrefab,
    SelectAll,
}

impl Command {
    /// What the open source has to allow.
    pub fn needs(&self) -> Option<Ability> {
        match self {
            Self::Save | Self::SaveToProject | Self::RevertProjectSave | Self::Choose(_) => {
                Some(Ability::Edit)
            }
            Self::SaveAs | Self::ForgetStrayHandlers | Self::Duplicate | Self::MakePrefab => {
                Some(Ability::Build)
            }
            // Probes can always be deleted, so it depends on what is selected.
            Self::Delete => None,
            // These follow a command that was allowed, or are not about the open scene.
            Self::ConfirmProjectSave(_)
            | Self::Answer(_)
            | Self::Recover
            | Self::DiscardRecovered
            | Self::RecoverLater
            | Self::ShowConflicts(_)
            | Self::SelectAll => None,
        }
    }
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

    pub(super) fn set_reload_failure(&mut self, failure: Option<Message>) {
        self.reload.failure = failure;
    }

    pub fn shows_conflicts(&self) -> bool {
        self.shows_conflicts
    }

    pub fn is_reloading(&self) -> bool {
        self.reload.is_reading()
    }

    /// The nodes that handlers are remembered for or probes were pinned to, but that the scene lacks.
    pub fn stray_handlers(&self) -> Vec<&str> {
        self.open_notes
            .as_ref()
            .map_or_else(Vec::new, OpenNotes::stray_nodes)
    }
}

pub(super) fn apply(workspace: &mut Workspace, command: Command) {
    if let Some(ability) = command.needs()
        && let Err(why) = workspace.allows(ability)
    {
        workspace.toast(why);
        return;
    }
    match command {
        Command::Save => saving::save(workspace),
        Command::SaveAs => saving::ask_where(workspace),
        Command::SaveToProject => project_saving::ask_to_save(workspace),
        Command::RevertProjectSave => project_saving::ask_to_revert(workspace),
        Command::ConfirmProjectSave(is_wanted) => {
            match project_saving::answer(workspace, is_wanted) {
                ReviewOutcome::Written => saving::finish_leaving(workspace),
                ReviewOutcome::NotWritten => workspace.editing.saving.cancel_leaving(),
                ReviewOutcome::AskedAgain => {}
            }
        }
        Command::Answer(answer) => saving::answer(workspace, answer),
        Command::Recover => recovery::restore(workspace),
        Command::DiscardRecovered => recovery::discard(workspace),
        Command::RecoverLater => recovery::postpone(workspace),
        Command::ForgetStrayHandlers => notes_file::forget_strays(workspace),
        Command::ShowConflicts(shows) => workspace.editing.shows_conflicts = shows,
        Command::Choose(choice) => conflicts::choose(workspace, choice),
        Command::Duplicate => workspace.duplicate_selection(),
        Command::Delete => workspace.delete_selection(),
        Command::MakePrefab => workspace.make_prefab(),
        Command::SelectAll => workspace.select_all(),
    }
}

pub(super) fn hear(workspace: &mut Workspace, event: Event) {
    match event {
        Event::Opened => {
            workspace.editing.saving = Saving::of(workspace);
            workspace.editing.project_saving = ProjectSaving::of(workspace);
            workspace.editing.reload = Reload::watching(workspace);
            workspace.editing.shows_conflicts = true;
            notes_file::open(workspace);
            back_up(workspace);
        }
        Event::Edited => back_up(workspace),
        Event::Restarted => {}
        Event::Tick(_) => {
            recovery::find_abandoned_once(workspace);
            reload::tick(workspace);
            // Only a drag or a spell of typing is worth waiting for.
            let writer = &workspace.editing.writer;
            if writer.is_holding_back() && !workspace.document.is_in_gesture() {
                writer.hurry();
            }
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

/// Brings the notes and the recovery copy in line with the document.
fn back_up(workspace: &mut Workspace) {
    workspace.document.has_unsaved_edits = saving::is_unsaved(workspace);
    if workspace.document.present().set_aside.is_empty() {
        workspace.editing.shows_conflicts = false;
    }
    notes_file::remember(workspace);
    recovery::update_copy(workspace);
}

impl Workspace {
    /// For when a panic has come between a change and its backing up.
    pub fn back_up(&mut self) {
        back_up(self);
    }

    /// Waits until the copy of the unsaved work is written, and gives its file. With none of this
    /// window's, it gives the one that is being offered.
    pub fn finish_recovery_copy(&self) -> Option<PathBuf> {
        self.editing.writer.flush();
        recovery::newest_copy(self).map(Path::to_owned)
    }

    /// Whether saving to the project would write anything.
    pub fn can_save_to_project(&self) -> bool {
        let Some(project) = self.project() else {
            return false;
        };
        if self.is_read_only() {
            return false;
        }
        *project.matrix() != self.scene().matrix
            || project
                .pending()
                .iter()
                .any(|pending| pending.can_be_written())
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
        self.document.is_modified()
    }

    /// The file of ours that the scene came from, which saving writes.
    pub fn own_file(&self) -> Option<&PathBuf> {
        match &self.source {
            Source::File(path) if is_ours(path) => Some(path),
            _ => None,
        }
    }

    /// The Creator scene or prefab that is open. Only its physics properties are ever written.
    pub fn creator_file(&self) -> Option<PathBuf> {
        if self.own_file().is_some() || matches!(self.source, Source::Untitled | Source::Moment(_))
        {
            return None;
        }
        if let Some(origin) = &self.scene().origin {
            return Some(origin.project.join(&origin.file));
        }
        match &self.source {
            Source::File(path) if is_scene_or_prefab(path) => std::path::absolute(path).ok(),
            _ => None,
        }
    }

    /// The file that holds the open scene, whether it is ours or Creator's.
    fn scene_file(&self) -> Option<PathBuf> {
        self.own_file().cloned().or_else(|| self.creator_file())
    }

    /// A source such as a stored recording is only looked at. Nothing is saved, backed up or
    /// reloaded for it, even if it names the Creator scene that it was made from.
    fn is_read_only(&self) -> bool {
        let has_no_files = self.run.attached().is_some() && self.project().is_none();
        has_no_files || self.allows(Ability::Edit).is_err()
    }
}
