//! Sequential impulses for one island at a time, with a separate pass for positions. The method is
//! Erin Catto's, from Box2D.
//!
//! Forces change the velocities; impulses then correct them, one constraint after another, for a
//! fixed number of passes; the bodies move; and what overlap is left is removed by moving them
//! again, which adds no energy.

mod contact_position;
mod contact_velocity;
mod free_flight;
mod levels;
mod state;

pub(super) use contact_position::MAX_CORRECTION;
use contact_position::{Correction, PositionConstraint};
use contact_velocity::{ContactSetup, VelocityConstraints};
use levels::Levels;
pub(super) use state::{Mobility, Motion, Pose};

use super::{
    Body, BodyId, Contact, ContactId, Hooks, Impulses, JointId, World,
    joints::JointConstraint,
    prefetch::{AHEAD, prefetch},
};
use crate::geometry::{Vec2, lesser};

const IMPACT_POSITION_ITERATIONS: usize = 20;
const IMPACT_CORRECTION_RATE: f64 = 0.75;
/// A circle's landing is corrected to exactly the threshold. There the engine's rounding makes one
/// more pass.
const IMPACT_TIE_BREAK: f64 = 5e-6;

#[derive(Clone, Copy, Debug)]
pub(super) struct TimeStep {
    pub dt: f64,
    /// What to scale the last step's impulses by, to start from them: `dt` over the last `dt`,
    /// since the same force gives an impulse in proportion to the time.
    pub warm_start_ratio: f64,
}

/// What is solved together, in the order in which it is solved.
#[derive(Debug, Default)]
pub(super) struct Island {
    pub bodies: Vec<BodyId>,
    pub contacts: Vec<ContactId>,
    pub joints: Vec<JointId>,
    /// Found, but not yet added.
    pub queued: Vec<BodyId>,
}

impl Island {
    pub fn clear(&mut self) {
        self.bodies.clear();
        self.contacts.clear();
        self.joints.clear();
    }

    #[inline]
    pub fn add_body(&mut self, id: BodyId, body: &mut Body) {
        body.solver_index = self.bodies.len() as u32;
        self.bodies.push(id);
    }
}

#[derive(Debug, Default)]
pub(super) struct Solver {
    pub island: Island,
    /// By solver index.
    poses: Vec<Pose>,
    velocities: Vec<Motion>,
    levels: Levels,
    velocity_constraints: VelocityConstraints,
    position_constraints: Vec<PositionConstraint>,
    joints: Vec<JointConstraint>,
    impulses: Vec<Impulses>,
}

impl Solver {
    /// Takes the island through a whole step. Returns whether its positions came right.
    pub fn solve_island(&mut self, world: &mut World, time_step: TimeStep) -> bool {
        self.load_bodies(world);
        self.integrate_velocities(world, time_step.dt);
        self.load_contacts(world, time_step.warm_start_ratio);
        self.solve_velocities(world, time_step);
        self.integrate_positions(world, time_step.dt);
        let correction = Correction {
            slop: world.profile.slop,
            rate: world.profile.correction_rate,
        };
        // `any` stops at the first pass that finds every overlap under three slops and every joint
        // within its slop.
        let is_settled = (0..world.profile.position_iterations).any(|_| {
            let contacts_fit = self.solve_contact_positions(correction) > -3.0 * correction.slop;
            self.solve_joint_positions() && contacts_fit
        });
        self.store_bodies(world);
        is_settled
    }

    /// Parts the first two bodies, which have just hit, and takes the island through the `dt` that
    /// is left.
    pub fn solve_impact(&mut self, world: &mut World, dt: f64) {
        self.load_bodies(world);
        self.position_constraints.clear();
        for contact in self.island.contacts.iter().map(|&id| world.contact(id)) {
            // Only the two bodies that hit, which have indices 0 and 1, may be moved apart.
            ContactBodies::of(world, contact, 2)
                .add_position_constraints(contact, &mut self.position_constraints);
        }
        let correction = Correction {
            slop: world.profile.slop,
            rate: IMPACT_CORRECTION_RATE,
        };
        for _ in 0..IMPACT_POSITION_ITERATIONS {
            if self.solve_contact_positions(correction) >= -1.5 * correction.slop + IMPACT_TIE_BREAK
            {
                break;
            }
        }
        for (&id, pose) in self.island.bodies.iter().zip(&self.poses).take(2) {
            world.bodies[id].move_to(pose.center, pose.angle);
        }
        // No warm starting: the step's own solve has applied those impulses already.
        self.load_contacts(world, 0.0);
        self.joints.clear();
        self.iterate(world.profile.velocity_iterations);
        self.integrate_positions(world, dt);
        self.store_bodies(world);
    }

