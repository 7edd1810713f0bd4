//! The impulses of one contact: friction at each point, then the normal at each point.
//!
//! The method is Erin Catto's sequential impulses, from Box2D. For a direction d (the tangent t or
//! the normal n) at a point with arms rA and rB:
//!
//! ```text
//! speed           u  = d · (vB - vA) + (rB × d) ωB - (rA × d) ωA
//! coupling        Kij = (1/mA + 1/mB) di · dj + (rA × di)(rA × dj) / IA + (rB × di)(rB × dj) / IB
//! total impulse   λ' = λ + (target - u) / Kii
//! limits          |λt| ≤ friction × λn,  λn ≥ 0
//! ```
//!
//! The limits apply to the total for the step, so a later pass can take back what an earlier one
//! overdid. Two points are solved in turn: there is no 2 × 2 block solver.
//!
//! The four impulses are found one after another, as in the engine, but the bodies are read and
//! written only once. A change Δλj alters speed i by Kij Δλj, and so impulse i by -(Kij / Kii) Δλj.
//! Those ratios, the `coupling` fields, are worked out beforehand, which shortens the chain of
//! operations that wait for each other.
//!
//! Unless it says otherwise, an `f64x2` has the tangent in lane 0 and the normal in lane 1.

use wide::f64x2;

use super::{ContactBodies, state::Motion};
use crate::{
    geometry::{Vec2, WorldManifold, clamp, greater, right_of},
    physics::{Contact, Impulses},
};

/// One point of a contact.
#[derive(Clone, Copy, Debug, Default)]
struct ConstraintPoint {
    /// r × d for A and for B: the torque that a unit impulse gives each body.
    levers: [f64x2; 2],
    /// 1 / Kii: the impulse that changes the speed by one.
    effective_mass: f64x2,
    /// The surface's own speed, and the bounce.
    target_speed: f64x2,
    /// λ, accumulated over the step.
    impulse: f64x2,
    /// How much less the normal impulse must be for each unit of friction.
    friction_coupling: f64,
}

/// A second point, and how it is bound up with the first.
#[derive(Clone, Copy, Debug)]
struct SecondPoint {
    point: ConstraintPoint,
    /// How much less its impulses must be for each unit of the first point's friction.
    first_friction_coupling: f64x2,
    /// How much less its normal impulse must be for each unit of the first point's.
    first_normal_coupling: f64,
    /// How much less the first point's normal impulse must be for each unit of this one's
    /// friction.
    coupling_into_first: f64,
}

#[derive(Clone, Copy, Debug)]
struct VelocityConstraint {
    solver_indices: [u32; 2],
    inverse_masses: [f64; 2],
    /// Here the lanes are A and B.
    inverse_inertias: f64x2,
    normal: Vec2,
    friction: f64,
    first: ConstraintPoint,
    has_second: bool,
}

/// Second points are kept apart, since most contacts of a large heap have none and its passes wait
/// for memory.
#[derive(Debug, Default)]
pub(super) struct VelocityConstraints {
    contacts: Vec<VelocityConstraint>,
    second_points: Vec<SecondPoint>,
}

/// How a step starts its contacts.
#[derive(Clone, Copy)]
pub(super) struct ContactSetup<'a> {
    pub velocities: &'a [Motion],
    pub bounce_threshold: f64,
    /// The share of the last step's impulses to start from.
    pub warm_start_ratio: f64,
}

impl VelocityConstraints {
    pub fn clear(&mut self) {
        self.contacts.clear();
        self.second_points.clear();
    }

