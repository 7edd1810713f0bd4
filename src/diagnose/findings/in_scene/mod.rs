//! What scenes, prefabs and settings show by themselves.

mod bodies;
mod groups;
mod handlers;
mod versions;

pub use groups::rowless;
pub use handlers::{deafness, never_solved};

use super::{Finding, node_index::NodeIndex};

pub fn findings(index: &NodeIndex<'_>) -> Vec<Finding> {
    [
        bodies::findings,
        groups::findings,
        handlers::findings,
        versions::findings,
    ]
    .iter()
    .flat_map(|find| find(index))
    .collect()
}
