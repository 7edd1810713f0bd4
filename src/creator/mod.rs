//! Creator projects in, the collision matrix out. See docs/projects.md.
//!
//! A file is parsed into a [`graph`] of saved objects, its prefab [`instances`] are expanded there as the engine
//! does it, and what the root reaches becomes [`nodes`].

mod assets;
mod components;
mod graph;
mod instances;
mod json;
mod nodes;
mod open;
mod overrides;
mod project;
mod rotation;
mod settings;
mod sprites;

pub use assets::Asset;
pub use open::{Opened, Warning, open};
pub use project::Project;
pub use sprites::SpriteFrame;
