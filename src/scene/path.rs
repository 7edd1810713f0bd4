//! How nodes and the files that hold them are named: in scenes, in traces and on the command line.

use std::collections::BTreeMap;

use super::Node;

/// Names from the top down, joined by `/`. Siblings that share a name all get `[k]`, from 0.
pub type NodePath = String;

/// Each sibling's step in a path. No two are the same.
pub fn sibling_labels<'a>(names: impl Iterator<Item = &'a str> + Clone) -> Vec<String> {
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
        let labels = sibling_labels(nodes.iter().map(|node| node.name.as_str()));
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
    let candidates = roots
        .iter()
        .enumerate()
        .filter(|(_, node)| path.starts_with(&node.name));
    let labels = sibling_labels(candidates.clone().map(|(_, node)| node.name.as_str()));
    candidates.zip(labels).find_map(|((index, node), label)| {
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
