//! Joint components, and the joints that they have in the world.

use super::{ComponentId, Frame};
use crate::{
    geometry::Vec2,
    physics::{JointDef, JointId},
    rules::PIXELS_PER_METRE,
    scene::{Joint, JointType},
};

/// A joint component, and the joint that was built from it.
#[derive(Clone, Copy, Debug)]
pub struct JointLink {
    pub component: ComponentId,
    pub id: JointId,
    pub def: JointDef,
}

impl Frame {
    /// The joint components that have a joint in the world, each with its definition in metres.
    pub fn joints(&self) -> impl Iterator<Item = (ComponentId, JointId, &JointDef)> {
        self.joints
            .iter()
            .map(|link| (link.component, link.id, &link.def))
    }

    /// As scripts read them: an automatic value is worked out from where the two nodes are now.
    pub fn joint_settings(&self, id: ComponentId, joint: &Joint) -> JointType {
        let apart = self.apart(id);
        let mut settings = joint.kind;
        match &mut settings {
            JointType::Distance(rope) if rope.auto => rope.max_length = apart.length(),
            JointType::Spring(spring) if spring.auto => spring.distance = apart.length(),
            JointType::Slider(slider) if slider.auto => {
                slider.angle = libm::atan2(apart.y, apart.x).to_degrees();
            }
            JointType::Relative(relative) if relative.auto => relative.linear_offset = apart,
            _ => {}
        }
        settings
    }

    /// From the joint's node to the other, or to the origin if it is joined to the world.
    pub fn apart(&self, id: ComponentId) -> Vec2 {
        let component = &self.components[id];
        let place_of = |node| self.world_pose(node).point();
        let other = component.link.map_or(Vec2::ZERO, place_of);
        other - place_of(component.node)
    }

    /// While the user pulls a body: where the hand is, and the point that it holds.
    pub fn pull(&self) -> Option<[Vec2; 2]> {
        let anchors = self.world.joint_anchors(self.hand?);
        Some(anchors.map(|point| point * PIXELS_PER_METRE))
    }
}
