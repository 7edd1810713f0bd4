//! Finds each label a free place near what it names, and leaves out those that have none.

use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Stroke, Vec2, vec2};
use smallvec::{SmallVec, smallvec};

use crate::{
    geometry::Vec2 as WorldPoint,
    view::{Drawing, Label, LabelStyle, Palette},
};

/// More than this can't be read anyway, and trying them all would cost a crowded scene its frame
/// rate.
const MOST_TRIED: usize = 250;
/// How far from its place a plate may go. Beyond the first, a line leads to it.
const DISTANCES: [f32; 3] = [5.0, 20.0, 38.0];
/// Beyond this, a plate goes only further up or down.
const FURTHEST_SIDEWAYS: f32 = 14.0;
const WRAP_WIDTH: f32 = 260.0;

pub fn paint(
    painter: &Painter,
    rect: Rect,
    drawing: &Drawing,
    covered: &[Rect],
    place: impl Fn(WorldPoint) -> Pos2,
) {
    let mut labels: Vec<&Label> = drawing.labels.iter().collect();
    labels.sort_by_key(|label| -label.priority);
    let mut taken = covered.to_vec();
    for label in labels.into_iter().take(MOST_TRIED) {
        let (size, padding, ink) = match label.style {
            LabelStyle::Name => (11.5, vec2(2.0, 0.0), label.color),
            LabelStyle::Note => (11.5, vec2(5.0, 2.0), label.color),
            LabelStyle::Badge => (11.0, vec2(5.0, 1.0), drawing.palette.canvas),
        };
        let galley = painter.layout(
            label.text.clone(),
            FontId::proportional(size),
            ink.into(),
            WRAP_WIDTH,
        );
        let at = place(label.at);
        let is_free = |spot: &Rect| {
            rect.contains_rect(*spot) && !taken.iter().any(|other| other.intersects(*spot))
        };
        if let Some(spot) = spots(at, galley.size() + 2.0 * padding, label.style)
            .into_iter()
            .find(is_free)
        {
            taken.push(spot.expand(1.0));
            paint_plate(painter, label, at, spot, drawing.palette);
            painter.galley(spot.min + padding, galley, Color32::PLACEHOLDER);
        }
    }
}

/// The places to try, best first.
fn spots(at: Pos2, size: Vec2, style: LabelStyle) -> SmallVec<[Rect; 12]> {
    const CORNERS: [Align2; 4] = [
        Align2::LEFT_BOTTOM,
        Align2::RIGHT_BOTTOM,
        Align2::LEFT_TOP,
        Align2::RIGHT_TOP,
    ];
    if style == LabelStyle::Name {
        return smallvec![Rect::from_center_size(at, size)];
    }
    let mut spots = SmallVec::new();
    for distance in DISTANCES {
        let offset = vec2(distance.min(FURTHEST_SIDEWAYS), distance);
        for corner in CORNERS {
            spots.push(corner.anchor_size(at - corner.to_sign() * offset, size));
        }
    }
    spots
}

fn paint_plate(painter: &Painter, label: &Label, at: Pos2, spot: Rect, palette: &Palette) {
    if spot.distance_to_pos(at) > 2.0 * DISTANCES[0] {
        painter.line_segment(
            [at, spot.shrink(2.0).clamp(at)],
            Stroke::new(1.0, label.color.faded(0.55)),
        );
    }
    match label.style {
        LabelStyle::Name => painter.rect_filled(spot, 3.0, palette.canvas.faded(0.6)),
        LabelStyle::Note => {
            let edge = Stroke::new(1.0, label.color.faded(0.35));
            painter.rect(
                spot,
                4.0,
                palette.canvas.faded(0.88),
                edge,
                egui::StrokeKind::Inside,
            )
        }
        LabelStyle::Badge => painter.rect_filled(spot, 8.0, label.color),
    };
}
