//! The algebra that all joints share. A joint is up to three rows, each a way in which its bodies
//! may not move freely.
//!
//! A row keeps an error C at zero. Its Jacobian J gives the rate of that error from the velocities
//! v = (vA, ωA, vB, ωB), and M holds the masses and inertias:
//!
//! ```text
//! speed        J v = d · (vB - vA) + leverB ωB - leverA ωA
//! couplings    K = J M⁻¹ Jᵀ
//! velocities   solve K λ = target - J v, then v += M⁻¹ Jᵀ λ
//! positions    solve K λ = -C,           then x += M⁻¹ Jᵀ λ
//! ```
//!
//! rA and rB are the arms from the centres of mass to the anchors, and `offset` runs from A's
//! anchor to B's. Soft constraints follow Erin Catto's formulation for Box2D.

use std::f64::consts::TAU;

use glam::{DMat2, DMat3, DVec3, Vec3Swizzles};

use crate::{
    geometry::Vec2,
    physics::solver::{Mobility, Motion, Pose},
};

pub(super) const ANGULAR_SLOP: f64 = 2.0_f64.to_radians();

/// One row of J: a direction of relative motion, and the torque that a unit impulse along it gives
/// each body.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct JacobianRow {
    direction: Vec2,
    levers: [f64; 2],
}

impl JacobianRow {
    /// B turning relative to A.
    pub const TURN: Self = Self {
        direction: Vec2::ZERO,
        levers: [1.0; 2],
    };

    /// J v
    pub fn speed(&self, [a, b]: &[Motion; 2]) -> f64 {
        self.direction.dot(b.linear - a.linear) + b.angular * self.levers[1]
            - a.angular * self.levers[0]
    }
}

pub(super) fn speeds(rows: &[JacobianRow; 3], velocities: &[Motion; 2]) -> DVec3 {
    rows.map(|row| row.speed(velocities)).into()
}

/// The two bodies of a joint, as far as they stay the same through a step.
#[derive(Clone, Copy, Debug)]
pub(super) struct JointBodies {
    pub mobility: [Mobility; 2],
    /// From each centre of mass, in its body's frame.
    pub local_anchors: [Vec2; 2],
    pub slop: f64,
}

/// Where the anchors are at one moment.
pub(super) struct WorldAnchors {
    arms: [Vec2; 2],
    /// From A's anchor to B's.
    pub offset: Vec2,
    /// B's angle less A's.
    pub angle: f64,
}

impl WorldAnchors {
    /// The anchors parting along a fixed `direction`. The levers are rA × d and rB × d.
    pub fn row_along(&self, direction: Vec2) -> JacobianRow {
        JacobianRow {
            direction,
            levers: self.arms.map(|arm| arm.perp_dot(direction)),
        }
    }

    /// B's anchor moving along a `direction` that turns with A. Turning A also sweeps that
    /// direction over the offset, so A's lever is (offset + rA) × d.
    pub fn row_along_axis(&self, direction: Vec2) -> JacobianRow {
        JacobianRow {
            direction,
            levers: [
                (self.offset + self.arms[0]).perp_dot(direction),
                self.arms[1].perp_dot(direction),
            ],
        }
    }

    /// The anchors parting in x and in y, and the bodies turning.
    pub fn point_and_angle_rows(&self) -> [JacobianRow; 3] {
        [
            self.row_along(Vec2::X),
            self.row_along(Vec2::Y),
            JacobianRow::TURN,
        ]
    }
}

impl JointBodies {
    pub fn world_anchors(&self, [a, b]: &[Pose; 2]) -> WorldAnchors {
        let arms = [
            a.rotation.apply(self.local_anchors[0]),
            b.rotation.apply(self.local_anchors[1]),
        ];
        WorldAnchors {
            arms,
            offset: (b.center + arms[1]) - (a.center + arms[0]),
            angle: b.angle - a.angle,
        }
    }

    /// One entry of K: the speed along one row that a unit impulse along the other gives.
    pub fn coupling(&self, first: &JacobianRow, second: &JacobianRow) -> f64 {
        let [a, b] = self.mobility;
        (a.inverse_mass + b.inverse_mass) * first.direction.dot(second.direction)
            + a.inverse_inertia * first.levers[0] * second.levers[0]
            + b.inverse_inertia * first.levers[1] * second.levers[1]
    }

    pub fn couplings(&self, rows: &[JacobianRow; 3]) -> DMat3 {
        DMat3::from_cols_array_2d(&rows.map(|column| rows.map(|row| self.coupling(&row, &column))))
    }

    /// 1 / K for one row: the impulse along it that gives it unit speed.
    pub fn effective_mass(&self, row: &JacobianRow) -> f64 {
        reciprocal(self.coupling(row, row))
    }

    /// v += M⁻¹ Jᵀ λ
    pub fn apply_impulse(&self, row: &JacobianRow, impulse: f64, velocities: &mut [Motion; 2]) {
        for (side, impulse) in [(0, -impulse), (1, impulse)] {
            velocities[side].linear += row.direction * (self.mobility[side].inverse_mass * impulse);
            velocities[side].angular +=
                row.levers[side] * (self.mobility[side].inverse_inertia * impulse);
        }
    }

