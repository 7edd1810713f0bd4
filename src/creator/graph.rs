//! A `.scene` or `.prefab` as saved: an array of objects that point at one another.

use std::{
    collections::{HashMap, HashSet},
    sync::Arc,
};

use super::{
    graph_reader::read_saved,
    holders::{Holders, own_holders},
};
use crate::{message::Message, scene::limits, scene::sibling_labels};

/// A place in a graph's objects.
pub type Id = usize;

/// Texts are shared, so that a copy of a prefab costs the same however long they are.
#[derive(Clone, Debug, PartialEq)]
pub enum Saved {
    Null,
    Bool(bool),
    Number(f64),
    Text(Arc<str>),
    List(Vec<Saved>),
    Object(Object),
    /// `{"__id__": n}`
    Link(Id),
    /// `{"__uuid__": u}`
    Asset(Arc<str>),
}

/// Its fields by name, in the file's order.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Object(pub Vec<(Arc<str>, Saved)>);

static NO_OBJECT: Object = Object(Vec::new());

impl Saved {
    /// How many values this is made of.
    pub fn weight(&self) -> usize {
        match self {
            Self::List(items) => 1 + items.iter().map(Self::weight).sum::<usize>(),
            Self::Object(object) => object.weight(),
            _ => 1,
        }
    }

    pub fn depth(&self) -> usize {
        let deepest = match self {
            Self::List(items) => items.iter().map(Self::depth).max(),
            Self::Object(object) => object.0.iter().map(|(_, value)| value.depth()).max(),
            _ => None,
        };
        1 + deepest.unwrap_or(0)
    }

    pub fn link(&self) -> Option<Id> {
        if let Self::Link(id) = self {
            Some(*id)
        } else {
            None
        }
    }

    pub fn text(&self) -> Option<&str> {
        if let Self::Text(text) = self {
            Some(text)
        } else {
            None
        }
    }

    fn each_link(&mut self, change: &mut impl FnMut(&mut Id)) {
        match self {
            Self::Link(id) => change(id),
            Self::List(items) => {
                for item in items {
                    item.each_link(change);
                }
            }
            Self::Object(object) => object.each_link(change),
            _ => {}
        }
    }
}

impl Object {
    pub fn weight(&self) -> usize {
        1 + self
            .0
            .iter()
            .map(|(_, value)| value.weight())
            .sum::<usize>()
    }

    pub fn each_link(&mut self, change: &mut impl FnMut(&mut Id)) {
        for (_, value) in &mut self.0 {
            value.each_link(change);
        }
    }

    /// Of two fields with one name the last counts, as in JavaScript.
    pub fn get(&self, name: &str) -> Option<&Saved> {
        self.0
            .iter()
            .rfind(|(key, _)| **key == *name)
            .map(|(_, value)| value)
    }

    pub fn get_mut(&mut self, name: &str) -> Option<&mut Saved> {
        self.0
            .iter_mut()
            .rfind(|(key, _)| **key == *name)
            .map(|(_, value)| value)
    }

    pub fn set(&mut self, name: &str, value: Saved) {
        match self.get_mut(name) {
            Some(old) => *old = value,
            None => self.0.push((name.into(), value)),
        }
    }

    pub fn class(&self) -> &str {
        self.text("__type__").unwrap_or_default()
    }

    pub fn is_node(&self) -> bool {
        matches!(self.class(), "cc.Node" | "cc.PrivateNode" | "cc.Scene")
    }

    fn is_node_of_creator_2(&self) -> bool {
        self.is_node() && (self.get("_trs").is_some() || self.get("_opacity").is_some())
    }

    pub fn text(&self, name: &str) -> Option<&str> {
        self.get(name)?.text()
    }

    pub fn link(&self, name: &str) -> Option<Id> {
        self.get(name)?.link()
    }

    pub fn list(&self, name: &str) -> &[Saved] {
        if let Some(Saved::List(items)) = self.get(name) {
            items
        } else {
            &[]
        }
    }

    /// The links in a list. Real files have nulls among them.
    pub fn links(&self, name: &str) -> Vec<Id> {
        self.list(name).iter().filter_map(Saved::link).collect()
    }
}

#[derive(Debug)]
pub struct Graph {
    pub file: String,
    pub objects: Vec<Object>,
    /// The `cc.Scene`, or a prefab's top node.
    pub root: Id,
    /// How many values the objects hold.
    pub weight: usize,
    /// For each body and collider.
    pub holders: HashMap<Id, Holders>,
}

