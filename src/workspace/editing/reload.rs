//! Following the files on disk: when Creator or a text editor saves, the open scene takes on the
//! change.

use std::{
    mem,
    path::{Path, PathBuf},
    sync::mpsc::{Receiver, TryRecvError},
};

use super::{
    conflicts,
    notes::{self, without_notes},
    notes_file,
    saving::text_of,
};
use crate::{
    creator::{self, Change, ChangeKind, Opened, ProjectSave, Watcher},
    message::Message,
    rules::RuleSet,
    scene::{self, Scene},
    workspace::{
        Run, Source, Version, Workspace,
        fresh_files::{FreshFiles, Work},
        in_background,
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
    if is_revert {
        // The earlier states were changes to files that are gone.
        let present = workspace.document.present().clone();
        workspace.document.reset_to(present);
        read_now(workspace, true);
    } else if let Some(reloaded) = read_here(workspace) {
        restate_undo_history(workspace, &reloaded.opened, &save);
        adopt(workspace, reloaded, false);
    }
    workspace.editing.reload.last_save = Some(save);
}

/// Reloads without waiting for the watcher or for another thread.
pub fn read_now(workspace: &mut Workspace, changes_game: bool) {
    if let Some(reloaded) = read_here(workspace) {
        adopt(workspace, reloaded, changes_game);
    }
}

fn read_here(workspace: &mut Workspace) -> Option<Reloaded> {
    let outcome = Reloaded::read(&workspace.scene_file()?, workspace.own_file().is_some());
    workspace.editing.reload.failure = outcome.as_ref().err().cloned();
    outcome.ok()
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
    workspace.notices = reloaded.opened.notices();
    let Opened {
        mut scene, project, ..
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
    workspace.editing.reload.failure = None;
    // A text that is being tried would hide what the user has just saved.
    if changes_game {
        workspace.scripting.options.tried.clear();
    }

    let before = workspace.document.present().clone();
    let mut files = FreshFiles::new(Version::new(scene, project, before.is_project_file));
    let mut with_settings_of = |version: &Version| files.with_settings_of(&Work::of(version));
    let with_settings = with_settings_of(&before);
    let taken_over = if with_settings.version.saved == before.saved {
        workspace.document.change_every_state(|version| {
            let fresh = with_settings_of(version).version;
            version.project = fresh.project;
            version.set_aside.settings = fresh.set_aside.settings;
        });
        with_settings.taken_over
    } else {
        rebase(workspace, files)
    };
    workspace.follow_document(None);
    // With other nodes, following the document has begun the run again already.
    if changes_game && workspace.scene().nodes == before.scene.nodes {
        workspace.rerun(Run::run_again);
    }
    if changes_game || *workspace.scene() != *before.scene {
        workspace.toast(msg!("editing-reloaded"));
    }
    conflicts::tell_of_carrying(workspace, &before.set_aside, taken_over);
}

/// The rules that the files named before this reload.
fn rules_last_read(workspace: &Workspace) -> Option<RuleSet> {
    match &workspace.editing.saving.text_on_disk {
        Some(text) => scene::read(text, "").ok().map(|scene| scene.rules),
        None => workspace.project().map(|project| project.rules()),
    }
}

/// Makes the user's unsaved changes again on the new scene. Gives how many the files have made too.
fn rebase(workspace: &mut Workspace, mut files: FreshFiles) -> usize {
    let has_notes = workspace.creator_file().is_some();
    // Notes stay out of the merge, since they are kept even for nodes that the file no longer has.
    let mut carry = |state: &Version| {
        let mut work = Work::of(state);
        if has_notes {
            work.scene = without_notes(&state.scene).into();
        }
        files.with_work(&work)
    };
    let ours = workspace.document.present().clone();
    let carried = carry(&ours);
    let mut present = Scene::clone(&carried.version.scene);
    if has_notes {
        notes_file::carry_over(workspace, &ours.scene, &mut present);
    }
    let present = carried.version.with_scene(present);
    workspace.document.rebase(present, |state| {
        let version = carry(state).version;
        let mut scene = Scene::clone(&version.scene);
        if has_notes {
            notes::copy(&state.scene, &mut scene);
        }
        version.with_scene(scene)
    });
    carried.taken_over
}
