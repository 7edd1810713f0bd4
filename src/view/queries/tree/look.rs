//! How the tree's boxes are drawn. Every hue stands for a group, so the boxes have none: they are
//! in the colour of text, and told apart by their lines.

use crate::{
    geometry::{Aabb, Vec2},
    view::{Drawing, LabelStyle, Pen, corners},
};

/// In points of screen. A bracket's arm takes at most a share of its side.
const BRACKET_ARM: f64 = 9.0;
const MOST_ARM_SHARE: f64 = 0.3;
const BRACKET_WIDTH: f32 = 2.2;
/// A line lies on a wider one of the background's colour, so that it shows on any art.
const HALO_WIDTH: f32 = 2.0;
const HALO_OPACITY: f32 = 0.6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BoxLook {
    /// It has brackets at its corners, which no collider has.
    Branch,
    /// A branch above the level on show.
    Ancestor,
    /// One of the boxes round the selected collider.
    Link,
    Leaf,
    /// Where a leaf was a frame ago.
    OldLeaf,
    /// A query met it.
    Entered,
    /// A query missed it.
    Pruned,
}

impl BoxLook {
    pub fn draw(self, drawing: &mut Drawing, bounds: Aabb) {
        // A body that has left the range of numbers has a box that is inside out.
        if bounds.size().min_element() < 0.0 {
            return;
        }
        let palette = drawing.palette;
        let ink = palette.text;
        match self {
            Self::Branch => {
                // Where branches overlap, their tints add up.
                drawing.fill(corners(bounds), ink.faded(0.03));
                outline_on_halo(drawing, bounds, Pen::new(ink.faded(0.7), 1.0));
                draw_brackets(drawing, bounds);
            }
            Self::Ancestor => drawing.rect(bounds, Pen::new(ink.faded(0.3), 1.0)),
            Self::Link => outline_on_halo(drawing, bounds, Pen::new(ink, 1.2)),
            Self::Leaf => drawing.rect(bounds, Pen::new(ink.faded(0.7), 1.0)),
            Self::OldLeaf => drawing.rect(bounds, Pen::new(ink, 1.2).dotted()),
            Self::Entered => outline_on_halo(drawing, bounds, Pen::new(palette.good, 2.0)),
            Self::Pruned => outline_on_halo(drawing, bounds, Pen::new(palette.error, 2.0).dashed()),
        }
    }
}

fn outline_on_halo(drawing: &mut Drawing, bounds: Aabb, pen: Pen) {
    let halo = drawing.palette.canvas.faded(HALO_OPACITY);
    drawing.rect(bounds, Pen::new(halo, pen.width + HALO_WIDTH));
    drawing.rect(bounds, pen);
}

fn draw_brackets(drawing: &mut Drawing, bounds: Aabb) {
    let pen = Pen::new(drawing.palette.text, BRACKET_WIDTH);
    let arm = (bounds.size() * MOST_ARM_SHARE).min(Vec2::splat(drawing.span(BRACKET_ARM)));
    for corner in corners(bounds) {
        let inner = corner + (bounds.center() - corner).signum() * arm;
        drawing.path(
            [corner.with_x(inner.x), corner, corner.with_y(inner.y)],
            pen,
        );
    }
}

/// Veils all that has been drawn outside a box.
pub fn dim_outside(drawing: &mut Drawing, bounds: Aabb, opacity: f32) {
    let view = drawing.camera.visible();
    let low = bounds.min.max(view.min).min(view.max);
    let high = bounds.max.max(low).min(view.max);
    let strips = [
        [view.min, view.max.with_y(low.y)],
        [view.min.with_y(high.y), view.max],
        [view.min.with_y(low.y), low.with_y(high.y)],
        [high.with_y(low.y), view.max.with_y(high.y)],
    ];
    let veil = drawing.palette.canvas.faded(opacity);
    for strip in strips {
        let strip = Aabb::around(strip);
        if strip.size().min_element() > 0.0 {
            drawing.fill(corners(strip), veil);
        }
    }
    // Labels are painted last, over any veil.
    for label in &mut drawing.labels {
        if label.style == LabelStyle::Name && !bounds.contains_point(label.at) {
            label.color = label.color.faded(1.0 - opacity);
        }
    }
}
