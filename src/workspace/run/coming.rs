//! The run that is to take the place of the one on show, from when it is asked for until it is made.
//!
//! Meanwhile no time passes, and the run on show is only looked at. What the user does goes to the
//! coming run, which ends up just as if it had been there at once.

use std::{mem, time::Duration};

use super::{
    OldRun, Run,
    recipe::Recipe,
    worker::{Job, MadeRun, Report, Worker, is_short_of},
};
use crate::{timeline::History, workspace::drop_in_background};

/// A thread that takes longer to stop is in a script that hangs. It is left to the sandbox's limits.
const LONGEST_WAIT_FOR_STOP: Duration = Duration::from_secs(1);

pub struct ComingRun {
    /// Its plan has all that the user has done, also since the worker took a copy.
    pub(super) recipe: Recipe,
    pub(super) beside: Beside,
    pub(super) cause: Cause,
    /// The frame that it is to open at.
    pub(super) playhead: u32,
    /// The furthest that its playhead has been.
    pub(super) end: u32,
    /// The last of the frames on show that it is known to have too, with the same ids.
    pub(super) shared_until: Option<u32>,
    work: Work,
    /// For how long the run on show has been waiting to be replaced.
    age: Duration,
}

/// Of several causes, the last in this list counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cause {
    /// A resume, a restart or Compare. The run on show is still true to the document.
    Repeat,
    /// The run on show is from before a change.
    Change,
    /// What is on show is the scene as it is saved, since its scripts have yet to start.
    Opening,
}

/// What the coming run is to be compared with.
#[derive(Clone)]
pub(super) enum Beside {
    /// The run that the one on show is compared with, if there is one.
    AsBefore,
    Shown,
    /// A run that has to be made too.
    Another(Box<Recipe>),
}

enum Work {
    Due,
    Running(Worker),
    /// It makes a run that is no longer wanted. The next one waits until it has stopped, since
    /// scripts that are starting can't be, and a drag would pile up a thread for each of its edits.
    Superseded {
        worker: Worker,
        waited: Duration,
    },
    Cancelled,
}

/// What has come of waiting.
pub(in crate::workspace) enum Arrival {
    Wanted(Box<MadeRun>),
    /// It was made before its thread saw that it was no longer wanted.
    Superseded(Box<MadeRun>),
    Failed,
}

impl ComingRun {
    pub(super) fn new(recipe: Recipe, goal: u32, cause: Cause) -> Self {
        Self {
            recipe,
            beside: Beside::AsBefore,
            cause,
            playhead: goal,
            end: goal,
            shared_until: None,
            work: Work::Due,
            age: Duration::ZERO,
        }
    }

    pub fn cause(&self) -> Cause {
        self.cause
    }

    pub fn age(&self) -> Duration {
        self.age
    }

    /// Whether it waits to be asked for again.
    pub fn is_cancelled(&self) -> bool {
        matches!(self.work, Work::Cancelled)
    }

    /// The frames that are done, and how many there are to do.
    pub fn progress(&self) -> (u32, u32) {
        match &self.work {
            Work::Running(worker) => (worker.frames_done(), self.end),
            Work::Due | Work::Superseded { .. } | Work::Cancelled => (0, self.end),
        }
    }

    pub(super) fn let_pass(&mut self, elapsed: Duration) {
        self.age += elapsed;
        if let Work::Superseded { waited, .. } = &mut self.work {
            *waited += elapsed;
            if *waited > LONGEST_WAIT_FOR_STOP {
                drop_in_background(mem::replace(&mut self.work, Work::Due));
            }
        }
    }

    pub(super) fn seek(&mut self, number: u32) {
        self.playhead = number;
        self.end = self.end.max(number);
    }

    /// Forgets what comes after its playhead.
    pub(super) fn resume_here(&mut self) {
        self.go_on();
        if self.playhead == self.end {
            self.recipe.plan.give_way_after(self.playhead);
            return;
        }
        self.recipe.plan.forget_after(self.playhead);
        self.end = self.playhead;
        self.shared_until = self.shared_until.min(Some(self.playhead));
        if matches!(&self.work, Work::Running(worker) if worker.goal > self.end) {
            self.work = self.stop_work();
        }
    }

    pub(super) fn go_on(&mut self) {
        if self.is_cancelled() {
            self.work = Work::Due;
        }
    }

    /// Gives what the next piece of work has to start from.
    fn stop_work(&mut self) -> Work {
        match mem::replace(&mut self.work, Work::Cancelled) {
            Work::Running(worker) => {
                worker.stop();
                Work::Superseded {
                    worker,
                    waited: Duration::ZERO,
                }
            }
            stopping @ Work::Superseded { .. } => stopping,
            Work::Due | Work::Cancelled => Work::Due,
        }
    }
}

impl Run {
    /// None unless the run on show is to be replaced.
    pub fn coming(&self) -> Option<&ComingRun> {
        self.coming.as_ref()
    }

