//! The impulses of one contact: friction at each point, then the normal at each point.

use super::state::{Mobility, Motion};
use crate::geometry::{Vec2, WorldManifold, clamp, greater, right_of};
use crate::physics::{Contact, Impulses};

/// One direction at one point.
#[derive(Clone, Copy, Debug, Default)]
struct Axis {
    /// The torque that a unit impulse gives each body.
    levers: [f64; 2],
    mass: f64,
    target_speed: f64,
    impulse: f64,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct VelocityConstraint {
    seats: [usize; 2],
    mobility: [Mobility; 2],
    normal: Vec2,
    friction: f64,
    pushing: [Axis; 2],
    sliding: [Axis; 2],
    count: usize,
}

/// The bodies of a contact, as the solver has them now.
pub(super) struct Sides {
    pub seats: [usize; 2],
    pub mobility: [Mobility; 2],
    pub centers: [Vec2; 2],
    pub velocities: [Motion; 2],
}

impl VelocityConstraint {
    /// `warmth` is the share of the last step's impulses to start from.
    pub fn new(contact: &Contact, manifold: &WorldManifold, sides: &Sides, bounce_threshold: f64, warmth: f64) -> Self {
        let (normal, [a, b]) = (manifold.normal, sides.mobility);
        let axis = |direction: Vec2, point: Vec2, impulse: f64| {
            let levers = sides.centers.map(|center| (point - center).perp_dot(direction));
            let turning = a.inverse_inertia * levers[0] * levers[0] + b.inverse_inertia * levers[1] * levers[1];
            let mobility = a.inverse_mass + b.inverse_mass + turning;
            let mass = if mobility > 0.0 { 1.0 / mobility } else { 0.0 };
            Axis { levers, mass, target_speed: 0.0, impulse: impulse * warmth }
        };
        let (mut pushing, mut sliding) = ([Axis::default(); 2], [Axis::default(); 2]);
        for index in 0..manifold.count {
            let (point, last) = (manifold.points[index], &contact.manifold.points[index]);
            sliding[index] = axis(right_of(normal), point, last.tangent_impulse);
            sliding[index].target_speed = contact.tangent_speed;
            pushing[index] = axis(normal, point, last.normal_impulse);
            let approach = -pushing[index].speed(normal, &sides.velocities);
            if approach > bounce_threshold {
                pushing[index].target_speed = contact.restitution * approach;
            }
        }
        let Sides { seats, mobility, .. } = *sides;
        Self { seats, mobility, normal, friction: contact.friction, pushing, sliding, count: manifold.count }
    }

    /// Becomes a frictionless constraint that opens each point by the given distance.
    pub fn aim_to_open(&mut self, distances: [f64; 2]) {
        self.friction = 0.0;
        self.sliding = [Axis::default(); 2];
        for (axis, distance) in self.pushing.iter_mut().zip(distances) {
            (axis.target_speed, axis.impulse) = (distance, 0.0);
        }
    }

    pub fn warm_start(&self, velocities: &mut [Motion]) {
        let mut pair = self.seats.map(|seat| velocities[seat]);
        for (pushing, sliding) in self.pushing.iter().zip(&self.sliding).take(self.count) {
            pushing.apply(pushing.impulse, self.normal, &self.mobility, &mut pair);
            sliding.apply(sliding.impulse, right_of(self.normal), &self.mobility, &mut pair);
        }
        [velocities[self.seats[0]], velocities[self.seats[1]]] = pair;
    }

    pub fn solve(&mut self, velocities: &mut [Motion]) {
        let mut pair = self.seats.map(|seat| velocities[seat]);
        for (sliding, pushing) in self.sliding.iter_mut().zip(&self.pushing).take(self.count) {
            let grip = self.friction * pushing.impulse;
            sliding.solve(right_of(self.normal), &self.mobility, &mut pair, |impulse| clamp(impulse, -grip, grip));
        }
        for pushing in self.pushing.iter_mut().take(self.count) {
            pushing.solve(self.normal, &self.mobility, &mut pair, |impulse| greater(impulse, 0.0));
        }
        [velocities[self.seats[0]], velocities[self.seats[1]]] = pair;
    }

    pub fn impulses(&self) -> Impulses {
        let [normal, tangent] = [self.pushing, self.sliding].map(|axes| axes.map(|axis| axis.impulse));
        Impulses { normal, tangent, count: self.count }
    }
}

impl Axis {
    #[inline]
    fn speed(&self, direction: Vec2, [a, b]: &[Motion; 2]) -> f64 {
        direction.dot(b.linear - a.linear) + (b.angular * self.levers[1] - a.angular * self.levers[0])
    }

    #[inline]
    fn apply(&self, impulse: f64, direction: Vec2, mobility: &[Mobility; 2], [a, b]: &mut [Motion; 2]) {
        a.linear -= direction * mobility[0].inverse_mass * impulse;
        a.angular -= self.levers[0] * mobility[0].inverse_inertia * impulse;
        b.linear += direction * mobility[1].inverse_mass * impulse;
        b.angular += self.levers[1] * mobility[1].inverse_inertia * impulse;
    }

    #[inline]
    fn solve(&mut self, direction: Vec2, mobility: &[Mobility; 2], pair: &mut [Motion; 2], limit: impl Fn(f64) -> f64) {
        let total = limit(self.impulse + self.mass * (self.target_speed - self.speed(direction, pair)));
        self.apply(total - self.impulse, direction, mobility, pair);
        self.impulse = total;
    }
}
