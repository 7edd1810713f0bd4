//! Pushing the bodies of one contact apart, without changing their velocities.

use super::state::{Mobility, Pose};
use crate::geometry::{Manifold, ManifoldKind, Vec2, clamp, lesser, unit};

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
    seats: [usize; 2],
    mobility: [Mobility; 2],
    /// `None` between two centres.
    normal: Option<Vec2>,
    origin: Vec2,
    points: [Vec2; 2],
    radii: f64,
    count: usize,
}

impl PositionConstraint {
    pub fn new(
        manifold: &Manifold,
        seats: [usize; 2],
        mobility: [Mobility; 2],
        local_centers: [Vec2; 2],
        radii: f64,
    ) -> Self {
        let owner = usize::from(manifold.kind == ManifoldKind::FaceOfB);
        Self {
            seats: [seats[owner], seats[1 - owner]],
            mobility: [mobility[owner], mobility[1 - owner]],
            normal: (manifold.kind != ManifoldKind::Centers).then_some(manifold.local_normal),
            origin: manifold.local_point - local_centers[owner],
            points: manifold.points.map(|point| point.local_point - local_centers[1 - owner]),
            radii,
            count: manifold.count(),
        }
    }

    /// Returns the least separation that it found.
    pub fn solve(&self, poses: &mut [Pose], correction: Correction) -> f64 {
        let [mut owner, mut other] = self.seats.map(|seat| poses[seat]);
        let [a, b] = self.mobility;
        let mut least = 0.0;
        for &point in self.points.iter().take(self.count) {
            let arm_b = other.rotation.apply(point);
            let arm_a = (other.center - owner.center) + arm_b;
            let offset = arm_a - owner.rotation.apply(self.origin);
            let normal = self.normal.map_or_else(|| unit(offset), |normal| owner.rotation.apply(normal));
            let separation = offset.dot(normal) - self.radii;
            least = lesser(separation, least);

            let push = clamp(-correction.rate * (separation + correction.slop), 0.0, MAX_CORRECTION);
            let (lever_a, lever_b) = (arm_a.perp_dot(normal), arm_b.perp_dot(normal));
            let (turn_a, turn_b) = (a.inverse_inertia * lever_a, b.inverse_inertia * lever_b);
            let mobility = (a.inverse_mass + b.inverse_mass) + (turn_a * lever_a + turn_b * lever_b);
            if push > 0.0 && mobility > 0.0 {
                let impulse = push / mobility;
                owner.shift(normal * a.inverse_mass * -impulse, turn_a * -impulse);
                other.shift(normal * b.inverse_mass * impulse, turn_b * impulse);
            }
        }
        [poses[self.seats[0]], poses[self.seats[1]]] = [owner, other];
        least
    }
}
