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
        let physics_phases = Phase::NodesToBodies..=Phase::AfterPhysics;
        Timing {
            nodes_are_read: physics_phases.contains(&self.frame.phase),
            awaits_write_back: self.pending.awaits_write_back,
            is_locked: self.frame.world.is_stepping(),
        }
    }

    /// What the rules say of a change that is asked for now.
    pub(super) fn verdict_on(&self, change: WorldChange) -> Verdict {
        change.verdict(self.frame.rules, self.timing())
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
        for work in take(&mut self.sim.pending.queue) {
            self.carry_out(work);
        }
        // As in the engine, work that is queued while the queue runs is lost.
        self.sim.pending.queue.clear();
    }

    fn carry_out(&mut self, work: Work) {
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
