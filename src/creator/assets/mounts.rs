//! The folders that a project's extensions add to its assets.

use std::{fs, path::Path};

use serde_json::Value;

use crate::scene::read_text;

const EXTENSIONS_FOLDER: &str = "extensions";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mount {
    /// As in `db://NAME/`.
    pub name: String,
    /// Relative to the project.
    pub folder: String,
}

/// Sorted by folder. An extension whose `package.json` is broken mounts nothing, as in Creator.
pub fn mounts_in(root: &Path) -> Vec<Mount> {
    let mut mounts = Vec::new();
    let extensions = fs::read_dir(root.join(EXTENSIONS_FOLDER));
    for entry in extensions.into_iter().flatten().flatten() {
        mounts.extend(mount_of(root, &entry.file_name().to_string_lossy()));
    }
    mounts.sort_by(|a, b| a.folder.cmp(&b.folder));
    mounts
}

fn mount_of(root: &Path, extension: &str) -> Option<Mount> {
    let file = format!("{EXTENSIONS_FOLDER}/{extension}/package.json");
    let package: Value = serde_json::from_str(&read_text(&root.join(&file), &file).ok()?).ok()?;
    let path = package["contributions"]["asset-db"]["mount"]["path"].as_str()?;

    let mut folder = format!("{EXTENSIONS_FOLDER}/{extension}");
    for step in path.split(['/', '\\']) {
        match step {
            "" | "." => {}
            // Nothing is read from outside the extension.
            ".." => return None,
            step => folder = format!("{folder}/{step}"),
        }
    }
    let name = package["name"].as_str().unwrap_or(extension).to_owned();
    Some(Mount { name, folder })
}
