//! When two moving shapes first touch, by conservative advancement along separating axes. The
//! method is Erin Catto's, from Box2D.
//!
//! It seeks the first t with distance(t) = target. The nearest features at the current time give an
//! axis, along which the gap is
//!
//! ```text
//! s(t) = axis(t) · (pointB(t) - pointA(t))
//! ```
//!
//! The shapes are at least that far apart, so time can safely advance to the root of s(t) = target.
//! There a new axis is taken, until the distance itself is within tolerance.

use serde::{Deserialize, Serialize};

use super::{
    Rotation, Shape, Transform, Vec2,
    distance::{Core, Simplex},
    right_of, unit,
};

const MAX_AXES: usize = 20;
const MAX_ROOT_STEPS: usize = 50;
const MIN_CORNER_TRIES: usize = 8;

/// A body's steady motion from time 0 to time 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sweep {
    pub local_center: Vec2,
    /// The centre of mass at the start and at the end.
    pub centers: [Vec2; 2],
    pub angles: [f64; 2],
    /// The same as `angles`, kept because sines are slow.
    pub rotations: [Rotation; 2],
}

impl Sweep {
    #[inline]
    pub fn center_at(&self, time: f64) -> Vec2 {
        self.centers[0] + (self.centers[1] - self.centers[0]) * time
    }

    #[inline]
    pub fn angle_at(&self, time: f64) -> f64 {
        self.angles[0] + (self.angles[1] - self.angles[0]) * time
    }

    #[inline]
    pub fn rotation_at(&self, time: f64) -> Rotation {
        if time == 0.0 || self.angles[0] == self.angles[1] {
            self.rotations[0]
        } else if time == 1.0 {
            self.rotations[1]
        } else {
            Rotation::from_angle(self.angle_at(time))
        }
    }
}

struct SweptShape<'a> {
    corners: &'a [Vec2],
    sweep: &'a Sweep,
    /// A circle about the centre of mass looks the same at every angle.
    is_round: bool,
}

impl<'a> SweptShape<'a> {
    fn new(corners: &'a [Vec2], sweep: &'a Sweep) -> Self {
        Self {
            corners,
            sweep,
            is_round: corners == [sweep.local_center],
        }
    }

    #[inline]
    fn at(&self, time: f64) -> Core<'a> {
        let rotation = if self.is_round {
            Rotation::IDENTITY
        } else {
            self.sweep.rotation_at(time)
        };
        Core {
            corners: self.corners,
            at: Transform::about(
                self.sweep.center_at(time),
                self.sweep.local_center,
                rotation,
            ),
        }
    }
}

/// A line along which the gap is measured, from `owner` to `other`.
struct SeparatingAxis<'a> {
    owner: &'a SweptShape<'a>,
    other: &'a SweptShape<'a>,
    /// In the owner's frame if there is a `face`; otherwise in the world.
    direction: Vec2,
    /// The middle of the owner's face that the axis stands on.
    face: Option<Vec2>,
}

impl<'a> SeparatingAxis<'a> {
    fn between(a: &'a SweptShape, b: &'a SweptShape, nearest: &Simplex, time: f64) -> Self {
        let (first, last) = (
            nearest.pairs()[0],
            nearest.pairs()[nearest.pairs().len() - 1],
        );
        if nearest.pairs().len() == 1 {
            let direction = unit(b.at(time).corner(first.b) - a.at(time).corner(first.a));
            return Self {
                owner: a,
                other: b,
                direction,
                face: None,
            };
        }
        // Two pairs that share A's corner span a face of B, and otherwise one of A.
        let (owner, ends, other, corner) = if first.a == last.a {
            (b, [first.b, last.b], a, first.a)
        } else {
            (a, [first.a, last.a], b, first.b)
        };
        let [from, to] = ends.map(|end| owner.corners[end]);
        let (normal, middle) = (unit(right_of(to - from)), from.midpoint(to));
        let is_behind = normal.dot(
            owner
                .at(time)
                .at
                .apply_inverse(other.at(time).corner(corner))
                - middle,
        ) < 0.0;
        Self {
            owner,
            other,
            direction: if is_behind { -normal } else { normal },
            face: Some(middle),
        }
    }

