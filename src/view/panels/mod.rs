//! The Project, Overlays and Step times panels.

mod hiding;
mod overlays;
mod project;
mod step_times;
#[cfg(test)]
mod tests;

pub use hiding::{hidden_sign, hiding_choices};
pub use overlays::{DepthSlider, OverlaySwitch, OverlaysView};
pub use project::{PrefabLine, ProjectRow, project_rows};
pub use step_times::{PhaseTime, StepTimeMeans, StepTimesView};
