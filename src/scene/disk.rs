//! Users' text files: read in whatever encoding they have, and written whole or not at all.

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
    thread,
    time::Duration,
};

use serde::{Deserialize, Serialize};
use tempfile::NamedTempFile;

use super::limits;
use crate::message::Message;

/// What a clone has in the place of a large file, until Git LFS has fetched that.
const GIT_LFS_POINTER: &[u8] = b"version https://git-lfs.github.com/spec/";
/// Two and a half seconds in all.
const RETRY_PAUSES_MS: [u64; 8] = [10, 20, 40, 80, 160, 320, 640, 1280];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Encoding {
    #[default]
    Utf8,
    Utf16Le,
    Utf16Be,
    Gbk,
}

/// A file's text, with what it takes to write it back as it was.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Decoded {
    pub text: String,
    pub encoding: Encoding,
    pub bom: bool,
}

impl Decoded {
    /// None if the bytes are no text in any encoding that we know.
    pub fn new(bytes: &[u8]) -> Option<Self> {
        let (encoding, body) = match bytes {
            // Byte order marks.
            [0xEF, 0xBB, 0xBF, body @ ..] => (Encoding::Utf8, body),
            [0xFF, 0xFE, body @ ..] => (Encoding::Utf16Le, body),
            [0xFE, 0xFF, body @ ..] => (Encoding::Utf16Be, body),
            // With no mark, a first character in ASCII gives UTF-16 away by its zero byte.
            [1..=255, 0, ..] => (Encoding::Utf16Le, bytes),
            [0, 1..=255, ..] => (Encoding::Utf16Be, bytes),
            _ => (utf8_or_gbk(bytes), bytes),
        };
        let text = match encoding {
            Encoding::Utf8 => String::from_utf8_lossy(body),
            Encoding::Utf16Le => encoding_rs::UTF_16LE.decode_without_bom_handling(body).0,
            Encoding::Utf16Be => encoding_rs::UTF_16BE.decode_without_bom_handling(body).0,
            Encoding::Gbk => {
                encoding_rs::GB18030.decode_without_bom_handling_and_without_replacement(body)?
            }
        };
        Some(Self {
            text: text.into_owned(),
            encoding,
            bom: body.len() < bytes.len(),
        })
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let text = format!("{}{}", if self.bom { "\u{feff}" } else { "" }, self.text);
        match self.encoding {
            Encoding::Utf8 => text.into_bytes(),
            Encoding::Utf16Le => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Encoding::Utf16Be => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            Encoding::Gbk => encoding_rs::GB18030.encode(&text).0.into_owned(),
        }
    }
}

fn utf8_or_gbk(bytes: &[u8]) -> Encoding {
    match str::from_utf8(bytes) {
        // An error with no length is a file that was cut off inside a character: still UTF-8.
        Err(error) if error.error_len().is_some() => Encoding::Gbk,
        _ => Encoding::Utf8,
    }
}

/// `name` is what messages call the file.
pub fn read_bytes(path: &Path, name: &str) -> Result<Vec<u8>, Message> {
    let unreadable = |error: io::Error| match error.kind() {
        io::ErrorKind::NotFound => msg!("file-not-found", file = name),
        _ => msg!("file-unreadable", file = name, cause = error.to_string()),
    };
    let about = fs::metadata(path).map_err(unreadable)?;
    if !about.is_file() {
        return Err(msg!("file-not-a-file", file = name));
    }
    if about.len() > limits::FILE_BYTES {
        return Err(limits::file_too_large(name, limits::FILE_BYTES as usize));
    }
    let bytes = patiently(|| fs::read(path)).map_err(unreadable)?;
    if bytes.starts_with(GIT_LFS_POINTER) {
        return Err(msg!("file-lfs-pointer", file = name));
    }
    Ok(bytes)
}

/// Tries again for as long as another program may only be holding the file for a moment.
fn patiently<T>(attempt: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    retry_while(is_held_elsewhere, attempt)
}

fn retry_while<T>(
    may_pass: fn(&io::Error) -> bool,
    mut attempt: impl FnMut() -> io::Result<T>,
) -> io::Result<T> {
    for pause in RETRY_PAUSES_MS {
        match attempt() {
            Err(error) if may_pass(&error) => thread::sleep(Duration::from_millis(pause)),
            outcome => return outcome,
        }
    }
    attempt()
}

/// On Windows a file can't be replaced, and at times not read, while Creator, a virus scanner or a sync
/// client has it open.
fn is_held_elsewhere(error: &io::Error) -> bool {
    const ACCESS_DENIED: i32 = 5;
    const SHARING_VIOLATION: i32 = 32;
    const LOCK_VIOLATION: i32 = 33;
    let code = error.raw_os_error();
    cfg!(windows)
        && matches!(
            code,
            Some(ACCESS_DENIED | SHARING_VIOLATION | LOCK_VIOLATION)
        )
}

/// Reads UTF-8, UTF-16 or GBK, with or without a BOM. Where a lone CR ends every line, it becomes
/// LF.
pub fn read_text(path: &Path, name: &str) -> Result<String, Message> {
    let text = Decoded::new(&read_bytes(path, name)?)
        .ok_or_else(|| msg!("file-not-text", file = name))?
        .text;
    Ok(with_line_feeds(text))
}

