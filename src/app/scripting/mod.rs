//! The project's scripts: their source, their console and their input, in the window.

use super::Feature;

#[derive(Default)]
pub struct State {}

impl Feature for State {}
