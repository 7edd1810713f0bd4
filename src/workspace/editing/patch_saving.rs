//! Saving the changes to a cocos2d-x project's masks as a patch file.

use std::path::{Path, PathBuf};

use super::{SaveQuestion, back_up, saving::leave_scene};
use crate::{
    scene::Output,
    workspace::{Dialog, Request, Workspace},
};

pub fn is_patch(path: &Path) -> bool {
    Output::Patch.is_named_by(path)
}

pub fn ask_where_patch(workspace: &mut Workspace) {
    if let Some(tuning) = workspace.tuning() {
        let suggestion = tuning.kinds.project.folder.join("masks.patch");
        workspace.editing.saving.question = Some(SaveQuestion::WherePatch(suggestion));
    }
}

/// Only patch files are ever written, which keeps us off every source.
pub fn save_patch_as(workspace: &mut Workspace, mut path: PathBuf) {
    if !is_patch(&path) {
        path.as_mut_os_string().push(".patch");
        // The file dialog has asked only about the name that was typed.
        if path.exists() {
            workspace.editing.saving.question = Some(SaveQuestion::Replace(path));
            return;
        }
    }
    write_patch(workspace, &path);
}

pub fn write_patch(workspace: &mut Workspace, path: &Path) {
    let Some(tuning) = workspace.tuning() else {
        return;
    };
    let folder = tuning.kinds.project.folder.clone();
    if let Err(why) = Output::Patch.write(path, tuning.patch.as_bytes(&tuning.kinds.project)) {
        workspace.editing.saving.cancel_leaving();
        workspace.request(Request::Dialog(Dialog::Failure(why)));
        return;
    }
    workspace.editing.saving.patched_kinds = Some(workspace.scene().kinds.clone());
    let file = path.strip_prefix(&folder).unwrap_or(path);
    workspace.toast(msg!("code-patch-saved", file = file.display().to_string()));
    back_up(workspace);
    leave_scene(workspace);
}
