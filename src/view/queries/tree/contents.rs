//! Naming a node of the tree by what it holds: "12 Brick, 2 Tank".

use std::cmp::Reverse;

use rustc_hash::{FxHashMap, FxHashSet};

use super::fixtures_under;
use crate::{
    frame::Frame,
    physics::{FixtureId, TreeContent, TreeNodeId},
    scene::stem_of,
    view::item_name,
    workspace::{Item, Workspace},
};

/// Of different names in a list. Any others are only counted.
const MOST_NAMES: usize = 3;
/// A label in the scene has room for two short parts: two names, or a name and a count.
const MOST_PARTS_IN_BRIEF: usize = 2;

#[derive(Clone, Copy)]
enum Length {
    Full,
    Brief,
}

/// The colliders under a branch that have one name.
#[derive(Default)]
struct Namesakes {
    colliders: usize,
    /// Their leaves under this branch, and in the whole tree.
    pieces_held: usize,
    pieces: usize,
}

pub fn tree_node_name(workspace: &Workspace, id: TreeNodeId) -> String {
    name_of(workspace, id, Length::Full)
}

pub fn brief_tree_node_name(workspace: &Workspace, id: TreeNodeId) -> String {
    name_of(workspace, id, Length::Brief)
}

fn name_of(workspace: &Workspace, id: TreeNodeId, length: Length) -> String {
    let frame = workspace.frame();
    if let TreeContent::Fixture(fixture) = frame.world().tree().node(id).content {
        return leaf_name(workspace, fixture);
    }
    let contents = contents(frame, id);
    let most_names = match length {
        Length::Full => MOST_NAMES,
        Length::Brief if contents.len() <= MOST_PARTS_IN_BRIEF => MOST_PARTS_IN_BRIEF,
        Length::Brief => MOST_PARTS_IN_BRIEF - 1,
    };
    let mut parts = Vec::new();
    let mut unlisted = 0;
    for (name, namesakes) in contents {
        if parts.len() < most_names {
            parts.push(namesakes.words(name));
        } else {
            unlisted += namesakes.colliders;
        }
    }
    if unlisted > 0 {
        parts.push(tr!("tree-holds-more", count = unlisted));
    }
    parts.join(&tr!("tree-holds-separator"))
}

/// A concave collider has a leaf for each convex piece. They are numbered as a ray's hits are.
pub fn leaf_name(workspace: &Workspace, fixture: FixtureId) -> String {
    let frame = workspace.frame();
    let marks = frame.marks(fixture);
    let name = item_name(workspace, &Item::Collider(marks.collider));
    if frame.fixtures_of(marks.collider).len() > 1 {
        tr!("tree-piece", name = name, piece = marks.piece)
    } else {
        name
    }
}

/// The commonest name first.
fn contents(frame: &Frame, branch: TreeNodeId) -> Vec<(&str, Namesakes)> {
    let mut by_name: FxHashMap<&str, Namesakes> = FxHashMap::default();
    let mut counted = FxHashSet::default();
    for fixture in fixtures_under(frame, branch) {
        let collider = frame.marks(fixture).collider;
        let pieces = frame.fixtures_of(collider).len();
        let namesakes = by_name.entry(stem_of(frame.name_of(collider))).or_default();
        namesakes.pieces_held += 1;
        // Only a collider of several pieces can come up again.
        if pieces == 1 || counted.insert(collider) {
            namesakes.colliders += 1;
            namesakes.pieces += pieces;
        }
    }
    let mut contents = Vec::from_iter(by_name);
    contents.sort_by_key(|&(name, ref namesakes)| (Reverse(namesakes.colliders), name));
    contents
}

impl Namesakes {
    fn words(&self, name: &str) -> String {
        if self.colliders == 1 && self.pieces_held < self.pieces {
            tr!("tree-holds-part", name = name)
        } else {
            tr!("tree-holds", count = self.colliders, name = name)
        }
    }
}
