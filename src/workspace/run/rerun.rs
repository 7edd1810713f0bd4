//! Running again: from the start, from the past, or after a change and beside the old run.

use std::{slice, sync::Arc, time::Instant};

use super::{LineVerdicts, Run, Setup, Started};
use crate::{
    diagnose::{findings::RunWatcher, kinds::RunCounts},
    frame::{Action, Frame, SystemChange},
    recording::InputsOnly,
    scene::merge::ThreeWay,
    scene::{Node, Scene},
    timeline::{Comparison, FieldHistory, Game, History, Plan, Session},
    workspace::Version,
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
    pub fn frame(&self) -> &Frame {
        self.session.shown()
    }

    pub fn fields(&self) -> &FieldHistory {
        self.session.fields()
    }

    pub fn is_busy(&self) -> bool {
        self.is_busy
    }

    /// Goes to the new run's frame, and with what time is left looks for the first difference.
    pub(super) fn follow(&mut self, new: &Session, deadline: Instant) {
        let number = new.shown().number();
        self.session.approach(number);
        self.is_busy = true;
        while self.is_busy && Instant::now() < deadline {
            if self.session.shown().number() < number {
                self.session.step();
            } else {
                self.is_busy = self.comparison.advance([&self.session, new]);
            }
        }
    }
}

/// Whether nodes and components get the same ids in both.
fn have_same_ids(old: &[Node], new: &[Node]) -> bool {
    old.len() == new.len()
        && old.iter().zip(new).all(|(old, new)| {
            old.components.len() == new.components.len()
                && have_same_ids(&old.children, &new.children)
        })
}

/// The matrix is left out: it can be changed in the middle of a run.
fn run_alike(old: &Scene, new: &Scene) -> bool {
    old.rules == new.rules
        && old.settings == new.settings
        && old.nodes == new.nodes
        && old.handlers == new.handlers
}

/// What the user did in one run, made fit for a run of another version.
pub(super) struct AdaptedPlan {
    pub plan: Plan,
    /// Something that they spawned has taken on a change to its prefab.
    has_other_spawns: bool,
}

impl AdaptedPlan {
    pub fn of(plan: &Plan, old: &Version, new: &Version) -> Self {
        let mut plan = plan.clone().without_matrix_changes();
        if !have_same_ids(&old.scene.nodes, &new.scene.nodes) {
            return Self {
                plan: plan.only_input(),
                has_other_spawns: false,
            };
        }
        let mut has_other_spawns = false;
        for node in plan.spawns_mut() {
            if let Some(name) = &node.prefab
                && let Ok(old_prefab) = old.spawnable(name)
                && let Ok(new_prefab) = new.spawnable(name)
                && old_prefab != new_prefab
                && have_same_ids(slice::from_ref(&old_prefab), slice::from_ref(&new_prefab))
            {
                *node = Arc::new(ThreeWay::default().node(&old_prefab, node, &new_prefab));
                has_other_spawns = true;
            }
        }
        Self {
            plan,
            has_other_spawns,
        }
    }
}

impl Run {
    /// Gives back the session that it replaces.
    fn replace_session(&mut self, started: Started, goal: u32) -> Session {
        let first = started.session.shown();
        self.watcher = RunWatcher::starting_at(first);
        self.counts = RunCounts::starting_at(first, &started.session.scene().matrix);
        self.lines = LineVerdicts::starting_at(first);
        self.failure = started.failure;
        self.stored = None;
        self.stop = None;
        self.breakpoints.reached = None;
        self.generation += 1;
        let replaced = std::mem::replace(&mut self.session, started.session);
        self.compare_afresh();
        self.head_for(goal);
        replaced
    }

    /// For when the frames that the old run was compared with are gone.
    fn compare_afresh(&mut self) {
        if let Some(old) = self.old.take() {
            self.old = Some(OldRun::beside(old.session, &self.session));
        }
    }

