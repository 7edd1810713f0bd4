//! Saving to the project after one look at the diff, and putting the files back afterwards.
//!
//! The old and new contents of the last save are kept in the user's data folder. They are written
//! first, so a save that a crash has cut short can be reverted too.

use std::{fs, path::PathBuf};

use serde::{Deserialize, Serialize};

use super::{data_files, reload};
use crate::{
    creator::{ChangedLine, FileChange, Project, ProjectSave, SaveFailure},
    message::Message,
    scene,
    workspace::{Dialog, Request, Workspace},
};

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct LastSave {
    version: u32,
    /// For whoever looks into the folder.
    project: String,
    files: Vec<FileChange>,
}

#[derive(Default)]
pub struct ProjectSaving {
    pub review: Option<SaveReview>,
    pub can_revert: bool,
}

pub struct SaveReview {
    pub save: ProjectSave,
    /// Each file, with its lines that go or come.
    pub diff: Vec<(String, Vec<ChangedLine>)>,
    pub is_revert: bool,
    /// A file that changed on disk while the user was looking at an earlier diff.
    pub changed_on_disk: Option<String>,
}

pub enum ReviewOutcome {
    Written,
    NotWritten,
    AskedAgain,
}

impl ProjectSaving {
    pub fn of(workspace: &Workspace) -> Self {
        let has_last_save = workspace
            .project()
            .is_some_and(|project| last_save_file(workspace, project).exists());
        Self {
            review: None,
            can_revert: has_last_save && !workspace.is_read_only(),
        }
    }
}

fn last_save_file(workspace: &Workspace, project: &Project) -> PathBuf {
    data_files::file_for(&workspace.home.join("saves"), project.root())
}

pub fn ask_to_save(workspace: &mut Workspace) {
    // The dialog warns of handlers that fall silent, which must not be those of an earlier state.
    workspace.finish_findings();
    let review = prepare_review(workspace, false);
    show_review(workspace, review);
}

pub fn ask_to_revert(workspace: &mut Workspace) {
    let review = prepare_review(workspace, true);
    show_review(workspace, review);
}

fn prepare_review(workspace: &Workspace, is_revert: bool) -> Result<SaveReview, Message> {
    let Some(project) = workspace.project() else {
        return Err(msg!("saving-no-project"));
    };
    let save = if is_revert {
        let last_save: LastSave = data_files::read(&last_save_file(workspace, project), VERSION)?;
        ProjectSave::reverting(project, last_save.files)?
    } else {
        let mut save = ProjectSave::prepare(project, &workspace.scene().matrix)?;
        if workspace.document.present().is_project_file {
            for difference in workspace.scene_differences() {
                save.by_hand.push(difference.message);
            }
        }
        save
    };
    let diff = save
        .files
        .iter()
        .map(|change| (change.file.clone(), change.lines()))
        .collect();
    Ok(SaveReview {
        save,
        diff,
        is_revert,
        changed_on_disk: None,
    })
}

/// Or, if there could be none, says why.
fn show_review(workspace: &mut Workspace, review: Result<SaveReview, Message>) {
    match review {
        Ok(review) => workspace.editing.project_saving.review = Some(review),
        Err(why) => {
            workspace.editing.saving.cancel_leaving();
            workspace.request(Request::Dialog(Dialog::Failure(why)));
        }
    }
}

pub fn answer(workspace: &mut Workspace, is_wanted: bool) -> ReviewOutcome {
    let review = workspace.editing.project_saving.review.take();
    let (Some(review), Some(project)) = (review, workspace.project()) else {
        return ReviewOutcome::NotWritten;
    };
    if !is_wanted {
        return ReviewOutcome::NotWritten;
    }
    if review.save.files.is_empty() {
        return ReviewOutcome::Written;
    }
    match write(workspace, project, &review.save) {
        Ok(()) => {
            workspace.editing.project_saving.can_revert = true;
            let count = review.save.files.len();
            reload::after_saving(workspace, review.save, review.is_revert);
            if review.is_revert {
                workspace.toast(msg!("saving-reverted", count = count));
            } else {
                workspace.toast(msg!("saving-saved", count = count));
            }
            ReviewOutcome::Written
        }
        Err(SaveFailure::ChangedOnDisk(file)) => ask_again(workspace, review.is_revert, file),
        Err(SaveFailure::Other(why)) => {
            let failure = msg!("saving-failed", cause = why);
            workspace.request(Request::Dialog(Dialog::Failure(failure)));
            ReviewOutcome::NotWritten
        }
    }
}

/// With the diff for the files as they are now.
fn ask_again(workspace: &mut Workspace, is_revert: bool, changed_file: String) -> ReviewOutcome {
    let review = prepare_review(workspace, is_revert);
    show_review(workspace, review);
    match &mut workspace.editing.project_saving.review {
        Some(review) => {
            review.changed_on_disk = Some(changed_file);
            ReviewOutcome::AskedAgain
        }
        None => ReviewOutcome::NotWritten,
    }
}

fn write(workspace: &Workspace, project: &Project, save: &ProjectSave) -> Result<(), SaveFailure> {
    let file = last_save_file(workspace, project);
    let earlier_save = fs::read(&file).ok();
    let last_save = LastSave {
        version: VERSION,
        project: project.root().display().to_string(),
        files: save.files.clone(),
    };
    data_files::write_exactly(&file, &last_save).map_err(SaveFailure::Other)?;
    let written = save.write();
    if written.is_err() {
        // The earlier save is still the last. If this fails too, reverting finds nothing to put
        // back.
        let _ = scene::write_all_or_none(&[(file, earlier_save)]);
    }
    written
}
