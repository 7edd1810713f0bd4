//! Creator projects in; the collision matrix and physics properties out. See docs/projects.md.
//!
//! A file is parsed into a [`graph`] of saved objects, its prefab [`instances`] are expanded there
//! as the engine does it, and what the root reaches becomes [`nodes`].

mod assets;
mod changes;
mod components;
mod games;
mod graph;
mod graph_reader;
mod holders;
mod identities;
mod instances;
mod json;
mod json_text;
mod loading;
mod lookup;
pub mod maps;
mod matrix_text;
mod nodes;
mod open;
mod overrides;
mod project;
mod rotation;
mod saving;
mod settings;
mod sprites;
mod start;
#[cfg(test)]
mod tests;
mod watcher;

pub use assets::Asset;
pub use changes::{Changes, CodeChange, PendingChange, Target};
pub use games::{games_below, with_games_below};
pub use holders::{FileHolders, Holder, HolderForm, Holders};
pub use json::JsonFault;
pub use open::{Opened, Warning, is_scene_or_prefab, open};
pub use project::Project;
pub use saving::{ChangedLine, FileChange, ProjectSave, SaveFailure};
pub use settings::SettingsGap;
pub use sprites::SpriteFrame;
pub use start::names_scene;
pub use watcher::{Change, ChangeKind, Watcher};
