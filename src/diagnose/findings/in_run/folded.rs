//! Findings as they come in a run, with each repeat counted into the first.

use std::collections::HashMap;

use crate::diagnose::findings::Finding;

/// A run that makes a new name in every frame would otherwise add findings without end.
const MOST_FINDINGS: usize = 500;

#[derive(Default)]
pub struct FoldedFindings {
    /// In the order of their frames.
    findings: Vec<Finding>,
    place_by_key: HashMap<String, usize>,
}

impl FoldedFindings {
    pub fn iter(&self) -> impl Iterator<Item = &Finding> {
        self.findings.iter()
    }

    /// Findings with the same key are repeats.
    pub fn add(&mut self, key: String, finding: Finding) {
        if let Some(&place) = self.place_by_key.get(&key) {
            self.findings[place].absorb(finding);
        } else if self.findings.len() < MOST_FINDINGS {
            self.place_by_key.insert(key, self.findings.len());
            self.findings.push(finding);
        }
    }

    /// Forgets what was first seen after this frame.
    pub fn forget_after(&mut self, frame: u32) {
        let kept = self
            .findings
            .partition_point(|finding| finding.frame <= Some(frame));
        self.findings.truncate(kept);
        self.place_by_key.retain(|_, place| *place < kept);
    }
}
