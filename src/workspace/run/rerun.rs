//! Asking for another run: from the start, from the past, or after a change and beside the old run.

use std::{mem, sync::Arc};

use super::{
    Run, Setup,
    coming::{Beside, Cause, ComingRun},
    observers::Observers,
    recipe::{AdaptedPlan, Recipe, have_same_ids, run_alike},
    worker::MadeRun,
};
use crate::{
    frame::{Action, SystemChange},
    recording::InputsOnly,
    scene::Scene,
    timeline::{Game, History, Plan, Session},
    workspace::{Version, drop_in_background},
};

// The newest run is the coming one, or else the one on show. All that the user does is done to it.
impl Run {
    /// What the user has done in the newest run.
    pub(in crate::workspace) fn plan(&self) -> &Plan {
        match &self.coming {
            Some(coming) => &coming.recipe.plan,
            None => self.session.plan(),
        }
    }

    pub(in crate::workspace) fn newest_playhead(&self) -> u32 {
        match &self.coming {
            Some(coming) => coming.playhead,
            None => self.playhead(),
        }
    }

    pub(super) fn newest_end(&self) -> u32 {
        match &self.coming {
            Some(coming) => coming.end,
            None => self.session.end(),
        }
    }

    /// As the newest run begins with it, whatever has been done to the matrix since.
    fn first_scene(&self) -> &Arc<Scene> {
        match &self.coming {
            Some(coming) => &coming.recipe.version.scene,
            None => self.session.scene(),
        }
    }

    /// What would make the newest run again.
    fn newest_recipe(&self) -> Recipe {
        Recipe {
            version: Version {
                scene: self.first_scene().clone(),
                ..self.version.clone()
            },
            setup: self.setup.clone(),
            plan: self.plan().clone(),
        }
    }

    /// Whether the ids in the frame on show mean the same in the newest run, at its playhead.
    pub(in crate::workspace) fn coming_keeps_ids(&self) -> bool {
        self.coming().is_none_or(|coming| {
            coming.playhead == self.playhead() && Some(coming.playhead) <= coming.shared_until
        })
    }

    pub(in crate::workspace) fn has_ids_of(&self, scene: &Scene) -> bool {
        have_same_ids(&self.session.scene().nodes, &scene.nodes)
    }
}

impl Run {
    /// Gives back the session that it replaces.
    pub(super) fn put_on_show(&mut self, made: MadeRun) -> Session {
        let replaced = mem::replace(&mut self.session, made.session);
        self.session.set_memory_cap(self.setup.memory_cap);
        self.seen = made.seen;
        self.failure = made.failure;
        self.stored = None;
        self.goal = None;
        self.stop = None;
        self.wanted_stop = None;
        self.breakpoints.reached = None;
        self.generation += 1;
        self.compare_afresh();
        replaced
    }

    /// With nothing that the user did before, but for a plan that leads to the frame to begin at.
    pub(in crate::workspace) fn restart(
        &mut self,
        version: Version,
        setup: Setup,
        plan: Plan,
        goal: u32,
    ) {
        let is_changed = version != self.version || setup.scripts != self.setup.scripts;
        let cause = if is_changed {
            Cause::Change
        } else {
            Cause::Repeat
        };
        self.version = version.clone();
        self.setup = setup.clone();
        self.forget_old_run();
        let recipe = Recipe {
            version,
            setup,
            plan,
        };
        self.order(ComingRun::new(recipe, goal, cause));
    }

    pub(in crate::workspace) fn replay(&mut self, recording: &InputsOnly) {
        let session = Session::new(
            self.version.scene.clone(),
            Game::Tape(recording.tape.clone()),
            Plan::default(),
            self.setup.memory_cap,
        );
        self.pace.is_playing = false;
        self.put_on_show(MadeRun {
            seen: Observers::starting_at(&session),
            session,
            failure: None,
            beside: None,
        });
        self.head_for(recording.frames);
    }

