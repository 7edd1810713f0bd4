//! A capture's frames, with a playhead.

use std::sync::Arc;

use super::{CallbackLog, Cursor, FieldHistory, History, Lanes, Remarks};
use crate::{
    capture::{Bookmark, Capture, CaptureReader, Damage},
    frame::Frame,
};

/// Why reading can't fail once a playback exists.
const WAS_READ: &str = "every frame was read when the playback was made";

pub struct Playback {
    capture: Arc<Capture>,
    playhead: CaptureReader,
    /// In the order of their frames.
    bookmarks: Vec<Bookmark>,
    newest: Frame,
    lanes: Lanes,
    remarks: Remarks,
    callbacks: CallbackLog,
    fields: Arc<FieldHistory>,
}

impl Playback {
    /// Reads the whole capture once, so that any damage shows now and not while it is on show.
    /// `visit` sees each frame on the way. An error comes with the number of the frame.
    pub fn read(
        capture: Arc<Capture>,
        fields: Arc<FieldHistory>,
        mut visit: impl FnMut(&CaptureReader),
    ) -> Result<Self, (u32, Damage)> {
        let start = capture.start();
        let mut bookmarks = Vec::new();
        let mut lanes = Lanes::default();
        let mut remarks = Remarks::default();
        let mut callbacks = CallbackLog::default();
        let mut reader = CaptureReader::new(capture.clone()).map_err(|damage| (start, damage))?;
        for number in start..=capture.end() {
            if number > start {
                reader.advance().map_err(|damage| (number, damage))?;
            }
            lanes.note(reader.frame(), 0);
            remarks.note(reader.frame(), 0);
            callbacks.note(reader.frame(), 0, &fields);
            bookmarks.extend(reader.bookmark());
            visit(&reader);
        }
        Ok(Self {
            capture,
            newest: reader.frame().clone(),
            playhead: reader,
            bookmarks,
            lanes,
            remarks,
            callbacks,
            fields,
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
        let way_from_bookmark = self.bookmark_before(number).map_or(0, Bookmark::number)..=number;
        if way_from_bookmark.contains(&self.shown().number()) {
            self.playhead.read_on_to(number).expect(WAS_READ);
        } else {
            self.playhead = self.reader_at(number);
        }
    }

    /// The last one at or before the frame.
    fn bookmark_before(&self, number: u32) -> Option<&Bookmark> {
        self.bookmarks
            .iter()
            .rfind(|bookmark| bookmark.number() <= number)
    }

    fn reader_at(&self, number: u32) -> CaptureReader {
        let capture = self.capture.clone();
        let mut reader = match self.bookmark_before(number) {
            Some(bookmark) => CaptureReader::at_bookmark(capture, bookmark.clone()),
            None => CaptureReader::new(capture).expect(WAS_READ),
        };
        reader.read_on_to(number).expect(WAS_READ);
        reader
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

    fn callbacks(&self) -> &CallbackLog {
        &self.callbacks
    }

    fn fields(&self) -> &FieldHistory {
        &self.fields
    }

    fn cursor(&self, number: u32) -> Cursor {
        let reader = self.reader_at(number.saturating_sub(1));
        Cursor::Captured(Box::new(reader))
    }

    fn advance(&self, cursor: &mut Cursor) {
        match cursor {
            Cursor::Captured(reader) => reader.advance().expect(WAS_READ),
            Cursor::Replayed(_) | Cursor::Fresh(_) => {
                unreachable!("a playback makes no such cursor")
            }
        }
    }
}
