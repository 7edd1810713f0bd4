//! Workspaces for tests, and a copy of `tests/projects/shooter` to open in them.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use tempfile::TempDir;

use super::{Command, Preferences, Source, Workspace};
use crate::{diagnose::kinds::Kind, rules::Group, scene::write_atomically};

/// Paused at frame 0.
pub fn opened(home: &Path, source: Source) -> Workspace {
    let mut workspace = Workspace::new(home.to_owned(), Preferences::default());
    workspace.open_now(source).unwrap();
    workspace.apply(Command::Play(false));
    workspace
}

/// A scene of ours from the fields of its file, without the version. It is `scene.ron` in the data
/// folder that comes with it.
pub fn with_scene(fields: &str) -> (Workspace, TempDir) {
    let home = TempDir::new().unwrap();
    let file = home.path().join("scene.ron");
    fs::write(&file, format!("(version: 1, {fields})")).unwrap();
    let mut workspace = opened(home.path(), Source::File(file));
    workspace.finish_findings();
    (workspace, home)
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
        self.finish_rerun();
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

/// The text of each, by its path from the folder.
fn files_in(folder: &Path) -> BTreeMap<String, String> {
    let mut files = BTreeMap::new();
    for entry in walkdir::WalkDir::new(folder) {
        let path = entry.unwrap().into_path();
        if path.is_file() {
            let relative = path.strip_prefix(folder).unwrap();
            let name = relative.to_str().unwrap().replace('\\', "/");
            files.insert(name, fs::read_to_string(&path).unwrap());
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

    /// With one mistake, in line 8 of `Health.ts`: it subscribes on its node.
    pub fn with_mistake() -> Self {
        let shooter = Self::copy();
        shooter.replace(
            "assets/scripts/Health.ts",
            "getComponent(Collider2D)!.on",
            "node.on",
        );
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
        write_atomically(&self.path(file), text.replace(old, new)).unwrap();
    }

    /// The files that are new or not as they were.
    pub fn changed_files(&self) -> Vec<String> {
        let original = original_files();
        let mut files = files_in(&self.path(""));
        files.retain(|file, text| original.get(file) != Some(text));
        files.into_keys().collect()
    }
}
