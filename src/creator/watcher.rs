//! Hearing when Creator, or any editor, saves a file.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
    sync::mpsc::{self, Receiver, RecvTimeoutError, Sender},
    thread,
    time::{Duration, Instant},
};

use notify::{
    Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher as _,
    event::{MetadataKind, ModifyKind},
};

use super::{
    assets::{SCRIPT_EXTENSIONS, has_extension, mounts_in, relative_name},
    project::real_path,
    settings::{ENGINE_JSON, PROJECT_JSON},
};
use crate::message::Message;

/// One save is many events. They are told together, once they have paused this long or gone on for
/// the longest.
const QUIET_PERIOD: Duration = Duration::from_millis(100);
const LONGEST_BATCH: Duration = Duration::from_millis(400);

/// Not the whole project, whose `library` and `temp` are large and busy.
const FOLDERS: [&str; 2] = ["assets", "settings"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ChangeKind {
    /// Creator's or ours.
    Scene,
    Prefab,
    Script,
    Settings,
    /// A picture, a `.meta`, a folder, or anything else under `assets`.
    Asset,
}

/// A file was written, made, renamed or removed.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Change {
    pub kind: ChangeKind,
    /// Relative to the project, with `/`. For a file watched alone, its name.
    pub file: String,
}

enum WatcherSignal {
    Event(Event),
    Stop,
}

/// Stops when it is dropped.
pub struct Watcher {
    batches: Receiver<BTreeSet<Change>>,
    signals: Sender<WatcherSignal>,
}

impl Watcher {
    /// Watches a project's folder, or one file. `wake` is called on another thread when there are
    /// changes to take.
    pub fn new(path: &Path, wake: impl Fn() + Send + 'static) -> Result<Self, Message> {
        let (signals, received_signals) = mpsc::channel();
        let (batch_sender, batches) = mpsc::channel();
        let failed = |cause: String| {
            msg!(
                "file-cannot-watch",
                file = path.display().to_string(),
                cause = cause
            )
        };
        let mut source = EventSource::new(real_path(path)?, signals.clone())
            .map_err(|error| failed(error.to_string()))?;
        let listen = move || {
            while let Some(batch) = source.next_batch(&received_signals) {
                let _ = batch_sender.send(batch);
                wake();
            }
        };
        thread::Builder::new()
            .name("watcher".into())
            .spawn(listen)
            .map_err(|error| failed(error.to_string()))?;
        Ok(Self { batches, signals })
    }

    /// Those since the last call, each once. It never waits.
    pub fn changes(&self) -> Vec<Change> {
        self.batches
            .try_iter()
            .flatten()
            .collect::<BTreeSet<_>>()
            .into_iter()
            .collect()
    }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        let _ = self.signals.send(WatcherSignal::Stop);
    }
}

/// Turns the system's events into batches of changes, on the watcher's thread.
struct EventSource {
    system: RecommendedWatcher,
    folder: PathBuf,
    /// Editors save by renaming, so one file is watched through its folder.
    only: Option<String>,
    /// The folders that extensions added to the assets when watching began.
    mounts: Vec<String>,
}

impl EventSource {
    fn new(path: PathBuf, signals: Sender<WatcherSignal>) -> notify::Result<Self> {
        let system = notify::recommended_watcher(move |event: notify::Result<Event>| {
            if let Ok(event) = event {
                let _ = signals.send(WatcherSignal::Event(event));
            }
        })?;
        let folder = if path.is_dir() {
            path.clone()
        } else {
            path.with_file_name("")
        };
        let only = relative_name(&folder, &path).filter(|name| !name.is_empty());
        let mounts = mounts_in(&folder).into_iter().map(|mount| mount.folder);
        let mut source = Self {
            mounts: mounts.collect(),
            system,
            folder,
            only,
        };
        source
            .system
            .watch(&source.folder, RecursiveMode::NonRecursive)?;
        for name in FOLDERS {
            source.watch_folder(name)?;
        }
        for name in source.mounts.clone() {
            source.watch_folder(&name)?;
        }
        Ok(source)
    }

    fn watch_folder(&mut self, name: &str) -> notify::Result<()> {
        let path = self.folder.join(name);
        if self.only.is_none() && path.is_dir() {
            self.system.watch(&path, RecursiveMode::Recursive)
        } else {
            Ok(())
        }
    }

    /// None when it is time to stop.
    fn next_batch(&mut self, signals: &Receiver<WatcherSignal>) -> Option<BTreeSet<Change>> {
        let mut batch = BTreeSet::new();
        while batch.is_empty() {
            let WatcherSignal::Event(event) = signals.recv().ok()? else {
                return None;
            };
            batch.extend(self.changes_in(&event));
        }
        let latest = Instant::now() + LONGEST_BATCH;
        while let Some(left) = latest.checked_duration_since(Instant::now()) {
            match signals.recv_timeout(left.min(QUIET_PERIOD)) {
                Ok(WatcherSignal::Event(event)) => batch.extend(self.changes_in(&event)),
                Err(RecvTimeoutError::Timeout) => break,
                Ok(WatcherSignal::Stop) | Err(RecvTimeoutError::Disconnected) => return None,
            }
        }
        Some(batch)
    }

    fn changes_in(&mut self, event: &Event) -> Vec<Change> {
        // Our own reading makes these.
        if matches!(
            event.kind,
            EventKind::Access(_)
                | EventKind::Modify(ModifyKind::Metadata(MetadataKind::AccessTime))
        ) {
            return Vec::new();
        }
        let mut files: Vec<_> = event
            .paths
            .iter()
            .filter_map(|path| relative_name(&self.folder, path))
            .collect();
        if matches!(
            event.kind,
            EventKind::Create(_) | EventKind::Modify(ModifyKind::Name(_))
        ) {
            // A folder that was replaced, as by a checkout, must be watched anew.
            for file in &files {
                if FOLDERS.contains(&file.as_str()) {
                    let _ = self.watch_folder(file);
                }
            }
        }
        if event.need_rescan() {
            // Events were lost, so anything may have changed.
            files.extend(self.only.clone());
            files.extend(FOLDERS.map(String::from));
        }
        let mut changes = Vec::new();
        for file in files {
            if let Some(kind) = self.kind_of(&file) {
                changes.push(Change { kind, file });
            }
        }
        changes
    }

    /// None for a file that does not matter.
    fn kind_of(&self, file: &str) -> Option<ChangeKind> {
        if let Some(only) = &self.only {
            return (only == file).then_some(kind_by_extension(file));
        }
        if file.is_empty() {
            return None;
        }
        // A folder on the way to a settings file counts as that file.
        let leads_to = |settings: &str| Path::new(settings).starts_with(file);
        if leads_to(PROJECT_JSON) || leads_to(ENGINE_JSON) {
            return Some(ChangeKind::Settings);
        }
        let is_hidden = file.contains("/.") || file.ends_with('~');
        let mut folders = self.mounts.iter().map(String::as_str).chain(["assets"]);
        if is_hidden || !folders.any(|folder| Path::new(file).starts_with(folder)) {
            return None;
        }
        Some(kind_by_extension(file))
    }
}

fn kind_by_extension(file: &str) -> ChangeKind {
    if has_extension(file, &["scene", "ron"]) {
        ChangeKind::Scene
    } else if has_extension(file, &["prefab"]) {
        ChangeKind::Prefab
    } else if has_extension(file, &SCRIPT_EXTENSIONS) {
        ChangeKind::Script
    } else {
        ChangeKind::Asset
    }
}
