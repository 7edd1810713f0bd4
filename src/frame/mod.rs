//! One moment of a run, to look at: nodes, bodies, colliders, the tree, contacts and the log.
//!
//! A [`Frame`] answers queries and can't step. Three things make one: a `Simulation`, a capture
//! that is read back, and a running game's reports. They write its fields, and everyone else is lent
//! `&Frame` and uses its methods. Lengths here are world pixels; the [`World`] inside is in metres.

mod action;
mod bodies;
mod colliders;
mod contact_reading;
mod contact_shapes;
mod contacts;
mod describe;
mod export;
mod foreign;
mod handlers;
mod joints;
mod log;
mod moment;
mod moves;
mod new_contacts;
mod nodes;
mod outline;
mod overlaps;
mod pieces;
mod pose;
mod queries;
mod real_engine;
mod store;
mod system;
mod transforms;

use std::sync::Arc;

pub use action::{
    Action, ActionTarget, Actor, BodyChange, ColliderChange, JointChange, Place, PoseChange,
    Remark, SystemChange,
};
pub use bodies::BodyLink;
pub use colliders::{ColliderState, FixtureMarks};
pub use contact_reading::{ContactKind, ContactReading, Standing};
pub use contact_shapes::ContactShapes;
pub use contacts::{Touch, note};
pub use handlers::{Handlers, contact_call};
pub use joints::JointLink;
pub use log::{
    ActionEntry, CallbackEntry, ContactMaterial, EndReason, LogEntry, Occasion, Phase, QueryEntry,
    RemarkEntry,
};
pub use nodes::{LiveComponent, LiveNode, Presence};
pub use outline::Outline;
pub use overlaps::{OverlapMember, Overlaps};
pub use pieces::shapes_of;
pub use pose::{Pose, turn_about};
pub use queries::{Answer, Hit, Inquiry, Miss, MissReason, ShapeTest, TreeVisit};
pub use real_engine::{Interruption, RealBackEnd, RealEngine, Subscription};
pub use store::{ComponentId, NodeId, SharedVec};
pub use system::System;

use crate::{
    geometry::Vec2,
    physics::{BodyId, JointId, StepPhase, World},
    rules::{Matrix, RuleSet},
};

#[derive(Clone, Debug, Default)]
pub struct Frame {
    pub number: u32,
    /// Outside a step of the world. See [`Self::phase`].
    pub phase: Phase,
    pub sub_step: u32,
    pub rules: RuleSet,
    pub system: System,
    pub matrix: Arc<Matrix>,
    pub real_engine: Option<Arc<RealEngine>>,
    /// In a running game: the corners of its picture, anticlockwise from the lower left.
    pub game_view: Option<[Vec2; 4]>,

    pub nodes: SharedVec<LiveNode>,
    /// By node, each relative to its parent.
    pub poses: SharedVec<Pose>,
    pub components: SharedVec<LiveComponent>,
    pub handlers: Handlers,

    pub world: World,
    /// The hidden static body at the origin. The builtin back end has none.
    pub ground: Option<BodyId>,
    /// In the order of creation.
    pub bodies: Vec<BodyLink>,
    /// By fixture. An entry outlives its fixture, until the id is given out again.
    pub marks: SharedVec<FixtureMarks>,
    pub joints: Vec<JointLink>,
    /// The joint by which the user pulls a body.
    pub hand: Option<JointId>,
    /// What the builtin back end has in place of a world.
    pub overlaps: Overlaps,

    pub log: Vec<LogEntry>,
}

impl Frame {
    /// The frame that is running, or else the last one that ran. Frame 0 is loading.
    pub fn number(&self) -> u32 {
        self.number
    }

    pub fn rules(&self) -> RuleSet {
        self.rules
    }

    pub fn system(&self) -> &System {
        &self.system
    }

    pub fn matrix(&self) -> &Matrix {
        &self.matrix
    }

    /// How many steps this frame has taken.
    pub fn sub_steps(&self) -> u32 {
        self.sub_step
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    /// This frame's log.
    pub fn log(&self) -> &[LogEntry] {
        &self.log
    }

    pub fn callbacks(&self) -> impl Iterator<Item = &CallbackEntry> {
        self.log.iter().filter_map(|entry| match entry {
            LogEntry::Callback(callback) => Some(callback),
            _ => None,
        })
    }

    /// The callback that was under way, if one was.
    pub fn callback_of(&self, occasion: Occasion) -> Option<&CallbackEntry> {
        let (place_in_log, _) = occasion.callback?;
        match self.log.get(place_in_log)? {
            LogEntry::Callback(entry) => Some(entry),
            _ => None,
        }
    }

    /// The part of the frame that is under way. Inside a step, only the world knows it.
    pub fn phase(&self) -> Phase {
        match self.world.phase() {
            StepPhase::Idle => self.phase,
            StepPhase::Collide => Phase::Collide,
            StepPhase::Solve => Phase::Solve,
            StepPhase::TimeOfImpact => Phase::TimeOfImpact,
        }
    }

    /// Roughly what a clone that has just been made adds in memory. What older ones share with it
    /// is not counted.
    pub fn bytes_of_its_own(&self) -> usize {
        let shared = self.nodes.new_bytes()
            + self.poses.new_bytes()
            + self.components.new_bytes()
            + self.marks.new_bytes();
        let lists = size_of_val(&self.bodies[..])
            + size_of_val(&self.joints[..])
            + size_of_val(&self.log[..]);
        shared + lists + self.overlaps.bytes() + self.world.bytes_of_its_own()
    }
}
