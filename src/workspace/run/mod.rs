//! The frames on show, kept in step with real time: a scene as it runs, a stored recording, or a
//! game in the real engine.

mod attached;
mod breakpoints;
mod checkpoints;
mod coming;
mod lines;
mod observers;
mod old;
mod pace;
mod playhead;
mod recipe;
mod rerun;
#[cfg(test)]
mod rerun_tests;
mod stored;
#[cfg(test)]
mod tests;
mod trial;
mod worker;

use std::{
    cell::{Ref, RefCell},
    sync::Arc,
};

use super::Version;
use crate::{
    frame::{Action, Frame},
    message::Message,
    scene::Scene,
    script::running::Input,
    timeline::{History, LiveHistory, LogIdentity, NodeNames, Plan, Session, Shortfall},
};
pub use attached::AttachedRun;
pub use breakpoints::Breakpoints;
use checkpoints::Checkpoints;
pub(super) use coming::Arrival;
pub use coming::{Cause, ComingRun};
use lines::LineVerdicts;
use observers::Observers;
pub use old::OldRun;
use pace::Pace;
use recipe::Recipe;
pub use recipe::Setup;
use stored::StoredRun;
pub use stored::{Agreement, ReadRecording};
pub use trial::{Totals, Trial};
pub use worker::MadeRun;

pub struct Run {
    /// Our own run. While a recording is on show, it runs that one's inputs again, out of sight.
    pub(in crate::workspace) session: Session,
    /// The recording whose frames are on show in place of the session's.
    stored: Option<StoredRun>,
    /// The game whose frames are. The session is then an empty one.
    attached: Option<AttachedRun>,
    /// The last frame that is still a recording's, if the user has resumed from one.
    resumed_at: Option<u32>,
    pub seen: Observers,
    checkpoints: Checkpoints,
    /// The run that is being made to take the session's place.
    coming: Option<ComingRun>,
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
    stop: Option<StopInFrame>,
    /// The callback to stop at, once the playhead has got to its frame.
    wanted_stop: Option<u32>,
    pace: Pace,
    /// They are brought up to date when they are asked for, and begin again with the log.
    names: RefCell<(LogIdentity, NodeNames)>,
}

/// The frame on show, stopped just after one of its callbacks.
struct StopInFrame {
    callback: u32,
    moment: Frame,
}

impl Run {
    /// Scripts are started on another thread. Until then it shows the scene without them.
    pub(super) fn new(version: Version, setup: Setup) -> Self {
        let recipe = Recipe {
            version: version.clone(),
            setup: setup.clone(),
            plan: Plan::default(),
        };
        let mut without_scripts = recipe.clone();
        without_scripts.setup.scripts = None;
        let made = MadeRun::at_first_frame(&without_scripts);
        let mut coming = None;
        if setup.scripts.is_some() {
            coming = Some(ComingRun::new(recipe, 0, Cause::Opening));
        }
        Self {
            session: made.session,
            seen: made.seen,
            checkpoints: Checkpoints::default(),
            coming,
            stored: None,
            attached: None,
            resumed_at: None,
            breakpoints: Breakpoints::default(),
            old: None,
            generation: 0,
            failure: None,
            version,
            setup,
            goal: None,
            stop: None,
            wanted_stop: None,
            pace: Pace::default(),
            names: RefCell::default(),
        }
    }

    /// Of a scene with nothing in it.
    pub(super) fn empty(memory_cap: usize) -> Self {
        let setup = Setup {
            scripts: None,
            memory_cap,
        };
        Self::new(Version::new(Scene::default(), None, false), setup)
    }

    /// For a run that does not depend on the document.
    pub(super) fn take_on(&mut self, version: Version) {
        self.version = version;
    }

    /// The document's, as it was last followed.
    pub(super) fn scene(&self) -> &Arc<Scene> {
        &self.version.scene
    }

    /// The moment on show, which may be in the middle of its frame.
    pub fn frame(&self) -> &Frame {
        match &self.stop {
            Some(stop) => &stop.moment,
            None => self.whole_frame(),
        }
    }

    pub fn whole_frame(&self) -> &Frame {
        if let Some(live) = self.live_history() {
            return live.shown();
        }
        match &self.stored {
            Some(stored) => stored.playback.shown(),
            None => self.session.shown(),
        }
    }

    pub fn history(&self) -> &dyn History {
        if let Some(live) = self.live_history() {
            return live;
        }
        match &self.stored {
            Some(stored) => &stored.playback,
            None => &self.session,
        }
    }

    /// The document as it was when the run on show began.
    pub fn scene_on_show(&self) -> &Scene {
        self.session.scene()
    }

