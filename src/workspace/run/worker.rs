//! Making a run on another thread, up to a frame.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicU32, Ordering},
        mpsc::{Receiver, RecvTimeoutError},
    },
    time::Duration,
};

use super::{checkpoints::Checkpoints, observers::Observers, recipe::Recipe};
use crate::{
    message::Message,
    timeline::{History, Session},
    workspace::in_background,
};

pub(super) struct Job {
    pub recipe: Recipe,
    pub checkpoints: Checkpoints,
    /// A second run to make, for the first to be compared with.
    pub beside: Option<Recipe>,
    pub goal: u32,
}

pub struct MadeRun {
    pub(super) session: Session,
    pub(super) seen: Observers,
    /// Why its scripts do not run, if they should.
    pub(super) failure: Option<Message>,
    pub(super) beside: Option<Session>,
}

/// Dropping it stops the thread, at the end of its frame.
pub(super) struct Worker {
    pub goal: u32,
    signals: Arc<Signals>,
    outcome: Receiver<Option<Box<MadeRun>>>,
}

#[derive(Default)]
struct Signals {
    is_stopped: AtomicBool,
    frames_done: AtomicU32,
}

pub(super) enum Report {
    Working,
    Made(Box<MadeRun>),
    Stopped,
    /// It has panicked, or there was no thread to be had.
    Failed,
}

impl MadeRun {
    pub(super) fn at_first_frame(recipe: &Recipe) -> Self {
        let (session, failure) = recipe.start();
        Self {
            seen: Observers::starting_at(&session),
            session,
            failure,
            beside: None,
        }
    }

    /// None if it was stopped.
    fn run_until(
        &mut self,
        goal: u32,
        signals: &Signals,
        after_each_frame: impl Fn(&Self),
    ) -> Option<()> {
        loop {
            let frames_done = self.session.end();
            signals.frames_done.store(frames_done, Ordering::Relaxed);
            if !is_short_of(goal, &self.session) {
                return Some(());
            }
            if signals.is_stopped.load(Ordering::Relaxed) {
                return None;
            }
            self.session.step();
            self.seen.observe(&self.session);
            after_each_frame(self);
        }
    }
}

impl Worker {
    pub fn begin(job: Job) -> Self {
        Self::doing(job.goal, move |signals| job.run(signals))
    }

    /// For when the playhead has gone past the frame that a run was made up to.
    pub fn go_on(mut made: Box<MadeRun>, goal: u32) -> Self {
        Self::doing(goal, move |signals| {
            made.run_until(goal, signals, |_| {})?;
            Some(made)
        })
    }

    /// One that panics at once.
    #[cfg(test)]
    pub fn failing() -> Self {
        Self::doing(0, |_| panic!("a test has asked for a panic"))
    }

    fn doing(
        goal: u32,
        work: impl FnOnce(&Arc<Signals>) -> Option<Box<MadeRun>> + Send + 'static,
    ) -> Self {
        let signals = Arc::new(Signals::default());
        Self {
            goal,
            signals: signals.clone(),
            outcome: in_background(move || work(&signals)),
        }
    }

    pub fn frames_done(&self) -> u32 {
        self.signals.frames_done.load(Ordering::Relaxed)
    }

    /// It may still make its run, if it was about to.
    pub fn stop(&self) {
        self.signals.is_stopped.store(true, Ordering::Relaxed);
    }

    pub fn report_within(&self, patience: Duration) -> Report {
        match self.outcome.recv_timeout(patience) {
            Ok(Some(made)) => Report::Made(made),
            Ok(None) => Report::Stopped,
            Err(RecvTimeoutError::Timeout) => Report::Working,
            Err(RecvTimeoutError::Disconnected) => Report::Failed,
        }
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.stop();
    }
}

impl Job {
    /// None if it was stopped.
    fn run(self, signals: &Arc<Signals>) -> Option<Box<MadeRun>> {
        let goal = self.goal;
        let beside = self.beside.map(|recipe| {
            let signals = signals.clone();
            in_background(move || run_unobserved(&recipe, goal, &signals))
        });
        let mut made = match self.checkpoints.latest_of(&self.recipe, goal) {
            Some((session, seen)) => MadeRun {
                session,
                seen,
                failure: None,
                beside: None,
            },
            None => MadeRun::at_first_frame(&self.recipe),
        };
        made.run_until(goal, signals, |made| {
            self.checkpoints.keep_if_due(&made.session, &made.seen);
        })?;
        if let Some(beside) = beside {
            let outcome = beside.recv().expect("the run to compare with has failed");
            made.beside = Some(outcome?);
        }
        Some(Box::new(made))
    }
}

/// None if it was stopped.
fn run_unobserved(recipe: &Recipe, goal: u32, signals: &Signals) -> Option<Session> {
    let (mut session, _) = recipe.start();
    while is_short_of(goal, &session) {
        if signals.is_stopped.load(Ordering::Relaxed) {
            return None;
        }
        session.step();
    }
    Some(session)
}

pub(super) fn is_short_of(goal: u32, session: &Session) -> bool {
    session.end() < goal && !session.is_halted()
}
