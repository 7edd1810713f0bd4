//! The distance between convex shapes, by the method of Gilbert, Johnson and Keerthi, in the form
//! that Erin Catto gave it in Box2D.
//!
//! The offsets from all points of A to all points of B form a convex set, and the distance is that
//! of the set from the origin. A simplex of one to three offsets walks towards the origin: drop
//! those that are not needed, add the one that reaches farthest that way, and stop when it repeats.

use super::{EPSILON, Shape, Transform, Vec2, farthest, right_of};

const MAX_ITERATIONS: usize = 20;

/// The distance between the shapes, less both radii or skins. It is zero or less when they overlap.
pub fn gap(a: &Shape, at_a: &Transform, b: &Shape, at_b: &Transform) -> f64 {
    let between_cores = if let (Shape::Circle(a), Shape::Circle(b)) = (a, b) {
        at_a.apply(a.center).distance(at_b.apply(b.center))
    } else {
        let (mut ends_a, mut ends_b) = ([Vec2::ZERO; 2], [Vec2::ZERO; 2]);
        let core_a = Core {
            corners: a.core(&mut ends_a),
            at: *at_a,
        };
        Simplex::default().find_distance(
            &core_a,
            &Core {
                corners: b.core(&mut ends_b),
                at: *at_b,
            },
        )
    };
    between_cores - (a.radius() + b.radius())
}

/// A shape without its radius, placed in the world.
pub(super) struct Core<'a> {
    pub corners: &'a [Vec2],
    pub at: Transform,
}

impl Core<'_> {
    #[inline]
    pub fn farthest(&self, direction: Vec2) -> usize {
        farthest(self.corners, self.at.rotation.apply_inverse(direction))
    }

    #[inline]
    pub fn corner(&self, index: usize) -> Vec2 {
        self.at.apply(self.corners[index])
    }
}

/// A corner of each core, and the way from A's to B's.
#[derive(Clone, Copy, Default)]
pub(super) struct CornerPair {
    pub a: usize,
    pub b: usize,
    offset: Vec2,
}

/// The corners that span the nearest features. Kept between calls, it starts the next search.
#[derive(Default)]
pub(super) struct Simplex {
    pairs: [CornerPair; 3],
    count: usize,
}

impl Simplex {
    pub fn pairs(&self) -> &[CornerPair] {
        &self.pairs[..self.count]
    }

    /// Moves to the nearest features and returns their distance, which is zero if the cores
    /// overlap.
    pub fn find_distance(&mut self, a: &Core, b: &Core) -> f64 {
        let pair = |of_a, of_b| CornerPair {
            a: of_a,
            b: of_b,
            offset: b.corner(of_b) - a.corner(of_a),
        };
        self.resume(pair);
        for iteration in 1.. {
            let (tried, tried_count) = (self.pairs, self.count);
            self.reduce();
            let Some(direction) = self.search_direction() else {
                break;
            };
            let next = pair(a.farthest(-direction), b.farthest(direction));
            if iteration > MAX_ITERATIONS
                || tried[..tried_count]
                    .iter()
                    .any(|old| (old.a, old.b) == (next.a, next.b))
            {
                break;
            }
            self.pairs[self.count] = next;
            self.count += 1;
        }
        match self.pairs() {
            [only] => only.offset.length(),
            // The height of a triangle with its tip at the origin: twice its area over its base.
            [from, to] => from.offset.perp_dot(to.offset).abs() / from.offset.distance(to.offset),
            _ => 0.0,
        }
    }

    /// Places the kept corners anew, or starts afresh if that changes the simplex too much to trust
    /// it.
    fn resume(&mut self, pair: impl Fn(usize, usize) -> CornerPair) {
        let old_size = self.size();
        for kept in &mut self.pairs[..self.count] {
            *kept = pair(kept.a, kept.b);
        }
        let size = self.size();
        let is_distorted =
            self.count > 1 && (size < 0.5 * old_size || size > 2.0 * old_size || size < EPSILON);
        if self.count == 0 || is_distorted {
            self.keep([pair(0, 0)]);
        }
    }

    /// A segment's length, or twice a triangle's signed area.
    fn size(&self) -> f64 {
        match self.pairs() {
            [from, to] => from.offset.distance(to.offset),
            [first, second, third] => {
                (second.offset - first.offset).perp_dot(third.offset - first.offset)
            }
            _ => 0.0,
        }
    }

    fn keep<const COUNT: usize>(&mut self, pairs: [CornerPair; COUNT]) {
        self.pairs[..COUNT].copy_from_slice(&pairs);
        self.count = COUNT;
    }

    /// Drops the pairs that are not needed to span the point nearest to the origin.
    fn reduce(&mut self) {
        // Whether the origin is on the side of `from` that faces `to`.
        let leans =
            |from: CornerPair, to: CornerPair| from.offset.dot(to.offset - from.offset) < 0.0;
        match *self.pairs() {
            [first, second] if !leans(first, second) => self.keep([first]),
            [first, second] if !leans(second, first) => self.keep([second]),
            [first, second, third] => {
                // The origin is nearest to a corner, nearest to an edge, or inside. An edge is
                // nearest if the origin is between its ends and on its outer side.
                let winding = self.size();
                let faces_origin = |from: CornerPair, to: CornerPair| {
                    leans(from, to)
                        && leans(to, from)
                        && winding * from.offset.perp_dot(to.offset) <= 0.0
                };
                if !leans(first, second) && !leans(first, third) {
                    self.keep([first]);
                } else if faces_origin(first, second) {
                    self.keep([first, second]);
                } else if faces_origin(third, first) {
                    self.keep([first, third]);
                } else if !leans(second, first) && !leans(second, third) {
                    self.keep([second]);
                } else if !leans(third, first) && !leans(third, second) {
                    self.keep([third]);
                } else if faces_origin(second, third) {
                    self.keep([third, second]);
                }
            }
            _ => {}
        }
    }

    /// `None` once the simplex holds the origin.
    fn search_direction(&self) -> Option<Vec2> {
        let direction = match self.pairs() {
            [only] => -only.offset,
            [from, to] => {
                let edge = to.offset - from.offset;
                if edge.perp_dot(from.offset) < 0.0 {
                    edge.perp()
                } else {
                    right_of(edge)
                }
            }
            _ => return None,
        };
        (direction.length_squared() >= EPSILON * EPSILON).then_some(direction)
    }
}
