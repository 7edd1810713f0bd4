//! What the window shows of a cocos2d-x project, as plain data.

mod diagram;
mod kinds;
mod patch;
#[cfg(all(test, feature = "cocos2dx"))]
mod tests;
mod why;

pub use diagram::Diagram;
pub use kinds::{CodeOverview, KindCard, OpenValue};
pub use patch::patch_rows;
pub use why::why_of;
