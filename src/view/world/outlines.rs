//! Drawing a collider's pieces, for this overlay and for any feature that wants to point one out.

use smallvec::SmallVec;

use crate::{
    frame::{ComponentId, Frame, Outline},
    geometry::{Vec2, convex_pieces},
    view::{Color, Drawing, Pen},
};

pub(super) type Points = SmallVec<[Vec2; 16]>;

/// Points round the shape, as many as look smooth at this zoom.
pub(super) fn points_round(drawing: &Drawing, outline: &Outline) -> Points {
    match outline {
        Outline::Polygon(points) => points.as_slice().into(),
        Outline::Circle { center, radius } => drawing.rim(*center, *radius).collect(),
        Outline::Capsule {
            ends: [from, to],
            radius,
        } => {
            // A circle cut in two, with each half moved to its end. Even an edge with no
            // thickness is drawn a point wide.
            let along = (*to - *from).try_normalize().unwrap_or(Vec2::X);
            let radius = radius.max(drawing.span(0.5));
            let mut points = Points::new();
            for spoke in drawing.rim(Vec2::ZERO, radius) {
                let end = if spoke.x > 0.0 { *to } else { *from };
                points.push(along.rotate(spoke) + end);
            }
            points
        }
    }
}

/// Calls `paint` for each convex part. Only the builtin back end has outlines of more than one.
pub(super) fn for_convex_parts(
    drawing: &mut Drawing,
    outline: &Outline,
    paint: impl Fn(&mut Drawing, &[Vec2]),
) {
    match outline {
        Outline::Polygon(points) if !is_convex(points) => {
            for part in convex_pieces(points) {
                paint(drawing, &part);
            }
        }
        _ => paint(drawing, &points_round(drawing, outline)),
    }
}

/// Whether it turns the same way at every corner.
pub(super) fn is_convex(points: &[Vec2]) -> bool {
    let corner = |index: usize| points[index % points.len()];
    let turn = |index: usize| {
        (corner(index + 1) - corner(index)).perp_dot(corner(index + 2) - corner(index + 1))
    };
    (0..points.len()).all(|index| turn(index) >= 0.0)
        || (0..points.len()).all(|index| turn(index) <= 0.0)
}

pub fn fill_outline(drawing: &mut Drawing, outline: &Outline, color: Color) {
    for_convex_parts(drawing, outline, |drawing, points| {
        drawing.fill(points.iter().copied(), color);
    });
}

pub fn stroke_outline(drawing: &mut Drawing, outline: &Outline, pen: Pen) {
    drawing.outline(points_round(drawing, outline), pen);
}

pub fn fill_collider(drawing: &mut Drawing, frame: &Frame, collider: ComponentId, color: Color) {
    for piece in frame.pieces(collider).iter() {
        fill_outline(drawing, piece, color);
    }
}

pub fn outline_collider(drawing: &mut Drawing, frame: &Frame, collider: ComponentId, pen: Pen) {
    stroke_pieces(drawing, &frame.pieces(collider), pen, None);
}

/// An edge that two pieces share is a seam. The rest are the collider's own outline.
pub(super) fn stroke_pieces(
    drawing: &mut Drawing,
    pieces: &[Outline],
    pen: Pen,
    seam: Option<Pen>,
) {
    let mut edges = Vec::new();
    for piece in pieces {
        match piece {
            Outline::Polygon(points) if pieces.len() > 1 => {
                for (index, &point) in points.iter().enumerate() {
                    let next = points[(index + 1) % points.len()];
                    edges.push(undirected_edge(point, next));
                }
            }
            _ => stroke_outline(drawing, piece, pen),
        }
    }
    // Any order will do that brings the copies of an edge together.
    edges.sort_unstable_by_key(|edge| edge.map(|end| end.to_array().map(f64::to_bits)));
    for copies in edges.chunk_by(|a, b| a == b) {
        let [from, to] = copies[0];
        if copies.len() == 1 {
            drawing.line(from, to, pen);
        } else if let Some(seam) = seam {
            drawing.line(from, to, seam);
        }
    }
}

/// Two pieces go along their shared edge in opposite directions. This is the same for both.
fn undirected_edge(a: Vec2, b: Vec2) -> [Vec2; 2] {
    if a.to_array() < b.to_array() {
        [a, b]
    } else {
        [b, a]
    }
}
