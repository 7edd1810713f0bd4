//! The What if panel: where the run after a change parts from the run before it, and the
//! callbacks of both at the playhead.

use super::{Filter, LogRow, rows};
use crate::{frame::Frame, workspace::Workspace};

pub struct WhatIfView<'a> {
    pub summary: Vec<ComparisonNote>,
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
            summary.push(ComparisonNote {
                text: tr!("what-if-same", frame = comparison.frame()),
                frame: None,
            });
        }
        if let Some(frame) = comparison.motion_differs_at {
            summary.push(ComparisonNote {
                text: tr!("what-if-motion", frame = frame),
                frame: Some(frame),
            });
        }

        let columns = [
            RunColumn::new(tr!("what-if-old"), old.frame()),
            RunColumn::new(tr!("what-if-new"), run.whole_frame()),
        ];
        Some(Self {
            summary,
            columns,
            differing_callback,
        })
    }
}

impl<'a> RunColumn<'a> {
    /// It lists every callback, heard or not, without the headings.
    fn new(title: String, frame: &'a Frame) -> Self {
        let everything = Filter {
            silent: true,
            ..Filter::default()
        };
        let mut rows = rows(frame, &everything, None);
        rows.retain(|row| !matches!(row, LogRow::Heading { .. }));
        Self { title, frame, rows }
    }
}