    /// Forgets what comes after the playhead.
    pub(in crate::workspace) fn resume_here(&mut self) {
        self.leave_recording();
        let playhead = self.newest_playhead();
        let lost_cells = self.plan().matrix_changes_after(playhead);
        self.stop = None;
        self.wanted_stop = None;

        let is_in_past = playhead < self.session.end();
        if let Some(coming) = &mut self.coming {
            coming.resume_here();
        } else if is_in_past && self.session.runs_scripts() {
            // Scripts can't be taken back, so they run again from the start, up to here.
            let mut recipe = self.newest_recipe();
            recipe.plan.forget_after(playhead);
            let mut coming = ComingRun::new(recipe, playhead, Cause::Repeat);
            coming.shared_until = Some(playhead);
            self.order(coming);
        } else if playhead <= self.session.end() {
            // At most the frames since a keyframe.
            self.arrive();
            let forgotten = self.session.forget_future();
            if is_in_past {
                drop_in_background(forgotten);
                self.resumed_at = self.resumed_at.map(|earlier| earlier.min(playhead));
                self.seen.watcher.resume_at(self.session.shown());
                self.seen.counts.resume_at(self.session.shown());
                self.generation += 1;
                self.compare_afresh();
            }
        }

        // The document still has the edits to the matrix that were made in the forgotten frames.
        if let Some(cells) = lost_cells {
            let to = Arc::new(self.version.scene.matrix.clone());
            self.act_at_playhead(Action::System(SystemChange::MatrixCells {
                cells: cells.into(),
                to,
            }));
        }
    }

    /// Takes on a changed document. Returns whether the run has to begin again.
    pub(in crate::workspace) fn follow(&mut self, new: Version, setup: Setup) -> bool {
        if let Some(attached) = &mut self.attached {
            let old = mem::replace(&mut self.version, new.clone());
            attached.act(&Action::matrix_edit(&old.scene.matrix, &new.scene.matrix));
            return false;
        }
        let old = self.version.clone();
        let adapted = AdaptedPlan::of(self.plan(), &old, &new);
        // Scripts can spawn any prefab, and load any scene.
        let scripts_may_notice =
            setup.scripts.is_some() && old.changes().settings != new.changes().settings;
        let runs_otherwise =
            !run_alike(&old.scene, &new.scene) || adapted.has_other_spawns || scripts_may_notice;
        let has_new_matrix = old.scene.matrix != new.scene.matrix;
        // With nothing to lose, a new matrix holds from the start, for scripts' `onLoad` too.
        let is_fresh = self.newest_end() == 0 && self.plan().is_empty();

        if runs_otherwise || (has_new_matrix && (is_fresh || self.is_tape_on_its_way())) {
            self.run_changed(new, setup, adapted.plan);
            return true;
        }
        self.version = new.clone();
        if has_new_matrix {
            self.act(Action::matrix_edit(&old.scene.matrix, &new.scene.matrix));
            if let Some(coming) = &mut self.coming {
                coming.cause = coming.cause.max(Cause::Change);
            }
        }
        false
    }

    /// The document as it is now, with what the user did before. A paused run comes back to its
    /// frame.
    pub(in crate::workspace) fn run_again(&mut self, setup: Setup) {
        let plan = self.plan().clone().without_matrix_changes();
        self.run_changed(self.version.clone(), setup, plan);
    }

    fn run_changed(&mut self, version: Version, setup: Setup, plan: Plan) {
        let beside = if have_same_ids(&self.first_scene().nodes, &version.scene.nodes) {
            self.run_before_change()
        } else {
            self.forget_old_run();
            Beside::AsBefore
        };
        self.version = version;
        self.order_document(setup, plan, Cause::Change, beside);
    }

    /// A series of changes is compared with the run before the first of them.
    fn run_before_change(&self) -> Beside {
        let needs_none = self.old.is_some() || self.newest_playhead() == 0;
        match self.coming() {
            Some(coming) if needs_none || !matches!(coming.beside, Beside::AsBefore) => {
                coming.beside.clone()
            }
            Some(coming) => Beside::Another(Box::new(coming.recipe.clone())),
            None if needs_none => Beside::AsBefore,
            None => Beside::Shown,
        }
    }

    /// Runs the scene as it was at the start of this run beside the document as it is now.
    pub(in crate::workspace) fn compare(&mut self, setup: Setup) {
        let plan = self.plan().clone().without_matrix_changes();
        let before = Recipe {
            setup: setup.clone(),
            plan: plan.clone(),
            ..self.newest_recipe()
        };
        let beside = Beside::Another(Box::new(before));
        self.order_document(setup, plan, Cause::Repeat, beside);
    }

    fn order_document(&mut self, setup: Setup, plan: Plan, cause: Cause, beside: Beside) {
        self.setup = setup.clone();
        let recipe = Recipe {
            version: self.version.clone(),
            setup,
            plan,
        };
        let goal = if self.is_playing() {
            0
        } else {
            self.newest_playhead()
        };
        let mut coming = ComingRun::new(recipe, goal, cause);
        coming.beside = beside;
        self.order(coming);
    }
}
