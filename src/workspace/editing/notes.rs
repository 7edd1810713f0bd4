//! What the user adds to a Creator scene that Creator has no place for. It is remembered outside
//! the project.

use std::{collections::BTreeMap, path::PathBuf};

use serde::{Deserialize, Serialize};

use super::data_files;
use crate::{
    message::Message,
    scene::{self, Component, Handler, MaskKind, Node, NodePath, Probe, Scene, Target},
    workspace::Workspace,
};

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct NotesFile {
    version: u32,
    /// For whoever looks into the folder.
    scene: String,
    notes: Notes,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Notes {
    probes: Vec<Probe>,
    handlers: Vec<AttachedHandler>,
    kinds: Vec<MaskKind>,
    bit_names: BTreeMap<u8, String>,
    spawn_on_click: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct AttachedHandler {
    /// A node, and a place among its colliders. None is the physics system.
    to: Option<(NodePath, usize)>,
    handler: Handler,
}

/// The notes of the open scene.
pub struct OpenNotes {
    file: PathBuf,
    /// What the file holds, or soon will.
    written: Notes,
    /// Handlers whose nodes the scene lacks. They come back if the nodes do.
    strays: Vec<AttachedHandler>,
}

impl OpenNotes {
    /// One node for each stray handler: its own, or else the last that it acts on.
    pub fn stray_nodes(&self) -> Vec<&str> {
        self.strays
            .iter()
            .filter_map(|stray| stray.nodes().pop())
            .collect()
    }

    /// Moves the notes from one state of the scene to another, which has none.
    pub fn carry_over(&mut self, from: &Scene, to: &mut Scene) {
        let mut notes = Notes::of(from);
        notes.handlers.append(&mut self.strays);
        self.strays = notes.add_to(to);
    }
}

impl AttachedHandler {
    /// The nodes that it acts on, then the one that it is on.
    fn nodes(&self) -> Vec<&str> {
        let mut nodes = Vec::new();
        for deed in &self.handler.then {
            if let Some(Target::Node(path)) = deed.target() {
                nodes.push(path.as_str());
            }
        }
        if let Some((path, _)) = &self.to {
            nodes.push(path.as_str());
        }
        nodes
    }

    /// The list that it belongs in. None if the scene lacks its collider, or a node that it names.
    fn list_in<'a>(&self, scene: &'a mut Scene) -> Option<&'a mut Vec<Handler>> {
        let is_missing = |path: &str| scene::find(&scene.nodes, path).is_none();
        if self.nodes().into_iter().any(is_missing) {
            return None;
        }
        let Some((path, place)) = &self.to else {
            return Some(&mut scene.handlers);
        };
        let node = scene::find_mut(&mut scene.nodes, path)?;
        handler_lists(&mut node.components).nth(*place)
    }
}

/// One for each collider.
fn handler_lists(components: &mut [Component]) -> impl Iterator<Item = &mut Vec<Handler>> {
    components
        .iter_mut()
        .filter_map(|component| match component {
            Component::Collider(collider) => Some(&mut collider.handlers),
            _ => None,
        })
}

impl Notes {
    fn of(scene: &Scene) -> Self {
        let mut handlers = Vec::new();
        for handler in &scene.handlers {
            handlers.push(AttachedHandler {
                to: None,
                handler: handler.clone(),
            });
        }
        for (path, node) in scene::walk(&scene.nodes) {
            for (place, collider) in node.colliders().enumerate() {
                for handler in &collider.handlers {
                    handlers.push(AttachedHandler {
                        to: Some((path.clone(), place)),
                        handler: handler.clone(),
                    });
                }
            }
        }
        Self {
            probes: scene.probes.clone(),
            handlers,
            kinds: scene.kinds.clone(),
            bit_names: scene.bit_names.clone(),
            spawn_on_click: scene.spawn_on_click.clone(),
        }
    }