    /// For any frame of the run.
    pub fn names(&self) -> Ref<'_, NodeNames> {
        // Whoever still holds them has had them brought up to date.
        if let Ok(mut held) = self.names.try_borrow_mut() {
            let identity = self.history().callbacks().identity();
            let (known_identity, names) = &mut *held;
            if *known_identity != identity {
                *known_identity = identity;
                *names = NodeNames::default();
            }
            names.catch_up(self.history().newest());
        }
        Ref::map(self.names.borrow(), |(_, names)| names)
    }

    /// Where the playhead is. The frame on show may be still on its way there.
    pub fn playhead(&self) -> u32 {
        self.goal.unwrap_or(self.whole_frame().number())
    }

    /// The number of the callback that the frame is stopped at.
    pub fn callback(&self) -> Option<u32> {
        self.stop.as_ref().map(|stop| stop.callback)
    }

    /// Whether the next step makes a new frame. A stored recording never does.
    pub fn is_at_end(&self) -> bool {
        match &self.attached {
            Some(attached) => attached.is_at_end(),
            None => self.stored.is_none() && self.session.is_at_end(),
        }
    }

    /// Or is about to.
    pub fn runs_scripts(&self) -> bool {
        match &self.coming {
            Some(coming) => coming.recipe.setup.scripts.is_some(),
            None => self.session.runs_scripts(),
        }
    }

    /// Whether its game code has run elsewhere: before a recording was saved, or in the real engine.
    pub fn is_replay(&self) -> bool {
        self.stored.is_some() || self.attached.is_some() || self.session.is_replay()
    }

    /// In bytes.
    pub fn memory_used(&self) -> usize {
        let stored = self.capture().map_or(0, |capture| capture.bytes());
        self.session.memory_used() + stored + self.live_history().map_or(0, LiveHistory::bytes)
    }

    /// What has been given up of the frames on show, to stay under the cap on memory.
    pub fn shortfall(&self) -> Option<Shortfall> {
        if let Some(live) = self.live_history() {
            return (live.start() > 0).then_some(Shortfall::Dropped(live.start()));
        }
        match self.stored {
            Some(_) => None,
            None => self.session.shortfall(),
        }
    }

    pub fn is_playing(&self) -> bool {
        self.pace.is_playing
    }

    /// Whether it has work to do even while paused.
    pub fn is_busy(&self) -> bool {
        self.goal.is_some()
            || self.is_running_again()
            || self.old.as_ref().is_some_and(OldRun::is_busy)
            || self.stored.as_ref().is_some_and(StoredRun::is_busy)
            || self
                .attached
                .as_ref()
                .is_some_and(AttachedRun::has_frames_waiting)
    }

    /// Whether the frame on show is still on its way to the playhead.
    pub fn is_catching_up(&self) -> bool {
        self.goal.is_some()
    }

    /// Whether another run is being made.
    pub fn is_running_again(&self) -> bool {
        self.coming().is_some_and(|coming| !coming.is_cancelled())
    }

    /// Whether the frame on show is the playhead's, and of the run that is to stay.
    pub fn is_settled(&self) -> bool {
        self.goal.is_none() && self.coming.is_none()
    }

    /// Whether it has so far to go that what is said of the frame on show would mislead.
    pub fn is_far_behind(&self) -> bool {
        const NEAR_PLAYHEAD: u32 = 60;
        self.whole_frame().number() + NEAR_PLAYHEAD < self.playhead()
    }

    pub fn speed(&self) -> f64 {
        self.pace.speed
    }

    /// The speed that is really reached, if that is clearly less than the one asked for.
    pub fn real_speed_if_behind(&self) -> Option<f64> {
        // No time passes then, at any speed.
        if self.coming.is_some() {
            return None;
        }
        self.pace.real_speed_if_behind()
    }

    pub(super) fn set_speed(&mut self, speed: f64) {
        self.pace.set_speed(speed);
    }

    pub(super) fn set_memory_cap(&mut self, bytes: usize) {
        self.setup.memory_cap = bytes;
        self.session.set_memory_cap(bytes);
        if let Some(attached) = &self.attached {
            attached.set_memory_cap(bytes);
        }
    }

    /// Something that the user does to the running scene. In the past, it begins another future.
    pub(super) fn act(&mut self, action: Action) {
        if let Some(attached) = &mut self.attached {
            attached.act(&action);
            return;
        }
        self.resume_here();
        self.act_at_playhead(action);
    }

    fn act_at_playhead(&mut self, action: Action) {
        let playhead = self.newest_playhead();
        match &mut self.coming {
            Some(coming) => coming.recipe.plan.add_action(playhead, action),
            None => self.session.act(playhead, action),
        }
    }

    pub(super) fn feed(&mut self, input: Input) {
        self.resume_here();
        let playhead = self.newest_playhead();
        match &mut self.coming {
            Some(coming) => coming.recipe.plan.add_input(playhead, input),
            None => self.session.feed(playhead, input),
        }
    }
}
