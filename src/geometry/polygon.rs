//! Convex polygons: how they are made, and what they weigh.

use std::sync::Arc;

use super::{MassData, Segment, Vec2, after, right_of, unit};

/// Points nearer than this, in metres, are one point.
const WELD_DISTANCE: f64 = 0.004;

#[derive(Clone, Debug, PartialEq)]
pub struct Polygon {
    /// Anticlockwise, and never empty.
    pub vertices: Arc<[Vec2]>,
    /// `normals[i]` points out of the edge that starts at `vertices[i]`.
    pub normals: Arc<[Vec2]>,
    /// A margin that collides, but has no mass and is not seen by rays or points.
    pub skin: f64,
    pub(super) centroid: Vec2,
}

impl Polygon {
    pub(super) fn rectangle(half_size: Vec2, center: Vec2, skin: f64) -> Self {
        let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)];
        Self {
            vertices: corners
                .map(|(x, y)| center + half_size * Vec2::new(x, y))
                .into(),
            normals: [Vec2::NEG_Y, Vec2::X, Vec2::Y, Vec2::NEG_X].into(),
            skin,
            centroid: center,
        }
    }

    pub(super) fn hull(points: &[Vec2], skin: f64) -> Self {
        let distinct = weld(points);
        if distinct.len() < 3 {
            return Self::rectangle(Vec2::ONE, Vec2::ZERO, skin);
        }
        let vertices = gift_wrap(&distinct);
        let normals = edges(&vertices)
            .map(|(from, to)| unit(right_of(to - from)))
            .collect();
        let mut polygon = Self {
            vertices: vertices.into(),
            normals,
            skin,
            centroid: Vec2::ZERO,
        };
        polygon.centroid = polygon.mass_data(1.0).center;
        polygon
    }

    /// A box of a negative size is. As in Box2D, its corners change places and its normals don't.
    #[inline]
    pub(super) fn is_inside_out(&self) -> bool {
        let ([first, _, third, _], [_, right, up, _]) = (&*self.vertices, &*self.normals) else {
            return false;
        };
        let diagonal = *third - *first;
        diagonal.dot(*right) < 0.0 || diagonal.dot(*up) < 0.0
    }

    /// How far the point is above the face that it is highest above. NaN if the point is.
    pub(super) fn height_over_faces(&self, point: Vec2) -> f64 {
        let heights = self
            .vertices
            .iter()
            .zip(self.normals.iter())
            .map(|(&vertex, normal)| normal.dot(point - vertex));
        heights.fold(f64::NAN, f64::max)
    }

    pub(super) fn signed_distance(&self, point: Vec2) -> f64 {
        let height = self.height_over_faces(point);
        if height <= 0.0 {
            return height;
        }
        let nearest =
            edges(&self.vertices).map(|(a, b)| Segment { a, b, radius: 0.0 }.nearest_point(point));
        nearest
            .map(|nearest| nearest.distance(point))
            .fold(f64::INFINITY, f64::min)
    }

    /// Sums a fan of triangles about the mean vertex, which keeps precision far from the origin.
    pub(super) fn mass_data(&self, density: f64) -> MassData {
        let hub = self.vertices.iter().sum::<Vec2>() / self.vertices.len() as f64;
        let (mut area, mut first_moment, mut second_moment) = (0.0, Vec2::ZERO, 0.0);
        for (from, to) in edges(&self.vertices) {
            let (from, to) = (from - hub, to - hub);
            // A triangle with corners 0, a and b has area A = (a × b) / 2, centroid (a + b) / 3,
            // and second moment A (|a|² + a · b + |b|²) / 6 about the hub.
            let triangle = 0.5 * from.perp_dot(to);
            area += triangle;
            first_moment += (from + to) * (triangle / 3.0);
            second_moment +=
                triangle / 6.0 * (from.length_squared() + from.dot(to) + to.length_squared());
        }
        let offset = if area == 0.0 {
            Vec2::ZERO
        } else {
            first_moment / area
        };
        let (mass, center) = (density * area, hub + offset);
        // The parallel axis theorem twice: from the hub to the centroid, then to the origin.
        let inertia =
            density * second_moment + mass * (center.length_squared() - offset.length_squared());
        MassData {
            mass,
            center,
            inertia,
        }
    }
}

/// Each edge of a closed outline, as its start and end.
pub(super) fn edges(outline: &[Vec2]) -> impl Iterator<Item = (Vec2, Vec2)> + '_ {
    (0..outline.len()).map(|index| (outline[index], outline[after(index, outline.len())]))
}

fn weld(points: &[Vec2]) -> Vec<Vec2> {
    let mut distinct: Vec<Vec2> = Vec::with_capacity(points.len());
    for &point in points.iter().filter(|point| point.is_finite()) {
        if distinct
            .iter()
            .all(|kept| kept.distance_squared(point) >= WELD_DISTANCE * WELD_DISTANCE)
        {
            distinct.push(point);
        }
    }
    distinct
}

/// Gift wrapping, anticlockwise from the rightmost (then lowest) point. Points along an edge are
/// left out.
fn gift_wrap(points: &[Vec2]) -> Vec<Vec2> {
    let rightmost = |best: Vec2, point: Vec2| {
        if (point.x, -point.y) > (best.x, -best.y) {
            point
        } else {
            best
        }
    };
    let first = points.iter().copied().fold(points[0], rightmost);
    let mut hull = vec![first];
    while hull.len() < points.len() {
        let corner = hull[hull.len() - 1];
        let outermost = |best: Vec2, point: Vec2| {
            let turn = (best - corner).perp_dot(point - corner);
            let is_farther = point.distance_squared(corner) > best.distance_squared(corner);
            if turn < 0.0 || (turn == 0.0 && is_farther) {
                point
            } else {
                best
            }
        };
        match points
            .iter()
            .copied()
            .filter(|&point| point != corner)
            .reduce(outermost)
        {
            Some(next) if next != first => hull.push(next),
            _ => break,
        }
    }
    hull
}
