//! A copy of unsaved work that outlives a crash.
//!
//! Each window writes `recovery/N.ron` and holds a lock on `recovery/N.lock`. The system lets go of
//! the lock however the process ends, so a copy whose lock is free has been abandoned.

use std::{
    fs::{self, File, TryLockError},
    path::{Path, PathBuf},
    time::SystemTime,
};

use serde::{Deserialize, Serialize};

use super::data_files;
use crate::{
    creator::{Changes, Opened, Project},
    message::Message,
    scene::{self, Applied, Scene},
    workspace::{Command, Source, Workspace, gallery, merge::merge},
};

/// Version 1 had no `changes`.
const VERSION: u32 = 2;
/// Far more than there are windows and abandoned copies.
const MOST_SLOTS: u32 = 256;

#[derive(Serialize, Deserialize)]
struct RecoveryFile {
    version: u32,
    from: StoredSource,
    /// As scene files: the work, and the scene that it began from.
    scene: String,
    saved: String,
    #[serde(default)]
    changes: Changes,
}

/// A [`Source`] as the file has it.
#[derive(Serialize, Deserialize)]
enum StoredSource {
    Untitled,
    File(String),
    Gallery(String),
}

/// One of the numbered files, which is this window's for as long as it holds the lock.
struct Slot {
    file: PathBuf,
    _lock: File,
}

pub struct AbandonedWork {
    pub source: Source,
    pub written: Option<SystemTime>,
    scene: Scene,
    saved: Scene,
    changes: Changes,
    slot: Slot,
}

#[derive(Default)]
pub struct Recovery {
    /// The newest is last.
    pub abandoned: Vec<AbandonedWork>,
    own_slot: Option<Slot>,
    has_looked_for_abandoned: bool,
}

impl StoredSource {
    fn of(workspace: &Workspace) -> Self {
        if let Some(path) = workspace.scene_file() {
            let path = std::path::absolute(&path).unwrap_or(path);
            return Self::File(path.display().to_string());
        }
        match &workspace.source {
            Source::Gallery(exhibit) => Self::Gallery(exhibit.name.to_owned()),
            _ if let Some(tuning) = workspace.tuning() => {
                Self::File(tuning.kinds.project.folder.display().to_string())
            }
            _ => Self::Untitled,
        }
    }

    fn into_source(self) -> Source {
        match self {
            Self::Untitled => Source::Untitled,
            Self::File(path) => Source::File(path.into()),
            Self::Gallery(name) => gallery::named(&name).map_or(Source::Untitled, Source::Gallery),
        }
    }
}

fn folder(home: &Path) -> PathBuf {
    home.join("recovery")
}

impl Slot {
    /// None if another window has it, or if it can't be made.
    fn take(file: PathBuf) -> Option<Self> {
        let lock_file = file.with_extension("lock");
        let lock = File::options()
            .create(true)
            .append(true)
            .read(true)
            .open(lock_file)
            .ok()?;
        match lock.try_lock() {
            Err(TryLockError::WouldBlock) => None,
            // Where the file system has no locks, keeping the work safe matters more than telling
            // windows apart.
            Ok(()) | Err(TryLockError::Error(_)) => Some(Self { file, _lock: lock }),
        }
    }

    fn all_files(home: &Path) -> impl Iterator<Item = PathBuf> + use<> {
        let folder = folder(home);
        (0..MOST_SLOTS).map(move |number| folder.join(format!("{number}.ron")))
    }

    fn take_unused(home: &Path) -> Option<Self> {
        fs::create_dir_all(folder(home)).ok()?;
        Self::all_files(home)
            .filter_map(Self::take)
            .find(|slot| !slot.file.exists())
    }
}

impl AbandonedWork {
    fn read(slot: Slot) -> Result<Self, Message> {
        let copy: RecoveryFile = data_files::read(&slot.file, VERSION)?;
        let name = slot.file.display().to_string();
        Ok(Self {
            source: copy.from.into_source(),
            written: fs::metadata(&slot.file)
                .and_then(|metadata| metadata.modified())
                .ok(),
            scene: scene::read(&copy.scene, &name)?,
            saved: scene::read(&copy.saved, &name)?,
            changes: copy.changes,
            slot,
        })
    }
}

