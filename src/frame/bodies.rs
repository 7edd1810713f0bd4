//! Rigid body components, and the bodies that they have in the world.

use super::{ComponentId, Frame, NodeId, Presence};
use crate::{
    geometry::Vec2,
    physics::{self, BodyId},
    scene::BodyType,
};

/// A body component, and the body that was created for it.
#[derive(Clone, Copy, Debug)]
pub struct BodyLink {
    pub component: ComponentId,
    pub node: NodeId,
    pub id: BodyId,
    pub kind: BodyType,
    /// It is given the velocity that reaches its target. In some releases that is decided once, by
    /// whether it was Animated when it was made.
    pub is_steered: bool,
    /// In metres and radians: an Animated body's target, or else the pose last written to the
    /// node.
    pub pose: (Vec2, f64),
}

impl Frame {
    /// The components that have a body in the world, switched on or not, in the order of creation.
    pub fn bodies(&self) -> impl Iterator<Item = (ComponentId, &physics::Body)> {
        self.bodies
            .iter()
            .map(|link| (link.component, self.world.body(link.id)))
    }

    pub fn body_id(&self, component: ComponentId) -> Option<BodyId> {
        match self.components.get(component)?.state {
            Presence::Body(id) => Some(id),
            _ => None,
        }
    }

    /// The component's body in the world, in metres and radians.
    pub fn motion(&self, component: ComponentId) -> Option<&physics::Body> {
        self.body_id(component).map(|id| self.world.body(id))
    }

    /// The hidden static body that holds colliders with no body of their own.
    pub fn ground(&self) -> Option<BodyId> {
        self.ground
    }
}
