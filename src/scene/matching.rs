//! Which node of the new scene is which of the old. This goes by their identities, and by likeness
//! where those don't tell.

use std::{
    collections::{HashMap, HashSet},
    hash::Hash,
};

use crate::{
    message::Message,
    scene::{Component, Identity, Node, NodePath, path::labels_of},
};

/// A node in a list of all of a scene's, which knows its relatives by their indices there.
pub struct FlatNode<'a> {
    pub path: NodePath,
    pub node: &'a Node,
    pub parent: Option<usize>,
    children: Vec<usize>,
    /// Among its siblings.
    has_namesakes: bool,
}

pub struct Matching<'a> {
    /// Both have parents first, in the order of `walk`.
    pub old: Vec<FlatNode<'a>>,
    pub new: Vec<FlatNode<'a>>,
    /// For each new node, the old one.
    pub origins: Vec<Option<usize>>,
    /// The new nodes that might as well be another old one.
    pub guesses: HashSet<usize>,
    /// Some node has been found by its identity, so one that has not is most likely another node.
    has_shared_identities: bool,
    /// The old nodes that have a new one.
    taken: HashSet<usize>,
    /// From old paths to new.
    paths_now: HashMap<NodePath, NodePath>,
    /// New nodes that have changed places with a sibling, each with its place.
    reordered: HashMap<usize, usize>,
}

