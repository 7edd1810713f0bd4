//! What a session keeps of its past: keyframes, the tape and the lanes, under a cap on memory.

use std::sync::Arc;

use super::{CallbackLog, FieldHistory, Lanes, Remarks};
use crate::{
    frame::Frame,
    script::running::ChangedField,
    simulation::{Keyframe, Replay, Simulation, Taped},
};

/// Frames from one keyframe to the next, which is the most that a seek has to run.
const SPACING: u32 = 30;
/// Until keyframes take this much, speed comes first: they are twice as close, and are not packed.
const ROOM_TO_SPARE: usize = 64 << 20;
const WIDEST_SPACING: u32 = 64 * SPACING;
/// Thinning can't win much once keyframes take less than one part in so many of the cap.
const WORTH_THINNING: usize = 8;

/// What has been given up to stay under the cap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shortfall {
    /// Keyframes are this many frames apart.
    Thinned(u32),
    /// Nothing before this frame is left.
    Dropped(u32),
}

#[derive(Clone)]
pub(super) struct ReplayStore {
    keyframes: Vec<Arc<Keyframe>>,
    spacing: u32,
    tape: Vec<Taped>,
    lanes: Lanes,
    remarks: Remarks,
    callbacks: CallbackLog,
    fields: FieldHistory,
    /// How many entries of the newest frame's log have been noted. The user
    /// can act after a frame, so its log can grow after it has been noted once.
    entries_noted: usize,
    /// In bytes.
    memory_cap: usize,
}

impl ReplayStore {
    pub fn new(memory_cap: usize) -> Self {
        Self {
            keyframes: Vec::new(),
            spacing: SPACING / 2,
            tape: Vec::new(),
            lanes: Lanes::default(),
            remarks: Remarks::default(),
            callbacks: CallbackLog::default(),
            fields: FieldHistory::default(),
            entries_noted: 0,
            memory_cap,
        }
    }

    /// A copy that can go on otherwise. It shares the keyframes.
    pub fn fork(&self) -> Self {
        let mut copy = self.clone();
        copy.callbacks.take_new_identity();
        copy
    }

    pub fn tape(&self) -> &[Taped] {
        &self.tape
    }

    pub fn lanes(&self) -> &Lanes {
        &self.lanes
    }

    pub fn remarks(&self) -> &Remarks {
        &self.remarks
    }

    pub fn callbacks(&self) -> &CallbackLog {
        &self.callbacks
    }

    pub fn fields(&self) -> &FieldHistory {
        &self.fields
    }

    /// The oldest frame that is left.
    pub fn start(&self) -> u32 {
        self.keyframes.first().map_or(0, |first| first.number())
    }

    pub fn bytes(&self) -> usize {
        self.keyframe_bytes()
            + size_of_val(&self.tape[..])
            + self.lanes.bytes()
            + self.remarks.bytes()
            + self.callbacks.bytes()
            + self.fields.bytes()
    }

    fn keyframe_bytes(&self) -> usize {
        self.keyframes.iter().map(|keyframe| keyframe.bytes()).sum()
    }

    pub fn memory_cap(&self) -> usize {
        self.memory_cap
    }

    pub fn set_memory_cap(&mut self, bytes: usize) {
        self.memory_cap = bytes;
    }

    pub fn shortfall(&self) -> Option<Shortfall> {
        if self.start() > 0 {
            Some(Shortfall::Dropped(self.start()))
        } else if self.spacing > SPACING {
            Some(Shortfall::Thinned(self.spacing))
        } else {
            None
        }
    }

    pub fn replay_next_frame(&self, simulation: &mut Simulation) {
        Replay::advance(&self.tape, simulation);
    }

    /// Strictly before the frame if there is such a one, since only replay gives a frame's log.
    pub fn keyframe_before(&self, number: u32) -> &Keyframe {
        let earlier = self
            .keyframes
            .partition_point(|keyframe| keyframe.number() < number);
        &self.keyframes[earlier.saturating_sub(1)]
    }

    /// Takes in what has happened in the newest frame since the last call.
    pub fn note(&mut self, head: &mut Simulation, changed_fields: Vec<ChangedField>) {
        self.tape.append(&mut head.take_taped());
        self.lanes.note(head.frame(), self.entries_noted);
        self.remarks.note(head.frame(), self.entries_noted);
        self.fields.note(head.frame(), changed_fields);
        self.callbacks
            .note(head.frame(), self.entries_noted, &self.fields);
        self.entries_noted = head.frame().log().len();
    }

    /// Nothing more can happen in the newest frame, so it can be kept.
    pub fn leave_frame(&mut self, head: &mut Simulation) {
        self.entries_noted = 0;
        if !is_due(head.frame().number(), self.spacing) {
            return;
        }
        let has_room_to_spare = self.spacing < SPACING;
        self.keyframes
            .push(Keyframe::of(head, !has_room_to_spare).into());
        if has_room_to_spare && self.keyframe_bytes() > ROOM_TO_SPARE {
            self.thin_keyframes();
        }
        self.fit_cap();
    }

    /// Slower seeks are a smaller loss than the start of the run, so they come first.
    fn fit_cap(&mut self) {
        while self.bytes() > self.memory_cap && self.keyframes.len() > 1 {
            let is_worth_thinning = WORTH_THINNING * self.keyframe_bytes() > self.memory_cap;
            if self.spacing < WIDEST_SPACING && is_worth_thinning {
                self.thin_keyframes();
            } else {
                self.drop_oldest_keyframe();
            }
        }
    }

    /// Keeps every other one, and the first.
    fn thin_keyframes(&mut self) {
        let start = self.start();
        self.spacing *= 2;
        self.keyframes.retain(|keyframe| {
            keyframe.number() == start || is_due(keyframe.number(), self.spacing)
        });
    }

    fn drop_oldest_keyframe(&mut self) {
        self.keyframes.remove(0);
        let start = self.start();
        self.tape.drain(..self.tape_length_until(start));
        self.lanes.forget_before(start);
        self.remarks.forget_until(start);
        self.callbacks.forget_until(start);
        if !self.fields.scripts().is_empty() {
            self.fields
                .forget_before(self.keyframes[0].restore().frame());
        }
    }

    /// `head` is the newest frame from now on. A run with scripts can't go back, so fields need not.
    /// Gives the keyframes that it lets go of.
    pub fn forget_after(&mut self, head: &Frame) -> Vec<Arc<Keyframe>> {
        self.tape.truncate(self.tape_length_until(head.number()));
        self.lanes.forget_after(head);
        self.remarks.forget_after(head.number());
        self.callbacks.forget_after(head.number());
        self.entries_noted = head.log().len();
        let kept = self
            .keyframes
            .partition_point(|keyframe| keyframe.number() < head.number());
        self.keyframes.split_off(kept)
    }

    /// That frame included.
    fn tape_length_until(&self, number: u32) -> usize {
        self.tape.partition_point(|taped| taped.frame <= number)
    }
}

/// Whether the frame gets a keyframe. Frame 1 places every body anew, and can cost as much as twenty
/// others, so it gets one too unless memory is short.
fn is_due(number: u32, spacing: u32) -> bool {
    number.is_multiple_of(spacing) || (number == 1 && spacing <= SPACING)
}
