//! The Timeline, Callbacks, Breakpoints and What if panels, and what they draw over the scene.

mod breakpoints;
mod callbacks;
mod clock;
mod figures;
mod lines;
mod rows;
#[cfg(test)]
mod tests;
pub mod timeline;
mod what_if;
mod words;

pub use breakpoints::{
    BreakpointRow, breakpoint_offers, breakpoint_rows, callback_choices, probe_choices,
    subject_choices,
};
pub use callbacks::{Direction, empty_list_hint, go_to_callback, go_to_touch};
pub use clock::{frame_rate_choices, run_signs};
pub use figures::{draw_ghosts, draw_numbers};
pub use lines::{ActionLine, CallbackLine, LogLine, Phrase, RemarkLine};
pub use rows::{Filter, LogRow, rows};
pub use what_if::{RunColumn, WhatIfView};
pub use words::{callback_color, outcome_color, short_name};
