//! What scenes, prefabs and settings show by themselves.

mod bodies;
mod groups;
mod handlers;
mod versions;

pub use groups::rowless;
pub use handlers::{deafness, never_solved};

use super::{Finding, cast::Cast};

pub fn findings(cast: &Cast<'_>) -> Vec<Finding> {
    [
        bodies::findings,
        groups::findings,
        handlers::findings,
        versions::findings,
    ]
    .iter()
    .flat_map(|find| find(cast))
    .collect()
}
