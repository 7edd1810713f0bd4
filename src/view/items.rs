//! What an item is called, and its colour.

use super::{Color, Palette};
use crate::workspace::{Item, Workspace};

pub fn item_name(workspace: &Workspace, item: &Item) -> String {
    match item {
        Item::Group(group) => workspace.scene().matrix.label(*group),
        Item::Probe(index) => {
            workspace.scene().probes.get(*index).map_or_else(|| tr!("window-gone"), |it| it.name.clone())
        }
        Item::Prefab(name) => short_name(name).to_owned(),
    }
}

pub fn item_color(_workspace: &Workspace, item: &Item, palette: &Palette) -> Color {
    match item {
        Item::Group(group) => palette.group(*group),
        Item::Probe(_) => palette.probe,
        Item::Prefab(_) => palette.weak,
    }
}

/// A scene's or a prefab's name without its folder and extension.
pub fn short_name(file: &str) -> &str {
    let name = file.rsplit('/').next().unwrap_or(file);
    [".prefab", ".scene"].into_iter().find_map(|extension| name.strip_suffix(extension)).unwrap_or(name)
}
