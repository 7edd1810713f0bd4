//! A record of what scripts and the user did, and its replay. Handlers are not on it: they are part
//! of the scene.

use serde::{Deserialize, Serialize};

use super::{Host, HostEvent, Simulation};
use crate::{
    frame::{Action, Actor, Remark},
    rules::Query,
    scene::Scene,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Taped {
    pub frame: u32,
    /// Which of the frame's calls to the host it was made in, from 1. Zero is after the frame,
    /// outside any.
    pub cue: u32,
    pub actor: Actor,
    pub call: TapedCall,
}

impl Taped {
    /// The part of a tape that was made in one frame.
    pub fn of_frame(tape: &[Self], frame: u32) -> &[Self] {
        let start = tape.partition_point(|taped| taped.frame < frame);
        let end = tape.partition_point(|taped| taped.frame <= frame);
        // On a tape that is out of order, the end may come first.
        &tape[start..end.max(start)]
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum TapedCall {
    Act(Action),
    Ask(Query),
    Remark(Remark),
}

/// Plays a tape in place of whoever made it. The state "at frame n" includes what the user did
/// after that frame.
pub struct Replay<'a> {
    rest: &'a [Taped],
}

impl<'a> Replay<'a> {
    /// Frame 0 of the taped run. `simulation` is a new one, with its [`super::Watch`] set as
    /// wanted.
    pub fn load(tape: &'a [Taped], simulation: &mut Simulation, scene: &Scene) {
        let mut replay = Self::of_frame(tape, 0);
        simulation.load(&mut replay, scene);
        replay.play(simulation);
    }

    /// Runs the next frame as taped. The tape is in the order made, and may hold other frames too.
    pub fn advance(tape: &'a [Taped], simulation: &mut Simulation) {
        let mut replay = Self::of_frame(tape, simulation.frame.number + 1);
        simulation.advance(&mut replay);
        replay.play(simulation);
    }

    fn of_frame(tape: &'a [Taped], frame: u32) -> Self {
        Self {
            rest: Taped::of_frame(tape, frame),
        }
    }

    /// Makes the calls that were made at the current cue.
    fn play(&mut self, simulation: &mut Simulation) {
        while let Some((next, rest)) = self.rest.split_first()
            && next.cue == simulation.dispatch.cues.current
        {
            self.rest = rest;
            let actor = next.actor.clone();
            match &next.call {
                TapedCall::Act(action) => {
                    simulation.act(self, action.clone(), actor);
                }
                TapedCall::Ask(query) => {
                    simulation.ask(*query, actor);
                }
                TapedCall::Remark(remark) => simulation.remark(remark.clone(), actor),
            }
        }
    }
}

impl Host for Replay<'_> {
    fn notify(&mut self, simulation: &mut Simulation, _: HostEvent<'_>) {
        self.play(simulation);
    }

    fn hears_contacts(&self) -> bool {
        // Calls with no cue come last, so the next one tells whether any is left for this frame.
        self.rest.first().is_some_and(|next| next.cue != 0)
    }
}

/// Numbers the calls to the host, also those that it is spared, so that every host sees the same
/// numbers.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Cues {
    /// How many this frame has had.
    pub given: u32,
    /// The innermost call under way, or zero.
    pub current: u32,
}
