//! Running the binary, and laying out files for it.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use serde_json::Value;
use tempfile::TempDir;

#[derive(Debug)]
pub struct Ran {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Ran {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}: {self:?}"))
    }

    pub fn json_lines(&self) -> Vec<Value> {
        assert_eq!(self.code, 0, "{}", self.stderr);
        self.stdout
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect()
    }
}

/// Runs from the package's root, in English, with no display.
pub fn contact_lens(arguments: &[&str]) -> Ran {
    run(Command::new(env!("CARGO_BIN_EXE_contact-lens")).args(arguments))
}

pub fn contact_lens_on_cores(arguments: &[&str], cores: u8) -> Ran {
    run(Command::new(env!("CARGO_BIN_EXE_contact-lens"))
        .args(arguments)
        .env("RAYON_NUM_THREADS", cores.to_string()))
}

fn run(command: &mut Command) -> Ran {
    let output = command
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY")
        .output()
        .unwrap();
    Ran {
        code: output.status.code().expect("ended by a signal"),
        stdout: String::from_utf8(output.stdout).unwrap(),
        stderr: String::from_utf8(output.stderr).unwrap(),
    }
}

pub fn conformance_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/conformance/creator")
}

/// A component's file. Its members begin on line 2.
pub fn script(class: &str, members: &str) -> String {
    let names = "_decorator, Collider2D, Component, Contact2DType, ERaycast2DType, PhysicsSystem, PhysicsSystem2D, RigidBody2D, v2";
    format!(
        "import {{ {names} }} from 'cc'; @_decorator.ccclass('{class}') export class {class} extends Component {{\n{members}\n}}"
    )
}

/// A folder that is removed at the end of the test.
pub struct Scratch(TempDir);

impl Scratch {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// A copy of one of the conformance projects, such as "main".
    pub fn with_project(name: &str) -> Self {
        Self::copy_of(conformance_folder().join(name))
    }

    pub fn with_shooter() -> Self {
        Self::copy_of(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/projects/shooter"))
    }

    pub fn copy_of(source: PathBuf) -> Self {
        let scratch = Self::new();
        for entry in walkdir::WalkDir::new(&source)
            .into_iter()
            .map(Result::unwrap)
        {
            if entry.file_type().is_file() {
                let relative = entry.path().strip_prefix(&source).unwrap();
                scratch.write(relative.to_str().unwrap(), fs::read(entry.path()).unwrap());
            }
        }
        scratch
    }

    pub fn path(&self, relative: &str) -> String {
        self.0.path().join(relative).to_str().unwrap().to_owned()
    }

    /// Gives the file's full path.
    pub fn write(&self, relative: &str, contents: impl AsRef<[u8]>) -> String {
        let path = self.path(relative);
        fs::create_dir_all(Path::new(&path).parent().unwrap()).unwrap();
        fs::write(&path, contents).unwrap();
        path
    }
}
