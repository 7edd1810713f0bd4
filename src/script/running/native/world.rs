//! The settings of the physics system, and its commands.

use std::sync::Arc;

use rquickjs::Result;

use super::Numbers;
use crate::{
    frame::{Action, Frame, Phase, SystemChange},
    rules::Group,
    script::running::bridge::Bridge,
};

impl Bridge<'_, '_> {
    pub(super) fn world_setting(&self, name: &str) -> Vec<f64> {
        let frame = self.frame();
        let system = frame.system();
        match name {
            "gravity" => vec![system.gravity.x, system.gravity.y],
            "paused" => vec![system.paused.into()],
            "enable" => vec![system.enabled.into()],
            "autoSimulation" => vec![system.auto_simulation.into()],
            "fixedTimeStep" => vec![system.fixed_time_step],
            "accumulator" => vec![system.accumulator],
            "maxSubSteps" => vec![system.max_sub_steps.into()],
            "velocityIterations" => vec![frame.world().profile().velocity_iterations as f64],
            "positionIterations" => vec![frame.world().profile().position_iterations as f64],
            "stepping" => {
                let is_stepping = (Phase::Collide..=Phase::Queued).contains(&frame.phase());
                vec![(is_stepping || self.simulation().is_left_stepping()).into()]
            }
            _ => match matrix_row(&frame, name) {
                Some(mask) => vec![mask.into()],
                None => Vec::new(),
            },
        }
    }

    pub(super) fn change_world(&self, name: &str, to: &Numbers) -> Result<()> {
        let change = system_change(&self.frame(), name, to);
        match change {
            Some(change) => self.act(Action::System(change)),
            None => Ok(()),
        }
    }
}

/// The mask of the group that a name such as "row 4" gives.
fn matrix_row(frame: &Frame, name: &str) -> Option<u32> {
    let group = Group(name.strip_prefix("row ")?.parse().ok()?);
    Some(frame.matrix().rows[group.row()?])
}

fn system_change(frame: &Frame, name: &str, to: &Numbers) -> Option<SystemChange> {
    Some(match name {
        "gravity" => SystemChange::Gravity(to.point(0)),
        "paused" => SystemChange::Paused(to.flag(0)),
        "enable" => SystemChange::Enabled(to.flag(0)),
        "autoSimulation" => SystemChange::AutoSimulation(to.flag(0)),
        "fixedTimeStep" => SystemChange::FixedTimeStep(to.at(0)),
        "maxSubSteps" => SystemChange::MaxSubSteps(to.at(0) as u32),
        "iterations" => SystemChange::Iterations {
            velocity: to.at(0) as u32,
            position: to.at(1) as u32,
        },
        "accumulator" => SystemChange::ResetAccumulator(to.at(0)),
        "nodesToBodies" => SystemChange::NodesToBodies,
        "bodiesToNodes" => SystemChange::BodiesToNodes,
        "step" => SystemChange::Step(to.at(0)),
        // "row", with a group and its new mask.
        _ => {
            let row = Group(to.at(0) as i64).row()?;
            let mut matrix = frame.matrix().clone();
            // By way of an integer, so that a negative mask such as `~0` keeps its bits.
            matrix.rows[row] = to.at(1) as i64 as u32;
            SystemChange::Matrix(Arc::new(matrix))
        }
    })
}
