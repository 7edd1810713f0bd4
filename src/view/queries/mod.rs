//! The Queries and Tree panels, and the probes in the scene.

mod answer;
mod costs;
mod figures;
mod miss_figure;
mod modes;
mod player;
mod report;
mod scripts;
mod settings;
#[cfg(test)]
mod tests;
mod tree;
mod visit;
mod walk_figure;

pub use answer::{AnswerView, HitDetail, HitRow, RayCells, miss_rows};
pub use costs::cost_lines;
pub use figures::{draw_probes, draw_report, draw_script_queries, handles};
pub use modes::{CounterpartLane, ModeLane, mode_lanes};
pub use player::WalkPlayer;
pub use report::Report;
pub use scripts::ScriptQueries;
pub use settings::{mode_choices, new_probe, probe_as_code};
pub use tree::{
    BoxLook, Chain, ChainLink, LeafWatcher, LegendEntry, Side, TreeFocus, TreeLine, TreeRow,
    VisitMark, tree_rows, walk_legend,
};
pub use visit::{SlabBar, VisitView};
pub use walk_figure::draw_walk;
