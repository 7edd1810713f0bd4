//! Our own versioned files in the user's data folder.

use std::{
    error::Error,
    fs::{self, File},
    path::{Path, PathBuf},
};

use ron::ser::PrettyConfig;
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::{message::Message, scene};

/// The file in a folder of ours that is about one of the user's. It is named by a hash of that
/// one's path.
pub fn file_for(folder: &Path, users_path: &Path) -> PathBuf {
    let hash = scene::stable_hash(&users_path.to_string_lossy().replace('\\', "/"));
    folder.join(format!("{hash:016x}.ron"))
}

/// Reads a file whose `version` is at most `newest`.
pub fn read<T: DeserializeOwned>(path: &Path, newest: u32) -> Result<T, Message> {
    #[derive(Deserialize)]
    struct Header {
        version: u32,
    }
    let name = path.display().to_string();
    let text = scene::read_text(path, &name)?;
    if let Ok(Header { version }) = ron::from_str(&text)
        && version > newest
    {
        return Err(msg!("editing-file-newer", file = name));
    }
    ron::from_str(&text)
        .map_err(|error| msg!("file-unreadable", file = name, cause = error.to_string()))
}

/// Writes texts without escapes, so that a scene inside the file can be read by eye.
pub fn write_readably(path: &Path, content: &impl Serialize) -> Result<(), Message> {
    let style = PrettyConfig::new()
        .escape_strings(false)
        .compact_arrays(true);
    write(path, content, style)
}

/// Keeps texts exactly, whatever their line ends.
pub fn write_exactly(path: &Path, content: &impl Serialize) -> Result<(), Message> {
    write(path, content, PrettyConfig::new())
}

fn write(path: &Path, content: &impl Serialize, style: PrettyConfig) -> Result<(), Message> {
    let folder = path.with_file_name("");
    fs::create_dir_all(folder).map_err(|error| unwritable(path, &error))?;
    let text = ron::ser::to_string_pretty(content, style);
    scene::write_atomically(path, text.map_err(|error| unwritable(path, &error))?)
}

/// Waits until no other window is changing a file of this folder, and keeps them out until the result
/// is dropped. Where the file system has no locks, the work goes ahead without.
pub fn lock_folder_of(path: &Path) -> Option<File> {
    fs::create_dir_all(path.parent()?).ok()?;
    let lock = File::create(path.with_file_name("folder.lock")).ok()?;
    lock.lock().ok()?;
    Some(lock)
}

/// A file that is not there counts as removed.
pub fn remove(path: &Path) -> Result<(), Message> {
    if !path.exists() {
        return Ok(());
    }
    fs::remove_file(path).map_err(|error| unwritable(path, &error))
}

fn unwritable(path: &Path, cause: &dyn Error) -> Message {
    let file = path.display().to_string();
    msg!("file-unwritable", file = file, cause = cause.to_string())
}
