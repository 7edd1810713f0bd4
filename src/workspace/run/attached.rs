//! Showing a game that runs in the real engine, and having it play and pause with the playhead.
//!
//! The game plays only while the playhead is playing at the newest frame. Going back pauses it, and
//! playing from the past shows the frames up to the newest before the game goes on.

use std::time::{Duration, Instant};

use super::{Run, playhead::BUDGET};
use crate::{
    attach::{Attachment, Options, Steering},
    frame::{Action, SystemChange},
    message::Message,
    rules::{Matrix, Query},
    timeline::{History, IncomingFrames, LiveHistory},
};

pub struct AttachedRun {
    pub attachment: Attachment,
    frames: IncomingFrames,
    /// None until the first frame has come.
    pub(super) history: Option<LiveHistory>,
    /// The playhead goes along with each new frame.
    is_following: bool,
    steering: Steering,
    /// As the page was last told.
    sent: Steering,
    /// The user has set cells that no frame has shown yet.
    has_cells_on_their_way: bool,
    pages_seen: u32,
    stop_seen: Option<u32>,
}

impl AttachedRun {
    /// It may wait a moment for the game's server, so it is for another thread than the window's.
    pub fn start(options: Options, memory_cap: usize) -> Result<Self, Message> {
        let (frames, mut inlet) = IncomingFrames::new(memory_cap);
        Ok(Self {
            attachment: Attachment::start(options, move |frame| inlet.push(frame))?,
            frames,
            history: None,
            is_following: true,
            steering: Steering::default(),
            sent: Steering::default(),
            has_cells_on_their_way: false,
            pages_seen: 0,
            stop_seen: None,
        })
    }

    pub fn has_frames(&self) -> bool {
        self.history.is_some()
    }

    /// With the cells that the user has set in the game.
    pub fn with_cells(&self, matrix: &Matrix) -> Matrix {
        let mut matrix = matrix.clone();
        for (&[row, column], &accepts) in &self.steering.cells {
            matrix.set_cell(row, column, accepts);
        }
        matrix
    }

    /// What the game filters by now, or will in its next frame. None until it has had one.
    pub fn matrix(&self) -> Option<Matrix> {
        let newest = self.history.as_ref()?.newest().matrix();
        Some(if self.has_cells_on_their_way {
            self.with_cells(newest)
        } else {
            newest.clone()
        })
    }

    pub(super) fn is_at_end(&self) -> bool {
        let history = self.history.as_ref();
        history.is_none_or(|history| history.shown().number() == history.end())
    }

    pub(super) fn has_frames_waiting(&self) -> bool {
        self.history
            .as_ref()
            .is_some_and(LiveHistory::has_frames_waiting)
    }

    pub(super) fn set_memory_cap(&self, bytes: usize) {
        self.frames.set_memory_cap(bytes);
    }

    /// Past the newest frame, it has the game take a step.
    pub(super) fn seek(&mut self, number: u32) {
        let is_step = self.is_at_end();
        let Some(history) = &mut self.history else {
            return;
        };
        if is_step && number == history.end() + 1 && !history.has_frames_waiting() {
            self.steering.steps += 1;
        }
        self.is_following = number >= history.end();
        history.seek(number);
    }

    /// Only a change of the matrix can be made in the game.
    pub(super) fn act(&mut self, action: &Action) {
        let Action::System(SystemChange::MatrixCells { cells, to }) = action else {
            return;
        };
        for (row, changed) in cells.iter().enumerate() {
            for column in (0..cells.len()).filter(|column| changed & (1 << column) != 0) {
                self.steering
                    .cells
                    .insert([row, column], to.accepts(row, column));
                self.has_cells_on_their_way = true;
            }
        }
    }

    fn send_steering(&mut self) {
        if self.steering != self.sent {
            self.attachment.steer(&self.steering);
            self.sent = self.steering.clone();
        }
    }
}

impl Run {
    /// The run must be a new one, with no nodes.
    pub(in crate::workspace) fn show_game(&mut self, attached: AttachedRun) {
        self.attached = Some(attached);
        self.pace.is_playing = true;
    }

    /// None unless a running game is on show.
    pub fn attached(&self) -> Option<&AttachedRun> {
        self.attached.as_ref()
    }

    pub(in crate::workspace) fn attached_mut(&mut self) -> Option<&mut AttachedRun> {
        self.attached.as_mut()
    }

