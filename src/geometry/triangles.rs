//! Ear clipping, with the engine's choice of ears: the sharpest first, as in PolyPartition, by Ivan
//! Fratric.
//!
//! An ear is a convex corner whose triangle holds no other corner, so it can be cut off.

use super::{Vec2, after, before};

/// Twice the area below which a leftover triangle is flat.
const FLAT: f64 = 1e-5;

/// Positive where the path from `a` through `b` to `c` turns left.
pub(super) fn turn(a: Vec2, b: Vec2, c: Vec2) -> f64 {
    (b - a).perp_dot(c - b)
}

/// Cuts an anticlockwise outline of four or more points. `None` if it runs out of ears, as a
/// crossed one may.
pub(super) fn triangulate(outline: &[Vec2]) -> Option<Vec<[Vec2; 3]>> {
    let mut ring = Ring::new(outline);
    let mut triangles = Vec::new();
    for _ in 3..outline.len() {
        ring.retest();
        match ring.sharpest_ear() {
            Some(ear) => triangles.push(ring.clip(ear)),
            None if ring
                .unclipped()
                .all(|corner| is_flat(ring.triangle(corner))) =>
            {
                break;
            }
            None => return None,
        }
    }
    // What is left of the ring gives the last triangles.
    for index in 0..outline.len() {
        let Corner {
            previous,
            next,
            is_clipped,
            ..
        } = ring.corners[index];
        if !is_clipped {
            ring.corners[previous].is_clipped = true;
            ring.corners[next].is_clipped = true;
            triangles.extend(Some(ring.triangle(index)).filter(|&triangle| !is_flat(triangle)));
        }
    }
    Some(triangles)
}

fn is_flat([a, b, c]: [Vec2; 3]) -> bool {
    turn(a, b, c).abs() <= FLAT
}

#[derive(Clone, Copy)]
struct Corner {
    previous: usize,
    next: usize,
    /// The cosine of the corner's angle, if it is an ear.
    sharpness: Option<f64>,
    is_clipped: bool,
    needs_test: bool,
}

/// What is left of the outline. A corner dropped for being straight is unlinked but not clipped, so
/// it still counts.
struct Ring<'a> {
    points: &'a [Vec2],
    corners: Vec<Corner>,
}

impl<'a> Ring<'a> {
    fn new(points: &'a [Vec2]) -> Self {
        let corner = |index| Corner {
            previous: before(index, points.len()),
            next: after(index, points.len()),
            sharpness: None,
            is_clipped: false,
            needs_test: true,
        };
        Self {
            points,
            corners: (0..points.len()).map(corner).collect(),
        }
    }

    fn unclipped(&self) -> impl Iterator<Item = usize> + '_ {
        (0..self.corners.len()).filter(|&index| !self.corners[index].is_clipped)
    }

    fn triangle(&self, index: usize) -> [Vec2; 3] {
        [
            self.corners[index].previous,
            index,
            self.corners[index].next,
        ]
        .map(|corner| self.points[corner])
    }

    fn retest(&mut self) {
        for index in 0..self.corners.len() {
            if std::mem::take(&mut self.corners[index].needs_test) {
                let [a, tip, b] = self.triangle(index);
                let is_ear = turn(a, tip, b) > 0.0
                    && !self
                        .unclipped()
                        .any(|other| self.intrudes(other, [a, tip, b]));
                let cosine = || ((a - tip) / a.distance(tip)).dot((b - tip) / b.distance(tip));
                self.corners[index].sharpness = is_ear.then(cosine);
            }
        }
    }

    /// Whether the corner is inside the triangle, or on a side of it with an edge that leads
    /// inwards.
    fn intrudes(&self, corner: usize, triangle: [Vec2; 3]) -> bool {
        let [previous, point, next] = self.triangle(corner);
        // Positive where the point is on the inner side of that side of the triangle.
        let depth = |side: usize, point| -turn(triangle[side], point, triangle[after(side, 3)]);
        let depths = [0, 1, 2].map(|side| depth(side, point));
        let leads_in =
            |side| depths[side] == 0.0 && (depth(side, previous) > 0.0 || depth(side, next) > 0.0);
        depths.iter().all(|&depth| depth >= 0.0)
            && !triangle.contains(&point)
            && (!depths.contains(&0.0) || (0..3).any(leads_in))
    }

    fn sharpest_ear(&self) -> Option<usize> {
        let ears = self
            .unclipped()
            .filter_map(|index| Some((index, self.corners[index].sharpness?)));
        ears.reduce(|best, ear| if ear.1 > best.1 { ear } else { best })
            .map(|(index, _)| index)
    }

    fn clip(&mut self, ear: usize) -> [Vec2; 3] {
        let triangle = self.triangle(ear);
        self.corners[ear].is_clipped = true;
        self.unlink(ear);
        self.drop_straight_corners(self.corners[ear].next);
        triangle
    }

    fn unlink(&mut self, index: usize) {
        let Corner { previous, next, .. } = self.corners[index];
        self.corners[previous].next = next;
        self.corners[next].previous = previous;
        self.corners[previous].needs_test = true;
        self.corners[next].needs_test = true;
    }

    fn drop_straight_corners(&mut self, start: usize) {
        let (mut index, mut stop) = (start, start);
        // A sound ring needs at most a lap for each corner dropped. The bound ends the walk of a
        // tangled one.
        let mut steps_left = self.corners.len();
        let mut drops_left = self.corners.len();
        while steps_left > 0 && drops_left > 0 {
            let [a, point, b] = self.triangle(index);
            let Corner { previous, next, .. } = self.corners[index];
            if point == b || turn(a, point, b) == 0.0 {
                self.unlink(index);
                if next == index {
                    return;
                }
                (stop, steps_left, drops_left) = (previous, self.corners.len(), drops_left - 1);
            } else if next == stop {
                return;
            }
            (index, steps_left) = (next, steps_left - 1);
        }
    }
}
