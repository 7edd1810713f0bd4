//! Handlers without code: in this callback, if this holds, do that.

use glam::DVec2 as Vec2;
use serde::{Deserialize, Serialize};

use super::NodePath;
use crate::rules::{Callback, Group, MaskChange};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Handler {
    pub enabled: bool,
    pub on: Trigger,
    pub when: Conditions,
    pub then: Vec<Deed>,
    /// cocos2d-x: handlers with one number make up one listener. Lower numbers are asked first.
    pub listener: u32,
}

impl Default for Handler {
    fn default() -> Self {
        Self {
            enabled: true,
            on: Trigger::Begin,
            when: Conditions::default(),
            then: Vec::new(),
            listener: 0,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Trigger {
    Begin,
    PreSolve,
    PostSolve,
    End,
    /// In this frame's `update`, before its step.
    Frame(u32),
}

impl From<Callback> for Trigger {
    fn from(callback: Callback) -> Self {
        match callback {
            Callback::Begin => Self::Begin,
            Callback::PreSolve => Self::PreSolve,
            Callback::PostSolve => Self::PostSolve,
            Callback::End => Self::End,
        }
    }
}

/// All that are set must hold. For a handler on the system, "own" is A and "other" is B, but the
/// pair is also tried the other way round.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Conditions {
    /// Under cocos2d-x's rules, a bit of the other's category.
    pub other_group: Option<Group>,
    pub other_tag: Option<f64>,
    /// The normal from own to other points this way.
    pub normal: Option<Direction>,
    /// The normal impulses, summed, as `getImpulse()` gives them.
    pub impulse_above: Option<f64>,
    /// Only the first so many times that the rest holds.
    pub first: Option<u32>,
}

/// A quarter of the compass, or all but one quarter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Direction {
    Up,
    Down,
    Left,
    Right,
    NotUp,
    NotDown,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Target {
    Own,
    Other,
    Node(NodePath),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Deed {
    SetFriction(f64),
    SetRestitution(f64),
    /// As the engine's own call takes it: metres a second in Creator, points a second in cocos2d-x.
    SetTangentSpeed(f64),
    Disable,
    DisableOnce,
    /// Adds the impulse to the counter of this name.
    ReadImpulse(String),
    SetFlag(String, bool),
    Count(String, f64),
    Destroy(Target),
    Deactivate(Target),
    /// To a world position.
    Move(Target, Vec2),
    SetGroup(Target, Group),
    SetMask(Target, MaskChange),
    /// cocos2d-x's `return false`.
    ReturnFalse,
    /// cocos2d-x's `ignore()`.
    Ignore,
}

impl Deed {
    pub fn target_mut(&mut self) -> Option<&mut Target> {
        match self {
            Self::Destroy(target)
            | Self::Deactivate(target)
            | Self::Move(target, _)
            | Self::SetGroup(target, _)
            | Self::SetMask(target, _) => Some(target),
            _ => None,
        }
    }

    pub fn target(&self) -> Option<&Target> {
        match self {
            Self::Destroy(target)
            | Self::Deactivate(target)
            | Self::Move(target, _)
            | Self::SetGroup(target, _)
            | Self::SetMask(target, _) => Some(target),
            _ => None,
        }
    }
}
