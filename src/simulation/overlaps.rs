//! Stepping Creator's builtin back end, and reporting the overlaps that it finds.

use super::running::Running;
use crate::{
    frame::{CallbackEntry, ComponentId, ContactMaterial, EndReason, Phase, Touch},
    geometry::WorldManifold,
    rules::{Callback, Verdict},
};

impl Running<'_> {
    pub fn switch_overlaps(
        &mut self,
        collider: ComponentId,
        on: bool,
        reason: EndReason,
    ) -> Verdict {
        if on {
            let (node, filter) = (
                self.sim.frame.components[collider].node,
                self.sim.frame.fresh_filter(collider),
            );
            self.sim.frame.overlaps.add(collider, node, filter);
        } else {
            for touch in self.sim.frame.overlaps.remove(collider) {
                self.report_overlap(touch, Some(reason));
            }
        }
        Verdict::Applied
    }

    pub fn step_overlaps(&mut self) {
        self.sim.frame.place_overlaps();
        let outer = std::mem::replace(&mut self.sim.frame.phase, Phase::Collide);
        for (touch, end) in self.sim.frame.overlaps.update() {
            self.report_overlap(touch, end);
        }
        self.sim.frame.phase = outer;
    }

    fn report_overlap(&mut self, touch: Touch, end: Option<EndReason>) {
        self.sim.dispatch.callbacks_fired += 1;
        let entry = CallbackEntry {
            number: self.sim.dispatch.callbacks_fired,
            callback: if end.is_some() {
                Callback::End
            } else {
                Callback::Begin
            },
            phase: self.sim.frame.phase,
            sub_step: self.sim.frame.sub_step,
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
