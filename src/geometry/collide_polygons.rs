//! The manifold of two convex outlines: choose a reference face, then clip the other's nearest edge to it.

use super::{Manifold, ManifoldKind, Polygon, Transform, Vec2, after, before, farthest, lesser};

/// B gives the reference face only if it is clearly the better one, so that the choice does not flicker.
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

    /// The face that `other` is farthest above, and how far. It climbs from the face that looks at `other`.
    #[inline]
    fn best_face(&self, other: &Self, to_other: &Transform) -> (usize, f64) {
        let height = |face: usize| {
            let (normal, origin) = (to_other.rotation.apply(self.normals[face]), to_other.apply(self.vertices[face]));
            other.vertices.iter().fold(f64::INFINITY, |low, &vertex| lesser(normal.dot(vertex - origin), low))
        };
        let count = self.vertices.len();
        let start = farthest(self.normals, to_other.apply_inverse(other.centroid) - self.centroid);
        let [behind, here, ahead] = [before(start, count), start, after(start, count)].map(|face| (face, height(face)));
        let goes_back = behind.1 > here.1 && behind.1 > ahead.1;
        let (mut best, mut next) = (here, if goes_back { behind } else { ahead });
        while next.1 > best.1 {
            best = next;
            let face = if goes_back { before(best.0, count) } else { after(best.0, count) };
            next = (face, height(face));
        }
        best
    }
}

/// An end of the clipped edge, in the frame of the reference face.
#[derive(Clone, Copy)]
struct End {
    point: Vec2,
    /// The reference face, or the reference corner whose side plane made this end.
    reference: usize,
    incident: usize,
    is_cut: bool,
}

impl End {
    /// When B has the reference face the engine loses the reference half of the name, and so do we.
    fn feature(&self, kind: ManifoldKind) -> u32 {
        let reference = if kind == ManifoldKind::FaceOfB { self.incident } else { self.reference };
        let (reference, incident) = (reference as u32 & 0xff, self.incident as u32 & 0xff);
        reference | incident << 8 | u32::from(self.is_cut) << 16 | u32::from(kind == ManifoldKind::FaceOfB) << 17
    }
}

/// `overhang` is how far beyond the ends of the reference face a point may lie.
#[inline]
pub(super) fn clip_outlines(
    a: &Outline,
    at_a: &Transform,
    b: &Outline,
    at_b: &Transform,
    overhang: f64,
) -> Option<Manifold> {
    let reach = a.radius + b.radius;
    let a_to_b = at_a.seen_from(at_b);
    let (face_a, height_a) = a.best_face(b, &a_to_b);
    if height_a > reach {
        return None;
    }
    let b_to_a = at_b.seen_from(at_a);
    let (face_b, height_b) = b.best_face(a, &b_to_a);
    if height_b > reach {
        return None;
    }
    let (kind, reference, face, incident, to_reference) = if height_b > PREFERENCE_RATIO * height_a + PREFERENCE_MARGIN
    {
        (ManifoldKind::FaceOfB, b, face_b, a, &a_to_b)
    } else {
        (ManifoldKind::FaceOfA, a, face_a, b, &b_to_a)
    };

    let face_end = after(face, reference.vertices.len());
    let (from, to, normal) = (reference.vertices[face], reference.vertices[face_end], reference.normals[face]);
    let edge = farthest(incident.normals, -to_reference.rotation.apply_inverse(normal));
    let ends = [edge, after(edge, incident.vertices.len())].map(|corner| End {
        point: to_reference.apply(incident.vertices[corner]),
        reference: face,
        incident: corner,
        is_cut: false,
    });
    let along = normal.perp();
    let ends = cut(ends, -along, overhang - along.dot(from), face)?;
    let ends = cut(ends, along, overhang + along.dot(to), face_end)?;

    let mut manifold = Manifold { kind, local_normal: normal, local_point: from.midpoint(to), ..Manifold::default() };
    for end in ends {
        if normal.dot(end.point - from) <= reach {
            let index = manifold.count();
            manifold.points[index].local_point = to_reference.apply_inverse(end.point);
            manifold.features[index] = end.feature(kind);
            manifold.count += 1;
        }
    }
    (manifold.count > 0).then_some(manifold)
}

/// Keeps the part of the edge that is at most `limit` along `direction`. A new end always comes second.
#[inline]
fn cut(ends: [End; 2], direction: Vec2, limit: f64, corner: usize) -> Option<[End; 2]> {
    let [first, second] = ends;
    let (first_excess, second_excess) = (direction.dot(first.point) - limit, direction.dot(second.point) - limit);
    if first_excess <= 0.0 && second_excess <= 0.0 {
        return Some(ends);
    }
    (first_excess * second_excess < 0.0).then(|| {
        let point = first.point + (second.point - first.point) * (first_excess / (first_excess - second_excess));
        let kept = if first_excess < 0.0 { first } else { second };
        [kept, End { point, reference: corner, incident: first.incident, is_cut: true }]
    })
}
