//! Moving the playhead, without ever holding up the window for long.

use std::time::{Duration, Instant};

use super::{Run, StopInFrame};
use crate::timeline::History;

/// The most of one frame of the window that goes to running, unless a single step takes longer.
pub(super) const BUDGET: Duration = Duration::from_millis(12);

impl Run {
    pub(in crate::workspace) fn play(&mut self, is_playing: bool) {
        if is_playing && self.coming.is_none() && self.is_at_last_frame() {
            self.seek(0);
        }
        self.pace.is_playing = is_playing;
        if is_playing {
            self.breakpoints.reached = None;
            self.wanted_stop = None;
            self.go_on_with_coming();
        }
    }

    pub(in crate::workspace) fn step(&mut self) {
        self.seek(self.newest_playhead() + 1);
    }

    /// Goes as far as the budget allows at once, and the rest of the way in later ticks.
    pub(in crate::workspace) fn seek(&mut self, number: u32) {
        self.pace.is_playing = false;
        self.stop = None;
        self.wanted_stop = None;
        self.breakpoints.reached = None;
        self.head_for(number);
    }

    pub(super) fn head_for(&mut self, mut number: u32) {
        if let Some(attached) = &mut self.attached {
            attached.seek(number);
            return;
        }
        if let Some(stored) = &mut self.stored {
            stored.seek(number);
            return;
        }
        if let Some(coming) = &mut self.coming {
            coming.seek(number);
            // The run on show makes no more frames.
            number = number.min(self.session.end());
        }
        self.goal = Some(number.max(self.history().start()));
        self.session.approach(number);
        self.catch_up();
    }

    /// Whether no frame can come after the one on show.
    fn is_at_last_frame(&self) -> bool {
        self.is_at_end_of_recording() || self.is_at_halt()
    }

    fn is_at_halt(&self) -> bool {
        self.stored.is_none() && self.session.is_at_end() && self.session.is_halted()
    }

    fn catch_up(&mut self) {
        let deadline = Instant::now() + BUDGET;
        while let Some(goal) = self.goal {
            if self.whole_frame().number() < goal && !self.is_at_halt() {
                self.show_next_frame();
            }
            if self.whole_frame().number() >= goal || self.is_at_last_frame() {
                self.goal = None;
            }
            if Instant::now() > deadline {
                break;
            }
        }
        if self.goal.is_none()
            && let Some(callback) = self.wanted_stop.take()
        {
            self.show_stop(Some(callback));
        }
    }

    /// Waits for the playhead's frame, however long that takes, which a window never may.
    pub fn arrive(&mut self) {
        while self.goal.is_some() {
            self.catch_up();
        }
    }

    /// Plays up to a frame, however little real time has passed.
    pub fn play_until(&mut self, number: u32) {
        self.pace.is_playing = true;
        self.goal = Some(number);
        self.arrive();
    }

    /// In the playhead's frame, once that is on show. None shows the whole frame again.
    pub(in crate::workspace) fn stop_at_callback(&mut self, callback: Option<u32>) {
        self.pace.is_playing = false;
        if self.is_catching_up() {
            self.wanted_stop = callback;
        } else {
            self.show_stop(callback);
        }
    }

    fn show_stop(&mut self, callback: Option<u32>) {
        self.stop = None;
        if self.attached.is_some() {
            return;
        }
        // Only a run has moments inside a frame. A recording's are those of its inputs, run again.
        if let Some(stored) = &mut self.stored
            && !stored.can_stop_now(callback)
        {
            return;
        }
        let number = self.whole_frame().number();
        if let Some(callback) = callback
            && let Some(moment) = self.session.within_frame(number, callback)
        {
            self.stop = Some(StopInFrame { callback, moment });
        }
    }

    fn show_next_frame(&mut self) {
        self.stop = None;
        if let Some(stored) = &mut self.stored {
            stored.step();
            return;
        }
        let is_new = self.session.is_at_end();
        self.session.step();
        if is_new {
            self.seen.observe(&self.session);
        }
    }

    /// Does what is due. What does not fit the budget is given up, so the window never falls
    /// behind.
    pub(in crate::workspace) fn tick(&mut self, elapsed: Duration) {
        if self.attached.is_some() {
            self.tick_game(elapsed);
        } else if self.goal.is_some() {
            self.catch_up();
        } else if self.is_playing() && self.coming.is_none() {
            self.play_for(elapsed);
        }
        if let Some(coming) = &mut self.coming {
            coming.let_pass(elapsed);
        }
        if let Some(old) = &mut self.old {
            old.follow(&self.session, Instant::now() + BUDGET);
        }
        self.recheck_recording(Instant::now() + BUDGET);
    }

    fn play_for(&mut self, elapsed: Duration) {
        let deadline = Instant::now() + BUDGET;
        let scene = self.version.scene.clone();
        // They are lifted out, so that they can be changed while they look at the run.
        let mut breakpoints = std::mem::take(&mut self.breakpoints);
        // The playhead or a probe may have moved since the last look, which is no change to stop
        // at.
        breakpoints.changed_probes(self.whole_frame(), &scene.probes);

        self.pace.let_pass(elapsed);
        if self.is_at_halt() {
            self.pace.is_playing = false;
        }
        while self.is_playing()
            && self
                .pace
                .take_frame(self.whole_frame().system().usual_frame(), deadline)
        {
            self.show_next_frame();
            if let Some(hit) =
                breakpoints.check(self.whole_frame(), &scene.probes, self.has_new_finding())
            {
                self.stop_at_callback(hit.callback);
            }
            if self.is_at_last_frame() {
                self.pace.is_playing = false;
            }
        }
        self.breakpoints = breakpoints;
    }

    /// Whether something was first found in the frame on show.
    pub(super) fn has_new_finding(&self) -> bool {
        let number = self.whole_frame().number();
        match &self.stored {
            Some(stored) => stored.finding_frames.contains(&number),
            None => self
                .seen
                .watcher
                .findings()
                .any(|finding| finding.frame == Some(number)),
        }
    }
}
