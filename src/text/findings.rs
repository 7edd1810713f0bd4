//! Words for findings.
