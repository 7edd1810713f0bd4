//! The Step times panel: the time that each phase of a step takes.

use crate::{message::Message, physics::StepTimes, workspace::Workspace};

const PHASES: usize = 5;
/// The share of a new step in the running mean.
const SMOOTHING: f64 = 0.1;

pub enum StepTimesView {
    /// With the reason.
    Empty(String),
    Phases {
        total: String,
        phases: Vec<PhaseTime>,
    },
}

pub struct PhaseTime {
    pub title: Message,
    pub tooltip: Message,
    /// Of the whole step, from 0 to 1.
    pub share: f64,
    pub time: String,
}

/// Running means, which steady the numbers while the run plays.
#[derive(Default)]
pub struct StepTimeMeans {
    /// In the order of [`phase_words`].
    milliseconds: [f64; PHASES],
    last_frame: u32,
}

impl StepTimeMeans {
    /// Takes in the frame on show, if it is another than the last time.
    pub fn update(&mut self, workspace: &Workspace) -> StepTimesView {
        let frame = workspace.frame();
        let times = frame.world().times();
        if frame.number() != self.last_frame {
            self.last_frame = frame.number();
            self.add(times, workspace.run.is_playing());
        }
        let is_read_back =
            workspace.run.agreement().is_some() || workspace.run.attached().is_some();
        self.view(is_read_back)
    }

    /// A paused run shows its frame's own times.
    pub(super) fn add(&mut self, times: StepTimes, is_playing: bool) {
        let latest = [
            times.collide,
            times.solve,
            times.tree,
            times.pairs,
            times.time_of_impact,
        ];
        let is_first = self.milliseconds == [0.0; PHASES];
        let weight = if is_playing && !is_first {
            SMOOTHING
        } else {
            1.0
        };
        for (mean, time) in self.milliseconds.iter_mut().zip(latest) {
            *mean += (time.as_secs_f64() * 1e3 - *mean) * weight;
        }
    }

    pub(super) fn view(&self, is_untimed_recording: bool) -> StepTimesView {
        if is_untimed_recording {
            return StepTimesView::Empty(tr!("times-not-recorded"));
        }
        let total: f64 = self.milliseconds.iter().sum();
        if total == 0.0 {
            return StepTimesView::Empty(tr!("times-empty"));
        }
        let mut phases = Vec::new();
        for ((title, tooltip), mean) in phase_words().into_iter().zip(self.milliseconds) {
            phases.push(PhaseTime {
                title,
                tooltip,
                share: mean / total,
                time: format!("{mean:.3} ms"),
            });
        }
        StepTimesView::Phases {
            total: tr!("times-total", time = format!("{total:.3}")),
            phases,
        }
    }
}

/// A title and a tooltip for each.
fn phase_words() -> [(Message, Message); PHASES] {
    [
        (msg!("times-collide"), msg!("times-collide-tip")),
        (msg!("times-solve"), msg!("times-solve-tip")),
        (msg!("times-tree"), msg!("times-tree-tip")),
        (msg!("times-pairs"), msg!("times-pairs-tip")),
        (msg!("times-impact"), msg!("times-impact-tip")),
    ]
}
