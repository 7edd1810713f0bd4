//! The mistakes that people make with Cocos 2D physics, as seen in a scene, in its scripts or in a run.

mod finding;
mod rule;

pub use finding::{Finding, Place, Related, Severity};
pub use rule::Rule;
