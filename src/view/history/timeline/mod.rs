//! The Timeline panel: an axis of frames, and along it the findings, a plot of the selection and
//! a lane for each pair that touched and each field that is watched.

mod axis;
mod field_lanes;
mod lanes;
mod marks;
mod plot;

pub use axis::{TimeAxis, TimeWindow};
pub use field_lanes::FieldLane;
pub use lanes::{LaneListKey, LaneView, listed_lanes};
pub use marks::{finding_marks, interruption_marks};
pub use plot::PlotView;
