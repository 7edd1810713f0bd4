//! What is gathered from each new frame of a run.

use super::LineVerdicts;
use crate::{
    diagnose::{findings::RunWatcher, kinds::RunCounts},
    timeline::{History, Session},
};

#[derive(Clone)]
pub struct Observers {
    pub watcher: RunWatcher,
    pub lines: LineVerdicts,
    pub counts: RunCounts,
}

impl Observers {
    /// The session must be at frame 0.
    pub(super) fn starting_at(session: &Session) -> Self {
        let first = session.newest();
        Self {
            watcher: RunWatcher::starting_at(first),
            lines: LineVerdicts::starting_at(first),
            counts: RunCounts::starting_at(first, &session.scene().matrix),
        }
    }

    /// Takes in the frame that the session has just made.
    pub(super) fn observe(&mut self, session: &Session) {
        let frame = session.newest();
        self.watcher.observe(frame);
        self.counts.observe(frame);
        // With nothing on the tape no script has acted, and the log need not be searched.
        if !session.tape().is_empty() {
            self.lines.observe(frame);
        }
    }
}
