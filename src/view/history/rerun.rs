//! The sign that another run is being made, and that the one on show is about to be replaced.

use std::time::Duration;

use crate::workspace::{Cause, Command, Run};

/// A re-run that is over sooner gets no sign, which would only flicker.
const TOO_BRIEF_TO_TELL: Duration = Duration::from_millis(100);

pub struct RerunSign {
    /// What is on show, if that is not what the document would give.
    pub warning: Option<String>,
    pub status: String,
    /// From 0 to 1. None if there are no frames to count.
    pub share_done: Option<f32>,
    pub button: RerunButton,
}

pub struct RerunButton {
    pub title: String,
    pub tip: String,
    pub command: Command,
}

impl RerunSign {
    pub fn of(run: &Run) -> Option<Self> {
        let coming = run.coming()?;
        let warning = match coming.cause() {
            Cause::Repeat => None,
            Cause::Change => Some(tr!("rerun-outdated")),
            Cause::Opening => Some(tr!("rerun-without-scripts")),
        };
        if coming.is_cancelled() {
            return Some(Self {
                warning,
                status: tr!("rerun-cancelled"),
                share_done: None,
                button: RerunButton {
                    title: tr!("rerun-continue"),
                    tip: tr!("rerun-continue-tip"),
                    command: Command::ContinueRerun,
                },
            });
        }
        if coming.age() < TOO_BRIEF_TO_TELL {
            return None;
        }
        let (done, total) = coming.progress();
        let mut status = tr!("rerun-starting");
        let mut share_done = None;
        if total > 0 {
            status = tr!("rerun-progress", done = done, total = total);
            share_done = Some(done as f32 / total as f32);
        }
        Some(Self {
            warning,
            status,
            share_done,
            button: RerunButton {
                title: tr!("rerun-cancel"),
                tip: tr!("rerun-cancel-tip"),
                command: Command::CancelRerun,
            },
        })
    }
}
