//! Which node of the new scene is which of the old. Nodes have no ids, so this goes by likeness.

use std::{
    collections::{HashMap, HashSet},
    hash::Hash,
};

use crate::{
    message::Message,
    scene::{Component, Node, NodePath, sibling_labels},
};

pub struct Entry<'a> {
    pub path: NodePath,
    pub node: &'a Node,
    parent: Option<usize>,
    children: Vec<usize>,
}

pub struct Matching<'a> {
    old: Vec<Entry<'a>>,
    /// Parents first.
    pub new: Vec<Entry<'a>>,
    /// For each new node, the old one.
    origins: Vec<Option<usize>>,
    taken: HashSet<usize>,
    pub paths_now: HashMap<NodePath, NodePath>,
    /// New nodes that have changed places with a sibling, each with its place.
    reordered: HashMap<usize, usize>,
}

/// Gives the indices of `nodes` themselves.
fn flatten<'a>(
    nodes: &'a [Node],
    parent: Option<usize>,
    entries: &mut Vec<Entry<'a>>,
) -> Vec<usize> {
    let labels = sibling_labels(nodes.iter().map(|node| node.name.as_str()));
    let add = |(node, label): (&'a Node, String)| {
        let index = entries.len();
        let path = parent.map_or_else(
            || label.clone(),
            |parent| format!("{}/{label}", entries[parent].path),
        );
        entries.push(Entry {
            path,
            node,
            parent,
            children: Vec::new(),
        });
        entries[index].children = flatten(&node.children, Some(index), entries);
        index
    };
    nodes.iter().zip(labels).map(add).collect()
}

/// Gives each new item that has no origin yet the first free old item with the same key.
pub fn pair_up<T, K: Eq + Hash>(
    old: &[T],
    new: &[T],
    origins: &mut [Option<usize>],
    key: impl Fn(&T) -> K,
) {
    let (taken, mut free) = (
        origins.iter().flatten().copied().collect::<HashSet<_>>(),
        HashMap::<K, Vec<_>>::new(),
    );
    for (index, item) in old
        .iter()
        .enumerate()
        .rev()
        .filter(|(index, _)| !taken.contains(index))
    {
        free.entry(key(item)).or_default().push(index);
    }
    for (item, origin) in new
        .iter()
        .zip(origins)
        .filter(|(_, origin)| origin.is_none())
    {
        *origin = free.get_mut(&key(item)).and_then(Vec::pop);
    }
}

type Likeness = fn(&Node) -> String;

fn place(node: &Node) -> String {
    format!("{:?}", node.placement())
}

fn makeup(node: &Node) -> String {
    let kinds: Vec<_> = node
        .components
        .iter()
        .map(std::mem::discriminant::<Component>)
        .collect();
    format!("{kinds:?} {}", node.children.len())
}

/// The surest first. The last finds a node that was renamed.
const AMONG_SIBLINGS: [Likeness; 4] = [
    |node| format!("{:?} {} {:?}", node.name, place(node), node.components),
    |node| format!("{:?} {}", node.name, place(node)),
    |node| node.name.clone(),
    |node| place(node) + &makeup(node),
];
const ACROSS_PARENTS: [Likeness; 1] = [|node| format!("{:?} {}", node.name, makeup(node))];

impl<'a> Matching<'a> {
    pub fn new(old_roots: &'a [Node], new_roots: &'a [Node]) -> Self {
        let (mut old, mut new) = (Vec::new(), Vec::new());
        let tops = (
            flatten(old_roots, None, &mut old),
            flatten(new_roots, None, &mut new),
        );
        let (taken, paths_now, reordered) = Default::default();
        let mut matching = Self {
            origins: vec![None; new.len()],
            old,
            new,
            taken,
            paths_now,
            reordered,
        };
        matching.pair(&tops.0, &tops.1, &AMONG_SIBLINGS);
        let all = |entries: &[Entry]| (0..entries.len()).collect::<Vec<_>>();
        matching.pair(&all(&matching.old), &all(&matching.new), &ACROSS_PARENTS);
        matching.find_reordered(&tops.1);
        for parent in 0..matching.new.len() {
            matching.find_reordered(&matching.new[parent].children.clone());
        }
        matching
    }

