//! Finding a project's assets in the ways that a game's code names them.

use std::{path::Path, sync::Arc};

use serde_json::Value;

use super::{Opened, Project, assets::has_extension, json};
use crate::message::Message;

impl Project {
    /// The file that `resources.load(path)` means. The path has no extension, so the kind wanted
    /// decides.
    pub fn resource(&self, path: &str, extensions: &[&str]) -> Option<&str> {
        let stem = format!("assets/resources/{}.", path.trim_matches('/'));
        let is_wanted = |file: &&str| {
            !file[stem.len()..].contains(['.', '/']) && has_extension(file, extensions)
        };
        self.files_starting(&stem).find(is_wanted)
    }

    pub fn files_starting<'a>(&'a self, prefix: &str) -> impl Iterator<Item = &'a str> {
        // The files are sorted, so those with one prefix are next to each other.
        let start = self.files().partition_point(|file| file.as_str() < prefix);
        let rest = &self.files()[start..];
        let count = rest.partition_point(|file| file.starts_with(prefix));
        rest[..count].iter().map(String::as_str)
    }

    /// Such as an animation clip or a JSON asset.
    pub fn read_json(&self, file: &str) -> Result<Value, Message> {
        json::parse(&self.read_text(file)?, file)
    }

    /// The `.meta` of a file or a folder. None if it is missing or broken.
    pub fn meta(&self, file: &str) -> Option<Value> {
        let meta = match self.uuid_of(file) {
            Some(uuid) => self.assets.meta_file(uuid)?.to_owned(),
            None => format!("{file}.meta"),
        };
        self.read_json(&meta).ok()
    }

    /// The scene that `director.loadScene(name)` means: by its name, the end of its path, or its
    /// uuid.
    pub fn scene_file(&self, name: &str) -> Option<&String> {
        let wanted = name.trim_start_matches("db://").trim_start_matches('/');
        let wanted = format!("{}.scene", wanted.trim_end_matches(".scene"));
        self.scenes()
            .iter()
            .find(|file| Path::new(file).ends_with(&wanted) || self.uuid_of(file) == Some(name))
    }

    pub fn scene_named(self: &Arc<Self>, name: &str) -> Result<Opened, Message> {
        self.load(
            self.scene_file(name)
                .ok_or_else(|| msg!("creator-no-such-scene", name = name))?,
        )
    }
}
