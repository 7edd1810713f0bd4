//! The findings that the timeline's ruler marks.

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
