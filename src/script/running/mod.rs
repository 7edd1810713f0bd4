//! Running a project's scripts inside a simulation. See docs/scripts.md.
//!
//! The `cc` module in `assets/cc` is the engine that scripts see. It keeps no physics of its own:
//! it reads the simulation and issues actions through `native`, and `events` tells it what the
//! simulation does.

#[cfg(feature = "scripts")]
mod bridge;
#[cfg(feature = "scripts")]
mod events;
mod field_changes;
#[cfg(feature = "scripts")]
mod fields;
mod input;
mod input_file;
mod key_names;
#[cfg(feature = "scripts")]
mod modules;
#[cfg(feature = "scripts")]
mod native;
#[cfg(feature = "scripts")]
mod records;
#[cfg(feature = "scripts")]
mod sandbox;
#[cfg_attr(not(feature = "scripts"), path = "unbuilt.rs")]
mod scripts;
#[cfg(feature = "scripts")]
mod site;

use std::collections::{BTreeMap, BTreeSet};

pub use field_changes::{ChangedField, FieldValue, SeenAt};
pub use input::{Button, DatedInput, Input};
pub use input_file::InputFile;
pub use scripts::Scripts;

/// With the input, this decides a run of the scripts.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Options {
    /// Files whose components and callbacks the engine never calls. Other scripts can still import
    /// them.
    pub switched_off: BTreeSet<String>,
    /// Texts that run in the place of their files, to try a fix without writing it.
    pub tried: BTreeMap<String, String>,
}
