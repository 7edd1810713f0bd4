//! A capture's frames, with a playhead.

use std::sync::Arc;

use super::{Cursor, History, Lanes, Remarks};
use crate::{
    capture::{Capture, CaptureReader, Damage},
    frame::Frame,
};

/// Why reading can't fail once a playback exists.
const WAS_READ: &str = "every frame was read when the playback was made";

pub struct Playback {
    capture: Arc<Capture>,
    playhead: CaptureReader,
    newest: Frame,
    lanes: Lanes,
    remarks: Remarks,
}

impl Playback {
    /// Reads the whole capture once, so that any damage shows now and not while it is on show.
    /// `visit` sees each frame on the way. An error comes with the number of the frame.
    pub fn read(
        capture: Arc<Capture>,
        mut visit: impl FnMut(&CaptureReader),
    ) -> Result<Self, (u32, Damage)> {
        let start = capture.start();
        let mut lanes = Lanes::default();
        let mut remarks = Remarks::default();
        let mut reader =
            CaptureReader::at(capture.clone(), start).map_err(|damage| (start, damage))?;
        for number in start..=capture.end() {
            if number > start {
                reader.advance().map_err(|damage| (number, damage))?;
            }
            lanes.note(reader.frame(), 0);
            remarks.note(reader.frame(), 0);
            visit(&reader);
        }
        Ok(Self {
            capture,
            newest: reader.frame().clone(),
            playhead: reader,
            lanes,
            remarks,
        })
    }

    pub fn capture(&self) -> &Arc<Capture> {
        &self.capture
    }

    pub fn shown(&self) -> &Frame {
        self.playhead.frame()
    }

    /// Shows the next frame, unless the last one is on show.
    pub fn step(&mut self) {
        self.playhead.advance().expect(WAS_READ);
    }

    /// Shows this frame, or else the nearest that there is.
    pub fn seek(&mut self, number: u32) {
        self.playhead.seek(number).expect(WAS_READ);
    }
}

impl History for Playback {
    fn start(&self) -> u32 {
        self.capture.start()
    }

    fn end(&self) -> u32 {
        self.newest.number()
    }

    fn newest(&self) -> &Frame {
        &self.newest
    }

    fn lanes(&self) -> &Lanes {
        &self.lanes
    }

    fn remarks(&self) -> &Remarks {
        &self.remarks
    }

    fn cursor(&self, number: u32) -> Cursor {
        let reader =
            CaptureReader::at(self.capture.clone(), number.saturating_sub(1)).expect(WAS_READ);
        Cursor::Captured(Box::new(reader))
    }

    fn advance(&self, cursor: &mut Cursor) {
        match cursor {
            Cursor::Captured(reader) => reader.advance().expect(WAS_READ),
            Cursor::Replayed(_) => unreachable!("a playback makes no such cursor"),
        }
    }
}
