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
use crate::{message::Message, scene::file_name};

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
        let real = real_path(path)?;
        Self::start(path, wake, |signals| EventSource::new(real, signals))
    }

    /// Watches these folders without those inside them, for the files whose names `matters` accepts.
    pub fn of_folders(
        folders: &BTreeSet<PathBuf>,
        matters: fn(&str) -> bool,
    ) -> Result<Self, Message> {
        // The first in order is above all the others.
        let root = folders.first().cloned().unwrap_or_default();
        Self::start(
            &root,
            || {},
            |signals| {
                let mut source = EventSource::idle(root.clone(), signals)?;
                source.matters = Some(matters);
                for folder in folders {
                    source.system.watch(folder, RecursiveMode::NonRecursive)?;
                }
                Ok(source)
            },
        )
    }

    fn start(
        path: &Path,
        wake: impl Fn() + Send + 'static,
        source: impl FnOnce(Sender<WatcherSignal>) -> notify::Result<EventSource>,
    ) -> Result<Self, Message> {
        let (signals, received_signals) = mpsc::channel();
        let (batch_sender, batches) = mpsc::channel();
        let failed = |cause: String| {
            msg!(
                "file-cannot-watch",
                file = path.display().to_string(),
                cause = cause
            )
        };
        let mut source = source(signals.clone()).map_err(|error| failed(error.to_string()))?;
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
    /// For a project that is not Creator's, which files matter, by their names.
    matters: Option<fn(&str) -> bool>,
}

impl EventSource {
    /// It watches nothing yet.
    fn idle(folder: PathBuf, signals: Sender<WatcherSignal>) -> notify::Result<Self> {
        let system = notify::recommended_watcher(move |event: notify::Result<Event>| {
            if let Ok(event) = event {
                let _ = signals.send(WatcherSignal::Event(event));
            }
        })?;
        Ok(Self {
            system,
            folder,
            only: None,
            mounts: Vec::new(),
            matters: None,
        })
    }

    fn new(path: PathBuf, signals: Sender<WatcherSignal>) -> notify::Result<Self> {
        let folder = if path.is_dir() {
            path.clone()
        } else {
            path.with_file_name("")
        };
        let mut source = Self {
            only: relative_name(&folder, &path).filter(|name| !name.is_empty()),
            mounts: mounts_in(&folder)
                .into_iter()
                .map(|mount| mount.folder)
                .collect(),
            ..Self::idle(folder, signals)?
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
        if let Some(matters) = self.matters {
            return matters(file_name(file)).then_some(ChangeKind::Script);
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
