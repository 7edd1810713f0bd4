//! Stepping Creator's builtin back end, and reporting the overlaps that it finds.

use super::running::Running;
use crate::{
    frame::{CallbackEntry, ComponentId, ContactMaterial, EndReason, Phase, Touch},
    geometry::WorldManifold,
    rules::Callback,
};

impl Running<'_> {
    pub fn add_to_overlaps(&mut self, collider: ComponentId) {
        let frame = &mut self.sim.frame;
        let node = frame.components[collider].node;
        let filter = frame.fresh_filter(collider);
        frame.overlaps.add(collider, node, filter);
    }

    /// Its overlaps end at once, for this reason.
    pub fn remove_from_overlaps(&mut self, collider: ComponentId, reason: EndReason) {
        for touch in self.sim.frame.overlaps.remove(collider) {
            self.report_overlap(touch, Some(reason));
        }
    }

    pub fn step_overlaps(&mut self) {
        let frame = &mut self.sim.frame;
        frame.place_overlaps();
        let outer_phase = frame.phase;
        frame.phase = Phase::Collide;
        match frame.overlaps.update() {
            Ok(changes) => {
                for (touch, end) in changes {
                    self.report_overlap(touch, end);
                }
            }
            Err((how, collider)) => self.sim.halt_for_crowd(how, collider),
        }
        self.sim.frame.phase = outer_phase;
    }

    /// An END if there is a reason for one, and otherwise a BEGIN.
    fn report_overlap(&mut self, touch: Touch, end: Option<EndReason>) {
        let sim = &mut *self.sim;
        sim.dispatch.callbacks_fired += 1;
        sim.count_heard_callback(|_| touch.colliders[0]);
        let callback = match end {
            Some(_) => Callback::End,
            None => Callback::Begin,
        };
        let entry = CallbackEntry {
            number: sim.dispatch.callbacks_fired,
            callback,
            phase: sim.frame.phase,
            sub_step: sim.frame.sub_step,
            serial: touch.serial,
            colliders: touch.colliders,
            pieces: [0; 2],
            audience: Ok([true; 2]),
            sensor: false,
            manifold: WorldManifold::default(),
            material: ContactMaterial::default(),
            impulses: None,
            end,
        };
        self.emit(entry, None);
    }
}
