//! Which node of the new scene is which of the old. Nodes have no ids, so this goes by likeness.

use std::{
    collections::{HashMap, HashSet},
    hash::Hash,
};

use crate::{
    message::Message,
    scene::{Component, Node, NodePath, sibling_labels},
};

/// A node in a list of all of a scene's, which knows its relatives by their indices there.
pub struct FlatNode<'a> {
    pub path: NodePath,
    pub node: &'a Node,
    parent: Option<usize>,
    children: Vec<usize>,
}

pub struct Matching<'a> {
    old: Vec<FlatNode<'a>>,
    /// Parents first.
    pub new: Vec<FlatNode<'a>>,
    /// For each new node, the old one.
    origins: Vec<Option<usize>>,
    /// The old nodes that have a new one.
    taken: HashSet<usize>,
    /// From old paths to new.
    pub paths_now: HashMap<NodePath, NodePath>,
    /// New nodes that have changed places with a sibling, each with its place.
    reordered: HashMap<usize, usize>,
}

/// Appends `nodes` and their descendants, and gives the indices of `nodes` themselves.
fn flatten<'a>(
    nodes: &'a [Node],
    parent: Option<usize>,
    entries: &mut Vec<FlatNode<'a>>,
) -> Vec<usize> {
    let labels = sibling_labels(nodes.iter().map(|node| node.name.as_str()));
    let mut indices = Vec::new();
    for (node, label) in nodes.iter().zip(labels) {
        let index = entries.len();
        let path = match parent {
            Some(parent) => format!("{}/{label}", entries[parent].path),
            None => label,
        };
        entries.push(FlatNode {
            path,
            node,
            parent,
            children: Vec::new(),
        });
        entries[index].children = flatten(&node.children, Some(index), entries);
        indices.push(index);
    }
    indices
}

/// Gives each new item that has no origin yet the first free old item with the same key.
pub fn pair_up<T, K: Eq + Hash>(
    old: &[T],
    new: &[T],
    origins: &mut [Option<usize>],
    key: impl Fn(&T) -> K,
) {
    let taken: HashSet<_> = origins.iter().flatten().copied().collect();
    let mut free = HashMap::<K, Vec<usize>>::new();
    // Last first, so that `pop` gives the first.
    for (index, item) in old.iter().enumerate().rev() {
        if !taken.contains(&index) {
            free.entry(key(item)).or_default().push(index);
        }
    }
    for (item, origin) in new.iter().zip(origins) {
        if origin.is_none() {
            *origin = free.get_mut(&key(item)).and_then(Vec::pop);
        }
    }
}

/// The indices of a longest increasing subsequence, by patience sorting.
fn longest_increasing(numbers: &[usize]) -> HashSet<usize> {
    // `run_ends[n]` is the index of the least number that ends a run of n + 1 so far.
    let mut run_ends = Vec::<usize>::new();
    // For each number, the one before it in its run.
    let mut previous = Vec::new();
    for (index, &number) in numbers.iter().enumerate() {
        let length = run_ends.partition_point(|&end| numbers[end] < number);
        previous.push(run_ends[..length].last().copied());
        if length < run_ends.len() {
            run_ends[length] = index;
        } else {
            run_ends.push(index);
        }
    }
    std::iter::successors(run_ends.last().copied(), |&index| previous[index]).collect()
}

/// Two nodes with the same key are taken for the same node.
type MatchKey = fn(&Node) -> String;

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
const AMONG_SIBLINGS: [MatchKey; 4] = [
    |node| format!("{:?} {} {:?}", node.name, place(node), node.components),
    |node| format!("{:?} {}", node.name, place(node)),
    |node| node.name.clone(),
    |node| place(node) + &makeup(node),
];
const ACROSS_PARENTS: [MatchKey; 1] = [|node| format!("{:?} {}", node.name, makeup(node))];

impl<'a> Matching<'a> {
    pub fn new(old_roots: &'a [Node], new_roots: &'a [Node]) -> Self {
        let mut old = Vec::new();
        let mut new = Vec::new();
        let old_tops = flatten(old_roots, None, &mut old);
        let new_tops = flatten(new_roots, None, &mut new);
        let all_old: Vec<_> = (0..old.len()).collect();
        let all_new: Vec<_> = (0..new.len()).collect();
        let mut matching = Self {
            origins: vec![None; new.len()],
            old,
            new,
            taken: HashSet::new(),
            paths_now: HashMap::new(),
            reordered: HashMap::new(),
        };
        matching.pair(&old_tops, &new_tops, &AMONG_SIBLINGS);
        matching.pair(&all_old, &all_new, &ACROSS_PARENTS);
        matching.find_reordered(&new_tops);
        for parent in 0..matching.new.len() {
            matching.find_reordered(&matching.new[parent].children.clone());
        }
        matching
    }

    /// Matches those of the given nodes that are still free, by each key in turn.
    fn pair(&mut self, old: &[usize], new: &[usize], keys: &[MatchKey]) {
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
        let old_nodes: Vec<_> = old.iter().map(|&was| self.old[was].node).collect();
        let new_nodes: Vec<_> = new.iter().map(|&now| self.new[now].node).collect();
        let mut origins = vec![None; new.len()];
        for key in keys {
            pair_up(&old_nodes, &new_nodes, &mut origins, |node| key(node));
        }
        for (now, origin) in new.into_iter().zip(origins) {
            let Some(origin) = origin else { continue };
            let was = old[origin];
            // Pairing a parent has paired its children, which may be in these lists too.
            if self.origins[now].is_none() && !self.taken.contains(&was) {
                self.pair_with_children(was, now);
            }
        }
    }

    fn pair_with_children(&mut self, was: usize, now: usize) {
        self.taken.insert(was);
        self.origins[now] = Some(was);
        self.paths_now
            .insert(self.old[was].path.clone(), self.new[now].path.clone());
        let old_children = self.old[was].children.clone();
        let new_children = self.new[now].children.clone();
        self.pair(&old_children, &new_children, &AMONG_SIBLINGS);
    }

    /// The fewest that must have moved: those outside a longest run that is still in its old order.
    fn find_reordered(&mut self, siblings: &[usize]) {
        // Of the siblings that had this parent before.
        let mut places = Vec::new();
        let mut old_indices = Vec::new();
        for (place, &now) in siblings.iter().enumerate() {
            if let Some(was) = self.origins[now]
                && !self.has_new_parent(now)
            {
                places.push(place);
                old_indices.push(was);
            }
        }
        let in_order = longest_increasing(&old_indices);
        for (index, place) in places.into_iter().enumerate() {
            if !in_order.contains(&index) {
                self.reordered.insert(siblings[place], place);
            }
        }
    }

    fn has_new_parent(&self, now: usize) -> bool {
        let parent_was = self.old_of(now).and_then(|old| old.parent);
        match (parent_was, self.new[now].parent) {
            (None, None) => false,
            (Some(was), Some(parent)) => self.origins[parent] != Some(was),
            _ => true,
        }
    }

    pub fn old_of(&self, now: usize) -> Option<&FlatNode<'a>> {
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
        let is_top = |entry: &FlatNode| {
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
        let mut steps = Vec::new();
        if old.node.name != self.new[now].node.name {
            steps.push(msg!("change-node-renamed", old = &old.node.name));
        }
        if self.has_new_parent(now) {
            steps.push(msg!("change-node-moved", old = &old.path));
        }
        if let Some(place) = self.reordered.get(&now) {
            steps.push(msg!("change-node-reordered", place = place + 1));
        }
        steps
    }
}
