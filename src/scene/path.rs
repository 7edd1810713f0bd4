//! How nodes are named: in files, in traces and on the command line.

use std::collections::BTreeMap;

use super::Node;

/// Names from the top down, joined by `/`. Siblings that share a name all get `[k]`, from 0.
pub type NodePath = String;

/// Each sibling's step in a path.
pub fn sibling_labels<'a>(names: impl Iterator<Item = &'a str> + Clone) -> Vec<String> {
    let mut totals_and_seen = BTreeMap::<&str, (usize, usize)>::new();
    for name in names.clone() {
        totals_and_seen.entry(name).or_default().0 += 1;
    }
    let label = |name: &'a str| {
        let (total, seen) = totals_and_seen.entry(name).or_default();
        *seen += 1;
        if *total > 1 { format!("{name}[{}]", *seen - 1) } else { name.to_owned() }
    };
    names.map(label).collect()
}

/// Every node under `roots` with its path, parents first, in the order that they load.
pub fn walk(roots: &[Node]) -> Vec<(NodePath, &Node)> {
    fn visit<'a>(nodes: &'a [Node], prefix: &str, found: &mut Vec<(NodePath, &'a Node)>) {
        for (node, label) in nodes.iter().zip(sibling_labels(nodes.iter().map(|node| node.name.as_str()))) {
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
