//! The timeline, callbacks, breakpoints and what-ifs, in the window.

use super::Feature;

#[derive(Default)]
pub struct State {}

impl Feature for State {}
