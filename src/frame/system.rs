//! The physics system's settings and clock.

use crate::{
    geometry::Vec2,
    rules::{RuleSet, Stepping},
    scene::Scene,
};

/// In seconds, for a scene that has no frame rate.
const USUAL_FRAME: f64 = 1.0 / 60.0;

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
    /// The length that the next frame has been given, in seconds.
    pub long_frame: Option<f64>,
    /// This frame was given such a length.
    pub is_long_frame: bool,
}

impl System {
    pub fn of(scene: &Scene) -> Self {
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

    pub fn begin_frame(&mut self) {
        self.is_long_frame = self.long_frame.is_some();
        self.dt = self.long_frame.take().unwrap_or(self.usual_frame());
        self.time += self.dt;
    }

    /// The engine takes a step's time from the accumulator only once that step has returned.
    pub fn give_back_steps(&mut self, steps: u32) {
        if self.frame_rate.is_some() {
            self.accumulator += f64::from(steps) * self.fixed_time_step;
        }
    }

    /// How many steps this frame takes, and of what length.
    pub fn take_steps(&mut self, rules: RuleSet) -> (u32, f64) {
        if rules.stepping == Stepping::DividedFrame {
            let steps = self.max_sub_steps.max(1);
            return (steps, self.dt / f64::from(steps));
        }
        let mut steps = 0;
        if self.frame_rate.is_some() {
            self.accumulator += self.dt;
        } else {
            // Each frame takes one step for sure, so only a long frame's excess is to be made up.
            steps = 1;
            if self.is_long_frame {
                self.accumulator += (self.dt - USUAL_FRAME).max(0.0);
            }
        }
        while steps < self.max_sub_steps && self.accumulator > self.fixed_time_step {
            self.accumulator -= self.fixed_time_step;
            steps += 1;
        }
        (steps, self.fixed_time_step)
    }
}
