//! Changes to the world that can't be made during a step: when they wait, and doing them later.

use std::mem::take;

use super::{Simulation, running::Running};
use crate::{
    frame::{ComponentId, EndReason, Phase},
    rules::{Timing, Verdict, WorldChange},
};

/// Work on the world that may have to wait for the end of a step.
#[derive(Clone, Copy, Debug)]
pub(super) enum Work {
    CreateBody(ComponentId),
    SwitchBody {
        id: ComponentId,
        on: bool,
        reason: EndReason,
    },
    BuildCollider(ComponentId),
    RemoveCollider(ComponentId, EndReason),
    BuildJoint(ComponentId),
    RemoveJoint(ComponentId),
}

impl Simulation {
    pub(super) fn timing(&self) -> Timing {
        let now = self.timing_of_this_frame();
        let unfinished = self.pending.unfinished;
        Timing {
            nodes_are_read: now.nodes_are_read || unfinished.awaits_write_back,
            awaits_write_back: now.awaits_write_back || unfinished.awaits_write_back,
            is_locked: now.is_locked || unfinished.is_locked,
        }
    }

    fn timing_of_this_frame(&self) -> Timing {
        let physics_phases = Phase::NodesToBodies..=Phase::AfterPhysics;
        Timing {
            nodes_are_read: physics_phases.contains(&self.frame.phase),
            awaits_write_back: self.pending.awaits_write_back,
            is_locked: self.frame.world.is_stepping(),
        }
    }

    /// What the rules say of a change that is asked for now.
    pub(super) fn verdict_on(&self, change: WorldChange) -> Verdict {
        // A step is what unlocks a world that an exception has left locked.
        let timing = match change {
            WorldChange::DriveWorld => self.timing_of_this_frame(),
            _ => self.timing(),
        };
        change.verdict(self.frame.rules, timing)
    }
}

impl Running<'_> {
    /// Does the work, queues it or drops it, as the rules say.
    pub fn request(&mut self, work: Work) -> Verdict {
        let change = match work {
            Work::SwitchBody { id, .. } => WorldChange::SwitchBody {
                is_created: self.sim.frame.body_id(id).is_some(),
            },
            _ => WorldChange::AddOrRemove,
        };
        let verdict = self.sim.verdict_on(change);
        match verdict {
            Verdict::Applied => self.carry_out(work),
            Verdict::AfterStep => self.sim.pending.queue.push(work),
            _ => {}
        }
        verdict
    }

    pub fn run_queue(&mut self) {
        let was_abandoned = self.sim.is_frame_abandoned();
        let mut queue = take(&mut self.sim.pending.queue).into_iter();
        while let Some(work) = queue.next() {
            self.carry_out(work);
            // An END callback has thrown, and the rest waits for the next frame.
            if self.sim.is_frame_abandoned() && !was_abandoned {
                self.sim.pending.queue.splice(..0, queue);
                return;
            }
        }
        // As in the engine, work that is queued while the queue runs is lost.
        self.sim.pending.queue.clear();
    }

    fn carry_out(&mut self, work: Work) {
        // Work that an abandoned frame has left can outlive its component.
        let is_gone = |id: ComponentId| self.sim.frame.components[id].is_destroyed;
        if self.sim.pending.unfinished.awaits_write_back
            && matches!(work, Work::CreateBody(id) | Work::BuildCollider(id) | Work::BuildJoint(id) if is_gone(id))
        {
            return;
        }
        match work {
            Work::CreateBody(id) => self.sim.create_body(id),
            Work::SwitchBody { id, on, reason } => self.set_body_enabled(id, on, reason),
            Work::BuildCollider(id) => self.sim.build_collider(id),
            Work::RemoveCollider(id, reason) => self.remove_collider(id, reason),
            Work::BuildJoint(id) => self.sim.build_joint(id),
            Work::RemoveJoint(id) => self.sim.remove_joint(id),
        }
    }
}
