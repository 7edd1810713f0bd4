//! An exception that leaves a contact callback. Nothing in the engine catches it, so it ends the
//! callback, the step and the frame, and the flags that they had set stay set.
//!
//! Scripts say that one has with a remark, [`Remark::STEP_ABANDONED`], which the tape holds like
//! any other. So a replay abandons the same steps, and a tape without it abandons none.

use std::mem::take;

use super::{Simulation, life_cycle::Doomed, running::Running};
use crate::{
    frame::{Actor, CallbackEntry, Remark},
    rules::{Listener, WorldChange},
};

// What the engine's exceptions say, which like those of scripts is not translated.
const NO_BODY: &str = "TypeError: cannot read property 'enabledContactListener' of null";
const STILL_LOCKED: &str = "Error: the physics world is locked during a step";

/// What an abandoned frame has left set. Game code runs on as if it were inside that step.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Unfinished {
    /// Until a step gets to its end.
    pub is_locked: bool,
    /// Until a frame's physics gets to its end. Meanwhile work is queued, and no node is read.
    pub awaits_write_back: bool,
}

impl Simulation {
    /// Whether an exception has cut this frame short.
    pub fn is_frame_abandoned(&self) -> bool {
        self.dispatch.is_abandoned
    }

    /// The engine's `stepping`, outside a step.
    pub fn is_left_stepping(&self) -> bool {
        self.pending.unfinished.awaits_write_back
    }

    /// No one else is told of the callback under way.
    pub(super) fn note_exception(&mut self) {
        if let Some(emitting) = self.dispatch.emitting.last_mut() {
            emitting.has_thrown = true;
        }
    }

    /// Called when a callback that has thrown is over.
    pub(super) fn unwind(&mut self) {
        if self.frame.world.is_stepping() {
            self.frame.world.abandon_step();
            self.pending.unfinished.is_locked = true;
        }
        // Otherwise a script's own call raised the callback, and the frame goes on.
        if self.dispatch.action_depth == 0 {
            self.dispatch.is_abandoned = true;
        }
    }

    /// The engine asks A's body for its flag, tells A, and only then asks B's.
    pub(super) fn throw_if_no_body(&mut self, entry: &CallbackEntry, next: Listener) {
        let has_no_body = |id| self.frame.body_of_collider(id).is_none();
        if self.frame.rules.release.bodiless_contact_throws
            && next != Listener::A
            && entry.colliders.into_iter().any(has_no_body)
        {
            self.log_remark(Remark::Exception(NO_BODY.to_owned()), Actor::Script(None));
            self.note_exception();
        }
    }

    /// A node whose body threw as it was switched off throws again each time that it is to be
    /// freed. That comes before the step which would unlock the world, so it goes on for good.
    pub(super) fn throw_if_freeing_is_locked(&mut self) {
        let switch = WorldChange::SwitchBody { is_created: true };
        let has_body_on = |doomed: &Doomed| self.has_body_on(*doomed);
        if self.verdict_on(switch).throws() && self.pending.doomed.iter().any(has_body_on) {
            self.log_remark(
                Remark::Exception(STILL_LOCKED.to_owned()),
                Actor::Script(None),
            );
            self.dispatch.is_abandoned = true;
        }
    }

    fn has_body_on(&self, doomed: Doomed) -> bool {
        let frame = &self.frame;
        let is_on = |id| frame.body(id).is_some() && frame.components[id].is_on;
        match doomed {
            Doomed::Component(id) => is_on(id),
            Doomed::Node(top) => frame
                .subtree(top)
                .filter_map(|node| frame.body_of(node))
                .any(is_on),
        }
    }
}

impl Running<'_> {
    /// Unlocks the world and does the work that waits, as the next whole frame would have.
    pub fn finish_abandoned_frame(&mut self) {
        let unfinished = take(&mut self.sim.pending.unfinished);
        if unfinished.is_locked || unfinished.awaits_write_back {
            self.run_queue();
        }
    }
}
