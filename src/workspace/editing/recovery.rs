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

use super::file_writer;
use crate::{
    creator::{Changes, Opened, Project},
    message::Message,
    scene::{self, Scene},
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

#[derive(Serialize, Deserialize)]
enum StoredSource {
    Untitled,
    File(String),
    Gallery(String),
}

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
    own: Option<Slot>,
    has_looked: bool,
}

impl Slot {
    /// None if another window has it, or if it can't be made.
    fn take(file: PathBuf) -> Option<Self> {
        let lock = File::options()
            .create(true)
            .append(true)
            .read(true)
            .open(file.with_extension("lock"))
            .ok()?;
        // Where the file system has no locks, keeping the work safe matters more than telling
        // windows apart.
        (!matches!(lock.try_lock(), Err(TryLockError::WouldBlock)))
            .then_some(Self { file, _lock: lock })
    }

    fn files(home: &Path) -> impl Iterator<Item = PathBuf> {
        (0..MOST_SLOTS).map(move |number| home.join("recovery").join(format!("{number}.ron")))
    }

    fn unused(home: &Path) -> Option<Self> {
        fs::create_dir_all(home.join("recovery")).ok()?;
        Self::files(home)
            .filter_map(Self::take)
            .find(|slot| !slot.file.exists())
    }
}

/// Brings the copy in line with the document.
pub fn keep(workspace: &mut Workspace) {
    if !workspace.has_unsaved_work() {
        return clear(workspace);
    }
    let from = match (
        workspace
            .own_file()
            .cloned()
            .or_else(|| workspace.creator_file()),
        &workspace.source,
    ) {
        (Some(path), _) => StoredSource::File(
            std::path::absolute(&path)
                .unwrap_or(path)
                .display()
                .to_string(),
        ),
        (None, Source::Gallery(exhibit)) => StoredSource::Gallery(exhibit.name.to_owned()),
        (None, _) => StoredSource::Untitled,
    };
    let state = &mut workspace.editing;
    state.recovery.own = state
        .recovery
        .own
        .take()
        .or_else(|| Slot::unused(&workspace.home));
    let Some(slot) = &state.recovery.own else {
        let folder = workspace.home.join("recovery").display().to_string();
        return state
            .writer
            .complain(msg!("editing-folder-unwritable", folder = folder));
    };
    let (scene, saved) = (
        workspace.document.scene().clone(),
        workspace.document.saved().clone(),
    );
    let changes = workspace.document.present().changes().clone();
    let copy = move || RecoveryFile {
        version: VERSION,
        from,
        scene: scene::write(&scene),
        saved: scene::write(&saved),
        changes,
    };
    state.writer.write(slot.file.clone(), copy);
}

pub fn clear(workspace: &mut Workspace) {
    if let Some(slot) = &workspace.editing.recovery.own {
        workspace.editing.writer.remove(slot.file.clone());
    }
}

pub fn look_once(workspace: &mut Workspace) {
    if std::mem::replace(&mut workspace.editing.recovery.has_looked, true) {
        return;
    }
    let own = workspace
        .editing
        .recovery
        .own
        .as_ref()
        .map(|slot| slot.file.clone());
    let files =
        Slot::files(&workspace.home).filter(|file| file.exists() && Some(file) != own.as_ref());
    for slot in files.filter_map(Slot::take).collect::<Vec<_>>() {
        match AbandonedWork::read(slot) {
            Ok(found) => workspace.editing.recovery.abandoned.push(found),
            Err(why) => workspace.toast(msg!("editing-cannot-recover", cause = why)),
        }
    }
    workspace
        .editing
        .recovery
        .abandoned
        .sort_by_key(|found| found.written);
}

impl AbandonedWork {
    fn read(slot: Slot) -> Result<Self, Message> {
        let (copy, name): (RecoveryFile, _) = (
            file_writer::read(&slot.file, VERSION)?,
            slot.file.display().to_string(),
        );
        let source = match copy.from {
            StoredSource::Untitled => Source::Untitled,
            StoredSource::File(path) => Source::File(path.into()),
            StoredSource::Gallery(name) => {
                gallery::named(&name).map_or(Source::Untitled, Source::Gallery)
            }
        };
        let written = fs::metadata(&slot.file)
            .and_then(|about| about.modified())
            .ok();
        let (scene, saved) = (
            scene::read(&copy.scene, &name)?,
            scene::read(&copy.saved, &name)?,
        );
        Ok(Self {
            source,
            written,
            scene,
            saved,
            changes: copy.changes,
            slot,
        })
    }
}

/// Opens the work's file as it is now, and makes the same changes to it, as one step of undo.
pub fn restore(workspace: &mut Workspace) {
    // One window holds one scene, so the other copies wait for the next launch.
    let Some(work) = std::mem::take(&mut workspace.editing.recovery.abandoned).pop() else {
        return;
    };
    let AbandonedWork {
        source,
        scene,
        saved,
        changes,
        slot,
        ..
    } = work;
    workspace.apply(Command::CancelOpening);
    let restored = match workspace.open_now(source) {
        Ok(()) => {
            let version = workspace.document.present().with_changes(changes);
            let merged = merge(&saved, &scene, &version.saved);
            version.after_edit(if merged.check().is_ok() {
                merged
            } else {
                scene
            })
        }
        Err(why) => {
            let project = scene
                .origin
                .as_ref()
                .and_then(|origin| Project::find(&origin.project).ok());
            workspace.adopt(
                Source::Untitled,
                (
                    Opened {
                        scene: Scene::default(),
                        project,
                        warnings: Vec::new(),
                    },
                    None,
                ),
            );
            workspace.notices.push(why);
            workspace
                .document
                .present()
                .with_changes(changes)
                .with_scene(scene)
        }
    };
    clear(workspace);
    workspace.editing.writer.flush();
    workspace.editing.recovery.own = Some(slot);
    workspace.document.change_to(restored);
    workspace.document.end_gesture();
    workspace.follow_document(&Default::default());
    workspace.apply(Command::Play(false));
}

pub fn discard(workspace: &mut Workspace) {
    if let Some(work) = workspace.editing.recovery.abandoned.pop() {
        workspace.editing.writer.remove(work.slot.file.clone());
        workspace.editing.writer.flush();
    }
}
