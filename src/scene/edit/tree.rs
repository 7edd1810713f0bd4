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
        path::{at_mut, locate, paths},
    },
};

/// Where a node of the edited tree comes from.
#[derive(Clone)]
enum Source {
    Old(NodePath),
    /// References among the new nodes know it by this path.
    New {
        path: NodePath,
        is_top: bool,
    },
}

struct Surgery<'a> {
    scene: &'a mut Scene,
    before: Vec<NodePath>,
    sources: Vec<Source>,
}

fn newcomer(paths: Vec<NodePath>) -> Vec<Source> {
    paths
        .into_iter()
        .enumerate()
        .map(|(rank, path)| Source::New {
            path,
            is_top: rank == 0,
        })
        .collect()
}

fn size(node: &Node) -> usize {
    1 + node.children.iter().map(size).sum::<usize>()
}

impl<'a> Surgery<'a> {
    fn new(scene: &'a mut Scene) -> Self {
        let before = paths(&scene.nodes);
        Self {
            scene,
            sources: before.iter().cloned().map(Source::Old).collect(),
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

    /// The siblings at an address, the index among them, and the place in `sources`.
    fn slot(&mut self, address: &[usize]) -> (&mut Vec<Node>, usize, usize) {
        let (mut siblings, mut rank) = (&mut self.scene.nodes, 0);
        let (&index, ancestors) = address.split_last().expect("an address is never empty");
        for &ancestor in ancestors {
            rank += 1 + siblings[..ancestor].iter().map(size).sum::<usize>();
            siblings = &mut siblings[ancestor].children;
        }
        let index = index.min(siblings.len());
        rank += siblings[..index].iter().map(size).sum::<usize>();
        (siblings, index, rank)
    }

    fn take(&mut self, address: &[usize]) -> (Node, Vec<Source>) {
        let (siblings, index, rank) = self.slot(address);
        let node = siblings.remove(index);
        let sources = self.sources.drain(rank..rank + size(&node)).collect();
        (node, sources)
    }

    fn put(&mut self, address: &[usize], node: Node, sources: Vec<Source>) {
        let (siblings, index, rank) = self.slot(address);
        siblings.insert(index, node);
        self.sources.splice(rank..rank, sources);
    }

    fn finish(self, applied: &mut Applied) {
        let after = paths(&self.scene.nodes);
        let mut changes: PathChanges = self.before.into_iter().map(|path| (path, None)).collect();
        let (mut inner, mut created) = (HashMap::new(), Vec::new());
        for (source, path) in self.sources.iter().zip(after) {
            match source {
                Source::Old(old) if *old == path => drop(changes.remove(old)),
                Source::Old(old) => drop(changes.insert(old.clone(), Some(path))),
                Source::New { path: own, is_top } => {
                    if *is_top {
                        created.push(path.clone());
                    }
                    inner.insert(own.as_str(), path);
                }
            }
        }
        let mut sources = self.sources.iter();
        each_node(&mut self.scene.nodes, &mut |node| {
            let source = sources.next();
            let to = |path: &str| match source {
                Some(Source::New { .. }) => {
                    inner.get(path).cloned().or_else(|| follow(&changes, path))
                }
                _ => follow(&changes, path),
            };
            node.components
                .iter_mut()
                .for_each(|component| redirect_component(component, &to));
        });
        redirect_around_nodes(self.scene, &|path| follow(&changes, path));
        applied.record(changes, created);
    }
}

fn each_node(nodes: &mut [Node], visit: &mut dyn FnMut(&mut Node)) {
    for node in nodes {
        visit(node);
        each_node(&mut node.children, visit);
    }
}

fn child_address(
    surgery: &Surgery,
    parent: Option<&str>,
    index: Option<usize>,
) -> Result<Vec<usize>, Message> {
    let mut address = parent.map_or(Ok(Vec::new()), |parent| surgery.address(parent))?;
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
    let mut surgery = Surgery::new(scene);
    let address = child_address(&surgery, parent, index)?;
    let sources = newcomer(paths(std::slice::from_ref(node)));
    surgery.put(&address, node.clone(), sources);
    surgery.finish(applied);
    Ok(())
}

pub fn duplicate(scene: &mut Scene, nodes: &[NodePath], applied: &mut Applied) -> Done {
    let mut surgery = Surgery::new(scene);
    for mut address in surgery.outermost(nodes)? {
        let (siblings, index, rank) = surgery.slot(&address);
        let copy = siblings[index].clone();
        let own = newcomer(surgery.before[rank..rank + size(&copy)].to_vec());
        address.pop();
        address.push(index + 1);
        surgery.put(&address, copy, own);
    }
    surgery.finish(applied);
    Ok(())
}

pub fn remove(scene: &mut Scene, nodes: &[NodePath], applied: &mut Applied) -> Done {
    let mut surgery = Surgery::new(scene);
    for address in surgery.outermost(nodes)? {
        surgery.take(&address);
    }
    surgery.finish(applied);
    Ok(())
}

pub fn replace(scene: &mut Scene, path: &str, with: &Node, applied: &mut Applied) -> Done {
    let mut surgery = Surgery::new(scene);
    let address = surgery.address(path)?;
    surgery.take(&address);
    let below = paths(&with.children)
        .into_iter()
        .map(|inner| format!("{path}/{inner}"));
    surgery.put(
        &address,
        with.clone(),
        [path.to_owned()]
            .into_iter()
            .chain(below)
            .map(Source::Old)
            .collect(),
    );
    surgery.finish(applied);
    Ok(())
}

pub fn rename(scene: &mut Scene, path: &str, name: &str, applied: &mut Applied) -> Done {
    let surgery = Surgery::new(scene);
    let address = surgery.address(path)?;
    name.clone_into(&mut at_mut(&mut surgery.scene.nodes, &address).name);
    surgery.finish(applied);
    Ok(())
}

pub fn reparent(
    scene: &mut Scene,
    path: &str,
    parent: Option<&str>,
    index: Option<usize>,
    applied: &mut Applied,
) -> Done {
    let mut surgery = Surgery::new(scene);
    let (from, mut to) = (
        surgery.address(path)?,
        child_address(&surgery, parent, index)?,
    );
    let (level, new_parent) = (from.len() - 1, &to[..to.len() - 1]);
    if new_parent.starts_with(&from) {
        return Err(msg!("scene-move-into-itself", path = path));
    }
    // Taking the node out moves its later siblings up, and one of them may hold the new parent.
    if new_parent.len() > level && to[..level] == from[..level] && to[level] > from[level] {
        to[level] -= 1;
    }
    let (node, sources) = surgery.take(&from);
    surgery.put(&to, node, sources);
    surgery.finish(applied);
    Ok(())
}
