//! Running a project's scripts inside a simulation. See docs/scripts.md.

mod input;

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

pub use input::{Button, Input};

/// With the input, this decides a run of the scripts.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Options {
    /// Files whose components and callbacks the engine never calls. Other scripts can still import them.
    pub switched_off: BTreeSet<String>,
    /// For `Math.random`.
    pub seed: u64,
}
