//! What a recording takes from the user's project: only the code and the art that its run mentions.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use crate::{
    creator::{
        Project, SpriteFrame,
        maps::{MAP_ASSET, MapFiles, TileMap},
    },
    diagnose::findings::{Finding, Library},
    frame::{Action, Actor},
    geometry::Vec2,
    message::Message,
    scene::{Component, Node, Value},
    script::reading::Reading,
    simulation::{Taped, TapedCall},
    timeline::FieldHistory,
};

/// The scripts that a run's log and findings point to, and the pictures and maps that it shows.
#[derive(Default)]
pub struct Mentions {
    scripts: BTreeSet<String>,
    /// By uuid.
    sprites: BTreeSet<String>,
    /// Files that a script cut its own sprite frames from.
    images: BTreeSet<String>,
    /// By uuid.
    maps: BTreeSet<String>,
}

impl Mentions {
    pub fn note_nodes(&mut self, nodes: &[Node]) {
        for node in nodes {
            for component in &node.components {
                self.note_component(component);
            }
            self.note_nodes(&node.children);
        }
    }

    pub fn note_inputs(&mut self, inputs: &[Taped]) {
        for taped in inputs {
            if let Actor::Script(Some(place)) = &taped.actor {
                self.note_script(&place.file);
            }
            let TapedCall::Act(action) = &taped.call else {
                continue;
            };
            match action {
                Action::Create { node, .. } => self.note_nodes(std::slice::from_ref(node)),
                Action::LoadScene { scene, .. } => self.note_nodes(&scene.nodes),
                Action::AddComponent(_, data) | Action::Replace(_, data) => {
                    self.note_component(data);
                }
                _ => {}
            }
        }
    }

    pub fn note_findings(&mut self, findings: &[Finding]) {
        for finding in findings {
            let related = finding.related.iter().map(|related| &related.place);
            for place in finding.place.iter().chain(related) {
                self.note_script(&place.file);
            }
        }
    }

    pub fn note_script(&mut self, file: &str) {
        // Asking first spares a copy of the name for each of a million inputs.
        if !self.scripts.contains(file) {
            self.scripts.insert(file.to_owned());
        }
    }

