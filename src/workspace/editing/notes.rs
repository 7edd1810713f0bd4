//! What the user adds to a Creator scene that Creator has no place for.

use std::{
    collections::{BTreeMap, HashMap},
    sync::Arc,
};

use serde::{Deserialize, Serialize};

use crate::scene::{
    self, Component, Handler, MaskKind, Node, NodePath, Probe, Scene, Target, merge::ThreeWay,
    sure_paths_in_new,
};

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

/// Notes on nodes that the scene lacks. They come back if the nodes do.
#[derive(Default)]
pub struct Strays {
    handlers: Vec<AttachedHandler>,
    /// A probe's name, and the node that it was pinned to. The probe itself stays, unpinned.
    pins: Vec<(String, NodePath)>,
    /// The scene whose paths these are. None if they are to be taken as they stand.
    base: Option<Arc<Scene>>,
}

/// Finds the nodes of one state of a scene in another.
struct PathsNow(Option<HashMap<NodePath, NodePath>>);

impl PathsNow {
    fn of(&self, path: &str, scene: &Scene) -> Option<NodePath> {
        match &self.0 {
            Some(paths) => paths.get(path).cloned(),
            None => scene::find(&scene.nodes, path).map(|_| path.to_owned()),
        }
    }
}

impl Strays {
    pub fn is_empty(&self) -> bool {
        self.handlers.is_empty() && self.pins.is_empty()
    }

    /// One for each: a handler's own node or else the last that it acts on, and a probe's.
    pub fn nodes(&self) -> impl Iterator<Item = &str> {
        let of_handlers = self.handlers.iter().filter_map(|stray| stray.nodes().pop());
        of_handlers.chain(self.pins.iter().map(|(_, node)| node.as_str()))
    }

    /// Gives back those that still have no place.
    pub fn add_to(mut self, scene: &mut Scene) -> Self {
        if self.is_empty() {
            return self;
        }
        let base = self.base.as_ref();
        let paths = PathsNow(base.map(|base| sure_paths_in_new(&base.nodes, &scene.nodes)));
        self.handlers
            .retain(|attached| attached.add_to(scene, &paths).is_none());
        self.pins.retain(|(name, path)| {
            let node = paths.of(path, scene);
            let mut unpinned = scene
                .probes
                .iter_mut()
                .filter(|probe| probe.pinned_to.is_none());
            // Without such a probe, the user has removed it or pinned it elsewhere.
            let Some(probe) = unpinned.find(|probe| probe.name == *name) else {
                return false;
            };
            probe.pinned_to = node;
            probe.pinned_to.is_none()
        });
        self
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

    /// None if the scene lacks its collider, or a node that it names.
    fn add_to(&self, scene: &mut Scene, paths: &PathsNow) -> Option<()> {
        let mut handler = self.handler.clone();
        for deed in &mut handler.then {
            if let Some(Target::Node(path)) = deed.target_mut() {
                *path = paths.of(path, scene)?;
            }
        }
        match &self.to {
            None => scene.handlers.push(handler),
            Some((path, place)) => {
                let path = paths.of(path, scene)?;
                let node = scene::find_mut(&mut scene.nodes, &path)?;
                handler_lists(&mut node.components)
                    .nth(*place)?
                    .push(handler);
            }
        }
        Some(())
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
    pub fn of(scene: &Scene) -> Self {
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

    /// For a scene that has none. Their paths are those of `base`, if that is given.
    pub fn add_to(mut self, scene: &mut Scene, base: Option<&Arc<Scene>>) -> Strays {
        let mut pins = Vec::new();
        for probe in &mut self.probes {
            if let Some(path) = probe.pinned_to.take() {
                pins.push((probe.name.clone(), path));
            }
        }
        self.spawn_on_click.retain(|name| can_spawn(scene, name));
        scene.probes = self.probes;
        scene.kinds = self.kinds;
        scene.bit_names = self.bit_names;
        scene.spawn_on_click = self.spawn_on_click;
        let unplaced = Strays {
            handlers: self.handlers,
            pins,
            base: base.cloned(),
        };
        unplaced.add_to(scene)
    }

    /// So that the file remembers them.
    pub fn take_in(&mut self, strays: &Strays) {
        self.handlers.extend(strays.handlers.iter().cloned());
        for (name, path) in &strays.pins {
            let mut unpinned = self
                .probes
                .iter_mut()
                .filter(|probe| probe.pinned_to.is_none());
            if let Some(probe) = unpinned.find(|probe| probe.name == *name) {
                probe.pinned_to = Some(path.clone());
            }
        }
    }

    /// These notes, which another window may have written, with what changed from `old` to `new`.
    pub fn with_changes(&self, old: &Self, new: &Self) -> Self {
        let mut three_way = ThreeWay {
            prefers_ours: true,
            ..ThreeWay::default()
        };
        Self {
            probes: items_with_changes(&self.probes, &old.probes, &new.probes),
            handlers: items_with_changes(&self.handlers, &old.handlers, &new.handlers),
            kinds: three_way.list(&old.kinds, &new.kinds, &self.kinds),
            bit_names: three_way.fields(&old.bit_names, &new.bit_names, &self.bit_names),
            spawn_on_click: three_way.list(
                &old.spawn_on_click,
                &new.spawn_on_click,
                &self.spawn_on_click,
            ),
        }
    }
}

/// Where two windows have changed one item, both results are kept.
fn items_with_changes<T: Clone + PartialEq>(items: &[T], old: &[T], new: &[T]) -> Vec<T> {
    let mut merged = new.to_vec();
    merged.retain(|item| items.contains(item) || !old.contains(item));
    for item in items {
        if !old.contains(item) && !new.contains(item) {
            merged.push(item.clone());
        }
    }
    merged
}

/// From one state of the scene to another, which has none.
pub fn copy(from: &Arc<Scene>, to: &mut Scene) -> Strays {
    Notes::of(from).add_to(to, Some(from))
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
    Notes::default().add_to(&mut bare, None);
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
