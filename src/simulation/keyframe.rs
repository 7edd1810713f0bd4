//! A state that is kept to replay from.

use std::mem::take;

use super::Simulation;
use crate::physics::PackedMotion;

pub struct Keyframe {
    /// All but the packed motion. It can't run until that is put back.
    rest: Simulation,
    motion: Option<PackedMotion>,
    bytes: usize,
}

impl Keyframe {
    /// Without the frame's log, which replay gives again, unless it is the first. Packing takes
    /// time and saves room.
    pub fn of(simulation: &mut Simulation, packs: bool) -> Self {
        // These are lifted out for a moment, so that the clone does not copy them.
        let log = take(&mut simulation.frame.log);
        let observed = take(&mut simulation.observed);
        let mut rest = simulation.clone();
        if simulation.frame.number == 0 {
            rest.frame.log = log.clone();
        }
        simulation.frame.log = log;
        simulation.observed = observed;

        rest.watch.taping = false;
        let mut motion = None;
        if packs {
            motion = Some(PackedMotion::take_from(&mut rest.frame.world));
        }
        let bytes = size_of::<Simulation>()
            + rest.pending.changes.len()
            + rest.frame.bytes_of_its_own()
            + motion.as_ref().map_or(0, PackedMotion::bytes);
        Self {
            rest,
            motion,
            bytes,
        }
    }

    pub fn number(&self) -> u32 {
        self.rest.frame.number
    }

    /// What it adds to the keyframe before it.
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    pub fn restore(&self) -> Simulation {
        let mut simulation = self.rest.clone();
        if let Some(motion) = &self.motion {
            motion.put_back(&mut simulation.frame.world);
        }
        simulation
    }
}
