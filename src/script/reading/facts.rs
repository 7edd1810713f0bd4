//! What scripts were seen to do, and when.

use std::ops::Range;

use super::{ClassId, ColliderPick, NodeRef, Site};
use crate::{
    rules::{Callback, RayMode},
    scene::Property,
};

#[derive(Debug)]
pub struct ScriptClass {
    pub name: String,
    pub file: usize,
    pub base: Option<ClassId>,
    pub is_component: bool,
}

impl ScriptClass {
    pub(super) fn lineage(all: &[Self], class: ClassId) -> impl Iterator<Item = ClassId> {
        /// This also ends a ring of classes that extend each other.
        const LONGEST: usize = 24;
        std::iter::successors(Some(class), |&class| all[class].base).take(LONGEST)
    }
}

/// One stretch of code that runs without a break: a life-cycle method, a handler or a timer, with
/// all that it calls.
#[derive(Clone, Debug)]
pub struct ScriptRun {
    pub owner: Option<ClassId>,
    pub moment: EntryPoint,
    pub facts: Range<usize>,
    /// Some of its calls or callers were not followed, so what it lacks may be in them.
    pub is_partial: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EntryPoint {
    Load,
    Enable,
    Start,
    Update,
    /// In a contact handler. The number is that of the fact that subscribed it.
    Callback(usize),
    /// In a timer, a promise or another event.
    Later,
    Other,
}

#[derive(Clone, Debug)]
pub struct Fact {
    pub act: Act,
    pub site: Site,
    pub run: usize,
    /// The outermost call that led here, if this is in a function that the run called.
    pub via: Option<Site>,
    /// The branches that it is inside: each one's site, and which arm.
    pub arms: Vec<(Site, usize)>,
    /// It depends on a condition that we can't work out, such as a flag.
    pub conditional: bool,
    /// It happens after the run has returned: past an `await`, or by a tween.
    pub put_off: bool,
    pub stage: NodeStage,
}

/// How far along the node that a fact is about was.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NodeStage {
    /// Made in this run, and not in the scene yet.
    Detached,
    /// Made and put in the scene in this run.
    JustAttached,
    Live,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Act {
    Subscribe(Subscription),
    /// What is None was left out, or is not known, and so may match anything.
    Unsubscribe {
        callback: Option<Callback>,
        identity: Option<Site>,
    },
    /// A subscription, on a 2D collider, to an event that it never sends.
    SubscribeToNothing(String),
    /// The game sends a contact event on by itself.
    Forward(Callback),
    Node(NodeRef, NodeOperation),
    Body(NodeRef, BodyOperation),
    Collider(NodeRef, ColliderPick, ColliderOperation),
    AddScript(NodeRef, ClassId),
    Group(GroupUse, GroupValue),
    /// One of the properties that a project's files also hold is set.
    Assign(Assignment),
    /// `instantiate`, with the copy that it makes.
    Spawn(NodeRef),
    EditMatrix,
    /// `resources.load`, with its path.
    Load(String),
    Query {
        kind: QueryKind,
        masked: bool,
        local_to: Option<NodeRef>,
    },
    Contact(ContactOperation),
    /// Any use of the contact. It is guarded if the code first checked that there is one.
    UseContact {
        guarded: bool,
    },
    MissingContactField(String),
    /// The handler takes the contact first.
    OldArgumentOrder,
    Assumes(Assumption),
    KeepShared {
        kind: SharedKind,
        read_at: Site,
    },
    /// The handler drops contacts with these groups, by returning or by disabling them.
    Discard {
        groups: u32,
        disables: bool,
    },
    ImpactFromVelocity,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Assignment {
    pub node: NodeRef,
    /// None is the node's body.
    pub collider: Option<ColliderPick>,
    pub property: Property,
    /// Each value that it may be given.
    pub values: Vec<Assigned>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Assigned {
    Number(f64),
    Flag(bool),
    /// The last name of a constant or a field whose value no script gives, such as `ENEMY` in
    /// `PhysicsGroup.ENEMY`.
    Named(String),
    Unknown,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Subscription {
    pub emitter: Emitter,
    pub callback: Callback,
    pub listener: Option<HandlerFunction>,
    pub has_target: bool,
    pub once: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Emitter {
    Collider(NodeRef, ColliderPick),
    System,
    Node,
    Body,
}

#[derive(Clone, Debug, PartialEq)]
pub struct HandlerFunction {
    /// Its name or, for an inline function, its head.
    pub declared_at: Site,
    /// Where this function object was made, which is what `off` must be given again.
    pub identity: Site,
    /// An arrow function or the result of `bind`.
    pub is_closure: bool,
    /// Made anew each time that the subscription runs.
    pub is_fresh: bool,
    /// A method that uses `this`, and was given none.
    pub loses_this: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NodeOperation {
    Move,
    Turn,
    Scale,
    Activate,
    Deactivate,
    Attach,
    Destroy,
}

/// A flag's value is None where we can't tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BodyOperation {
    Add,
    Type,
    Listen(Option<bool>),
    Enable(Option<bool>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ColliderOperation {
    Add,
    /// Its size, offset or points.
    Reshape,
    Material,
    Sensor(Option<bool>),
    Enable(Option<bool>),
    Apply,
}

#[derive(Clone, Debug, PartialEq)]
pub enum GroupUse {
    OfBody(NodeRef),
    OfCollider(NodeRef),
    Compared,
    RayMask,
}

#[derive(Clone, Debug, PartialEq)]
pub struct GroupValue {
    pub number: Option<i64>,
    /// The name of the constant, such as `PLAYER` in `Groups.PLAYER`.
    pub name: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum QueryKind {
    /// The mode is None where we can't tell.
    Ray(Option<RayMode>),
    Area,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ContactOperation {
    SetFriction,
    SetRestitution,
    SetTangentSpeed,
    Disable,
    DisableOnce,
    GetImpulse,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Assumption {
    /// That a system handler's arguments come in a certain order.
    ArgumentOrder,
    /// That `colliderA` or `colliderB` is a certain side.
    ContactSide,
    NormalDirection,
}

/// The objects that the engine fills anew for each use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SharedKind {
    Contact,
    /// A manifold or an impulse, or their points.
    Manifold,
    Normal,
    /// Impulses or separations.
    Numbers,
    AreaResults,
}

impl Fact {
    pub fn subscription(&self) -> Option<&Subscription> {
        if let Act::Subscribe(subscription) = &self.act {
            Some(subscription)
        } else {
            None
        }
    }

    /// Whether the two are in different arms of one branch, and so never both happen.
    pub fn excludes(&self, other: &Self) -> bool {
        let parts =
            |(branch, arm): &(Site, usize)| other.arms.iter().any(|(b, a)| b == branch && a != arm);
        self.run == other.run && self.arms.iter().any(parts)
    }
}

impl Act {
    pub fn node(&self) -> Option<&NodeRef> {
        match self {
            Self::Node(node, _)
            | Self::Body(node, _)
            | Self::Collider(node, ..)
            | Self::Group(GroupUse::OfBody(node) | GroupUse::OfCollider(node), _) => Some(node),
            _ => None,
        }
    }
}
