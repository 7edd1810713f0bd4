//! Everything that handlers, scripts and the user can do to a running scene, as data.
//!
//! Units are the scene's (pixels, degrees), but forces, torques and impulses are SI, as in Creator.

use std::sync::Arc;

use glam::{DQuat, DVec3};
use serde::{Deserialize, Serialize};

use super::{ComponentId, Interruption, NodeId};
use crate::{
    geometry::Vec2,
    message::Message,
    rules::{ContactCall, Group, MaskChange, Matrix},
    scene::{BodyType, ColliderShape, Component, Handler, JointType, Node, Scene},
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Action {
    /// Makes the node and its descendants. With no parent they wait outside the scene, as
    /// `instantiate` leaves them.
    Create {
        node: Arc<Node>,
        parent: Option<NodeId>,
    },
    SetParent {
        node: NodeId,
        parent: Option<NodeId>,
        keep_world: bool,
    },
    SetSiblingIndex(NodeId, usize),
    Rename(NodeId, String),
    SetActive(NodeId, bool),
    Move(NodeId, PoseChange),
    /// Deactivates at once, and frees the node before the next step.
    Destroy(NodeId),
    AddComponent(NodeId, Arc<Component>),
    SetEnabled(ComponentId, bool),
    SetExecutionOrder(ComponentId, i32),
    DestroyComponent(ComponentId),
    /// New settings of the same type, in force at once: an edit by the user, or a script's change
    /// of a UITransform or Widget.
    Replace(ComponentId, Arc<Component>),
    /// Has a collider forget its body and any negative group that it has had, and load again as it
    /// is now.
    ReloadCollider(ComponentId),
    Body(ComponentId, BodyChange),
    Collider(ComponentId, ColliderChange),
    Joint(ComponentId, JointChange),
    /// On the contact with this serial number.
    Contact(u64, ContactCall),
    System(SystemChange),
    /// Frees every top node but those to keep, and loads the scene's nodes. Settings and matrix
    /// stay.
    LoadScene {
        scene: Arc<Scene>,
        keep: Vec<NodeId>,
    },
    /// Takes hold of the node's body at a world point. Any other node is carried.
    Grab(NodeId, Vec2),
    Drag(Vec2),
    Release,
    SetFlag(String, bool),
    Count(String, f64),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum PoseChange {
    Position(DVec3),
    Rotation(DQuat),
    Scale(DVec3),
    WorldPosition(DVec3),
    WorldRotation(DQuat),
    WorldScale(DVec3),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum BodyChange {
    Kind(BodyType),
    Group(Group),
    Listens(bool),
    Bullet(bool),
    AwakeOnLoad(bool),
    AllowSleep(bool),
    GravityScale(f64),
    LinearDamping(f64),
    AngularDamping(f64),
    FixedRotation(bool),
    Velocity(Vec2),
    AngularVelocity(f64),
    Awake(bool),
    /// At a world point, or else at the centre of mass.
    Force {
        force: Vec2,
        at: Option<Vec2>,
        wake: bool,
    },
    Torque {
        torque: f64,
        wake: bool,
    },
    /// At a world point, or else at the body's origin, which is where the engine's "to center"
    /// acts.
    Impulse {
        impulse: Vec2,
        at: Option<Vec2>,
        wake: bool,
    },
    AngularImpulse {
        impulse: f64,
        wake: bool,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ColliderChange {
    Shape(ColliderShape),
    Offset(Vec2),
    Sensor(bool),
    Density(f64),
    Friction(f64),
    Restitution(f64),
    Tag(f64),
    Group(Group),
    Mask(MaskChange),
    Apply,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum JointChange {
    Settings(JointType),
    Connect(Option<NodeId>),
    Anchors {
        own: Vec2,
        connected: Vec2,
    },
    CollideConnected(bool),
    Apply,
    /// For a mouse joint: where the finger is, in the world, or that it has lifted.
    Touch(Option<Vec2>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum SystemChange {
    Gravity(Vec2),
    /// From the user it holds at once. From a script, as in the engine, only for fixtures built or
    /// regrouped later.
    Matrix(Arc<Matrix>),
    /// The user's edit, which holds at once: the names of `to`, and those of its cells that have a
    /// bit in `cells`. What a script has set in other cells stays.
    MatrixCells {
        cells: Box<[u32; 32]>,
        to: Arc<Matrix>,
    },
    Handlers(Vec<Handler>),
    Enabled(bool),
    AutoSimulation(bool),
    FixedTimeStep(f64),
    MaxSubSteps(u32),
    Iterations {
        velocity: u32,
        position: u32,
    },
    ResetAccumulator(f64),
    FrameRate(Option<f64>),
    /// The next frame lasts this many seconds.
    LongFrame(f64),
    /// `director.pause()`: frames go by without updates or physics.
    Paused(bool),
    /// The three parts of a step by hand.
    NodesToBodies,
    Step(f64),
    BodiesToNodes,
}

/// Who acted.
#[derive(Clone, Debug, PartialEq, Hash, Serialize, Deserialize)]
pub enum Actor {
    User,
    /// A deed of a handler without code, on a collider or else on the system.
    Handler {
        collider: Option<ComponentId>,
        handler: usize,
        deed: usize,
    },
    Script(Option<Place>),
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Place {
    /// Relative to the project, with `/`.
    pub file: Arc<str>,
    pub line: u32,
}

impl Place {
    /// For code that has no source map. `file` then holds a method's name, such as `Bird.onHit()`.
    pub const NO_LINE: u32 = 0;

    /// `name:12`, or only the name if there is no line.
    pub fn spell(name: &str, line: u32) -> String {
        if line == Self::NO_LINE {
            name.to_owned()
        } else {
            format!("{name}:{line}")
        }
    }
}

/// Something that a script did or met, for the log. Only [`Self::STEP_ABANDONED`] changes the run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Remark {
    Log(String),
    Warning(String),
    /// `console.error`.
    Complaint(String),
    /// An exception that no script caught.
    Exception(String),
    /// The sandbox stopped a script.
    Stopped(Message),
    /// A contact handler of this name is about to run, subscribed on a collider or else on the
    /// system.
    Handler {
        name: Arc<str>,
        collider: Option<ComponentId>,
    },
    /// Evidence for the finding of this name, such as `not-simulated`.
    Finding {
        rule: Arc<str>,
        detail: String,
    },
    /// In a running game's frames, first in the log.
    Interrupted(Interruption),
}

impl Remark {
    /// The `rule` of the finding that an exception has left the contact callback under way.
    pub const STEP_ABANDONED: &str = "step-abandoned";

    /// The whole run stops here, and not only one script.
    pub fn runaway(why: Message) -> Self {
        Self::Stopped(msg!("runaway-halted", cause = why))
    }

    pub fn is_runaway(&self) -> bool {
        matches!(self, Self::Stopped(why) if why.id == "runaway-halted")
    }
}

/// The node or the component that an action is done to.
#[derive(Clone, Copy, Debug)]
pub enum ActionTarget {
    Node(NodeId),
    Component(ComponentId),
}

impl Action {
    /// None if it is done to no one node or component.
    pub fn target(&self) -> Option<ActionTarget> {
        match *self {
            Self::SetParent { node, .. }
            | Self::SetSiblingIndex(node, _)
            | Self::Rename(node, _)
            | Self::SetActive(node, _)
            | Self::Move(node, _)
            | Self::Destroy(node)
            | Self::AddComponent(node, _)
            | Self::Grab(node, _) => Some(ActionTarget::Node(node)),
            Self::SetEnabled(id, _)
            | Self::SetExecutionOrder(id, _)
            | Self::DestroyComponent(id)
            | Self::Replace(id, _)
            | Self::ReloadCollider(id)
            | Self::Body(id, _)
            | Self::Collider(id, _)
            | Self::Joint(id, _) => Some(ActionTarget::Component(id)),
            _ => None,
        }
    }

    /// Changes in a run just those cells in which two matrices differ.
    pub fn matrix_edit(old: &Matrix, new: &Matrix) -> Self {
        Self::System(SystemChange::MatrixCells {
            cells: old.cells_unlike(new).into(),
            to: Arc::new(new.clone()),
        })
    }
}
