//! The What if panel: where the run after a change parts from the run before it, and the
//! callbacks of both at the playhead.

use super::{FrameLog, LogRow};
use crate::{frame::Frame, timeline::FieldHistory, workspace::Workspace};

pub struct WhatIfView<'a> {
    pub summary: Vec<ComparisonNote>,
    /// From 0 to 1, while the runs are still being made or compared.
    pub progress: Option<f32>,
    /// The old run, then the new one.
    pub columns: [RunColumn<'a>; 2],
    /// The number of the first callback that differs, if that is in the playhead's frame.
    pub differing_callback: Option<u32>,
}

pub struct ComparisonNote {
    pub text: String,
    /// The frame that it links to.
    pub frame: Option<u32>,
}

pub struct RunColumn<'a> {
    pub title: String,
    pub frame: &'a Frame,
    pub rows: Vec<LogRow>,
}

impl<'a> WhatIfView<'a> {
    /// None while there is no old run to compare with.
    pub fn of(workspace: &'a Workspace) -> Option<Self> {
        let run = &workspace.run;
        let old = run.old.as_ref()?;
        let comparison = &old.comparison;

        let progress = progress(workspace, comparison.frame());
        let mut summary = Vec::new();
        let mut differing_callback = None;
        if let Some(divergence) = &comparison.divergence {
            let frame = divergence.frame;
            let number = divergence.index as u32 + 1;
            summary.push(ComparisonNote {
                text: tr!("what-if-differs", frame = frame, number = number),
                frame: Some(frame),
            });
            if frame == run.playhead() {
                differing_callback = Some(number);
            }
        } else {
            let text = match progress {
                Some(share) => tr!("what-if-working", percent = (share * 100.0) as u32),
                None => tr!("what-if-same", frame = comparison.frame()),
            };
            summary.push(ComparisonNote { text, frame: None });
        }
        if let Some(frame) = comparison.motion_differs_at {
            summary.push(ComparisonNote {
                text: tr!("what-if-motion", frame = frame),
                frame: Some(frame),
            });
        }

        let columns = [
            RunColumn::new(tr!("what-if-old"), old.frame(), old.fields()),
            RunColumn::new(
                tr!("what-if-new"),
                run.whole_frame(),
                run.history().fields(),
            ),
        ];
        Some(Self {
            summary,
            progress,
            columns,
            differing_callback,
        })
    }
}

/// Both runs have to reach the playhead, and then be read side by side.
fn progress(workspace: &Workspace, compared: u32) -> Option<f32> {
    let run = &workspace.run;
    let old = run.old.as_ref()?;
    // While it plays, the comparison is always a frame or two behind.
    if run.is_playing() || !(run.is_catching_up() || old.is_busy()) {
        return None;
    }
    let goal = run.playhead().max(1) as f32;
    let reached = [run.whole_frame().number(), old.frame().number(), compared];
    let shares = reached.map(|frame| (frame as f32 / goal).min(1.0));
    Some(shares.iter().sum::<f32>() / shares.len() as f32)
}

impl<'a> RunColumn<'a> {
    fn new(title: String, frame: &'a Frame, fields: &FieldHistory) -> Self {
        let rows = FrameLog::new(frame, fields).all_rows();
        Self { title, frame, rows }
    }
}
