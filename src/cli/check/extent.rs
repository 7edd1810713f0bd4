//! How much `check` has looked at.

use serde_json::{Value, json};

use crate::{
    diagnose::findings::Library,
    message::Message,
    scene::{Scene, walk},
};

#[derive(Clone, Copy)]
pub struct SceneCounts {
    scenes: usize,
    prefabs: usize,
    scripts: usize,
    colliders: usize,
    /// Those of all runs together.
    frames: u64,
    /// Missing scripts and prefabs, and files that could not be read.
    left_out: usize,
}

pub enum Extent {
    Scenes(SceneCounts),
    Recording {
        frames: u32,
    },
    /// C++ or Lua.
    Code {
        files: usize,
        kinds: usize,
    },
}

impl Extent {
    /// Of these scenes and prefabs, with the library's scripts.
    pub fn of(assets: &[&Scene], library: &Library, frames: u64) -> Self {
        let mut colliders = 0;
        for asset in assets {
            for (_, node) in walk(&asset.nodes) {
                colliders += node.colliders().count();
            }
        }
        let prefabs = assets
            .iter()
            .filter(|asset| asset.file().ends_with(".prefab"))
            .count();
        let scripts = library
            .reading
            .files
            .iter()
            .filter(|file| file.unread.is_none());
        Self::Scenes(SceneCounts {
            scenes: assets.len() - prefabs,
            prefabs,
            scripts: scripts.count(),
            colliders,
            frames,
            left_out: library.warnings.len() + library.unread.len(),
        })
    }

    pub fn describe(&self) -> Message {
        match *self {
            Self::Scenes(counts) => msg!(
                "check-extent-scenes",
                scenes = counts.scenes,
                prefabs = counts.prefabs,
                scripts = counts.scripts,
                colliders = counts.colliders,
                frames = counts.frames,
                left_out = counts.left_out
            ),
            Self::Recording { frames } => msg!("check-extent-recording", frames = frames),
            Self::Code { files, kinds } => msg!("check-extent-code", files = files, kinds = kinds),
        }
    }

    pub fn as_json(&self) -> Value {
        match *self {
            Self::Scenes(counts) => json!({
                "scenes": counts.scenes,
                "prefabs": counts.prefabs,
                "scripts": counts.scripts,
                "colliders": counts.colliders,
                "frames": counts.frames,
                "leftOut": counts.left_out,
            }),
            Self::Recording { frames } => json!({ "frames": frames }),
            Self::Code { files, kinds } => json!({ "files": files, "kinds": kinds }),
        }
    }
}
