//! The AABB tree, explained: one level of it, the boxes that hold one collider, the leaves that
//! have just moved, and all of it as a list.

mod chain;
mod chain_figure;
mod contents;
mod legend;
mod level;
mod look;
mod put_back;
mod rows;
#[cfg(test)]
mod tests;

pub use chain::{Chain, ChainLink};
pub use chain_figure::Side;
pub use contents::tree_node_name;
pub use legend::{LegendEntry, walk_legend};
pub use level::Level;
pub use look::{BoxLook, dim_outside};
pub use put_back::{LeafMove, LeafWatcher};
pub use rows::{TreeLine, TreeRow, VisitMark, tree_rows};

use crate::{
    frame::Frame,
    geometry::Aabb,
    physics::{FixtureId, TreeContent, TreeNodeId},
    view::world::in_pixels,
    workspace::Workspace,
};

/// What the scene shows of the tree. All of it at once would hide the game.
pub enum TreeFocus {
    Level(Level),
    /// While one collider is selected.
    Chain(Chain),
}

impl TreeFocus {
    /// `piece` chooses among the leaves of a selection that has several.
    pub fn of(workspace: &Workspace, piece: usize) -> Self {
        match Chain::of_selection(workspace, piece) {
            Some(chain) => Self::Chain(chain),
            None => Self::Level(Level::of(workspace)),
        }
    }
}

/// In pixels.
pub fn tree_node_bounds(frame: &Frame, id: TreeNodeId) -> Aabb {
    in_pixels(frame.world().tree().node(id).aabb)
}

/// The fixtures of all the leaves at or below a node.
fn fixtures_under(frame: &Frame, top: TreeNodeId) -> Vec<FixtureId> {
    let mut fixtures = Vec::new();
    let mut waiting = vec![top];
    while let Some(id) = waiting.pop() {
        match frame.world().tree().node(id).content {
            TreeContent::Children(children) => waiting.extend(children),
            TreeContent::Fixture(fixture) => fixtures.push(fixture),
        }
    }
    fixtures
}