    pub fn apply_impulses(
        &self,
        rows: &[JacobianRow; 3],
        impulses: DVec3,
        velocities: &mut [Motion; 2],
    ) {
        for (row, impulse) in rows.iter().zip(impulses.to_array()) {
            self.apply_impulse(row, impulse, velocities);
        }
    }

    /// x += M⁻¹ Jᵀ λ: moves the bodies as far as the impulses would in one second.
    pub fn apply_position_impulses(
        &self,
        rows: &[JacobianRow],
        impulses: &[f64],
        poses: &mut [Pose; 2],
    ) {
        let mut moves = [Motion::ZERO; 2];
        rows.iter()
            .zip(impulses)
            .for_each(|(row, &impulse)| self.apply_impulse(row, impulse, &mut moves));
        poses
            .iter_mut()
            .zip(moves)
            .for_each(|(pose, by)| pose.shift(by.linear, by.angular));
    }
}

/// Zero for zero: what cannot move takes no impulse.
pub(super) fn reciprocal(value: f64) -> f64 {
    if value == 0.0 { 0.0 } else { 1.0 / value }
}

/// The impulses along the first two rows that give the `wanted` speeds: K λ = wanted for the upper
/// left 2 × 2 block, by Cramer's rule. Zero if the block is singular.
pub(super) fn solve_two(couplings: &DMat3, wanted: Vec2) -> Vec2 {
    let block = DMat2::from_cols(couplings.x_axis.xy(), couplings.y_axis.xy());
    Vec2::new(wanted.perp_dot(block.y_axis), block.x_axis.perp_dot(wanted))
        * reciprocal(block.determinant())
}

/// The same for all three rows. Each determinant of Cramer's rule is a triple product.
pub(super) fn solve_three(couplings: &DMat3, wanted: DVec3) -> DVec3 {
    let DMat3 {
        x_axis: x,
        y_axis: y,
        z_axis: z,
    } = *couplings;
    DVec3::new(
        wanted.dot(y.cross(z)),
        wanted.dot(z.cross(x)),
        wanted.dot(x.cross(y)),
    ) * reciprocal(x.dot(y.cross(z)))
}

/// A damped spring, as two terms that it adds to a row: J v + γ λ + β C = 0. The default is rigid.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Softness {
    /// γ: speed allowed for each unit of impulse.
    pub compliance: f64,
    /// β: speed wanted for each unit of error.
    pub bias_rate: f64,
}

impl Softness {
    pub fn new(mass: f64, frequency: f64, damping_ratio: f64, dt: f64) -> Self {
        // An oscillator of mass m has damping c = 2 m ζ ω and stiffness k = m ω². One implicit
        // Euler step of its force, λ / dt = -k (C + dt J v) - c J v, rearranges to the row above
        // with
        //
        //   γ = 1 / (dt (c + dt k))   and   β = dt k γ
        let angular_frequency = TAU * frequency;
        let (damping, stiffness) = (
            2.0 * mass * damping_ratio * angular_frequency,
            mass * angular_frequency * angular_frequency,
        );
        let compliance = reciprocal(dt * (damping + dt * stiffness));
        Self {
            compliance,
            bias_rate: dt * stiffness * compliance,
        }
    }
}

/// One row that is solved on its own.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct RowConstraint {
    pub row: JacobianRow,
    pub effective_mass: f64,
    pub target_speed: f64,
    compliance: f64,
}

impl RowConstraint {
    pub fn rigid(bodies: &JointBodies, row: JacobianRow, target_speed: f64) -> Self {
        Self {
            row,
            effective_mass: bodies.effective_mass(&row),
            target_speed,
            compliance: 0.0,
        }
    }

    /// A spring whose `error` is C. Its effective mass is 1 / (K + γ), and its target speed -β C.
    pub fn soft(
        bodies: &JointBodies,
        row: JacobianRow,
        error: f64,
        frequency: f64,
        damping_ratio: f64,
        dt: f64,
    ) -> Self {
        let Softness {
            compliance,
            bias_rate,
        } = Softness::new(bodies.effective_mass(&row), frequency, damping_ratio, dt);
        Self {
            row,
            effective_mass: reciprocal(bodies.coupling(&row, &row) + compliance),
            target_speed: -error * bias_rate,
            compliance,
        }
    }

    /// `limit` bounds the `total` impulse.
    pub fn solve(
        &self,
        bodies: &JointBodies,
        total: &mut f64,
        velocities: &mut [Motion; 2],
        limit: impl Fn(f64) -> f64,
    ) {
        // λ' = limit(λ + (target - J v - γ λ) / (K + γ)), and the bodies get λ' - λ.
        let shortfall = self.target_speed - self.row.speed(velocities) - self.compliance * *total;
        let before = std::mem::replace(total, limit(*total + self.effective_mass * shortfall));
        bodies.apply_impulse(&self.row, *total - before, velocities);
    }
}
