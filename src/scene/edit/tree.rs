//! Edits of the node tree. Any of them can change the paths of other nodes, since namesakes are
//! numbered.
//!
//! Each edit moves the nodes and, in step with them, a list of the paths that they had, in the
//! order of `walk`.

use std::collections::HashMap;

use super::{
    Applied, PathChanges, follow,
    references::{redirect_around_nodes, redirect_component},
};
use crate::{
    message::Message,
    scene::{
        Node, NodePath, Scene,
        identity::{as_newly_made, each_node},
        path::{at_mut, locate, paths},
    },
};

/// Where a node of the edited tree comes from.
#[derive(Clone)]
enum NodeSource {
    Old(NodePath),
    /// References among the new nodes know it by this path.
    New {
        path: NodePath,
        is_top: bool,
    },
}

/// One edit in progress. A node's address is its index among its siblings, after those of its
/// ancestors; its rank is its place in the order of `walk`.
struct TreeEdit<'a> {
    scene: &'a mut Scene,
    /// Every path before the edit, by the rank that its node had.
    before: Vec<NodePath>,
    /// By each node's present rank.
    sources: Vec<NodeSource>,
}

/// Where a node is, or is to go.
struct Slot<'a> {
    siblings: &'a mut Vec<Node>,
    index: usize,
    rank: usize,
}

fn sources_of_new_subtree(paths: Vec<NodePath>) -> Vec<NodeSource> {
    paths
        .into_iter()
        .enumerate()
        .map(|(rank, path)| NodeSource::New {
            path,
            is_top: rank == 0,
        })
        .collect()
}

fn subtree_size(node: &Node) -> usize {
    1 + node.children.iter().map(subtree_size).sum::<usize>()
}

impl<'a> TreeEdit<'a> {
    fn new(scene: &'a mut Scene) -> Self {
        let before = paths(&scene.nodes);
        Self {
            scene,
            sources: before.iter().cloned().map(NodeSource::Old).collect(),
            before,
        }
    }

    fn address(&self, path: &str) -> Result<Vec<usize>, Message> {
        locate(&self.scene.nodes, path).ok_or_else(|| msg!("scene-no-node", path = path))
    }

    /// Last first, so that working on one leaves the next valid, and without those inside another.
    fn outermost(&self, paths: &[NodePath]) -> Result<Vec<Vec<usize>>, Message> {
        let mut addresses = paths
            .iter()
            .map(|path| self.address(path))
            .collect::<Result<Vec<_>, _>>()?;
        addresses.sort();
        addresses.dedup_by(|inner, outer| inner.starts_with(outer));
        addresses.reverse();
        Ok(addresses)
    }

    /// An index past the last sibling means the end.
    fn slot(&mut self, address: &[usize]) -> Slot<'_> {
        let mut siblings = &mut self.scene.nodes;
        let mut rank = 0;
        let (&index, ancestors) = address.split_last().expect("an address is never empty");
        for &ancestor in ancestors {
            rank += 1 + siblings[..ancestor].iter().map(subtree_size).sum::<usize>();
            siblings = &mut siblings[ancestor].children;
        }
        let index = index.min(siblings.len());
        rank += siblings[..index].iter().map(subtree_size).sum::<usize>();
        Slot {
            siblings,
            index,
            rank,
        }
    }

    fn take(&mut self, address: &[usize]) -> (Node, Vec<NodeSource>) {
        let Slot {
            siblings,
            index,
            rank,
        } = self.slot(address);
        let node = siblings.remove(index);
        let sources = self
            .sources
            .drain(rank..rank + subtree_size(&node))
            .collect();
        (node, sources)
    }

    fn put(&mut self, address: &[usize], node: Node, sources: Vec<NodeSource>) {
        let Slot {
            siblings,
            index,
            rank,
        } = self.slot(address);
        siblings.insert(index, node);
        self.sources.splice(rank..rank, sources);
    }

    /// Works out what became of each path, and makes all references follow.
    fn finish(self, applied: &mut Applied) {
        // Each old node counts as removed until it is met in the edited tree.
        let mut changes: PathChanges = self.before.into_iter().map(|path| (path, None)).collect();
        let mut paths_of_new = HashMap::new();
        let mut created = Vec::new();
        for (source, path) in self.sources.iter().zip(paths(&self.scene.nodes)) {
            match source {
                NodeSource::Old(old) if *old == path => {
                    changes.remove(old);
                }
                NodeSource::Old(old) => {
                    changes.insert(old.clone(), Some(path));
                }
                NodeSource::New { path: own, is_top } => {
                    if *is_top {
                        created.push(path.clone());
                    }
                    paths_of_new.insert(own.as_str(), path);
                }
            }
        }

        let mut sources = self.sources.iter();
        each_node(&mut self.scene.nodes, &mut |node| {
            let is_new = matches!(sources.next(), Some(NodeSource::New { .. }));
            // A new node looks among the new ones first, so a copied joint joins the copies.
            let to = |path: &str| match paths_of_new.get(path) {
                Some(new) if is_new => Some(new.clone()),
                _ => follow(&changes, path),
            };
            for component in &mut node.components {
                redirect_component(component, &to);
            }
        });
        redirect_around_nodes(self.scene, &|path| follow(&changes, path));
        applied.record(changes, created);
    }
}