    pub(super) fn live_history(&self) -> Option<&LiveHistory> {
        self.attached.as_ref()?.history.as_ref()
    }

    pub(in crate::workspace) fn reload_page(&mut self) {
        if let Some(attached) = &mut self.attached {
            attached.steering.reloads += 1;
        }
    }

    /// Tells the page what the user wants now. The engine is to answer `questions` in each frame.
    pub(in crate::workspace) fn steer_game(&mut self, questions: Vec<Query>, wants_pictures: bool) {
        let Some(attached) = &mut self.attached else {
            return;
        };
        let steering = &mut attached.steering;
        steering.paused = !(self.pace.is_playing && attached.is_following);
        steering.questions = questions;
        steering.pictures = wants_pictures;
        let switched_on = self.breakpoints.all.iter().filter(|(_, is_on)| *is_on);
        steering.breakpoints = switched_on
            .map(|(breakpoint, _)| breakpoint.clone())
            .collect();
        attached.send_steering();
    }

    pub(super) fn tick_game(&mut self, elapsed: Duration) {
        let deadline = Instant::now() + BUDGET;
        self.notice_new_page();
        self.begin_history();
        let scene = self.version.scene.clone();
        // They are lifted out, so that they can be changed while they look at the run.
        let mut breakpoints = std::mem::take(&mut self.breakpoints);
        breakpoints.changed_probes(self.whole_frame(), &scene.probes);
        self.pace.let_pass(elapsed);
        while self.show_next_of_game(deadline) {
            let is_hit = self.is_playing()
                && breakpoints
                    .check(self.whole_frame(), &scene.probes, self.has_new_finding())
                    .is_some();
            if is_hit && let Some(attached) = &mut self.attached {
                // The game may have got further, if only we could tell that it should stop.
                attached.is_following = false;
                self.pace.is_playing = false;
            }
        }
        self.breakpoints = breakpoints;
        self.notice_stop();
    }

    /// Takes in a frame that is waiting, or plays on through those in the past. False if there is
    /// nothing more to do for now.
    fn show_next_of_game(&mut self, deadline: Instant) -> bool {
        let is_playing = self.is_playing();
        let frame_length = self.whole_frame().system().usual_frame();
        let Some(attached) = &mut self.attached else {
            return false;
        };
        attached.is_following |= is_playing && attached.is_at_end();
        let Some(history) = &mut attached.history else {
            return false;
        };
        if attached.is_following {
            // The game keeps its own time.
            self.pace.forgive();
        } else if is_playing {
            let is_due = self.pace.take_frame(frame_length, deadline);
            if is_due {
                history.seek(history.shown().number() + 1);
            }
            return is_due;
        }
        if !history.has_frames_waiting() || Instant::now() > deadline {
            return false;
        }
        history.take_next(attached.is_following);
        self.observe_newest_of_game();
        true
    }

    fn begin_history(&mut self) {
        if let Some(attached) = &mut self.attached
            && attached.history.is_none()
        {
            attached.history = LiveHistory::begin(&attached.frames);
            if attached.has_frames() {
                self.generation += 1;
                self.observe_newest_of_game();
            }
        }
    }

    fn observe_newest_of_game(&mut self) {
        let Some(attached) = &mut self.attached else {
            return;
        };
        let Some(history) = &attached.history else {
            return;
        };
        let frame = history.newest();
        self.seen.watcher.observe(frame);
        self.seen.counts.observe(frame);
        self.seen.lines.observe(frame);
        if attached.has_cells_on_their_way && attached.with_cells(frame.matrix()) == *frame.matrix()
        {
            attached.has_cells_on_their_way = false;
        }
    }

    /// A page that has just loaded plays, and the playhead goes with it.
    fn notice_new_page(&mut self) {
        let Some(attached) = &mut self.attached else {
            return;
        };
        let pages = attached.attachment.status().pages;
        if pages != attached.pages_seen {
            attached.pages_seen = pages;
            attached.is_following = true;
            self.pace.is_playing = true;
            self.breakpoints.reached = None;
        }
    }

    /// The probe may have paused the game for a breakpoint that we did not see in its frame.
    fn notice_stop(&mut self) {
        let newest = self.history().end();
        let Some(attached) = &mut self.attached else {
            return;
        };
        let stopped_at = attached.attachment.status().stopped_at;
        if stopped_at != attached.stop_seen && stopped_at <= Some(newest) {
            attached.stop_seen = stopped_at;
            self.pace.is_playing = false;
        }
    }
}
