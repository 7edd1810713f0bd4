//! Shapes, boxes, rays, manifolds, distance, time of impact and convex pieces, as pure functions.
//!
//! Nothing here panics or loops for ever on numbers that are huge or not finite.
//!
//! Results must match the engine's, so the algorithms are the ones that it uses: Box2D's, by Erin
//! Catto, for collision, and PolyPartition's, by Ivan Fratric, for cutting outlines into convex
//! pieces. The code is our own.

mod aabb;
mod collide;
mod collide_polygons;
mod convex;
mod distance;
mod impact;
mod manifold;
mod mirror;
mod pieces;
mod polygon;
mod ray;
mod shape;
#[cfg(test)]
mod tests;
mod transform;
mod triangles;

pub use aabb::Aabb;
pub use collide::{are_within, collide};
pub use convex::{Convex, intersection, penetration, separation_along};
pub use distance::gap;
pub use impact::{Sweep, time_of_impact};
pub use manifold::{Manifold, ManifoldKind, ManifoldPoint, WorldManifold};
pub use pieces::{convex_pieces, fan, is_self_crossing};
pub use polygon::Polygon;
pub use ray::{Interval, Ray, RayHit, slab_test};
pub use shape::{Circle, MassData, Segment, Shape};
pub use transform::{Rotation, Transform};

pub type Vec2 = glam::DVec2;

/// What the engine treats as zero.
pub const EPSILON: f64 = 1e-5;

/// The vector scaled to length 1. As in the engine, one too short to have a direction is left as it
/// is.
#[inline]
pub fn unit(vector: Vec2) -> Vec2 {
    let length = vector.length();
    if length >= EPSILON {
        vector * (1.0 / length)
    } else {
        vector
    }
}

/// The vector turned a quarter turn clockwise: from an anticlockwise edge to its outward normal.
#[inline]
pub fn right_of(vector: Vec2) -> Vec2 {
    Vec2::new(vector.y, -vector.x)
}

/// The smaller number, or `b` if either is NaN. Unlike `f64::min` it is one instruction.
#[inline(always)]
pub fn lesser(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

/// The larger number, or `b` if either is NaN.
#[inline(always)]
pub fn greater(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}

/// Like `f64::clamp`, but bounds that are reversed or NaN do not panic.
#[inline(always)]
pub fn clamp(value: f64, low: f64, high: f64) -> f64 {
    greater(lesser(value, high), low)
}

/// The index of the first of the vectors that reach farthest along `direction`.
#[inline(always)]
fn farthest(vectors: &[Vec2], direction: Vec2) -> usize {
    let (mut best, mut best_reach) = (0, f64::NEG_INFINITY);
    for (index, vector) in vectors.iter().enumerate() {
        let reach = vector.dot(direction);
        // A conditional move: which vector wins is too irregular to branch on.
        best = std::hint::select_unpredictable(reach > best_reach, index, best);
        best_reach = greater(reach, best_reach);
    }
    best
}

/// The index after `index` in a ring of `count`.
#[inline]
fn after(index: usize, count: usize) -> usize {
    if index + 1 < count { index + 1 } else { 0 }
}

/// The index before `index` in a ring of `count`.
#[inline]
fn before(index: usize, count: usize) -> usize {
    if index == 0 { count - 1 } else { index - 1 }
}
