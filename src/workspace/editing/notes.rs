//! What the user adds to a Creator scene that Creator has no place for. It is remembered outside
//! the project.

use std::{collections::BTreeMap, path::PathBuf};

use serde::{Deserialize, Serialize};

use super::file_writer;
use crate::{
    scene::{self, Component, Handler, MaskKind, Node, NodePath, Prefab, Probe, Scene, Target},
    workspace::Workspace,
};

const VERSION: u32 = 1;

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

#[derive(Serialize, Deserialize)]
struct NotesFile {
    version: u32,
    /// For whoever looks into the folder.
    scene: String,
    notes: Notes,
}

/// The notes of the open scene.
pub struct OpenNotes {
    file: PathBuf,
    written: Notes,
    /// Handlers whose nodes the scene lacks. They come back if the nodes do.
    strays: Vec<AttachedHandler>,
}

impl OpenNotes {
    pub fn strays(&self) -> impl Iterator<Item = &str> {
        self.strays.iter().filter_map(|stray| stray.nodes().last())
    }

    /// Moves the notes from one state of the scene to another, which has none.
    pub fn carry_over(&mut self, from: &Scene, to: &mut Scene) {
        let mut notes = Notes::of(from);
        notes.handlers.append(&mut self.strays);
        self.strays = notes.add_to(to);
    }
}

impl AttachedHandler {
    fn nodes(&self) -> impl Iterator<Item = &str> {
        let targets = self
            .handler
            .then
            .iter()
            .filter_map(|deed| match deed.target()? {
                Target::Node(path) => Some(path.as_str()),
                _ => None,
            });
        targets.chain(self.to.as_ref().map(|(path, _)| path.as_str()))
    }

    fn list_in<'a>(&self, scene: &'a mut Scene) -> Option<&'a mut Vec<Handler>> {
        if !self
            .nodes()
            .all(|path| scene::find(&scene.nodes, path).is_some())
        {
            return None;
        }
        match &self.to {
            Some((path, collider)) => {
                handler_lists(&mut scene::find_mut(&mut scene.nodes, path)?.components)
                    .nth(*collider)
            }
            None => Some(&mut scene.handlers),
        }
    }
}

fn handler_lists(components: &mut [Component]) -> impl Iterator<Item = &mut Vec<Handler>> {
    components
        .iter_mut()
        .filter_map(|component| match component {
            Component::Collider(collider) => Some(&mut collider.handlers),
            _ => None,
        })
}

impl Notes {
    pub fn of(scene: &Scene) -> Self {
        let attach = |to: Option<(NodePath, usize)>| {
            move |it: &Handler| AttachedHandler {
                to: to.clone(),
                handler: it.clone(),
            }
        };
        let mut handlers: Vec<_> = scene.handlers.iter().map(attach(None)).collect();
        for (path, node) in scene::walk(&scene.nodes) {
            for (place, collider) in node
                .colliders()
                .enumerate()
                .filter(|(_, it)| !it.handlers.is_empty())
            {
                handlers.extend(
                    collider
                        .handlers
                        .iter()
                        .map(attach(Some((path.clone(), place)))),
                );
            }
        }
        let Scene {
            probes,
            kinds,
            bit_names,
            spawn_on_click,
            ..
        } = scene;
        let (probes, kinds, bit_names) = (probes.clone(), kinds.clone(), bit_names.clone());
        Self {
            probes,
            handlers,
            kinds,
            bit_names,
            spawn_on_click: spawn_on_click.clone(),
        }
    }

    /// Gives back the handlers that have no place. A probe whose node is gone stays, unpinned.
    fn add_to(mut self, scene: &mut Scene) -> Vec<AttachedHandler> {
        for probe in &mut self.probes {
            probe
                .pinned_to
                .take_if(|path| scene::find(&scene.nodes, path).is_none());
        }
        let in_project = |name: &String| name.ends_with(".prefab") && scene.origin.is_some();
        let is_own = |name: &String| {
            scene
                .prefabs
                .iter()
                .any(|prefab: &Prefab| prefab.name == *name)
        };
        self.spawn_on_click
            .retain(|name| in_project(name) || is_own(name));
        (scene.probes, scene.kinds) = (self.probes, self.kinds);
        (scene.bit_names, scene.spawn_on_click) = (self.bit_names, self.spawn_on_click);
        self.handlers.retain(|attached| {
            attached
                .list_in(scene)
                .map(|list| list.push(attached.handler.clone()))
                .is_none()
        });
        self.handlers
    }

    pub fn copy(from: &Scene, to: &mut Scene) {
        Self::of(from).add_to(to);
    }
}

pub fn without_notes(scene: &Scene) -> Scene {
    fn clear(nodes: &mut [Node]) {
        for node in nodes {
            handler_lists(&mut node.components).for_each(Vec::clear);
            clear(&mut node.children);
        }
    }
    let mut bare = Scene {
        handlers: Vec::new(),
        ..scene.clone()
    };
    Notes::default().add_to(&mut bare);
    clear(&mut bare.nodes);
    bare
}

/// Adds to a Creator scene that has just been opened what was remembered for it.
pub fn open(workspace: &mut Workspace) {
    workspace.editing.open_notes = None;
    let Some(file) = workspace
        .creator_file()
        .map(|scene| file_writer::file_for(&workspace.home.join("notes"), &scene))
    else {
        return;
    };
    workspace.editing.writer.flush();
    if !file.exists() {
        return workspace.editing.open_notes = Some(OpenNotes {
            file,
            written: Notes::default(),
            strays: Vec::new(),
        });
    }
    let mut scene = workspace.scene().clone();
    let added = file_writer::read(&file, VERSION).and_then(|NotesFile { notes, .. }| {
        let strays = notes.clone().add_to(&mut scene);
        scene.check().map(|()| (notes, strays))
    });
    match added {
        Ok((written, strays)) => {
            workspace.editing.open_notes = Some(OpenNotes {
                file,
                written,
                strays,
            });
            workspace.document.change_every_state(|version| {
                let mut noted = Scene::clone(&version.scene);
                Notes::copy(&scene, &mut noted);
                *version = version.with_scene(noted);
            });
            workspace.restart();
        }
        // With no open_notes, the file is left as it is.
        Err(why) => workspace
            .notices
            .push(msg!("editing-notes-unreadable", cause = why)),
    }
}

pub fn remember(workspace: &mut Workspace) {
    let (Some(scene), Some(open_notes)) =
        (workspace.creator_file(), &mut workspace.editing.open_notes)
    else {
        return;
    };
    let mut notes = Notes::of(workspace.document.scene());
    notes.handlers.extend(open_notes.strays.iter().cloned());
    if notes == open_notes.written {
        return;
    }
    open_notes.written = notes.clone();
    if notes == Notes::default() {
        workspace.editing.writer.remove(open_notes.file.clone());
    } else {
        let page = move || NotesFile {
            version: VERSION,
            scene: scene.display().to_string(),
            notes,
        };
        workspace
            .editing
            .writer
            .write(open_notes.file.clone(), page);
    }
}

pub fn forget_strays(workspace: &mut Workspace) {
    workspace
        .editing
        .open_notes
        .iter_mut()
        .for_each(|open_notes| open_notes.strays.clear());
    remember(workspace);
}
