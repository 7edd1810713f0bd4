//! The manifold of any two shapes.

use super::{
    Circle, EPSILON, Manifold, ManifoldKind, Polygon, Segment, Shape, Transform, Vec2, after,
    collide_polygons::{Outline, clip_outlines},
    distance::{Core, Simplex, gap},
    unit,
};

/// Where the shapes touch, skins included. The impulses are zero.
#[inline(always)]
pub fn collide(a: &Shape, at_a: &Transform, b: &Shape, at_b: &Transform) -> Option<Manifold> {
    match (a, b) {
        (Shape::Polygon(a), Shape::Polygon(b)) => clip_outlines(
            &Outline::of(a),
            at_a,
            &Outline::of(b),
            at_b,
            a.skin + b.skin,
        ),
        (_, Shape::Circle(circle)) => with_circle(a, at_a, circle, at_b),
        (Shape::Circle(circle), _) => with_circle(b, at_b, circle, at_a).map(Manifold::flipped),
        _ => rounded(a, at_a, b, at_b),
    }
}

/// Whether the [`gap`] between the shapes is under `margin`.
#[inline]
pub fn are_within(a: &Shape, at_a: &Transform, b: &Shape, at_b: &Transform, margin: f64) -> bool {
    // The short way goes by the faces, and the gap by the corners.
    if let (Shape::Polygon(polygon), Shape::Circle(circle)) = (a, b)
        && !polygon.is_inside_out()
    {
        let center = at_a.apply_inverse(at_b.apply(circle.center));
        return polygon_plane(polygon, center, polygon.skin + circle.radius + margin).is_some();
    }
    gap(a, at_a, b, at_b) < margin
}

#[inline(always)]
fn with_circle(
    shape: &Shape,
    at_shape: &Transform,
    circle: &Circle,
    at_circle: &Transform,
) -> Option<Manifold> {
    let center = at_circle.apply(circle.center);
    let reach = shape.radius() + circle.radius;
    let (kind, local_point, local_normal) = match shape {
        Shape::Circle(other) => {
            let touches = at_shape.apply(other.center).distance_squared(center) <= reach * reach;
            touches.then_some((ManifoldKind::Centers, other.center, Vec2::ZERO))?
        }
        Shape::Polygon(polygon) => {
            let (point, normal) = polygon_plane(polygon, at_shape.apply_inverse(center), reach)?;
            (ManifoldKind::FaceOfA, point, normal)
        }
        Shape::Segment(segment) => {
            let (point, normal) = segment_plane(segment, at_shape.apply_inverse(center), reach)?;
            (ManifoldKind::FaceOfA, point, normal)
        }
    };
    Some(Manifold::single(
        kind,
        local_point,
        local_normal,
        circle.center,
    ))
}

/// The point and normal of the face or corner that `center` is within `reach` of.
#[inline(always)]
fn polygon_plane(polygon: &Polygon, center: Vec2, reach: f64) -> Option<(Vec2, Vec2)> {
    let (mut face, mut height) = (0, f64::NEG_INFINITY);
    for (index, (&vertex, normal)) in polygon
        .vertices
        .iter()
        .zip(polygon.normals.iter())
        .enumerate()
    {
        let above = normal.dot(center - vertex);
        // A conditional move: which face wins is too irregular to branch on.
        face = std::hint::select_unpredictable(above > height, index, face);
        height = super::greater(above, height);
    }
    if height > reach || !height.is_finite() {
        return None;
    }
    let (from, to) = (
        polygon.vertices[face],
        polygon.vertices[after(face, polygon.vertices.len())],
    );
    // A centre that is outside, and beyond an end of the face, is nearest to that corner.
    if height >= EPSILON {
        for (corner, other) in [(from, to), (to, from)] {
            let offset = center - corner;
            if offset.dot(other - corner) <= 0.0 {
                return (offset.length_squared() <= reach * reach).then(|| (corner, unit(offset)));
            }
        }
    }
    Some((from.midpoint(to), polygon.normals[face]))
}

fn segment_plane(segment: &Segment, center: Vec2, reach: f64) -> Option<(Vec2, Vec2)> {
    let nearest = segment.nearest_point(center);
    let offset = center - nearest;
    let normal = if offset.length() < EPSILON {
        segment.normals()[0]
    } else {
        unit(offset)
    };
    (offset.length() <= reach).then_some((nearest, normal))
}

/// A segment's radius is too large to pass for a skin, so here corners are truly round.
fn rounded(a: &Shape, at_a: &Transform, b: &Shape, at_b: &Transform) -> Option<Manifold> {
    let (mut ends_a, mut ends_b) = ([Vec2::ZERO; 2], [Vec2::ZERO; 2]);
    let (corners_a, corners_b) = (a.core(&mut ends_a), b.core(&mut ends_b));
    let mut simplex = Simplex::default();
    let distance = simplex.find_distance(
        &Core {
            corners: corners_a,
            at: *at_a,
        },
        &Core {
            corners: corners_b,
            at: *at_b,
        },
    );
    if distance > a.radius() + b.radius() || distance.is_nan() {
        return None;
    }
    let (mut sides_a, mut sides_b) = ([Vec2::ZERO; 2], [Vec2::ZERO; 2]);
    let (outline_a, outline_b) = (
        outline(a, corners_a, &mut sides_a),
        outline(b, corners_b, &mut sides_b),
    );
    let faces = clip_outlines(&outline_a, at_a, &outline_b, at_b, 0.0);
    let &[nearest] = simplex.pairs() else {
        return faces;
    };
    let (corner_a, corner_b) = (corners_a[nearest.a], corners_b[nearest.b]);
    // Two faces that lie flat on each other can have corners as their nearest points too.
    let between = at_b.apply(corner_b) - at_a.apply(corner_a);
    let is_flat = |faces: &Manifold| {
        faces.in_world(at_a, 0.0, at_b, 0.0).normal.dot(between) > distance - EPSILON
    };
    faces.filter(is_flat).or(Some(Manifold::single(
        ManifoldKind::Centers,
        corner_a,
        Vec2::ZERO,
        corner_b,
    )))
}

fn outline<'a>(shape: &'a Shape, vertices: &'a [Vec2], sides: &'a mut [Vec2; 2]) -> Outline<'a> {
    match shape {
        Shape::Polygon(polygon) => return Outline::of(polygon),
        Shape::Segment(segment) => *sides = segment.normals(),
        Shape::Circle(_) => {}
    }
    Outline {
        vertices,
        normals: sides,
        radius: shape.radius(),
        centroid: vertices[0],
    }
}
