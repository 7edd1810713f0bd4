//! Probes, and their walks of the AABB tree, in the window.

use super::Feature;

#[derive(Default)]
pub struct State {}

impl Feature for State {}
