//! The frame rates on offer, and signs that time or memory is running short.

use super::RerunSign;
use crate::{timeline::Shortfall, workspace::Run};

const USUAL_FRAME_RATES: [f64; 7] = [15.0, 20.0, 30.0, 60.0, 90.0, 120.0, 144.0];
/// Physics counts as behind once it owes more than so many steps.
const MOST_STEPS_OWED: f64 = 2.0;

/// Each rate with its title. None is one step a frame. A scene's own fractional rate is offered
/// too.
pub fn frame_rate_choices(current: Option<f64>) -> Vec<(Option<f64>, String)> {
    let mut rates = USUAL_FRAME_RATES.to_vec();
    if let Some(rate) = current
        && rate.fract() != 0.0
    {
        rates.push(rate);
    }
    let mut choices = vec![(None, tr!("clock-locked"))];
    for rate in rates {
        choices.push((Some(rate), format!("{rate} fps")));
    }
    choices
}

/// A warning in the top bar.
pub struct RunSign {
    pub text: String,
    pub tooltip: String,
}

pub fn run_signs(run: &Run) -> Vec<RunSign> {
    let mut signs = Vec::new();
    let system = run.frame().system();
    if system.accumulator > MOST_STEPS_OWED * system.fixed_time_step {
        let milliseconds = (system.accumulator * 1e3).round();
        signs.push(RunSign {
            text: tr!("clock-behind", milliseconds = milliseconds),
            tooltip: tr!("clock-behind-tip"),
        });
    }
    match run.shortfall() {
        Some(Shortfall::Thinned(spacing)) => signs.push(RunSign {
            text: tr!("clock-thinned"),
            tooltip: tr!("clock-thinned-tip", frames = spacing),
        }),
        Some(Shortfall::Dropped(start)) => signs.push(RunSign {
            text: tr!("clock-dropped"),
            tooltip: tr!("clock-dropped-tip", frame = start),
        }),
        None => {}
    }
    // The scene has the whole sign, but may be hidden behind a panel. Here there is room for a word
    // or two.
    if let Some(sign) = RerunSign::of(run) {
        signs.push(match sign.warning {
            Some(warning) => RunSign {
                text: tr!("rerun-outdated-briefly"),
                tooltip: format!("{warning}\n{}", sign.status),
            },
            None => RunSign {
                text: tr!("rerun-briefly"),
                tooltip: sign.status,
            },
        });
    } else if run.is_far_behind() {
        let shown = run.whole_frame().number();
        signs.push(RunSign {
            text: tr!("clock-catching-up", frame = shown, goal = run.playhead()),
            tooltip: tr!("clock-catching-up-tip"),
        });
    }
    signs
}
