//! The engine's components that physics does not read, such as Buttons.

use super::{Frame, NodeId};
use crate::scene::Component;

impl Frame {
    /// Whether the node is active and has an enabled component of this class.
    pub fn has_running_foreign(&self, node: NodeId, class: &str) -> bool {
        let node = self.node(node);
        if !node.active_in_hierarchy {
            return false;
        }
        node.components
            .iter()
            .any(|&id| match &*self.component(id).data {
                Component::Foreign(foreign) => foreign.is_enabled_as(class),
                _ => false,
            })
    }
}
