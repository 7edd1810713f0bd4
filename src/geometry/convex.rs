//! Convex shapes that are placed in the world, to measure and to draw. No step uses these.

use std::f64::consts::PI;

use super::{Aabb, Vec2, WorldManifold, after, before, right_of};

/// Corners whose heights differ by less than this lie on one face.
const FLATNESS: f64 = 1e-6;
const POINTS_ROUND_A_CIRCLE: u32 = 96;
const STEPS_ROUND_A_CORNER: u32 = 12;

/// All points within `radius` of a point, a line or a convex polygon.
#[derive(Clone, Debug, PartialEq)]
pub struct Convex {
    /// Anticlockwise, and never empty.
    corners: Vec<Vec2>,
    radius: f64,
}

impl Convex {
    /// The corners go round anticlockwise. None if there are none.
    pub fn new(corners: Vec<Vec2>, radius: f64) -> Option<Self> {
        if corners.is_empty() {
            return None;
        }
        Some(Self { corners, radius })
    }

    pub fn is_polygon(&self) -> bool {
        self.corners.len() > 2
    }

    pub fn aabb(&self) -> Aabb {
        Aabb::around(self.corners.iter().copied()).grown(self.radius)
    }

    /// How far its outline goes along a unit vector.
    pub fn reach(&self, direction: Vec2) -> f64 {
        let heights = self.corners.iter().map(|corner| corner.dot(direction));
        heights.fold(f64::NEG_INFINITY, f64::max) + self.radius
    }

    /// The ends of the part of its outline that is farthest along a unit vector. They are the same
    /// point unless that part is a face.
    fn farthest_part(&self, direction: Vec2) -> [Vec2; 2] {
        let reach = self.reach(direction);
        let across = direction.perp();
        let mut least = f64::INFINITY;
        let mut most = f64::NEG_INFINITY;
        for corner in &self.corners {
            if corner.dot(direction) + self.radius > reach - FLATNESS {
                least = least.min(corner.dot(across));
                most = most.max(corner.dot(across));
            }
        }
        [least, most].map(|place| direction * reach + across * place)
    }

    /// The ends of the face that has this normal, if one has.
    pub fn face_towards(&self, normal: Vec2) -> Option<[Vec2; 2]> {
        let [from, to] = self.farthest_part(normal);
        (from.distance(to) > FLATNESS).then_some([from, to])
    }

    /// Out of the edge that starts at this corner.
    fn edge_normal(&self, index: usize) -> Vec2 {
        let next = self.corners[after(index, self.corners.len())];
        right_of(next - self.corners[index]).normalize_or_zero()
    }

    /// Points round its outline grown by `margin`, anticlockwise. A circle's are closest together
    /// on the side that `facing` points to, so that side stays round however much it is magnified.
    pub fn boundary(&self, margin: f64, facing: Vec2) -> Vec<Vec2> {
        let radius = self.radius + margin;
        if radius <= 0.0 {
            return self.corners.clone();
        }
        let mut points = Vec::new();
        if let [center] = self.corners[..] {
            for step in 0..POINTS_ROUND_A_CIRCLE {
                let share = 2.0 * f64::from(step) / f64::from(POINTS_ROUND_A_CIRCLE) - 1.0;
                let turn = Vec2::from_angle(PI * share * share.abs());
                points.push(center + turn.rotate(facing) * radius);
            }
            return points;
        }
        for (index, &corner) in self.corners.iter().enumerate() {
            let incoming = self.edge_normal(before(index, self.corners.len()));
            let outgoing = self.edge_normal(index);
            // The turn is at most half a circle, and rounding can give it either sign there.
            let turn = libm::atan2(incoming.perp_dot(outgoing), incoming.dot(outgoing)).abs();
            for step in 0..=STEPS_ROUND_A_CORNER {
                let angle = turn * f64::from(step) / f64::from(STEPS_ROUND_A_CORNER);
                points.push(corner + Vec2::from_angle(angle).rotate(incoming) * radius);
            }
        }
        points
    }
}

/// How far B is beyond A along a normal from A to B. It is negative where they overlap.
pub fn separation_along(a: &Convex, b: &Convex, normal: Vec2) -> f64 {
    -b.reach(-normal) - a.reach(normal)
}

/// The shortest move of B that takes it out of A, as a manifold of one point. Unlike `collide`, it
/// also answers for a shape that is deep inside the other.
pub fn penetration(a: &Convex, b: &Convex) -> WorldManifold {
    // The best direction is the normal of a face, or, where a shape is round, the line between two
    // corners. Two circles with one centre have neither, and any direction will do.
    let mut directions = vec![Vec2::Y];
    directions.extend((0..a.corners.len()).map(|index| a.edge_normal(index)));
    directions.extend((0..b.corners.len()).map(|index| -b.edge_normal(index)));
    if !a.is_polygon() || !b.is_polygon() {
        for &from in &a.corners {
            directions.extend(b.corners.iter().map(|&to| (to - from).normalize_or_zero()));
        }
    }
    directions.retain(|&direction| direction != Vec2::ZERO);

    let mut normal = Vec2::Y;
    let mut separation = f64::NEG_INFINITY;
    for direction in directions {
        let along = separation_along(a, b, direction);
        if along > separation {
            normal = direction;
            separation = along;
        }
    }

    // The point is midway between the two outlines, in the middle of the stretch that they share.
    let across = normal.perp();
    let [a_first, a_last] = a.farthest_part(normal).map(|end| end.dot(across));
    let [b_last, b_first] = b.farthest_part(-normal).map(|end| end.dot(across));
    let middle = (a_first.max(b_first) + a_last.min(b_last)) / 2.0;
    let point = normal * (a.reach(normal) + separation / 2.0) + across * middle;
    WorldManifold {
        normal,
        points: [point, Vec2::ZERO],
        separations: [separation, 0.0],
        count: 1,
    }
}

/// What two anticlockwise convex polygons share, by Sutherland and Hodgman's clipping.
pub fn intersection(subject: &[Vec2], window: &[Vec2]) -> Vec<Vec2> {
    let mut kept = subject.to_vec();
    for (index, &from) in window.iter().enumerate() {
        let edge = window[after(index, window.len())] - from;
        // Rounding gives so short an edge any direction.
        if edge.length() < FLATNESS {
            continue;
        }
        let inside_by = |point: Vec2| edge.perp_dot(point - from);
        let mut clipped = Vec::new();
        for (place, &point) in kept.iter().enumerate() {
            let next = kept[after(place, kept.len())];
            if inside_by(point) >= 0.0 {
                clipped.push(point);
            }
            if inside_by(point) * inside_by(next) < 0.0 {
                let share = inside_by(point) / (inside_by(point) - inside_by(next));
                clipped.push(point.lerp(next, share));
            }
        }
        kept = clipped;
    }
    kept
}
