//! Trying something out, in a copy that no run ever sees.

use super::{Detail, Simulation, Watch, transforms::Changes};
use crate::{
    frame::{Action, Actor, Frame},
    scene::Scene,
};

/// What we expect would happen, as against what a run was observed to do. No scripts run in it,
/// but handlers without code do.
#[derive(Clone, Debug)]
pub struct Prediction(Simulation);

impl Prediction {
    /// Starts at frame 0 of a scene.
    pub fn of_scene(scene: &Scene) -> Self {
        Self(Simulation::of(scene, Watch::default()))
    }

    /// Starts from a frame alone, so it comes out the same whether that is live or was read from
    /// a capture. Work that the frame's own run had put off is not done.
    pub fn from_frame(frame: &Frame) -> Self {
        // Physics has not looked at any node before the first step.
        let changes = if frame.number() == 0 {
            Changes::ALL
        } else {
            Changes::ASTRAY
        };
        let mut simulation = Simulation {
            frame: frame.clone(),
            ..Simulation::default()
        };
        simulation.pending.changes = vec![changes; frame.nodes.len()];
        Self(simulation)
    }

    pub fn frame(&self) -> &Frame {
        &self.0.frame
    }

    /// From now on the frame's log gets every callback.
    pub fn log_callbacks(&mut self) {
        self.0.watch.detail = Detail::All;
    }

    /// As the user would.
    pub fn act(&mut self, action: Action) {
        self.0.act(&mut (), action, Actor::User);
    }

    pub fn advance(&mut self) {
        self.0.advance(&mut ());
    }
}