    /// Whether what is on show is not what the document would give.
    pub fn is_outdated(&self) -> bool {
        self.coming().is_some_and(|run| run.cause != Cause::Repeat)
    }

    /// Asks for this run, in the place of any that was asked for before.
    pub(super) fn order(&mut self, mut coming: ComingRun) {
        coming.recipe.plan = coming.recipe.plan.taken_over();
        if let Some(mut earlier) = self.coming.take() {
            coming.work = earlier.stop_work();
            coming.cause = coming.cause.max(earlier.cause);
            coming.age = earlier.age;
        }
        // The run on show makes no more frames.
        self.goal = self.goal.map(|goal| goal.min(self.session.end()));
        self.coming = Some(coming);
    }

    /// Stops the work. A run on show that is outdated stays marked as that, and can't be played on.
    pub(in crate::workspace) fn cancel_coming(&mut self) {
        let Some(coming) = &mut self.coming else {
            return;
        };
        // Its run may be made already, and waiting to be taken.
        drop_in_background(coming.stop_work());
        self.pace.is_playing = false;
        if coming.cause == Cause::Repeat {
            self.coming = None;
        }
    }

    /// Takes back a cancelling.
    pub(in crate::workspace) fn go_on_with_coming(&mut self) {
        if let Some(coming) = &mut self.coming {
            coming.go_on();
        }
    }

    /// Whether a run has been asked for, and nothing has been done about it yet.
    pub(in crate::workspace) fn has_work_due(&self) -> bool {
        self.coming()
            .is_some_and(|coming| matches!(coming.work, Work::Due))
    }

    /// Begins the work if it is due.
    pub(in crate::workspace) fn begin_work(&mut self) {
        let Some(coming) = &mut self.coming else {
            return;
        };
        if !matches!(coming.work, Work::Due) {
            return;
        }
        let job = Job {
            recipe: coming.recipe.clone(),
            checkpoints: self.checkpoints.clone(),
            beside: match &coming.beside {
                Beside::Another(recipe) => Some(Recipe::clone(recipe)),
                Beside::AsBefore | Beside::Shown => None,
            },
            goal: coming.end,
        };
        coming.work = Work::Running(Worker::begin(job));
    }

    #[cfg(test)]
    pub(super) fn begin_work_that_panics(&mut self) {
        self.coming.as_mut().unwrap().work = Work::Running(Worker::failing());
    }

    /// Waits so long for the thread that is at work. The next piece of work may be due afterwards.
    pub(in crate::workspace) fn wait_for_work(&mut self, patience: Duration) -> Option<Arrival> {
        let coming = self.coming.as_mut()?;
        let (report, is_wanted) = match &coming.work {
            Work::Running(worker) => (worker.report_within(patience), true),
            Work::Superseded { worker, .. } => (worker.report_within(patience), false),
            Work::Due | Work::Cancelled => return None,
        };
        match report {
            Report::Working => None,
            Report::Made(mut made) if is_wanted => {
                made.session.take_on_plan(coming.recipe.plan.clone());
                if is_short_of(coming.end, &made.session) {
                    coming.work = Work::Running(Worker::go_on(made, coming.end));
                    return None;
                }
                Some(Arrival::Wanted(made))
            }
            Report::Made(made) => {
                coming.work = Work::Due;
                Some(Arrival::Superseded(made))
            }
            Report::Failed if is_wanted => Some(Arrival::Failed),
            Report::Stopped | Report::Failed => {
                coming.work = Work::Due;
                None
            }
        }
    }

    /// Whether to show a run that a newer edit has superseded. Frame 0 is shown, or a drag would show
    /// nothing until it ends. No frames may be lost that the user is looking at, or is to compare with.
    pub(in crate::workspace) fn is_worth_showing_meanwhile(&self, made: &MadeRun) -> bool {
        let Some(coming) = &self.coming else {
            return false;
        };
        coming.cause == Cause::Change
            && matches!(coming.beside, Beside::AsBefore)
            && [coming.end, made.session.end(), self.playhead()] == [0; 3]
            && self.has_ids_of(made.session.scene())
    }

    pub(in crate::workspace) fn show_meanwhile(&mut self, made: MadeRun) {
        if let Some(coming) = &mut self.coming {
            coming.shared_until = None;
        }
        drop_in_background(self.put_on_show(made));
    }

    pub(in crate::workspace) fn show_wanted(&mut self, mut made: MadeRun) {
        let Some(coming) = self.coming.take() else {
            return;
        };
        let another = made.beside.take();
        let replaced = self.put_on_show(made);
        let (to_compare, unwanted) = match coming.beside {
            Beside::AsBefore => (None, [Some(replaced), another]),
            Beside::Shown => (Some(replaced), [None, another]),
            Beside::Another(_) => (another, [Some(replaced), None]),
        };
        drop_in_background(unwanted);
        if let Some(session) = to_compare {
            self.forget_old_run();
            self.old = Some(OldRun::beside(session, &self.session));
        }
        self.head_for(coming.playhead);
    }
}