    /// The gap between the given corners of owner and other, or else between the deepest ones; and
    /// those corners.
    #[inline]
    fn gap(&self, time: f64, corners: Option<[usize; 2]>) -> (f64, [usize; 2]) {
        let (owner, other) = (self.owner.at(time), self.other.at(time));
        let (direction, origin, own_corner) = match self.face {
            Some(middle) => (
                owner.at.rotation.apply(self.direction),
                owner.at.apply(middle),
                0,
            ),
            None => {
                let corner =
                    corners.map_or_else(|| owner.farthest(self.direction), |corners| corners[0]);
                (self.direction, owner.corner(corner), corner)
            }
        };
        let corner = corners.map_or_else(|| other.farthest(-direction), |corners| corners[1]);
        (
            direction.dot(other.corner(corner) - origin),
            [own_corner, corner],
        )
    }

    /// Looks for the first time after `start` at which no corner is nearer than the goal along this
    /// axis.
    fn advance(&self, start: f64, goal: TargetGap) -> Progress {
        let mut end = 1.0;
        for _ in 0..MIN_CORNER_TRIES
            .max(self.owner.corners.len())
            .max(self.other.corners.len())
        {
            let (gap_at_end, corners) = self.gap(end, None);
            if gap_at_end > goal.far() {
                return Progress::Misses;
            }
            if gap_at_end > goal.near() {
                return Progress::SafeUntil(end);
            }
            let gap_at = |time| self.gap(time, Some(corners)).0;
            let gap_at_start = gap_at(start);
            if gap_at_start < goal.near() || gap_at_start.is_nan() {
                return Progress::Misses;
            }
            if gap_at_start <= goal.far() {
                return Progress::Touches;
            }
            end = goal
                .find_root((start, gap_at_start), (end, gap_at_end), gap_at)
                .unwrap_or(end);
        }
        Progress::SafeUntil(start)
    }
}

enum Progress {
    Misses,
    Touches,
    SafeUntil(f64),
}

/// The distance between the cores at which they count as touching.
#[derive(Clone, Copy)]
struct TargetGap {
    distance: f64,
    tolerance: f64,
}

impl TargetGap {
    fn near(self) -> f64 {
        self.distance - self.tolerance
    }

    fn far(self) -> f64 {
        self.distance + self.tolerance
    }

    /// Narrows a bracket of (time, gap), by bisection and by the secant in turn.
    fn find_root(
        self,
        mut early: (f64, f64),
        mut late: (f64, f64),
        gap_at: impl Fn(f64) -> f64,
    ) -> Option<f64> {
        for step in 0..MAX_ROOT_STEPS {
            // The secant is fast where the gap is nearly linear, and bisection always gains. The
            // secant's share is (target - s₁) / (s₂ - s₁).
            let share = if step % 2 == 0 {
                0.5
            } else {
                (self.distance - early.1) / (late.1 - early.1)
            };
            let time = early.0 + (late.0 - early.0) * share;
            let gap = gap_at(time);
            if (gap - self.distance).abs() < self.tolerance {
                return Some(time);
            }
            *(if gap > self.distance {
                &mut early
            } else {
                &mut late
            }) = (time, gap);
        }
        None
    }
}

/// The time in `[0, 1]` at which the shapes have sunk about three times `slop` into each other.
///
/// `None` if they never do, or if their cores overlap from the start.
pub fn time_of_impact(
    a: &Shape,
    sweep_a: &Sweep,
    b: &Shape,
    sweep_b: &Sweep,
    slop: f64,
) -> Option<f64> {
    // The skins overlap a little at the target, so that there is a contact to solve, but the cores
    // stay apart, so that there is a distance to measure.
    let goal = TargetGap {
        distance: slop.max(a.radius() + b.radius() - 3.0 * slop),
        tolerance: 0.25 * slop,
    };
    let (mut ends_a, mut ends_b) = ([Vec2::ZERO; 2], [Vec2::ZERO; 2]);
    let (a, b) = (
        SweptShape::new(a.core(&mut ends_a), sweep_a),
        SweptShape::new(b.core(&mut ends_b), sweep_b),
    );
    let mut nearest = Simplex::default();
    let mut time = 0.0;
    for _ in 0..MAX_AXES {
        let distance = nearest.find_distance(&a.at(time), &b.at(time));
        if distance <= 0.0 || !distance.is_finite() {
            return None;
        }
        if distance < goal.far() {
            return Some(time);
        }
        match SeparatingAxis::between(&a, &b, &nearest, time).advance(time, goal) {
            Progress::Misses => return None,
            Progress::Touches => return Some(time),
            Progress::SafeUntil(later) => time = later,
        }
    }
    None
}
