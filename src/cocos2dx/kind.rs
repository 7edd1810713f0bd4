//! A kind of shape as the code sets it up, with the line of each value.

use std::ops::{Index, IndexMut};

use glam::DVec2 as Vec2;

use super::{
    Span,
    constant::{Constant, Name},
};
use crate::{
    message::Message,
    rules::{MaskedShape, Masks},
};

/// What code can set on a shape, on its body or on that one's node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Field {
    Group,
    Category,
    ContactTest,
    Collision,
    Dynamic,
    Sensor,
    ShapeTag,
    BodyTag,
    NodeTag,
    NodeName,
}

/// One of these for each field.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct ByField<T>(pub [T; Field::ALL.len()]);

#[derive(Clone, Debug, PartialEq)]
pub struct Kind {
    /// No other kind of its game has it.
    pub name: String,
    /// Where it is made or, for a later state, changed.
    pub place: Span,
    pub settings: ByField<Setting>,
    /// If it is not the first shape of its body, the values of the one that is.
    pub first_shape: Option<ByField<Option<Constant>>>,
    pub outline: Outline,
    /// The class of its node, and that one's bases. Empty if it is not known.
    pub classes: Vec<Name>,
    /// If not, the node may be of a class that is derived from those.
    pub is_class_exact: bool,
    pub stage: Stage,
    pub is_made_in_loop: bool,
    /// Where a call can be added for a mask that is not set.
    pub anchor: Option<Anchor>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    AsMade,
    /// What a body becomes when its masks are changed in the course of the game.
    Later,
    /// A body of a PhysicsEditor file that is never used, since this file has one of that name and
    /// is loaded first.
    HiddenBy(usize),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Setting {
    /// None if the code does not tell.
    pub value: Option<Constant>,
    /// Empty for the engine's default. There are several where the kind is made in several places.
    pub origins: Vec<Origin>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Origin {
    /// The setter's whole call, and its argument.
    pub call: Span,
    pub argument: Span,
    /// Where the value is written out, which may be in a caller of the setter's function.
    pub spelled: Span,
    /// It was called on a shape, and not on a whole body.
    pub is_of_shape: bool,
    pub anchor: Option<Anchor>,
}

/// A statement after which `receiver` is the body or the shape.
#[derive(Clone, Debug, PartialEq)]
pub struct Anchor {
    pub statement: Span,
    pub receiver: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outline {
    /// With its size, if the code has that as numbers.
    Box(Option<Vec2>),
    /// With its radius.
    Circle(Option<f64>),
    Polygon,
    EdgeBox,
    /// A segment, a chain or a hollow polygon.
    Edge,
    Unknown,
}

impl Field {
    pub const ALL: [Self; 10] = [
        Self::Group,
        Self::Category,
        Self::ContactTest,
        Self::Collision,
        Self::Dynamic,
        Self::Sensor,
        Self::ShapeTag,
        Self::BodyTag,
        Self::NodeTag,
        Self::NodeName,
    ];
    pub const MASKS: [Self; 4] = [
        Self::Group,
        Self::Category,
        Self::ContactTest,
        Self::Collision,
    ];
    pub const BIT_MASKS: [Self; 3] = [Self::Category, Self::ContactTest, Self::Collision];
    pub const TAGS: [Self; 3] = [Self::ShapeTag, Self::BodyTag, Self::NodeTag];

    /// As JSON and the engine's documents spell it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Group => "group",
            Self::Category => "category",
            Self::ContactTest => "contactTest",
            Self::Collision => "collision",
            Self::Dynamic => "dynamic",
            Self::Sensor => "sensor",
            Self::ShapeTag => "shapeTag",
            Self::BodyTag => "bodyTag",
            Self::NodeTag => "nodeTag",
            Self::NodeName => "nodeName",
        }
    }

    /// What comes after `set` and `get` in the engine's methods.
    pub fn property(self) -> &'static str {
        match self {
            Self::Group => "Group",
            Self::Category => "CategoryBitmask",
            Self::ContactTest => "ContactTestBitmask",
            Self::Collision => "CollisionBitmask",
            Self::Dynamic => "Dynamic",
            Self::Sensor => "Sensor",
            Self::ShapeTag | Self::BodyTag | Self::NodeTag => "Tag",
            Self::NodeName => "Name",
        }
    }

    /// For a sentence.
    pub fn title(self) -> Message {
        match self {
            Self::ShapeTag => msg!("code-field-shape-tag"),
            Self::BodyTag => msg!("code-field-body-tag"),
            Self::NodeTag => msg!("code-field-node-tag"),
            Self::NodeName => msg!("code-field-node-name"),
            _ => msg!("window-verbatim", text = self.name()),
        }
    }

    pub fn spell(self, value: &Constant) -> String {
        let number = value.as_int().unwrap_or(0);
        match (self, value) {
            (_, Constant::Text(text)) => format!("\"{text}\""),
            (Self::Category | Self::ContactTest | Self::Collision, _) => {
                format!("{:#x}", number as u32)
            }
            (Self::Dynamic | Self::Sensor, _) => (number != 0).to_string(),
            _ => number.to_string(),
        }
    }

    /// The mask that a method with this start, `set` or `get`, is about.
    pub(super) fn mask_of_method(method: &str, verb: &str) -> Option<Self> {
        let property = method.strip_prefix(verb)?;
        Self::MASKS
            .into_iter()
            .find(|field| field.property() == property)
    }

    /// Whether it has a part in who pushes and who notifies.
    pub fn decides_pairs(self) -> bool {
        self <= Self::Sensor
    }

