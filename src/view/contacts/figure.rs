//! One contact drawn in full, in the scene or in the inset.

use super::words;
use crate::{
    frame::{ContactReading, ContactShapes, Frame},
    geometry::{Vec2, WorldManifold, intersection},
    view::{Color, Drawing, Label, LabelStyle, Marker, Palette, Pen, world::collider_color},
};

/// In points of screen: how far the normal's arrow goes into each shape, and the letter beyond it.
const NORMAL_REACH: f64 = 30.0;
const LETTER_REACH: f64 = 36.0;
/// In points of screen: how far above its place the middle of a badge comes.
const BADGE_RISE: f64 = 12.0;
/// In points of screen. A skin or a depth that is thinner is not drawn.
const THINNEST: f64 = 1.5;
/// In points of screen: how far the depth's bar is beside the normal, and half of each of its caps.
const BAR_OFFSET: f64 = 11.0;
const BAR_CAP: f64 = 4.0;
/// Above the numbers of callbacks.
const LETTER_PRIORITY: i32 = 60;
const DEPTH_PRIORITY: i32 = 50;

pub(super) fn overlap_color(palette: &Palette) -> Color {
    palette.contact.faded(0.4)
}

pub(super) fn skin_pen(color: Color) -> Pen {
    Pen::new(color, 1.2).dotted()
}

pub(super) fn face_pen(palette: &Palette) -> Pen {
    Pen::new(palette.probe, 3.0)
}

pub(super) fn normal_pen(palette: &Palette) -> Pen {
    Pen::new(palette.text, 1.6)
}

/// Over colliders that are already drawn.
pub fn draw_in_full(drawing: &mut Drawing, frame: &Frame, reading: &ContactReading) {
    let colors = reading
        .colliders
        .map(|id| collider_color(frame, id, drawing.palette));
    match frame.contact_shapes(reading) {
        Some(shapes) => {
            draw_overlap(drawing, &shapes, colors);
            draw_manifold(drawing, &shapes.manifold, colors);
        }
        None if reading.manifold.count > 0 => draw_manifold(drawing, &reading.manifold, colors),
        None => {}
    }
}

/// Points round A and round B, each grown by its margin.
pub(super) fn boundaries(contact: &ContactShapes, margins: [f64; 2]) -> [Vec<Vec2>; 2] {
    let [a, b] = &contact.shapes;
    let normal = contact.manifold.normal;
    [
        a.boundary(margins[0], normal),
        b.boundary(margins[1], -normal),
    ]
}

/// What the two share, their skins, and the reference face.
pub(super) fn draw_overlap(drawing: &mut Drawing, contact: &ContactShapes, colors: [Color; 2]) {
    let palette = drawing.palette;
    let with_skins = boundaries(contact, contact.skins);
    drawing.fill(
        intersection(&with_skins[0], &with_skins[1]),
        overlap_color(palette),
    );
    for (side, boundary) in with_skins.into_iter().enumerate() {
        if contact.skins[side] > drawing.span(THINNEST) {
            drawing.outline(boundary, skin_pen(colors[side]));
        }
    }
    if let Some([from, to]) = contact.reference_face {
        drawing.line(from, to, face_pen(palette));
    }
}

/// The points and, at the deepest, the normal from A to B and the depth.
pub(super) fn draw_manifold(drawing: &mut Drawing, manifold: &WorldManifold, colors: [Color; 2]) {
    let palette = drawing.palette;
    let (at, separation) = manifold.deepest();
    let normal = manifold.normal;
    let reach = normal * drawing.span(NORMAL_REACH);
    // A wider line of the background's colour keeps the arrow clear of a game's art.
    drawing.line(
        at - reach,
        at + reach,
        Pen::new(palette.canvas.faded(0.7), 4.5),
    );
    drawing.arrow(at - reach, at + reach, normal_pen(palette));
    for &point in &manifold.points[..manifold.count] {
        drawing.marker(point, Marker::Dot, 3.5, palette.contact);
    }

    let letter_reach = normal * drawing.span(LETTER_REACH);
    draw_letters(drawing, [at - letter_reach, at + letter_reach], colors);

    // Labels go to the upper right of their place, so on this side one leaves the arrow clear.
    let mut across = normal.perp();
    if across.dot(Vec2::ONE) < 0.0 {
        across = -across;
    }
    let beside = at + across * drawing.span(BAR_OFFSET);
    if separation.abs() > drawing.span(THINNEST) {
        let pen = Pen::new(palette.text, 1.0);
        let ends = [-0.5, 0.5].map(|share| beside + normal * separation * share);
        let cap = across * drawing.span(BAR_CAP);
        drawing.path(ends, pen);
        for end in ends {
            drawing.line(end - cap, end + cap, pen);
        }
    }
    drawing.label(Label {
        at: beside,
        text: words::depth(separation).to_string(),
        color: palette.text,
        style: LabelStyle::Note,
        priority: DEPTH_PRIORITY,
    });
}

fn draw_letters(drawing: &mut Drawing, places: [Vec2; 2], colors: [Color; 2]) {
    for (side, letter) in ["A", "B"].into_iter().enumerate() {
        drawing.label(Label {
            at: places[side] - Vec2::Y * drawing.span(BADGE_RISE),
            text: letter.to_owned(),
            color: colors[side],
            style: LabelStyle::Badge,
            priority: LETTER_PRIORITY,
        });
    }
}
