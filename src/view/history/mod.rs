//! The Timeline, Callbacks, Breakpoints and What if panels, and what they draw over the scene.

mod breakpoints;
mod callbacks;
mod clock;
mod figures;
mod filter;
mod lines;
mod listing;
mod live_fields;
mod naming;
mod rerun;
mod rows;
mod running_log;
mod sentence;
#[cfg(test)]
mod tests;
pub mod timeline;
mod what_if;
mod words;

pub use breakpoints::{
    BreakpointRow, breakpoint_offers, breakpoint_rows, callback_choices, probe_choices,
    subject_choices,
};
pub use callbacks::{Direction, show_handler};
pub use clock::{frame_rate_choices, run_signs};
pub use figures::{draw_ghosts, draw_numbers};
use filter::Matcher;
pub use filter::{Filter, HandlerChoice, Whose, fate_choices, handler_choices, whose_choices};
pub use lines::{DeedLine, Phrase};
use listing::Listing;
pub use live_fields::{ChangeLink, LiveField, live_scripts};
pub use naming::Naming;
pub use rerun::RerunSign;
pub use rows::{FrameLog, LogRow};
pub use running_log::RunningLog;
pub use sentence::Sentence;
pub use what_if::{RunColumn, WhatIfView};
pub use words::{callback_color, handler_with_line, outcome_color, phase_title, short_name};
