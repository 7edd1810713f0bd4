//! The game code that a run has, if any.

use std::sync::Arc;

use crate::{
    frame::{Action, Actor, Frame},
    scene::Scene,
    script::running::{ChangedField, Scripts},
    simulation::{Replay, Simulation, Taped, Watch},
};

pub enum Game {
    None,
    Scripts(Box<Scripts>),
    /// From a saved recording. After its end there is no game code.
    Tape(Arc<[Taped]>),
}

impl Game {
    /// Runs frame 0.
    pub fn load(&mut self, scene: &Scene, watch: Watch) -> Simulation {
        let mut simulation = Simulation::watched(watch);
        match self {
            Self::None => simulation.load(&mut (), scene),
            Self::Scripts(scripts) => {
                // Only a run that is recorded has any use for the values of fields.
                if watch.taping {
                    scripts.watch_fields();
                }
                simulation.load(&mut **scripts, scene);
            }
            Self::Tape(tape) => Replay::load(tape, &mut simulation, scene),
        }
        simulation
    }

    pub fn advance(&mut self, simulation: &mut Simulation) {
        match self {
            Self::None => simulation.advance(&mut ()),
            Self::Scripts(scripts) => simulation.advance(&mut **scripts),
            Self::Tape(tape) => Replay::advance(tape, simulation),
        }
    }

    /// Since the last call. `frame` is the newest one.
    pub fn take_changed_fields(&mut self, frame: &Frame) -> Vec<ChangedField> {
        match self {
            Self::Scripts(scripts) => scripts.take_changed_fields(frame),
            Self::None | Self::Tape(_) => Vec::new(),
        }
    }

    /// Scripts hear of whatever the action causes.
    pub(super) fn act(&mut self, simulation: &mut Simulation, action: Action, actor: Actor) {
        match self {
            Self::Scripts(scripts) => simulation.act(&mut **scripts, action, actor),
            Self::None | Self::Tape(_) => simulation.act(&mut (), action, actor),
        };
    }
}
