//! The scene as it runs, kept in step with real time.

use std::{sync::Arc, time::Duration};

use super::Preferences;
use crate::{creator::Project, scene::Scene};

pub struct Run {
    scene: Arc<Scene>,
    frame: u32,
    is_playing: bool,
    speed: f64,
}

impl Run {
    pub(super) fn new(scene: Arc<Scene>, _project: Option<Arc<Project>>, _preferences: &Preferences) -> Self {
        Self { scene, frame: 0, is_playing: false, speed: 1.0 }
    }

    pub fn frame(&self) -> u32 {
        self.frame
    }

    pub fn is_playing(&self) -> bool {
        self.is_playing
    }

    pub fn speed(&self) -> f64 {
        self.speed
    }

    /// The speed that is really reached, if that is clearly less than the one asked for.
    pub fn real_speed_if_behind(&self) -> Option<f64> {
        None
    }

    pub(super) fn play(&mut self, is_playing: bool) {
        self.is_playing = is_playing;
    }

    pub(super) fn set_speed(&mut self, speed: f64) {
        self.speed = speed;
    }

    pub(super) fn step(&mut self) {
        self.seek(self.frame + 1);
    }

    pub(super) fn seek(&mut self, frame: u32) {
        (self.frame, self.is_playing) = (frame, false);
    }

    pub(super) fn tick(&mut self, _elapsed: Duration) {
        self.frame += u32::from(self.is_playing);
    }

    pub(super) fn restart(&mut self, scene: Arc<Scene>, _project: Option<Arc<Project>>, _preferences: &Preferences) {
        (self.scene, self.frame) = (scene, 0);
    }

    /// Takes on a changed document. Returns whether the run had to begin again.
    pub(super) fn follow(&mut self, scene: Arc<Scene>) -> bool {
        self.scene = scene;
        false
    }
}
