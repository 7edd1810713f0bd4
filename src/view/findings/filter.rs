//! The search and the three switches above the findings, and above the console.

use std::collections::BTreeSet;

use crate::diagnose::findings::Severity;

#[derive(Clone, Default, PartialEq)]
pub struct ListFilter {
    pub search: String,
    pub hidden: BTreeSet<Severity>,
}

/// How many there are of each, whatever is hidden.
#[derive(Clone, Copy, Default)]
pub struct SeverityCounts([usize; 3]);

impl ListFilter {
    pub fn is_searching(&self) -> bool {
        !self.search.trim().is_empty()
    }

    /// Each word of the search must be in the text, in any case. That is made only for a search.
    pub fn lets_through(&self, severity: Severity, text: impl FnOnce() -> String) -> bool {
        if self.hidden.contains(&severity) {
            return false;
        }
        if !self.is_searching() {
            return true;
        }
        let text = text().to_lowercase();
        let search = self.search.to_lowercase();
        search.split_whitespace().all(|word| text.contains(word))
    }
}

impl SeverityCounts {
    pub fn add(&mut self, severity: Severity) {
        self.0[severity as usize] += 1;
    }

    pub fn of(self, severity: Severity) -> usize {
        self.0[severity as usize]
    }
}
