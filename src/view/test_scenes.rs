//! Small scenes to test panels on, and comparing a panel's text.

use std::fs;

use tempfile::TempDir;

use crate::workspace::{Command, Item, Source, Workspace, samples::opened};

/// From the fields of a scene file, without its version. It is paused at frame 0.
pub fn open_scene(fields: &str) -> (Workspace, TempDir) {
    let home = TempDir::new().unwrap();
    let file = home.path().join("scene.ron");
    fs::write(&file, format!("(version: 1, {fields})")).unwrap();
    (opened(home.path(), Source::File(file)), home)
}

pub fn select_nodes(workspace: &mut Workspace, paths: &[&str]) {
    let items = paths
        .iter()
        .map(|path| Item::Node(workspace.node_at(path).unwrap()))
        .collect();
    workspace.send(Command::Select(items));
}

#[track_caller]
pub fn assert_lines(actual: &[String], expected: &[&str]) {
    assert_eq!(actual, expected, "\n{}\n", actual.join("\n"));
}
