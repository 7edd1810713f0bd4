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
    assets::{SCRIPT_EXTENSIONS, has_extension, relative_name},
    project::real_path,
    settings::{ENGINE_JSON, PROJECT_JSON},
};
use crate::message::Message;

/// One save is many events. They are told together, once they have paused this long or gone on for
/// the longest.
const QUIET: Duration = Duration::from_millis(100);
const LONGEST: Duration = Duration::from_millis(400);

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

enum Signal {
    Heard(Event),
    Stop,
}

/// Stops when it is dropped.
pub struct Watcher {
    batches: Receiver<BTreeSet<Change>>,
    signals: Sender<Signal>,
}

impl Watcher {
    /// Watches a project's folder, or one file. `wake` is called on another thread when there are
    /// changes to take.
    pub fn new(path: &Path, wake: impl Fn() + Send + 'static) -> Result<Self, Message> {
        let ((signals, heard), (tell, batches)) = (mpsc::channel(), mpsc::channel());
        let failed = |cause: String| {
            msg!(
                "file-cannot-watch",
                file = path.display().to_string(),
                cause = cause
            )
        };
        let mut ear = Ear::new(real_path(path)?, signals.clone())
            .map_err(|error| failed(error.to_string()))?;
        let listen = move || {
            while let Some(batch) = ear.next_batch(&heard) {
                let _ = tell.send(batch);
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
        let _ = self.signals.send(Signal::Stop);
    }
}

struct Ear {
    system: RecommendedWatcher,
    folder: PathBuf,
    /// Editors save by renaming, so one file is watched through its folder.
    only: Option<String>,
}

impl Ear {
    fn new(path: PathBuf, signals: Sender<Signal>) -> notify::Result<Self> {
        let system = notify::recommended_watcher(move |event: notify::Result<Event>| {
            let _ = event.map(|event| signals.send(Signal::Heard(event)));
        })?;
        let folder = if path.is_dir() {
            path.clone()
        } else {
            path.with_file_name("")
        };
        let only = relative_name(&folder, &path).filter(|name| !name.is_empty());
        let mut ear = Self {
            system,
            folder,
            only,
        };
        ear.system.watch(&ear.folder, RecursiveMode::NonRecursive)?;
        FOLDERS
            .into_iter()
            .try_for_each(|name| ear.watch_folder(name))?;
        Ok(ear)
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
    fn next_batch(&mut self, signals: &Receiver<Signal>) -> Option<BTreeSet<Change>> {
        let mut batch = BTreeSet::new();
        while batch.is_empty() {
            let Signal::Heard(event) = signals.recv().ok()? else {
                return None;
            };
            batch.extend(self.changes_in(&event));
        }
        let latest = Instant::now() + LONGEST;
        while let Some(left) = latest.checked_duration_since(Instant::now()) {
            match signals.recv_timeout(left.min(QUIET)) {
                Ok(Signal::Heard(event)) => batch.extend(self.changes_in(&event)),
                Err(RecvTimeoutError::Timeout) => break,
                Ok(Signal::Stop) | Err(RecvTimeoutError::Disconnected) => return None,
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
            files
                .iter()
                .filter(|file| FOLDERS.contains(&file.as_str()))
                .for_each(|file| drop(self.watch_folder(file)));
        }
        if event.need_rescan() {
            files.extend(
                self.only
                    .clone()
                    .into_iter()
                    .chain(FOLDERS.map(String::from)),
            );
        }
        files
            .into_iter()
            .filter_map(|file| {
                Some(Change {
                    kind: self.kind_of(&file)?,
                    file,
                })
            })
            .collect()
    }

    fn kind_of(&self, file: &str) -> Option<ChangeKind> {
        let is_hidden = file.contains("/.") || file.ends_with('~');
        match &self.only {
            Some(only) if only != file => None,
            None if [PROJECT_JSON, ENGINE_JSON]
                .iter()
                .any(|known| Path::new(known).starts_with(file)) =>
            {
                (!file.is_empty()).then_some(ChangeKind::Settings)
            }
            None if is_hidden || !Path::new(file).starts_with("assets") => None,
            _ if has_extension(file, &["scene", "ron"]) => Some(ChangeKind::Scene),
            _ if has_extension(file, &["prefab"]) => Some(ChangeKind::Prefab),
            _ if has_extension(file, &SCRIPT_EXTENSIONS) => Some(ChangeKind::Script),
            _ => Some(ChangeKind::Asset),
        }
    }
}
