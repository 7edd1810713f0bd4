//! A copy of unsaved work that outlives a crash.
//!
//! Each window writes `recovery/N.ron` and holds a lock on `recovery/N.lock`. The system lets go of
//! the lock however the process ends, so a copy whose lock is free has been abandoned.

use std::{
    fs::{self, File, TryLockError},
    path::{Path, PathBuf},
    time::SystemTime,
};

use super::{
    conflicts,
    notes::without_notes,
    notes_file,
    recovery_file::{RecoveryFile, StoredSource},
};
use crate::{
    creator::{Opened, Project},
    message::Message,
    scene::Scene,
    workspace::{
        Command, SetAside, Source, Workspace,
        fresh_files::{Carried, FreshFiles, Work},
    },
};

/// Far more than there are windows and abandoned copies.
const MOST_SLOTS: u32 = 256;

/// One of the numbered files, which is this window's for as long as it holds the lock.
struct Slot {
    file: PathBuf,
    _lock: File,
}

pub struct AbandonedWork {
    pub source: Source,
    pub written: Option<SystemTime>,
    work: Work,
    slot: Slot,
}

#[derive(Default)]
pub struct Recovery {
    /// The newest is last.
    pub abandoned: Vec<AbandonedWork>,
    own_slot: Option<Slot>,
    has_looked_for_abandoned: bool,
}

fn source_of(workspace: &Workspace) -> StoredSource {
    if let Some(path) = workspace.scene_file() {
        let path = std::path::absolute(&path).unwrap_or(path);
        return StoredSource::File(path.display().to_string());
    }
    if let Source::Gallery(exhibit) = &workspace.source {
        return StoredSource::Gallery(exhibit.name.to_owned());
    }
    match workspace.tuning() {
        Some(tuning) => StoredSource::File(tuning.kinds.project.folder.display().to_string()),
        None => StoredSource::Untitled,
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
        let (source, work) = RecoveryFile::read(&slot.file)?;
        Ok(Self {
            source,
            written: fs::metadata(&slot.file)
                .and_then(|metadata| metadata.modified())
                .ok(),
            work,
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
    let from = source_of(workspace);
    let work = Work::of(workspace.document.present());
    writer.write(slot.file.clone(), move || RecoveryFile::of(from, &work));
}

pub fn newest_copy(workspace: &Workspace) -> Option<&Path> {
    let recovery = &workspace.editing.recovery;
    let offered = recovery.abandoned.last().map(|work| &work.slot);
    let slots = recovery.own_slot.iter().chain(offered);
    slots
        .map(|slot| slot.file.as_path())
        .find(|file| file.exists())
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
    let Some(abandoned) = workspace.editing.recovery.abandoned.pop() else {
        return;
    };
    let AbandonedWork {
        source,
        mut work,
        slot,
        ..
    } = abandoned;
    // One window holds one scene, so the other copies wait for the next launch.
    workspace.editing.recovery.abandoned.clear();
    workspace.apply(Command::CancelOpening);
    let opening = workspace.open_now(source);
    let restored = match &opening {
        Ok(()) => {
            // A cocos2d-x project's scene has the name of the part that was shown.
            workspace.narrow_to(&work.saved.name);
            redo_on_open_files(workspace, &mut work)
        }
        Err(why) => {
            open_untitled_in_project_of(workspace, &work.scene);
            workspace.notices.push(why.clone());
            let mut files = FreshFiles::new(workspace.document.present().clone());
            let mut restored = files.with_settings_of(&work);
            let mut scene = Scene::clone(&work.scene);
            restored
                .version
                .set_aside
                .try_again(&work.waiting, &work.saved, &mut scene);
            restored.version = restored.version.with_scene(scene);
            restored
        }
    };
    // The abandoned copy becomes this window's own, so the work is never without one. But it alone
    // knows the file that the work belongs to, so while that is away it waits for another launch.
    if opening.is_ok() {
        remove_copy(workspace);
        workspace.editing.writer.flush();
        workspace.editing.recovery.own_slot = Some(slot);
    }

    workspace.document.change_to(restored.version);
    workspace.document.end_gesture();
    workspace.follow_document(None);
    workspace.apply(Command::Play(false));
    conflicts::tell_of_carrying(workspace, &SetAside::default(), restored.taken_over);
}

fn redo_on_open_files(workspace: &mut Workspace, work: &mut Work) -> Carried {
    let open = workspace.document.present().clone();
    // Notes have a file of their own, and have come back from that if it could be read.
    let with_notes = match workspace.editing.open_notes {
        Some(_) => open.scene.clone(),
        None => work.scene.clone(),
    };
    let has_notes = workspace.creator_file().is_some();
    if has_notes {
        work.scene = without_notes(&work.scene).into();
    }
    let mut carried = FreshFiles::new(open).with_work(work);
    if has_notes {
        let mut scene = Scene::clone(&carried.version.scene);
        notes_file::carry_over(workspace, &with_notes, &mut scene);
        carried.version = carried.version.with_scene(scene);
    }
    carried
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
