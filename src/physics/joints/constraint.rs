//! A joint of any kind, made ready for one step of the solver.

use glam::DVec3;

use super::{
    JointDef, JointKind, hinge::Hinge, limits::Stop, pull::Pull, rows::Ends, slider::Slider,
    tether::Tether, weld::Weld, wheel::Wheel,
};
use crate::{
    geometry::{Rotation, Vec2},
    physics::{
        JointId, World,
        solver::{Mobility, Motion, Pose, Tick},
    },
};

/// What a joint carries from one step to the next.
#[derive(Clone, Copy, Debug, Default)]
pub struct Memory {
    /// Along each of its rows.
    pub impulses: DVec3,
    pub motor_impulse: f64,
    pub stop: Stop,
}

/// What a joint is given at the start of a step. It applies its remembered impulses to
/// `velocities`.
pub(super) struct Start<'a> {
    pub ends: &'a Ends,
    pub poses: &'a [Pose; 2],
    pub velocities: &'a mut [Motion; 2],
    pub memory: &'a mut Memory,
    pub dt: f64,
}

#[derive(Debug)]
enum Prepared {
    Tether(Tether),
    Hinge(Hinge),
    Slider(Slider),
    Wheel(Wheel),
    Weld(Weld),
    Pull(Pull),
}

#[derive(Debug)]
pub struct JointConstraint {
    pub memory: Memory,
    /// A mouse joint has no A: it pulls towards a fixed point.
    seat_a: Option<usize>,
    seat_b: usize,
    ends: Ends,
    prepared: Prepared,
}

impl JointConstraint {
    pub(in crate::physics) fn start(
        world: &World,
        id: JointId,
        poses: &[Pose],
        velocities: &mut [Motion],
        tick: Tick,
    ) -> Self {
        let (def, mut memory) = (&world.joints[id].def, world.joints[id].memory);
        memory.impulses *= tick.warmth;
        memory.motor_impulse *= tick.warmth;
        let mut ends = ends_of(world, def);
        let (seat_a, seat_b) = (
            world.bodies[def.body_a].seat as usize,
            world.bodies[def.body_b].seat as usize,
        );
        let (mut seat_a, mut poses) = (Some(seat_a), [poses[seat_a], poses[seat_b]]);
        if let JointKind::Mouse { target, .. } = def.kind {
            (seat_a, ends.mobility[0], ends.anchors[0]) = (None, Mobility::default(), Vec2::ZERO);
            poses[0] = Pose {
                center: target,
                angle: 0.0,
                rotation: Rotation::IDENTITY,
            };
        }
        let prepared = with_velocities(velocities, seat_a, seat_b, |velocities| {
            prepare(
                def.kind,
                Start {
                    ends: &ends,
                    poses: &poses,
                    velocities,
                    memory: &mut memory,
                    dt: tick.dt,
                },
            )
        });
        Self {
            memory,
            seat_a,
            seat_b,
            ends,
            prepared,
        }
    }

    pub(in crate::physics) fn solve_velocity(&mut self, velocities: &mut [Motion]) {
        let Self {
            memory,
            ends,
            prepared,
            ..
        } = self;
        with_velocities(
            velocities,
            self.seat_a,
            self.seat_b,
            |pair| match prepared {
                Prepared::Tether(tether) => tether.solve_velocity(ends, memory, pair),
                Prepared::Hinge(Hinge { guide, .. }) | Prepared::Slider(Slider { guide, .. }) => {
                    guide.solve_velocity(ends, memory, pair);
                }
                Prepared::Wheel(wheel) => wheel.solve_velocity(ends, memory, pair),
                Prepared::Weld(weld) => weld.solve_velocity(ends, memory, pair),
                Prepared::Pull(pull) => pull.solve_velocity(ends, memory, pair),
            },
        );
    }

    /// Returns whether the joint was already within its slop.
    pub(in crate::physics) fn solve_position(&self, poses: &mut [Pose]) -> bool {
        let Some(seat_a) = self.seat_a else {
            return true;
        };
        let mut pair = [poses[seat_a], poses[self.seat_b]];
        let fits = match &self.prepared {
            Prepared::Tether(tether) => tether.solve_position(&self.ends, &mut pair),
            Prepared::Hinge(hinge) => hinge.solve_position(&self.ends, self.memory.stop, &mut pair),
            Prepared::Slider(slider) => slider.solve_position(&self.ends, &mut pair),
            Prepared::Wheel(wheel) => wheel.solve_position(&self.ends, &mut pair),
            Prepared::Weld(weld) => weld.solve_position(&self.ends, &mut pair),
            Prepared::Pull(_) => true,
        };
        [poses[seat_a], poses[self.seat_b]] = pair;
        fits
    }
}

fn ends_of(world: &World, def: &JointDef) -> Ends {
    let [a, b] = [def.body_a, def.body_b].map(|body| &world.bodies[body]);
    let (anchor_a, anchor_b) = match def.kind {
        JointKind::Relative { linear_offset, .. } => (linear_offset, Vec2::ZERO),
        _ => (def.anchor_a, def.anchor_b),
    };
    Ends {
        mobility: [a, b].map(|body| Mobility {
            inverse_mass: body.inverse_mass,
            inverse_inertia: body.inverse_inertia,
        }),
        anchors: [anchor_a - a.local_center(), anchor_b - b.local_center()],
        slop: world.profile.slop,
    }
}

fn prepare(kind: JointKind, start: Start) -> Prepared {
    match kind {
        JointKind::Rope { max_length } => Prepared::Tether(Tether::rope(start, max_length)),
        JointKind::Spring {
            length,
            frequency,
            damping_ratio,
        } => Prepared::Tether(Tether::spring(start, length, frequency, damping_ratio)),
        JointKind::Hinge { limit, motor } => Prepared::Hinge(Hinge::new(start, limit, motor)),
        JointKind::Slider { axis, limit, motor } => {
            Prepared::Slider(Slider::new(start, axis, limit, motor))
        }
        JointKind::Wheel {
            axis,
            frequency,
            damping_ratio,
            motor,
        } => Prepared::Wheel(Wheel::new(start, axis, frequency, damping_ratio, motor)),
        JointKind::Weld {
            frequency,
            damping_ratio,
        } => Prepared::Weld(Weld::new(start, frequency, damping_ratio)),
        JointKind::Relative {
            angular_offset,
            max_force,
            max_torque,
            correction_factor,
            ..
        } => Prepared::Pull(Pull::relative(
            start,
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
        } => Prepared::Pull(Pull::mouse(start, max_force, frequency, damping_ratio)),
    }
}

fn with_velocities<T>(
    all: &mut [Motion],
    a: Option<usize>,
    b: usize,
    work: impl FnOnce(&mut [Motion; 2]) -> T,
) -> T {
    let mut pair = [a.map_or(Motion::ZERO, |seat| all[seat]), all[b]];
    let result = work(&mut pair);
    if let Some(seat) = a {
        all[seat] = pair[0];
    }
    all[b] = pair[1];
    result
}
