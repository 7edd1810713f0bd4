//! Following the files on disk: when Creator or a text editor saves, the open scene takes on the
//! change.

use std::{
    mem,
    path::{Path, PathBuf},
    sync::mpsc::{Receiver, TryRecvError},
};

use super::{
    notes::{Notes, without_notes},
    saving::text_of,
};
use crate::{
    creator::{self, Change, ChangeKind, Opened, ProjectSave, Watcher},
    message::Message,
    rules::RuleSet,
    scene::{self, Applied, Scene},
    workspace::{
        Run, Source, Version, Workspace, in_background, merge::merge, version::FreshFiles,
    },
};

#[derive(Default)]
pub struct Reload {
    pub failure: Option<Message>,
    watchers: Vec<Watcher>,
    /// Reported by the watchers, and not yet read.
    unread_changes: Vec<Change>,
    reading: Option<BackgroundRead>,
    /// The watcher reports our own writing too, which is no reason to play the run again.
    last_save: Option<ProjectSave>,
}

struct BackgroundRead {
    /// A script, or a prefab that scripts may spawn, has changed, so the run begins again even if
    /// the scene is the same.
    changes_game: bool,
    outcome: Receiver<Result<Reloaded, Message>>,
}

struct Reloaded {
    opened: Opened,
    /// Of a file of ours.
    text: Option<String>,
}

impl Reloaded {
    fn read(path: &Path, is_ours: bool) -> Result<Self, Message> {
        let text = if is_ours { text_of(path) } else { None };
        Ok(Self {
            opened: creator::open(path)?,
            text,
        })
    }
}

impl Reload {
    pub fn watching(workspace: &mut Workspace) -> Self {
        let mut reload = Self::default();
        for path in paths_to_watch(workspace) {
            match Watcher::new(&path, || {}) {
                Ok(watcher) => reload.watchers.push(watcher),
                Err(why) => workspace.notices.push(why),
            }
        }
        reload
    }

    pub fn is_reading(&self) -> bool {
        self.reading.is_some()
    }

    /// We have written the file, so what is being read from it is out of date.
    pub fn cancel_reading(&mut self) {
        self.reading = None;
        self.failure = None;
    }
}

fn paths_to_watch(workspace: &Workspace) -> Vec<PathBuf> {
    let mut paths = Vec::new();
    if workspace.is_read_only() {
        return paths;
    }
    if let Some(project) = workspace.project() {
        // That covers a Creator scene, but a file of ours may be anywhere.
        paths.push(project.root().to_owned());
        paths.extend(workspace.own_file().cloned());
    } else {
        paths.extend(workspace.scene_file());
    }
    paths
}

pub fn tick(workspace: &mut Workspace) {
    let reload = &mut workspace.editing.reload;
    for watcher in &reload.watchers {
        reload.unread_changes.extend(watcher.changes());
    }
    let Some(reading) = &reload.reading else {
        begin_reading(workspace);
        return;
    };
    let changes_game = reading.changes_game;
    let outcome = match reading.outcome.try_recv() {
        Ok(outcome) => outcome,
        Err(TryRecvError::Empty) => return,
        Err(TryRecvError::Disconnected) => Err(msg!(
            "window-reader-failed",
            name = workspace.document_title()
        )),
    };
    workspace.editing.reload.reading = None;
    match outcome {
        Ok(reloaded) => adopt(workspace, reloaded, changes_game),
        Err(why) => workspace.editing.reload.failure = Some(why),
    }
}

/// Does nothing unless someone else has changed a file.
fn begin_reading(workspace: &mut Workspace) {
    let reload = &mut workspace.editing.reload;
    let mut changes = mem::take(&mut reload.unread_changes);
    if let Some(save) = &reload.last_save {
        changes.retain(|change| !save.is_last_to_write(&change.file));
    }
    if changes.is_empty() {
        return;
    }
    // Someone else has written, and may yet write the very bytes that we did.
    reload.last_save = None;
    let Some(path) = workspace.scene_file() else {
        return;
    };
    let is_ours = workspace.own_file().is_some();
    let is_of_game =
        |change: &Change| matches!(change.kind, ChangeKind::Prefab | ChangeKind::Script);
    workspace.editing.reload.reading = Some(BackgroundRead {
        changes_game: changes.iter().any(is_of_game),
        outcome: in_background(move || Reloaded::read(&path, is_ours)),
    });
}

/// We have written the project's files. They are read at once, so that what was saved no longer
/// counts as unsaved.
pub fn after_saving(workspace: &mut Workspace, save: ProjectSave, is_revert: bool) {
    workspace.editing.reload.cancel_reading();
    if let Some(path) = workspace.scene_file() {
        match Reloaded::read(&path, workspace.own_file().is_some()) {
            Ok(reloaded) => {
                if is_revert {
                    // The earlier states were changes to files that are gone.
                    workspace
                        .document
                        .reset_to(workspace.document.present().clone());
                } else {
                    restate_undo_history(workspace, &reloaded.opened, &save);
                }
                let changes_game = is_revert;
                adopt(workspace, reloaded, changes_game);
            }
            Err(why) => workspace.editing.reload.failure = Some(why),
        }
    }
    workspace.editing.reload.last_save = Some(save);
}

