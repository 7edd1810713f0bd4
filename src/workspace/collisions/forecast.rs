//! The counts of the whole run before and after a change, worked out on another thread.

use std::sync::{
    Arc,
    atomic::{AtomicU32, Ordering},
    mpsc,
};

use crate::{
    diagnose::kinds::Proposal,
    workspace::{
        in_background,
        run::{Rerun, Totals},
    },
};

#[derive(Clone, Debug, PartialEq)]
pub enum Subject {
    /// A change that has not been made.
    Proposal(Box<Proposal>),
    /// All that has been changed since the files were saved.
    Unsaved,
}

pub struct Forecast {
    pub subject: Subject,
    pub frames: u32,
    /// Before and after. None while the work goes on, or if it has failed.
    pub totals: Option<[Totals; 2]>,
    /// Frames done, of both runs. The thread stops when it finds that it alone holds this.
    progress: Arc<AtomicU32>,
    work: Option<mpsc::Receiver<Option<[Totals; 2]>>>,
}

impl Forecast {
    pub(super) fn begin(subject: Subject, rerun: Rerun) -> Self {
        let progress = Arc::new(AtomicU32::new(0));
        let frames = rerun.frames;
        let done = progress.clone();
        let asked = subject.clone();
        let work = in_background(move || {
            let present = rerun.version.clone();
            let [before, after] = match &asked {
                Subject::Proposal(proposal) => {
                    [present.clone(), present.after_proposal(proposal).ok()?]
                }
                Subject::Unsaved => [present.without_unsaved_changes(), present],
            };
            let goes_on = |frames_done: u32| {
                done.store(frames_done, Ordering::Relaxed);
                Arc::strong_count(&done) > 1
            };
            Some([
                rerun.totals_with(&before, goes_on)?,
                rerun.totals_with(&after, |frame| goes_on(frames + frame))?,
            ])
        });
        Self {
            subject,
            frames,
            totals: None,
            progress,
            work: Some(work),
        }
    }

    pub fn is_busy(&self) -> bool {
        self.work.is_some()
    }

    pub fn percent_done(&self) -> u32 {
        (u64::from(self.progress.load(Ordering::Relaxed)) * 50 / u64::from(self.frames.max(1)))
            as u32
    }

    pub(super) fn poll(&mut self) {
        match self.work.as_ref().map(mpsc::Receiver::try_recv) {
            None | Some(Err(mpsc::TryRecvError::Empty)) => {}
            Some(outcome) => {
                self.totals = outcome.ok().flatten();
                self.work = None;
            }
        }
    }
}
