//! The physics system's settings and clock.

use super::{Actor, SystemChange, running::Running, transforms::in_range};
use crate::{
    geometry::Vec2,
    rules::{PIXELS_PER_METRE, RuleSet, Stepping, Verdict},
    scene::{Scene, limits},
};

const USUAL_FRAME: f64 = 1.0 / 60.0;
const MOST_ITERATIONS: u32 = 1_000;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct System {
    pub gravity: Vec2,
    pub enabled: bool,
    pub auto_simulation: bool,
    pub paused: bool,
    pub fixed_time_step: f64,
    pub max_sub_steps: u32,
    /// None takes exactly one step a frame.
    pub frame_rate: Option<f64>,
    pub screen: Vec2,
    /// Seconds that physics has still to make up. Above one step, it is falling behind.
    pub accumulator: f64,
    /// How long this frame lasts, in seconds.
    pub dt: f64,
    /// Seconds since the load, to the end of this frame.
    pub time: f64,
    long_frame: Option<f64>,
    is_long_frame: bool,
}

impl System {
    pub(super) fn of(scene: &Scene) -> Self {
        let settings = &scene.settings;
        Self {
            gravity: settings.gravity.unwrap_or(scene.rules.default_gravity()),
            enabled: true,
            auto_simulation: settings.auto_simulation,
            fixed_time_step: settings.fixed_time_step,
            max_sub_steps: settings.max_sub_steps,
            frame_rate: settings.frame_rate,
            screen: settings.screen,
            ..Self::default()
        }
    }

    /// In seconds.
    pub fn usual_frame(&self) -> f64 {
        self.frame_rate.map_or(USUAL_FRAME, f64::recip)
    }

    pub(super) fn begin_frame(&mut self) {
        self.is_long_frame = self.long_frame.is_some();
        self.dt = self.long_frame.take().unwrap_or(self.usual_frame());
        self.time += self.dt;
    }

    /// How many steps this frame takes, and of what length.
    pub(super) fn take_steps(&mut self, rules: RuleSet) -> (u32, f64) {
        if rules.stepping == Stepping::DividedFrame {
            let steps = self.max_sub_steps.max(1);
            return (steps, self.dt / f64::from(steps));
        }
        let sure_steps = u32::from(self.frame_rate.is_none());
        self.accumulator += match self.frame_rate {
            Some(_) => self.dt,
            None if self.is_long_frame => (self.dt - USUAL_FRAME).max(0.0),
            None => 0.0,
        };
        let mut steps = sure_steps;
        while steps < self.max_sub_steps && self.accumulator > self.fixed_time_step {
            self.accumulator -= self.fixed_time_step;
            steps += 1;
        }
        (steps, self.fixed_time_step)
    }
}

impl SystemChange {
    fn is_in_range(&self) -> bool {
        match *self {
            Self::Gravity(gravity) => in_range(gravity.to_array()),
            Self::FixedTimeStep(number) | Self::LongFrame(number) | Self::FrameRate(Some(number)) => {
                number > 0.0 && in_range([number, number.recip()])
            }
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
        let system = &mut self.sim.system;
        match change {
            _ if !change.is_in_range() => return Verdict::OutOfRange,
            SystemChange::Gravity(gravity) => {
                (system.gravity, self.sim.world.gravity) = (gravity, gravity / PIXELS_PER_METRE);
            }
            SystemChange::Matrix(matrix) => {
                self.sim.matrix = matrix;
                if *actor != Actor::User {
                    return if self.sim.has_fixtures() { Verdict::NeedsApply } else { Verdict::Applied };
                }
                self.follow_matrix();
            }
            SystemChange::MatrixCells { cells, to } => self.edit_matrix(&cells, &to),
            SystemChange::Handlers(handlers) => self.sim.handlers.on_system = handlers.into(),
            SystemChange::Enabled(on) => system.enabled = on,
            SystemChange::AutoSimulation(on) => system.auto_simulation = on,
            SystemChange::FixedTimeStep(step) => system.fixed_time_step = step,
            SystemChange::MaxSubSteps(steps) => system.max_sub_steps = steps,
            SystemChange::Iterations { velocity, position } => {
                self.sim.world.set_iterations(velocity as usize, position as usize);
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
