//! Running again: from the start, from the past, or after a change and beside the old run.

use std::{sync::Arc, time::Instant};

use super::{Run, Setup};
use crate::{
    diagnose::{findings::RunWatcher, kinds::RunCounts},
    frame::{Action, SystemChange},
    scene::Node,
    timeline::{Comparison, Game, History, Plan, Session, file::Saved},
    workspace::{Version, merge},
};

pub struct OldRun {
    session: Session,
    pub comparison: Comparison,
    is_busy: bool,
}

impl OldRun {
    fn beside(session: Session, new: &Session) -> Self {
        Self {
            comparison: Comparison::new([&session, new]),
            session,
            is_busy: true,
        }
    }

    /// It follows the playhead.
    pub fn frame(&self) -> &crate::frame::Frame {
        self.session.shown()
    }

    pub fn is_busy(&self) -> bool {
        self.is_busy
    }

    /// Goes to the new run's frame, and with what time is left looks for the first difference.
    pub(super) fn follow(&mut self, new: &Session, deadline: Instant) {
        let frame = new.shown().number();
        self.session.approach(frame);
        self.is_busy = true;
        while self.is_busy && Instant::now() < deadline {
            if self.session.shown().number() < frame {
                self.session.step();
            } else {
                self.is_busy = self.comparison.advance([&self.session, new]);
            }
        }
    }
}

/// Whether nodes and components get the same ids in both.
fn have_same_ids(old: &[Node], new: &[Node]) -> bool {
    let is_alike = |(a, b): (&Node, &Node)| {
        a.components.len() == b.components.len() && have_same_ids(&a.children, &b.children)
    };
    old.len() == new.len() && old.iter().zip(new).all(is_alike)
}

/// What the user did in a run of `old`, for a run of `new`. Whatever they spawned takes on the
/// changes to its prefab. The flag says whether there were any.
pub(super) fn plan_for(plan: &Plan, old: &Version, new: &Version) -> (Plan, bool) {
    let mut plan = plan.clone().without_matrix_changes();
    if !have_same_ids(&old.scene.nodes, &new.scene.nodes) {
        return (plan.only_input(), false);
    }
    let mut has_other_spawns = false;
    for node in plan.spawns_mut() {
        let Some(name) = &node.prefab else { continue };
        if let (Ok(was), Ok(is)) = (old.spawnable(name), new.spawnable(name))
            && was != is
            && have_same_ids(std::slice::from_ref(&was), std::slice::from_ref(&is))
        {
            *node = Arc::new(merge::node(&was, node, &is));
            has_other_spawns = true;
        }
    }
    (plan, has_other_spawns)
}

impl Run {
    /// Gives back the session that it replaces.
    fn replace_session(
        &mut self,
        (session, failure): (Session, Option<crate::message::Message>),
        goal: u32,
    ) -> Session {
        self.watcher = RunWatcher::starting_at(session.shown());
        self.counts = RunCounts::starting_at(session.shown(), &session.recording().scene.matrix);
        self.lines = super::lines::LineVerdicts::starting_at(session.shown());
        (self.failure, self.within, self.breakpoints.reached) = (failure, None, None);
        self.generation += 1;
        let replaced = std::mem::replace(&mut self.session, session);
        self.old = self
            .old
            .take()
            .map(|old| OldRun::beside(old.session, &self.session));
        self.head_for(goal);
        replaced
    }

    /// With nothing that the user did before.
    pub(in crate::workspace) fn restart(&mut self, version: Version, setup: Setup) {
        self.version = version;
        self.setup = setup;
        self.old = None;
        self.replace_session(self.setup.start(&self.version, Plan::default()), 0);
    }

    pub(in crate::workspace) fn replay(&mut self, saved: &Saved) {
        let game = Game::Tape(saved.tape.clone());
        self.pace.is_playing = false;
        let session = Session::new(
            self.version.scene.clone(),
            game,
            Plan::default(),
            self.setup.memory_cap,
        );
        self.replace_session((session, None), saved.frames);
    }

    /// Forgets what comes after the playhead.
    pub(in crate::workspace) fn resume_here(&mut self) {
        let (frame, end) = (self.playhead(), self.session.end());
        let lost_cells = self.session.plan().matrix_changes_after(frame);
        if !self.session.runs_scripts() {
            self.arrive();
        }
        self.within = None;
        if frame < end && self.session.runs_scripts() {
            let plan = self.session.plan().clone().until(frame);
            self.replace_session(self.setup.start(&self.version_at_start(), plan), frame);
        } else if frame <= self.session.end() && self.session.cut() && frame < end {
            self.watcher.resume_at(self.session.shown());
            self.counts.resume_at(self.session.shown());
            self.generation += 1;
            self.old = self
                .old
                .take()
                .map(|old| OldRun::beside(old.session, &self.session));
        }
        // The document still has the edits to the matrix that were made in the forgotten frames.
        if let Some(cells) = lost_cells {
            let to = Arc::new(self.version.scene.matrix.clone());
            self.session.act(
                frame,
                Action::System(SystemChange::MatrixCells {
                    cells: cells.into(),
                    to,
                }),
            );
        }
    }

    /// With the matrix that the run began with.
    fn version_at_start(&self) -> Version {
        Version {
            scene: self.session.recording().scene.clone(),
            ..self.version.clone()
        }
    }

    /// Takes on a changed document. Returns whether the run had to begin again.
    pub(in crate::workspace) fn follow(&mut self, new: Version, setup: Setup) -> bool {
        let old = std::mem::replace(&mut self.version, new.clone());
        let [was, is] = [&old.scene, &new.scene];
        let (plan, has_other_spawns) = plan_for(self.session.plan(), &old, &new);
        let runs_otherwise = (was.rules, &was.settings, &was.nodes, &was.handlers) != (is.rules, &is.settings, &is.nodes, &is.handlers)
            || has_other_spawns
            // Scripts can spawn any prefab, and load any scene.
            || (setup.scripts.is_some() && old.changes().settings != new.changes().settings);
        // With nothing to lose, a new matrix holds from the start, for scripts' `onLoad` too.
        let is_fresh = self.session.end() == 0 && self.session.plan().is_empty();
        if runs_otherwise || (was.matrix != is.matrix && is_fresh) {
            self.run_with_plan(setup, plan);
            return true;
        }
        if was.matrix != is.matrix {
            self.act(Action::matrix_edit(&was.matrix, &is.matrix));
        }
        false
    }

    /// The document as it is now, with what the user did before. A paused run comes back to its
    /// frame.
    pub(in crate::workspace) fn run_again(&mut self, setup: Setup) {
        self.run_with_plan(setup, self.session.plan().clone().without_matrix_changes());
    }

    fn run_with_plan(&mut self, setup: Setup, plan: Plan) {
        self.setup = setup;
        let is_alike = have_same_ids(
            &self.session.recording().scene.nodes,
            &self.version.scene.nodes,
        );
        let frame = self.playhead();
        let goal = if self.is_playing() { 0 } else { frame };
        let replaced = self.replace_session(self.setup.start(&self.version, plan), goal);
        if !is_alike {
            self.old = None;
        } else if frame > 0 && self.old.is_none() {
            self.old = Some(OldRun::beside(replaced, &self.session));
        }
    }

    /// Runs the scene as it was at the start of this run beside the document as it is now.
    pub(in crate::workspace) fn compare(&mut self, setup: Setup) {
        let plan = self.session.plan().clone().without_matrix_changes();
        let (before, _) = setup.start(&self.version_at_start(), plan);
        self.run_again(setup);
        self.old = Some(OldRun::beside(before, &self.session));
    }
}
