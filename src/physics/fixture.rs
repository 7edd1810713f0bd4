//! A convex shape on a body, with its material.

use super::{BodyId, TreeNodeId};
use crate::geometry::Shape;

#[derive(Clone, Debug)]
pub struct FixtureDef {
    pub shape: Shape,
    pub density: f64,
    pub friction: f64,
    pub restitution: f64,
    pub sensor: bool,
}

/// It fills two lines of the cache.
#[derive(Clone, Debug)]
#[repr(align(64))]
pub struct Fixture {
    pub body: BodyId,
    pub shape: Shape,
    pub sensor: bool,
    pub density: f64,
    pub friction: f64,
    pub restitution: f64,
    /// Its leaf in the tree, while its body is enabled.
    pub(super) leaf: Option<TreeNodeId>,
    /// Set once its destruction has begun, which `end` callbacks can observe.
    pub(super) is_being_destroyed: bool,
}

impl Fixture {
    pub(super) fn new(body: BodyId, def: FixtureDef) -> Self {
        let FixtureDef {
            shape,
            density,
            friction,
            restitution,
            sensor,
        } = def;
        Self {
            body,
            shape,
            sensor,
            density,
            friction,
            restitution,
            leaf: None,
            is_being_destroyed: false,
        }
    }
}
