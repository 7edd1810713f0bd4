//! How nodes and the files that hold them are named: in scenes, in traces and on the command line.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::Node;

/// Names from the top down, joined by `/`. Siblings that share a name all get `[k]`, from 0. A `/` in a
/// name is written `\/` where it could be taken for a step into a sibling.
pub type NodePath = String;

/// Each sibling's step in a path. No two are the same, and none is the way to another's child.
/// `child_names` gives those of the sibling at an index.
pub fn sibling_labels<'a>(
    names: impl Iterator<Item = &'a str> + Clone,
    child_names: impl Fn(usize) -> Vec<&'a str>,
) -> Vec<String> {
    let labels = numbered_names(names);
    if !labels.iter().any(|label| label.contains('/')) {
        return labels;
    }
    let indices: HashMap<&str, usize> = labels.iter().map(String::as_str).zip(0..).collect();
    let mut steps_into = HashMap::<usize, HashSet<&str>>::new();
    let mut escaped = Vec::new();
    for label in &labels {
        let is_ambiguous = label.match_indices('/').any(|(slash, _)| {
            let Some(&sibling) = indices.get(&label[..slash]) else {
                return false;
            };
            let of_children = || child_names(sibling).into_iter().map(first_step).collect();
            let steps = steps_into.entry(sibling).or_insert_with(of_children);
            steps.contains(first_step(&label[slash + 1..]))
        });
        escaped.push(if is_ambiguous {
            label.replace('/', "\\/")
        } else {
            label.clone()
        });
    }
    escaped
}

/// `Brick` for `Brick[0]/Top`.
fn first_step(path: &str) -> &str {
    path.split(['/', '[']).next().unwrap_or(path)
}

pub(super) fn labels_of(siblings: &[Node]) -> Vec<String> {
    sibling_labels(names_of(siblings), |index| {
        names_of(&siblings[index].children).collect()
    })
}

fn names_of(nodes: &[Node]) -> impl Iterator<Item = &str> + Clone {
    nodes.iter().map(|node| node.name.as_str())
}

fn numbered_names<'a>(names: impl Iterator<Item = &'a str> + Clone) -> Vec<String> {
    let mut totals = BTreeMap::<&str, usize>::new();
    for name in names.clone() {
        *totals.entry(name).or_default() += 1;
    }
    let mut seen = BTreeMap::<&str, usize>::new();
    let mut labels = Vec::new();
    for name in names {
        if is_numbered(name, &totals) {
            let number = seen.entry(name).or_default();
            labels.push(format!("{name}[{number}]"));
            *number += 1;
        } else {
            labels.push(name.to_owned());
        }
    }
    labels
}

/// Namesakes are, and so is a node that is itself named like one of them, such as `Brick[0]`.
fn is_numbered(name: &str, totals: &BTreeMap<&str, usize>) -> bool {
    match totals.get(name) {
        None => false,
        Some(1) => without_index(name).is_some_and(|stem| is_numbered(stem, totals)),
        Some(_) => true,
    }
}

/// `Brick` for `Brick[0]`.
fn without_index(name: &str) -> Option<&str> {
    let (stem, _index) = name.strip_suffix(']')?.rsplit_once('[')?;
    Some(stem)
}

/// Every node under `roots` with its path, parents first, in the order that they load.
pub fn walk(roots: &[Node]) -> Vec<(NodePath, &Node)> {
    fn visit<'a>(nodes: &'a [Node], prefix: &str, found: &mut Vec<(NodePath, &'a Node)>) {
        let labels = labels_of(nodes);
        for (node, label) in nodes.iter().zip(labels) {
            let path = format!("{prefix}{label}");
            found.push((path.clone(), node));
            if !node.children.is_empty() {
                visit(&node.children, &(path + "/"), found);
            }
        }
    }
    let mut found = Vec::new();
    visit(roots, "", &mut found);
    found
}

pub(super) fn paths(roots: &[Node]) -> Vec<NodePath> {
    walk(roots).into_iter().map(|(path, _)| path).collect()
}

/// The node's index among its siblings, after those of its ancestors. Names may hold `/` and `[`.
pub(super) fn locate(roots: &[Node], path: &str) -> Option<Vec<usize>> {
    // Namesakes pass or fail this test together, so labelling only these gives the same labels.
    let is_candidate = |(_, node): &(usize, &Node)| path.starts_with(first_step(&node.name));
    let candidates = Vec::from_iter(roots.iter().enumerate().filter(is_candidate));
    let names = candidates.iter().map(|(_, node)| node.name.as_str());
    let labels = sibling_labels(names, |place| {
        names_of(&candidates[place].1.children).collect()
    });
    candidates
        .iter()
        .zip(labels)
        .find_map(|(&(index, node), label)| {
            let rest = path.strip_prefix(&label)?;
            let mut address = if rest.is_empty() {
                Vec::new()
            } else {
                locate(&node.children, rest.strip_prefix('/')?)?
            };
            address.insert(0, index);
            Some(address)
        })
}

pub(super) fn at_mut<'a>(roots: &'a mut [Node], address: &[usize]) -> &'a mut Node {
    let mut node = &mut roots[address[0]];
    for &index in &address[1..] {
        node = &mut node.children[index];
    }
    node
}

pub fn find<'a>(roots: &'a [Node], path: &str) -> Option<&'a Node> {
    let address = locate(roots, path)?;
    let mut node = &roots[address[0]];
    for &index in &address[1..] {
        node = &node.children[index];
    }
    Some(node)
}

pub fn find_mut<'a>(roots: &'a mut [Node], path: &str) -> Option<&'a mut Node> {
    let address = locate(roots, path)?;
    Some(at_mut(roots, &address))
}

/// A node's name without the number that the editor gives to a copy, as in `Wall-003`.
pub fn stem_of(name: &str) -> &str {
    let is_copy_number =
        |number: &str| number.len() == 3 && number.bytes().all(|digit| digit.is_ascii_digit());
    match name.rsplit_once('-') {
        Some((stem, number)) if !stem.is_empty() && is_copy_number(number) => stem,
        _ => name,
    }
}

/// Of a file that is named within its project, with `/` on every system.
pub fn file_name(file: &str) -> &str {
    file.rsplit('/').next().unwrap_or(file)
}

/// Its name without the extension.
pub fn file_stem(file: &str) -> &str {
    let name = file_name(file);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}