    fn note_component(&mut self, component: &Component) {
        let Component::Foreign(foreign) = component else {
            return;
        };
        if let Some(Value::Asset(uuid)) = foreign.properties.get(MAP_ASSET) {
            self.maps.insert(uuid.clone());
        }
        match foreign.properties.get("_spriteFrame") {
            Some(Value::Asset(uuid)) => {
                self.sprites.insert(uuid.clone());
            }
            Some(Value::Object(_, fields)) => {
                if let Some(Value::Text(file)) = fields.get("image") {
                    self.images.insert(file.clone());
                }
            }
            _ => {}
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Attachments {
    /// Whole scripts, by file.
    pub code: BTreeMap<String, String>,
    /// What the fields of those scripts held. They can give away as much as the code does.
    pub fields: Arc<FieldHistory>,
    pub art: Arc<Art>,
}

#[derive(Debug, Default)]
pub struct Art {
    pub(super) sprites: BTreeMap<String, SavedSprite>,
    pub(super) images: BTreeMap<String, ByteBuf>,
    pub(super) maps: SavedMaps,
}

/// Tiled maps, as they were written. It is a saved format.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct SavedMaps {
    /// By uuid.
    files: BTreeMap<String, String>,
    /// Of maps and their tilesets, by file.
    texts: BTreeMap<String, String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct SavedSprite(#[serde(with = "SpriteFields")] SpriteFrame);

/// It is a saved format.
#[derive(Serialize, Deserialize)]
#[serde(remote = "SpriteFrame")]
struct SpriteFields {
    uuid: String,
    name: String,
    image: Option<String>,
    corner: Vec2,
    size: Vec2,
    rotated: bool,
    original_size: Vec2,
    offset: Vec2,
    borders: [f64; 4],
}

impl Art {
    pub fn sprite_frame(&self, uuid: &str) -> Option<SpriteFrame> {
        self.sprites.get(uuid).map(|saved| saved.0.clone())
    }

    pub fn image(&self, file: &str) -> Option<&[u8]> {
        self.images.get(file).map(|bytes| bytes.as_slice())
    }

    pub fn map(&self, uuid: &str) -> Option<TileMap> {
        TileMap::read(self, self.maps.files.get(uuid)?).ok()
    }

    pub fn files(&self) -> impl ExactSizeIterator<Item = &String> {
        let files: Vec<_> = self.images.keys().chain(self.maps.texts.keys()).collect();
        files.into_iter()
    }

    /// Gives the map, whose pictures are still to be added.
    fn add_map(&mut self, project: &Project, uuid: String) -> Option<TileMap> {
        let file = project.asset(&uuid)?.file;
        let map = TileMap::read(project, &file).ok()?;
        for source in map.tileset_files.values().chain([&file]) {
            let text = project.read_text(source).ok()?;
            self.maps.texts.insert(source.clone(), text);
        }
        self.maps.files.insert(uuid, file);
        Some(map)
    }
}

impl MapFiles for Art {
    fn names(&self) -> Vec<&str> {
        self.files().map(String::as_str).collect()
    }

    fn text(&self, file: &str) -> Result<String, Message> {
        let text = self.maps.texts.get(file).cloned();
        text.ok_or_else(|| msg!("file-not-found", file = file))
    }

    fn bytes(&self, file: &str) -> Option<Vec<u8>> {
        self.image(file).map(<[u8]>::to_vec)
    }
}

impl Attachments {
    /// A file that can't be read is left out. The window shows nothing for it either.
    pub fn from_project(project: &Project, mut mentions: Mentions, fields: &FieldHistory) -> Self {
        for change in fields.caused() {
            mentions.note_script(&change.file);
        }
        let mut code = BTreeMap::new();
        for file in mentions.scripts {
            if project.scripts().contains(&file)
                && let Ok(text) = project.read_text(&file)
            {
                code.insert(file, text);
            }
        }

        let mut art = Art::default();
        let mut image_files = mentions.images;
        for uuid in mentions.sprites {
            if let Some(sprite) = project.sprite_frame(&uuid) {
                image_files.extend(sprite.image.clone());
                art.sprites.insert(uuid, SavedSprite(sprite));
            }
        }
        for uuid in mentions.maps {
            if let Some(map) = art.add_map(project, uuid) {
                image_files.extend(map.image_files().into_iter().cloned());
            }
        }
        for file in image_files {
            // A script can name any file as its image, and only pictures may go out as art.
            if let Ok(bytes) = project.read_bytes(&file)
                && image::guess_format(&bytes).is_ok()
            {
                art.images.insert(file, bytes.into());
            }
        }
        Self {
            fields: Arc::new(fields.part(|file| code.contains_key(file), u32::MAX)),
            code,
            art: Arc::new(art),
        }
    }

    /// A library that has the code to show, and no project.
    pub fn library(&self) -> Library {
        let scripts = self.code.clone().into_iter().collect();
        // If no thread can be had to read them on, the findings are shown without their lines.
        let reading = Reading::of(scripts).unwrap_or_default();
        Library {
            reading: Arc::new(reading),
            ..Library::default()
        }
    }

    pub fn without_code(self) -> Self {
        Self {
            code: BTreeMap::new(),
            fields: Arc::default(),
            ..self
        }
    }

    pub fn without_art(self) -> Self {
        Self {
            art: Arc::default(),
            ..self
        }
    }

    pub fn code_summary(&self) -> Message {
        let bytes: usize = self.code.values().map(String::len).sum();
        msg!(
            "recording-code",
            count = self.code.len(),
            kilobytes = bytes.div_ceil(1024)
        )
    }

    pub fn art_summary(&self) -> Message {
        let bytes: usize = self.art.images.values().map(|image| image.len()).sum();
        let images = msg!(
            "recording-art",
            count = self.art.images.len(),
            kilobytes = bytes.div_ceil(1024)
        );
        match self.art.maps.files.len() {
            0 => images,
            count => msg!("map-in-recording", images = images, count = count),
        }
    }
}
