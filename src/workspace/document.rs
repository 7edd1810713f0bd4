//! The open scene, with the states that undo and redo go back to.

use std::{collections::VecDeque, sync::Arc};

use crate::scene::Scene;

const MOST_UNDOS: usize = 200;

pub struct Document {
    scene: Arc<Scene>,
    saved: Arc<Scene>,
    past: VecDeque<Arc<Scene>>,
    future: Vec<Arc<Scene>>,
    /// While a drag or a spell of typing lasts, its changes join one undo.
    is_in_gesture: bool,
}

impl Document {
    pub fn new(scene: Scene) -> Self {
        let scene = Arc::new(scene);
        Self { saved: scene.clone(), scene, past: VecDeque::new(), future: Vec::new(), is_in_gesture: false }
    }

    /// Every change makes a new `Arc`, so `Arc::ptr_eq` tells whether what was worked out from it still holds.
    pub fn scene(&self) -> &Arc<Scene> {
        &self.scene
    }

    /// The scene as it was opened, or last saved.
    pub fn saved(&self) -> &Arc<Scene> {
        &self.saved
    }

    pub fn is_modified(&self) -> bool {
        !Arc::ptr_eq(&self.scene, &self.saved)
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    pub(super) fn mark_saved(&mut self) {
        self.saved = self.scene.clone();
    }

    /// The file has become `saved`. `carry` brings an earlier state over to it, so that undo still works.
    pub(super) fn rebase(&mut self, saved: Scene, present: Scene, carry: impl Fn(&Scene) -> Option<Scene>) {
        const CARRIED_UNDOS: usize = 20;
        self.saved = Arc::new(saved);
        let share = |scene: Scene| if scene == *self.saved { self.saved.clone() } else { Arc::new(scene) };
        let latest = self.past.range(self.past.len().saturating_sub(CARRIED_UNDOS)..);
        let mut states: Vec<_> = latest.filter_map(|scene| carry(scene)).chain([present]).map(share).collect();
        states.dedup();
        self.scene = states.pop().expect("the present is among them");
        (self.past, self.future, self.is_in_gesture) = (states.into(), Vec::new(), false);
    }

    pub(super) fn change_to(&mut self, scene: Scene) {
        if scene == *self.scene {
            return;
        }
        let scene = if scene == *self.saved { self.saved.clone() } else { Arc::new(scene) };
        let before = std::mem::replace(&mut self.scene, scene);
        if !std::mem::replace(&mut self.is_in_gesture, true) {
            self.past.push_back(before);
        }
        if self.past.len() > MOST_UNDOS {
            self.past.pop_front();
        }
        self.future.clear();
    }

    pub(super) fn end_gesture(&mut self) {
        self.is_in_gesture = false;
    }

    pub(super) fn undo(&mut self) {
        self.end_gesture();
        if let Some(earlier) = self.past.pop_back() {
            self.future.push(std::mem::replace(&mut self.scene, earlier));
        }
    }

    pub(super) fn redo(&mut self) {
        self.end_gesture();
        if let Some(later) = self.future.pop() {
            self.past.push_back(std::mem::replace(&mut self.scene, later));
        }
    }
}
