//! Findings as they come in a run, with each repeat counted into the first.

use std::collections::HashMap;

use crate::diagnose::findings::Finding;

/// A run that makes a new name in every frame would otherwise add findings without end.
const MOST_FINDINGS: usize = 500;

#[derive(Clone, Default)]
pub struct FoldedFindings {
    /// With their keys, in the order that they came.
    findings: Vec<(String, Finding)>,
    place_by_key: HashMap<String, usize>,
}

impl FoldedFindings {
    pub fn iter(&self) -> impl Iterator<Item = &Finding> {
        self.findings.iter().map(|(_, finding)| finding)
    }

    /// Findings with the same key are repeats.
    pub fn add(&mut self, key: String, finding: Finding) {
        if let Some(&place) = self.place_by_key.get(&key) {
            self.findings[place].1.absorb(finding);
        } else if self.findings.len() < MOST_FINDINGS {
            self.place_by_key.insert(key.clone(), self.findings.len());
            self.findings.push((key, finding));
        }
    }

    pub fn retain(&mut self, is_kept: impl Fn(&Finding) -> bool) {
        self.findings.retain(|(_, finding)| is_kept(finding));
        let places = self.findings.iter().enumerate();
        self.place_by_key = places
            .map(|(place, (key, _))| (key.clone(), place))
            .collect();
    }
}
