//! Changing the physics system's settings, and stepping it by hand.

use std::sync::Arc;

use super::{in_range, running::Running};
use crate::{
    frame::{Actor, SystemChange},
    rules::{Matrix, PIXELS_PER_METRE, Verdict, WorldChange},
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
        if !change.is_in_range() {
            return Verdict::OutOfRange;
        }
        let frame = &mut self.sim.frame;
        let system = &mut frame.system;
        match change {
            SystemChange::Gravity(gravity) => {
                system.gravity = gravity;
                frame.world.gravity = gravity / PIXELS_PER_METRE;
            }
            SystemChange::Matrix(matrix) => return self.set_matrix(matrix, actor),
            SystemChange::MatrixCells { cells, to } => self.sim.edit_matrix(&cells, &to),
            SystemChange::Handlers(handlers) => frame.handlers.on_system = handlers.into(),
            SystemChange::Enabled(on) => system.enabled = on,
            SystemChange::AutoSimulation(on) => system.auto_simulation = on,
            SystemChange::FixedTimeStep(step) => system.fixed_time_step = step,
            SystemChange::MaxSubSteps(steps) => system.max_sub_steps = steps,
            SystemChange::Iterations { velocity, position } => {
                let world = &mut frame.world;
                world.set_iterations(velocity as usize, position as usize);
            }
            SystemChange::ResetAccumulator(time) => system.accumulator = time,
            SystemChange::FrameRate(rate) => system.frame_rate = rate,
            SystemChange::LongFrame(seconds) => system.long_frame = Some(seconds),
            SystemChange::Paused(paused) => system.paused = paused,
            SystemChange::NodesToBodies => return self.by_hand(Self::nodes_to_bodies),
            SystemChange::Step(dt) => {
                return self.by_hand(|running| {
                    running.step(dt);
                    if !running.sim.pending.unfinished.is_locked {
                        running.run_queue();
                    }
                });
            }
            SystemChange::BodiesToNodes => {
                return self.by_hand(|running| running.sim.bodies_to_nodes());
            }
        }
        Verdict::Applied
    }

    /// The user's holds at once. A script's leaves the fixtures that are built as they are.
    fn set_matrix(&mut self, matrix: Arc<Matrix>, actor: &Actor) -> Verdict {
        self.sim.frame.matrix = matrix;
        if *actor == Actor::User {
            self.follow_matrix();
            return Verdict::Applied;
        }
        let frame = &self.sim.frame;
        let is_stale = frame.colliders().any(|id| {
            frame.filter_of(id).mask != frame.fresh_filter(id).mask
                && !self.sim.will_rebuild(frame.component(id).node)
        });
        self.sim.verdict_on(WorldChange::ChangeSetting { is_stale })
    }

    /// Does a part of a step, unless one is under way.
    fn by_hand(&mut self, part: impl FnOnce(&mut Self)) -> Verdict {
        let verdict = self.sim.verdict_on(WorldChange::DriveWorld);
        if verdict == Verdict::Applied {
            part(self);
        }
        verdict
    }
}
