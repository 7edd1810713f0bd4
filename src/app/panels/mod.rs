//! The frame's own panels and tools.

use super::Feature;

#[derive(Default)]
pub struct State {}

impl Feature for State {}
