//! What the Queries panel offers for a probe: its first name, its modes, and its code.

use crate::{
    rules::{Query, RayMode, RuleSet},
    scene::{Probe, Scene},
    text::code,
    workspace::Workspace,
};

/// It is named after its kind of query.
pub fn new_probe(workspace: &Workspace, query: Query) -> Probe {
    let stem = match query {
        Query::Ray { .. } => tr!("tool-ray"),
        Query::Box { .. } => tr!("probe-box"),
        Query::Point { .. } => tr!("probe-point"),
    };
    Probe {
        name: workspace.unused_name(&stem),
        query,
        pinned_to: None,
    }
}

/// Each mode with its title.
pub fn mode_choices(rules: RuleSet, current: RayMode) -> Vec<(RayMode, String)> {
    if rules.rays.have_modes_and_masks {
        return RayMode::ALL
            .map(|mode| (mode, mode.name().to_owned()))
            .into();
    }
    // Such a ray has a callback, which stops it at the first hit or lets it go on. Any mode but
    // Any goes on, so the probe keeps the one that it has.
    let going_on = match current {
        RayMode::Any => RayMode::All,
        other => other,
    };
    vec![
        (RayMode::Any, "return false".to_owned()),
        (going_on, "return true".to_owned()),
    ]
}

/// In the language of the scene's engine.
pub fn probe_as_code(scene: &Scene, probe: &Probe) -> String {
    let is_pinned = probe.pinned_to.is_some();
    if scene.rules.filters_by_masks() {
        code::query_as_cpp(&probe.query, is_pinned)
    } else {
        code::query_as_typescript(&probe.query, is_pinned, &scene.matrix)
    }
}
