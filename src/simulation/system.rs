//! The physics system's settings and clock.

use super::{running::Running, transforms::in_range};
use crate::{
    frame::{Actor, SystemChange},
    rules::{PIXELS_PER_METRE, Verdict},
    scene::limits,
};

const MOST_ITERATIONS: u32 = 1_000;

impl SystemChange {
    fn is_in_range(&self) -> bool {
        match *self {
            Self::Gravity(gravity) => in_range(gravity.to_array()),
            Self::FixedTimeStep(number)
            | Self::LongFrame(number)
            | Self::FrameRate(Some(number)) => number > 0.0 && in_range([number, number.recip()]),
            Self::ResetAccumulator(number) | Self::Step(number) => in_range([number]),
            Self::MaxSubSteps(steps) => steps <= limits::SUB_STEPS,
            Self::Iterations { velocity, position } => velocity.max(position) <= MOST_ITERATIONS,
            _ => true,
        }
    }
}

impl Running<'_> {
    pub fn change_system(&mut self, change: SystemChange, actor: &Actor) -> Verdict {
        let is_locked = self.sim.must_wait();
        let system = &mut self.sim.frame.system;
        match change {
            _ if !change.is_in_range() => return Verdict::OutOfRange,
            SystemChange::Gravity(gravity) => {
                (system.gravity, self.sim.frame.world.gravity) =
                    (gravity, gravity / PIXELS_PER_METRE);
            }
            SystemChange::Matrix(matrix) => {
                self.sim.frame.matrix = matrix;
                if *actor != Actor::User {
                    return if self.sim.frame.has_fixtures() {
                        Verdict::NeedsApply
                    } else {
                        Verdict::Applied
                    };
                }
                self.follow_matrix();
            }
            SystemChange::MatrixCells { cells, to } => self.edit_matrix(&cells, &to),
            SystemChange::Handlers(handlers) => self.sim.frame.handlers.on_system = handlers.into(),
            SystemChange::Enabled(on) => system.enabled = on,
            SystemChange::AutoSimulation(on) => system.auto_simulation = on,
            SystemChange::FixedTimeStep(step) => system.fixed_time_step = step,
            SystemChange::MaxSubSteps(steps) => system.max_sub_steps = steps,
            SystemChange::Iterations { velocity, position } => {
                self.sim
                    .frame
                    .world
                    .set_iterations(velocity as usize, position as usize);
            }
            SystemChange::ResetAccumulator(time) => system.accumulator = time,
            SystemChange::FrameRate(rate) => system.frame_rate = rate,
            SystemChange::LongFrame(seconds) => system.long_frame = Some(seconds),
            SystemChange::Paused(paused) => system.paused = paused,
            _ if is_locked => return Verdict::WorldLocked,
            SystemChange::NodesToBodies => self.nodes_to_bodies(),
            SystemChange::Step(dt) => {
                self.step(dt);
                self.run_queue();
            }
            SystemChange::BodiesToNodes => self.sim.bodies_to_nodes(),
        }
        Verdict::Applied
    }
}
