//! Stand-ins for the values that a script handles.
//!
//! A [`Value`] says what we know of a value, and keeps only what some finding needs:
//!
//! | Code | Value |
//! |---|---|
//! | `1 << 3` | `Number(8.0)` |
//! | `isBoss ? 4 : 8` | `PossibleNumbers([4.0, 8.0])` |
//! | `this.node.parent` | `Node`, with the path "own node, then its parent" |
//! | `this.node.position.x + 5` | `LocalPosition`: not the number, but which space it is in |
//! | `other.group === 4` | `OtherGroupIn(0b100)` |
//! | `Math.random()` | `Unknown` |
//!
//! How values merge and lose detail is in [`super::widening`].

use std::{rc::Rc, slice};

use crate::script::reading::{
    ClassId, ColliderPick, ContactSide, NodeRef, Root, ShapeFilter, SharedKind, Site,
    syntax::FunctionId,
};

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Value {
    #[default]
    Unknown,

    // The language's values.
    /// `null` or `undefined`.
    Null,
    Bool(bool),
    Number(f64),
    /// A number that can be any of these, among others.
    PossibleNumbers(Vec<f64>),
    Text(Rc<str>),
    /// Something that no script declares, by its dotted name in `cc` or among JavaScript's globals.
    External(Rc<str>),
    /// A file's exports.
    Module(usize),
    Class(ClassId),
    /// With the node that it is on, if it is a component.
    Instance(ClassId, NodeRef),
    Function(Rc<Closure>),
    Object(Rc<[(String, Value)]>),
    /// A list with just these items.
    List(Rc<[Value]>),
    /// A list, set or map of any length, with what its items are like.
    Collection(Rc<Value>),

    // The engine's objects.
    /// Also a prefab, which stands for its root.
    Node(NodeRef),
    Body(NodeRef),
    Collider(NodeRef, ColliderPick),
    /// Any other component of the node.
    OtherComponent(NodeRef),
    /// The size, offset or points of a collider, which can be changed in place.
    ColliderGeometry(NodeRef, ColliderPick),
    PhysicsSystem,
    CollisionMatrix,
    NodePool,
    Tween(NodeRef),
    /// The contact or a part of it, which the engine fills anew for the next callback.
    Shared(SharedKind),
    /// The list that `testPoint` or `testAABB` gives, which the next of them fills anew.
    AreaResults {
        /// Its place among the run's area queries.
        query: usize,
    },
    /// The list that the `raycast` at this site gives, in the engine's order.
    RayHits(Site),
    /// The first of them.
    FirstHit(Site),
    /// The contact or an area's list, after its time.
    Stale {
        kind: SharedKind,
        kept_at: Site,
    },

    // Values of which we only know where they came from.
    /// A position or box in the space of this node's parent, or a coordinate of one.
    LocalPosition(NodeRef),
    /// The same, in world space.
    WorldPosition {
        /// It is just where a node is, with no offset.
        is_centre: bool,
    },
    /// The way from one point to another, or a coordinate of it.
    Direction,
    /// A rectangle that was made here, with a node's position for its corner.
    BoxFromCentre(Site),
    /// A node's layer, or one of the engine's constants for them.
    Layer,
    /// A coordinate of the contact's normal.
    NormalCoordinate,
    /// Worked out from the velocity that was read here. A speed is its length.
    Velocity {
        read_at: Site,
        is_speed: bool,
    },
    /// A collider's group, tag or name; with the side of the contact, if it is one.
    Label(LabelKind, Option<ContactSide>),
    /// True just when the other collider's group is one of these bits.
    OtherGroupIn(u32),
    /// The outcome of asking whether a node or component is there.
    PresenceTest,
}

/// What a handler tells one collider from another by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LabelKind {
    Group,
    BodyGroup,
    Tag,
    Name,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Closure {
    pub function: FunctionId,
    /// What an arrow function or `bind` fixed `this` to.
    pub this: Option<Value>,
    pub made_at: Site,
    /// Made in the run that holds it.
    pub is_fresh: bool,
}

impl Value {
    pub const NODE_CENTRE: Self = Self::WorldPosition { is_centre: true };
    pub const WORLD_POSITION: Self = Self::WorldPosition { is_centre: false };
    pub const ANY_COLLIDER: Self =
        Self::Collider(NodeRef::UNKNOWN, ColliderPick::Any(ShapeFilter::Any));

    /// One of the two colliders of the contact that is being handled.
    pub fn contact_collider(side: ContactSide) -> Self {
        let node = Root::Touched(side).into();
        Self::Collider(node, ColliderPick::Any(ShapeFilter::Any))
    }

    /// A method as its class holds it, with no `this` of its own.
    pub fn method(function: FunctionId, made_at: Site) -> Self {
        Self::Function(Rc::new(Closure {
            function,
            this: None,
            made_at,
            is_fresh: false,
        }))
    }

    pub fn collection_of(item: Self) -> Self {
        // Lists of lists are read as one, so that a list that holds itself stays small.
        let item = if item.is_list() { item.item() } else { item };
        Self::Collection(Rc::new(item))
    }

    pub fn is_list(&self) -> bool {
        matches!(self, Self::Collection(_) | Self::List(_))
    }

    /// Any one of a list's items.
    pub fn item(&self) -> Self {
        match self {
            Self::Collection(item) => Self::clone(item),
            Self::List(items) => Self::join_all(items.iter().cloned()),
            Self::AreaResults { .. } => Self::ANY_COLLIDER,
            Self::Stale { kind, .. } if *kind == SharedKind::AreaResults => Self::ANY_COLLIDER,
            // A manifold's point is as shared as the manifold, and a polygon's is its geometry.
            Self::Shared(SharedKind::Manifold) | Self::ColliderGeometry(..) => self.clone(),
            _ => Self::Unknown,
        }
    }

    pub fn text(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            _ => None,
        }
    }

    pub fn closure(&self) -> Option<&Closure> {
        match self {
            Self::Function(closure) => Some(closure),
            _ => None,
        }
    }

    /// The numbers that it is known to be at times.
    pub fn numbers(&self) -> &[f64] {
        match self {
            Self::Number(number) => slice::from_ref(number),
            Self::PossibleNumbers(numbers) => numbers,
            _ => &[],
        }
    }

    /// What an `if` makes of it, if it is a constant.
    pub fn truth(&self) -> Option<bool> {
        match self {
            Self::Null => Some(false),
            Self::Bool(truth) => Some(*truth),
            Self::Number(number) => Some(*number != 0.0 && !number.is_nan()),
            Self::Text(text) => Some(!text.is_empty()),
            _ => None,
        }
    }

    pub fn is_constant(&self) -> bool {
        self.truth().is_some()
    }

    /// Whether we know nothing of it, or no more than a name.
    pub fn is_vague(&self) -> bool {
        matches!(self, Self::Unknown | Self::External(_))
    }

    /// The node that this is, or is a component of.
    pub fn node(&self) -> Option<&NodeRef> {
        match self {
            Self::Node(node)
            | Self::Body(node)
            | Self::Collider(node, _)
            | Self::OtherComponent(node)
            | Self::Instance(_, node) => Some(node),
            _ => None,
        }
    }

    pub fn node_or_unknown(&self) -> &NodeRef {
        static UNKNOWN: NodeRef = NodeRef::UNKNOWN;
        self.node().unwrap_or(&UNKNOWN)
    }

    /// The side of the contact that this is, or belongs to.
    pub fn side(&self) -> Option<ContactSide> {
        match self {
            Self::Label(_, side) => *side,
            _ => self.node()?.side(),
        }
    }
}
