//! A scene running: nodes and bodies in step, callbacks in order, actions and queries.
//!
//! A [`Simulation`] is a value: a clone runs on exactly as the original does. Make one with [`Simulation::of`], and
//! call [`Simulation::advance`] for each frame. Game code and the user change it only through [`Simulation::act`].
//! Lengths here are world pixels; the [`World`] inside is in metres.

mod action;
mod bodies;
mod colliders;
mod contact_calls;
mod contacts;
mod describe;
mod frame;
mod grab;
mod handlers;
mod hierarchy;
mod host;
mod joints;
mod keyframe;
mod life_cycle;
mod log;
mod nodes;
mod outline;
mod overlaps;
mod pose;
mod queries;
mod running;
mod store;
mod sync;
mod system;
mod tape;
#[cfg(test)]
mod tests;
mod transforms;
mod widgets;

use std::{collections::BTreeMap, sync::Arc};

pub use action::{Action, Actor, BodyChange, ColliderChange, JointChange, Place, PoseChange, Remark, SystemChange};
pub use colliders::FixtureMarks;
pub use contacts::Touch;
pub use handlers::contact_call;
pub use host::{Host, HostEvent, LifeCycle, Moment};
pub use keyframe::Keyframe;
pub use log::{
    ActionEntry, CallbackEntry, ContactMaterial, Detail, EndReason, Entry, Occasion, Phase, QueryEntry, RemarkEntry,
};
pub use nodes::{LiveComponent, LiveNode};
pub use outline::Outline;
pub use pose::{Pose, turn_about};
pub use queries::{Answer, Hit, Inquiry, Miss, Reason, Test, Visit};
pub use store::{ComponentId, NodeId};
pub use system::System;
pub use tape::{Call, Replay, Taped};

use crate::{
    physics::{BodyId, World},
    rules::{Matrix, RuleSet},
    scene::{Handler, Scene},
};
use store::SharedVec;

#[derive(Clone, Debug, Default)]
pub struct Simulation {
    pub watch: Watch,
    rules: RuleSet,
    system: System,
    matrix: Arc<Matrix>,
    frame: u32,
    phase: Phase,
    sub_step: u32,

    nodes: SharedVec<LiveNode>,
    poses: SharedVec<Pose>,
    /// For each node, what has changed since physics last looked.
    changes: Vec<transforms::Changes>,
    components: SharedVec<LiveComponent>,
    /// Freed before the next step.
    doomed: Vec<life_cycle::Doomed>,
    /// Those that have still to align, or always do.
    widgets: Vec<ComponentId>,

    world: World,
    /// The hidden static body at the origin. The builtin back end has none.
    ground: Option<BodyId>,
    /// In the order of creation.
    bodies: Vec<bodies::BodyLink>,
    /// By fixture. An entry outlives its fixture, until the id is given out again.
    marks: SharedVec<FixtureMarks>,
    overlaps: overlaps::Overlaps,
    joints: Vec<joints::JointLink>,
    /// Joints that try again in their first frame, in case the other body was not there yet.
    starting_joints: Vec<ComponentId>,
    /// From the step until bodies have moved their nodes, work on the world waits in the queue.
    is_stepping: bool,
    queue: Vec<frame::Queued>,
    grab: Option<grab::Grab>,

    handlers: handlers::Handlers,
    counters: BTreeMap<String, f64>,
    flags: BTreeMap<String, bool>,

    /// Callbacks under way, innermost last.
    emitting: Vec<contacts::Emitting>,
    /// Why contacts that are being removed end.
    removal: Option<EndReason>,
    action_depth: u32,
    cues: tape::Cues,
    callbacks_fired: u32,
    log: Vec<Entry>,
    /// Entries of the log whose solve is still to come, by contact.
    awaiting_solve: BTreeMap<u64, Vec<usize>>,
    taped: Vec<Taped>,
    snapshot: Option<Box<Simulation>>,
}

/// How the run is observed. None of it affects the run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Watch {
    pub detail: Detail,
    /// Keep what scripts and the user do, for [`Simulation::take_taped`].
    pub taping: bool,
    /// Fill in [`World::times`].
    pub timing: bool,
    /// Keep the state just after the callback of this number, for [`Simulation::take_snapshot`].
    pub snapshot_at: Option<u32>,
}

impl Simulation {
    /// Frame 0 of the scene with no scripts. With scripts, use [`Self::watched`] and [`Self::load`].
    pub fn of(scene: &Scene, watch: Watch) -> Self {
        let mut simulation = Self::watched(watch);
        simulation.load(&mut (), scene);
        simulation
    }

    /// Holds nothing until it is loaded.
    pub fn watched(watch: Watch) -> Self {
        Self { watch, ..Self::default() }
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

    /// The frame that is running, or else the last one that ran. Frame 0 is loading.
    pub fn frame(&self) -> u32 {
        self.frame
    }

    /// How many steps this frame has taken.
    pub fn sub_steps(&self) -> u32 {
        self.sub_step
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    pub fn system_handlers(&self) -> &[Handler] {
        &self.handlers.on_system
    }

    pub fn counters(&self) -> &BTreeMap<String, f64> {
        &self.counters
    }

    pub fn flags(&self) -> &BTreeMap<String, bool> {
        &self.flags
    }

    /// This frame's log, in as much detail as [`Watch::detail`] asked for.
    pub fn log(&self) -> &[Entry] {
        &self.log
    }

    pub fn callbacks(&self) -> impl Iterator<Item = &CallbackEntry> {
        self.log.iter().filter_map(|entry| if let Entry::Callback(callback) = entry { Some(callback) } else { None })
    }

    /// What has been taped since the last call.
    pub fn take_taped(&mut self) -> Vec<Taped> {
        std::mem::take(&mut self.taped)
    }

    /// The state in the middle of this frame that [`Watch::snapshot_at`] asked for. It is to look at, not to run.
    pub fn take_snapshot(&mut self) -> Option<Self> {
        self.snapshot.take().map(|snapshot| *snapshot)
    }

    /// Roughly what a keyframe that has just been made adds in memory. What older ones share with it is not counted.
    fn bytes_of_its_own(&self) -> usize {
        let shared =
            self.nodes.new_bytes() + self.poses.new_bytes() + self.components.new_bytes() + self.marks.new_bytes();
        let lists = size_of_val(&self.bodies[..]) + size_of_val(&self.joints[..]) + size_of_val(&self.log[..]);
        size_of::<Self>() + shared + lists + self.changes.len() + self.overlaps.bytes() + self.world.bytes_of_its_own()
    }
}
