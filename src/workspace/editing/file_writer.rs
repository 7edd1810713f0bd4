//! Our own versioned files in the user's data folder, written on another thread so that a drag
//! never waits for a disk.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
    sync::mpsc::{self, Receiver, RecvTimeoutError, Sender},
    thread,
    time::{Duration, Instant},
};

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::{message::Message, scene};

/// The longest that a change waits to be written. Later changes to the same file take its place
/// meanwhile.
const LONGEST_WAIT: Duration = Duration::from_secs(1);

type Text = Box<dyn FnOnce() -> Result<String, ron::Error> + Send>;

enum Job {
    /// With no text, the file is removed.
    Put(PathBuf, Option<Text>),
    Flush(Sender<()>),
}

pub struct FileWriter {
    jobs: Sender<Job>,
    complaints: Sender<Message>,
    failures: Receiver<Message>,
    last_failure: Option<Message>,
}

impl Default for FileWriter {
    fn default() -> Self {
        let ((jobs, inbox), (complaints, failures)) = (mpsc::channel(), mpsc::channel());
        let own = complaints.clone();
        if let Err(error) = thread::Builder::new()
            .name("file writer".into())
            .spawn(move || work(&inbox, &own))
        {
            let _ = complaints.send(msg!("window-verbatim", text = error.to_string()));
        }
        Self {
            jobs,
            complaints,
            failures,
            last_failure: None,
        }
    }
}

impl FileWriter {
    /// `content` is called on the other thread, and only if nothing newer has come for the file.
    pub fn write<T: Serialize>(&self, path: PathBuf, content: impl FnOnce() -> T + Send + 'static) {
        let style = ron::ser::PrettyConfig::new()
            .escape_strings(false)
            .compact_arrays(true);
        let _ = self.jobs.send(Job::Put(
            path,
            Some(Box::new(|| ron::ser::to_string_pretty(&content(), style))),
        ));
    }

    pub fn remove(&self, path: PathBuf) {
        let _ = self.jobs.send(Job::Put(path, None));
    }

    /// Waits until all that was asked for is done.
    pub fn flush(&self) {
        let (done, waiting) = mpsc::channel();
        let _ = self.jobs.send(Job::Flush(done));
        let _ = waiting.recv();
    }

    pub fn complain(&self, failure: Message) {
        let _ = self.complaints.send(failure);
    }

    /// A full disk fails every write in the same way, and that is told once.
    pub fn new_failure(&mut self) -> Option<Message> {
        let failure = self
            .failures
            .try_iter()
            .last()
            .filter(|failure| Some(failure) != self.last_failure.as_ref())?;
        Some(self.last_failure.insert(failure).clone())
    }
}

impl Drop for FileWriter {
    fn drop(&mut self) {
        self.flush();
    }
}

fn work(inbox: &Receiver<Job>, complaints: &Sender<Message>) {
    while let Ok(first) = inbox.recv() {
        let (mut files, due) = (BTreeMap::new(), Instant::now() + LONGEST_WAIT);
        let mut next = Ok(first);
        let waiting = loop {
            match next {
                Ok(Job::Put(path, text)) => drop(files.insert(path, text)),
                Ok(Job::Flush(done)) => break Some(done),
                Err(_) => break None,
            }
            let left = due
                .checked_duration_since(Instant::now())
                .ok_or(RecvTimeoutError::Timeout);
            next = left.and_then(|left| inbox.recv_timeout(left));
        };
        files
            .into_iter()
            .filter_map(|(path, text)| put(&path, text).err())
            .for_each(|why| drop(complaints.send(why)));
        drop(waiting);
    }
}

fn put(path: &Path, text: Option<Text>) -> Result<(), Message> {
    match text {
        Some(text) => put_text(path, text()),
        None if path.exists() => fs::remove_file(path).map_err(|error| unwritable(path, &error)),
        None => Ok(()),
    }
}

fn put_text(path: &Path, text: Result<String, ron::Error>) -> Result<(), Message> {
    fs::create_dir_all(path.with_file_name("")).map_err(|error| unwritable(path, &error))?;
    scene::write_atomically(path, text.map_err(|error| unwritable(path, &error))?)
}

fn unwritable(path: &Path, cause: &dyn std::error::Error) -> Message {
    msg!(
        "file-unwritable",
        file = path.display().to_string(),
        cause = cause.to_string()
    )
}

/// Writes on this thread, and keeps texts exactly, whatever their line ends.
pub fn write_now(path: &Path, content: &impl Serialize) -> Result<(), Message> {
    put_text(
        path,
        ron::ser::to_string_pretty(content, ron::ser::PrettyConfig::new()),
    )
}

/// The file in a folder of ours that is about one of the user's. It is named by the FNV-1a hash of
/// that one's path, which unlike the standard hasher is the same in every release.
pub fn file_for(folder: &Path, subject: &Path) -> PathBuf {
    let mix = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    let hash = subject
        .to_string_lossy()
        .replace('\\', "/")
        .bytes()
        .fold(0xcbf2_9ce4_8422_2325, mix);
    folder.join(format!("{hash:016x}.ron"))
}

/// Reads a file whose `version` is at most `newest`.
pub fn read<T: DeserializeOwned>(path: &Path, newest: u32) -> Result<T, Message> {
    #[derive(Deserialize)]
    struct Stamp {
        version: u32,
    }
    let name = path.display().to_string();
    let text = scene::read_text(path, &name)?;
    if ron::from_str(&text).is_ok_and(|Stamp { version }| version > newest) {
        return Err(msg!("editing-file-newer", file = name));
    }
    ron::from_str(&text)
        .map_err(|error| msg!("file-unreadable", file = name, cause = error.to_string()))
}
