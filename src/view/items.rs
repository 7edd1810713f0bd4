//! What an item is called, and its colour.

use super::{Color, Palette, world};
use crate::{
    frame::{Frame, NodeId, Place},
    scene::file_name,
    workspace::{Item, Workspace},
};

pub fn item_name(workspace: &Workspace, item: &Item) -> String {
    known_name(workspace, item).unwrap_or_else(|| tr!("window-gone"))
}

/// What has been destroyed keeps its name. What a rewind has unmade has none.
fn known_name(workspace: &Workspace, item: &Item) -> Option<String> {
    let frame = workspace.frame();
    let name = match item {
        Item::Node(node) if *node >= frame.next_node() => return None,
        Item::Node(node) => workspace.run.names().of_node(frame, *node),
        Item::Collider(collider) if *collider >= frame.next_component() => return None,
        Item::Collider(collider) => workspace.run.names().of_collider(frame, *collider),
        Item::Group(group) => workspace.scene().matrix.label(*group),
        Item::Probe(index) => workspace.scene().probes.get(*index)?.name.clone(),
        Item::Prefab(name) => short_name(name).to_owned(),
        Item::Kind(id) => workspace.collisions.kinds.find(id)?.name.clone(),
    };
    Some(name)
}

fn has_several_colliders(frame: &Frame, node: NodeId) -> bool {
    frame.colliders_of(node).nth(1).is_some()
}

/// What has no group is grey.
pub fn item_color(workspace: &Workspace, item: &Item, palette: &Palette) -> Color {
    own_color(workspace, item, palette).unwrap_or(palette.weak)
}

fn own_color(workspace: &Workspace, item: &Item, palette: &Palette) -> Option<Color> {
    let frame = workspace.frame();
    let color = match item {
        Item::Node(node) => {
            // It may not exist in this frame.
            frame.find_node(*node)?;
            let first_collider = frame.colliders_of(*node).next()?;
            world::collider_color(frame, first_collider, palette)
        }
        Item::Collider(collider) => world::collider_color(frame, *collider, palette),
        Item::Group(group) => palette.group(*group),
        Item::Probe(_) => palette.probe,
        Item::Kind(id) => palette.group(workspace.collisions.kinds.find(id)?.group),
        Item::Prefab(_) => return None,
    };
    Some(color)
}

/// What a click on an item selects: a node's only collider stands for the node.
pub fn as_picked(workspace: &Workspace, item: Item) -> Item {
    match workspace.node_of(&item) {
        Some(node) if !has_several_colliders(workspace.frame(), node) => Item::Node(node),
        _ => item,
    }
}

/// A scene's or a prefab's name without its folder and extension.
pub fn short_name(file: &str) -> &str {
    let name = file_name(file);
    name.strip_suffix(".prefab")
        .or(name.strip_suffix(".scene"))
        .unwrap_or(name)
}

/// `Player.ts:12`.
pub fn line_name(file: &str, line: u32) -> String {
    Place::spell(short_name(file), line)
}