/// Tells every state as changes to the files that were just saved, so that undo goes past the save.
fn restate_undo_history(workspace: &mut Workspace, opened: &Opened, save: &ProjectSave) {
    let matrix = workspace.scene().matrix.clone();
    let is_project_file = workspace.document.present().is_project_file;
    let on_disk = Version::new(
        opened.scene.clone(),
        opened.project.clone(),
        is_project_file,
    );
    let mut files = FreshFiles::new(on_disk);
    workspace
        .document
        .change_every_state(|version| *version = files.restate(version, save, &matrix));
}

/// Makes the files as they are now the base of the user's work.
fn adopt(workspace: &mut Workspace, reloaded: Reloaded, changes_game: bool) {
    let Opened {
        mut scene,
        project,
        warnings,
    } = reloaded.opened;
    // Rules that the command line gave stay until the files name others.
    if rules_last_read(workspace).is_none_or(|rules| rules == scene.rules) {
        scene.rules = workspace.document.saved().rules;
    }
    workspace.editing.saving.text_on_disk = reloaded.text;
    if let Source::InProject(old_project, _) = &mut workspace.source
        && let Some(project) = &project
    {
        *old_project = project.clone();
    }
    workspace.notices = warnings.iter().map(creator::Warning::with_file).collect();
    workspace.editing.reload.failure = None;
    // A text that is being tried would hide what the user has just saved.
    if changes_game {
        workspace.scripting.options.tried.clear();
    }

    let before = workspace.document.present().clone();
    let mut files = FreshFiles::new(Version::new(scene, project, before.is_project_file));
    let is_scene_unchanged = files.with_changes_of(&before).saved == before.saved;
    if is_scene_unchanged {
        workspace
            .document
            .change_every_state(|version| version.project = files.with_changes_of(version).project);
    } else {
        rebase(workspace, files);
    }
    workspace.follow_document(&Applied::default());
    // With other nodes, following the document has begun the run again already.
    if changes_game && workspace.scene().nodes == before.scene.nodes {
        workspace.rerun(Run::run_again);
    }
    if changes_game || *workspace.scene() != *before.scene {
        workspace.toast(msg!("editing-reloaded"));
    }
}

/// The rules that the files named before this reload.
fn rules_last_read(workspace: &Workspace) -> Option<RuleSet> {
    match &workspace.editing.saving.text_on_disk {
        Some(text) => scene::read(text, "").ok().map(|scene| scene.rules),
        None => workspace.project().map(|project| project.rules()),
    }
}

/// Makes the user's unsaved changes again on the new scene.
fn rebase(workspace: &mut Workspace, mut files: FreshFiles) {
    let ours = workspace.document.present().clone();
    let theirs = files.with_changes_of(&ours);
    let has_notes = workspace.creator_file().is_some();
    let merged = merge_without_notes(&ours, &theirs, has_notes);
    let is_conflict = merged.is_none();
    let mut present = merged.unwrap_or_else(|| Scene::clone(&theirs.saved));
    if let Some(open_notes) = &mut workspace.editing.open_notes {
        open_notes.carry_over(&ours.scene, &mut present);
    } else if has_notes {
        Notes::copy(&ours.scene, &mut present);
    }

    if is_conflict {
        // The file has its way, and the user's scene is one undo back.
        workspace
            .document
            .reset_to(theirs.with_scene(Scene::clone(&ours.scene)));
        workspace.document.change_to(theirs.with_scene(present));
        workspace.document.end_gesture();
        workspace.toast(msg!("editing-reload-conflict"));
        return;
    }
    let carry_over = |earlier: &Version| {
        let theirs = files.with_changes_of(earlier);
        let mut scene = merge_without_notes(earlier, &theirs, has_notes)?;
        if has_notes {
            Notes::copy(&earlier.scene, &mut scene);
        }
        Some(theirs.with_scene(scene))
    };
    workspace
        .document
        .rebase(theirs.with_scene(present), carry_over);
}

/// None if the result is no valid scene. Notes stay out of it, since they may name nodes that the
/// file no longer has.
fn merge_without_notes(ours: &Version, theirs: &Version, has_notes: bool) -> Option<Scene> {
    let scene = if has_notes {
        merge(&ours.saved, &without_notes(&ours.scene), &theirs.saved)
    } else {
        merge(&ours.saved, &ours.scene, &theirs.saved)
    };
    scene.check().ok()?;
    Some(scene)
}
