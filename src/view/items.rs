//! What an item is called, and its colour.

use super::{Color, Palette, world};
use crate::{
    scene::file_name,
    workspace::{Item, Workspace},
};

pub fn item_name(workspace: &Workspace, item: &Item) -> String {
    let frame = workspace.frame();
    // What has been destroyed keeps its name. What a rewind has unmade has none.
    let name = match *item {
        Item::Node(node) if node < frame.next_node() => Some(frame.node(node).name.to_string()),
        Item::Collider(collider) if collider < frame.next_component() => {
            let node = frame.component(collider).node;
            let place = frame.colliders_of(node).position(|each| each == collider);
            let name = &frame.node(node).name;
            let place = place.filter(|_| frame.colliders_of(node).nth(1).is_some());
            Some(place.map_or_else(|| name.to_string(), |place| format!("{name} #{place}")))
        }
        Item::Node(_) | Item::Collider(_) => None,
        Item::Group(group) => Some(workspace.scene().matrix.label(group)),
        Item::Probe(index) => workspace
            .scene()
            .probes
            .get(index)
            .map(|probe| probe.name.clone()),
        Item::Prefab(ref name) => Some(short_name(name).to_owned()),
        Item::Kind(ref id) => workspace
            .collisions
            .kinds
            .find(id)
            .map(|kind| kind.name.clone()),
    };
    name.unwrap_or_else(|| tr!("window-gone"))
}

pub fn item_color(workspace: &Workspace, item: &Item, palette: &Palette) -> Color {
    let frame = workspace.frame();
    let collider = match *item {
        Item::Node(node) => frame
            .find_node(node)
            .and_then(|_| frame.colliders_of(node).next()),
        Item::Collider(collider) => Some(collider),
        Item::Group(group) => return palette.group(group),
        Item::Probe(_) => return palette.probe,
        Item::Kind(ref id) => {
            return workspace
                .collisions
                .kinds
                .find(id)
                .map_or(palette.weak, |kind| palette.group(kind.group));
        }
        Item::Prefab(_) => None,
    };
    collider.map_or(palette.weak, |collider| {
        world::collider_color(frame, collider, palette)
    })
}

/// What a click on an item selects: a node's only collider stands for the node.
pub fn as_picked(workspace: &Workspace, item: Item) -> Item {
    let node = workspace
        .node_of(&item)
        .filter(|&node| workspace.frame().colliders_of(node).nth(1).is_none());
    node.map_or(item, Item::Node)
}

/// A scene's or a prefab's name without its folder and extension.
pub fn short_name(file: &str) -> &str {
    let name = file_name(file);
    [".prefab", ".scene"]
        .into_iter()
        .find_map(|extension| name.strip_suffix(extension))
        .unwrap_or(name)
}

/// `Player.ts:12`.
pub fn line_name(file: &str, line: u32) -> String {
    format!("{}:{line}", short_name(file))
}
