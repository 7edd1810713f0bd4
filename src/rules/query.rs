//! The questions that a game can ask of the world, in world pixels.

use glam::DVec2 as Vec2;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum RayMode {
    #[default]
    Closest,
    Any,
    AllClosest,
    All,
}

impl RayMode {
    pub const ALL: [Self; 4] = [Self::Closest, Self::Any, Self::AllClosest, Self::All];

    /// As code spells it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Closest => "Closest",
            Self::Any => "Any",
            Self::AllClosest => "AllClosest",
            Self::All => "All",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Query {
    Ray {
        from: Vec2,
        to: Vec2,
        #[serde(default)]
        mode: RayMode,
        #[serde(default = "every_group", skip_serializing_if = "is_every_group")]
        mask: u32,
    },
    /// `testAABB`. The corner is the lower left one.
    Box {
        corner: Vec2,
        size: Vec2,
    },
    Point {
        at: Vec2,
    },
}

fn every_group() -> u32 {
    u32::MAX
}

fn is_every_group(mask: &u32) -> bool {
    *mask == every_group()
}

impl Query {
    pub fn moved_by(self, shift: Vec2) -> Self {
        match self {
            Self::Ray {
                from,
                to,
                mode,
                mask,
            } => Self::Ray {
                from: from + shift,
                to: to + shift,
                mode,
                mask,
            },
            Self::Box { corner, size } => Self::Box {
                corner: corner + shift,
                size,
            },
            Self::Point { at } => Self::Point { at: at + shift },
        }
    }
}
