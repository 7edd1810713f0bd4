//! What a player does, in the form in which it is fed to scripts.

use glam::DVec2 as Vec2;
use serde::Serialize;

/// Positions are world pixels. Scripts see them through the game's own camera.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub enum Input {
    /// Creator's `KeyCode`.
    KeyDown(u16),
    KeyUp(u16),
    /// It is also a touch.
    PointerDown(Vec2, Button),
    PointerMove(Vec2),
    PointerUp(Vec2, Button),
    /// Where, and how far.
    Wheel(Vec2, Vec2),
    /// Typed into the EditBox that has the focus.
    Text(String),
    /// A tap on the node with this path or name, wherever it is.
    Press(String),
    /// What no player can do: straight to the scene of this name or file.
    LoadScene(String),
}

/// Scripts get it at the start of its frame.
#[derive(Clone, Debug, PartialEq)]
pub struct DatedInput {
    pub frame: u32,
    pub input: Input,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Button {
    Left,
    Middle,
    Right,
}