/// Brings the copy in line with the document.
pub fn update_copy(workspace: &mut Workspace) {
    if workspace.is_read_only() || !workspace.has_unsaved_work() {
        remove_copy(workspace);
        return;
    }
    if workspace.editing.recovery.own_slot.is_none() {
        workspace.editing.recovery.own_slot = Slot::take_unused(&workspace.home);
    }
    let writer = &workspace.editing.writer;
    let Some(slot) = &workspace.editing.recovery.own_slot else {
        let folder = folder(&workspace.home).display().to_string();
        writer.report_failure(msg!("editing-folder-unwritable", folder = folder));
        return;
    };
    let from = StoredSource::of(workspace);
    let scene = workspace.document.scene().clone();
    let saved = workspace.document.saved().clone();
    let changes = workspace.document.present().changes().clone();
    writer.write(slot.file.clone(), move || RecoveryFile {
        version: VERSION,
        from,
        scene: scene::write(&scene),
        saved: scene::write(&saved),
        changes,
    });
}

pub fn remove_copy(workspace: &Workspace) {
    if let Some(slot) = &workspace.editing.recovery.own_slot {
        workspace.editing.writer.remove(slot.file.clone());
    }
}

/// Only the first call of a launch looks.
pub fn find_abandoned_once(workspace: &mut Workspace) {
    let recovery = &mut workspace.editing.recovery;
    if recovery.has_looked_for_abandoned {
        return;
    }
    recovery.has_looked_for_abandoned = true;
    let own_file = recovery.own_slot.as_ref().map(|slot| slot.file.clone());
    for file in Slot::all_files(&workspace.home) {
        if !file.exists() || own_file.as_ref() == Some(&file) {
            continue;
        }
        let Some(slot) = Slot::take(file) else {
            continue;
        };
        match AbandonedWork::read(slot) {
            Ok(work) => workspace.editing.recovery.abandoned.push(work),
            Err(why) => workspace.toast(msg!("editing-cannot-recover", cause = why)),
        }
    }
    workspace
        .editing
        .recovery
        .abandoned
        .sort_by_key(|work| work.written);
}

/// Opens the work's file as it is now, and makes the same changes to it, as one step of undo.
pub fn restore(workspace: &mut Workspace) {
    let Some(work) = workspace.editing.recovery.abandoned.pop() else {
        return;
    };
    // One window holds one scene, so the other copies wait for the next launch.
    workspace.editing.recovery.abandoned.clear();
    workspace.apply(Command::CancelOpening);
    let restored = match workspace.open_now(work.source) {
        Ok(()) => {
            // A cocos2d-x project's scene has the name of the part that was shown.
            workspace.narrow_to(&work.saved.name);
            let version = workspace.document.present().with_changes(work.changes);
            let merged = merge(&work.saved, &work.scene, &version.saved);
            if merged.check().is_ok() {
                version.after_edit(merged)
            } else {
                version.after_edit(work.scene)
            }
        }
        Err(why) => {
            open_untitled_in_project_of(workspace, &work.scene);
            workspace.notices.push(why);
            let version = workspace.document.present().with_changes(work.changes);
            version.with_scene(work.scene)
        }
    };
    // The abandoned copy becomes this window's own, so the work is never without one.
    remove_copy(workspace);
    workspace.editing.writer.flush();
    workspace.editing.recovery.own_slot = Some(work.slot);

    workspace.document.change_to(restored);
    workspace.document.end_gesture();
    workspace.follow_document(&Applied::default());
    workspace.apply(Command::Play(false));
}

/// For work whose file can no longer be opened. Its project may still be there.
fn open_untitled_in_project_of(workspace: &mut Workspace, scene: &Scene) {
    let origin = scene.origin.as_ref();
    let project = origin.and_then(|origin| Project::find(&origin.project).ok());
    let opened = Opened {
        scene: Scene::default(),
        project,
        warnings: Vec::new(),
    };
    workspace.adopt(Source::Untitled, opened.into());
}

pub fn discard(workspace: &mut Workspace) {
    if let Some(work) = workspace.editing.recovery.abandoned.pop() {
        workspace.editing.writer.remove(work.slot.file.clone());
        // The file has to be gone before its lock is let go.
        workspace.editing.writer.flush();
    }
}

/// The copy stays on disk, for the next launch to offer.
pub fn postpone(workspace: &mut Workspace) {
    workspace.editing.recovery.abandoned.pop();
}
