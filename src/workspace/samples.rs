//! Workspaces for tests, and a copy of `tests/projects/shooter` to open in them.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use tempfile::TempDir;

use super::{Command, Preferences, Source, Workspace};
use crate::{diagnose::kinds::Kind, rules::Group};

/// Paused at frame 0.
pub fn opened(home: &Path, source: Source) -> Workspace {
    let mut workspace = Workspace::new(home.to_owned(), Preferences::default());
    workspace.open_now(source).unwrap();
    workspace.apply(Command::Play(false));
    workspace
}

/// The deadline only bounds a failure.
pub fn wait(workspace: &mut Workspace, until: impl Fn(&Workspace) -> bool) {
    let deadline = Instant::now() + Duration::from_secs(60);
    while !until(workspace) {
        assert!(Instant::now() < deadline);
        std::thread::sleep(Duration::from_millis(5));
        workspace.tick(Duration::ZERO);
    }
}

impl Workspace {
    /// Returns once the run and the kinds have followed.
    pub fn send(&mut self, command: impl Into<Command>) {
        self.apply(command.into());
        self.apply(Command::EndGesture);
        self.run.arrive();
        self.finish_findings();
    }

    pub fn group(&self, name: &str) -> Group {
        self.scene().matrix.find(name).unwrap()
    }

    pub fn kind(&self, name: &str, group: &str) -> &Kind {
        let found = self
            .collisions
            .kinds
            .in_group(self.group(group))
            .find(|kind| kind.name == name);
        found.unwrap_or_else(|| panic!("no {name} in {group}"))
    }
}

/// A folder with the project in it, and a data folder beside that.
pub struct Shooter(TempDir);

fn files_in(folder: &Path) -> BTreeMap<String, String> {
    let mut files = BTreeMap::new();
    for entry in walkdir::WalkDir::new(folder)
        .into_iter()
        .map(Result::unwrap)
    {
        if entry.file_type().is_file() {
            let name = entry
                .path()
                .strip_prefix(folder)
                .unwrap()
                .to_str()
                .unwrap()
                .replace('\\', "/");
            files.insert(name, fs::read_to_string(entry.path()).unwrap());
        }
    }
    files
}

fn original_files() -> BTreeMap<String, String> {
    files_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/projects/shooter"))
}

impl Shooter {
    pub fn copy() -> Self {
        let shooter = Self(TempDir::new().unwrap());
        for (file, text) in original_files() {
            fs::create_dir_all(shooter.path(&file).parent().unwrap()).unwrap();
            fs::write(shooter.path(&file), text).unwrap();
        }
        shooter
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.0.path().join("game").join(file)
    }

    pub fn home(&self) -> PathBuf {
        self.0.path().join("home")
    }

    pub fn level(&self, number: u8) -> Source {
        Source::File(self.path(&format!("assets/scenes/Level{number}.scene")))
    }

    pub fn open(&self, level: u8) -> Workspace {
        let mut workspace = opened(&self.home(), self.level(level));
        workspace.finish_findings();
        workspace
    }

    /// As another program would.
    pub fn replace(&self, file: &str, old: &str, new: &str) {
        let text = fs::read_to_string(self.path(file)).unwrap();
        assert!(text.contains(old), "{file} has no {old}");
        crate::scene::write_atomically(&self.path(file), text.replace(old, new)).unwrap();
    }

    /// The files that are new or not as they were.
    pub fn changed_files(&self) -> Vec<String> {
        let original = original_files();
        let now = files_in(&self.path("")).into_iter();
        now.filter(|(file, text)| original.get(file) != Some(text))
            .map(|(file, _)| file)
            .collect()
    }
}
