//! Naming a node of the tree by what it holds: "12 Brick, 2 Tank".

use std::{cmp::Reverse, collections::BTreeMap};

use super::fixtures_under;
use crate::{
    frame::{ComponentId, Frame},
    physics::{FixtureId, TreeContent, TreeNodeId},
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
    let mut pieces_held: BTreeMap<ComponentId, usize> = BTreeMap::new();
    for fixture in fixtures_under(frame, branch) {
        *pieces_held
            .entry(frame.marks(fixture).collider)
            .or_default() += 1;
    }
    let mut by_name: BTreeMap<&str, Namesakes> = BTreeMap::new();
    for (collider, held) in pieces_held {
        let name = without_copy_number(frame.name_of(collider));
        let namesakes = by_name.entry(name).or_default();
        namesakes.colliders += 1;
        namesakes.pieces_held += held;
        namesakes.pieces += frame.fixtures_of(collider).len();
    }
    let mut contents = Vec::from_iter(by_name);
    contents.sort_by_key(|(_, namesakes)| Reverse(namesakes.colliders));
    contents
}

/// The editor calls a copy of Star "Star-001".
fn without_copy_number(name: &str) -> &str {
    const DIGITS: usize = 3;
    if let Some((stem, number)) = name.rsplit_once('-')
        && !stem.is_empty()
        && number.len() == DIGITS
        && number.bytes().all(|byte| byte.is_ascii_digit())
    {
        return stem;
    }
    name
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
