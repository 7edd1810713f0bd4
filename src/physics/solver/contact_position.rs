//! Pushing two bodies apart at one point of a contact, without changing their velocities.
//!
//! This is Box2D's non-linear Gauss-Seidel (Erin Catto): the separation is measured anew from the
//! current poses before each correction.

use super::{
    ContactBodies,
    state::{Mobility, Pose},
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

/// The body that owns the normal comes first. Points are relative to each body's centre of mass.
#[derive(Clone, Copy, Debug)]
pub(super) struct PositionConstraint {
    solver_indices: [u32; 2],
    mobility: [Mobility; 2],
    /// `None` between two centres.
    normal: Option<Vec2>,
    origin: Vec2,
    point: Vec2,
    radii: f64,
}

impl PositionConstraint {
    #[inline]
    pub fn new(manifold: &Manifold, point: usize, sides: &ContactBodies) -> Self {
        let owner = usize::from(manifold.kind == ManifoldKind::FaceOfB);
        Self {
            solver_indices: [sides.solver_indices[owner], sides.solver_indices[1 - owner]],
            mobility: [sides.mobility[owner], sides.mobility[1 - owner]],
            normal: (manifold.kind != ManifoldKind::Centers).then_some(manifold.local_normal),
            origin: manifold.local_point - sides.local_centers[owner],
            point: manifold.points[point].local_point - sides.local_centers[1 - owner],
            radii: sides.radii[0] + sides.radii[1],
        }
    }

    /// Returns the separation that it found.
    #[inline(always)]
    pub fn solve(&self, poses: &mut [Pose], correction: Correction) -> f64 {
        let (owner, other) = (
            &poses[self.solver_indices[0] as usize],
            &poses[self.solver_indices[1] as usize],
        );
        let [a, b] = self.mobility;
        // Both arms run from a centre of mass to the point. With n the normal and p₀ the origin of
        // the owner's face, the separation is s = (p - p₀) · n - radii.
        let arm_b = other.rotation.apply(self.point);
        let arm_a = (other.center - owner.center) + arm_b;
        let offset = arm_a - owner.rotation.apply(self.origin);
        let normal = match self.normal {
            Some(normal) => owner.rotation.apply(normal),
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
        let (lever_a, lever_b) = (arm_a.perp_dot(normal), arm_b.perp_dot(normal));
        let (turn_a, turn_b) = (a.inverse_inertia * lever_a, b.inverse_inertia * lever_b);
        let inverse_effective_mass =
            (a.inverse_mass + b.inverse_mass) + (turn_a * lever_a + turn_b * lever_b);
        if push > 0.0 && inverse_effective_mass > 0.0 {
            let impulse = push / inverse_effective_mass;
            poses[self.solver_indices[0] as usize]
                .shift(normal * a.inverse_mass * -impulse, turn_a * -impulse);
            poses[self.solver_indices[1] as usize]
                .shift(normal * b.inverse_mass * impulse, turn_b * impulse);
        }
        separation
    }
}
