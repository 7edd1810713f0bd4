//! A chain in the scene: boxes inside boxes, brighter towards the collider, and beside them a
//! column of labels with a line to each.

use super::{BoxLook, Chain, dim_outside};
use crate::{
    geometry::{Aabb, Vec2},
    view::{Drawing, Label, LabelStyle, Marker, Pen},
};

/// In points of screen, as are the sizes below. Edges that coincide are drawn so far apart.
const EDGE_GAP: f64 = 3.0;
const LABEL_SPACING: f64 = 25.0;
/// A label's plate is about this wide for each Latin letter, and twice that for any other.
const LETTER_WIDTH: f64 = 5.6;
const PLATE_PADDING: f64 = 14.0;
const WIDEST_COLUMN: f64 = 270.0;
/// A plate is put so far up and right of its place. That is undone, to stand it on its line.
const PLATE_OFFSET: f64 = 5.0;
/// Between the column and the root's box, for the lines to fan out in.
const COLUMN_GAP: f64 = 26.0;
/// The column keeps clear of the grid's numbers, a tool's options and the legend.
const SIDE_MARGIN: f64 = 8.0;
const TOP_MARGIN: f64 = 36.0;
const BOTTOM_MARGIN: f64 = 96.0;

/// What is left of the brightness of all that is outside the root's box.
const OUTSIDE_BRIGHTNESS: f32 = 0.3;
/// They are the answer, so no other label takes their place.
const LABEL_PRIORITY: i32 = 30;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Side {
    #[default]
    Left,
    Right,
}

impl Chain {
    /// `side` is where the labels go.
    pub fn draw(&self, drawing: &mut Drawing, side: Side) {
        let boxes = self.boxes_apart(drawing.span(EDGE_GAP));
        // Each veil lies on those of the boxes inside it, so the scene darkens in steps.
        let opacity = 1.0 - OUTSIDE_BRIGHTNESS.powf(1.0 / boxes.len() as f32);
        for &bounds in &boxes {
            dim_outside(drawing, bounds, opacity);
        }
        for &bounds in &boxes {
            BoxLook::Link.draw(drawing, bounds);
        }
        self.draw_labels(drawing, &boxes, side);
    }

    /// A branch shares edges with its child. Only those edges are moved out.
    fn boxes_apart(&self, gap: f64) -> Vec<Aabb> {
        let mut boxes: Vec<Aabb> = Vec::new();
        for link in &self.links {
            boxes.push(match boxes.last() {
                Some(child) => link.bounds.union(&child.grown(gap)),
                None => link.bounds,
            });
        }
        boxes
    }

    /// The tops of the boxes rise from the leaf to the root, and so do the labels.
    fn draw_labels(&self, drawing: &mut Drawing, boxes: &[Aabb], side: Side) {
        let widths = self.links.iter().map(|link| rough_width(&link.label));
        let width = drawing.span(widths.fold(0.0, f64::max).min(WIDEST_COLUMN));
        // The collider's neighbours are what its boxes are about, so the labels leave them clear.
        let left_end = drawing.camera.visible().min.x + width;
        let is_leaf_at_left = boxes.first().is_some_and(|leaf| leaf.min.x < left_end);
        let side = if is_leaf_at_left { Side::Right } else { side };
        let Some(column) = Column::beside(drawing, boxes, side, width) else {
            return;
        };
        let view = drawing.camera.visible();
        let ink = drawing.palette.text;
        for (index, (link, bounds)) in self.links.iter().zip(boxes).enumerate() {
            let start = column.lowest + Vec2::Y * column.spacing * index as f64;
            let end = start + Vec2::X * drawing.span(rough_width(&link.label)).min(width);
            let corner = match side {
                Side::Left => bounds.min.with_y(bounds.max.y),
                Side::Right => bounds.max,
            };
            // With no room outside the root, a corner may be on either side of the column, or over it.
            let bend = start.with_x(corner.x.max(start.x).min(start.x + width));
            if bounds.overlaps(&view) {
                let pen = Pen::new(ink.faded(0.45), 1.0);
                drawing.line(start, end.max(bend), pen);
                drawing.line(bend, corner, pen);
                drawing.marker(corner, Marker::Dot, 2.2, ink);
            }
            drawing.label(Label {
                at: start - drawing.span(PLATE_OFFSET),
                text: link.label.clone(),
                color: ink,
                style: LabelStyle::Note,
                priority: LABEL_PRIORITY,
            });
        }
    }
}

/// In points of screen.
fn rough_width(text: &str) -> f64 {
    let wide_letters = text.chars().filter(|letter| !letter.is_ascii()).count();
    (text.chars().count() + wide_letters) as f64 * LETTER_WIDTH + PLATE_PADDING
}

/// Where the labels stand, in pixels of world.
struct Column {
    /// The left end of the line under the leaf's label.
    lowest: Vec2,
    spacing: f64,
}

impl Column {
    /// Outside the root's box if the view has room there, and level with the boxes' tops.
    fn beside(drawing: &Drawing, boxes: &[Aabb], side: Side, width: f64) -> Option<Self> {
        let leaf = boxes.first()?;
        let root = boxes.last()?;
        let view = drawing.camera.visible();

        let wanted_left = match side {
            Side::Left => root.min.x - drawing.span(COLUMN_GAP) - width,
            Side::Right => root.max.x + drawing.span(COLUMN_GAP),
        };
        let margin = drawing.span(SIDE_MARGIN);
        let left = wanted_left
            .min(view.max.x - margin - width)
            .max(view.min.x + margin);

        let floor = view.min.y + drawing.span(BOTTOM_MARGIN);
        let ceiling = view.max.y - drawing.span(TOP_MARGIN);
        let gaps = (boxes.len() - 1) as f64;
        let spacing = drawing
            .span(LABEL_SPACING)
            .min((ceiling - floor).abs() / gaps.max(1.0));
        let height = spacing * gaps;
        let mut wanted_bottom = (leaf.max.y + root.max.y - height) / 2.0;
        let could_cover_leaf = left < leaf.max.x && leaf.min.x < left + width;
        if could_cover_leaf {
            let above = leaf.max.y + spacing / 2.0;
            let below = leaf.min.y - spacing - height;
            wanted_bottom = if above + height <= ceiling {
                wanted_bottom.max(above)
            } else {
                below
            };
        }
        let bottom = wanted_bottom.min(ceiling - height).max(floor);
        Some(Self {
            lowest: Vec2::new(left, bottom),
            spacing,
        })
    }
}
