//! Showing a stored recording, while its inputs are run again beside it.
//!
//! What is on show is always what was stored. The second run is what makes it possible to resume,
//! or to stop inside a frame, and it is trusted only as far as it gives the same frames.

use std::{collections::BTreeSet, sync::Arc, time::Instant};

use super::{LineVerdicts, Run};
use crate::{
    capture::Capture,
    diagnose::{findings::RunWatcher, kinds::RunCounts},
    message::Message,
    recording::{self, Recording},
    simulation::Taped,
    timeline::{Cursor, Game, History, Plan, Playback, Session, frames_differ},
};

/// A recording whose every frame has been read once. That takes a while, and can be done on any
/// thread.
pub struct ReadRecording {
    playback: Playback,
    tape: Result<Arc<[Taped]>, Message>,
    counts: RunCounts,
    lines: LineVerdicts,
    finding_frames: BTreeSet<u32>,
}

impl ReadRecording {
    /// `name` is what messages call the file.
    pub fn of(recording: &Recording, name: &str) -> Result<Self, Message> {
        let mut tape = Vec::new();
        let mut counts: Option<RunCounts> = None;
        let mut lines = LineVerdicts::default();
        let fields = recording.attachments.fields.clone();
        let playback = Playback::read(recording.capture.clone(), fields, |reader| {
            let frame = reader.frame();
            tape.extend_from_slice(reader.inputs());
            lines.observe(frame);
            match &mut counts {
                Some(counts) => counts.observe(frame),
                None => counts = Some(RunCounts::starting_at(frame, &recording.scene.matrix)),
            }
        });
        let playback =
            playback.map_err(|(number, damage)| recording::damaged_frame(name, number, &damage))?;

        // Inputs that can't be run are no reason to keep the frames from the user.
        let tape = if recording.capture.has_inputs() {
            recording::check_inputs(&tape, name).map(|()| tape.into())
        } else {
            Err(msg!("recording-no-inputs"))
        };
        Ok(Self {
            playback,
            tape,
            counts: counts.expect("a capture has at least one frame"),
            lines,
            finding_frames: recording
                .findings
                .iter()
                .filter_map(|finding| finding.frame)
                .collect(),
        })
    }
}

/// How running a recording's inputs again compares with its stored frames.
#[derive(Clone, Debug, PartialEq)]
pub enum Agreement {
    /// They are the same up to and including this frame. Later ones are still to be compared.
    SameUntil(u32),
    Same,
    /// This is the first frame that differs.
    PartsAt(u32),
    CantRun(Message),
}

impl Agreement {
    /// Whether the second run can stand in for this stored frame, and if not, why.
    pub fn covers(&self, number: u32) -> Result<(), Message> {
        match *self {
            Self::SameUntil(last) if number > last => Err(msg!("recording-still-checking")),
            Self::PartsAt(first) if number >= first => Err(msg!("recording-parts", frame = first)),
            Self::CantRun(ref why) => Err(why.clone()),
            Self::SameUntil(_) | Self::Same | Self::PartsAt(_) => Ok(()),
        }
    }
}

pub(super) struct StoredRun {
    pub playback: Playback,
    pub finding_frames: BTreeSet<u32>,
    agreement: Agreement,
    /// The stored frame that the second run was last compared with.
    compared: Cursor,
    /// A callback of the frame on show to stop at, once the second run has got there.
    wanted_stop: Option<u32>,
}

impl StoredRun {
    pub fn is_busy(&self) -> bool {
        matches!(self.agreement, Agreement::SameUntil(_))
    }

    pub fn seek(&mut self, number: u32) {
        self.wanted_stop = None;
        self.playback.seek(number);
    }

    pub fn step(&mut self) {
        self.wanted_stop = None;
        self.playback.step();
    }

    /// If it can't yet, it does as soon as it can.
    pub fn can_stop_now(&mut self, callback: Option<u32>) -> bool {
        let is_covered = self
            .agreement
            .covers(self.playback.shown().number())
            .is_ok();
        self.wanted_stop = if is_covered { None } else { callback };
        is_covered
    }

    /// The session must be at the same frame as `compared`.
    fn compare_with(&mut self, session: &Session) {
        let number = self.compared.number();
        self.agreement = if frames_differ(self.compared.frame(), session.newest()) {
            Agreement::PartsAt(number)
        } else if number == self.playback.end() {
            Agreement::Same
        } else {
            Agreement::SameUntil(number)
        };
    }
}

impl Run {
    /// The run must be a new one, of the recording's scene.
    pub(in crate::workspace) fn show_recording(&mut self, recording: ReadRecording) {
        let mut stored = StoredRun {
            compared: recording.playback.cursor(0),
            playback: recording.playback,
            finding_frames: recording.finding_frames,
            agreement: Agreement::Same,
            wanted_stop: None,
        };
        match recording.tape {
            Ok(tape) => {
                self.session = Session::new(
                    self.version.scene.clone(),
                    Game::Tape(tape),
                    Plan::default(),
                    self.setup.memory_cap,
                );
                stored.compare_with(&self.session);
            }
            Err(why) => stored.agreement = Agreement::CantRun(why),
        }
        self.stored = Some(stored);
        // The recording has findings of its own.
        self.seen.watcher = RunWatcher::default();
        self.seen.counts = recording.counts;
        self.seen.lines = recording.lines;
    }

    /// None unless a stored recording is on show.
    pub fn agreement(&self) -> Option<&Agreement> {
        self.stored.as_ref().map(|stored| &stored.agreement)
    }

    /// None unless a stored recording is on show.
    pub(in crate::workspace) fn capture(&self) -> Option<&Arc<Capture>> {
        self.stored.as_ref().map(|stored| stored.playback.capture())
    }

    pub(in crate::workspace) fn resumed_at(&self) -> Option<u32> {
        self.resumed_at
    }

    pub(super) fn is_at_end_of_recording(&self) -> bool {
        self.stored.is_some() && self.whole_frame().number() == self.history().end()
    }

    /// Whether a recording's tape has yet to be run as far as the playhead. No other run could make
    /// those frames, so nothing can be done there until then.
    pub(in crate::workspace) fn is_tape_on_its_way(&self) -> bool {
        self.coming.is_none() && self.session.is_replay() && self.goal > Some(self.session.end())
    }

    /// Whether our own run has the frame at the playhead, and if not, why.
    pub(in crate::workspace) fn has_own_frame(&self) -> Result<(), Message> {
        let Some(stored) = &self.stored else {
            return Ok(());
        };
        stored.agreement.covers(self.playhead())?;
        if self.playhead() < self.session.start() {
            return Err(msg!("clock-dropped-tip", frame = self.session.start()));
        }
        Ok(())
    }

    pub(super) fn recheck_recording(&mut self, deadline: Instant) {
        let Some(stored) = &mut self.stored else {
            return;
        };
        while stored.is_busy() && Instant::now() < deadline {
            stored.playback.advance(&mut stored.compared);
            self.session.step();
            stored.compare_with(&self.session);
        }
        if let Some(callback) = stored.wanted_stop
            && !self.pace.is_playing
        {
            self.stop_at_callback(Some(callback));
        }
    }

    /// Puts our own run on show in place of a recording, at the same frame.
    pub(super) fn leave_recording(&mut self) {
        let number = self.playhead();
        if self.stored.take().is_some() {
            self.resumed_at = Some(number);
            self.session.seek(number);
            self.seen.counts.resume_at(self.session.shown());
            self.generation += 1;
        }
    }
}
