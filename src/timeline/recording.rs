//! Keyframes and the tape, kept under a cap on memory.

use std::sync::Arc;

use super::{Lanes, Remarks};
use crate::{
    scene::Scene,
    simulation::{Keyframe, Replay, Simulation, Taped},
};

/// Frames from one keyframe to the next, which is the most that a seek has to run.
const SPACING: u32 = 30;
/// Until keyframes take this much, speed comes first: they are twice as close, and are not packed.
const ROOM_TO_SPARE: usize = 64 << 20;
const WIDEST_SPACING: u32 = SPACING << 6;

/// What has been given up to stay under the cap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shortfall {
    /// Keyframes are this many frames apart.
    Thinned(u32),
    /// Nothing before this frame is left.
    Dropped(u32),
}

pub struct Recording {
    /// As it was when the run began.
    pub scene: Arc<Scene>,
    pub(super) lanes: Lanes,
    pub(super) remarks: Remarks,
    pub(super) memory_cap: usize,
    keyframes: Vec<Keyframe>,
    spacing: u32,
    tape: Vec<Taped>,
    /// How much of the newest frame's log the lanes have seen.
    noted: usize,
}

impl Recording {
    pub(super) fn new(scene: Arc<Scene>, memory_cap: usize) -> Self {
        let (keyframes, tape) = (Vec::new(), Vec::new());
        Self {
            scene,
            lanes: Lanes::default(),
            remarks: Remarks::default(),
            memory_cap,
            keyframes,
            spacing: SPACING / 2,
            tape,
            noted: 0,
        }
    }

    pub fn tape(&self) -> &[Taped] {
        &self.tape
    }

    /// The oldest frame that is left.
    pub fn start(&self) -> u32 {
        self.keyframes.first().map_or(0, Keyframe::number)
    }

    pub fn bytes(&self) -> usize {
        self.keyframe_bytes()
            + self.tape.len() * size_of::<Taped>()
            + self.lanes.bytes()
            + self.remarks.bytes()
    }

    fn keyframe_bytes(&self) -> usize {
        self.keyframes.iter().map(Keyframe::bytes).sum()
    }

    pub fn shortfall(&self) -> Option<Shortfall> {
        match self.start() {
            0 => (self.spacing > SPACING).then_some(Shortfall::Thinned(self.spacing)),
            start => Some(Shortfall::Dropped(start)),
        }
    }

    pub fn replay_frame(&self, simulation: &mut Simulation) {
        Replay::advance(&self.tape, simulation);
    }

    /// An earlier one if there is any, since only replay gives a frame's log.
    pub(super) fn keyframe_before(&self, frame: u32) -> &Keyframe {
        &self.keyframes[self
            .keyframes
            .partition_point(|it| it.number() < frame)
            .saturating_sub(1)]
    }

    /// Takes in what has happened in the newest frame since the last call.
    pub(super) fn note(&mut self, head: &mut Simulation) {
        self.tape.append(&mut head.take_taped());
        self.lanes.note(head.frame(), self.noted);
        self.remarks.note(head.frame(), self.noted);
        self.noted = head.frame().log().len();
    }

    /// Nothing more can happen in the newest frame, so it can be kept.
    pub(super) fn leave_frame(&mut self, head: &mut Simulation) {
        self.noted = 0;
        if head.frame().number().is_multiple_of(self.spacing) {
            self.keyframes
                .push(Keyframe::of(head, self.spacing >= SPACING));
            if self.spacing < SPACING && self.keyframe_bytes() > ROOM_TO_SPARE {
                self.thin();
            }
            self.fit_cap();
        }
    }

    fn thin(&mut self) {
        let start = self.start();
        self.spacing *= 2;
        self.keyframes
            .retain(|it| it.number() == start || it.number().is_multiple_of(self.spacing));
    }

    fn fit_cap(&mut self) {
        while self.bytes() > self.memory_cap && self.keyframes.len() > 1 {
            if self.spacing < WIDEST_SPACING && 8 * self.keyframe_bytes() > self.memory_cap {
                self.thin();
            } else {
                self.keyframes.remove(0);
                let start = self.start();
                self.tape
                    .drain(..self.tape.partition_point(|taped| taped.frame <= start));
                self.lanes.forget_before(start);
                self.remarks.forget_until(start);
            }
        }
    }

    /// `head` is the newest frame from now on.
    pub(super) fn cut(&mut self, head: &Simulation) {
        self.keyframes
            .retain(|keyframe| keyframe.number() < head.frame().number());
        self.tape.truncate(
            self.tape
                .partition_point(|taped| taped.frame <= head.frame().number()),
        );
        self.lanes.cut(head.frame());
        self.remarks.forget_after(head.frame().number());
        self.noted = head.frame().log().len();
    }
}
