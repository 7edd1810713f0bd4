//! The files that we make for the user. None may take the place of a file of another type.

use std::{
    fs::{self, File},
    io::Read,
    path::{Path, PathBuf},
};

use super::{Decoded, write_atomically};
use crate::message::Message;

/// Enough to tell a file's type by, even after a long comment.
const START_BYTES: u64 = 64 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Output {
    Scene,
    Recording,
    Picture,
    PlayedInput,
    Patch,
}

impl Output {
    /// The usual one first.
    fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::Scene => &["ron"],
            Self::Recording => &["lens"],
            Self::Picture => &["png"],
            Self::PlayedInput => &["json"],
            Self::Patch => &["patch", "diff"],
        }
    }

    fn name(self) -> Message {
        match self {
            Self::Scene => msg!("output-scene"),
            Self::Recording => msg!("output-recording"),
            Self::Picture => msg!("output-picture"),
            Self::PlayedInput => msg!("output-played-input"),
            Self::Patch => msg!("output-patch"),
        }
    }

    pub fn is_named_by(self, path: &Path) -> bool {
        let own = path.extension().unwrap_or_default();
        let mut extensions = self.extensions().iter();
        extensions.any(|extension| own.eq_ignore_ascii_case(extension))
    }

    /// For a name that was typed into a dialog. That has not asked about replacing the longer name.
    pub fn with_extension(self, mut path: PathBuf) -> Result<PathBuf, Message> {
        if self.is_named_by(&path) {
            return Ok(path);
        }
        path.add_extension(self.extensions()[0]);
        if path.exists() {
            return Err(msg!("output-name-taken", file = path.display().to_string()));
        }
        Ok(path)
    }

    /// Goes by how a file begins. Other programs use most of these extensions too.
    fn is_type_of(self, start: &[u8], path: &Path) -> bool {
        let text = match Decoded::new(start) {
            Some(decoded) => decoded.text,
            None => String::from_utf8_lossy(start).into_owned(),
        };
        match self {
            Self::Picture => start.starts_with(b"\x89PNG"),
            Self::Scene => self.is_named_by(path) && begins_as_scene(&text),
            // The first versions were RON, like a scene.
            Self::Recording => {
                self.is_named_by(path)
                    && (start.starts_with(b"Contact Lens rec") || begins_as_scene(&text))
            }
            Self::Patch => self.is_named_by(path),
            Self::PlayedInput => text.contains("\"version\"") && text.contains("\"inputs\""),
        }
    }

    /// Whether writing this to the path is harmless. Ask before long work, so as to fail early.
    pub fn check(self, path: &Path) -> Result<(), Message> {
        // Through any link, since that is where writing goes. Writing refuses what is no plain file.
        let Some(target) = fs::canonicalize(path)
            .ok()
            .filter(|target| target.is_file())
        else {
            return Ok(());
        };
        let mut start = Vec::new();
        let read =
            File::open(&target).and_then(|file| file.take(START_BYTES).read_to_end(&mut start));
        let file = path.display().to_string();
        if let Err(error) = read {
            return Err(msg!(
                "file-unreadable",
                file = file,
                cause = error.to_string()
            ));
        }
        if is_creators_asset(&target) && self == Self::Picture {
            return Err(msg!("output-is-asset", file = file));
        }
        if !start.is_empty() && !self.is_type_of(&start, &target) {
            return Err(msg!("output-other-type", file = file, what = self.name()));
        }
        Ok(())
    }

    pub fn write(self, path: &Path, bytes: impl AsRef<[u8]>) -> Result<(), Message> {
        self.check(path)?;
        write_atomically(path, bytes)
    }
}

/// A sprite is a PNG like a screenshot, but only the sprite has a `.meta` beside it.
fn is_creators_asset(path: &Path) -> bool {
    path.with_added_extension("meta").exists()
}

/// Even one that is damaged further on, or is being mended by hand.
fn begins_as_scene(text: &str) -> bool {
    let mut code = text
        .lines()
        .map(str::trim)
        .filter(|line| !line.is_empty() && !line.starts_with("//"));
    let is_ron = code.next().is_none_or(|first| {
        ["(", "Scene", "/*", "#!", "<<<<<<<"]
            .iter()
            .any(|start| first.starts_with(start))
    });
    is_ron
        && ["version", "nodes"]
            .iter()
            .any(|field| text.contains(field))
}
