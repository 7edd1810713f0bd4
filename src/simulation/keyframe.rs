//! A state that is kept to replay from.

use std::mem::take;

use super::Simulation;
use crate::physics::PackedMotion;

pub struct Keyframe {
    /// It can't run while its motion is packed.
    rest: Simulation,
    motion: Option<PackedMotion>,
    bytes: usize,
}

impl Keyframe {
    /// Without the frame's log, which replay gives again, unless it is the first. Packing takes time and saves room.
    pub fn of(simulation: &mut Simulation, packs: bool) -> Self {
        let kept = (take(&mut simulation.log), simulation.take_taped(), simulation.snapshot.take());
        let mut rest = simulation.clone();
        if simulation.frame == 0 {
            rest.log = kept.0.clone();
        }
        (simulation.log, simulation.taped, simulation.snapshot) = kept;
        rest.watch.taping = false;
        let motion = packs.then(|| PackedMotion::take_from(&mut rest.world));
        Self { bytes: rest.bytes_of_its_own() + motion.as_ref().map_or(0, PackedMotion::bytes), rest, motion }
    }

    pub fn frame(&self) -> u32 {
        self.rest.frame
    }

    /// What it adds to the keyframe before it.
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    pub fn restore(&self) -> Simulation {
        let mut simulation = self.rest.clone();
        self.motion.iter().for_each(|motion| motion.put_back(&mut simulation.world));
        simulation
    }
}
