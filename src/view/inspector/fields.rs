//! The rows of a form. Each borrows the values that it shows, from a copy of what is being edited.
//! Whoever shows the form compares that copy with the original afterwards.

use crate::{
    geometry::Vec2,
    rules::{Group, MaskChange, RuleSet},
    scene::{BodyType, Direction, Margin, NodePath, Placement, Settings, Target},
};

pub struct Field<'a> {
    pub name: String,
    pub tip: String,
    pub switch: Option<FieldSwitch<'a>>,
    pub inputs: Vec<Input<'a>>,
}

/// A box before a field's inputs, which decides whether they count.
pub enum FieldSwitch<'a> {
    /// Ticked, the engine works the value out from where the nodes stand.
    Automatic(&'a mut bool),
    Enabled(&'a mut bool),
}

/// One value, and the way to edit it. A `speed` is how much one point of dragging changes it.
pub enum Input<'a> {
    Flag(&'a mut bool),
    Number {
        value: &'a mut f64,
        speed: f64,
    },
    /// A number that is never negative.
    Amount {
        value: &'a mut f64,
        speed: f64,
    },
    Vector {
        value: &'a mut Vec2,
        speed: f64,
    },
    /// These two are shown in the editor's units: metres a second, and radians a second.
    LinearVelocity(&'a mut Vec2),
    AngularVelocity(&'a mut f64),
    /// These two show the rule set's default until the user sets a value.
    Material {
        value: &'a mut Option<f64>,
        default: f64,
    },
    Gravity {
        value: &'a mut Option<Vec2>,
        default: Vec2,
    },
    Tag(&'a mut f64),
    Count(&'a mut u32),
    Text(&'a mut String),
    /// Of a counter or a flag.
    CounterName(&'a mut String),
    SceneName(&'a mut String),
    BodyType(&'a mut BodyType),
    Group(&'a mut Group),
    /// Under cocos2d-x's rules, a group stands for bits of a category.
    CategoryBits(&'a mut Group),
    /// None is the world.
    ConnectedBody(&'a mut Option<NodePath>),
    Points(&'a mut Vec<Vec2>),
    Margin(&'a mut Option<Margin>),
    Direction(&'a mut Direction),
    Target(&'a mut Target),
    MaskChange(&'a mut MaskChange),
    ReadOnly(String),
}

impl<'a> Field<'a> {
    pub fn new(name: impl Into<String>, tip: impl Into<String>, input: Input<'a>) -> Self {
        Self::with_inputs(name, tip, vec![input])
    }

    pub fn with_inputs(
        name: impl Into<String>,
        tip: impl Into<String>,
        inputs: Vec<Input<'a>>,
    ) -> Self {
        Self {
            name: name.into(),
            tip: tip.into(),
            switch: None,
            inputs,
        }
    }

    pub fn switched_by(self, switch: FieldSwitch<'a>) -> Self {
        Self {
            switch: Some(switch),
            ..self
        }
    }
}

pub fn number(value: &mut f64, speed: f64) -> Input<'_> {
    Input::Number { value, speed }
}

pub fn amount(value: &mut f64, speed: f64) -> Input<'_> {
    Input::Amount { value, speed }
}

pub fn vector(value: &mut Vec2, speed: f64) -> Input<'_> {
    Input::Vector { value, speed }
}

pub fn placement_fields(placement: &mut Placement) -> Vec<Field<'_>> {
    let Placement {
        position,
        angle,
        scale,
    } = placement;
    vec![
        Field::new(
            tr!("field-position"),
            tr!("field-position-tip"),
            vector(position, 1.0),
        ),
        Field::new(
            tr!("field-angle"),
            tr!("field-angle-tip"),
            number(angle, 0.5),
        ),
        Field::new(
            tr!("field-scale"),
            tr!("field-scale-tip"),
            vector(scale, 0.01),
        ),
    ]
}

pub fn scene_fields<'a>(
    name: &'a mut String,
    settings: &'a mut Settings,
    rules: RuleSet,
) -> Vec<Field<'a>> {
    let gravity = Input::Gravity {
        value: &mut settings.gravity,
        default: rules.default_gravity(),
    };
    let screen = vector(&mut settings.screen, 1.0);
    vec![
        Field::new(
            tr!("field-name"),
            tr!("field-scene-name-tip"),
            Input::SceneName(name),
        ),
        Field::new(tr!("field-gravity"), tr!("field-gravity-tip"), gravity),
        Field::new(tr!("field-screen"), tr!("field-pixels-tip"), screen),
    ]
}
