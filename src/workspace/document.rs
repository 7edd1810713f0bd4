//! The user's work, with the states that undo and redo go back to.

use std::{collections::VecDeque, mem, sync::Arc};

use super::Version;
use crate::scene::Scene;

const MOST_UNDOS: usize = 200;
/// Each state that is brought over to another file costs a merge, so only the latest are.
const CARRIED_UNDOS: usize = 20;

pub struct Document {
    present: Version,
    past: VecDeque<Version>,
    future: Vec<Version>,
    /// While a drag or a spell of typing lasts, its changes join one undo.
    is_in_gesture: bool,
    /// The scene differs from its file in a way that closing it would lose. The probes of a Creator
    /// scene, which are remembered elsewhere, do not count.
    pub(super) has_unsaved_edits: bool,
}

impl Document {
    pub fn new(present: Version) -> Self {
        Self {
            present,
            past: VecDeque::new(),
            future: Vec::new(),
            is_in_gesture: false,
            has_unsaved_edits: false,
        }
    }

    pub fn present(&self) -> &Version {
        &self.present
    }

    pub fn scene(&self) -> &Arc<Scene> {
        &self.present.scene
    }

    pub fn saved(&self) -> &Arc<Scene> {
        &self.present.saved
    }

    pub fn is_modified(&self) -> bool {
        self.has_unsaved_edits
            || self.present.has_project_changes()
            || !self.present.set_aside.is_empty()
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    /// The scene has been written to a file of ours.
    pub(super) fn mark_saved(&mut self) {
        let saved = self.present.scene.clone();
        self.change_every_state(|version| {
            version.saved = saved.clone();
            version.is_project_file = false;
            version.code = None;
        });
    }

    pub(super) fn change_every_state(&mut self, mut change: impl FnMut(&mut Version)) {
        for version in &mut self.past {
            change(version);
        }
        change(&mut self.present);
        for version in &mut self.future {
            change(version);
        }
    }

    /// With nothing to undo or redo.
    pub(super) fn reset_to(&mut self, present: Version) {
        *self = Self {
            has_unsaved_edits: self.has_unsaved_edits,
            ..Self::new(present)
        };
    }

    /// The work goes on from other files. `carry` brings another state over to them, so that undo and
    /// redo still work.
    pub(super) fn rebase(&mut self, present: Version, mut carry: impl FnMut(&Version) -> Version) {
        // Both lists end with the state that is nearest to the present.
        let [past, future] = [self.past.make_contiguous(), &mut self.future].map(|states| {
            let first_carried = states.len().saturating_sub(CARRIED_UNDOS);
            let mut carried = Vec::from_iter(states[first_carried..].iter().map(&mut carry));
            // A step whose change the files now have would do nothing.
            carried.dedup();
            if carried.last() == Some(&present) {
                carried.pop();
            }
            carried
        });
        self.reset_to(present);
        self.past = past.into();
        self.future = future;
    }

    pub(super) fn change_to(&mut self, version: Version) {
        if version == self.present {
            return;
        }
        let before = mem::replace(&mut self.present, version);
        if !self.is_in_gesture {
            self.past.push_back(before);
        }
        self.is_in_gesture = true;
        if self.past.len() > MOST_UNDOS {
            self.past.pop_front();
        }
        self.future.clear();
    }

    pub(super) fn is_in_gesture(&self) -> bool {
        self.is_in_gesture
    }

    pub(super) fn end_gesture(&mut self) {
        self.is_in_gesture = false;
    }

    pub(super) fn undo(&mut self) {
        self.end_gesture();
        if let Some(earlier) = self.past.pop_back() {
            let undone = mem::replace(&mut self.present, earlier);
            self.future.push(undone);
        }
    }

    pub(super) fn redo(&mut self) {
        self.end_gesture();
        if let Some(later) = self.future.pop() {
            let before = mem::replace(&mut self.present, later);
            self.past.push_back(before);
        }
    }
}
