//! Pushing two bodies apart at one point of a contact, without changing their velocities.
//!
//! This is Box2D's non-linear Gauss-Seidel (Erin Catto): the separation is measured anew from the
//! current poses before each correction.
//!
//! Most of the arithmetic is the same for both bodies, so it is done for both at once: an `f64x2`
//! has the body that owns the normal in lane 0, and the other in lane 1.

use wide::f64x2;

use super::{
    ContactBodies,
    state::{Pose, PosePair},
};
use crate::geometry::{Manifold, ManifoldKind, Vec2, clamp, unit};

/// The farthest that one correction moves a point, in metres.
pub const MAX_CORRECTION: f64 = 0.2;

#[derive(Clone, Copy, Debug)]
pub(super) struct Correction {
    pub slop: f64,
    /// The share of the overlap to remove.
    pub rate: f64,
}

/// The body that owns the normal comes first.
#[derive(Clone, Copy, Debug)]
pub(super) struct PositionConstraint {
    solver_indices: [u32; 2],
    inverse_masses: [f64; 2],
    inverse_inertias: f64x2,
    /// `None` between two centres.
    normal: Option<Vec2>,
    /// x and y of the origin of the owner's face, and of the other's point. Each is relative to its
    /// body's centre of mass.
    anchors: [f64x2; 2],
    radii: f64,
}

impl PositionConstraint {
    #[inline]
    pub fn new(manifold: &Manifold, point: usize, sides: &ContactBodies) -> Self {
        let owner = usize::from(manifold.kind == ManifoldKind::FaceOfB);
        let (a, b) = (sides.mobility[owner], sides.mobility[1 - owner]);
        let origin = manifold.local_point - sides.local_centers[owner];
        let point = manifold.points[point].local_point - sides.local_centers[1 - owner];
        Self {
            solver_indices: [sides.solver_indices[owner], sides.solver_indices[1 - owner]],
            inverse_masses: [a.inverse_mass, b.inverse_mass],
            inverse_inertias: f64x2::new([a.inverse_inertia, b.inverse_inertia]),
            normal: (manifold.kind != ManifoldKind::Centers).then_some(manifold.local_normal),
            anchors: in_lanes(origin, point),
            radii: sides.radii[0] + sides.radii[1],
        }
    }

    /// Returns the separation that it found.
    #[inline(always)]
    pub fn solve(&self, poses: &mut [Pose], correction: Correction) -> f64 {
        let [first, second] = self.solver_indices;
        let Ok([owner, other]) = poses.get_disjoint_mut([first as usize, second as usize]) else {
            unreachable!("a contact is between two bodies of its island");
        };
        let pair = PosePair::of(owner, other);
        // Both arms run from a centre of mass to the point. With n the normal and p₀ the origin of
        // the owner's face, the separation is s = (p - p₀) · n - radii.
        let [origin, arm_b] = out_of_lanes(pair.rotate(self.anchors));
        let arm_a = (pair.second.center - pair.first.center) + arm_b;
        let offset = arm_a - origin;
        let normal = match self.normal {
            Some(normal) => pair.first.rotation.apply(normal),
            None => unit(offset),
        };
        let separation = offset.dot(normal) - self.radii;

        // The distance to open: C = clamp(-rate × (s + slop), 0, MAX_CORRECTION).
        let push = clamp(
            -correction.rate * (separation + correction.slop),
            0.0,
            MAX_CORRECTION,
        );
        // A unit impulse along n opens the point by
        //
        //   K = 1/mA + 1/mB + (rA × n)² / IA + (rB × n)² / IB
        //
        // so P = C / K. Each body moves by ±P n / m and turns by ±P (r × n) / I.
        let [arms_x, arms_y] = in_lanes(arm_a, arm_b);
        let levers = arms_x * normal.y - arms_y * normal.x;
        let turns = self.inverse_inertias * levers;
        let [by_turning_a, by_turning_b] = (turns * levers).to_array();
        let [inverse_mass_a, inverse_mass_b] = self.inverse_masses;
        let inverse_effective_mass =
            (inverse_mass_a + inverse_mass_b) + (by_turning_a + by_turning_b);
        if push > 0.0 && inverse_effective_mass > 0.0 {
            let impulse = push / inverse_effective_mass;
            let moves = [
                normal * -inverse_mass_a * impulse,
                normal * inverse_mass_b * impulse,
            ];
            pair.shift(moves, turns * f64x2::new([-1.0, 1.0]) * impulse);
        }
        separation
    }
}

#[inline(always)]
fn in_lanes(first: Vec2, second: Vec2) -> [f64x2; 2] {
    [
        f64x2::new([first.x, second.x]),
        f64x2::new([first.y, second.y]),
    ]
}

#[inline(always)]
fn out_of_lanes([x, y]: [f64x2; 2]) -> [Vec2; 2] {
    let (x, y) = (x.to_array(), y.to_array());
    [Vec2::new(x[0], y[0]), Vec2::new(x[1], y[1])]
}
