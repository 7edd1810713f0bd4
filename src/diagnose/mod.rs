//! Explanations and findings.

pub mod findings;
pub mod pairs;