    /// Solves velocities where the bodies stand, and leaves each a correction that will ease its
    /// overlaps.
    pub fn solve_after_moving(&mut self, world: &mut World, time_step: TimeStep) {
        self.load_bodies(world);
        self.load_contacts(world, time_step.warm_start_ratio);
        self.integrate_velocities(world, time_step.dt);
        self.solve_velocities(world, time_step);
        for (&id, velocity) in self.island.bodies.iter().zip(&mut self.velocities) {
            world.bodies[id].velocity = std::mem::take(velocity);
        }

        // The velocities are zero now, and the same constraints are solved again for a bias
        // velocity that never becomes momentum. It is in metres a step, so it is the displacement
        // itself:
        //
        //   bias = correction_rate × max(overlap - slop, 0)
        let profile = world.profile;
        self.velocity_constraints
            .switch_to_bias_velocities(self.levels.order.iter().map(|&place| {
                let separations = world
                    .world_manifold(self.island.contacts[place as usize])
                    .separations;
                separations.map(|separation| {
                    (-separation - profile.slop).max(0.0) * profile.correction_rate
                })
            }));
        for _ in 0..profile.position_iterations {
            self.velocity_constraints.solve(&mut self.velocities);
        }
        (0..profile.position_iterations).any(|_| self.solve_joint_positions());
        for ((&id, pose), bias_velocity) in self
            .island
            .bodies
            .iter()
            .zip(&self.poses)
            .zip(&self.velocities)
        {
            let body = &world.bodies[id];
            world.pending_corrections[id.index()] = Motion {
                linear: bias_velocity.linear + (pose.center - body.center()),
                angular: bias_velocity.angular + (pose.angle - body.angle()),
            };
        }
    }

    /// Calls `post_solve` for each contact of the last solve.
    pub fn report(&self, hooks: &mut impl Hooks) {
        for (turn, (&id, impulses)) in self.island.contacts.iter().zip(&self.impulses).enumerate() {
            if let Some(&later) = self.island.contacts.get(turn + AHEAD) {
                prefetch(hooks.world().contact(later));
            }
            hooks.post_solve(id, impulses);
            if hooks.world().is_abandoned {
                return;
            }
        }
    }

    fn load_bodies(&mut self, world: &World) {
        let bodies = self.island.bodies.iter().map(|&id| &world.bodies[id]);
        self.poses.clear();
        self.poses.extend(bodies.clone().map(|body| Pose {
            center: body.center(),
            angle: body.angle(),
            rotation: body.transform.rotation,
        }));
        self.velocities.clear();
        self.velocities.extend(bodies.map(|body| body.velocity));
    }

    fn store_bodies(&self, world: &mut World) {
        for (index, &id) in self.island.bodies.iter().enumerate() {
            if let Some(&later) = self.island.bodies.get(index + AHEAD) {
                prefetch(&world.bodies[later]);
            }
            let (pose, velocity) = (&self.poses[index], self.velocities[index]);
            let body = &mut world.bodies[id];
            if !body.is_static() {
                body.start_sweep();
                body.move_to(pose.center, pose.angle);
                body.velocity = velocity;
            }
        }
    }

    fn integrate_velocities(&mut self, world: &World, dt: f64) {
        for (&id, velocity) in self.island.bodies.iter().zip(&mut self.velocities) {
            *velocity = world.velocity_after_forces(id, dt);
        }
    }

    fn integrate_positions(&mut self, world: &mut World, dt: f64) {
        for ((&id, pose), velocity) in self
            .island
            .bodies
            .iter()
            .zip(&mut self.poses)
            .zip(&mut self.velocities)
        {
            // x += v dt and θ += ω dt
            *velocity = world.cap_velocity(id, *velocity, dt);
            pose.shift(velocity.linear * dt, velocity.angular * dt);
        }
    }

