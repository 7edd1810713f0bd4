//! Hearing when Creator, or any editor, saves a file.
//!
//! The system's events are quick, but not to be relied on. They stop for good when a watched folder is
//! replaced, on Windows also after a burst of changes, and they never come from a network drive. So the
//! files are looked at now and then too, and whenever that finds news, the events are asked for anew.

mod subject;

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
    sync::mpsc::{self, Receiver, RecvTimeoutError, Sender},
    thread,
    time::{Duration, Instant},
};

use notify::{
    Event, EventKind, RecommendedWatcher, Watcher as _,
    event::{MetadataKind, ModifyKind},
};

use self::subject::{Snapshot, Subject};
use super::{assets::relative_name, project::real_path};
use crate::message::Message;

/// One save is many events. They are told together, once they have paused this long or gone on for
/// the longest.
const QUIET_PERIOD: Duration = Duration::from_millis(100);
const LONGEST_BATCH: Duration = Duration::from_millis(400);
/// Between two looks at the files. A slow look is followed by a longer rest, within these bounds.
const SHORTEST_REST: Duration = Duration::from_secs(1);
const LONGEST_REST: Duration = Duration::from_secs(15);
const REST_FOR_EACH_LOOK: u32 = 30;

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
        Self::start(Subject::at(real_path(path)?), true, wake)
    }

    /// Watches these folders without those inside them, for the files whose names `matters` accepts.
    pub fn of_folders(
        folders: &BTreeSet<PathBuf>,
        matters: fn(&str) -> bool,
    ) -> Result<Self, Message> {
        Self::start(Subject::of_folders(folders, matters), true, || {})
    }

    /// As on a network drive.
    #[cfg(test)]
    pub fn without_events(path: &Path, wake: impl Fn() + Send + 'static) -> Result<Self, Message> {
        Self::start(Subject::at(real_path(path)?), false, wake)
    }

    fn start(
        subject: Subject,
        takes_events: bool,
        wake: impl Fn() + Send + 'static,
    ) -> Result<Self, Message> {
        let (signals, received_signals) = mpsc::channel();
        let (batch_sender, batches) = mpsc::channel();
        let name = subject.root.display().to_string();
        let mut source = ChangeSource {
            subject,
            event_sender: if takes_events {
                Some(signals.clone())
            } else {
                None
            },
            _system: None,
            snapshot: Snapshot::new(),
            next_look: Instant::now(),
        };
        source.ask_for_events();
        source.look();
        let listen = move || {
            while let Some(batch) = source.next_batch(&received_signals) {
                let _ = batch_sender.send(batch);
                wake();
            }
        };
        let spawned = thread::Builder::new().name("watcher".into()).spawn(listen);
        spawned
            .map_err(|error| msg!("file-cannot-watch", file = name, cause = error.to_string()))?;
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

/// Turns the system's events and its own looks into batches of changes, on the watcher's thread.
struct ChangeSource {
    subject: Subject,
    event_sender: Option<Sender<WatcherSignal>>,
    /// None if the system has refused, as when it has too many watchers.
    _system: Option<RecommendedWatcher>,
    snapshot: Snapshot,
    next_look: Instant,
}

impl ChangeSource {
    /// Whatever fails here is made up for by looking.
    fn ask_for_events(&mut self) {
        let Some(sender) = self.event_sender.clone() else {
            return;
        };
        let pass_on = move |event: notify::Result<Event>| {
            // Our own reading makes events too.
            if let Ok(event) = event
                && !matches!(
                    event.kind,
                    EventKind::Access(_)
                        | EventKind::Modify(ModifyKind::Metadata(MetadataKind::AccessTime))
                )
            {
                let _ = sender.send(WatcherSignal::Event(event));
            }
        };
        let Ok(mut system) = notify::recommended_watcher(pass_on) else {
            return;
        };
        for (folder, mode) in self.subject.folders() {
            let _ = system.watch(&folder, mode);
        }
        self._system = Some(system);
    }

    /// Gives the files that differ from the last look.
    fn look(&mut self) -> BTreeSet<Change> {
        let began = Instant::now();
        let before = std::mem::replace(&mut self.snapshot, self.subject.snapshot());
        let rest = (began.elapsed() * REST_FOR_EACH_LOOK).clamp(SHORTEST_REST, LONGEST_REST);
        self.next_look = Instant::now() + rest;
        let files = before.keys().chain(self.snapshot.keys());
        let differing = files.filter(|&file| before.get(file) != self.snapshot.get(file));
        self.changes_of(differing.cloned())
    }

    fn changes_of(&self, files: impl Iterator<Item = String>) -> BTreeSet<Change> {
        let mut changes = BTreeSet::new();
        for file in files {
            if let Some(kind) = self.subject.kind_of(&file) {
                changes.insert(Change { kind, file });
            }
        }
        changes
    }

    /// None when it is time to stop.
    fn next_batch(&mut self, signals: &Receiver<WatcherSignal>) -> Option<BTreeSet<Change>> {
        loop {
            let mut batch = self.gather_events(signals)?;
            let seen = self.look();
            if !seen.is_subset(&batch) {
                self.ask_for_events();
            }
            batch.extend(seen);
            if !batch.is_empty() {
                return Some(batch);
            }
        }
    }

    /// Returns when a batch of events is over, or else when it is time to look.
    fn gather_events(&self, signals: &Receiver<WatcherSignal>) -> Option<BTreeSet<Change>> {
        let mut batch = BTreeSet::new();
        let mut end = self.next_look;
        while let Some(left) = end.checked_duration_since(Instant::now()) {
            let patience = if batch.is_empty() {
                left
            } else {
                left.min(QUIET_PERIOD)
            };
            let event = match signals.recv_timeout(patience) {
                Ok(WatcherSignal::Event(event)) => event,
                Err(RecvTimeoutError::Timeout) => break,
                Ok(WatcherSignal::Stop) | Err(RecvTimeoutError::Disconnected) => return None,
            };
            let paths = event.paths.iter();
            let changes =
                self.changes_of(paths.filter_map(|path| relative_name(&self.subject.root, path)));
            if batch.is_empty() && !changes.is_empty() {
                end = Instant::now() + LONGEST_BATCH;
            }
            batch.extend(changes);
        }
        Some(batch)
    }
}
