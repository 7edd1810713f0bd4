//! Finding the files of a project's asset folders, through any links that stay in the project.

use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::relative_name;
use crate::message::Message;

#[derive(Default)]
pub struct Listing {
    /// Sorted.
    pub files: Vec<String>,
    /// The folders and links that could not be looked into, each with why not.
    pub gaps: Vec<Message>,
    /// With links followed, the folders that are listed with all that is in them.
    walked: Vec<PathBuf>,
}

fn is_hidden(entry: &DirEntry) -> bool {
    entry.depth() > 0 && entry.file_name().to_string_lossy().starts_with('.')
}

impl Listing {
    /// Every file under the folders that is not hidden. A link to a file counts as one.
    pub fn of(root: &Path, folders: &[&str]) -> Self {
        let mut listing = Self::default();
        let mut waiting = Vec::from_iter(folders.iter().map(|folder| root.join(folder)));
        waiting.retain(|folder| folder.exists());
        listing.walked.extend(
            waiting
                .iter()
                .filter_map(|folder| folder.canonicalize().ok()),
        );
        while let Some(folder) = waiting.pop() {
            let entries = WalkDir::new(folder)
                .min_depth(1)
                .sort_by_file_name()
                .into_iter();
            for entry in entries.filter_entry(|entry| !is_hidden(entry)) {
                match entry {
                    Ok(entry) if entry.file_type().is_file() || entry.path().is_file() => {
                        listing.files.extend(relative_name(root, entry.path()));
                    }
                    Ok(entry) if entry.path_is_symlink() => {
                        if listing.enter_link(root, entry.path()) {
                            waiting.push(entry.into_path());
                        }
                    }
                    Ok(_) => {}
                    Err(error) => {
                        let name = error.path().and_then(|path| relative_name(root, path));
                        let cause = error.io_error().map(ToString::to_string);
                        listing.gaps.push(msg!(
                            "file-unreadable",
                            file = name.unwrap_or_default(),
                            cause = cause.unwrap_or_default()
                        ));
                    }
                }
            }
        }
        listing.files.sort();
        listing
    }

    /// Whether the link leads to a folder of the project whose files are not listed yet.
    fn enter_link(&mut self, root: &Path, link: &Path) -> bool {
        let name = relative_name(root, link).unwrap_or_default();
        let Ok(target) = link.canonicalize() else {
            self.gaps.push(msg!("creator-broken-link", file = name));
            return false;
        };
        if !root
            .canonicalize()
            .is_ok_and(|root| target.starts_with(root))
        {
            self.gaps.push(msg!("creator-outside-project", file = name));
            return false;
        }
        let is_listed = self.walked.iter().any(|folder| target.starts_with(folder));
        let holder = link.parent().and_then(|holder| holder.canonicalize().ok());
        let goes_in_a_circle = holder.is_none_or(|holder| holder.starts_with(&target));
        if !target.is_dir() || is_listed || goes_in_a_circle {
            return false;
        }
        self.walked.push(target);
        true
    }
}
