//! Creator projects in, the collision matrix out. See docs/projects.md.
//!
//! A file is parsed into a [`graph`] of saved objects, its prefab [`instances`] are expanded there as the engine
//! does it, and what the root reaches becomes [`nodes`].

mod assets;
mod components;
mod graph;
mod group_users;
mod instances;
mod json;
mod json_text;
mod loading;
mod lookup;
mod matrix_save;
mod nodes;
mod open;
mod overrides;
mod project;
mod rotation;
mod settings;
mod sprites;
#[cfg(test)]
mod tests;
mod watcher;

pub use assets::Asset;
pub use group_users::GroupUsers;
pub use json::explain as explain_json_error;
pub use matrix_save::{MatrixSave, SaveFailure};
pub use open::{Opened, Warning, open};
pub use project::Project;
pub use sprites::SpriteFrame;
pub use watcher::{Change, ChangeKind, Watcher};