    fn load_contacts(&mut self, world: &World, warm_start_ratio: f64) {
        self.levels
            .sort(world, &self.island.contacts, self.poses.len());
        self.velocity_constraints.clear();
        self.position_constraints.clear();
        let start = ContactSetup {
            velocities: &self.velocities,
            bounce_threshold: world.profile.bounce_threshold,
            warm_start_ratio,
        };
        for (turn, &place) in self.levels.order.iter().enumerate() {
            if let Some(&later) = self.levels.order.get(turn + AHEAD) {
                prefetch(world.contact(self.island.contacts[later as usize]));
            }
            let contact = world.contact(self.island.contacts[place as usize]);
            let (sides, [a, b]) = (ContactBodies::of(world, contact, u32::MAX), contact.bodies);
            let (at_a, at_b) = (&world.bodies[a].transform, &world.bodies[b].transform);
            let manifold = contact
                .manifold
                .in_world(at_a, sides.radii[0], at_b, sides.radii[1]);
            self.velocity_constraints
                .push(contact, &manifold, &sides, start);
            sides.add_position_constraints(contact, &mut self.position_constraints);
        }
    }

    /// Starts from the last step's impulses, and keeps the new ones for the next.
    fn solve_velocities(&mut self, world: &mut World, time_step: TimeStep) {
        self.velocity_constraints.warm_start(&mut self.velocities);
        self.joints.clear();
        for &id in &self.island.joints {
            self.joints.push(JointConstraint::start(
                world,
                id,
                &self.poses,
                &mut self.velocities,
                time_step,
            ));
        }
        self.iterate(world.profile.velocity_iterations);
        for (turn, (&id, impulses)) in self.island.contacts.iter().zip(&self.impulses).enumerate() {
            if let Some(&later) = self.island.contacts.get(turn + AHEAD) {
                prefetch(world.contact(later));
            }
            for (index, point) in world.contact_mut(id).manifold.points.iter_mut().enumerate() {
                (point.normal_impulse, point.tangent_impulse) =
                    (impulses.normal[index], impulses.tangent[index]);
            }
        }
        for (&id, constraint) in self.island.joints.iter().zip(&self.joints) {
            world.joints[id].state = constraint.state;
        }
    }

    fn iterate(&mut self, iterations: usize) {
        for _ in 0..iterations {
            self.joints
                .iter_mut()
                .for_each(|joint| joint.solve_velocity(&mut self.velocities));
            self.velocity_constraints.solve(&mut self.velocities);
        }
        self.impulses
            .resize(self.island.contacts.len(), Impulses::default());
        let mut done = 0;
        self.velocity_constraints.impulses(|impulses| {
            // They come in the order of solving, and are reported in the island's order.
            self.impulses[self.levels.order[done] as usize] = impulses;
            done += 1;
        });
    }

    /// One pass over the contacts. Returns the least separation that it met.
    fn solve_contact_positions(&mut self, correction: Correction) -> f64 {
        self.position_constraints
            .iter()
            .fold(0.0, |least, constraint| {
                lesser(constraint.solve(&mut self.poses, correction), least)
            })
    }

    /// One pass over the joints. Returns whether all were within their slop.
    #[inline(always)]
    fn solve_joint_positions(&mut self) -> bool {
        if self.joints.is_empty() {
            return true;
        }
        self.joints.iter().fold(true, |all_fit, joint| {
            joint.solve_position(&mut self.poses) & all_fit
        })
    }
}

/// What the constraints of a contact need to know of its A and its B.
struct ContactBodies {
    solver_indices: [u32; 2],
    mobility: [Mobility; 2],
    centers: [Vec2; 2],
    local_centers: [Vec2; 2],
    radii: [f64; 2],
}

impl ContactBodies {
    /// Only the first `movable` bodies will be moved.
    #[inline(always)]
    fn of(world: &World, contact: &Contact, movable: u32) -> Self {
        let (a, b) = (
            &world.bodies[contact.bodies[0]],
            &world.bodies[contact.bodies[1]],
        );
        let mobility = |body: &Body, is_pushed: bool| {
            let own = Mobility {
                inverse_mass: body.inverse_mass,
                inverse_inertia: body.inverse_inertia,
            };
            if is_pushed && body.solver_index < movable {
                own
            } else {
                Mobility::default()
            }
        };
        Self {
            solver_indices: [a.solver_index, b.solver_index],
            mobility: [
                mobility(a, contact.pushes[0]),
                mobility(b, contact.pushes[1]),
            ],
            centers: [a.center(), b.center()],
            local_centers: [a.local_center(), b.local_center()],
            radii: contact.radii,
        }
    }

    #[inline(always)]
    fn add_position_constraints(&self, contact: &Contact, all: &mut Vec<PositionConstraint>) {
        for point in 0..contact.manifold.count() {
            all.push(PositionConstraint::new(&contact.manifold, point, self));
        }
    }
}
