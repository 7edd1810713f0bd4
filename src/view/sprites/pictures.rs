//! The images behind sprite frames, and maps, decoded as they are needed and then kept.

use std::{
    borrow::Cow,
    collections::HashMap,
    hash::{DefaultHasher, Hasher},
    mem,
    sync::Arc,
    time::Instant,
};

use image::RgbaImage;

use super::number;
use crate::{
    creator::{Project, SpriteFrame, maps::TileMap},
    geometry::Vec2,
    recording::Art,
    scene::{Properties, Value},
    workspace::{Source, Workspace, gallery},
};

/// Beyond so many bytes of images, sprites are outlines.
const MOST_BYTES: usize = 768 << 20;

/// Where pictures come from.
enum ArtSource {
    Project(Arc<Project>),
    Recording(Arc<Art>),
    /// The few that the built-in scenes have.
    Gallery,
}

impl ArtSource {
    fn of(workspace: &Workspace) -> Option<Self> {
        if let Some(recording) = &workspace.history.recording {
            return Some(Self::Recording(recording.attachments.art.clone()));
        }
        match (workspace.project(), &workspace.source) {
            (Some(project), _) => Some(Self::Project(project.clone())),
            (None, Source::Gallery(_)) => Some(Self::Gallery),
            (None, _) => None,
        }
    }

    fn has_same_files(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Project(own), Self::Project(other)) => own.has_same_files(other),
            (Self::Recording(own), Self::Recording(other)) => Arc::ptr_eq(own, other),
            (Self::Gallery, Self::Gallery) => true,
            _ => false,
        }
    }

    fn is_same_project(&self, other: &Self) -> bool {
        matches!((self, other), (Self::Project(own), Self::Project(other)) if own.root() == other.root())
    }

    fn sprite_frame(&self, uuid: &str) -> Option<SpriteFrame> {
        match self {
            Self::Project(project) => project.sprite_frame(uuid),
            Self::Recording(art) => art.sprite_frame(uuid),
            Self::Gallery => gallery::sprite_frame(uuid),
        }
    }

    /// What is wrong with a map is said when its scene opens, or when a script reads it.
    fn map(&self, uuid: &str) -> Option<TileMap> {
        match self {
            Self::Project(project) => TileMap::read(&**project, &project.asset(uuid)?.file).ok(),
            Self::Recording(art) => art.map(uuid),
            Self::Gallery => None,
        }
    }

    fn encoded_image(&self, file: &str) -> Option<Cow<'_, [u8]>> {
        match self {
            Self::Project(project) => project.read_bytes(file).ok().map(Cow::Owned),
            Self::Recording(art) => art.image(file).map(Cow::Borrowed),
            Self::Gallery => gallery::image(file).map(Cow::Borrowed),
        }
    }
}

#[derive(Clone)]
struct Decoded {
    image: Arc<RgbaImage>,
    hash_of_file: u64,
}

impl Decoded {
    /// The earlier one, if that came of the same bytes.
    fn of(encoded: &[u8], earlier: Option<Self>) -> Option<Self> {
        let mut hasher = DefaultHasher::new();
        hasher.write(encoded);
        let hash_of_file = hasher.finish();
        if let Some(earlier) = earlier
            && earlier.hash_of_file == hash_of_file
        {
            return Some(earlier);
        }
        Some(Self {
            image: Arc::new(image::load_from_memory(encoded).ok()?.into_rgba8()),
            hash_of_file,
        })
    }
}

/// A sprite frame, with the image that it is cut from.
pub(super) struct Cutout {
    pub sprite: Arc<SpriteFrame>,
    pub image: Arc<RgbaImage>,
}

impl Cutout {
    /// From a share of the sprite frame, with y up, to a share of its image, with y down.
    pub fn place_in_image(&self, share: Vec2) -> Vec2 {
        let sprite = &self.sprite;
        let in_sprite = if sprite.rotated {
            Vec2::new(share.y * sprite.size.y, share.x * sprite.size.x)
        } else {
            Vec2::new(share.x, 1.0 - share.y) * sprite.size
        };
        let image_size = Vec2::new(self.image.width().into(), self.image.height().into());
        (sprite.corner + in_sprite) / image_size
    }
}

/// In each table None is something that was looked for, and is missing.
#[derive(Default)]
pub(super) struct Pictures {
    source: Option<ArtSource>,
    /// By uuid.
    sprites: HashMap<String, Option<Arc<SpriteFrame>>>,
    /// By uuid.
    maps: HashMap<String, Option<Arc<TileMap>>>,
    /// By file.
    images: HashMap<String, Option<Decoded>>,
    /// Those from before the project was last reloaded. Decoding and uploading them all again would
    /// hold up the window each time that a script is saved.
    earlier_images: HashMap<String, Option<Decoded>>,
    bytes: usize,
}

impl Pictures {
    /// They are kept for as long as the files stay the same.
    pub fn follow(&mut self, workspace: &Workspace) {
        let source = ArtSource::of(workspace);
        let mut earlier_images = HashMap::new();
        if let (Some(known), Some(now)) = (&self.source, &source) {
            if known.has_same_files(now) {
                return;
            }
            if known.is_same_project(now) {
                earlier_images = mem::take(&mut self.images);
            }
        }
        *self = Self {
            source,
            earlier_images,
            ..Self::default()
        };
    }

    /// `shown` is a sprite's `_spriteFrame`. No new image is decoded after the deadline.
    pub fn cutout(&mut self, shown: &Value, deadline: Instant) -> Option<Cutout> {
        let source = self.source.as_ref()?;
        let sprite = match shown {
            Value::Asset(uuid) => {
                if !self.sprites.contains_key(uuid) {
                    self.sprites
                        .insert(uuid.clone(), source.sprite_frame(uuid).map(Arc::new));
                }
                self.sprites[uuid].clone()?
            }
            Value::Object(_, fields) => Arc::new(cut_by_a_script(fields)),
            _ => return None,
        };
        let image = self.image(sprite.image.as_ref()?, deadline)?;
        Some(Cutout { sprite, image })
    }

    pub fn map(&mut self, uuid: &str) -> Option<Arc<TileMap>> {
        if !self.maps.contains_key(uuid) {
            let map = self.source.as_ref()?.map(uuid).map(Arc::new);
            self.maps.insert(uuid.to_owned(), map);
        }
        self.maps[uuid].clone()
    }

    /// No new image is decoded after the deadline.
    pub fn image(&mut self, file: &str, deadline: Instant) -> Option<Arc<RgbaImage>> {
        let source = self.source.as_ref()?;
        if !self.images.contains_key(file) && Instant::now() < deadline && self.bytes < MOST_BYTES {
            let earlier = self.earlier_images.remove(file).flatten();
            let encoded = source.encoded_image(file);
            let decoded = encoded.and_then(|encoded| Decoded::of(&encoded, earlier));
            self.bytes += decoded.as_ref().map_or(0, |decoded| decoded.image.len());
            self.images.insert(file.to_owned(), decoded);
        }
        Some(self.images.get(file)?.as_ref()?.image.clone())
    }
}

fn cut_by_a_script(fields: &Properties) -> SpriteFrame {
    let pair = |x, y| Vec2::new(number(fields, x, 0.0), number(fields, y, 0.0));
    let image = if let Some(Value::Text(file)) = fields.get("image") {
        Some(file.clone())
    } else {
        None
    };
    let size = pair("width", "height");
    SpriteFrame {
        image,
        corner: pair("x", "y"),
        size,
        original_size: size,
        ..SpriteFrame::default()
    }
}
