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
        run::{Totals, Trial},
    },
};

#[derive(Clone, Debug, PartialEq)]
pub enum ForecastSubject {
    /// A change that has not been made.
    Proposal(Box<Proposal>),
    /// All that has been changed since the files were saved.
    Unsaved,
}

pub struct Forecast {
    pub subject: ForecastSubject,
    pub frames: u32,
    /// Before and after. None while the work goes on, or if it has failed.
    pub totals: Option<[Totals; 2]>,
    /// Frames done, of both runs. The thread stops when it finds that it alone holds this.
    progress: Arc<AtomicU32>,
    work: Option<mpsc::Receiver<Option<[Totals; 2]>>>,
}

impl Forecast {
    pub(super) fn begin(subject: ForecastSubject, trial: Trial) -> Self {
        let progress = Arc::new(AtomicU32::new(0));
        let frames = trial.frames;
        let work = in_background({
            let subject = subject.clone();
            let progress = progress.clone();
            move || totals_before_and_after(&subject, &trial, &progress)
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
        let frames_done = u64::from(self.progress.load(Ordering::Relaxed));
        let frames_of_both_runs = 2 * u64::from(self.frames.max(1));
        (frames_done * 100 / frames_of_both_runs) as u32
    }

    pub(super) fn poll(&mut self) {
        let Some(work) = &self.work else {
            return;
        };
        self.totals = match work.try_recv() {
            Ok(totals) => totals,
            Err(mpsc::TryRecvError::Empty) => return,
            Err(mpsc::TryRecvError::Disconnected) => None,
        };
        self.work = None;
    }
}

/// None if the change can't be made, a run fails, or nobody is waiting any more.
fn totals_before_and_after(
    subject: &ForecastSubject,
    trial: &Trial,
    progress: &Arc<AtomicU32>,
) -> Option<[Totals; 2]> {
    let present = trial.version.clone();
    let [before, after] = match subject {
        ForecastSubject::Proposal(proposal) => {
            [present.clone(), present.after_proposal(proposal).ok()?]
        }
        ForecastSubject::Unsaved => [present.without_unsaved_changes(), present],
    };
    let goes_on = |frames_done: u32| {
        progress.store(frames_done, Ordering::Relaxed);
        Arc::strong_count(progress) > 1
    };
    Some([
        trial.totals_with(&before, goes_on)?,
        trial.totals_with(&after, |frame| goes_on(trial.frames + frame))?,
    ])
}
