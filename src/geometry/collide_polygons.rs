//! The manifold of two convex outlines: choose a reference face, then clip the other's nearest edge
//! to it. This is Box2D's separating axis test and clipping, by Erin Catto.

use std::hint::select_unpredictable;

use wide::f64x2;

use super::{Manifold, ManifoldKind, Polygon, Rotation, Transform, Vec2, after, before, farthest};

/// B gives the reference face only if it is clearly the better one, so that the choice does not
/// flicker.
const PREFERENCE_RATIO: f64 = 0.98;
const PREFERENCE_MARGIN: f64 = 0.001;

pub(super) struct Outline<'a> {
    pub vertices: &'a [Vec2],
    pub normals: &'a [Vec2],
    pub radius: f64,
    pub centroid: Vec2,
}

impl<'a> Outline<'a> {
    #[inline]
    pub fn of(polygon: &'a Polygon) -> Self {
        Self {
            vertices: &polygon.vertices,
            normals: &polygon.normals,
            radius: polygon.skin,
            centroid: polygon.centroid,
        }
    }

    /// The face that `other` is farthest above, and how far. It climbs from the face that looks at
    /// `other`.
    ///
    /// `None` if that is farther than `reach`.
    #[inline(always)]
    fn best_face(&self, other: &Self, to_other: &Transform, reach: f64) -> Option<(usize, f64)> {
        let count = self.vertices.len();
        let start = farthest(
            self.normals,
            to_other.apply_inverse(other.centroid) - self.centroid,
        );
        let (behind, ahead) = (before(start, count), after(start, count));
        let [here, _] = self.heights([start; 2], other, to_other);
        if here > reach {
            return None;
        }
        let [height_behind, height_ahead] = self.heights([behind, ahead], other, to_other);
        let goes_back = height_behind > height_ahead;
        // Each is a face and its height. The climb goes the way of the higher neighbour, for as
        // long as it rises.
        let (mut best, mut next) = (
            (start, here),
            select_unpredictable(goes_back, (behind, height_behind), (ahead, height_ahead)),
        );
        while next.1 > best.1 {
            best = next;
            let face = if goes_back {
                before(best.0, count)
            } else {
                after(best.0, count)
            };
            next = (face, self.heights([face; 2], other, to_other)[0]);
        }
        (best.1 <= reach).then_some(best)
    }

    /// How far `other` is above each of two faces: the least n · (vertex - corner) over its
    /// vertices, for a face with normal n through `corner`.
    ///
    /// Each SIMD lane is one of the faces, so one pass over the vertices serves both.
    #[inline(always)]
    fn heights(&self, [first, second]: [usize; 2], other: &Self, to_other: &Transform) -> [f64; 2] {
        let lanes = |of: &[Vec2]| {
            (
                f64x2::new([of[first].x, of[second].x]),
                f64x2::new([of[first].y, of[second].y]),
            )
        };
        let ((own_x, own_y), (corner_x, corner_y)) = (lanes(self.normals), lanes(self.vertices));
        let (Rotation { sin, cos }, shift) = (to_other.rotation, to_other.position);
        // The normals, turned into the frame of `other`, and then n · corner in that frame.
        let (x, y) = (own_x * cos - own_y * sin, own_y * cos + own_x * sin);
        let faces = (own_x * corner_x + own_y * corner_y) + (x * shift.x + y * shift.y);
        let along = other
            .vertices
            .iter()
            .map(|vertex| x * vertex.x + y * vertex.y);
        (along.fold(f64x2::splat(f64::INFINITY), f64x2::fast_min) - faces).to_array()
    }
}

/// An end of the clipped edge, in the frame of the reference face.
#[derive(Clone, Copy)]
struct ClipVertex {
    point: Vec2,
    /// The reference face, or the reference corner whose side plane made this end.
    reference: usize,
    incident: usize,
    is_cut: bool,
}

