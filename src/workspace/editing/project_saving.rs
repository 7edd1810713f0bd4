//! Saving to the project after one look at the diff, and putting the files back afterwards.
//!
//! The old and new contents of the last save are kept in the user's data folder. They are written
//! first, so a save that a crash has cut short can be reverted too.

use std::{
    fs,
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize};

use super::{file_writer, reload};
use crate::{
    creator::{ChangedLine, FileChange, ProjectSave, SaveFailure},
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

pub enum Answered {
    Written,
    NotWritten,
    AskedAgain,
}

fn last_save_file(workspace: &Workspace) -> Option<PathBuf> {
    Some(file_writer::file_for(
        &workspace.home.join("saves"),
        workspace.project()?.root(),
    ))
}

impl ProjectSaving {
    pub fn of(workspace: &Workspace) -> Self {
        Self {
            review: None,
            can_revert: last_save_file(workspace).is_some_and(|file| file.exists()),
        }
    }
}

pub fn ask_to_save(workspace: &mut Workspace) {
    // The dialog warns of handlers that fall silent, which must not be those of an earlier state.
    workspace.finish_findings();
    ask(workspace, false, None);
}

pub fn ask_to_revert(workspace: &mut Workspace) {
    ask(workspace, true, None);
}

/// Returns whether there is now something to answer.
fn ask(workspace: &mut Workspace, is_revert: bool, changed_on_disk: Option<String>) -> bool {
    match if is_revert {
        prepare_revert(workspace)
    } else {
        prepare_save(workspace)
    } {
        Ok(save) => {
            let diff = save
                .files
                .iter()
                .map(|change| (change.file.clone(), change.lines()))
                .collect();
            workspace.editing.project_saving.review = Some(SaveReview {
                save,
                diff,
                is_revert,
                changed_on_disk,
            });
            true
        }
        Err(why) => {
            workspace.editing.saving.stay();
            workspace.request(Request::Dialog(Dialog::Failure(why)));
            false
        }
    }
}

fn prepare_save(workspace: &Workspace) -> Result<ProjectSave, Message> {
    let project = workspace
        .project()
        .ok_or_else(|| msg!("saving-no-project"))?;
    let mut save = ProjectSave::prepare(project, &workspace.scene().matrix)?;
    if workspace.document.present().is_project_file {
        save.by_hand.extend(
            workspace
                .scene_differences()
                .into_iter()
                .map(|difference| difference.message),
        );
    }
    Ok(save)
}

fn prepare_revert(workspace: &Workspace) -> Result<ProjectSave, Message> {
    let (project, file) = workspace
        .project()
        .zip(last_save_file(workspace))
        .ok_or_else(|| msg!("saving-no-project"))?;
    let LastSave { files, .. } = file_writer::read(&file, VERSION)?;
    ProjectSave::reverting(project, files)
}

pub fn answer(workspace: &mut Workspace, is_wanted: bool) -> Answered {
    let review = workspace.editing.project_saving.review.take();
    let (Some(review), Some(last_save), true) = (review, last_save_file(workspace), is_wanted)
    else {
        return Answered::NotWritten;
    };
    if review.save.files.is_empty() {
        return Answered::Written;
    }
    let root = workspace
        .project()
        .map(|project| project.root().display().to_string())
        .unwrap_or_default();
    match write(&review.save, root, &last_save) {
        Ok(()) => {
            workspace.editing.project_saving.can_revert = true;
            let count = review.save.files.len();
            reload::after_saving(workspace, review.save, review.is_revert);
            workspace.toast(if review.is_revert {
                msg!("saving-reverted", count = count)
            } else {
                msg!("saving-saved", count = count)
            });
            Answered::Written
        }
        Err(SaveFailure::ChangedOnDisk(file)) => {
            if ask(workspace, review.is_revert, Some(file)) {
                Answered::AskedAgain
            } else {
                Answered::NotWritten
            }
        }
        Err(SaveFailure::Other(why)) => {
            workspace.request(Request::Dialog(Dialog::Failure(msg!(
                "saving-failed",
                cause = why
            ))));
            Answered::NotWritten
        }
    }
}

fn write(save: &ProjectSave, project: String, last_save: &Path) -> Result<(), SaveFailure> {
    let earlier = fs::read(last_save).ok();
    file_writer::write_now(
        last_save,
        &LastSave {
            version: VERSION,
            project,
            files: save.files.clone(),
        },
    )
    .map_err(SaveFailure::Other)?;
    save.write().inspect_err(|_| {
        // The earlier save is still the last. If this fails too, reverting finds nothing to put
        // back.
        let _ = scene::write_all_or_none(&[(last_save.to_owned(), earlier)]);
    })
}
