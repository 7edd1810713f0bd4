//! Following the files on disk: when Creator or a text editor saves, the open scene takes on the
//! change.

use std::sync::mpsc;

use super::{
    notes::{Notes, without_notes},
    saving::text_of,
};
use crate::{
    creator::{self, Change, ChangeKind, Opened, ProjectSave, Watcher},
    message::Message,
    scene::{self, Applied, Scene},
    workspace::{Source, Version, Workspace, merge::merge, version::FreshFiles},
};

#[derive(Default)]
pub struct Reload {
    pub failure: Option<Message>,
    watchers: Vec<Watcher>,
    /// Heard, and not yet read.
    changes: Vec<Change>,
    reading: Option<Reading>,
    /// The watcher reports our own writing too, which is no reason to play the run again.
    last_save: Option<ProjectSave>,
}

struct Reading {
    /// A script, or a prefab that scripts may spawn, has changed, so the run begins again even if
    /// the scene is the same.
    changes_game: bool,
    outcome: mpsc::Receiver<Result<Reloaded, Message>>,
}

struct Reloaded {
    opened: Opened,
    /// Of a file of ours.
    text: Option<String>,
}

impl Reload {
    pub fn watching(workspace: &mut Workspace) -> Self {
        let root = workspace.project().map(|project| project.root().to_owned());
        let file = workspace
            .own_file()
            .cloned()
            .or_else(|| workspace.creator_file().filter(|_| root.is_none()));
        let mut watchers = Vec::new();
        for path in root.into_iter().chain(file) {
            match Watcher::new(&path, || {}) {
                Ok(watcher) => watchers.push(watcher),
                Err(why) => workspace.notices.push(why),
            }
        }
        Self {
            watchers,
            ..Self::default()
        }
    }

    pub fn is_reading(&self) -> bool {
        self.reading.is_some()
    }

    /// We have written the file, so what is being read from it is out of date.
    pub fn forget(&mut self) {
        (self.reading, self.failure) = (None, None);
    }
}

pub fn tick(workspace: &mut Workspace) {
    let reload = &mut workspace.editing.reload;
    reload
        .changes
        .extend(reload.watchers.iter().flat_map(Watcher::changes));
    match reload
        .reading
        .as_ref()
        .map(|reading| (reading.outcome.try_recv(), reading.changes_game))
    {
        Some((Err(mpsc::TryRecvError::Empty), _)) => {}
        Some((outcome, changes_game)) => {
            reload.reading = None;
            match outcome
                .unwrap_or_else(|_| Err(msg!("window-reader-failed", name = workspace.title())))
            {
                Ok(fresh) => take_on(workspace, fresh, changes_game),
                Err(why) => workspace.editing.reload.failure = Some(why),
            }
        }
        None if reload.changes.is_empty() => {}
        None => begin_reading(workspace),
    }
}

/// What reads the open file again, if there is one.
fn reader(
    workspace: &Workspace,
) -> Option<impl FnOnce() -> Result<Reloaded, Message> + Send + use<>> {
    let is_ours = workspace.own_file().is_some();
    let path = workspace
        .own_file()
        .cloned()
        .or_else(|| workspace.creator_file())?;
    Some(move || {
        let text = is_ours.then(|| text_of(&path)).flatten();
        creator::open(&path).map(|opened| Reloaded { opened, text })
    })
}

fn begin_reading(workspace: &mut Workspace) {
    let reload = &mut workspace.editing.reload;
    let mut changes = std::mem::take(&mut reload.changes);
    changes.retain(|change| {
        !reload
            .last_save
            .as_ref()
            .is_some_and(|save| save.is_last_to_write(&change.file))
    });
    if changes.is_empty() {
        return;
    }
    // Someone else has written, and may yet write the very bytes that we did.
    reload.last_save = None;
    let Some(read) = reader(workspace) else {
        return;
    };
    let outcome = crate::workspace::in_background(read);
    let changes_game = changes
        .iter()
        .any(|change| matches!(change.kind, ChangeKind::Prefab | ChangeKind::Script));
    workspace.editing.reload.reading = Some(Reading {
        changes_game,
        outcome,
    });
}

