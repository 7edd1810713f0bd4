//! Bodies, the AABB tree, contacts, islands, the solver and joints, in metres and radians.
//!
//! A [`World`] is plain data. Whatever can fire a callback is a free function over [`Hooks`], the
//! world's owner, so that a callback may read and change the world in the middle of a [`step`].
//!
//! Lists keep the engine's order, newest first, because that decides the order of callbacks and of
//! impulses.
//!
//! The algorithms are those of Box2D, by Erin Catto, which Creator runs: the dynamic tree, islands,
//! sequential impulses, the joints and time of impact. The code is our own.
//!
//! Hot loops write `&` and `|` between booleans on purpose. Unlike `&&` and `||` they need no
//! branch, and which bodies touch or sleep is too irregular for the processor to predict.

mod arena;
mod body;
mod contact;
mod contacts;
mod crowding;
mod edits;
mod fixture;
mod hooks;
mod impacts;
mod islands;
mod joints;
mod lists;
mod mirror;
mod move_first;
mod packing;
mod pairing;
mod prefetch;
mod profile;
mod solver;
mod step;
#[cfg(test)]
mod tests;
mod touch_graph;
mod touching;
mod tree;
mod world;

pub use arena::{BodyId, ContactId, FixtureId, JointId};
pub use body::{Body, BodyDef, BodyKind};
pub use contact::Contact;
pub use crowding::{MOST_CONTACTS, MOST_NEAR_PAIRS, Overcrowding};
pub use edits::{destroy_body, destroy_fixture, set_body_enabled, set_body_kind, teleport};
pub use fixture::{Fixture, FixtureDef};
pub use hooks::{EndCause, Hooks, Impulses};
pub use joints::{JointDef, JointKind, Motor};
pub use mirror::{BodyState, Mirror};
pub use packing::PackedMotion;
pub use pairing::Apart;
pub use prefetch::{AHEAD, prefetch};
pub use profile::{Mixing, Profile};
pub use step::{StepPhase, StepTimes, step};
pub use tree::{MirroredTreeNode, Tree, TreeContent, TreeNodeId, TreeObserver};
pub use world::World;
