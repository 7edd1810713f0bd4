//! Following the files on disk: when Creator or a text editor saves, the open scene takes on the change.

use std::sync::mpsc;

use super::{
    merge::merge,
    notes::{Notes, without_notes},
    saving::text_of,
};
use crate::{
    creator::{self, Change, ChangeKind, Opened, Project, Watcher},
    message::Message,
    scene::{self, Applied, Scene},
    workspace::{Source, Workspace},
};

#[derive(Default)]
pub struct Reload {
    pub failure: Option<Message>,
    watchers: Vec<Watcher>,
    /// Heard, and not yet read.
    changes: Vec<Change>,
    reading: Option<Reading>,
}

struct Reading {
    /// A script, or a prefab that scripts may spawn, has changed, so the run begins again even if the scene is the same.
    changes_game: bool,
    outcome: mpsc::Receiver<Result<Fresh, Message>>,
}

struct Fresh {
    opened: Opened,
    /// Of a file of ours.
    text: Option<String>,
}

impl Reload {
    pub fn watching(workspace: &mut Workspace) -> Self {
        let root = workspace.project.as_ref().map(|project| project.root().to_owned());
        let file = workspace.own_file().cloned().or_else(|| workspace.creator_file().filter(|_| root.is_none()));
        let mut watchers = Vec::new();
        for path in root.into_iter().chain(file) {
            match Watcher::new(&path, || {}) {
                Ok(watcher) => watchers.push(watcher),
                Err(why) => workspace.notices.push(why),
            }
        }
        Self { watchers, ..Self::default() }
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
    reload.changes.extend(reload.watchers.iter().flat_map(Watcher::changes));
    match reload.reading.as_ref().map(|reading| (reading.outcome.try_recv(), reading.changes_game)) {
        Some((Err(mpsc::TryRecvError::Empty), _)) => {}
        Some((outcome, changes_game)) => {
            reload.reading = None;
            match outcome.unwrap_or_else(|_| Err(msg!("window-reader-failed", name = workspace.title()))) {
                Ok(fresh) => take_on(workspace, fresh, changes_game),
                Err(why) => workspace.editing.reload.failure = Some(why),
            }
        }
        None if reload.changes.is_empty() => {}
        None => begin_reading(workspace),
    }
}

fn begin_reading(workspace: &mut Workspace) {
    let changes = std::mem::take(&mut workspace.editing.reload.changes);
    let is_ours = workspace.own_file().is_some();
    let Some(path) = workspace.own_file().cloned().or_else(|| workspace.creator_file()) else { return };
    let read = move || {
        let text = is_ours.then(|| text_of(&path)).flatten();
        creator::open(&path).map(|opened| Fresh { opened, text })
    };
    let outcome = crate::workspace::in_background(read);
    let changes_game = changes.iter().any(|change| matches!(change.kind, ChangeKind::Prefab | ChangeKind::Script));
    workspace.editing.reload.reading = Some(Reading { changes_game, outcome });
}

fn take_on(workspace: &mut Workspace, fresh: Fresh, changes_game: bool) {
    let Fresh { opened: Opened { scene: mut theirs, project, warnings }, text } = fresh;
    let base = workspace.document.saved().clone();
    // Rules that the command line gave stay until the files name others.
    let known_text = std::mem::replace(&mut workspace.editing.saving.text_on_disk, text);
    let rules_on_disk = match known_text {
        Some(text) => scene::read(&text, "").ok().map(|scene| scene.rules),
        None => workspace.project.as_deref().map(Project::rules),
    };
    if rules_on_disk.is_none_or(|rules| rules == theirs.rules) {
        theirs.rules = base.rules;
    }
    if let (Source::InProject(old, _), Some(project)) = (&mut workspace.source, &project) {
        *old = project.clone();
    }
    workspace.project = project;
    workspace.notices = warnings.iter().map(creator::Warning::with_file).collect();
    workspace.editing.reload.failure = None;
    let before = workspace.document.scene().clone();
    if theirs != *base {
        rebase(workspace, &base, theirs);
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
fn rebase(workspace: &mut Workspace, base: &Scene, theirs: Scene) {
    let ours = workspace.document.scene().clone();
    let has_notes = workspace.creator_file().is_some();
    let merged = |state: &Scene| {
        let scene = if has_notes { merge(base, &without_notes(state), &theirs) } else { merge(base, state, &theirs) };
        scene.check().ok().map(|()| scene)
    };
    let carried = |state: &Scene| {
        let mut scene = merged(state)?;
        if has_notes {
            Notes::copy(state, &mut scene);
        }
        Some(scene)
    };
    let fitting = merged(&ours);
    let is_conflict = fitting.is_none();
    let mut present = fitting.unwrap_or_else(|| theirs.clone());
    match &mut workspace.editing.notebook {
        Some(notebook) => notebook.carry_over(&ours, &mut present),
        None if has_notes => Notes::copy(&ours, &mut present),
        None => {}
    }
    if is_conflict {
        workspace.document.rebase(theirs, Scene::clone(&ours), |_| None);
        workspace.document.change_to(present);
        workspace.document.end_gesture();
        workspace.toast(msg!("editing-reload-conflict"));
    } else {
        workspace.document.rebase(theirs.clone(), present, carried);
    }
}
