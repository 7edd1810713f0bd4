//! Names that tell twins apart, and stay the same for the rest of a run.
//!
//! Paths can't do it alone: a spawned node is numbered among the siblings that it has at that
//! moment, so a game's bullets take the same few paths over and over.

use std::{iter::once, sync::Arc};

use rustc_hash::FxHashMap;

use crate::frame::{ComponentId, Frame, LiveNode, NodeId};

#[derive(Default)]
pub struct NodeNames {
    /// By node. The top node of a spawn has its place among the spawns of its name, from 1.
    spawn_numbers: Vec<u32>,
    /// By the name that they were made with.
    spawn_counts: FxHashMap<Arc<str>, u32>,
    /// Each way in which the path of a scene's own collider ends.
    endings: FxHashMap<String, Ending>,
    components_seen: u32,
}

enum Ending {
    OnlyOf(Arc<str>),
    Shared,
}

/// `C`, `B/C` and `A/B/C`.
fn endings_of(path: &str) -> impl Iterator<Item = &str> {
    let after_slashes = path.rmatch_indices('/').map(|(at, _)| &path[at + 1..]);
    after_slashes.chain(once(path))
}

/// Its name, with the number that its file gives it among siblings of that name. One that code has
/// renamed goes by its new name.
fn saved_label(node: &LiveNode) -> &str {
    let (_, saved_path) = &node.made_with;
    let is_its_label = |ending: &&str| {
        let rest = ending.strip_prefix(&*node.name);
        rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('['))
    };
    endings_of(saved_path)
        .find(is_its_label)
        .unwrap_or(&node.name)
}

impl NodeNames {
    pub fn of(frame: &Frame) -> Self {
        let mut names = Self::default();
        names.catch_up(frame);
        names
    }

    /// Takes in what has been made since an earlier frame of the same run.
    pub fn catch_up(&mut self, frame: &Frame) {
        for id in (self.spawn_numbers.len() as u32..frame.next_node().0).map(NodeId) {
            let node = frame.node(id);
            let (top, saved_path) = &node.made_with;
            let mut number = 0;
            if node.is_spawned && *top == id {
                let count = self.spawn_counts.entry(saved_path.clone()).or_default();
                *count += 1;
                number = *count;
            }
            self.spawn_numbers.push(number);
        }
        for id in (self.components_seen..frame.next_component().0).map(ComponentId) {
            let node = frame.node(frame.component(id).node);
            if frame.collider(id).is_some() && !node.is_spawned {
                self.note_path(&node.path);
            }
            self.components_seen += 1;
        }
    }

    fn note_path(&mut self, path: &Arc<str>) {
        for ending in endings_of(path) {
            let known = self.endings.entry(ending.to_owned());
            let known = known.or_insert_with(|| Ending::OnlyOf(path.clone()));
            if matches!(known, Ending::OnlyOf(other) if other != path) {
                *known = Ending::Shared;
            }
        }
    }

    /// `Wall[2]` among a scene's siblings, `Left/Wall` among its cousins, `Bullet (17)` for the
    /// seventeenth that was spawned, and `Enemy (3)/Hitbox` for a part of a spawn.
    pub fn of_node(&self, frame: &Frame, id: NodeId) -> String {
        let node = frame.node(id);
        if !node.is_spawned {
            return self.of_scene_node(node);
        }
        let (top, _) = node.made_with;
        let own = self.among_siblings(frame, id);
        if top != id && self.spawn_number(frame, top).is_some() {
            format!("{}/{own}", self.among_siblings(frame, top))
        } else {
            own
        }
    }

    /// For where its parents are in plain sight.
    pub fn among_siblings(&self, frame: &Frame, id: NodeId) -> String {
        let node = frame.node(id);
        match self.spawn_number(frame, id) {
            Some(number) => format!("{} ({number})", node.name),
            None => saved_label(node).to_owned(),
        }
    }

    /// With its place among its node's colliders, if there are several.
    pub fn of_collider(&self, frame: &Frame, id: ComponentId) -> String {
        let collider = frame.component(id);
        let name = self.of_node(frame, collider.node);
        if collider.ordinal > 0 || frame.colliders_of(collider.node).nth(1).is_some() {
            format!("{name} #{}", collider.ordinal)
        } else {
            name
        }
    }

    fn of_scene_node(&self, node: &LiveNode) -> String {
        let label = saved_label(node);
        if !node.path.ends_with(label) {
            return label.to_owned();
        }
        let is_telling = |ending: &&str| {
            ending.len() >= label.len()
                && !matches!(self.endings.get(*ending), Some(Ending::Shared))
        };
        let ending = endings_of(&node.path).find(is_telling);
        ending.unwrap_or(&node.path).to_owned()
    }

    /// None unless it is the top of a spawn, and something else has its name.
    fn spawn_number(&self, frame: &Frame, top: NodeId) -> Option<u32> {
        let number = *self.spawn_numbers.get(usize::from(top))?;
        let (_, name) = &frame.nodes.get(top)?.made_with;
        let has_twin = *self.spawn_counts.get(name)? > 1 || self.endings.contains_key(&**name);
        (has_twin && number > 0).then_some(number)
    }
}

/// For a sentence about two colliders. Namesakes are told apart by their groups where those
/// differ, since a prefab that code puts in two groups is two things to its designer.
pub fn names_of_pair(frame: &Frame, colliders: [ComponentId; 2]) -> [String; 2] {
    let [a, b] = colliders;
    if frame.name_of(a) != frame.name_of(b) {
        return colliders.map(|id| frame.name_of(id).to_owned());
    }
    if frame.group_of(a) != frame.group_of(b) {
        return colliders.map(|id| {
            let group = frame.matrix().label(frame.group_of(id));
            format!("{} ({group})", frame.name_of(id))
        });
    }
    let names = NodeNames::of(frame);
    colliders.map(|id| names.of_collider(frame, id))
}
