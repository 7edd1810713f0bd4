//! Reading a cocos2d-x project again when one of its sources is saved.

use std::sync::{
    Arc,
    mpsc::{Receiver, TryRecvError},
};

use super::{CodeWork, carry_over, first_part};
use crate::{
    cocos2dx::{Field, Project, is_of_project},
    creator::Watcher,
    message::Message,
    scene::Scene,
    workspace::{Dialog, Request, Workspace, in_background},
};

#[derive(Default)]
pub struct Watching {
    watcher: Option<Watcher>,
    /// A file has changed since reading last began.
    is_stale: bool,
    reading: Option<Receiver<Result<Option<Arc<Project>>, Message>>>,
}

impl Watching {
    pub fn is_reading(&self) -> bool {
        self.reading.is_some()
    }
}

/// Also for when the project has gained or lost folders.
pub fn begin(workspace: &mut Workspace) {
    let Some(work) = workspace.document.present().code.clone() else {
        return;
    };
    let project = &work.kinds.project;
    workspace.notices.clone_from(&project.unread);
    match Watcher::of_folders(&project.folders, is_of_project) {
        Ok(watcher) => workspace.code.watching.watcher = Some(watcher),
        Err(why) => workspace.notices.push(why),
    }
}

pub fn tick(workspace: &mut Workspace) {
    let Some(work) = workspace.document.present().code.clone() else {
        return;
    };
    let folder = &work.kinds.project.folder;
    let watching = &mut workspace.code.watching;
    watching.is_stale |= watching
        .watcher
        .as_ref()
        .is_some_and(|watcher| !watcher.changes().is_empty());
    let Some(reading) = &watching.reading else {
        if std::mem::take(&mut watching.is_stale) {
            let folder = folder.clone();
            watching.reading = Some(in_background(move || Project::find(&folder)));
        }
        return;
    };
    let name = folder.display().to_string();
    let outcome = match reading.try_recv() {
        Err(TryRecvError::Empty) => return,
        Err(TryRecvError::Disconnected) => Err(msg!("window-reader-failed", name = name)),
        Ok(outcome) => {
            outcome.and_then(|project| project.ok_or(msg!("code-no-project", path = name)))
        }
    };
    watching.reading = None;
    workspace
        .editing
        .set_reload_failure(outcome.as_ref().err().cloned());
    if let Ok(project) = outcome {
        adopt(workspace, &work, project);
    }
}

fn adopt(workspace: &mut Workspace, old: &CodeWork, project: Arc<Project>) {
    let before = &old.kinds.project;
    let engines =
        |project: &Project| Vec::from_iter(project.games.iter().map(|game| game.engine.clone()));
    if project.sources == before.sources
        && engines(&project) == engines(before)
        && project.folders == before.folders
    {
        return;
    }
    let has_other_folders = project.folders != before.folders;
    let parts = project.parts();
    let same_part = parts
        .iter()
        .find(|part| part.name == old.kinds.part.name)
        .cloned();
    let Some(part) = same_part.or_else(|| first_part(parts)) else {
        return;
    };
    // Rules that the command line gave stay.
    let rules = Some(old.kinds.rules).filter(|&rules| rules != old.kinds.game().engine.rules());
    let fresh = CodeWork::new(project, part, rules, old.typed.clone()).into_version();
    let present = workspace.document.present();
    // A patch that is applied can rename its kinds, which are named after their constants.
    let (version, lost) = if have_same_masks(&present.scene, &fresh.saved) {
        let mut scene = Scene::clone(&present.scene);
        scene.restore_masks(&present.saved.kinds);
        carry_over(&present.with_scene(scene), &fresh)
    } else {
        carry_over(present, &fresh)
    };
    if !lost.is_empty()
        && let Some(tuning) = workspace.tuning()
    {
        // The code no longer has the kinds, so the patch is the best record of the changes.
        let patch = tuning.patch.as_text(before);
        let notice = msg!("code-changes-lost", kinds = lost.join(", "), patch = patch);
        workspace.request(Request::Dialog(Dialog::Failure(notice)));
    }
    workspace.show_code(version);
    if has_other_folders {
        begin(workspace);
    }
    workspace.toast(msg!("editing-reloaded"));
}

/// Whatever the kinds are called, and in whatever order.
fn have_same_masks(one: &Scene, other: &Scene) -> bool {
    let [own, theirs] = [one, other].map(|scene| {
        let rows = scene.kinds.iter();
        let mut all =
            Vec::from_iter(rows.map(|row| Field::MASKS.map(|field| field.of_masks(row.masks))));
        all.sort_unstable();
        all
    });
    own == theirs
}
