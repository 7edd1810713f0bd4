//! How code names a node, in a form that can be looked up in a scene.
//!
//! Scripts are read without any scene, so a node can't be an id. A [`NodeRef`] is the way to it
//! instead: where to start, and which steps to take. In a component `Gun`:
//!
//! | Code | Root | Steps |
//! |---|---|---|
//! | `this.node.parent` | `Own(Gun)` | `Parent` |
//! | `find('Canvas/Player')` | `Scene` | `Child("Canvas")`, `Child("Player")` |
//! | `this.muzzle`, an `@property` | `Own(Gun)` | `Property("muzzle")` |
//! | `other.node`, in a handler | `Touched(Other)` | |

use super::Site;
use crate::scene::{ColliderShape, Node};

/// A place in `Reading::classes`.
pub type ClassId = usize;

const MOST_STEPS: usize = 8;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct NodeRef {
    pub root: Root,
    pub steps: Vec<NodeStep>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Root {
    /// The node of the component that is running.
    Own(ClassId),
    /// Some node with this component, or with one derived from it.
    Carrier(ClassId),
    Scene,
    /// Made by `instantiate`, from the prefab or node that a property holds.
    Copy(Site, Box<NodeRef>),
    /// The root of the prefab that `resources.load` gives for this path.
    Resource(String),
    /// Made by `new Node()`.
    Made(Site),
    /// Taken from a `NodePool`.
    Pooled(Site),
    /// One side of the contact that is being handled.
    Touched(ContactSide),
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ContactSide {
    /// The collider that the handler was subscribed on.
    Own,
    Other,
    /// The contact's `colliderA`, and a system handler's first argument.
    A,
    B,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum NodeStep {
    Parent,
    Child(String),
    AnyChild,
    /// The node itself, or any node below it.
    Within,
    /// Whatever a saved property of one of the node's scripts points at.
    Property(String),
}

/// Which of a node's colliders.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ColliderPick {
    /// As `getComponent` picks.
    First(ShapeFilter),
    Any(ShapeFilter),
}

/// The class of collider that code asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ShapeFilter {
    Any,
    Box,
    Circle,
    Polygon,
}

impl ColliderPick {
    /// The places, among the node's colliders, of those that this means.
    pub fn places_in(self, node: &Node) -> Vec<usize> {
        let mut places = Vec::new();
        for (place, collider) in node.colliders().enumerate() {
            if self.shape().may_be(ShapeFilter::of(&collider.shape)) {
                places.push(place);
            }
        }
        if let Self::First(_) = self {
            places.truncate(1);
        }
        places
    }

    pub fn shape(self) -> ShapeFilter {
        match self {
            Self::First(shape) | Self::Any(shape) => shape,
        }
    }
}

impl ShapeFilter {
    pub fn of(shape: &ColliderShape) -> Self {
        match shape {
            ColliderShape::Circle { .. } => Self::Circle,
            ColliderShape::Polygon { .. } => Self::Polygon,
            _ => Self::Box,
        }
    }

    pub fn may_be(self, other: Self) -> bool {
        self == other || self == Self::Any || other == Self::Any
    }
}

impl From<Root> for NodeRef {
    fn from(root: Root) -> Self {
        Self {
            root,
            steps: Vec::new(),
        }
    }
}

impl NodeRef {
    pub const UNKNOWN: Self = Self {
        root: Root::Unknown,
        steps: Vec::new(),
    };

    /// The side of the contact, if this is that very node.
    pub fn side(&self) -> Option<ContactSide> {
        match self.root {
            Root::Touched(side) if self.steps.is_empty() => Some(side),
            _ => None,
        }
    }

    /// Whether the code means each node that this can be, and not just one of them.
    pub fn is_definite(&self) -> bool {
        let is_vague = |step: &NodeStep| matches!(step, NodeStep::AnyChild | NodeStep::Within);
        !matches!(self.root, Root::Carrier(_)) && !self.steps.iter().any(is_vague)
    }

    pub(super) fn with_step(&self, step: NodeStep) -> Self {
        if self.root == Root::Unknown || self.steps.len() >= MOST_STEPS {
            return Self::UNKNOWN;
        }
        let mut longer = self.clone();
        longer.steps.push(step);
        longer
    }

    /// As seen from outside, where the component of this class is known to be on `holder`. What is
    /// "my parent" to the component becomes the holder's parent.
    pub(super) fn rebased(&self, class: ClassId, holder: &Self) -> Self {
        if self.root != Root::Own(class) {
            return self.clone();
        }
        // A contact's side or a pooled node has no place in a scene to take steps from. But we do
        // know that it carries the component.
        let has_no_place = matches!(holder.root, Root::Touched(_) | Root::Pooled(_));
        let mut node = if has_no_place && !self.steps.is_empty() {
            Root::Carrier(class).into()
        } else {
            holder.clone()
        };
        for step in &self.steps {
            node = node.with_step(step.clone());
        }
        node
    }

    /// As seen later from a field of `holder`, when it is no longer known which component or
    /// contact was meant.
    pub(super) fn remembered(&self, holder: Option<ClassId>) -> Self {
        match self.root {
            Root::Own(class) if Some(class) != holder => Self {
                root: Root::Carrier(class),
                steps: self.steps.clone(),
            },
            Root::Touched(_) => Self::UNKNOWN,
            _ => self.clone(),
        }
    }

    /// What an `instantiate` of this gives.
    pub(super) fn copied_at(&self, site: Site) -> Self {
        // Copies never nest, which keeps a reference small. A copy of a copy is one of the first
        // original, and we lose track of a copy of a part of a copy.
        let original = match &self.root {
            Root::Copy(_, first_original) if self.steps.is_empty() => first_original.clone(),
            Root::Copy(..) => Box::new(Self::UNKNOWN),
            _ => Box::new(self.clone()),
        };
        Root::Copy(site, original).into()
    }
}
