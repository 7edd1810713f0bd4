//! What a player does, in the form in which it is recorded and fed to scripts.

use glam::DVec2 as Vec2;
use serde::{Deserialize, Serialize};

/// Positions are world pixels. Scripts see them through the game's own camera.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Input {
    /// Creator's `KeyCode`.
    KeyDown(u16),
    KeyUp(u16),
    /// The left button is also a touch.
    PointerDown(Vec2, Button),
    PointerMove(Vec2),
    PointerUp(Vec2, Button),
    /// Where, and how far.
    Wheel(Vec2, Vec2),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Button {
    Left,
    Middle,
    Right,
}
