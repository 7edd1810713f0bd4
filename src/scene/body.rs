//! Rigid bodies and their colliders.

use glam::DVec2 as Vec2;
use serde::{Deserialize, Serialize};

use super::Handler;
use crate::{
    message::Message,
    rules::{Group, Masks, Material, RuleSet},
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum BodyType {
    Static,
    Kinematic,
    #[default]
    Dynamic,
    /// Kinematic, and steered after its node.
    Animated,
}

impl BodyType {
    /// In the order of Creator's numbers for them.
    pub const ALL: [Self; 4] = [Self::Static, Self::Kinematic, Self::Dynamic, Self::Animated];

    /// By the name that the editor and scripts have for it, in any case.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|kind| format!("{kind:?}").eq_ignore_ascii_case(name))
    }

    pub fn title(self) -> Message {
        match self {
            Self::Static => msg!("type-static"),
            Self::Kinematic => msg!("type-kinematic"),
            Self::Dynamic => msg!("type-dynamic"),
            Self::Animated => msg!("type-animated"),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Body {
    pub enabled: bool,
    pub kind: BodyType,
    pub group: Group,
    /// Creator's `enabledContactListener`.
    pub listens: bool,
    pub bullet: bool,
    pub awake_on_load: bool,
    pub allow_sleep: bool,
    pub gravity_scale: f64,
    pub linear_damping: f64,
    pub angular_damping: f64,
    /// Pixels a second. Creator shows metres a second, of 32 pixels.
    pub velocity: Vec2,
    /// Degrees a second. Creator shows radians.
    pub angular_velocity: f64,
    pub fixed_rotation: bool,
}

impl Body {
    /// Makes it one that code can move by its node, and that still meets everything. A kinematic
    /// body with no velocity would fall asleep.
    pub fn let_code_move(&mut self) {
        self.kind = BodyType::Kinematic;
        self.allow_sleep = false;
    }
}

impl Default for Body {
    fn default() -> Self {
        Self {
            enabled: true,
            kind: BodyType::Dynamic,
            group: Group::DEFAULT,
            listens: false,
            bullet: false,
            awake_on_load: true,
            allow_sleep: true,
            gravity_scale: 1.0,
            linear_damping: 0.0,
            angular_damping: 0.0,
            velocity: Vec2::ZERO,
            angular_velocity: 0.0,
            fixed_rotation: false,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum ColliderShape {
    Box {
        size: Vec2,
    },
    Circle {
        radius: f64,
    },
    Polygon {
        points: Vec<Vec2>,
    },
    /// cocos2d-x: a hollow rectangle of four rounded segments. The border is their radius.
    EdgeBox {
        size: Vec2,
        border: f64,
    },
    /// cocos2d-x: one rounded segment.
    Edge {
        from: Vec2,
        to: Vec2,
        border: f64,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Collider {
    pub enabled: bool,
    pub shape: ColliderShape,
    pub offset: Vec2,
    pub tag: f64,
    /// Read under Creator's rules.
    pub group: Group,
    /// Read under cocos2d-x's rules.
    pub masks: Masks,
    pub sensor: bool,
    /// None is the rule set's default, as for friction and restitution.
    pub density: Option<f64>,
    pub friction: Option<f64>,
    pub restitution: Option<f64>,
    pub handlers: Vec<Handler>,
}

impl Default for Collider {
    fn default() -> Self {
        Self {
            enabled: true,
            shape: ColliderShape::Box { size: Vec2::ONE },
            offset: Vec2::ZERO,
            tag: 0.0,
            group: Group::DEFAULT,
            masks: Masks::default(),
            sensor: false,
            density: None,
            friction: None,
            restitution: None,
            handlers: Vec::new(),
        }
    }
}

impl Collider {
    pub fn material(&self, rules: RuleSet) -> Material {
        let default = rules.default_material();
        Material {
            density: self.density.unwrap_or(default.density),
            friction: self.friction.unwrap_or(default.friction),
            restitution: self.restitution.unwrap_or(default.restitution),
        }
    }
}
