//! How code names a node, in a form that can be looked up in a scene.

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
    Own,
    Other,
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
    First(ShapeFilter),
    Any(ShapeFilter),
}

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
        let most = if matches!(self, Self::First(_)) {
            1
        } else {
            usize::MAX
        };
        let fitting = node
            .colliders()
            .enumerate()
            .filter(|(_, collider)| self.shape().may_be(ShapeFilter::of(&collider.shape)));
        fitting.map(|(place, _)| place).take(most).collect()
    }

    pub fn shape(self) -> ShapeFilter {
        let (Self::First(shape) | Self::Any(shape)) = self;
        shape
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
        !matches!(self.root, Root::Carrier(_))
            && !self
                .steps
                .iter()
                .any(|s| matches!(s, NodeStep::AnyChild | NodeStep::Within))
    }

    pub(super) fn then(&self, step: NodeStep) -> Self {
        if self.root == Root::Unknown || self.steps.len() >= MOST_STEPS {
            return Self::UNKNOWN;
        }
        let mut longer = self.clone();
        longer.steps.push(step);
        longer
    }

    /// As seen from outside, where the component of this class is known to be on `node`.
    pub(super) fn rebased(&self, class: ClassId, node: &Self) -> Self {
        if self.root != Root::Own(class) {
            return self.clone();
        }
        let is_placed =
            self.steps.is_empty() || !matches!(node.root, Root::Touched(_) | Root::Pooled(_));
        let start = if is_placed {
            node.clone()
        } else {
            Root::Carrier(class).into()
        };
        self.steps
            .iter()
            .fold(start, |node, step| node.then(step.clone()))
    }

    /// As seen later from a field of `holder`, when it is no longer known which component or
    /// contact was meant.
    pub(super) fn remembered(&self, holder: Option<ClassId>) -> Self {
        match self.root {
            Root::Own(class) if Some(class) != holder => Self {
                root: Root::Carrier(class),
                ..self.clone()
            },
            Root::Touched(_) => Self::UNKNOWN,
            _ => self.clone(),
        }
    }

    pub(super) fn copy(&self, site: Site) -> Self {
        let original = if let Root::Copy(_, first) = &self.root {
            first
        } else {
            self
        };
        let is_whole = self.steps.is_empty() || !matches!(self.root, Root::Copy(..));
        Root::Copy(
            site,
            Box::new(if is_whole {
                original.clone()
            } else {
                Self::UNKNOWN
            }),
        )
        .into()
    }
}
