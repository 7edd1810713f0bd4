//! Finding a project's assets in the ways that a game's code names them.

use std::{path::Path, sync::Arc};

use serde_json::Value;

use super::{Opened, Project, assets::has_extension, json};
use crate::{message::Message, scene::Prefab};

impl Project {
    /// The file that `resources.load(path)` means. The path has no extension, so the kind wanted decides.
    pub fn resource(&self, path: &str, extensions: &[&str]) -> Option<&str> {
        let stem = format!("assets/resources/{}.", path.trim_matches('/'));
        let is_it = |file: &&str| !file[stem.len()..].contains(['.', '/']) && has_extension(file, extensions);
        self.files_starting(&stem).find(is_it)
    }

    /// The files that `resources.loadDir(folder)` finds, at any depth.
    pub fn resources_in(&self, folder: &str) -> Vec<&str> {
        let folder = format!("assets/resources/{}", folder.trim_matches('/'));
        self.files_starting(&format!("{}/", folder.trim_end_matches('/'))).collect()
    }

    fn files_starting<'a>(&'a self, prefix: &str) -> impl Iterator<Item = &'a str> {
        let from = &self.files()[self.files().partition_point(|file| file.as_str() < prefix)..];
        from[..from.partition_point(|file| file.starts_with(prefix))].iter().map(String::as_str)
    }

    /// Such as an animation clip or a JSON asset.
    pub fn read_json(&self, file: &str) -> Result<Value, Message> {
        json::parse(&self.read_text(file)?, file)
    }

    pub fn prefab_by_uuid(&self, uuid: &str) -> Result<Prefab, Message> {
        let missing = || msg!("creator-no-such-prefab", uuid = uuid, hint = self.assets.why_missing(uuid, &["prefab"]));
        self.prefab(&self.asset(uuid).ok_or_else(missing)?.file)
    }

    /// The scene that `director.loadScene(name)` means: by its name, the end of its path, or its uuid.
    pub fn scene_named(self: &Arc<Self>, name: &str) -> Result<Opened, Message> {
        let wanted = name.trim_start_matches("db://").trim_start_matches('/');
        let wanted = format!("{}.scene", wanted.trim_end_matches(".scene"));
        let is_it = |file: &&String| Path::new(file).ends_with(&wanted) || self.uuid_of(file) == Some(name);
        self.load(self.scenes().iter().find(is_it).ok_or_else(|| msg!("creator-no-such-scene", name = name))?)
    }
}
