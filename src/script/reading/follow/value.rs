//! Stand-ins for the values that a script handles.

use std::rc::Rc;

use crate::script::reading::{
    ClassId, ColliderPick, ContactSide, NodeRef, ShapeFilter, SharedKind, Site, syntax::FunctionId,
};

const MOST_ALTERNATIVES: usize = 32;

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Value {
    #[default]
    Unknown,
    Null,
    Bool(bool),
    Number(f64),
    /// A number that can be any of these, among others.
    Among(Vec<f64>),
    Text(Rc<str>),
    /// Something that no script declares, by its dotted name in `cc` or among JavaScript's globals.
    Outside(Rc<str>),
    Module(usize),
    Class(ClassId),
    /// With the node that it is on, if it is a component.
    Instance(ClassId, NodeRef),
    Function(Rc<Closure>),
    Object(Rc<[(String, Value)]>),
    List(Rc<[Value]>),
    /// A list, set or map of any length, with what its items are like.
    Many(Rc<Value>),
    /// Also a prefab, which stands for its root.
    Node(NodeRef),
    Body(NodeRef),
    Collider(NodeRef, ColliderPick),
    /// Any other component of the node.
    Part(NodeRef),
    /// The size, offset or points of a collider, which can be changed in place.
    Outline(NodeRef, ColliderPick),
    System,
    Matrix,
    Pool,
    Tween(NodeRef),
    /// An object that the engine will fill anew. For area results, the number says which query of
    /// the run gave it.
    Shared(SharedKind, usize),
    /// A shared object after its time, with the place that kept it.
    Kept(SharedKind, Site),
    /// A position or box in the space of this node's parent, or a coordinate of one.
    Local(NodeRef),
    World,
    /// A coordinate of the contact's normal.
    NormalPart,
    /// Worked out from the velocity that was read here. A speed is its length.
    Motion {
        read_at: Site,
        is_speed: bool,
    },
    /// A collider's group, tag or name; with the side of the contact, if it is one.
    Trait(Trait, Option<ContactSide>),
    /// True just when the other collider's group is one of these bits.
    OtherIn(u32),
    /// The outcome of asking whether a node or component is there.
    Presence,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trait {
    Group,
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
    pub const ANY_COLLIDER: Self =
        Self::Collider(NodeRef::UNKNOWN, ColliderPick::Any(ShapeFilter::Any));

    pub fn many(item: Self) -> Self {
        // Lists of lists are read as one, so that a list that holds itself stays small.
        Self::Many(Rc::new(if matches!(item, Self::Many(_) | Self::List(_)) {
            item.item()
        } else {
            item
        }))
    }

    pub fn text(&self) -> Option<&str> {
        if let Self::Text(text) = self {
            Some(text)
        } else {
            None
        }
    }

    pub fn numbers(&self) -> &[f64] {
        match self {
            Self::Number(number) => std::slice::from_ref(number),
            Self::Among(numbers) => numbers,
            _ => &[],
        }
    }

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

    pub fn is_vague(&self) -> bool {
        matches!(self, Self::Unknown | Self::Outside(_))
    }

    /// The node that this is, or is a component of.
    pub fn node(&self) -> Option<&NodeRef> {
        match self {
            Self::Node(node) | Self::Body(node) | Self::Collider(node, _) | Self::Part(node) => {
                Some(node)
            }
            Self::Instance(_, node) => Some(node),
            _ => None,
        }
    }

    pub fn side(&self) -> Option<ContactSide> {
        if let Self::Trait(_, side) = self {
            *side
        } else {
            self.node()?.side()
        }
    }

    /// Any one of a list's items.
    pub fn item(&self) -> Self {
        match self {
            Self::Many(item) => Self::clone(item),
            Self::List(items) => items.iter().cloned().reduce(Self::or).unwrap_or_default(),
            Self::Shared(SharedKind::AreaResults, _) | Self::Kept(SharedKind::AreaResults, _) => {
                Self::ANY_COLLIDER
            }
            Self::Shared(SharedKind::Manifold, _) | Self::Outline(..) => self.clone(),
            _ => Self::Unknown,
        }
    }

    /// What is left to say of it, if other code may have assigned something else meanwhile.
    pub fn loosened(self) -> Self {
        match self {
            Self::Number(number) => Self::Among(vec![number]),
            Self::Null | Self::Bool(_) | Self::Text(_) | Self::OtherIn(_) => Self::Unknown,
            Self::List(_) => Self::many(self.item().loosened()),
            _ => self,
        }
    }

    /// What can be said of a value that is one of the two.
    pub fn or(self, other: Self) -> Self {
        match (self, other) {
            (one, other) if one == other => one,
            (Self::Null, known) | (known, Self::Null) => known.loosened(),
            (Self::Many(one), Self::Many(other)) if one.is_vague() || other.is_vague() => {
                Self::Many(if one.is_vague() { other } else { one })
            }
            (one @ (Self::Many(_) | Self::List(_)), other @ (Self::Many(_) | Self::List(_))) => {
                Self::many(one.item().or(other.item()))
            }
            (Self::Node(_), Self::Node(_)) => Self::Node(NodeRef::UNKNOWN),
            (Self::Body(_), Self::Body(_)) => Self::Body(NodeRef::UNKNOWN),
            (Self::Collider(one, _), Self::Collider(other, _)) if one == other => {
                Self::Collider(one, ColliderPick::Any(ShapeFilter::Any))
            }
            (Self::Collider(..), Self::Collider(..)) => Self::ANY_COLLIDER,
            (Self::Instance(one, _), Self::Instance(other, _)) if one == other => {
                Self::Instance(one, NodeRef::UNKNOWN)
            }
            (one, other) => {
                let mut numbers = [one.numbers(), other.numbers()].concat();
                numbers.sort_by(f64::total_cmp);
                numbers.dedup();
                numbers.truncate(MOST_ALTERNATIVES);
                if numbers.is_empty() {
                    Self::Unknown
                } else {
                    Self::Among(numbers)
                }
            }
        }
    }

    /// The same, with each node in it renamed.
    pub fn with_nodes(&self, rename: &impl Fn(&NodeRef) -> NodeRef) -> Self {
        match self {
            Self::Node(node) => Self::Node(rename(node)),
            Self::Body(node) => Self::Body(rename(node)),
            Self::Part(node) => Self::Part(rename(node)),
            Self::Collider(node, pick) => Self::Collider(rename(node), *pick),
            Self::Instance(class, node) => Self::Instance(*class, rename(node)),
            Self::Many(item) => Self::many(item.with_nodes(rename)),
            Self::Function(closure) => {
                let this = closure.this.as_ref().map(|this| this.with_nodes(rename));
                Self::Function(Rc::new(Closure {
                    this,
                    is_fresh: false,
                    ..**closure
                }))
            }
            _ => self.clone(),
        }
    }

    /// What it is once the run is over, if `site` held on to it.
    pub fn kept(&self, site: Site) -> Self {
        match self {
            Self::Shared(kind, _) => Self::Kept(*kind, site),
            Self::Many(item) => Self::many(item.kept(site)),
            _ => self.clone(),
        }
    }

    /// Whether it holds more than so many values, counting those that it holds twice as two.
    pub fn is_larger_than(&self, limit: usize) -> bool {
        fn fits(value: &Value, room: &mut usize) -> bool {
            *room = room.saturating_sub(1);
            *room > 0
                && match value {
                    Value::Object(fields) => fields.iter().all(|(_, field)| fits(field, room)),
                    Value::List(items) => items.iter().all(|item| fits(item, room)),
                    Value::Many(item) => fits(item, room),
                    Value::Function(closure) => closure.this.iter().all(|this| fits(this, room)),
                    _ => true,
                }
        }
        !fits(self, &mut { limit })
    }
}
