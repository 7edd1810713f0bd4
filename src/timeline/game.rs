//! The game code that a run has, if any.

use std::sync::Arc;

use crate::{
    scene::Scene,
    script::running::Scripts,
    simulation::{Host, Replay, Simulation, Taped, Watch},
};

pub enum Game {
    None,
    Scripts(Box<Scripts>),
    /// From a saved recording. After its end there is no game code.
    Tape(Arc<[Taped]>),
}

impl Game {
    pub fn load(&mut self, scene: &Scene, watch: Watch) -> Simulation {
        let mut simulation = Simulation::watched(watch);
        match self {
            Self::Tape(tape) => Replay::load(tape, &mut simulation, scene),
            _ => simulation.load(self.host(&mut ()), scene),
        }
        simulation
    }

    pub fn advance(&mut self, simulation: &mut Simulation) {
        match self {
            Self::Tape(tape) => Replay::advance(tape, simulation),
            _ => simulation.advance(self.host(&mut ())),
        }
    }

    pub(super) fn host<'a>(&'a mut self, nobody: &'a mut ()) -> &'a mut dyn Host {
        match self {
            Self::Scripts(scripts) => &mut **scripts,
            _ => nobody,
        }
    }
}
