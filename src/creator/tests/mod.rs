//! Projects on disk, through `Project`. What the command line says of damaged files is in
//! tests/cli/files.

mod fuzz;
mod project;
mod saving;
mod watcher;

use std::{fs, path::Path, sync::Arc};

use tempfile::TempDir;

use super::Project;

fn main_project() -> Arc<Project> {
    Project::find(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/conformance/creator/main"))
        .unwrap()
}

/// A project that is removed at the end of the test.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(TempDir::new().unwrap());
        fs::create_dir(folder.0.path().join("assets")).unwrap();
        folder
    }

    fn write(&self, file: &str, contents: impl AsRef<[u8]>) {
        let path = self.0.path().join(file);
        fs::create_dir_all(path.with_file_name("")).unwrap();
        fs::write(path, contents).unwrap();
    }

    fn read(&self, file: &str) -> Vec<u8> {
        fs::read(self.0.path().join(file)).unwrap()
    }

    fn project(&self) -> Arc<Project> {
        Project::find(self.0.path()).unwrap()
    }
}