    /// With nothing that the user did before, but for a plan that leads to the frame to begin at.
    pub(in crate::workspace) fn restart(
        &mut self,
        version: Version,
        setup: Setup,
        plan: Plan,
        goal: u32,
    ) {
        self.version = version;
        self.setup = setup;
        self.old = None;
        self.replace_session(self.setup.start(&self.version, plan), goal);
    }

    pub(in crate::workspace) fn replay(&mut self, recording: &InputsOnly) {
        let game = Game::Tape(recording.tape.clone());
        let session = Session::new(
            self.version.scene.clone(),
            game,
            Plan::default(),
            self.setup.memory_cap,
        );
        self.pace.is_playing = false;
        self.replace_session(
            Started {
                session,
                failure: None,
            },
            recording.frames,
        );
    }

    /// Forgets what comes after the playhead.
    pub(in crate::workspace) fn resume_here(&mut self) {
        self.leave_recording();
        let playhead = self.playhead();
        let is_in_past = playhead < self.session.end();
        let lost_cells = self.session.plan().matrix_changes_after(playhead);
        if !self.session.runs_scripts() {
            self.arrive();
        }
        self.stop = None;

        if is_in_past && self.session.runs_scripts() {
            // Scripts can't be taken back, so they run again from the start, up to here.
            let mut plan = self.session.plan().clone();
            plan.forget_after(playhead);
            self.replace_session(self.setup.start(&self.version_at_start(), plan), playhead);
        } else if playhead <= self.session.end() {
            self.session.forget_future();
            if is_in_past {
                self.resumed_at = self.resumed_at.map(|earlier| earlier.min(playhead));
                self.watcher.resume_at(self.session.shown());
                self.counts.resume_at(self.session.shown());
                self.generation += 1;
                self.compare_afresh();
            }
        }

        // The document still has the edits to the matrix that were made in the forgotten frames.
        if let Some(cells) = lost_cells {
            let to = Arc::new(self.version.scene.matrix.clone());
            self.session.act(
                playhead,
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
            scene: self.session.scene().clone(),
            ..self.version.clone()
        }
    }

    /// Takes on a changed document. Returns whether the run had to begin again.
    pub(in crate::workspace) fn follow(&mut self, new: Version, setup: Setup) -> bool {
        let old = std::mem::replace(&mut self.version, new.clone());
        if let Some(attached) = &mut self.attached {
            attached.act(&Action::matrix_edit(&old.scene.matrix, &new.scene.matrix));
            return false;
        }
        let adapted = AdaptedPlan::of(self.session.plan(), &old, &new);
        // Scripts can spawn any prefab, and load any scene.
        let scripts_may_notice =
            setup.scripts.is_some() && old.changes().settings != new.changes().settings;
        let runs_otherwise =
            !run_alike(&old.scene, &new.scene) || adapted.has_other_spawns || scripts_may_notice;
        let has_new_matrix = old.scene.matrix != new.scene.matrix;
        // With nothing to lose, a new matrix holds from the start, for scripts' `onLoad` too.
        let is_fresh = self.session.end() == 0 && self.session.plan().is_empty();

        if runs_otherwise || (has_new_matrix && is_fresh) {
            self.run_with_plan(setup, adapted.plan);
            return true;
        }
        if has_new_matrix {
            self.act(Action::matrix_edit(&old.scene.matrix, &new.scene.matrix));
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
        let is_comparable = have_same_ids(&self.session.scene().nodes, &self.version.scene.nodes);
        let playhead = self.playhead();
        let goal = if self.is_playing() { 0 } else { playhead };
        let replaced = self.replace_session(self.setup.start(&self.version, plan), goal);
        if !is_comparable {
            self.old = None;
        } else if playhead > 0 && self.old.is_none() {
            self.old = Some(OldRun::beside(replaced, &self.session));
        }
    }

    /// Runs the scene as it was at the start of this run beside the document as it is now.
    pub(in crate::workspace) fn compare(&mut self, setup: Setup) {
        let plan = self.session.plan().clone().without_matrix_changes();
        let before = setup.start(&self.version_at_start(), plan).session;
        self.run_again(setup);
        self.old = Some(OldRun::beside(before, &self.session));
    }
}
