//! TypeScript: read for findings, and run in a sandbox.

pub mod constant;
pub mod reading;
mod resolver;
pub mod running;
