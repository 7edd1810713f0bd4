//! Finding the node, collider or prefab that a name on the command line means.

use super::output::MOST_CHOICES;
use crate::{
    creator::Opened, diagnose::pairs::PairSide, frame::Frame, message::Message, scene::Node,
};

/// A whole path comes first, then the end of one, then a prefab.
pub fn side_named(name: &str, frame: &Frame, opened: &Opened) -> Result<PairSide, Message> {
    if let Some(side) = in_scene(name, frame)? {
        return Ok(side);
    }
    if let Some(prefab) = prefab_named(name, opened)? {
        return Ok(PairSide::Prefab(prefab.into()));
    }
    let known: Vec<_> = frame
        .colliders()
        .take(MOST_CHOICES)
        .map(|id| frame.collider_name(id))
        .collect();
    Err(msg!(
        "explain-unknown",
        name = name,
        choices = known.join(", ")
    ))
}

fn in_scene(name: &str, frame: &Frame) -> Result<Option<PairSide>, Message> {
    if let Some(collider) = frame
        .colliders()
        .find(|&id| frame.collider_name(id) == name)
    {
        return Ok(Some(PairSide::Collider(collider)));
    }
    if let Some(node) = frame.node_at(name) {
        return Ok(Some(PairSide::Node(node)));
    }

    let nodes: Vec<_> = frame
        .nodes()
        .filter(|&id| ends_with_steps(&frame.node(id).path, name) || &*frame.node(id).name == name)
        .collect();
    if let [node] = nodes[..] {
        return Ok(Some(PairSide::Node(node)));
    }
    if nodes.len() > 1 {
        return Err(ambiguous(
            name,
            nodes.iter().map(|&id| &*frame.node(id).path),
        ));
    }

    let colliders: Vec<_> = frame
        .colliders()
        .filter(|&id| ends_with_steps(&frame.collider_name(id), name))
        .collect();
    match colliders[..] {
        [collider] => Ok(Some(PairSide::Collider(collider))),
        _ => Ok(None),
    }
}

/// The root of one of the scene's own prefabs, or else of one of its project's.
fn prefab_named(name: &str, opened: &Opened) -> Result<Option<Node>, Message> {
    if let Some(prefab) = opened
        .scene
        .prefabs
        .iter()
        .find(|prefab| prefab.name == name)
    {
        return Ok(Some(Node {
            prefab: Some(prefab.name.clone()),
            ..prefab.root.clone()
        }));
    }
    let Some(project) = &opened.project else {
        return Ok(None);
    };
    let mut files = Vec::new();
    for file in project.prefabs() {
        if ends_with_steps(file, name) || ends_with_steps(file.trim_end_matches(".prefab"), name) {
            files.push(file.as_str());
        }
    }
    match files[..] {
        [] => Ok(None),
        [file] => Ok(Some(project.prefab(file)?.root)),
        _ => Err(ambiguous(name, files.into_iter())),
    }
}

/// Whether `end` is the last steps of `path`, and not just its last letters.
fn ends_with_steps(path: &str, end: &str) -> bool {
    path.strip_suffix(end)
        .is_some_and(|rest| rest.is_empty() || rest.ends_with('/'))
}

fn ambiguous<'a>(name: &str, choices: impl Iterator<Item = &'a str>) -> Message {
    let choices: Vec<_> = choices.take(MOST_CHOICES).collect();
    msg!(
        "explain-ambiguous",
        name = name,
        choices = choices.join(", ")
    )
}
