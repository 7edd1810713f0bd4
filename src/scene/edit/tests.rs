//! Edits, through `apply`.
