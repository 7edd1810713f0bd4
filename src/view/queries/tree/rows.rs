//! The AABB tree as rows, each marked with what a query's walk did there.

use super::{tree_node_bounds, tree_node_name};
use crate::{
    frame::{Frame, TreeVisit},
    geometry::Aabb,
    physics::{TreeContent, TreeNodeId},
    workspace::{Item, Workspace},
};

/// It holds no words, so a large tree's list is cheap. [`TreeLine`] words those on show.
#[derive(Clone, Copy)]
pub struct TreeRow {
    pub id: TreeNodeId,
    pub depth: usize,
}

/// In the order of a walk that enters everything.
pub fn tree_rows(frame: &Frame) -> Vec<TreeRow> {
    let tree = frame.world().tree();
    let Some(root) = tree.root() else {
        return Vec::new();
    };
    let mut rows = Vec::new();
    let mut waiting = vec![TreeRow { id: root, depth: 0 }];
    while let Some(row) = waiting.pop() {
        rows.push(row);
        if let TreeContent::Children(children) = tree.node(row.id).content {
            let depth = row.depth + 1;
            waiting.extend(children.map(|id| TreeRow { id, depth }));
        }
    }
    rows
}

/// What one row says.
pub struct TreeLine {
    pub depth: usize,
    pub name: String,
    /// A leaf's collider.
    pub item: Option<Item>,
    /// A branch's level, height and balance, for its tooltip.
    pub shape: Option<String>,
    /// In pixels.
    pub bounds: Aabb,
    /// The step at which the walk comes to this node, if it ever does.
    pub step: Option<usize>,
    /// The walk is stopped at this node.
    pub is_current: bool,
    pub mark: VisitMark,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VisitMark {
    /// The walk never comes here, or has not come yet.
    Unvisited,
    Entered,
    /// Its box was missed, so all in it was skipped.
    Pruned,
}

impl TreeLine {
    /// `stop` is the step that the walk is stopped at. Without one, the whole walk is marked.
    pub fn of(
        workspace: &Workspace,
        row: TreeRow,
        walk: &[TreeVisit],
        stop: Option<usize>,
    ) -> Self {
        let frame = workspace.frame();
        let step = walk.iter().position(|visit| visit.node == row.id);
        let mut mark = VisitMark::Unvisited;
        if let Some(step) = step
            && stop.is_none_or(|stop| step <= stop)
        {
            mark = if walk[step].entered {
                VisitMark::Entered
            } else {
                VisitMark::Pruned
            };
        }
        Self {
            depth: row.depth,
            name: tree_node_name(workspace, row.id),
            item: leaf_collider(frame, row.id),
            shape: branch_shape(frame, row),
            bounds: tree_node_bounds(frame, row.id),
            step,
            is_current: step.is_some() && step == stop,
            mark,
        }
    }
}

fn leaf_collider(frame: &Frame, id: TreeNodeId) -> Option<Item> {
    match frame.world().tree().node(id).content {
        TreeContent::Fixture(fixture) => Some(Item::Collider(frame.marks(fixture).collider)),
        TreeContent::Children(_) => None,
    }
}

fn branch_shape(frame: &Frame, row: TreeRow) -> Option<String> {
    let tree = frame.world().tree();
    let node = tree.node(row.id);
    let TreeContent::Children([first, second]) = node.content else {
        return None;
    };
    let balance = i64::from(tree.node(second).height) - i64::from(tree.node(first).height);
    Some(tr!(
        "tree-shape",
        level = row.depth,
        height = node.height,
        balance = balance
    ))
}
