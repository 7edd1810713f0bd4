//! The scene as it runs, kept in step with real time.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use super::Preferences;
use crate::{
    creator::Project,
    scene::Scene,
    simulation::{Action, Actor, Detail, Simulation, SystemChange, Watch},
};

/// The most of one frame of the window that goes to running, unless a single step takes longer.
const BUDGET: Duration = Duration::from_millis(12);
const WATCH: Watch = Watch { detail: Detail::All, taping: false, timing: true, snapshot_at: None };

pub struct Run {
    scene: Arc<Scene>,
    simulation: Simulation,
    is_playing: bool,
    speed: f64,
    /// Seconds of the game's time that are due.
    owed: f64,
    /// Seconds of the game's time and of real time since the speed was last worked out.
    lately: [f64; 2],
    real_speed: Option<f64>,
}

impl Run {
    pub(super) fn new(scene: Arc<Scene>, _project: Option<Arc<Project>>, _preferences: &Preferences) -> Self {
        let simulation = Simulation::of(&scene, WATCH);
        Self { scene, simulation, is_playing: false, speed: 1.0, owed: 0.0, lately: [0.0; 2], real_speed: None }
    }

    pub fn simulation(&self) -> &Simulation {
        &self.simulation
    }

    pub fn frame(&self) -> u32 {
        self.simulation.frame()
    }

    pub fn is_playing(&self) -> bool {
        self.is_playing
    }

    pub fn speed(&self) -> f64 {
        self.speed
    }

    /// The speed that is really reached, if that is clearly less than the one asked for.
    pub fn real_speed_if_behind(&self) -> Option<f64> {
        self.real_speed.filter(|real| self.is_playing && *real < 0.9 * self.speed)
    }

    pub(super) fn play(&mut self, is_playing: bool) {
        self.is_playing = is_playing;
    }

    pub(super) fn set_speed(&mut self, speed: f64) {
        (self.speed, self.lately, self.real_speed) = (speed, [0.0; 2], None);
    }

    pub(super) fn step(&mut self) {
        self.seek(self.frame() + 1);
    }

    pub(super) fn seek(&mut self, frame: u32) {
        self.is_playing = false;
        if frame < self.frame() {
            self.simulation = Simulation::of(&self.scene, WATCH);
        }
        (self.frame()..frame).for_each(|_| self.simulation.advance(&mut ()));
    }

    /// Something that the user does to the running scene.
    pub(super) fn act(&mut self, action: Action) {
        self.simulation.act(&mut (), action, Actor::User);
    }

    /// Runs the frames that are due. What does not fit the budget is given up, so the window never falls behind.
    pub(super) fn tick(&mut self, elapsed: Duration) {
        if !self.is_playing {
            return;
        }
        let (began, length) = (Instant::now(), self.simulation.system().usual_frame());
        self.owed += elapsed.as_secs_f64() * self.speed;
        self.lately = [self.lately[0] + elapsed.as_secs_f64() * self.speed, self.lately[1] + elapsed.as_secs_f64()];
        // Half a frame early, so that jitter in the display's timing does not give two frames and then none.
        while self.owed >= length / 2.0 {
            if began.elapsed() > BUDGET {
                self.lately[0] -= std::mem::take(&mut self.owed);
                break;
            }
            self.simulation.advance(&mut ());
            self.owed -= length;
        }
        if self.lately[1] > 0.5 {
            let [game, real] = std::mem::take(&mut self.lately);
            self.real_speed = Some(game / real);
        }
    }

    pub(super) fn restart(&mut self, scene: Arc<Scene>, project: Option<Arc<Project>>, preferences: &Preferences) {
        *self = Self { is_playing: self.is_playing, speed: self.speed, ..Self::new(scene, project, preferences) };
    }

    /// Takes on a changed document. Returns whether the run had to begin again.
    pub(super) fn follow(&mut self, scene: Arc<Scene>) -> bool {
        let old = std::mem::replace(&mut self.scene, scene.clone());
        let runs_otherwise = (old.rules, &old.settings, &old.nodes, &old.handlers)
            != (scene.rules, &scene.settings, &scene.nodes, &scene.handlers);
        if runs_otherwise {
            self.simulation = Simulation::of(&scene, WATCH);
        } else if old.matrix != scene.matrix {
            self.act(Action::System(SystemChange::Matrix(Arc::new(scene.matrix.clone()))));
        }
        runs_otherwise
    }
}