    /// Gives back the handlers that have no place. A probe whose node is gone stays, unpinned.
    fn add_to(mut self, scene: &mut Scene) -> Vec<AttachedHandler> {
        for probe in &mut self.probes {
            if let Some(path) = &probe.pinned_to
                && scene::find(&scene.nodes, path).is_none()
            {
                probe.pinned_to = None;
            }
        }
        self.spawn_on_click.retain(|name| can_spawn(scene, name));
        scene.probes = self.probes;
        scene.kinds = self.kinds;
        scene.bit_names = self.bit_names;
        scene.spawn_on_click = self.spawn_on_click;

        let mut strays = Vec::new();
        for attached in self.handlers {
            match attached.list_in(scene) {
                Some(list) => list.push(attached.handler),
                None => strays.push(attached),
            }
        }
        strays
    }

    pub fn copy(from: &Scene, to: &mut Scene) {
        Self::of(from).add_to(to);
    }
}

fn can_spawn(scene: &Scene, prefab_name: &str) -> bool {
    let is_in_project = prefab_name.ends_with(".prefab") && scene.origin.is_some();
    is_in_project
        || scene
            .prefabs
            .iter()
            .any(|prefab| prefab.name == prefab_name)
}

pub fn without_notes(scene: &Scene) -> Scene {
    let mut bare = scene.clone();
    Notes::default().add_to(&mut bare);
    bare.handlers.clear();
    clear_handlers(&mut bare.nodes);
    bare
}

fn clear_handlers(nodes: &mut [Node]) {
    for node in nodes {
        for handlers in handler_lists(&mut node.components) {
            handlers.clear();
        }
        clear_handlers(&mut node.children);
    }
}

/// Adds to a Creator scene that has just been opened what was remembered for it.
pub fn open(workspace: &mut Workspace) {
    workspace.editing.open_notes = None;
    if workspace.is_read_only() {
        return;
    }
    let Some(scene_file) = workspace.creator_file() else {
        return;
    };
    let file = data_files::file_for(&workspace.home.join("notes"), &scene_file);
    // The scene may have been open a moment ago, with notes that are still to be written.
    workspace.editing.writer.flush();
    if !file.exists() {
        workspace.editing.open_notes = Some(OpenNotes {
            file,
            written: Notes::default(),
            strays: Vec::new(),
        });
    } else if let Err(why) = add_from_file(workspace, file) {
        // With no open notes, the file is left as it is.
        workspace
            .notices
            .push(msg!("editing-notes-unreadable", cause = why));
    }
}

fn add_from_file(workspace: &mut Workspace, file: PathBuf) -> Result<(), Message> {
    let NotesFile { notes, .. } = data_files::read(&file, VERSION)?;
    let mut with_notes = workspace.scene().clone();
    let strays = notes.clone().add_to(&mut with_notes);
    with_notes.check()?;

    workspace.editing.open_notes = Some(OpenNotes {
        file,
        written: notes,
        strays,
    });
    // Every state gets them, so that undo does not take them away.
    workspace.document.change_every_state(|version| {
        let mut scene = Scene::clone(&version.scene);
        Notes::copy(&with_notes, &mut scene);
        *version = version.with_scene(scene);
    });
    workspace.restart();
    Ok(())
}

/// Brings the file in line with the document.
pub fn remember(workspace: &mut Workspace) {
    let Some(scene_file) = workspace.creator_file() else {
        return;
    };
    let Some(open_notes) = &mut workspace.editing.open_notes else {
        return;
    };
    let mut notes = Notes::of(workspace.document.scene());
    notes.handlers.extend(open_notes.strays.iter().cloned());
    if notes == open_notes.written {
        return;
    }
    open_notes.written = notes.clone();
    let file = open_notes.file.clone();
    if notes == Notes::default() {
        workspace.editing.writer.remove(file);
    } else {
        workspace.editing.writer.write(file, move || NotesFile {
            version: VERSION,
            scene: scene_file.display().to_string(),
            notes,
        });
    }
}

pub fn forget_strays(workspace: &mut Workspace) {
    if let Some(open_notes) = &mut workspace.editing.open_notes {
        open_notes.strays.clear();
    }
    remember(workspace);
}
