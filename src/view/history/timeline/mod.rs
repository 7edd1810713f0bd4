//! The Timeline panel: an axis of frames, and along it the findings, a plot of the selection and
//! a lane for each pair that touched.

mod axis;
mod lanes;
mod marks;
mod plot;

pub use axis::{TimeAxis, TimeWindow};
pub use lanes::{LaneListKey, LaneView, listed_lanes};
pub use marks::finding_marks;
pub use plot::PlotView;
