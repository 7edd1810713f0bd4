//! What scenes, prefabs and settings show by themselves.

mod bodies;
mod groups;
mod handlers;
mod masks;
mod settings;
mod versions;

pub use bodies::{matches_size, stays_behind};
pub use groups::why_rowless;
pub use handlers::{never_solved, never_told};
pub use settings::allow_for_settings;

use super::{Finding, NodeIndex};

pub fn findings(index: &NodeIndex<'_>) -> Vec<Finding> {
    let mut found = bodies::findings(index);
    if index.rules.filters_by_masks() {
        found.extend(masks::findings(index));
    } else {
        found.extend(groups::findings(index));
    }
    found.extend(handlers::findings(index));
    found.extend(versions::findings(index));
    found
}
