//! The common code editors, and where they are installed.
//!
//! The system's own choice for a `.ts` file is never asked for: on Windows it is a video player.

use std::{
    env, fs,
    path::{Path, PathBuf},
};

use super::editor::{Editor, FILE, LINE};

pub struct KnownEditor {
    name: &'static str,
    /// Relative to a folder of [`ProgramFolders`]. Those for Windows end in `.exe`.
    pub programs: &'static [&'static str],
    arguments: &'static [&'static str],
}

/// The likeliest first: Creator's own manual sets up the first.
pub const KNOWN: [KnownEditor; 8] = [
    KnownEditor {
        name: "Visual Studio Code",
        programs: &[
            "Code.exe",
            "code",
            "Visual Studio Code.app/Contents/Resources/app/bin/code",
        ],
        arguments: &["--goto", "{file}:{line}"],
    },
    KnownEditor {
        name: "Cursor",
        programs: &[
            "Cursor.exe",
            "cursor",
            "Cursor.app/Contents/Resources/app/bin/cursor",
        ],
        arguments: &["--goto", "{file}:{line}"],
    },
    KnownEditor {
        name: "VSCodium",
        programs: &[
            "VSCodium.exe",
            "codium",
            "VSCodium.app/Contents/Resources/app/bin/codium",
        ],
        arguments: &["--goto", "{file}:{line}"],
    },
    KnownEditor {
        name: "WebStorm",
        programs: &[
            "bin/webstorm64.exe",
            "webstorm",
            "WebStorm.app/Contents/MacOS/webstorm",
        ],
        arguments: &["--line", LINE, FILE],
    },
    KnownEditor {
        name: "IntelliJ IDEA",
        programs: &[
            "bin/idea64.exe",
            "idea",
            "IntelliJ IDEA.app/Contents/MacOS/idea",
        ],
        arguments: &["--line", LINE, FILE],
    },
    KnownEditor {
        name: "Sublime Text",
        programs: &[
            "sublime_text.exe",
            "subl",
            "Sublime Text.app/Contents/SharedSupport/bin/subl",
        ],
        arguments: &["{file}:{line}"],
    },
    KnownEditor {
        name: "Zed",
        programs: &["Zed.exe", "zed", "Zed.app/Contents/MacOS/cli"],
        arguments: &["{file}:{line}"],
    },
    KnownEditor {
        name: "Notepad++",
        programs: &["notepad++.exe"],
        arguments: &["-n{line}", FILE],
    },
];

/// Where editors are looked for.
pub struct ProgramFolders {
    pub folders: Vec<PathBuf>,
    pub is_windows: bool,
}

impl ProgramFolders {
    pub fn of_system() -> Self {
        let search_path = env::var_os("PATH").unwrap_or_default();
        let mut folders: Vec<PathBuf> = env::split_paths(&search_path).collect();
        if cfg!(windows) {
            folders = windows_folders(&folders, &windows_install_roots());
        } else if cfg!(target_os = "macos") {
            folders.push("/Applications".into());
            folders.extend(dirs::home_dir().map(|home| home.join("Applications")));
        }
        // A relative one could be a project's folder, with a program of a stranger's in it.
        folders.retain(|folder| folder.is_absolute());
        Self {
            folders,
            is_windows: cfg!(windows),
        }
    }

    pub fn editors(&self) -> Vec<Editor> {
        let mut found = Vec::new();
        for known in &KNOWN {
            if let Some(program) = self.find(known) {
                found.push(known.at(program));
            }
        }
        found
    }

    fn find(&self, known: &KnownEditor) -> Option<PathBuf> {
        for program in known.programs {
            if program.ends_with(".exe") != self.is_windows {
                continue;
            }
            let mut paths = self.folders.iter().map(|folder| folder.join(program));
            if let Some(path) = paths.find(|path| path.is_file()) {
                return Some(path);
            }
        }
        None
    }
}

fn windows_install_roots() -> Vec<PathBuf> {
    let mut roots = Vec::from_iter(dirs::data_local_dir().map(|local| local.join("Programs")));
    for variable in ["ProgramFiles", "ProgramFiles(x86)"] {
        if let Some(root) = env::var_os(variable).map(PathBuf::from) {
            roots.push(root.join("JetBrains"));
            roots.push(root);
        }
    }
    roots
}

/// The search path has only an editor's `bin`, with a batch file in it. The program is above that.
pub(super) fn windows_folders(search_path: &[PathBuf], install_roots: &[PathBuf]) -> Vec<PathBuf> {
    /// Cursor's is `resources\app\bin`.
    const DEEPEST_BIN: usize = 3;
    let mut folders = Vec::new();
    for folder in search_path {
        let levels_up = if folder.ends_with("bin") {
            DEEPEST_BIN
        } else {
            0
        };
        folders.extend(folder.ancestors().take(levels_up + 1).map(Path::to_owned));
    }
    for root in install_roots {
        let installed = fs::read_dir(root).into_iter().flatten().flatten();
        folders.extend(installed.map(|entry| entry.path()));
    }
    folders
}

impl KnownEditor {
    pub fn at(&self, program: PathBuf) -> Editor {
        Editor {
            name: self.name.to_owned(),
            program,
            arguments: self.arguments.iter().map(|&word| word.to_owned()).collect(),
        }
    }
}
