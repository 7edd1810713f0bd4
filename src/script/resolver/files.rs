//! A project as a file system of its own, in which `/assets/Hero.ts` is its `assets/Hero.ts`.

use std::{
    collections::BTreeSet,
    io,
    path::{Component, Path, PathBuf},
    sync::Arc,
};

use oxc_resolver::{FileMetadata, FileSystem, ResolveError};

use crate::creator::Project;

const CODE_EXTENSIONS: [&str; 5] = [".ts", ".js", ".mjs", ".cjs", ".json"];
const FILE: FileMetadata = FileMetadata::new(true, false, false);
const FOLDER: FileMetadata = FileMetadata::new(false, true, false);

pub enum ProjectFiles {
    /// These files, and the folders that hold them.
    Listed(BTreeSet<String>),
    /// The code and the packages' manifests that are really inside the project's folder.
    OnDisk {
        project: Arc<Project>,
        /// The folder with links followed. None if it is gone.
        real_root: Option<PathBuf>,
    },
}

pub fn rooted_path(name: &str) -> PathBuf {
    Path::new("/").join(name)
}

/// The reverse of [`rooted_path`]. None for any other path, such as one with a Windows drive.
pub fn project_name(path: &Path) -> Option<String> {
    let mut components = path.components();
    if components.next()? != Component::RootDir {
        return None;
    }
    let mut steps = Vec::new();
    for component in components {
        let Component::Normal(step) = component else {
            return None;
        };
        steps.push(step.to_str()?);
    }
    Some(steps.join("/"))
}

impl ProjectFiles {
    pub fn on_disk(project: Arc<Project>) -> Self {
        let real_root = project.root().canonicalize().ok();
        Self::OnDisk { project, real_root }
    }

    fn kind_of(&self, path: &Path) -> Option<FileMetadata> {
        let name = project_name(path)?;
        match self {
            Self::Listed(files) => kind_in_list(files, &name),
            Self::OnDisk { project, real_root } => {
                kind_on_disk(project, real_root.as_ref()?, &name)
            }
        }
    }

    /// A broken `package.json` counts as none, or it would fail each import from under its folder.
    fn manifest(&self, path: &Path) -> Option<String> {
        let Self::OnDisk { project, .. } = self else {
            return None;
        };
        // The project refuses to read what a link leads to outside it.
        let manifest = project.read_json(&project_name(path)?).ok()?;
        if !manifest.is_object() {
            return None;
        }
        Some(manifest.to_string())
    }
}

fn kind_in_list(files: &BTreeSet<String>, name: &str) -> Option<FileMetadata> {
    if name.is_empty() {
        return Some(FOLDER);
    }
    if files.contains(name) {
        return Some(FILE);
    }
    // The list is sorted, so a folder's files come straight after its name.
    let folder = format!("{name}/");
    let next_file = files.range(folder.clone()..).next()?;
    next_file.starts_with(&folder).then_some(FOLDER)
}

fn kind_on_disk(project: &Project, real_root: &Path, name: &str) -> Option<FileMetadata> {
    // Links are followed first, since they may lead out.
    let real = project.root().join(name).canonicalize().ok()?;
    if !real.starts_with(real_root) {
        return None;
    }
    if real.is_dir() {
        return Some(FOLDER);
    }
    let is_code = CODE_EXTENSIONS.iter().any(|ending| name.ends_with(ending));
    (is_code && real.is_file()).then_some(FILE)
}

fn not_found() -> io::Error {
    io::ErrorKind::NotFound.into()
}

/// No link shows from outside: one that stays in the project looks like what it leads to.
impl FileSystem for ProjectFiles {
    fn new() -> Self {
        Self::Listed(BTreeSet::new())
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.read_to_string(path).map(String::into_bytes)
    }

    /// With our options, a `package.json` is all that is ever read.
    fn read_to_string(&self, path: &Path) -> io::Result<String> {
        self.manifest(path).ok_or_else(not_found)
    }

    fn metadata(&self, path: &Path) -> io::Result<FileMetadata> {
        self.kind_of(path).ok_or_else(not_found)
    }

    fn symlink_metadata(&self, path: &Path) -> io::Result<FileMetadata> {
        self.metadata(path)
    }

    fn read_link(&self, _: &Path) -> Result<PathBuf, ResolveError> {
        Err(not_found().into())
    }

    fn canonicalize(&self, path: &Path) -> io::Result<PathBuf> {
        Ok(path.to_owned())
    }
}
