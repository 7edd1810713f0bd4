//! The things that a script can be seen to do.
//!
//! An act says what the code does, and not whether that is a mistake. `other.node.destroy()` is
//! `Act::Node(the other's node, Destroy)` wherever it is written.

use crate::{
    rules::{Callback, RayMode},
    scene::Property,
    script::reading::{ClassId, ColliderPick, ContactSide, NodeRef, Site},
};

#[derive(Clone, Debug, PartialEq)]
pub enum Act {
    Subscribe(Subscription),
    /// What is None was left out, or is not known, and so may match anything.
    Unsubscribe {
        callback: Option<Callback>,
        /// To be matched with a [`HandlerFunction::identity`].
        identity: Option<Site>,
    },
    /// A subscription, on a 2D collider, to an event that it never sends.
    SubscribeToNothing {
        event: String,
        event_code: Site,
        /// The event that it sounds like.
        meant: Option<Callback>,
        /// Where the handler is declared, if we can tell.
        handler: Option<Site>,
    },
    /// The game sends a contact event on by itself.
    Forward(Callback),
    Node(NodeRef, NodeOperation),
    Body(NodeRef, BodyOperation),
    Collider(NodeRef, ColliderPick, ColliderOperation),
    /// `addComponent`, with one of the project's classes.
    AddScript(NodeRef, ClassId),
    /// A value is used as a group or a mask.
    Group(GroupUse, GroupValue),
    /// One of the properties that a project's files also hold is set.
    Assign(Assignment),
    /// `instantiate`, with the copy that it makes.
    Spawn(NodeRef),
    /// The collision matrix, or a row of it, is assigned.
    EditMatrix,
    /// `resources.load`, with its path.
    Load(String),
    Query {
        kind: QueryKind,
        /// It is given a mask, other than that of all groups.
        masked: bool,
        /// It is given this node's local position, where it takes a world position.
        local_to: Option<NodeRef>,
    },
    /// The arguments of a ray can't mean what they seem to.
    RayArguments(RayMistake),
    /// What the run goes on to read of the hits of the ray that is cast here.
    UseHits(HitUse),
    /// The first of a ray's hits is read, and the rest are neither sorted nor looked at.
    FirstHit {
        asked_at: Site,
        mode: RayMode,
    },
    /// A query's list is tested for truth or read as a hit would be, and never looked into.
    ListTakenForHit {
        asked_at: Site,
    },
    /// A rectangle for `testAABB` is made with a node's position for its corner.
    BoxFromCentre,
    Contact(ContactOperation),
    /// The same, in a timer or a promise that a handler has taken the contact along to.
    LateContact,
    /// `disabled` is set only while one of the game's own fields says so.
    DisableByState,
    /// `disabled` is given a value that may be false.
    EnableContact,
    /// A point of the contact, or a coordinate of its normal, is read.
    ReadManifold,
    /// The handler itself returns this value, which may be false.
    ReturnFalse,
    /// A field is made true or false, whatever the game's other fields hold.
    SetFlag {
        field: String,
        value: bool,
    },
    /// Something of Creator 2's is used that Creator 3 lacks.
    Creator2(OldApi),
    /// Any use of the contact. It is guarded if the code first checked that there is one.
    UseContact {
        guarded: bool,
    },
    /// A member is used that a contact doesn't have, such as `otherCollider`.
    MissingContactField {
        name: String,
        is_written: bool,
    },
    /// The handler takes the contact first.
    OldArgumentOrder,
    /// The handler counts on something that the engine doesn't promise.
    Assumes(Assumption),
    /// The fact's site keeps an object of the engine's, which is read after it was filled anew.
    KeepShared {
        kind: SharedKind,
        read_at: Site,
    },
    /// The handler drops contacts with these groups, by returning or by disabling them.
    Discard {
        groups: u32,
        disables: bool,
    },
    /// A `begin-contact` handler takes a velocity for the strength of the impact.
    ImpactFromVelocity,
    /// The vector is changed in place, and not assigned back.
    WriteToCopy(CopiedVector),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RayMistake {
    /// The second argument is a direction, where the ray takes its end.
    DirectionForEnd,
    /// The third argument is a mask, where the ray takes its mode.
    MaskForMode,
    /// Both ends are one vector. A `clone()` after the code at this site would part them.
    OneVector(Option<Site>),
}

/// Each is true where we can't tell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct HitUse {
    /// Or the normal.
    pub reads_point: bool,
    pub reads_collider: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum OldApi {
    /// A node's `group` is assigned, with this name if it is a text.
    SetNodeGroup(Option<String>),
    ReadNodeGroup,
    /// A method, and what has taken its place.
    Call(&'static str, &'static str),
}

/// A vector that the engine hands out, but reads only when it is assigned.
#[derive(Clone, Debug, PartialEq)]
pub enum CopiedVector {
    /// `linearVelocity`, of this node's body.
    Velocity(NodeRef),
    Gravity,
}

impl Act {
    /// The node that it changes, or whose body or collider it changes.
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

/// `emitter.on(event, listener, target)`, for a contact event.
#[derive(Clone, Debug, PartialEq)]
pub struct Subscription {
    pub emitter: Emitter,
    pub callback: Callback,
    /// None if we can't tell which function it is.
    pub listener: Option<HandlerFunction>,
    pub has_target: bool,
    pub once: bool,
    /// The code of the first argument.
    pub event: Site,
}

/// What `on` is called on.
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
    /// The size of its `UITransform`.
    Resize,
    Activate,
    /// Also taken from its parent, or put in a pool.
    Deactivate,
    /// Given a parent.
    Attach,
    Destroy,
}

/// A flag's value is None where we can't tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BodyOperation {
    Add,
    Type,
    /// `enabledContactListener`.
    Listen(Option<bool>),
    Enable(Option<bool>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ColliderOperation {
    Add,
    /// Its size, offset or points.
    Reshape,
    Density,
    /// Its friction or restitution, which a contact has too.
    Surface,
    Sensor(Option<bool>),
    Enable(Option<bool>),
    Apply,
}

#[derive(Clone, Debug, PartialEq)]
pub enum GroupUse {
    OfBody(NodeRef),
    OfCollider(NodeRef),
    Compared(GroupTest),
    RayMask,
}

/// A test of a collider's or a body's group.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GroupTest {
    /// The code that gives the group.
    pub subject: Site,
    pub is_of_body: bool,
    pub side: Option<ContactSide>,
    /// By `&`, rather than for being equal.
    pub is_of_bits: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct GroupValue {
    pub number: Option<i64>,
    /// The name of the constant, such as `PLAYER` in `Groups.PLAYER`.
    pub name: Option<String>,
    pub spelling: GroupSpelling,
    pub code: Site,
}

/// How a group or a mask is written, which tells what its author took it for.
#[derive(Clone, Debug, PartialEq)]
pub enum GroupSpelling {
    /// With `<<`, `~` or the engine's table of groups, by someone who knows that they are bits.
    Bits,
    /// A node's layer, which physics knows nothing of.
    Layer,
    /// A text, as in Creator 2.
    Text(String),
    Plain,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum QueryKind {
    /// The mode is None where we can't tell.
    Ray(Option<RayMode>),
    /// `testPoint` or `testAABB`.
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
    /// That the normal always points the same way, as seen from the handler's own collider.
    NormalDirection,
}

/// The objects that the engine fills anew for each use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SharedKind {
    Contact,
    /// A manifold or an impulse, or a manifold's points.
    Manifold,
    Normal,
    /// Impulses or separations.
    Numbers,
    /// The list that `testPoint` or `testAABB` gives.
    AreaResults,
}