    pub fn default_value(self) -> Constant {
        match self {
            Self::Category | Self::Collision | Self::NodeTag => Constant::Int(-1),
            Self::Dynamic => Constant::Int(1),
            Self::NodeName => Constant::Text(Name::default()),
            _ => Constant::Int(0),
        }
    }

    /// As the engine keeps it. None for a value that it would not take.
    pub fn stored(self, value: Constant) -> Option<Constant> {
        match (self, value) {
            (Self::NodeName, text @ Constant::Text(_)) => Some(text),
            (Self::NodeName, _) => None,
            (Self::Dynamic | Self::Sensor, value) => Some(Constant::Int(value.is_true().into())),
            (_, value) => Some(Constant::Int((value.as_int()? as i32).into())),
        }
    }

    /// One of [`Self::MASKS`].
    pub fn of_masks(self, masks: Masks) -> u32 {
        match self {
            Self::Category => masks.category,
            Self::ContactTest => masks.contact_test,
            Self::Collision => masks.collision,
            _ => masks.group as u32,
        }
    }
}

impl Origin {
    pub(super) fn at(call: Span, argument: Span) -> Self {
        Self {
            call,
            argument,
            spelled: argument,
            is_of_shape: false,
            anchor: None,
        }
    }
}

impl Outline {
    /// As JSON spells it.
    pub fn name(self) -> Option<&'static str> {
        match self {
            Self::Box(_) => Some("box"),
            Self::Circle(_) => Some("circle"),
            Self::Polygon => Some("polygon"),
            Self::EdgeBox => Some("edgeBox"),
            Self::Edge => Some("edge"),
            Self::Unknown => None,
        }
    }

    pub fn title(self) -> Message {
        match self {
            Self::Box(Some(size)) => msg!("code-shape-sized-box", width = size.x, height = size.y),
            Self::Box(None) => msg!("code-shape-box"),
            Self::Circle(Some(radius)) => msg!("code-shape-sized-circle", radius = radius),
            Self::Circle(None) => msg!("code-shape-circle"),
            Self::Polygon => msg!("code-shape-polygon"),
            Self::EdgeBox => msg!("code-shape-edge-box"),
            Self::Edge => msg!("code-shape-edge"),
            Self::Unknown => msg!("code-shape-unknown"),
        }
    }
}

impl<T> ByField<T> {
    pub fn from_fn(make: impl FnMut(Field) -> T) -> Self {
        Self(Field::ALL.map(make))
    }
}

impl<T> Index<Field> for ByField<T> {
    type Output = T;

    fn index(&self, field: Field) -> &T {
        &self.0[field as usize]
    }
}

impl<T> IndexMut<Field> for ByField<T> {
    fn index_mut(&mut self, field: Field) -> &mut T {
        &mut self.0[field as usize]
    }
}

impl Kind {
    pub fn number(&self, field: Field) -> Option<i64> {
        self.settings[field].value.as_ref()?.as_int()
    }

    pub fn bits(&self, field: Field) -> Option<u32> {
        self.number(field).map(|number| number as u32)
    }

    pub fn flag(&self, field: Field) -> Option<bool> {
        self.number(field).map(|number| number != 0)
    }

    pub fn spelled_value(&self, field: Field) -> Option<String> {
        Some(field.spell(self.settings[field].value.as_ref()?))
    }

    /// Whether both have the value from the same code, or both lack a call at the same place.
    pub fn shares_line_with(&self, other: &Self, field: Field) -> bool {
        let places = |kind: &Self| {
            let origins = kind.settings[field].origins.iter();
            Vec::from_iter(origins.map(|origin| (origin.spelled, origin.argument)))
        };
        let has_same_anchor = self.anchor.is_some() && self.anchor == other.anchor;
        self.settings[field].value == other.settings[field].value
            && places(self) == places(other)
            && (self.is_set(field) || has_same_anchor)
    }

    pub fn is_set(&self, field: Field) -> bool {
        !self.settings[field].origins.is_empty()
    }

    /// Where a value is written, or else where the kind is made.
    pub fn place_of(&self, field: Field) -> Span {
        let origins = &self.settings[field].origins;
        origins.first().map_or(self.place, |origin| origin.spelled)
    }

    /// The tag that code gives it: its shape's, its body's or its node's.
    pub fn tag_field(&self) -> Option<Field> {
        Field::TAGS.into_iter().find(|&field| self.is_set(field))
    }

    /// Those that keep its pairs from being worked out.
    pub fn unknown_fields(&self) -> Vec<Field> {
        let deciding = Field::ALL.into_iter().filter(|field| field.decides_pairs());
        deciding
            .filter(|&field| self.number(field).is_none())
            .collect()
    }

    /// None while any part of it is unknown.
    pub fn shape(&self) -> Option<MaskedShape> {
        self.unknown_fields()
            .is_empty()
            .then_some(self.shape_at_best())
    }

    /// With every unknown value as the one that lets it meet the most.
    pub fn shape_at_best(&self) -> MaskedShape {
        let mask = |field| self.bits(field).unwrap_or(u32::MAX);
        MaskedShape {
            masks: Masks {
                group: self.number(Field::Group).unwrap_or(0) as i32,
                category: mask(Field::Category),
                contact_test: mask(Field::ContactTest),
                collision: mask(Field::Collision),
            },
            dynamic: self.flag(Field::Dynamic).unwrap_or(true),
            sensor: self.flag(Field::Sensor).unwrap_or(false),
        }
    }

    pub fn set_number(&mut self, field: Field, number: u32) {
        self.settings[field].value = field.stored(Constant::Int(number.into()));
    }

    pub fn set_masks(&mut self, masks: Masks) {
        for field in Field::MASKS {
            self.set_number(field, field.of_masks(masks));
        }
    }
}
