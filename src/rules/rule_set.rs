//! The engines, and the tutorials about them, whose rules we can follow.

use serde::{Deserialize, Serialize};

use crate::message::Message;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "&'static str", try_from = "String")]
pub enum RuleSet {
    #[default]
    Creator,
    CreatorBuiltin,
    CreatorDocumented,
    Cocos2dx,
    Cocos2dx34,
    Cocos2dxDocumented,
}

/// What a collider is made of. Each engine has its own default.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Material {
    pub density: f64,
    pub friction: f64,
    pub restitution: f64,
}

impl RuleSet {
    pub const ALL: [Self; 6] = [
        Self::Creator,
        Self::CreatorBuiltin,
        Self::CreatorDocumented,
        Self::Cocos2dx,
        Self::Cocos2dx34,
        Self::Cocos2dxDocumented,
    ];

    /// The name in files and after `--rules`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Creator => "creator",
            Self::CreatorBuiltin => "creator-builtin",
            Self::CreatorDocumented => "creator-documented",
            Self::Cocos2dx => "cocos2d-x",
            Self::Cocos2dx34 => "cocos2d-x-3.4",
            Self::Cocos2dxDocumented => "cocos2d-x-documented",
        }
    }

    pub fn title(self) -> Message {
        match self {
            Self::Creator => msg!("rules-creator"),
            Self::CreatorBuiltin => msg!("rules-creator-builtin"),
            Self::CreatorDocumented => msg!("rules-creator-documented"),
            Self::Cocos2dx => msg!("rules-cocos2dx"),
            Self::Cocos2dx34 => msg!("rules-cocos2dx-34"),
            Self::Cocos2dxDocumented => msg!("rules-cocos2dx-documented"),
        }
    }

    /// cocos2d-x filters by each shape's masks; Creator by groups and the matrix.
    pub fn is_cocos2dx(self) -> bool {
        matches!(self, Self::Cocos2dx | Self::Cocos2dx34 | Self::Cocos2dxDocumented)
    }

    pub fn is_documented(self) -> bool {
        matches!(self, Self::CreatorDocumented | Self::Cocos2dxDocumented)
    }

    /// The tutorial's version of an engine, or the engine that a tutorial describes.
    pub fn counterpart(self) -> Option<Self> {
        match self {
            Self::Creator => Some(Self::CreatorDocumented),
            Self::CreatorDocumented => Some(Self::Creator),
            Self::CreatorBuiltin => None,
            Self::Cocos2dx | Self::Cocos2dx34 => Some(Self::Cocos2dxDocumented),
            Self::Cocos2dxDocumented => Some(Self::Cocos2dx34),
        }
    }

    pub fn default_material(self) -> Material {
        if self.is_cocos2dx() {
            Material { density: 0.1, friction: 0.5, restitution: 0.5 }
        } else {
            Material { density: 1.0, friction: 0.2, restitution: 0.0 }
        }
    }

    /// In pixels a second squared, y up.
    pub fn default_gravity(self) -> glam::DVec2 {
        glam::DVec2::new(0.0, if self.is_cocos2dx() { -98.0 } else { -320.0 })
    }

    /// cocos2d-x gained sensors in 3.7.
    pub fn has_sensors(self) -> bool {
        !matches!(self, Self::Cocos2dx34 | Self::Cocos2dxDocumented)
    }
}

impl From<RuleSet> for &'static str {
    fn from(rules: RuleSet) -> Self {
        rules.name()
    }
}

impl std::str::FromStr for RuleSet {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        Self::ALL.into_iter().find(|rules| rules.name() == name).ok_or_else(|| {
            format!("there is no rule set {name:?}; use one of {}", Self::ALL.map(Self::name).join(", "))
        })
    }
}

impl TryFrom<String> for RuleSet {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        name.parse()
    }
}
