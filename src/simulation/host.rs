//! What the simulation tells the game's code.

use super::Simulation;
use crate::{
    frame::{ComponentId, NodeId},
    rules::{Callback, Listener},
    scene::Node,
};

/// Scripts, or a replay of what they did. It is passed to each call and never stored.
///
/// Inside `notify` a host may read the simulation and call [`Simulation::act`], [`Simulation::ask`]
/// and [`Simulation::remark`]. An action may call `notify` again before it returns.
pub trait Host {
    fn notify(&mut self, simulation: &mut Simulation, event: HostEvent<'_>);

    /// False may spare the cost of [`HostEvent::Contact`]. It is asked once a frame, and once an
    /// action.
    fn hears_contacts(&self) -> bool {
        true
    }
}

/// No game code.
impl Host for () {
    fn notify(&mut self, _: &mut Simulation, _: HostEvent<'_>) {}

    fn hears_contacts(&self) -> bool {
        false
    }
}

#[derive(Clone, Copy, Debug)]
pub enum HostEvent<'a> {
    /// These nodes exist now, but are not active yet. Each one's id is `first` plus its place in
    /// [`crate::scene::walk`] of them.
    Created {
        first: NodeId,
        nodes: &'a [Node],
    },
    Moment(Moment),
    /// For every component, the engine's own too.
    LifeCycle(ComponentId, LifeCycle),
    /// The node is about to be freed. Its children and components have been.
    NodeDestroyed(NodeId),
    /// Once for each that is told. [`Simulation::callback`] has the contact as it is now.
    Contact {
        callback: Callback,
        listener: Listener,
        serial: u64,
        colliders: [ComponentId; 2],
    },
    /// A contact that reported has ended and everyone has been told.
    ContactOver(u64),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Moment {
    /// A scene's nodes are all loaded and enabled.
    Launched,
    /// Time for input, `start`, `update`, timers and `lateUpdate`. It comes while paused too, for
    /// input's sake.
    Update,
    BeforePhysics,
    AfterPhysics,
    FrameEnd,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LifeCycle {
    /// Its node is becoming active. This comes in tree order, before any `Load` of the same
    /// activation.
    Activating,
    Load,
    Enable,
    Disable,
    /// Only if it was loaded.
    Destroy,
}
