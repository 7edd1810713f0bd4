//! What is watched: which folders, and which of their files matter.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::{Path, PathBuf},
    time::SystemTime,
};

use notify::RecursiveMode;

use super::ChangeKind;
use crate::{
    creator::{
        assets::{Listing, SCRIPT_EXTENSIONS, has_extension, mounts_in, relative_name},
        settings::{ENGINE_JSON, PROJECT_JSON},
    },
    scene::file_name,
};

pub struct Subject {
    /// Files are named from here.
    pub root: PathBuf,
    extent: Extent,
}

enum Extent {
    /// Editors save by renaming, so one file is watched through its folder.
    File(String),
    /// Its settings and these folders of assets, and not its `library` and `temp`, which are large
    /// and busy.
    Project(Vec<String>),
    /// Without the folders inside them, for the files whose names the function accepts.
    Folders(BTreeSet<PathBuf>, fn(&str) -> bool),
}

/// Each file's size and time of change, as far as they can be had. The `notify` crate's own polling
/// can't be told what the system's events have reported already, and would report it again.
pub type Snapshot = BTreeMap<String, Option<(u64, SystemTime)>>;

impl Subject {
    /// A project's folder, or one file.
    pub fn at(path: PathBuf) -> Self {
        if path.is_dir() {
            let mounted = mounts_in(&path).into_iter().map(|mount| mount.folder);
            let extent = Extent::Project(mounted.chain(["assets".to_owned()]).collect());
            return Self { root: path, extent };
        }
        let root = path.with_file_name("");
        let extent = Extent::File(relative_name(&root, &path).unwrap_or_default());
        Self { root, extent }
    }

    pub fn of_folders(folders: &BTreeSet<PathBuf>, matters: fn(&str) -> bool) -> Self {
        Self {
            // The first in order is above all the others.
            root: folders.first().cloned().unwrap_or_default(),
            extent: Extent::Folders(folders.clone(), matters),
        }
    }

    /// Those to ask the system for events of.
    pub fn folders(&self) -> Vec<(PathBuf, RecursiveMode)> {
        let mut folders = vec![(self.root.clone(), RecursiveMode::NonRecursive)];
        match &self.extent {
            Extent::File(_) => {}
            Extent::Project(assets) => {
                for name in assets.iter().map(String::as_str).chain(["settings"]) {
                    folders.push((self.root.join(name), RecursiveMode::Recursive));
                }
            }
            Extent::Folders(all, _) => {
                for folder in all.iter().skip(1) {
                    folders.push((folder.clone(), RecursiveMode::NonRecursive));
                }
            }
        }
        folders
    }

    pub fn snapshot(&self) -> Snapshot {
        let mut snapshot = Snapshot::new();
        for file in self.files() {
            if self.kind_of(&file).is_some()
                && let Ok(about) = fs::metadata(self.root.join(&file))
            {
                // A folder's own time changes with any file in it.
                let changed = if about.is_file() {
                    about.modified().ok()
                } else {
                    None
                };
                snapshot.insert(file, changed.map(|changed| (about.len(), changed)));
            }
        }
        snapshot
    }

    fn files(&self) -> Vec<String> {
        match &self.extent {
            Extent::File(name) => vec![name.clone()],
            Extent::Project(assets) => {
                let folders = Vec::from_iter(assets.iter().map(String::as_str));
                let mut files = Listing::of(&self.root, &folders).files;
                files.extend([PROJECT_JSON, ENGINE_JSON].map(String::from));
                files
            }
            Extent::Folders(folders, _) => {
                let entries = folders.iter().flat_map(fs::read_dir).flatten().flatten();
                entries
                    .filter_map(|entry| relative_name(&self.root, &entry.path()))
                    .collect()
            }
        }
    }

    /// None for a file that does not matter.
    pub fn kind_of(&self, file: &str) -> Option<ChangeKind> {
        if file.is_empty() {
            return None;
        }
        match &self.extent {
            Extent::File(name) if name == file => Some(kind_by_extension(file)),
            Extent::Folders(_, matters) if matters(file_name(file)) => Some(ChangeKind::Script),
            Extent::File(_) | Extent::Folders(..) => None,
            Extent::Project(assets) => kind_in_project(file, assets),
        }
    }
}

fn kind_in_project(file: &str, assets: &[String]) -> Option<ChangeKind> {
    // A folder on the way to a settings file counts as that file.
    let leads_to = |settings: &str| Path::new(settings).starts_with(file);
    if leads_to(PROJECT_JSON) || leads_to(ENGINE_JSON) {
        return Some(ChangeKind::Settings);
    }
    let is_hidden = file.contains("/.") || file.ends_with('~');
    if is_hidden
        || !assets
            .iter()
            .any(|folder| Path::new(file).starts_with(folder))
    {
        return None;
    }
    Some(kind_by_extension(file))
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