impl ClipVertex {
    /// When B has the reference face the engine loses the reference half of the name, and so do we.
    fn feature(&self, kind: ManifoldKind) -> u32 {
        let reference = if kind == ManifoldKind::FaceOfB {
            self.incident
        } else {
            self.reference
        };
        // Packed from the lowest bit: 8 for the reference, 8 for the incident corner, one for a cut
        // end, and one for a face of B.
        let (reference, incident) = (reference as u32 & 0xff, self.incident as u32 & 0xff);
        reference
            | incident << 8
            | u32::from(self.is_cut) << 16
            | u32::from(kind == ManifoldKind::FaceOfB) << 17
    }
}

/// `overhang` is how far beyond the ends of the reference face a point may lie.
#[inline(always)]
pub(super) fn clip_outlines(
    a: &Outline,
    at_a: &Transform,
    b: &Outline,
    at_b: &Transform,
    overhang: f64,
) -> Option<Manifold> {
    let reach = a.radius + b.radius;
    let a_to_b = at_a.seen_from(at_b);
    let (face_a, height_a) = a.best_face(b, &a_to_b, reach)?;
    let b_to_a = at_b.seen_from(at_a);
    let (face_b, height_b) = b.best_face(a, &b_to_a, reach)?;
    let (kind, reference, face, incident, to_reference) =
        if height_b > PREFERENCE_RATIO * height_a + PREFERENCE_MARGIN {
            (ManifoldKind::FaceOfB, b, face_b, a, &a_to_b)
        } else {
            (ManifoldKind::FaceOfA, a, face_a, b, &b_to_a)
        };

    let face_end = after(face, reference.vertices.len());
    let (from, to, normal) = (
        reference.vertices[face],
        reference.vertices[face_end],
        reference.normals[face],
    );
    // The incident edge is the one whose normal most opposes the reference face's.
    let edge = farthest(
        incident.normals,
        -to_reference.rotation.apply_inverse(normal),
    );
    let end_at = |corner: usize| ClipVertex {
        point: to_reference.apply(incident.vertices[corner]),
        reference: face,
        incident: corner,
        is_cut: false,
    };
    let ends = [end_at(edge), end_at(after(edge, incident.vertices.len()))];
    let along = normal.perp();
    let ends = clip_to_plane(ends, -along, overhang - along.dot(from), face)?;
    let ends = clip_to_plane(ends, along, overhang + along.dot(to), face_end)?;

    let [first, second] = ends;
    let touches = |end: ClipVertex| normal.dot(end.point - from) <= reach;
    let (first, second) = match (touches(first), touches(second)) {
        (true, true) => (first, Some(second)),
        (true, false) => (first, None),
        (false, true) => (second, None),
        (false, false) => return None,
    };
    let local_point = |end: ClipVertex| to_reference.apply_inverse(end.point);
    let mut manifold = Manifold::single(kind, from.midpoint(to), normal, local_point(first));
    manifold.features[0] = first.feature(kind);
    if let Some(second) = second {
        manifold.points[1].local_point = local_point(second);
        manifold.features[1] = second.feature(kind);
        manifold.count = 2;
    }
    Some(manifold)
}

/// Keeps the part of the edge that is at most `limit` along `direction`. A new end always comes
/// second.
#[inline(always)]
fn clip_to_plane(
    ends: [ClipVertex; 2],
    direction: Vec2,
    limit: f64,
    corner: usize,
) -> Option<[ClipVertex; 2]> {
    let [first, second] = ends;
    let (first_excess, second_excess) = (
        direction.dot(first.point) - limit,
        direction.dot(second.point) - limit,
    );
    if first_excess <= 0.0 && second_excess <= 0.0 {
        return Some(ends);
    }
    let crosses = first_excess * second_excess < 0.0;
    if !crosses {
        return None;
    }
    // The ends are on opposite sides, and the excess is linear along the edge, so it is zero at the
    // share e₁ / (e₁ - e₂).
    let share = first_excess / (first_excess - second_excess);
    let kept = if first_excess < 0.0 { first } else { second };
    let cut = ClipVertex {
        point: first.point + (second.point - first.point) * share,
        reference: corner,
        incident: first.incident,
        is_cut: true,
    };
    Some([kept, cut])
}