    #[inline]
    pub fn push(
        &mut self,
        contact: &Contact,
        manifold: &WorldManifold,
        sides: &ContactBodies,
        setup: ContactSetup,
    ) {
        let ([a, b], normal) = (sides.mobility, manifold.normal);
        let mut constraint = VelocityConstraint {
            solver_indices: sides.solver_indices,
            inverse_masses: [a.inverse_mass, b.inverse_mass],
            inverse_inertias: f64x2::new([a.inverse_inertia, b.inverse_inertia]),
            normal,
            friction: contact.friction,
            first: ConstraintPoint::default(),
            has_second: manifold.count == 2,
        };
        let inverse_mass = a.inverse_mass + b.inverse_mass;
        // The angular terms of Kij: the speeds at a point that a unit impulse with the levers `by`
        // gives by turning the bodies.
        let speeds_by_turning = |at: &ConstraintPoint, by: [f64x2; 2]| {
            at.levers[0] * by[0] * a.inverse_inertia + at.levers[1] * by[1] * b.inverse_inertia
        };
        // A point's levers for one direction, copied to both lanes.
        let lane = |of: &ConstraintPoint, lane: usize| {
            [
                f64x2::splat(of.levers[0].to_array()[lane]),
                f64x2::splat(of.levers[1].to_array()[lane]),
            ]
        };
        let pair = constraint.read(setup.velocities);
        let point = |index: usize| {
            let lever = |center: Vec2| {
                let arm = manifold.points[index] - center;
                f64x2::new([arm.perp_dot(right_of(normal)), arm.perp_dot(normal)])
            };
            let mut point = ConstraintPoint {
                levers: [lever(sides.centers[0]), lever(sides.centers[1])],
                ..ConstraintPoint::default()
            };
            let mobility = speeds_by_turning(&point, point.levers) + inverse_mass;
            // A true comparison is a lane of all one bits, so `&` gives 1 / K where K > 0, and 0
            // where neither body can move.
            point.effective_mass = wide::CmpGt::simd_gt(mobility, f64x2::ZERO) & (1.0 / mobility);
            // t · n = 0, so tangent and normal are coupled only through turning.
            point.friction_coupling =
                (speeds_by_turning(&point, lane(&point, 0)) * point.effective_mass).to_array()[1];
            // Restitution: the bodies are to part at e times the speed at which they approach.
            let approach = -constraint.speeds(&point, &pair).to_array()[1];
            let bounce = if approach > setup.bounce_threshold {
                contact.restitution * approach
            } else {
                0.0
            };
            point.target_speed = f64x2::new([contact.tangent_speed, bounce]);
            let last = &contact.manifold.points[index];
            point.impulse =
                f64x2::new([last.tangent_impulse, last.normal_impulse]) * setup.warm_start_ratio;
            point
        };
        let first = point(0);
        if constraint.has_second {
            let point = point(1);
            // The points share t and n, so like directions are also coupled by 1/mA + 1/mB.
            let by_friction =
                speeds_by_turning(&point, lane(&first, 0)) + f64x2::new([inverse_mass, 0.0]);
            self.second_points.push(SecondPoint {
                point,
                first_friction_coupling: by_friction * point.effective_mass,
                first_normal_coupling: ((speeds_by_turning(&point, lane(&first, 1))
                    + inverse_mass)
                    * point.effective_mass)
                    .to_array()[1],
                coupling_into_first: (speeds_by_turning(&first, lane(&point, 0))
                    * first.effective_mass)
                    .to_array()[1],
            });
        }
        constraint.first = first;
        self.contacts.push(constraint);
    }

    /// They become frictionless constraints that open each point by the given distance.
    pub fn switch_to_bias_velocities(&mut self, mut distances: impl Iterator<Item = [f64; 2]>) {
        self.for_each(|constraint, second| {
            constraint.friction = 0.0;
            let points = std::iter::once(&mut constraint.first)
                .chain(second.map(|second| &mut second.point));
            for (point, distance) in points.zip(distances.next().unwrap_or_default()) {
                (point.target_speed, point.impulse) = (f64x2::new([0.0, distance]), f64x2::ZERO);
            }
        });
    }

    /// Applies the impulses that the points start with, so that the passes need only correct them.
    #[inline]
    pub fn warm_start(&mut self, velocities: &mut [Motion]) {
        self.for_each(|constraint, second| {
            let mut push = AppliedImpulse::at(&constraint.first, constraint.first.impulse);
            if let Some(SecondPoint { point, .. }) = second {
                push = push.and(AppliedImpulse::at(point, point.impulse));
            }
            constraint.apply(push, constraint.read(velocities), velocities);
        });
    }

    pub fn solve(&mut self, velocities: &mut [Motion]) {
        self.for_each(|constraint, second| match second {
            None => constraint.solve_one(velocities),
            Some(second) => constraint.solve_two(second, velocities),
        });
    }

    pub fn impulses(&mut self, mut report: impl FnMut(Impulses)) {
        self.for_each(|constraint, second| {
            let first = constraint.first.impulse.to_array();
            let second = second.map_or([0.0; 2], |second| second.point.impulse.to_array());
            let count = 1 + usize::from(constraint.has_second);
            report(Impulses {
                tangent: [first[0], second[0]],
                normal: [first[1], second[1]],
                count,
            });
        });
    }

    #[inline(always)]
    fn for_each(
        &mut self,
        mut work: impl FnMut(&mut VelocityConstraint, Option<&mut SecondPoint>),
    ) {
        let mut second_points = self.second_points.iter_mut();
        for constraint in &mut self.contacts {
            let second = if constraint.has_second {
                second_points.next()
            } else {
                None
            };
            work(constraint, second);
        }
    }
}

/// Impulses along the surface and the normal, and the torques that each gives each body.
#[derive(Clone, Copy)]
struct AppliedImpulse {
    impulse: f64x2,
    torques: [f64x2; 2],
}

impl AppliedImpulse {
    #[inline(always)]
    fn at(point: &ConstraintPoint, impulse: f64x2) -> Self {
        Self {
            impulse,
            torques: [point.levers[0] * impulse, point.levers[1] * impulse],
        }
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        let torques = [
            self.torques[0] + other.torques[0],
            self.torques[1] + other.torques[1],
        ];
        Self {
            impulse: self.impulse + other.impulse,
            torques,
        }
    }
}

