//! A running game's frames: one thread puts them in, and the window reads them when it has time.
//!
//! They are packed in short captures, each whole in itself, so that the oldest can be dropped. The
//! newest frames are also kept as they came.

use std::{
    collections::VecDeque,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use super::Cursor;
use crate::{
    capture::{Capture, CaptureReader, CaptureWriter},
    frame::Frame,
};

/// A seek reads from the start of a capture, so this bounds its time.
const FRAMES_IN_CAPTURE: usize = 120;
/// A capture ends sooner if its frames take this much before they are packed.
const MOST_FRESH_BYTES: usize = 48 << 20;
/// Why reading can't fail.
const WAS_CHECKED: &str = "it was written from frames that had been checked";

#[derive(Clone, Default)]
pub struct IncomingFrames(Arc<Mutex<Stored>>);

#[derive(Default)]
struct Stored {
    captures: VecDeque<Arc<Capture>>,
    packed_bytes: usize,
    memory_cap: usize,
    /// Those of the last capture, and all that have come since.
    fresh: VecDeque<Arc<Frame>>,
}

/// The end at which frames are put in.
pub struct FrameInlet {
    frames: IncomingFrames,
    writer: CaptureWriter,
    unpacked_frames: usize,
    unpacked_bytes: usize,
}

impl FrameInlet {
    /// Its number must follow the last one's.
    pub fn push(&mut self, frame: Arc<Frame>) {
        self.frames.lock().fresh.push_back(frame.clone());
        self.writer.push(&frame, &[]);
        self.unpacked_frames += 1;
        self.unpacked_bytes += frame.bytes_of_its_own();
        if self.unpacked_frames < FRAMES_IN_CAPTURE && self.unpacked_bytes < MOST_FRESH_BYTES {
            return;
        }
        let writer = std::mem::replace(&mut self.writer, CaptureWriter::new(false));
        self.frames.lock().add_capture(writer.finish());
        self.unpacked_frames = 0;
        self.unpacked_bytes = 0;
    }
}

impl Stored {
    fn add_capture(&mut self, capture: Capture) {
        self.fresh.retain(|frame| frame.number() >= capture.start());
        self.packed_bytes += capture.bytes();
        self.captures.push_back(Arc::new(capture));
        while self.packed_bytes > self.memory_cap && self.captures.len() > 1 {
            self.packed_bytes -= self.captures.pop_front().map_or(0, |oldest| oldest.bytes());
        }
    }
}

impl IncomingFrames {
    pub fn new(memory_cap: usize) -> (Self, FrameInlet) {
        let frames = Self::default();
        frames.set_memory_cap(memory_cap);
        let inlet = FrameInlet {
            frames: frames.clone(),
            writer: CaptureWriter::new(false),
            unpacked_frames: 0,
            unpacked_bytes: 0,
        };
        (frames, inlet)
    }

    /// What is stored is as good after another thread's panic as before it.
    fn lock(&self) -> MutexGuard<'_, Stored> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn set_memory_cap(&self, bytes: usize) {
        self.lock().memory_cap = bytes;
    }

    pub fn bytes(&self) -> usize {
        self.lock().packed_bytes
    }

    /// The number of the oldest frame that is left.
    pub fn start(&self) -> u32 {
        let stored = self.lock();
        stored.captures.front().map_or(0, |oldest| oldest.start())
    }

    /// The number of the newest frame. None until there is one.
    pub fn end(&self) -> Option<u32> {
        self.lock().fresh.back().map(|newest| newest.number())
    }

    /// At this frame, or else the nearest that there is. None until there is one.
    pub fn cursor_at(&self, number: u32) -> Option<Cursor> {
        let stored = self.lock();
        let first_fresh = stored.fresh.front()?.number();
        if let Some(place) = number.checked_sub(first_fresh) {
            let frame = stored.fresh.get(place as usize).or(stored.fresh.back())?;
            return Some(Cursor::Fresh(frame.clone()));
        }
        let place = stored.captures.partition_point(|old| old.end() < number);
        let capture = stored.captures.get(place)?.clone();
        drop(stored);
        let mut reader = CaptureReader::new(capture).expect(WAS_CHECKED);
        reader.read_on_to(number).expect(WAS_CHECKED);
        Some(Cursor::Captured(Box::new(reader)))
    }

    /// To that frame, or else the nearest that there is.
    pub fn move_to(&self, cursor: &mut Cursor, number: u32) {
        if let Cursor::Captured(reader) = cursor
            && (reader.frame().number()..=reader.end()).contains(&number)
        {
            reader.read_on_to(number).expect(WAS_CHECKED);
        } else if let Some(moved) = self.cursor_at(number) {
            *cursor = moved;
        }
    }
}
