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
            let along = (*to - *from).try_normalize().unwrap_or(Vec2::X);
            let spokes = drawing.rim(Vec2::ZERO, radius.max(drawing.span(0.5)));
            spokes
                .map(|spoke| along.rotate(spoke) + if spoke.x > 0.0 { *to } else { *from })
                .collect()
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
        Outline::Polygon(points) if !is_convex(points) => convex_pieces(points)
            .iter()
            .for_each(|it| paint(drawing, it)),
        _ => paint(drawing, &points_round(drawing, outline)),
    }
}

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
        drawing.fill(points.iter().copied(), color)
    });
}

pub fn stroke_outline(drawing: &mut Drawing, outline: &Outline, pen: Pen) {
    drawing.outline(points_round(drawing, outline), pen);
}

pub fn fill_collider(drawing: &mut Drawing, frame: &Frame, collider: ComponentId, color: Color) {
    frame
        .pieces(collider)
        .iter()
        .for_each(|piece| fill_outline(drawing, piece, color));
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
                let ends = points
                    .iter()
                    .zip(points.iter().cycle().skip(1))
                    .map(|(a, b)| [a.to_array(), b.to_array()]);
                edges.extend(ends.map(|[a, b]| if a < b { [a, b] } else { [b, a] }));
            }
            _ => stroke_outline(drawing, piece, pen),
        }
    }
    edges.sort_unstable_by_key(|edge| edge.map(|end| end.map(f64::to_bits)));
    for same in edges.chunk_by(|a, b| a == b) {
        if let Some(pen) = if same.len() == 1 { Some(pen) } else { seam } {
            drawing.line(same[0][0].into(), same[0][1].into(), pen);
        }
    }
}