    fn pair(&mut self, old: &[usize], new: &[usize], likenesses: &[Likeness]) {
        let old: Vec<_> = old
            .iter()
            .copied()
            .filter(|index| !self.taken.contains(index))
            .collect();
        let new: Vec<_> = new
            .iter()
            .copied()
            .filter(|&index| self.origins[index].is_none())
            .collect();
        let nodes = |entries: &[Entry<'a>], some: &[usize]| {
            some.iter().map(|&at| entries[at].node).collect::<Vec<_>>()
        };
        let (old_nodes, new_nodes, mut origins) = (
            nodes(&self.old, &old),
            nodes(&self.new, &new),
            vec![None; new.len()],
        );
        for likeness in likenesses {
            pair_up(&old_nodes, &new_nodes, &mut origins, |node| likeness(node));
        }
        for (now, origin) in new.into_iter().zip(origins) {
            // Pairing a parent has paired its children, which may be in these lists too.
            if let Some(was) = origin.map(|origin| old[origin])
                && self.origins[now].is_none()
                && self.taken.insert(was)
            {
                self.origins[now] = Some(was);
                self.paths_now
                    .insert(self.old[was].path.clone(), self.new[now].path.clone());
                self.pair(
                    &self.old[was].children.clone(),
                    &self.new[now].children.clone(),
                    &AMONG_SIBLINGS,
                );
            }
        }
    }

    /// The fewest that must have moved: those outside a longest run that is still in its old order.
    fn find_reordered(&mut self, siblings: &[usize]) {
        let stayed = siblings
            .iter()
            .enumerate()
            .filter(|(_, now)| !self.has_new_parent(**now));
        let stayed: Vec<_> = stayed
            .filter_map(|(place, &now)| Some((self.origins[now]?, now, place)))
            .collect();
        let (mut run_ends, mut previous) = (Vec::<usize>::new(), Vec::new());
        for (at, (was, ..)) in stayed.iter().enumerate() {
            let length = run_ends.partition_point(|&end| stayed[end].0 < *was);
            previous.push(run_ends[..length].last().copied());
            run_ends.splice(length..run_ends.len().min(length + 1), [at]);
        }
        let in_order: HashSet<_> =
            std::iter::successors(run_ends.last().copied(), |&at| previous[at]).collect();
        let moved = stayed
            .iter()
            .enumerate()
            .filter(|(at, _)| !in_order.contains(at));
        self.reordered
            .extend(moved.map(|(_, &(_, now, place))| (now, place)));
    }

    fn has_new_parent(&self, now: usize) -> bool {
        let parent_was = self.old_of(now).and_then(|old| old.parent);
        self.new[now].parent.map(|parent| self.origins[parent]) != parent_was.map(Some)
    }

    pub fn old_of(&self, now: usize) -> Option<&Entry<'a>> {
        self.origins[now].map(|was| &self.old[was])
    }

    pub fn path_now(&self, old_path: &str) -> NodePath {
        self.paths_now
            .get(old_path)
            .map_or(old_path, String::as_str)
            .to_owned()
    }

    /// Without those that went with their parent.
    pub fn removed(&self) -> impl Iterator<Item = &NodePath> {
        let is_top = |entry: &Entry| {
            entry
                .parent
                .is_none_or(|parent| self.taken.contains(&parent))
        };
        let gone = self
            .old
            .iter()
            .enumerate()
            .filter(move |(was, entry)| !self.taken.contains(was) && is_top(entry));
        gone.map(|(_, entry)| &entry.path)
    }

    /// How a node that was there before came by its name and its place in the tree.
    pub fn relocation(&self, now: usize) -> Vec<Message> {
        let Some(old) = self.old_of(now) else {
            return Vec::new();
        };
        let steps = [
            (old.node.name != self.new[now].node.name)
                .then(|| msg!("change-node-renamed", old = &old.node.name)),
            self.has_new_parent(now)
                .then(|| msg!("change-node-moved", old = &old.path)),
            self.reordered
                .get(&now)
                .map(|place| msg!("change-node-reordered", place = place + 1)),
        ];
        steps.into_iter().flatten().collect()
    }
}
