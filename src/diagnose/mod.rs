//! Explanations and findings.

pub mod code;
pub mod findings;
pub mod kinds;
pub mod pairs;
pub mod why;
