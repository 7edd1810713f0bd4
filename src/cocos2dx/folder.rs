//! Finding a project's own sources among all the files of its folder.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
};

use walkdir::{DirEntry, WalkDir};

use super::{Language, version::PROJECT_FILES};
use crate::message::Message;

/// The folders that a game's sources are in.
const SOURCE_FOLDERS: [&str; 3] = ["Classes", "Source", "src"];
/// By their names in small letters: the engine, its libraries, and what building leaves.
const FOREIGN_FOLDERS: &str = "3rdparty axmol bin box2d build chipmunk cocos2d cocos2d-html5 cocos2d-x \
    debug.win32 external node_modules obj publish pugixml rapidjson release.win32 runtime simulator \
    sqlite3 third_party thirdparty tinyxml2";
/// A folder that holds one of these is the engine, or its Lua half.
const MARKS_OF_ENGINE: [&str; 7] = [
    "cocos2d.h",
    "axmol.h",
    "cocos/cocos2d.h",
    "core/axmol.h",
    "axmol/axmol.h",
    "cocos2d/Cocos2d.lua",
    "display.lua",
];
/// So that a home folder, opened by mistake, does not take minutes.
const MOST_ENTRIES: usize = 100_000;
const HIGHEST_ROOT: usize = 4;

#[derive(Default)]
pub struct Listing {
    /// In order.
    pub files: Vec<(PathBuf, Language)>,
    pub engine_copies: Vec<PathBuf>,
    /// Those that were looked in.
    folders: Vec<PathBuf>,
    pub notices: Vec<Message>,
}

fn has_project_file(folder: &Path) -> bool {
    PROJECT_FILES.iter().any(|name| folder.join(name).is_file())
}

fn is_source_folder(folder: &Path) -> bool {
    SOURCE_FOLDERS.iter().any(|name| folder.ends_with(name))
}

/// Whether a change to a file of this name can change what we read.
pub fn is_of_project(name: &str) -> bool {
    let may_be_folder = !name.contains('.');
    may_be_folder
        || PROJECT_FILES.contains(&name)
        || (Language::of_file(name).is_some() && !name.starts_with('.'))
}

/// Whether a folder looks like a cocos2d-x project from outside.
pub fn is_project_root(folder: &Path) -> bool {
    has_project_file(folder) || folder.join("Classes").is_dir()
}

/// A folder of sources is read with the rest of its project, which may have its constants.
pub fn root_above(folder: &Path) -> &Path {
    let is_around_sources = |above: &&Path| {
        let has_resources = ["Resources", "Content"]
            .iter()
            .any(|name| above.join(name).is_dir());
        let is_in_sources = SOURCE_FOLDERS
            .iter()
            .any(|name| folder.starts_with(above.join(name)));
        is_in_sources && (has_project_file(above) || has_resources)
    };
    let mut above = folder.ancestors().take(HIGHEST_ROOT + 1);
    above.find(is_around_sources).unwrap_or(folder)
}

/// The folder of the game that a file belongs to, among several under one root.
pub fn game_of<'a>(file: &'a Path, root: &'a Path, projects: &BTreeSet<&Path>) -> &'a Path {
    let within = || {
        file.ancestors()
            .skip(1)
            .take_while(|folder| folder.starts_with(root))
    };
    let by_sources = within()
        .filter(|folder| *folder != root && is_source_folder(folder))
        .last();
    let by_file = within().find(|folder| projects.contains(folder));
    by_file
        .or(by_sources.and_then(Path::parent))
        .unwrap_or(root)
}

impl Listing {
    pub fn of(root: &Path) -> Self {
        let mut listing = Self::default();
        let mut entries = WalkDir::new(root)
            .follow_links(true)
            .sort_by_file_name()
            .into_iter();
        let mut count = 0;
        while let Some(entry) = entries.next() {
            count += 1;
            if count > MOST_ENTRIES {
                listing
                    .notices
                    .push(msg!("code-too-many-files", limit = MOST_ENTRIES));
                break;
            }
            match entry {
                Ok(entry) if !entry.file_type().is_dir() => listing.add_file(entry),
                Ok(entry) if entry.depth() > 0 && listing.is_foreign(&entry) => {
                    entries.skip_current_dir();
                }
                Ok(entry) => listing.folders.push(entry.into_path()),
                // A link that leads nowhere, or back up, hides no sources.
                Err(error) if error.path().is_some_and(Path::is_symlink) => {}
                Err(error) => {
                    let file = error.path().unwrap_or(root).display().to_string();
                    listing.notices.push(msg!(
                        "file-unreadable",
                        file = file,
                        cause = error.to_string()
                    ));
                }
            }
        }
        listing
    }

    /// Those that have a project file.
    pub fn projects(&self) -> BTreeSet<&Path> {
        let folders = self.folders.iter().map(PathBuf::as_path);
        folders.filter(|folder| has_project_file(folder)).collect()
    }

    fn add_file(&mut self, entry: DirEntry) {
        let name = entry.file_name().to_string_lossy();
        let is_foreign = name.starts_with("CCPhysics") || name.starts_with('.');
        if let Some(language) = Language::of_file(&name).filter(|_| !is_foreign) {
            self.files.push((entry.into_path(), language));
        }
    }

    fn is_foreign(&mut self, entry: &DirEntry) -> bool {
        let name = entry.file_name().to_string_lossy().to_lowercase();
        let folder = entry.path();
        if name.starts_with('.') || name.starts_with("proj.") || name.starts_with("cmake-build") {
            return true;
        }
        if is_project_root(folder) || is_source_folder(folder) {
            return false;
        }
        let is_engine = MARKS_OF_ENGINE
            .iter()
            .any(|mark| folder.join(mark).is_file());
        let is_foreign = is_engine || FOREIGN_FOLDERS.split(' ').any(|foreign| foreign == name);
        if is_foreign {
            self.engine_copies.push(folder.to_owned());
        }
        is_foreign
    }
}
