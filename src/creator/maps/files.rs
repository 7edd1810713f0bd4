//! Where a map's tilesets and pictures come from: a project, or a recording's art.

use std::{collections::BTreeSet, io::Cursor};

use glam::DVec2 as Vec2;

use super::TileMap;
use crate::{
    creator::{Project, Warning},
    message::Message,
    scene::{Component, Scene, Value, walk},
};

/// The property in which a component names its map.
pub const MAP_ASSET: &str = "_tmxFile";

pub trait MapFiles {
    /// All that may be read.
    fn names(&self) -> Vec<&str>;
    fn text(&self, file: &str) -> Result<String, Message>;
    fn bytes(&self, file: &str) -> Option<Vec<u8>>;
}

impl MapFiles for Project {
    fn names(&self) -> Vec<&str> {
        self.files().iter().map(String::as_str).collect()
    }

    fn text(&self, file: &str) -> Result<String, Message> {
        self.read_text(file)
    }

    fn bytes(&self, file: &str) -> Option<Vec<u8>> {
        self.read_bytes(file).ok()
    }
}

/// None unless the file is a PNG or a JPEG.
pub fn image_size(files: &dyn MapFiles, file: &str) -> Option<Vec2> {
    let reader = image::io::Reader::new(Cursor::new(files.bytes(file)?));
    let (width, height) = reader.with_guessed_format().ok()?.into_dimensions().ok()?;
    Some(Vec2::new(width.into(), height.into()))
}

/// The file that `source` means, when it is written in the file `from`.
pub(super) fn find(names: &[&str], from: &str, source: &str) -> Option<String> {
    let mut steps: Vec<_> = from.split('/').collect();
    steps.pop();
    let mut beside = steps.clone();
    beside.extend(source.rsplit(['/', '\\']).next());
    for step in source.split(['/', '\\']) {
        match step {
            "" | "." => {}
            ".." if steps.last().is_some_and(|last| *last != "..") => {
                steps.pop();
            }
            _ => steps.push(step),
        }
    }
    // A map that was copied into the project often still has the path that its pictures had
    // outside. The engine then goes by the file's name.
    for path in [steps.join("/"), beside.join("/")] {
        let exact = names.iter().find(|name| **name == path);
        let in_any_case = || names.iter().find(|name| name.eq_ignore_ascii_case(&path));
        if let Some(name) = exact.or_else(in_any_case) {
            return Some((*name).to_owned());
        }
    }
    None
}

impl Project {
    /// Before 3.8.5, the properties of an object are members of the object itself, and a map or an
    /// object group also has the properties of all that is inside it.
    #[cfg(feature = "scripts")]
    pub fn mixes_map_properties(&self) -> bool {
        crate::creator::settings::is_before(self.version(), [3, 8, 5])
    }

    /// What is wrong with the maps that a scene shows.
    pub(in crate::creator) fn map_warnings(&self, scene: &Scene, file: &str) -> Vec<Warning> {
        let mut seen = BTreeSet::new();
        let mut warnings = Vec::new();
        for (path, node) in walk(&scene.nodes) {
            for component in &node.components {
                let Component::Foreign(foreign) = component else {
                    continue;
                };
                let Some(Value::Asset(uuid)) = foreign.properties.get(MAP_ASSET) else {
                    continue;
                };
                if !seen.insert(uuid) {
                    continue;
                }
                for cause in self.problems_of_map(uuid) {
                    warnings.push(Warning {
                        message: msg!("map-of-node", name = &node.name, cause = cause),
                        node: Some(path.clone()),
                        file: file.to_owned(),
                    });
                }
            }
        }
        warnings
    }

    fn problems_of_map(&self, uuid: &str) -> Vec<Message> {
        let Some(asset) = self.asset(uuid) else {
            let hint = self.assets.why_missing(uuid, &["tmx"]);
            return vec![msg!("map-gone", hint = hint)];
        };
        match TileMap::read(self, &asset.file) {
            Ok(map) => map.warnings,
            Err(why) => vec![why],
        }
    }
}