impl Graph {
    pub fn parse(text: &str, file: &str) -> Result<Self, Message> {
        let (saved, weight) = read_saved(text, file)?;
        let not_a_scene = || in_file(file, msg!("creator-not-a-scene"));
        let Saved::List(items) = saved else {
            return Err(not_a_scene());
        };
        // Anything else in the list still takes a place, so that ids stay right.
        let as_object = |item| {
            if let Saved::Object(object) = item {
                object
            } else {
                Object::default()
            }
        };
        let objects: Vec<_> = items.into_iter().map(as_object).collect();
        let head = objects.first().ok_or_else(not_a_scene)?;
        let root = match head.class() {
            "cc.SceneAsset" => head.link("scene"),
            "cc.Prefab" => head.link("data"),
            _ => None,
        };
        let root = root.ok_or_else(not_a_scene)?;
        let holders = own_holders(&objects, file);
        let mut graph = Self {
            file: file.to_owned(),
            root,
            objects,
            weight,
            holders,
        };
        graph.check_links()?;
        if !graph.object(graph.root).is_node() {
            return Err(not_a_scene());
        }
        if graph.objects.iter().any(Object::is_node_of_creator_2) {
            return Err(msg!("creator-2x", path = file));
        }
        Ok(graph)
    }

    fn check_links(&mut self) -> Result<(), Message> {
        let count = self.objects.len();
        for (from, object) in self.objects.iter_mut().enumerate() {
            let mut highest = 0;
            object.each_link(&mut |id| highest = highest.max(*id));
            if highest >= count {
                let [from, to] = [from, highest].map(|id| id.to_string());
                return Err(in_file(
                    &self.file,
                    msg!("creator-dangling-id", from = from, to = to),
                ));
            }
        }
        Ok(())
    }

    pub fn is_prefab(&self) -> bool {
        self.object(0).class() == "cc.Prefab"
    }

    /// A scene's top nodes, or a prefab's root.
    pub fn top_nodes(&self) -> Vec<Id> {
        if self.is_prefab() {
            vec![self.root]
        } else {
            self.object(self.root).links("_children")
        }
    }

    pub fn object(&self, id: Id) -> &Object {
        &self.objects[id]
    }

    /// The object that a value is or points at. Anything else gives one with no fields.
    pub fn resolve<'a>(&'a self, value: Option<&'a Saved>) -> &'a Object {
        match value {
            Some(Saved::Link(id)) => self.object(*id),
            Some(Saved::Object(object)) => object,
            _ => &NO_OBJECT,
        }
    }

    pub fn follow<'a>(&'a self, from: &'a Object, field: &str) -> &'a Object {
        self.resolve(from.get(field))
    }

    pub fn name_of(&self, node: Id) -> &str {
        self.object(node).text("_name").unwrap_or("New Node")
    }

    /// Each one's step in a path.
    pub fn labels_of(&self, siblings: &[Id]) -> Vec<String> {
        let name_of = |&node: &Id| self.name_of(node);
        let child_names = |index: usize| {
            let children = self.object(siblings[index]).links("_children");
            children.iter().map(name_of).collect()
        };
        sibling_labels(siblings.iter().map(name_of), child_names)
    }

    pub fn fault(&self, why: Message) -> Message {
        in_file(&self.file, why)
    }

    /// Counts values that are about to be added.
    pub fn grow(&mut self, weight: usize) -> Result<(), Message> {
        self.weight = self.weight.saturating_add(weight);
        if self.weight > limits::VALUES {
            return Err(self.fault(msg!("creator-expands-too-far", limit = limits::VALUES)));
        }
        Ok(())
    }

    /// Admits each node of a walk once, and only so deep.
    pub fn enter(&self, node: Id, depth: usize, seen: &mut HashSet<Id>) -> Result<(), Message> {
        if !seen.insert(node) {
            return Err(self.fault(msg!("creator-node-in-itself", node = self.name_of(node))));
        }
        if depth > limits::NESTING {
            return Err(self.fault(msg!("scene-too-deep", limit = limits::NESTING)));
        }
        Ok(())
    }
}

pub fn in_file(file: &str, why: Message) -> Message {
    msg!("file-at", place = file, cause = why)
}