fn child_address(
    edit: &TreeEdit,
    parent: Option<&str>,
    index: Option<usize>,
) -> Result<Vec<usize>, Message> {
    let mut address = match parent {
        Some(parent) => edit.address(parent)?,
        None => Vec::new(),
    };
    address.push(index.unwrap_or(usize::MAX));
    Ok(address)
}

type Done = Result<(), Message>;

pub fn insert(
    scene: &mut Scene,
    parent: Option<&str>,
    index: Option<usize>,
    node: &Node,
    applied: &mut Applied,
) -> Done {
    let mut edit = TreeEdit::new(scene);
    let address = child_address(&edit, parent, index)?;
    let sources = sources_of_new_subtree(paths(std::slice::from_ref(node)));
    edit.put(&address, as_newly_made(node), sources);
    edit.finish(applied);
    Ok(())
}

pub fn duplicate(scene: &mut Scene, nodes: &[NodePath], applied: &mut Applied) -> Done {
    let mut edit = TreeEdit::new(scene);
    for mut address in edit.outermost(nodes)? {
        let Slot {
            siblings,
            index,
            rank,
        } = edit.slot(&address);
        let copy = as_newly_made(&siblings[index]);
        let own = sources_of_new_subtree(edit.before[rank..rank + subtree_size(&copy)].to_vec());
        address.pop();
        address.push(index + 1);
        edit.put(&address, copy, own);
    }
    edit.finish(applied);
    Ok(())
}

pub fn remove(scene: &mut Scene, nodes: &[NodePath], applied: &mut Applied) -> Done {
    let mut edit = TreeEdit::new(scene);
    for address in edit.outermost(nodes)? {
        edit.take(&address);
    }
    edit.finish(applied);
    Ok(())
}

pub fn replace(scene: &mut Scene, path: &str, with: &Node, applied: &mut Applied) -> Done {
    let mut edit = TreeEdit::new(scene);
    let address = edit.address(path)?;
    let (replaced, _) = edit.take(&address);
    let with = Node {
        identity: replaced.identity,
        ..as_newly_made(with)
    };
    // The new nodes pass for the old ones of the same paths, so references to those stay.
    let mut sources = vec![NodeSource::Old(path.to_owned())];
    for inner in paths(&with.children) {
        sources.push(NodeSource::Old(format!("{path}/{inner}")));
    }
    edit.put(&address, with, sources);
    edit.finish(applied);
    Ok(())
}

pub fn rename(scene: &mut Scene, path: &str, name: &str, applied: &mut Applied) -> Done {
    let edit = TreeEdit::new(scene);
    let address = edit.address(path)?;
    name.clone_into(&mut at_mut(&mut edit.scene.nodes, &address).name);
    edit.finish(applied);
    Ok(())
}

pub fn reparent(
    scene: &mut Scene,
    path: &str,
    parent: Option<&str>,
    index: Option<usize>,
    applied: &mut Applied,
) -> Done {
    let mut edit = TreeEdit::new(scene);
    let from = edit.address(path)?;
    let mut to = child_address(&edit, parent, index)?;
    let level = from.len() - 1;
    let new_parent = &to[..to.len() - 1];
    if new_parent.starts_with(&from) {
        return Err(msg!("scene-move-into-itself", path = path));
    }
    // Taking the node out moves its later siblings up, and one of them may hold the new parent.
    if new_parent.len() > level && to[..level] == from[..level] && to[level] > from[level] {
        to[level] -= 1;
    }
    let (node, sources) = edit.take(&from);
    edit.put(&to, node, sources);
    edit.finish(applied);
    Ok(())
}
