//! A scene running: nodes and bodies in step, callbacks in order, and actions.
//!
//! A [`Simulation`] is a [`Frame`], and what it takes to make the next one. It is a value: a clone
//! runs on exactly as the original does. Make one with [`Simulation::of`], and call
//! [`Simulation::advance`] for each frame. Game code and the user change it only through
//! [`Simulation::act`].
//!
//! Start with `advance`, which has the order of a frame, and `running`, which hands each action to
//! the file for its subject. Work that can call game code is a method of [`running::Running`], and
//! work that can't is a method of `Simulation`.

mod advance;
mod bodies;
mod body_changes;
mod callbacks;
mod collider_changes;
mod colliders;
mod contact_calls;
mod contacts;
mod deeds;
mod exceptions;
mod filters;
mod grab;
mod handlers;
mod hierarchy;
mod host;
mod joint_kinds;
mod joints;
mod keyframe;
mod life_cycle;
mod overlaps;
mod prediction;
mod queue;
mod runaway;
mod running;
mod sync;
mod system;
mod tape;
#[cfg(test)]
mod tests;
mod transforms;
mod widgets;

use std::collections::{BTreeMap, BTreeSet};

use callbacks::Emitting;
use exceptions::Unfinished;
use grab::Grab;
pub use host::{Host, HostEvent, LifeCycle, Moment};
pub use joint_kinds::kind_of as joint_kind_of;
pub use keyframe::Keyframe;
use life_cycle::Doomed;
pub use prediction::Prediction;
use queue::Work;
use runaway::Growth;
use tape::Cues;
pub use tape::{Replay, Taped, TapedCall};
use transforms::Changes;
pub use widgets::Placement;

use crate::{
    frame::{ComponentId, EndReason, Frame, NodeId},
    scene::{Scene, limits},
};

#[derive(Clone, Debug, Default)]
pub struct Simulation {
    frame: Frame,
    pending: Pending,
    dispatch: Dispatch,
    growth: Growth,
    pub watch: Watch,
    observed: Observed,
}

/// Work that is left for a later part of the frame, or for the next one.
#[derive(Clone, Debug, Default)]
struct Pending {
    /// For each node, what has changed since physics last looked.
    changes: Vec<Changes>,
    /// Freed before the next step.
    doomed: Vec<Doomed>,
    /// Those that have still to align, or always do.
    widgets: Vec<ComponentId>,
    /// Joints that try again in their first frame, in case the other body was not there yet.
    starting_joints: Vec<ComponentId>,
    /// Colliders with a handler for a given frame.
    timed_handlers: BTreeSet<ComponentId>,
    /// From the step until bodies have moved their nodes, work on the world waits in the queue.
    awaits_write_back: bool,
    queue: Vec<Work>,
    unfinished: Unfinished,
    grab: Option<Grab>,
}

impl Pending {
    #[inline]
    fn changes_of(&self, node: NodeId) -> Changes {
        self.changes[usize::from(node)]
    }

    #[inline]
    fn changes_mut(&mut self, node: NodeId) -> &mut Changes {
        &mut self.changes[usize::from(node)]
    }
}

/// How far this frame has got with calling game code.
#[derive(Clone, Debug, Default)]
struct Dispatch {
    /// Callbacks under way, innermost last.
    emitting: Vec<Emitting>,
    /// Why contacts that are being removed end.
    removal: Option<EndReason>,
    /// How many actions are under way, each set off by the one before.
    action_depth: u32,
    cues: Cues,
    callbacks_fired: u32,
    /// An exception has ended the frame.
    is_abandoned: bool,
    /// Entries of the log whose solve is still to come, by contact.
    awaiting_solve: BTreeMap<u64, Vec<usize>>,
}

/// What [`Watch`] asked for, until it is taken.
#[derive(Clone, Debug, Default)]
struct Observed {
    taped: Vec<Taped>,
    snapshot: Option<Box<Frame>>,
}

/// How the run is observed. None of it affects the run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Watch {
    pub detail: Detail,
    /// Keep what scripts and the user do, for [`Simulation::take_taped`].
    pub taping: bool,
    /// Fill in the world's times.
    pub timing: bool,
    /// Keep the state just after the callback of this number, for [`Simulation::take_snapshot`].
    pub snapshot_at: Option<u32>,
}

/// How much goes into the log. It never affects the run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Detail {
    #[default]
    Off,
    /// Every BEGIN and END, every other callback that reaches someone, and all that game code does.
    Heard,
    All,
}

impl Simulation {
    /// Frame 0 of the scene with no scripts. With scripts, use [`Self::watched`] and
    /// [`Self::load`].
    pub fn of(scene: &Scene, watch: Watch) -> Self {
        let mut simulation = Self::watched(watch);
        simulation.load(&mut (), scene);
        simulation
    }

    /// Holds nothing until it is loaded.
    pub fn watched(watch: Watch) -> Self {
        Self {
            watch,
            ..Self::default()
        }
    }

    /// The frame that is running, or else the last one that ran.
    pub fn frame(&self) -> &Frame {
        &self.frame
    }

    /// What has been taped since the last call.
    pub fn take_taped(&mut self) -> Vec<Taped> {
        std::mem::take(&mut self.observed.taped)
    }

    /// The moment in the middle of this frame that [`Watch::snapshot_at`] asked for.
    pub fn take_snapshot(&mut self) -> Option<Frame> {
        self.observed.snapshot.take().map(|snapshot| *snapshot)
    }
}

/// Whether numbers from game code are ones that a scene could hold.
fn in_range(numbers: impl IntoIterator<Item = f64>) -> bool {
    numbers
        .into_iter()
        .all(|number| number.abs() <= limits::MAGNITUDE)
}
