//! A scene whose nodes go by keys, which are the same in all three states of it.
//!
//! References hold keys too, so that one to a node that was renamed or renumbered has not changed.

use std::{cell::RefCell, collections::HashMap, mem};

use crate::scene::{
    Node, NodePath, Scene,
    edit::references::{Redirect, redirect_around_nodes, redirect_component},
    identity::each_node,
    matching::FlatNode,
    path::paths,
};

pub type Key = usize;

/// The parent of the top nodes.
pub const ROOT: Key = Key::MAX;
/// Begins a reference that holds a key.
const KEY_MARK: char = '\0';

#[derive(Clone, Default)]
pub struct Entry {
    /// Without its children.
    pub node: Node,
    pub parent: Key,
    pub children: Vec<Key>,
    /// In the state that it was read from.
    pub path: NodePath,
}

#[derive(Clone)]
pub struct Tree {
    pub entries: HashMap<Key, Entry>,
    /// The scene without its nodes.
    pub rest: Scene,
}

impl Tree {
    /// `flat` lists the scene's nodes, and `keys` has the key of each.
    pub fn new(scene: &Scene, flat: &[FlatNode], keys: &[Key]) -> Self {
        let mut key_of_path = HashMap::new();
        for (entry, key) in flat.iter().zip(keys) {
            key_of_path.insert(entry.path.as_str(), key);
        }
        let mut rest = scene.clone();
        redirect(&mut rest, &|path| match key_of_path.get(path) {
            Some(key) => Some(format!("{KEY_MARK}{key}")),
            None => Some(path.to_owned()),
        });
        let tops = mem::take(&mut rest.nodes);
        let mut tree = Self {
            entries: HashMap::from([(ROOT, Entry::default())]),
            rest,
        };
        tree.add_all(tops, ROOT, &mut flat.iter().zip(keys));
        tree
    }

    fn add_all<'a>(
        &mut self,
        nodes: Vec<Node>,
        parent: Key,
        listed: &mut impl Iterator<Item = (&'a FlatNode<'a>, &'a Key)>,
    ) {
        for mut node in nodes {
            let Some((flat, &key)) = listed.next() else {
                return;
            };
            let children = mem::take(&mut node.children);
            let entry = Entry {
                node,
                parent,
                children: Vec::new(),
                path: flat.path.clone(),
            };
            self.entries.insert(key, entry);
            self.entry_mut(parent).children.push(key);
            self.add_all(children, key, listed);
        }
    }

    pub fn has(&self, key: Key) -> bool {
        self.entries.contains_key(&key)
    }

    pub fn entry(&self, key: Key) -> &Entry {
        &self.entries[&key]
    }

    pub fn entry_mut(&mut self, key: Key) -> &mut Entry {
        self.entries.entry(key).or_default()
    }

    /// The node, then its ancestors up to a top node.
    pub fn line_of(&self, mut key: Key) -> Vec<Key> {
        let mut line = Vec::new();
        while key != ROOT {
            line.push(key);
            key = self.entry(key).parent;
        }
        line
    }

    /// The node and its descendants, parents first.
    pub fn subtree(&self, key: Key) -> Vec<Key> {
        let mut keys = vec![key];
        for &child in &self.entry(key).children {
            keys.extend(self.subtree(child));
        }
        keys
    }

    /// Puts a node under the parent and after the sibling that it has in `model`. One that this tree
    /// lacks is taken from there, without its children. The parent has to be here.
    pub fn place_as_in(&mut self, model: &Self, key: Key) {
        let wanted = model.entry(key);
        if self.has(key) {
            self.detach(key);
        } else {
            let entry = Entry {
                children: Vec::new(),
                ..wanted.clone()
            };
            self.entries.insert(key, entry);
        }
        self.entry_mut(key).parent = wanted.parent;
        let model_siblings = &model.entry(wanted.parent).children;
        let siblings = &mut self.entry_mut(wanted.parent).children;
        let mut earlier = model_siblings
            .iter()
            .rev()
            .skip_while(|&&other| other != key);
        let before = earlier.find_map(|other| siblings.iter().position(|own| own == other));
        siblings.insert(before.map_or(0, |before| before + 1), key);
    }

    fn detach(&mut self, key: Key) {
        let parent = self.entry(key).parent;
        self.entry_mut(parent)
            .children
            .retain(|&child| child != key);
    }

    pub fn remove(&mut self, key: Key) {
        self.detach(key);
        for gone in self.subtree(key) {
            self.entries.remove(&gone);
        }
    }

    /// References to nodes that it lacks let go of them.
    pub fn into_scene(mut self) -> Scene {
        let keys = self.subtree(ROOT).split_off(1);
        let nodes = self.take_children(ROOT);
        let path_of_key: HashMap<Key, NodePath> = keys.into_iter().zip(paths(&nodes)).collect();
        let mut scene = Scene { nodes, ..self.rest };
        redirect(&mut scene, &|reference| match key_in(reference) {
            Some(key) => path_of_key.get(&key).cloned(),
            None => Some(reference.to_owned()),
        });
        scene
    }

    fn take_children(&mut self, key: Key) -> Vec<Node> {
        let mut nodes = Vec::new();
        for child in mem::take(&mut self.entry_mut(key).children) {
            let children = self.take_children(child);
            let node = mem::take(&mut self.entry_mut(child).node);
            nodes.push(Node { children, ..node });
        }
        nodes
    }
}

fn key_in(reference: &str) -> Option<Key> {
    reference.strip_prefix(KEY_MARK)?.parse().ok()
}

fn redirect(scene: &mut Scene, to: Redirect) {
    each_node(&mut scene.nodes, &mut |node| {
        for component in &mut node.components {
            redirect_component(component, to);
        }
    });
    redirect_around_nodes(scene, to);
}

/// The nodes that anything in it refers to.
pub fn keys_named_in(mut scene: Scene) -> Vec<Key> {
    let keys = RefCell::new(Vec::new());
    redirect(&mut scene, &|reference| {
        keys.borrow_mut().extend(key_in(reference));
        Some(reference.to_owned())
    });
    keys.into_inner()
}

pub fn keys_named_by(node: &Node) -> Vec<Key> {
    keys_named_in(Scene {
        nodes: vec![node.clone()],
        ..Scene::default()
    })
}