/// We have written the project's files. They are read at once, so that what was saved no longer
/// counts as unsaved.
pub fn after_saving(workspace: &mut Workspace, save: ProjectSave, is_revert: bool) {
    workspace.editing.reload.forget();
    match reader(workspace).map(|read| read()) {
        Some(Ok(fresh)) if is_revert => {
            // The earlier states were changes to files that are gone.
            workspace
                .document
                .rebase(workspace.document.present().clone(), |_| None);
            take_on(workspace, fresh, true);
        }
        Some(Ok(fresh)) => {
            let matrix = workspace.scene().matrix.clone();
            let is_project_file = workspace.document.present().is_project_file;
            let mut files = FreshFiles::new(Version::new(
                fresh.opened.scene.clone(),
                fresh.opened.project.clone(),
                is_project_file,
            ));
            workspace
                .document
                .change_every_state(|version| *version = files.restate(version, &save, &matrix));
            take_on(workspace, fresh, false);
        }
        Some(Err(why)) => workspace.editing.reload.failure = Some(why),
        None => {}
    }
    workspace.editing.reload.last_save = Some(save);
}

fn take_on(workspace: &mut Workspace, fresh: Reloaded, changes_game: bool) {
    let Reloaded {
        opened:
            Opened {
                scene: mut theirs,
                project,
                warnings,
            },
        text,
    } = fresh;
    // Rules that the command line gave stay until the files name others.
    let known_text = std::mem::replace(&mut workspace.editing.saving.text_on_disk, text);
    let rules_on_disk = match known_text {
        Some(text) => scene::read(&text, "").ok().map(|scene| scene.rules),
        None => workspace.project().map(|project| project.rules()),
    };
    if rules_on_disk.is_none_or(|rules| rules == theirs.rules) {
        theirs.rules = workspace.document.saved().rules;
    }
    if let (Source::InProject(old, _), Some(project)) = (&mut workspace.source, &project) {
        *old = project.clone();
    }
    workspace.notices = warnings.iter().map(creator::Warning::with_file).collect();
    workspace.editing.reload.failure = None;

    let before = workspace.document.scene().clone();
    let mut files = FreshFiles::new(Version::new(
        theirs,
        project,
        workspace.document.present().is_project_file,
    ));
    if files.with_changes_of(workspace.document.present()).saved == *workspace.document.saved() {
        workspace
            .document
            .change_every_state(|version| version.project = files.with_changes_of(version).project);
    } else {
        rebase(workspace, files);
    }
    workspace.follow_document(&Applied::default());
    if changes_game && workspace.scene().nodes == before.nodes {
        workspace.rerun(crate::workspace::Run::run_again);
    }
    if changes_game || *workspace.scene() != *before {
        workspace.toast(msg!("editing-reloaded"));
    }
}

/// Makes the user's unsaved changes again on the new scene.
fn rebase(workspace: &mut Workspace, mut files: FreshFiles) {
    let ours = workspace.document.present().clone();
    let has_notes = workspace.creator_file().is_some();
    let merged = |state: &Version, theirs: &Version| {
        let edited = if has_notes {
            &without_notes(&state.scene)
        } else {
            &*state.scene
        };
        let scene = merge(&state.saved, edited, &theirs.saved);
        scene.check().ok().map(|()| scene)
    };
    let theirs = files.with_changes_of(&ours);
    let fitting = merged(&ours, &theirs);
    let is_conflict = fitting.is_none();
    let mut present = fitting.unwrap_or_else(|| Scene::clone(&theirs.saved));
    match &mut workspace.editing.open_notes {
        Some(open_notes) => open_notes.carry_over(&ours.scene, &mut present),
        None if has_notes => Notes::copy(&ours.scene, &mut present),
        None => {}
    }
    if is_conflict {
        workspace
            .document
            .rebase(theirs.with_scene(Scene::clone(&ours.scene)), |_| None);
        workspace.document.change_to(theirs.with_scene(present));
        workspace.document.end_gesture();
        workspace.toast(msg!("editing-reload-conflict"));
        return;
    }
    workspace
        .document
        .rebase(theirs.with_scene(present), |state| {
            let theirs = files.with_changes_of(state);
            let mut scene = merged(state, &theirs)?;
            if has_notes {
                Notes::copy(&state.scene, &mut scene);
            }
            Some(theirs.with_scene(scene))
        });
}
