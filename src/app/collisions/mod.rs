//! Groups, masks, why two things do or don't collide, and spawning, in the window.

use super::Feature;

#[derive(Default)]
pub struct State {}

impl Feature for State {}
