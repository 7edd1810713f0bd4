//! The plot of the selection's speed and impulses, each scaled to its own greatest in view.

use std::ops::Range;

use crate::workspace::Workspace;

/// The top of the plot is never lower, so that a body at rest divides nothing by zero.
const LOWEST_TOP: f64 = 1e-9;

pub struct PlotView {
    /// For every frame that has been sampled.
    pub speeds: Vec<PlotPoint>,
    /// Only for the frames that have one.
    pub impulses: Vec<PlotPoint>,
    /// The two values in the frame on show.
    pub speed_label: String,
    pub impulse_label: String,
    pub tooltip: String,
}

pub struct PlotPoint {
    pub frame: u32,
    /// From 0 at the bottom of the plot to 1 at its top.
    pub height: f32,
}

impl PlotView {
    /// None while nothing is selected.
    pub fn of(workspace: &Workspace, frames: Range<u32>) -> Option<Self> {
        let samples = &workspace.history.plot.samples;
        let now = samples.get(&workspace.run.whole_frame().number())?;

        let mut top_speed = LOWEST_TOP;
        let mut top_impulse = LOWEST_TOP;
        for (_, sample) in samples.range(frames.clone()) {
            top_speed = top_speed.max(sample.speed);
            top_impulse = top_impulse.max(sample.impulse);
        }

        let mut speeds = Vec::new();
        let mut impulses = Vec::new();
        for (&frame, sample) in samples.range(frames) {
            let height = (sample.speed / top_speed) as f32;
            speeds.push(PlotPoint { frame, height });
            if sample.impulse > 0.0 {
                let height = (sample.impulse / top_impulse) as f32;
                impulses.push(PlotPoint { frame, height });
            }
        }

        Some(Self {
            speeds,
            impulses,
            speed_label: tr!("timeline-speed", speed = now.speed.round()),
            impulse_label: tr!("callback-impulse", impulse = now.impulse.round()),
            tooltip: tr!(
                "timeline-plot-tip",
                speed = top_speed.round(),
                impulse = top_impulse.round()
            ),
        })
    }
}
