//! The scene as it runs and is recorded, kept in step with real time.

mod breakpoints;
mod lines;
mod pace;
mod rerun;
mod trial;

use std::time::{Duration, Instant};

pub use breakpoints::Breakpoints;
pub use rerun::OldRun;
pub use trial::{Rerun, Totals};

use super::Version;
use crate::{
    diagnose::{findings::RunWatcher, kinds::RunCounts},
    frame::{Action, Frame},
    message::Message,
    script::running::{Input, Options, Scripts},
    timeline::{Game, History, Plan, Session, Shortfall},
};

/// The most of one frame of the window that goes to running, unless a single step takes longer.
const BUDGET: Duration = Duration::from_millis(12);

/// All but the document that decides a run.
#[derive(Clone)]
pub struct Setup {
    /// None if no scripts are to run.
    pub scripts: Option<Options>,
    pub memory_cap: usize,
}

pub struct Run {
    pub(in crate::workspace) session: Session,
    pub watcher: RunWatcher,
    pub lines: lines::LineVerdicts,
    pub counts: RunCounts,
    pub breakpoints: Breakpoints,
    /// The run before a change, which this one is compared with.
    pub old: Option<OldRun>,
    /// Counts the times that frames were run anew, after which what was worked out from them no
    /// longer holds.
    pub generation: u64,
    /// Why scripts do not run, until the user is told.
    pub(super) failure: Option<Message>,
    /// The document as it is now.
    version: Version,
    setup: Setup,
    /// The frame that the playhead is on its way to.
    goal: Option<u32>,
    /// The frame on show, stopped just after the callback of this number.
    within: Option<(u32, Frame)>,
    pace: pace::Pace,
}

impl Setup {
    fn start(&self, version: &Version, plan: Plan) -> (Session, Option<Message>) {
        let scripts = version
            .project
            .clone()
            .zip(self.scripts.as_ref())
            .map(|(project, options)| Scripts::new(project, options));
        let (game, failure) = match scripts {
            Some(Ok(scripts)) => (Game::Scripts(scripts.into()), None),
            failed => (Game::None, failed.and_then(Result::err)),
        };
        (
            Session::new(version.scene.clone(), game, plan, self.memory_cap),
            failure,
        )
    }
}

impl Run {
    pub(super) fn new(version: Version, setup: Setup) -> Self {
        let (session, failure) = setup.start(&version, Plan::default());
        Self {
            watcher: RunWatcher::starting_at(session.shown()),
            lines: lines::LineVerdicts::starting_at(session.shown()),
            counts: RunCounts::starting_at(session.shown(), &version.scene.matrix),
            session,
            breakpoints: Breakpoints::default(),
            old: None,
            generation: 0,
            failure,
            version,
            setup,
            goal: None,
            within: None,
            pace: pace::Pace::default(),
        }
    }

    /// The state on show, which may be in the middle of its frame.
    pub fn frame(&self) -> &Frame {
        self.within
            .as_ref()
            .map_or(self.whole_frame(), |(_, snapshot)| snapshot)
    }

    pub fn whole_frame(&self) -> &Frame {
        self.session.shown()
    }

    pub fn history(&self) -> &dyn History {
        &self.session
    }

    /// Whether the frame on show is the newest.
    pub fn is_at_end(&self) -> bool {
        self.session.is_at_end()
    }

    pub fn runs_scripts(&self) -> bool {
        self.session.runs_scripts()
    }

    /// Whether it plays a saved recording, whose game code is gone.
    pub fn is_replay(&self) -> bool {
        self.session.is_replay()
    }

    /// In bytes.
    pub fn memory_used(&self) -> usize {
        self.session.recording().bytes()
    }

    /// What has been given up to stay under the cap on memory.
    pub fn shortfall(&self) -> Option<Shortfall> {
        self.session.recording().shortfall()
    }

    /// Where the playhead is. The state on show may be still on its way there.
    pub fn playhead(&self) -> u32 {
        self.goal.unwrap_or(self.whole_frame().number())
    }

    /// The number of the callback that the frame is stopped at.
    pub fn callback(&self) -> Option<u32> {
        self.within.as_ref().map(|(number, _)| *number)
    }

    pub fn is_playing(&self) -> bool {
        self.pace.is_playing
    }

