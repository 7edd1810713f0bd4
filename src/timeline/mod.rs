//! Recording a run, going back in it, stopping it on a predicate, and comparing it with another.
//!
//! A [`Session`] keeps a keyframe every so often, and a tape of all that scripts and the user did.
//! Any frame is a keyframe plus replay, which runs no JavaScript.

mod breakpoint;
mod comparison;
pub mod file;
mod game;
mod history;
mod lanes;
mod plan;
mod recording;
mod remarks;
mod session;
#[cfg(test)]
mod tests;

pub use breakpoint::{Breakpoint, Subject};
pub use comparison::Comparison;
pub use game::Game;
pub use history::{Cursor, History};
pub use lanes::{Lane, Lanes, Span};
pub use plan::Plan;
pub use recording::{Recording, Shortfall};
pub use remarks::{DatedRemark, Remarks};
pub use session::Session;
