//! A run over time: going back in it, stopping it on a predicate, and comparing it with another.
//!
//! Panels see a run as a [`History`]. There are three kinds.
//!
//! - A [`Session`] is a run of our own. It keeps a keyframe every so often, and a tape of all that
//!   scripts and the user did. Any frame is a keyframe plus replay, which runs no JavaScript.
//! - A [`Playback`] shows a capture's frames as they were stored, and runs nothing.
//! - A [`LiveHistory`] shows a running game's frames, and grows as they come.

mod breakpoint;
mod callback_log;
mod comparison;
mod fields;
mod game;
mod history;
mod incoming;
mod lanes;
mod live;
mod names;
mod open_runs;
mod plan;
mod playback;
mod remarks;
mod replay_store;
mod route;
mod session;
mod story;
#[cfg(test)]
pub mod tests;

pub use breakpoint::{Breakpoint, Subject};
pub use callback_log::{CallbackLog, LogIdentity, LoggedCallback};
pub use comparison::{Comparison, frames_differ};
pub use fields::{FieldChange, FieldHistory, FieldTrack, ScriptFields};
pub use game::Game;
pub use history::{Cursor, History};
pub use incoming::IncomingFrames;
pub use lanes::{Lane, Lanes, Span};
pub use live::LiveHistory;
pub use names::{NodeNames, names_of_pair};
pub use plan::Plan;
pub use playback::Playback;
pub use remarks::{DatedRemark, Remarks};
pub use replay_store::Shortfall;
pub use route::Route;
pub use session::Session;
pub use story::{Fate, FrameStories, HandlerDeed, HandlerName, Story};
