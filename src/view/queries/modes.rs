//! One ray in all four modes.

use super::{answer::hit_count_under, costs::tested};
use crate::{
    frame::Hit,
    rules::{Query, RayMode},
    workspace::Workspace,
};

pub struct ModeLane {
    pub mode: RayMode,
    /// The probe has this mode.
    pub is_chosen: bool,
    pub hits: Vec<Hit>,
    /// The fraction at which the ray ended.
    pub reach: f64,
    /// The boxes and the shapes that it tested.
    pub cost: String,
    pub tooltip: String,
    pub counterpart: Option<CounterpartLane>,
}

/// The same mode under the tutorial's rules, or the engine's, where that returns other colliders.
pub struct CounterpartLane {
    pub title: String,
    pub hits: Vec<Hit>,
    pub tooltip: String,
}

/// Empty unless the query is a ray, and the engine's rays have modes.
pub fn mode_lanes(workspace: &Workspace, query: Query) -> Vec<ModeLane> {
    let frame = workspace.frame();
    let Query::Ray {
        from,
        to,
        mode: chosen,
        mask,
    } = query
    else {
        return Vec::new();
    };
    let rays = frame.rules().rays;
    if !rays.exist || !rays.have_modes_and_masks {
        return Vec::new();
    }
    let mut lanes = Vec::new();
    for mode in RayMode::ALL {
        let ray = Query::Ray {
            from,
            to,
            mode,
            mask,
        };
        let inquiry = frame.inquire(&ray);
        lanes.push(ModeLane {
            mode,
            is_chosen: mode == chosen,
            reach: inquiry.reach,
            cost: tested(inquiry.walk.len(), inquiry.shape_tests()).to_string(),
            tooltip: mode_tooltip(mode),
            counterpart: counterpart_lane(workspace, &ray, &inquiry.answer.hits),
            hits: inquiry.answer.hits,
        });
    }
    lanes
}

fn counterpart_lane(
    workspace: &Workspace,
    ray: &Query,
    our_hits: &[Hit],
) -> Option<CounterpartLane> {
    let counterpart = workspace.rules_to_compare()?;
    let hits = workspace.frame().answer_under(counterpart, ray).hits;
    let ours = our_hits.iter().map(|hit| hit.collider);
    let theirs = hits.iter().map(|hit| hit.collider);
    if ours.eq(theirs) {
        return None;
    }
    let title = if counterpart.is_tutorial {
        tr!("probe-tutorial")
    } else {
        tr!("probe-engine")
    };
    Some(CounterpartLane {
        title,
        tooltip: hit_count_under(counterpart, hits.len()),
        hits,
    })
}

fn mode_tooltip(mode: RayMode) -> String {
    match mode {
        RayMode::Closest => tr!("probe-closest-tip"),
        RayMode::Any => tr!("probe-any-tip"),
        RayMode::AllClosest => tr!("probe-all-closest-tip"),
        RayMode::All => tr!("probe-all-tip"),
    }
}
