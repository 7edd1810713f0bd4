//! A list of things to draw. Places are pixels of the world; widths and markers are points of the
//! screen. What is off screen is dropped as it is added.

use std::{ops::Range, sync::Arc};

use super::{Camera, Color, Palette};
use crate::geometry::{Aabb, Vec2};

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
#[derive(Clone, Debug)]
pub struct Picture {
    pub image: Arc<image::RgbaImage>,
    pub corners: [Vec2; 4],
    /// Where each corner is in the image, from (0, 0) at its top left to (1, 1).
    pub uv: [Vec2; 4],
    pub tint: Color,
}

/// Text that belongs to the world and grows with it, such as a game's Label.
#[derive(Clone, Debug)]
pub struct Writing {
    pub center: Vec2,
    pub text: String,
    /// The font's size in pixels of world.
    pub height: f64,
    /// Radians, anticlockwise.
    pub angle: f64,
    pub color: Color,
}

/// Ranges are of [`Drawing::points`].
#[derive(Clone, Debug)]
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
#[derive(Clone, Debug)]
pub struct Label {
    pub at: Vec2,
    pub text: String,
    pub color: Color,
    pub style: LabelStyle,
    /// Names have 0, notes 10 and badges 20 unless it is changed.
    pub priority: i32,
}

pub struct Drawing {
    pub camera: Camera,
    pub palette: &'static Palette,
    /// Bottom first.
    pub figures: Vec<Figure>,
    pub points: Vec<Vec2>,
    pub labels: Vec<Label>,
    visible: Aabb,
}

impl Drawing {
    pub fn new(camera: Camera, palette: &'static Palette) -> Self {
        let visible = camera.visible().grown(12.0 / camera.zoom);
        Self {
            camera,
            palette,
            figures: Vec::new(),
            points: Vec::new(),
            labels: Vec::new(),
            visible,
        }
    }

    /// Empties it for another frame, keeping its memory.
    pub fn reset(&mut self, camera: Camera, palette: &'static Palette) {
        (self.camera, self.palette, self.visible) =
            (camera, palette, Self::new(camera, palette).visible);
        self.figures.clear();
        self.points.clear();
        self.labels.clear();
    }

    /// How many pixels of world so many points of screen cover.
    pub fn span(&self, points: f64) -> f64 {
        points / self.camera.zoom
    }

    #[inline]
    pub fn shows(&self, bounds: &Aabb) -> bool {
        self.visible.overlaps(bounds)
    }

    pub fn shows_point(&self, at: Vec2) -> bool {
        self.visible.contains_point(at)
    }

    pub fn line(&mut self, from: Vec2, to: Vec2, pen: Pen) {
        self.path([from, to], pen);
    }

    pub fn path(&mut self, points: impl IntoIterator<Item = Vec2>, pen: Pen) {
        if let Some(points) = self.keep(points) {
            self.figures.push(Figure::Stroke {
                points,
                closed: false,
                pen,
            });
        }
    }

    pub fn outline(&mut self, points: impl IntoIterator<Item = Vec2>, pen: Pen) {
        if let Some(points) = self.keep(points) {
            self.figures.push(Figure::Stroke {
                points,
                closed: true,
                pen,
            });
        }
    }

    /// The points go round a convex shape.
    pub fn fill(&mut self, points: impl IntoIterator<Item = Vec2>, color: Color) {
        if let Some(points) = self.keep(points) {
            self.figures.push(Figure::Fill { points, color });
        }
    }

    /// Any of a fill, stripes and an outline, all from one copy of the points.
    pub fn convex(
        &mut self,
        points: impl IntoIterator<Item = Vec2>,
        fill: Option<Color>,
        stripes: Option<Color>,
        pen: Option<Pen>,
    ) {
        let Some(points) = self.keep(points) else {
            return;
        };
        self.figures.extend(fill.map(|color| Figure::Fill {
            points: points.clone(),
            color,
        }));
        self.figures.extend(stripes.map(|color| Figure::Hatch {
            points: points.clone(),
            color,
        }));
        self.figures.extend(pen.map(|pen| Figure::Stroke {
            points,
            closed: true,
            pen,
        }));
    }

    pub fn rect(&mut self, bounds: Aabb, pen: Pen) {
        self.outline(corners(bounds), pen);
    }

    pub fn circle(&mut self, center: Vec2, radius: f64, pen: Pen) {
        self.outline(self.rim(center, radius), pen);
    }

    /// Points round a circle, as many as look smooth at this zoom.
    pub fn rim(&self, center: Vec2, radius: f64) -> impl Iterator<Item = Vec2> + use<> {
        let count = ((radius * self.camera.zoom).sqrt() * 4.5).clamp(6.0, 160.0) as usize;
        let turn = Vec2::from_angle(std::f64::consts::TAU / count.max(1) as f64);
        let mut spoke = Vec2::new(radius, 0.0);
        (0..count).map(move |_| {
            spoke = turn.rotate(spoke);
            center + spoke
        })
    }

    pub fn arrow(&mut self, from: Vec2, to: Vec2, pen: Pen) {
        let Some(along) = (to - from).try_normalize() else {
            return;
        };
        let head = along
            * self
                .span(4.0 + 2.5 * f64::from(pen.width))
                .min(from.distance(to) * 0.6);
        let (neck, wing) = (to - head, head.perp() * 0.42);
        self.line(from, neck, pen);
        self.fill([to, neck + wing, neck - wing], pen.color);
        self.outline([to, neck + wing, neck - wing], Pen::new(pen.color, 0.6));
    }

    pub fn marker(&mut self, at: Vec2, marker: Marker, radius: f32, color: Color) {
        if self.shows_point(at) {
            self.figures.push(Figure::Marker {
                at,
                marker,
                radius,
                color,
            });
        }
    }

    pub fn picture(&mut self, picture: Picture) {
        if self.shows(&Aabb::around(picture.corners)) {
            self.figures.push(Figure::Picture(Box::new(picture)));
        }
    }

    pub fn writing(&mut self, writing: Writing) {
        let reach = writing.height * writing.text.chars().count() as f64;
        if self.shows(&Aabb::around([writing.center]).grown(reach)) {
            self.figures.push(Figure::Writing(Box::new(writing)));
        }
    }

    pub fn note(&mut self, at: Vec2, text: impl Into<String>, color: Color) {
        self.label(Label {
            at,
            text: text.into(),
            color,
            style: LabelStyle::Note,
            priority: 10,
        });
    }

    pub fn badge(&mut self, at: Vec2, text: impl Into<String>, color: Color) {
        self.label(Label {
            at,
            text: text.into(),
            color,
            style: LabelStyle::Badge,
            priority: 20,
        });
    }

    pub fn label(&mut self, label: Label) {
        if self.shows_point(label.at) {
            self.labels.push(label);
        }
    }

    /// Stores the points if they are finite and their box is on screen.
    fn keep(&mut self, points: impl IntoIterator<Item = Vec2>) -> Option<Range<usize>> {
        let start = self.points.len();
        self.points.extend(points);
        let added = &self.points[start..];
        if added.len() >= 2
            && self.shows(&Aabb::around(added.iter().copied()))
            && added.iter().all(|point| point.is_finite())
        {
            return Some(start..self.points.len());
        }
        self.points.truncate(start);
        None
    }
}

/// Anticlockwise from the lower left.
pub fn corners(bounds: Aabb) -> [Vec2; 4] {
    let Aabb { min, max } = bounds;
    [min, Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y)]
}
