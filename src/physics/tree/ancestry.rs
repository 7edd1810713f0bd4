//! The way up from a fixture's leaf to the root.

use super::{NO_NODE, TreeNodeId};
use crate::physics::{FixtureId, World};

impl World {
    /// The fixture's leaf, then each branch above it. Empty while its body is switched off.
    pub fn tree_nodes_holding(&self, fixture: FixtureId) -> Vec<TreeNodeId> {
        let mut nodes = Vec::new();
        let mut index = self.fixture(fixture).leaf.map_or(NO_NODE, |leaf| leaf.0);
        while index != NO_NODE {
            nodes.push(TreeNodeId(index));
            index = self.tree().at(index).parent;
        }
        nodes
    }
}
