//! Waiting for a re-run, and carrying the selection over to it.

use std::{mem, panic, time::Duration};

use super::{
    Aim, Event, Item, Request, Run, Workspace, drop_in_background,
    run::{Arrival, Cause, MadeRun, Setup},
};
use crate::{
    frame::NodeId,
    scene::{Applied, NodePath},
};

/// Most re-runs without scripts are done within this, and so appear in the very next frame.
const BRIEF_WAIT: Duration = Duration::from_millis(8);

/// How long to wait for a run that a command has asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Patience {
    /// Where there is no user to keep answering: for a screenshot, say.
    UntilDone,
    /// At the next tick, and not for long.
    Brief,
    /// The run is made, but is only taken by [`Workspace::finish_rerun`].
    #[cfg(test)]
    Never,
}

impl Workspace {
    /// Has the run begin again in some way, and keeps the selection.
    pub(super) fn rerun(&mut self, ask: impl FnOnce(&mut Run, Setup)) {
        // A running game is its engine's to begin again.
        if self.run.attached().is_some() {
            return;
        }
        let setup = self.setup();
        ask(&mut self.run, setup);
        self.finish_rerun_if_patient();
    }

    /// For after a command. A window leaves it to its next tick, since the frame's other commands
    /// still speak of the run on show.
    pub(super) fn finish_rerun_if_patient(&mut self) {
        if self.patience == Patience::UntilDone {
            self.finish_rerun();
        }
    }

    /// Gets on with the re-run that has been asked for, if any, and shows it if it is made.
    pub(super) fn tick_rerun(&mut self) {
        match self.patience {
            Patience::UntilDone => self.finish_rerun(),
            Patience::Brief => {
                self.take_arrival(Duration::ZERO);
                if self.run.has_work_due() {
                    self.run.begin_work();
                    self.take_arrival(BRIEF_WAIT);
                }
            }
            #[cfg(test)]
            Patience::Never => self.run.begin_work(),
        }
    }

    /// Waits for the re-run and for the playhead's frame, however long that takes.
    pub fn finish_rerun(&mut self) {
        while self.run.is_running_again() {
            self.run.begin_work();
            self.take_arrival(Duration::MAX);
        }
        self.run.arrive();
    }

    pub(super) fn cancel_rerun(&mut self) {
        self.run.cancel_coming();
        self.history.awaited = None;
    }

    fn take_arrival(&mut self, patience: Duration) {
        match self.run.wait_for_work(patience) {
            None => {}
            Some(Arrival::Wanted(made)) => self.show_rerun(*made),
            Some(Arrival::Superseded(made)) => self.show_meanwhile_or_drop(*made),
            // The other thread's panic is in the log already. A window tells of it, and goes on.
            Some(Arrival::Failed) if self.patience == Patience::UntilDone => {
                panic::resume_unwind(Box::new("a re-run has failed"))
            }
            Some(Arrival::Failed) => {
                self.cancel_rerun();
                self.toast(msg!("rerun-failed"));
            }
        }
    }

    fn show_meanwhile_or_drop(&mut self, made: MadeRun) {
        if self.shows_other_nodes() || !self.run.is_worth_showing_meanwhile(&made) {
            drop_in_background(made);
            return;
        }
        let remembered = self.remember_selection();
        self.run.show_meanwhile(made);
        self.restore_selection(remembered, &Applied::default());
        self.announce(Event::Restarted);
    }

    fn show_rerun(&mut self, made: MadeRun) {
        let cause = self.run.coming().map(|coming| coming.cause());
        let keeps_ids = self.run.coming_keeps_ids();
        let remembered = self.remember_selection();
        let edits = mem::take(&mut self.edits_since_run);
        self.run.show_wanted(made);
        self.revision += 1;
        if keeps_ids {
            return;
        }
        self.restore_selection(remembered, &edits);
        // Unless the user has picked something else meanwhile.
        if self.selection.is_empty() && !edits.created.is_empty() {
            self.select_created(&edits.created);
        }
        if cause == Some(Cause::Opening) {
            // Scripts may have built the level.
            self.requests.push(Request::Camera(Aim::FirstView));
        }
        self.announce(Event::Restarted);
    }

    pub(super) fn select_created(&mut self, paths: &[NodePath]) {
        let first_frame = self.run.history().cursor(0);
        for path in paths {
            let node = self.node_at(path).or(first_frame.frame().node_at(path));
            self.selection.extend(node.map(Item::Node));
        }
    }

    /// Where a node on show is in the document, which may have been edited since the run was made.
    /// None if it has been removed.
    pub fn path_in_document(&self, node: NodeId) -> Option<NodePath> {
        let path = &self.frame().find_node(node)?.path;
        self.edits_since_run.path_now(path)
    }

    /// Whether a path or a component's place that is read from the run on show may mean another in the
    /// document.
    pub fn shows_other_nodes(&self) -> bool {
        self.run.is_outdated()
            && (self.edits_since_run.moves_nodes() || !self.run.has_ids_of(self.scene()))
    }
}