/// Appends `nodes` and their descendants, and gives the indices of `nodes` themselves.
fn flatten<'a>(
    nodes: &'a [Node],
    parent: Option<usize>,
    entries: &mut Vec<FlatNode<'a>>,
) -> Vec<usize> {
    let labels = labels_of(nodes);
    let mut indices = Vec::new();
    for (node, label) in nodes.iter().zip(labels) {
        let index = entries.len();
        let has_namesakes = label != node.name;
        let path = match parent {
            Some(parent) => format!("{}/{label}", entries[parent].path),
            None => label,
        };
        entries.push(FlatNode {
            path,
            node,
            parent,
            children: Vec::new(),
            has_namesakes,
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
struct Likeness {
    key: fn(&Node) -> String,
    trust: Trust,
}

#[derive(Clone, Copy, PartialEq)]
enum Trust {
    Sure,
    /// Unless nodes with the key have come or gone.
    Likely,
    /// The same, and only for a node without namesakes. Of many bricks, one may have gone and
    /// another come.
    LikelyIfOnly,
    Guess,
}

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

/// The surest first. Those without the name find a node that was renamed.
const AMONG_SIBLINGS: [Likeness; 6] = [
    Likeness {
        key: |node| format!("{:?} {} {:?}", node.name, place(node), node.components),
        trust: Trust::Sure,
    },
    Likeness {
        key: |node| format!("{:?} {}", node.name, place(node)),
        trust: Trust::Sure,
    },
    Likeness {
        key: |node| format!("{:?} {:?}", node.name, node.components),
        trust: Trust::Likely,
    },
    Likeness {
        key: |node| {
            format!(
                "{} {:?} {}",
                place(node),
                node.components,
                node.children.len()
            )
        },
        trust: Trust::Likely,
    },
    Likeness {
        key: |node| node.name.clone(),
        trust: Trust::LikelyIfOnly,
    },
    Likeness {
        key: |node| place(node) + &makeup(node),
        trust: Trust::Likely,
    },
];
const ACROSS_PARENTS: [Likeness; 1] = [Likeness {
    key: |node| format!("{:?} {}", node.name, makeup(node)),
    trust: Trust::LikelyIfOnly,
}];

/// For siblings that nothing else has paired: one may have been renamed and changed at once.
const LAST_GUESSES: [Likeness; 2] = [
    Likeness {
        key: |node| format!("{:?}", node.components),
        trust: Trust::Guess,
    },
    Likeness {
        key: makeup,
        trust: Trust::Guess,
    },
];

/// For each node of `old` that `new` still has, wherever and by whatever name, its path there.
pub fn paths_in_new(old: &[Node], new: &[Node]) -> HashMap<NodePath, NodePath> {
    Matching::new(old, new).paths_now
}

/// The same with every guess, to offer to the user.
pub fn guessed_paths_in_new(old: &[Node], new: &[Node]) -> HashMap<NodePath, NodePath> {
    Matching::new(old, new).with_last_guesses().paths_now
}

/// The same without any guess, for what must not end up on the wrong node.
pub fn sure_paths_in_new(old: &[Node], new: &[Node]) -> HashMap<NodePath, NodePath> {
    let mut matching = Matching::new(old, new);
    for &now in &matching.guesses {
        if let Some(was) = matching.origins[now] {
            matching.paths_now.remove(&matching.old[was].path);
        }
    }
    matching.paths_now
}

/// For each node of `old` that is surely in `new` too, from its identity to the one that it has there.
pub fn identities_in_new(old: &[Node], new: &[Node]) -> HashMap<Identity, Identity> {
    let matching = Matching::new(old, new);
    let mut identities = HashMap::new();
    for (now, entry) in matching.new.iter().enumerate() {
        if let Some(old) = matching.old_of(now)
            && old.node.identity.0 != Identity::Unknown
            && !matching.guesses.contains(&now)
        {
            identities.insert(old.node.identity.0, entry.node.identity.0);
        }
    }
    identities
}

/// The index of each node whose identity no other has.
fn by_identity(nodes: &[FlatNode]) -> HashMap<Identity, usize> {
    let mut indices = HashMap::new();
    let mut ambiguous = vec![Identity::Unknown];
    for (index, entry) in nodes.iter().enumerate() {
        let identity = entry.node.identity.0;
        if indices.insert(identity, index).is_some() {
            ambiguous.push(identity);
        }
    }
    for identity in ambiguous {
        indices.remove(&identity);
    }
    indices
}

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
            guesses: HashSet::new(),
            has_shared_identities: false,
            taken: HashSet::new(),
            paths_now: HashMap::new(),
            reordered: HashMap::new(),
        };
        matching.pair_by_identity();
        matching.pair(&old_tops, &new_tops, &AMONG_SIBLINGS);
        matching.pair(&all_old, &all_new, &ACROSS_PARENTS);
        matching.find_reordered(&new_tops);
        for parent in 0..matching.new.len() {
            matching.find_reordered(&matching.new[parent].children.clone());
        }
        matching
    }

    /// Also pairs what may well be another node. That is for a merge, where a guess makes the user
    /// choose, while a node that passes for new would silently undo its deletion.
    pub fn with_last_guesses(mut self) -> Self {
        let tops_of = |nodes: &[FlatNode]| {
            Vec::from_iter((0..nodes.len()).filter(|&index| nodes[index].parent.is_none()))
        };
        self.pair(&tops_of(&self.old), &tops_of(&self.new), &LAST_GUESSES);
        for now in 0..self.new.len() {
            if let Some(was) = self.origins[now] {
                self.pair_children(was, now, &LAST_GUESSES);
            }
        }
        self
    }

    fn pair_by_identity(&mut self) {
        let old_indices = by_identity(&self.old);
        let mut pairs = Vec::new();
        for (identity, now) in by_identity(&self.new) {
            if let Some(&was) = old_indices.get(&identity) {
                self.record(was, now);
                pairs.push((was, now));
            }
        }
        self.has_shared_identities = !pairs.is_empty();
        pairs.sort_unstable();
        for (was, now) in pairs {
            self.pair_children(was, now, &AMONG_SIBLINGS);
        }
    }

    /// Matches those of the given nodes that are still free, by each likeness in turn.
    fn pair(&mut self, old: &[usize], new: &[usize], likenesses: &[Likeness]) {
        for likeness in likenesses {
            let mut free_old = HashMap::<String, Vec<usize>>::new();
            for &was in old {
                let node = self.old[was].node;
                if !self.taken.contains(&was) && self.may_go_by(likeness, node) {
                    free_old.entry((likeness.key)(node)).or_default().push(was);
                }
            }
            // In the order of the nodes, so that parents pair their children first.
            let mut keys = Vec::new();
            let mut free_new = HashMap::<String, Vec<usize>>::new();
            for &now in new {
                let node = self.new[now].node;
                if self.origins[now].is_none() && self.may_go_by(likeness, node) {
                    let key = (likeness.key)(node);
                    free_new.entry(key.clone()).or_default().push(now);
                    keys.push(key);
                }
            }
            for key in keys {
                if let (Some(old), Some(new)) = (free_old.remove(&key), free_new.get(&key)) {
                    let is_guess = match likeness.trust {
                        Trust::Sure => false,
                        Trust::Guess => true,
                        Trust::Likely => old.len() != new.len(),
                        Trust::LikelyIfOnly => {
                            old.len() + new.len() > 2
                                || self.old[old[0]].has_namesakes
                                || self.new[new[0]].has_namesakes
                        }
                    };
                    self.pair_in_order(&old, new, is_guess);
                }
            }
        }
    }

    fn may_go_by(&self, likeness: &Likeness, node: &Node) -> bool {
        let would_have_been_found = self.has_shared_identities
            && matches!(node.identity.0, Identity::Saved(_) | Identity::Made(_));
        likeness.trust == Trust::Sure || !would_have_been_found
    }

    fn pair_in_order(&mut self, old: &[usize], new: &[usize], is_guess: bool) {
        for (&was, &now) in old.iter().zip(new) {
            // Pairing a parent has paired its children, which may be in these lists too.
            if self.origins[now].is_some() || self.taken.contains(&was) {
                continue;
            }
            let parent = self.new[now].parent;
            if is_guess || parent.is_some_and(|parent| self.guesses.contains(&parent)) {
                self.guesses.insert(now);
            }
            self.record(was, now);
            self.pair_children(was, now, &AMONG_SIBLINGS);
        }
    }

    fn record(&mut self, was: usize, now: usize) {
        self.taken.insert(was);
        self.origins[now] = Some(was);
        self.paths_now
            .insert(self.old[was].path.clone(), self.new[now].path.clone());
    }

    fn pair_children(&mut self, was: usize, now: usize, likenesses: &[Likeness]) {
        let old_children = self.old[was].children.clone();
        let new_children = self.new[now].children.clone();
        self.pair(&old_children, &new_children, likenesses);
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
