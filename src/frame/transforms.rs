//! Where nodes are.

use glam::DAffine3;

use super::{Frame, NodeId, Pose};

impl Frame {
    /// Relative to the parent.
    pub fn pose(&self, id: NodeId) -> Pose {
        self.poses[id]
    }

    pub fn world_matrix(&self, id: NodeId) -> DAffine3 {
        match self.parent_below_root(id) {
            Some(parent) => self.world_matrix(parent) * self.poses[id].matrix(),
            None => self.poses[id].matrix(),
        }
    }

    pub fn world_pose(&self, id: NodeId) -> Pose {
        if self.nodes[id].parent.is_some() {
            Pose::of_matrix(&self.world_matrix(id))
        } else {
            self.poses[id]
        }
    }

    fn parent_below_root(&self, id: NodeId) -> Option<NodeId> {
        self.nodes[id]
            .parent
            .filter(|&parent| parent != NodeId::ROOT)
    }

    /// None if the parent is squashed flat.
    pub fn inverse_parent_matrix(&self, id: NodeId) -> Option<DAffine3> {
        let Some(parent) = self.parent_below_root(id) else {
            return Some(DAffine3::IDENTITY);
        };
        let inverse = self.world_matrix(parent).inverse();
        inverse.is_finite().then_some(inverse)
    }
}
