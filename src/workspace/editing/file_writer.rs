//! Writes our data files on another thread, so that a drag never waits for a disk.

use std::{
    cell::Cell,
    collections::BTreeMap,
    path::{Path, PathBuf},
    sync::mpsc::{self, Receiver, Sender},
    thread,
    time::{Duration, Instant},
};

use serde::Serialize;

use super::data_files;
use crate::message::Message;

/// The longest that a change waits to be written. Later changes to the same file take its place
/// meanwhile.
const LONGEST_WAIT: Duration = Duration::from_secs(1);

/// Writes or removes the file at a path.
type FileUpdate = Box<dyn FnOnce(&Path) -> Result<(), Message> + Send>;

enum Job {
    Update(PathBuf, FileUpdate),
    /// The sender is dropped once all earlier jobs are done.
    Flush(Sender<()>),
}

pub struct FileWriter {
    jobs: Sender<Job>,
    is_holding_back: Cell<bool>,
    failure_sender: Sender<Message>,
    failures: Receiver<Message>,
    last_failure: Option<Message>,
}

impl Default for FileWriter {
    fn default() -> Self {
        let (jobs, job_receiver) = mpsc::channel();
        let (failure_sender, failures) = mpsc::channel();
        let threads_failure_sender = failure_sender.clone();
        let writer = Self {
            jobs,
            is_holding_back: Cell::new(false),
            failure_sender,
            failures,
            last_failure: None,
        };
        let spawned = thread::Builder::new()
            .name("file writer".into())
            .spawn(move || run_jobs(&job_receiver, &threads_failure_sender));
        if let Err(error) = spawned {
            writer.report_failure(msg!("window-verbatim", text = error.to_string()));
        }
        writer
    }
}

impl FileWriter {
    /// `content` is called on the other thread, and only if nothing newer has come for the file.
    pub fn write<T: Serialize>(&self, path: PathBuf, content: impl FnOnce() -> T + Send + 'static) {
        let update = |path: &Path| data_files::write_readably(path, &content());
        self.update(path, update);
    }

    /// The same for any work on the file.
    pub fn update(
        &self,
        path: PathBuf,
        update: impl FnOnce(&Path) -> Result<(), Message> + Send + 'static,
    ) {
        let _ = self.jobs.send(Job::Update(path, Box::new(update)));
        self.is_holding_back.set(true);
    }

    pub fn remove(&self, path: PathBuf) {
        self.update(path, data_files::remove);
    }

    /// Whether something was asked for since the last `hurry`.
    pub fn is_holding_back(&self) -> bool {
        self.is_holding_back.get()
    }

    /// Has all that was asked for done without further delay, and does not wait for it.
    pub fn hurry(&self) {
        let _ = self.jobs.send(Job::Flush(mpsc::channel().0));
        self.is_holding_back.set(false);
    }

    /// Waits until all that was asked for is done.
    pub fn flush(&self) {
        let (done, waiting) = mpsc::channel();
        let _ = self.jobs.send(Job::Flush(done));
        let _ = waiting.recv();
    }

    pub fn report_failure(&self, failure: Message) {
        let _ = self.failure_sender.send(failure);
    }

    /// A full disk fails every write in the same way, and that is told once.
    pub fn new_failure(&mut self) -> Option<Message> {
        let failure = self.failures.try_iter().last()?;
        if self.last_failure.as_ref() == Some(&failure) {
            return None;
        }
        self.last_failure = Some(failure.clone());
        Some(failure)
    }
}

impl Drop for FileWriter {
    fn drop(&mut self) {
        self.flush();
    }
}

fn run_jobs(jobs: &Receiver<Job>, failures: &Sender<Message>) {
    while let Ok(first) = jobs.recv() {
        let batch = Batch::gather(first, jobs);
        for (path, update) in batch.updates {
            if let Err(why) = update(&path) {
                let _ = failures.send(why);
            }
        }
        // This ends the wait in `flush`.
        drop(batch.flushes);
    }
}

/// Jobs that are done together.
#[derive(Default)]
struct Batch {
    /// The latest for each file.
    updates: BTreeMap<PathBuf, FileUpdate>,
    flushes: Vec<Sender<()>>,
}

impl Batch {
    /// Takes jobs until one is a flush, or the first has waited for long enough.
    fn gather(first: Job, jobs: &Receiver<Job>) -> Self {
        let deadline = Instant::now() + LONGEST_WAIT;
        let mut batch = Self::default();
        batch.add(first);
        while batch.flushes.is_empty()
            && let Some(time_left) = deadline.checked_duration_since(Instant::now())
            && let Ok(job) = jobs.recv_timeout(time_left)
        {
            batch.add(job);
        }
        // So that a key that is held down can't get ahead of a slow disk.
        for job in jobs.try_iter() {
            batch.add(job);
        }
        batch
    }

    fn add(&mut self, job: Job) {
        match job {
            Job::Update(path, update) => {
                self.updates.insert(path, update);
            }
            Job::Flush(done) => self.flushes.push(done),
        }
    }
}
