//! What a drawing is made of. Places are pixels of the world; widths and markers are points of the
//! screen.

use std::{ops::Range, sync::Arc};

use super::Color;
use crate::geometry::Vec2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pen {
    pub color: Color,
    pub width: f32,
    /// The lengths of a dash and of the gap after it.
    pub dashes: Option<[f32; 2]>,
}

impl Pen {
    pub fn new(color: Color, width: f32) -> Self {
        Self {
            color,
            width,
            dashes: None,
        }
    }

    pub fn dashed(self) -> Self {
        Self {
            dashes: Some([6.0, 4.0]),
            ..self
        }
    }

    pub fn dotted(self) -> Self {
        Self {
            dashes: Some([2.0, 3.5]),
            ..self
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Marker {
    Dot,
    /// A plain square, which is the cheapest, for crowds.
    Speck,
    Ring,
    Diamond,
    Cross,
    /// Something to drag.
    Handle,
}

/// Part of an image on a quadrilateral. The window uploads each `Arc` once, so keep it between
/// frames.
#[derive(Clone, Debug, PartialEq)]
pub struct Picture {
    pub image: Arc<image::RgbaImage>,
    pub corners: [Vec2; 4],
    /// Where each corner is in the image, from (0, 0) at its top left to (1, 1).
    pub uv: [Vec2; 4],
    pub tint: Color,
}

/// Text that belongs to the world and grows with it, such as a game's Label.
#[derive(Clone, Debug, PartialEq)]
pub struct Writing {
    pub center: Vec2,
    pub text: String,
    /// The font's size in pixels of world.
    pub height: f64,
    /// Radians, anticlockwise.
    pub angle: f64,
    pub color: Color,
    /// Behind the text, so that it can be read on any art.
    pub plate: Option<Color>,
}

/// Ranges are of [`super::Drawing::points`].
#[derive(Clone, Debug, PartialEq)]
pub enum Figure {
    Stroke {
        points: Range<usize>,
        closed: bool,
        pen: Pen,
    },
    Fill {
        points: Range<usize>,
        color: Color,
    },
    Hatch {
        points: Range<usize>,
        color: Color,
    },
    Marker {
        at: Vec2,
        marker: Marker,
        radius: f32,
        color: Color,
    },
    Picture(Box<Picture>),
    Writing(Box<Writing>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LabelStyle {
    /// Bare text, centred on its place if there is room.
    Name,
    /// Text on a plate, beside its place.
    Note,
    /// A number or a word on a pill of its colour, beside its place.
    Badge,
}

/// Labels never overlap: one that finds no room near its place is left out, lowest priority first.
#[derive(Clone, Debug, PartialEq)]
pub struct Label {
    pub at: Vec2,
    pub text: String,
    pub color: Color,
    pub style: LabelStyle,
    /// Names have 0, notes 10 and badges 20 unless it is changed.
    pub priority: i32,
}
