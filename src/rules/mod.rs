//! Who pushes, who is told, and what a call or query does, under each rule set, with reasons.

mod behaviours;
mod callbacks;
mod contact_call;
mod filter;
mod groups;
mod masks;
mod overlap;
mod query;
mod rule_set;
#[cfg(test)]
mod tests;
mod verdict;
mod versions;
mod world_change;

pub use behaviours::{BoxQuery, ContactApi, Locking, Material, Solver, Stepping};
pub use callbacks::{Callback, Hearing, Listener, Silence, audience, reports};
pub use contact_call::ContactCall;
pub use filter::{BitTest, Decider, GroupFilter, GroupVerdict, MaskVerdict, MaskedShape};
pub use groups::{Group, Matrix};
pub use masks::{MaskChange, Masks};
pub use overlap::reports_overlap;
pub use query::{Query, RayMode};
pub use rule_set::{BackEnd, Engine, RuleSet};
pub use verdict::{Outcome, Verdict};
pub use versions::{
    CreatorVersion, Release, calls_back_after_step, parse_any_creator_version,
    parse_creator_version,
};
pub use world_change::{Timing, WorldChange};

/// Both engines' solvers work in metres here; designers work in pixels.
pub const PIXELS_PER_METRE: f64 = 32.0;