    /// Whether it has work to do even while paused.
    pub fn is_busy(&self) -> bool {
        self.goal.is_some() || self.old.as_ref().is_some_and(OldRun::is_busy)
    }

    /// Whether the state on show is still on its way to the playhead.
    pub fn is_catching_up(&self) -> bool {
        self.goal.is_some()
    }

    pub fn speed(&self) -> f64 {
        self.pace.speed
    }

    /// The speed that is really reached, if that is clearly less than the one asked for.
    pub fn real_speed_if_behind(&self) -> Option<f64> {
        self.pace
            .real_speed
            .filter(|real| self.is_playing() && *real < 0.9 * self.speed())
    }

    pub(super) fn play(&mut self, is_playing: bool) {
        self.pace.is_playing = is_playing;
        self.breakpoints.reached.take_if(|_| is_playing);
    }

    pub(super) fn set_speed(&mut self, speed: f64) {
        self.pace.set_speed(speed);
    }

    pub(super) fn set_memory_cap(&mut self, bytes: usize) {
        self.setup.memory_cap = bytes;
        self.session.set_memory_cap(bytes);
    }

    pub(super) fn step(&mut self) {
        self.seek(self.playhead() + 1);
    }

    /// Goes as far as the budget allows at once, and the rest of the way in later ticks.
    pub(super) fn seek(&mut self, frame: u32) {
        (self.pace.is_playing, self.within, self.breakpoints.reached) = (false, None, None);
        self.head_for(frame);
    }

    fn head_for(&mut self, frame: u32) {
        self.goal = Some(frame.max(self.session.recording().start()));
        self.session.approach(frame);
        self.catch_up(Instant::now() + BUDGET);
    }

    fn catch_up(&mut self, deadline: Instant) {
        while let Some(goal) = self.goal {
            if self.whole_frame().number() < goal {
                self.advance();
            }
            self.goal.take_if(|_| self.session.shown().number() >= goal);
            if Instant::now() > deadline {
                break;
            }
        }
    }

    /// Waits for the playhead's frame, however long that takes.
    pub fn arrive(&mut self) {
        while self.goal.is_some() {
            self.catch_up(Instant::now() + BUDGET);
        }
    }

    /// Plays up to a frame, however little real time has passed.
    pub fn play_until(&mut self, frame: u32) {
        (self.pace.is_playing, self.goal) = (true, Some(frame));
        self.arrive();
    }

    /// None shows the whole frame again.
    pub(super) fn stop_at_callback(&mut self, number: Option<u32>) {
        self.pace.is_playing = false;
        self.arrive();
        self.within = number.and_then(|number| Some((number, self.session.within_frame(number)?)));
    }

    fn advance(&mut self) {
        let is_new = self.session.is_at_end();
        self.within = None;
        self.session.step();
        if is_new {
            self.watcher.observe(self.session.shown());
            self.counts.observe(self.session.shown());
            if !self.session.recording().tape().is_empty() {
                self.lines.observe(self.session.shown());
            }
        }
    }

    /// Something that the user does to the running scene. In the past, it begins another future.
    pub(super) fn act(&mut self, action: Action) {
        self.resume_here();
        self.session.act(self.playhead(), action);
    }

    pub(super) fn feed(&mut self, input: Input) {
        self.resume_here();
        self.session.feed(self.playhead(), input);
    }

    /// Runs the frames that are due. What does not fit the budget is given up, so the window never
    /// falls behind.
    pub(super) fn tick(&mut self, elapsed: Duration) {
        let deadline = Instant::now() + BUDGET;
        if self.goal.is_some() {
            self.catch_up(deadline);
        } else if self.is_playing() {
            self.pace.let_pass(elapsed);
            self.breakpoints
                .look_at_probes(self.session.shown(), &self.version.scene.probes);
            while self.is_playing()
                && self
                    .pace
                    .take_frame(self.whole_frame().system().usual_frame(), deadline)
            {
                self.advance();
                if let Some(callback) = self.breakpoints.check(
                    self.session.shown(),
                    &self.version.scene.probes,
                    &self.watcher,
                ) {
                    self.stop_at_callback(callback);
                }
            }
        }
        if let Some(old) = &mut self.old {
            old.follow(&self.session, Instant::now() + BUDGET);
        }
    }
}
