//! Running again: from the start, from the past, or after a change and beside the old run.

use std::{sync::Arc, time::Instant};

use super::{Run, Setup};
use crate::{
    diagnose::findings::RunWatcher,
    scene::{Node, Scene},
    simulation::{Action, SystemChange},
    timeline::{Comparison, Game, Plan, Session, file::Saved},
};

pub struct OldRun {
    pub session: Session,
    pub comparison: Comparison,
    is_busy: bool,
}

impl OldRun {
    fn beside(session: Session, new: &Session) -> Self {
        Self { comparison: Comparison::new([&session, new]), session, is_busy: true }
    }

    pub fn is_busy(&self) -> bool {
        self.is_busy
    }

    /// Goes to the new run's frame, and with what time is left looks for the first difference.
    pub(super) fn follow(&mut self, new: &Session, deadline: Instant) {
        let frame = new.shown().frame();
        self.session.approach(frame);
        self.is_busy = true;
        while self.is_busy && Instant::now() < deadline {
            if self.session.shown().frame() < frame {
                self.session.advance();
            } else {
                self.is_busy = self.comparison.advance([&self.session, new]);
            }
        }
    }
}

/// Whether nodes and components get the same ids in both.
fn have_same_ids(old: &[Node], new: &[Node]) -> bool {
    let is_alike =
        |(a, b): (&Node, &Node)| a.components.len() == b.components.len() && have_same_ids(&a.children, &b.children);
    old.len() == new.len() && old.iter().zip(new).all(is_alike)
}

impl Run {
    /// Gives back the session that it replaces.
    fn replace_session(
        &mut self,
        (session, failure): (Session, Option<crate::message::Message>),
        goal: u32,
    ) -> Session {
        self.watcher = RunWatcher::starting_at(session.shown());
        self.lines = super::lines::LineVerdicts::starting_at(session.shown());
        (self.failure, self.within, self.breakpoints.reached) = (failure, None, None);
        self.generation += 1;
        let replaced = std::mem::replace(&mut self.session, session);
        self.old = self.old.take().map(|old| OldRun::beside(old.session, &self.session));
        self.head_for(goal);
        replaced
    }

    /// With nothing that the user did before.
    pub(in crate::workspace) fn restart(&mut self, scene: Arc<Scene>, setup: Setup) {
        (self.scene, self.setup, self.old) = (scene, setup, None);
        self.replace_session(self.setup.start(self.scene.clone(), Plan::default()), 0);
    }

    pub(in crate::workspace) fn replay(&mut self, saved: &Saved) {
        let game = Game::Tape(saved.tape.clone());
        self.pace.is_playing = false;
        let session = Session::start(self.scene.clone(), game, Plan::default(), self.setup.memory_cap);
        self.replace_session((session, None), saved.frames);
    }

    /// Forgets what comes after the playhead.
    pub(in crate::workspace) fn resume_here(&mut self) {
        let (frame, end) = (self.frame(), self.session.end());
        let loses_matrix = self.session.plan().changes_matrix_after(frame);
        if !self.session.runs_scripts() {
            self.arrive();
        }
        self.within = None;
        if frame < end && self.session.runs_scripts() {
            let (scene, plan) = (self.session.recording().scene.clone(), self.session.plan().clone().until(frame));
            self.replace_session(self.setup.start(scene, plan), frame);
        } else if frame <= self.session.end() && self.session.cut() && frame < end {
            self.watcher.resume_at(self.session.shown());
            self.generation += 1;
            self.old = self.old.take().map(|old| OldRun::beside(old.session, &self.session));
        }
        if loses_matrix {
            self.session.act(frame, self.matrix_change());
        }
    }

    fn matrix_change(&self) -> Action {
        Action::System(SystemChange::Matrix(Arc::new(self.scene.matrix.clone())))
    }

    /// Takes on a changed document. Returns whether the run had to begin again.
    pub(in crate::workspace) fn follow(&mut self, scene: Arc<Scene>, setup: Setup) -> bool {
        let old = std::mem::replace(&mut self.scene, scene.clone());
        let runs_otherwise = (old.rules, &old.settings, &old.nodes, &old.handlers)
            != (scene.rules, &scene.settings, &scene.nodes, &scene.handlers);
        // With nothing to lose, a new matrix holds from the start, for scripts' `onLoad` too.
        if runs_otherwise || (old.matrix != scene.matrix && self.session.end() == 0 && self.session.plan().is_empty()) {
            self.run_again(setup);
            return true;
        }
        if old.matrix != scene.matrix {
            self.act(self.matrix_change());
        }
        false
    }

    /// The document as it is now, with what the user did before. A paused run comes back to its frame.
    pub(in crate::workspace) fn run_again(&mut self, setup: Setup) {
        self.setup = setup;
        let is_alike = have_same_ids(&self.session.recording().scene.nodes, &self.scene.nodes);
        let plan = self.session.plan().clone().without_matrix_changes();
        let plan = if is_alike { plan } else { plan.only_input() };
        let (frame, goal) = (self.frame(), if self.is_playing() { 0 } else { self.frame() });
        let replaced = self.replace_session(self.setup.start(self.scene.clone(), plan), goal);
        self.old.take_if(|_| !is_alike);
        if is_alike && frame > 0 && self.old.is_none() {
            self.old = Some(OldRun::beside(replaced, &self.session));
        }
    }

    /// Runs the scene as it was at the start of this run beside the document as it is now.
    pub(in crate::workspace) fn compare(&mut self, setup: Setup) {
        let plan = self.session.plan().clone().without_matrix_changes();
        let (before, _) = setup.start(self.session.recording().scene.clone(), plan);
        self.run_again(setup);
        self.old = Some(OldRun::beside(before, &self.session));
    }
}
