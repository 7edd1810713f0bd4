//! TypeScript: read for findings, and run in a sandbox.

pub mod constant;
pub mod reading;
pub mod running;
