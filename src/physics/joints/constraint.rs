//! A joint of any kind, made ready for one step of the solver.

use glam::DVec3;

use super::{
    JointDef, JointKind, distance::DistanceJoint, hinge::Hinge, limits::LimitState,
    rows::JointBodies, slider::Slider, target::TargetJoint, weld::Weld, wheel::Wheel,
};
use crate::{
    geometry::{Rotation, Vec2},
    physics::{
        JointId, World,
        solver::{Mobility, Motion, Pose, TimeStep},
    },
};

/// What a joint carries from one step to the next, for warm starting.
#[derive(Clone, Copy, Debug, Default)]
pub struct JointState {
    /// The accumulated impulse along each of its rows.
    pub impulses: DVec3,
    pub motor_impulse: f64,
    pub limit_state: LimitState,
}

/// What a joint is given at the start of a step. It warm starts by applying the impulses in `state`
/// to `velocities`.
pub(super) struct JointSetup<'a> {
    pub bodies: &'a JointBodies,
    pub poses: &'a [Pose; 2],
    pub velocities: &'a mut [Motion; 2],
    pub state: &'a mut JointState,
    pub dt: f64,
}

#[derive(Debug)]
enum Prepared {
    DistanceJoint(DistanceJoint),
    Hinge(Hinge),
    Slider(Slider),
    Wheel(Wheel),
    Weld(Weld),
    TargetJoint(TargetJoint),
}

#[derive(Debug)]
pub struct JointConstraint {
    pub state: JointState,
    /// A mouse joint has no A: it pulls towards a fixed point.
    index_a: Option<usize>,
    index_b: usize,
    bodies: JointBodies,
    prepared: Prepared,
}

impl JointConstraint {
    pub(in crate::physics) fn start(
        world: &World,
        id: JointId,
        poses: &[Pose],
        velocities: &mut [Motion],
        time_step: TimeStep,
    ) -> Self {
        let (def, mut state) = (&world.joints[id].def, world.joints[id].state);
        state.impulses *= time_step.warm_start_ratio;
        state.motor_impulse *= time_step.warm_start_ratio;
        let mut bodies = bodies_of(world, def);
        let (index_a, index_b) = (
            world.bodies[def.body_a].solver_index as usize,
            world.bodies[def.body_b].solver_index as usize,
        );
        let (mut index_a, mut poses) = (Some(index_a), [poses[index_a], poses[index_b]]);
        // An immovable body at the target stands in for A.
        if let JointKind::Mouse { target, .. } = def.kind {
            (index_a, bodies.mobility[0], bodies.local_anchors[0]) =
                (None, Mobility::default(), Vec2::ZERO);
            poses[0] = Pose {
                center: target,
                angle: 0.0,
                rotation: Rotation::IDENTITY,
            };
        }
        let prepared = with_velocities(velocities, index_a, index_b, |velocities| {
            prepare(
                def.kind,
                JointSetup {
                    bodies: &bodies,
                    poses: &poses,
                    velocities,
                    state: &mut state,
                    dt: time_step.dt,
                },
            )
        });
        Self {
            state,
            index_a,
            index_b,
            bodies,
            prepared,
        }
    }

    pub(in crate::physics) fn solve_velocity(&mut self, velocities: &mut [Motion]) {
        let Self {
            state,
            bodies,
            prepared,
            ..
        } = self;
        with_velocities(
            velocities,
            self.index_a,
            self.index_b,
            |pair| match prepared {
                Prepared::DistanceJoint(distance) => distance.solve_velocity(bodies, state, pair),
                Prepared::Hinge(Hinge { block, .. }) | Prepared::Slider(Slider { block, .. }) => {
                    block.solve_velocity(bodies, state, pair);
                }
                Prepared::Wheel(wheel) => wheel.solve_velocity(bodies, state, pair),
                Prepared::Weld(weld) => weld.solve_velocity(bodies, state, pair),
                Prepared::TargetJoint(target) => target.solve_velocity(bodies, state, pair),
            },
        );
    }

    /// Returns whether the joint was already within its slop.
    pub(in crate::physics) fn solve_position(&self, poses: &mut [Pose]) -> bool {
        let Some(index_a) = self.index_a else {
            return true;
        };
        let mut pair = [poses[index_a], poses[self.index_b]];
        let fits = match &self.prepared {
            Prepared::DistanceJoint(distance) => distance.solve_position(&self.bodies, &mut pair),
            Prepared::Hinge(hinge) => {
                hinge.solve_position(&self.bodies, self.state.limit_state, &mut pair)
            }
            Prepared::Slider(slider) => slider.solve_position(&self.bodies, &mut pair),
            Prepared::Wheel(wheel) => wheel.solve_position(&self.bodies, &mut pair),
            Prepared::Weld(weld) => weld.solve_position(&self.bodies, &mut pair),
            Prepared::TargetJoint(_) => true,
        };
        [poses[index_a], poses[self.index_b]] = pair;
        fits
    }
}

fn bodies_of(world: &World, def: &JointDef) -> JointBodies {
    let [a, b] = [def.body_a, def.body_b].map(|body| &world.bodies[body]);
    let (anchor_a, anchor_b) = match def.kind {
        JointKind::Relative { linear_offset, .. } => (linear_offset, Vec2::ZERO),
        _ => (def.anchor_a, def.anchor_b),
    };
    JointBodies {
        mobility: [a, b].map(|body| Mobility {
            inverse_mass: body.inverse_mass,
            inverse_inertia: body.inverse_inertia,
        }),
        local_anchors: [anchor_a - a.local_center(), anchor_b - b.local_center()],
        slop: world.profile.slop,
    }
}

fn prepare(kind: JointKind, setup: JointSetup) -> Prepared {
    match kind {
        JointKind::Rope { max_length } => {
            Prepared::DistanceJoint(DistanceJoint::rope(setup, max_length))
        }
        JointKind::Spring {
            length,
            frequency,
            damping_ratio,
        } => Prepared::DistanceJoint(DistanceJoint::spring(
            setup,
            length,
            frequency,
            damping_ratio,
        )),
        JointKind::Hinge { limit, motor } => Prepared::Hinge(Hinge::new(setup, limit, motor)),
        JointKind::Slider { axis, limit, motor } => {
            Prepared::Slider(Slider::new(setup, axis, limit, motor))
        }
        JointKind::Wheel {
            axis,
            frequency,
            damping_ratio,
            motor,
        } => Prepared::Wheel(Wheel::new(setup, axis, frequency, damping_ratio, motor)),
        JointKind::Weld {
            frequency,
            damping_ratio,
        } => Prepared::Weld(Weld::new(setup, frequency, damping_ratio)),
        JointKind::Relative {
            angular_offset,
            max_force,
            max_torque,
            correction_factor,
            ..
        } => Prepared::TargetJoint(TargetJoint::relative(
            setup,
            angular_offset,
            max_force,
            max_torque,
            correction_factor,
        )),
        JointKind::Mouse {
            max_force,
            frequency,
            damping_ratio,
            ..
        } => Prepared::TargetJoint(TargetJoint::mouse(
            setup,
            max_force,
            frequency,
            damping_ratio,
        )),
    }
}

fn with_velocities<T>(
    all: &mut [Motion],
    a: Option<usize>,
    b: usize,
    work: impl FnOnce(&mut [Motion; 2]) -> T,
) -> T {
    let mut pair = [a.map_or(Motion::ZERO, |index| all[index]), all[b]];
    let result = work(&mut pair);
    if let Some(index) = a {
        all[index] = pair[0];
    }
    all[b] = pair[1];
    result
}
