//! Editing, saving and reloading the document, in the window.

use super::Feature;

#[derive(Default)]
pub struct State {}

impl Feature for State {}