/// The same, but any other encoding is read as UTF-8, as Creator reads it. That spoils only the
/// letters in comments and strings.
pub fn read_code(path: &Path, name: &str) -> Result<String, Message> {
    let bytes = read_bytes(path, name)?;
    let text = match Decoded::new(&bytes) {
        Some(decoded) => decoded.text,
        None if bytes.contains(&0) => return Err(msg!("file-not-text", file = name)),
        None => String::from_utf8_lossy(&bytes).into_owned(),
    };
    Ok(with_line_feeds(text))
}

fn with_line_feeds(text: String) -> String {
    if text.contains('\n') {
        text
    } else {
        text.replace('\r', "\n")
    }
}

/// Whoever reads the file, even after a crash, finds all of the old contents or all of the new.
pub fn write_atomically(path: &Path, bytes: impl AsRef<[u8]>) -> Result<(), Message> {
    replace(path, Some(bytes.as_ref())).map_err(|error| unwritable(path, &error))
}

/// Gives each file its new contents, or removes it if it has none. If one fails, all are left as
/// they were.
pub fn write_all_or_none(files: &[(PathBuf, Option<Vec<u8>>)]) -> Result<(), Message> {
    // Nearly all that can go wrong, such as a full disk or a read-only file, does so while the
    // drafts are written.
    let mut drafts = Vec::new();
    for (path, contents) in files {
        let old = if path.exists() {
            Some(read_bytes(path, &path.display().to_string())?)
        } else {
            None
        };
        let draft = match contents {
            Some(bytes) => {
                Some(write_draft(path, bytes).map_err(|error| unwritable(path, &error))?)
            }
            None => None,
        };
        drafts.push((path, draft, old));
    }
    let mut done = Vec::new();
    for (path, draft, old) in drafts {
        let outcome = match draft {
            Some(draft) => draft.take_place(),
            None => patiently(|| fs::remove_file(path)),
        };
        if let Err(error) = outcome {
            return Err(put_back(done, unwritable(path, &error)));
        }
        done.push((path, old));
    }
    Ok(())
}

/// Gives the failure, with any file that could not be put back added to it.
fn put_back(written: Vec<(&PathBuf, Option<Vec<u8>>)>, mut failure: Message) -> Message {
    for (path, old) in written {
        if replace(path, old.as_deref()).is_err() {
            failure = msg!(
                "file-not-put-back",
                cause = failure,
                file = path.display().to_string()
            );
        }
    }
    failure
}

fn unwritable(path: &Path, error: &io::Error) -> Message {
    if is_held_elsewhere(error) {
        return msg!("file-held-elsewhere", file = path.display().to_string());
    }
    msg!(
        "file-unwritable",
        file = path.display().to_string(),
        cause = error.kind().to_string()
    )
}

fn replace(path: &Path, contents: Option<&[u8]>) -> io::Result<()> {
    match contents {
        Some(bytes) => write_draft(path, bytes)?.take_place(),
        None => patiently(|| fs::remove_file(path)),
    }
}

/// New contents in a temporary file beside their place.
struct Draft {
    file: NamedTempFile,
    place: PathBuf,
}

impl Draft {
    fn take_place(self) -> io::Result<()> {
        // Closed first, since Windows does not move an open file either.
        let mut draft = self.file.into_temp_path();
        patiently(|| fs::rename(&draft, &self.place))?;
        draft.disable_cleanup(true);
        Ok(())
    }
}

fn write_draft(path: &Path, bytes: &[u8]) -> io::Result<Draft> {
    // Write through a link, not over it.
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let old = fs::metadata(&path).ok();
    if let Some(old) = &old {
        if old.permissions().readonly() {
            return Err(io::ErrorKind::PermissionDenied.into());
        }
        if old.is_dir() {
            return Err(io::ErrorKind::IsADirectory.into());
        }
        if !old.is_file() {
            return Err(io::ErrorKind::Unsupported.into());
        }
    }
    let folder = path.parent().ok_or(io::ErrorKind::NotFound)?;
    // Made like any new file, since a plain temporary one could be read only by its owner.
    let mut draft = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
    draft.write_all(bytes)?;
    if let Some(old) = old {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.as_file().sync_all()?;
    Ok(Draft {
        file: draft,
        place: path,
    })
}

/// `file:line:column: cause`. Lines and columns count from 1.
pub fn placed(file: &str, line: usize, column: usize, cause: Message) -> Message {
    msg!(
        "file-at",
        place = format!("{file}:{line}:{column}"),
        cause = cause
    )
}

/// The likelier reason why a text does not parse, if a merge was left unfinished in it.
pub fn merge_conflict(text: &str, file: &str) -> Option<Message> {
    let is_marker = |line: &str| {
        ["<<<<<<<", "=======", ">>>>>>>"]
            .iter()
            .any(|marker| line.starts_with(marker))
    };
    let line = text.lines().position(is_marker)? + 1;
    Some(placed(file, line, 1, msg!("file-merge-conflict")))
}

#[test]
fn a_file_that_is_let_go_of_in_time_is_written() {
    let is_busy = |error: &io::Error| error.kind() == io::ErrorKind::ResourceBusy;
    let outcome_after = |failures: Vec<io::ErrorKind>| {
        let mut failures = failures.into_iter();
        let attempt = || failures.next().map_or(Ok(()), |kind| Err(kind.into()));
        retry_while(is_busy, attempt).map_err(|error| error.kind())
    };
    assert_eq!(outcome_after(vec![io::ErrorKind::ResourceBusy; 3]), Ok(()));
    let full = io::ErrorKind::StorageFull;
    assert_eq!(
        outcome_after(vec![io::ErrorKind::ResourceBusy, full]),
        Err(full)
    );
}
