//! A running game's frames, with a playhead.

use super::{CallbackLog, Cursor, FieldHistory, History, IncomingFrames, Lanes, Remarks};
use crate::frame::Frame;

/// It ends at the last frame that it has taken in. More may be waiting.
pub struct LiveHistory {
    frames: IncomingFrames,
    start: u32,
    newest: Cursor,
    /// None while the newest frame is on show.
    playhead: Option<Cursor>,
    lanes: Lanes,
    remarks: Remarks,
    callbacks: CallbackLog,
    /// The fields of a running game's scripts are not watched.
    no_fields: FieldHistory,
}

impl LiveHistory {
    /// With the first frame taken in. None until there is one.
    pub fn begin(frames: &IncomingFrames) -> Option<Self> {
        let newest = frames.cursor_at(0)?;
        let mut history = Self {
            frames: frames.clone(),
            start: newest.number(),
            newest,
            playhead: None,
            lanes: Lanes::default(),
            remarks: Remarks::default(),
            callbacks: CallbackLog::default(),
            no_fields: FieldHistory::default(),
        };
        history.note_newest();
        Some(history)
    }

    pub fn has_frames_waiting(&self) -> bool {
        self.frames.end() > Some(self.end())
    }

    /// One must be waiting. The playhead goes along if `is_followed`, and otherwise stays.
    pub fn take_next(&mut self, is_followed: bool) {
        if is_followed {
            self.playhead = None;
        } else if self.playhead.is_none() {
            self.playhead = self.frames.cursor_at(self.end());
        }
        let next = self.end() + 1;
        self.frames.move_to(&mut self.newest, next);
        self.note_newest();
        self.forget_what_is_dropped();
    }

    fn note_newest(&mut self) {
        let frame = self.newest.frame();
        self.lanes.note(frame, 0);
        self.remarks.note(frame, 0);
        self.callbacks.note(frame, 0, &self.no_fields);
    }

    fn forget_what_is_dropped(&mut self) {
        let start = self.frames.start().min(self.end());
        if start > self.start {
            self.start = start;
            self.lanes.forget_before(start);
            self.remarks.forget_until(start - 1);
            self.callbacks.forget_until(start - 1);
        }
    }

    pub fn shown(&self) -> &Frame {
        self.playhead.as_ref().unwrap_or(&self.newest).frame()
    }

    /// Shows this frame, or else the nearest that has been taken in.
    pub fn seek(&mut self, number: u32) {
        if number >= self.end() {
            self.playhead = None;
        } else if let Some(playhead) = &mut self.playhead {
            self.frames.move_to(playhead, number);
        } else {
            self.playhead = self.frames.cursor_at(number);
        }
        // All up to the newest may have been dropped since it was taken in.
        if self.shown().number() > self.end() {
            self.playhead = None;
        }
    }

    pub fn bytes(&self) -> usize {
        self.frames.bytes() + self.lanes.bytes() + self.remarks.bytes() + self.callbacks.bytes()
    }
}

impl History for LiveHistory {
    fn start(&self) -> u32 {
        self.start
    }

    fn end(&self) -> u32 {
        self.newest.number()
    }

    fn newest(&self) -> &Frame {
        self.newest.frame()
    }

    fn lanes(&self) -> &Lanes {
        &self.lanes
    }

    fn remarks(&self) -> &Remarks {
        &self.remarks
    }

    fn callbacks(&self) -> &CallbackLog {
        &self.callbacks
    }

    fn fields(&self) -> &FieldHistory {
        &self.no_fields
    }

    fn cursor(&self, number: u32) -> Cursor {
        let before = number.saturating_sub(1).min(self.end());
        let cursor = self.frames.cursor_at(before);
        cursor.expect("a history begins with a frame")
    }

    fn advance(&self, cursor: &mut Cursor) {
        let next = cursor.number() + 1;
        self.frames.move_to(cursor, next);
    }
}
