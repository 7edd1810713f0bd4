//! The findings and the gaps that the timeline's ruler marks.

use std::ops::Range;

use crate::{diagnose::findings::Severity, message::Message, workspace::Workspace};

pub struct FindingMark<'a> {
    pub frame: u32,
    pub severity: Severity,
    pub message: &'a Message,
}

/// Of the findings that first happened in these frames.
pub fn finding_marks<'a>(workspace: &'a Workspace, frames: &Range<u32>) -> Vec<FindingMark<'a>> {
    let mut marks = Vec::new();
    for finding in &workspace.findings.all {
        if let Some(frame) = finding.frame
            && frames.contains(&frame)
        {
            marks.push(FindingMark {
                frame,
                severity: finding.severity,
                message: &finding.message,
            });
        }
    }
    marks
}

/// Where a running game's frames don't follow on, in these frames, each with the reason.
pub fn interruption_marks(workspace: &Workspace, frames: &Range<u32>) -> Vec<(u32, Message)> {
    let all = workspace.run.history().remarks().interruptions().iter();
    let on_show = all.filter(|(frame, _)| frames.contains(frame));
    on_show
        .map(|(frame, why)| (*frame, why.message()))
        .collect()
}
