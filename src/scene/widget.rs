//! Creator's layout components, which can move a body's node at load.

use glam::DVec2 as Vec2;
use serde::{Deserialize, Serialize};

use super::NodePath;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct UiTransform {
    pub size: Vec2,
    pub anchor: Vec2,
}

impl Default for UiTransform {
    fn default() -> Self {
        Self {
            size: Vec2::splat(100.0),
            anchor: Vec2::splat(0.5),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Margin {
    Pixels(f64),
    /// Of the target's width or height; 1 is all of it.
    Share(f64),
}

/// When a Widget aligns again, after it has done so at load.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum AlignMode {
    Once,
    Always,
    #[default]
    OnResize,
}

/// A margin is set where the Widget aligns to that side.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Widget {
    pub enabled: bool,
    pub left: Option<Margin>,
    pub center: Option<Margin>,
    pub right: Option<Margin>,
    pub bottom: Option<Margin>,
    pub middle: Option<Margin>,
    pub top: Option<Margin>,
    /// None is the parent.
    pub target: Option<NodePath>,
    pub mode: AlignMode,
}

impl Default for Widget {
    fn default() -> Self {
        Self {
            enabled: true,
            left: None,
            center: None,
            right: None,
            bottom: None,
            middle: None,
            top: None,
            target: None,
            mode: AlignMode::OnResize,
        }
    }
}
