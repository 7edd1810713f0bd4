//! The rule sets to choose from, and where each differs.

use crate::{message::Message, rules::RuleSet};

pub struct RuleSetRow {
    pub rules: RuleSet,
    pub title: Message,
    /// What chooses it on the command line.
    pub option: String,
    pub summary: Message,
    pub is_in_use: bool,
}

pub fn rule_set_rows(in_use: RuleSet) -> [RuleSetRow; RuleSet::ALL.len()] {
    RuleSet::ALL.map(|rules| RuleSetRow {
        rules,
        title: rules.title(),
        option: format!("--rules {}", rules.name()),
        summary: rules.summary(),
        is_in_use: rules == in_use,
    })
}