impl ConstraintPoint {
    /// Stores the new totals, and returns the change, which is what the bodies have yet to get.
    #[inline(always)]
    fn set_impulse(&mut self, friction: f64, push: f64) -> AppliedImpulse {
        let total = f64x2::new([friction, push]);
        let change = total - std::mem::replace(&mut self.impulse, total);
        AppliedImpulse::at(self, change)
    }
}

impl VelocityConstraint {
    #[inline(always)]
    fn read(&self, velocities: &[Motion]) -> [Motion; 2] {
        [
            velocities[self.solver_indices[0] as usize],
            velocities[self.solver_indices[1] as usize],
        ]
    }

    /// u along the tangent and the normal.
    #[inline(always)]
    fn speeds(&self, point: &ConstraintPoint, [a, b]: &[Motion; 2]) -> f64x2 {
        let (relative, normal) = (b.linear - a.linear, self.normal);
        // t = (n.y, -n.x), so this is [t · relative, n · relative].
        let linear = f64x2::new([normal.y, normal.x]) * relative.x
            + f64x2::new([-normal.x, normal.y]) * relative.y;
        linear + (point.levers[1] * b.angular - point.levers[0] * a.angular)
    }

    /// λ + (target - u) / Kii: the totals that the point asks for, before limits and couplings.
    #[inline(always)]
    fn unclamped(&self, point: &ConstraintPoint, pair: &[Motion; 2]) -> f64x2 {
        (point.impulse + point.effective_mass * point.target_speed)
            - point.effective_mass * self.speeds(point, pair)
    }

    /// Coulomb's law, |λt| ≤ friction × λn, with λn from the pass before. Returns the new λt and
    /// its change.
    #[inline(always)]
    fn limit_friction(&self, point: &ConstraintPoint, unclamped: f64) -> (f64, f64) {
        let [before, push] = point.impulse.to_array();
        let total = clamp(unclamped, -self.friction * push, self.friction * push);
        (total, total - before)
    }

    #[inline(always)]
    fn solve_one(&mut self, velocities: &mut [Motion]) {
        let pair = self.read(velocities);
        let [tangent, push] = self.unclamped(&self.first, &pair).to_array();
        let (friction, change) = self.limit_friction(&self.first, tangent);
        // λn = max(unclamped - (Knt / Knn) Δλt, 0)
        let push = self.first.set_impulse(
            friction,
            greater(push - self.first.friction_coupling * change, 0.0),
        );
        self.apply(push, pair, velocities);
    }

    /// In the order λt1, λt2, λn1, λn2. Each is its unclamped value, less the coupling times the
    /// change of each one before it, and then limited.
    #[inline(always)]
    fn solve_two(&mut self, second: &mut SecondPoint, velocities: &mut [Motion]) {
        let pair = self.read(velocities);
        let [first_tangent, first_push] = self.unclamped(&self.first, &pair).to_array();
        let (first_friction, first_change) = self.limit_friction(&self.first, first_tangent);
        let [tangent, push] = (self.unclamped(&second.point, &pair)
            - second.first_friction_coupling * first_change)
            .to_array();
        let (friction, change) = self.limit_friction(&second.point, tangent);
        let first_push = greater(
            first_push
                - self.first.friction_coupling * first_change
                - second.coupling_into_first * change,
            0.0,
        );
        let pushed = first_push - self.first.impulse.to_array()[1];
        let push = greater(
            push - second.point.friction_coupling * change - second.first_normal_coupling * pushed,
            0.0,
        );
        let both = self
            .first
            .set_impulse(first_friction, first_push)
            .and(second.point.set_impulse(friction, push));
        self.apply(both, pair, velocities);
    }

    /// With P = λt t + λn n: vA -= P / mA, ωA -= (rA × P) / IA, and the opposite for B.
    #[inline(always)]
    fn apply(&self, push: AppliedImpulse, [a, b]: [Motion; 2], velocities: &mut [Motion]) {
        let ([friction, normal], [on_a, on_b]) = (push.impulse.to_array(), push.torques);
        let linear = right_of(self.normal) * friction + self.normal * normal;
        let (on_a, on_b) = (on_a.to_array(), on_b.to_array());
        // Transposed, so that one addition sums tangent and normal, and the lanes become A and B.
        let torques = f64x2::new([on_a[0], on_b[0]]) + f64x2::new([on_a[1], on_b[1]]);
        let [turn_a, turn_b] = (torques * self.inverse_inertias).to_array();
        velocities[self.solver_indices[0] as usize] = Motion {
            linear: a.linear - linear * self.inverse_masses[0],
            angular: a.angular - turn_a,
        };
        velocities[self.solver_indices[1] as usize] = Motion {
            linear: b.linear + linear * self.inverse_masses[1],
            angular: b.angular + turn_b,
        };
    }
}
