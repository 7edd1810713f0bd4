//! A list of things to draw. Places are pixels of the world; widths and markers are points of the
//! screen. What is off screen is dropped as it is added.

use std::{f64::consts::TAU, ops::Range};

use super::{Camera, Color, Figure, Label, LabelStyle, Marker, Palette, Pen, Picture, Writing};
use crate::geometry::{Aabb, Vec2};

/// In points. What is this near the screen is kept, since its marker or its pen may reach in.
const MARGIN: f64 = 12.0;

const NOTE_PRIORITY: i32 = 10;
const BADGE_PRIORITY: i32 = 20;

const RIM_SMOOTHNESS: f64 = 4.5;
const FEWEST_RIM_POINTS: f64 = 6.0;
const MOST_RIM_POINTS: f64 = 160.0;

/// In points. An arrow's head grows with the width of its pen, up to a share of the arrow.
const HEAD_LENGTH: f64 = 4.0;
const HEAD_LENGTH_A_WIDTH: f64 = 2.5;
const MOST_HEAD_SHARE: f64 = 0.6;
/// Half the head's width, over its length.
const HEAD_SLOPE: f64 = 0.42;
const HEAD_OUTLINE_WIDTH: f32 = 0.6;

#[derive(Debug, PartialEq)]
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
    /// In points. A shape that is larger both ways has stripes only along its edge, since they
    /// would cover all that is inside it.
    pub const LARGEST_HATCHED: f64 = 120.0;

    pub fn new(camera: Camera, palette: &'static Palette) -> Self {
        Self {
            camera,
            palette,
            figures: Vec::new(),
            points: Vec::new(),
            labels: Vec::new(),
            visible: visible_with_margin(camera),
        }
    }

    /// Empties it for another frame, keeping its memory.
    pub fn reset(&mut self, camera: Camera, palette: &'static Palette) {
        self.camera = camera;
        self.palette = palette;
        self.visible = visible_with_margin(camera);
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
        if let Some(color) = fill {
            let points = points.clone();
            self.figures.push(Figure::Fill { points, color });
        }
        if let Some(color) = stripes {
            let points = points.clone();
            self.figures.push(Figure::Hatch { points, color });
        }
        if let Some(pen) = pen {
            self.figures.push(Figure::Stroke {
                points,
                closed: true,
                pen,
            });
        }
    }

    pub fn rect(&mut self, bounds: Aabb, pen: Pen) {
        self.outline(corners(bounds), pen);
    }

    pub fn circle(&mut self, center: Vec2, radius: f64, pen: Pen) {
        self.outline(self.rim(center, radius), pen);
    }

    /// Points round a circle, as many as look smooth at this zoom.
    pub fn rim(&self, center: Vec2, radius: f64) -> impl Iterator<Item = Vec2> + use<> {
        // A chord strays from its arc by radius / count², so the count grows as a square root.
        let smooth_count = (radius * self.camera.zoom).sqrt() * RIM_SMOOTHNESS;
        let count = smooth_count.clamp(FEWEST_RIM_POINTS, MOST_RIM_POINTS) as usize;
        let turn = Vec2::from_angle(TAU / count.max(1) as f64);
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
        let full_head = self.span(HEAD_LENGTH + HEAD_LENGTH_A_WIDTH * f64::from(pen.width));
        let head = along * full_head.min(from.distance(to) * MOST_HEAD_SHARE);
        let neck = to - head;
        let wing = head.perp() * HEAD_SLOPE;
        let triangle = [to, neck + wing, neck - wing];
        self.line(from, neck, pen);
        self.fill(triangle, pen.color);
        self.outline(triangle, Pen::new(pen.color, HEAD_OUTLINE_WIDTH));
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
            priority: NOTE_PRIORITY,
        });
    }

    pub fn badge(&mut self, at: Vec2, text: impl Into<String>, color: Color) {
        self.label(Label {
            at,
            text: text.into(),
            color,
            style: LabelStyle::Badge,
            priority: BADGE_PRIORITY,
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

fn visible_with_margin(camera: Camera) -> Aabb {
    camera.visible().grown(MARGIN / camera.zoom)
}

/// Anticlockwise from the lower left.
pub fn corners(bounds: Aabb) -> [Vec2; 4] {
    let Aabb { min, max } = bounds;
    [min, Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y)]
}
