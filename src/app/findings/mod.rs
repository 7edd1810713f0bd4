//! The findings of what is open, in the window.

use super::Feature;

#[derive(Default)]
pub struct State {}

impl Feature for State {}
