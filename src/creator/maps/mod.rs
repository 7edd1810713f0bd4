//! Maps from the Tiled editor, as the engine understands them.
//!
//! A `.tmx` and its tilesets are parsed as [`xml`], and [`tidy`] makes one document of them that the
//! strict `tiled` crate accepts. [`reading`] turns what the crate gives into a [`TileMap`].

mod files;
mod grid;
mod reading;
#[cfg(test)]
mod tests;
mod tidy;
mod tile_data;
mod tilesets;
mod xml;

use std::collections::BTreeMap;

#[cfg(feature = "scripts")]
pub use files::image_size;
pub use files::{MAP_ASSET, MapFiles};
use glam::DVec2 as Vec2;
pub use grid::{Grid, Orientation};
use serde::Serialize;
pub use tilesets::{MapImage, TileDetails, Tileset};

use crate::message::Message;

/// It is also `MapRecord` in `assets/cc/src/tiled/native.ts`.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct TileMap {
    pub grid: Grid,
    /// In cells.
    pub size: [u32; 2],
    /// The size of an object group's node.
    pub group_size: Vec2,
    pub draws_leftwards: bool,
    pub draws_upwards: bool,
    pub properties: Vec<Property>,
    /// By first gid. Each picture of an image collection is a tileset of its own.
    pub tilesets: Vec<Tileset>,
    pub tile_details: Vec<TileDetails>,
    /// Bottom first.
    pub layers: Vec<Layer>,
    /// The file of each external tileset, by the name that the map gives it.
    pub tileset_files: BTreeMap<String, String>,
    /// What is missing, and what the engine does not read. Each names its file.
    #[serde(skip)]
    pub warnings: Vec<Message>,
}

/// As it is written. The `cc` module gives it its type.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Property {
    pub name: String,
    pub kind: String,
    /// A class has none, and neither has text of several lines.
    pub value: Option<String>,
    /// Its place among all the properties of the map and its tilesets.
    pub order: usize,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Layer {
    pub name: String,
    pub is_visible: bool,
    pub opacity: f64,
    /// Red, green, blue and alpha.
    pub tint: Option<[u8; 4]>,
    /// With y down.
    pub offset: Vec2,
    pub properties: Vec<Property>,
    #[serde(flatten)]
    pub content: LayerContent,
}

#[derive(Debug, Serialize)]
#[serde(
    tag = "kind",
    rename_all = "camelCase",
    rename_all_fields = "camelCase"
)]
pub enum LayerContent {
    Tiles(TileLayer),
    Objects {
        /// In the file's order.
        objects: Vec<MapObject>,
        is_sorted_by_y: bool,
    },
    Image {
        image: MapImage,
    },
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct TileLayer {
    /// In cells.
    pub size: [u32; 2],
    /// The size of its node.
    pub node_size: Vec2,
    /// One for each cell, row by row from the top, with their flips. An empty cell has 0.
    pub gids: Vec<u32>,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct MapObject {
    /// 0 if it has none.
    pub id: u32,
    pub name: String,
    /// With y down.
    pub position: Vec2,
    pub size: Vec2,
    /// Degrees, clockwise.
    pub rotation: f64,
    pub is_visible: bool,
    pub properties: Vec<Property>,
    #[serde(flatten)]
    pub shape: ObjectShape,
}

#[derive(Debug, PartialEq, Serialize)]
#[serde(
    tag = "kind",
    rename_all = "camelCase",
    rename_all_fields = "camelCase"
)]
pub enum ObjectShape {
    /// To the engine, a point is one too.
    Rectangle,
    Ellipse,
    Polygon {
        points: Vec<Vec2>,
    },
    Polyline {
        points: Vec<Vec2>,
    },
    Tile {
        gid: u32,
    },
    Text {
        text: String,
        wraps: bool,
        color: [u8; 4],
        /// Across and down: 0 for the start, 1 for the middle and 2 for the end.
        alignment: [u8; 2],
        font_size: usize,
    },
}

impl TileMap {
    /// A gid's top bits say how its tile is flipped. The diagonal flip is made first.
    pub const FLIPPED_ACROSS: u32 = 1 << 31;
    pub const FLIPPED_DOWN: u32 = 1 << 30;
    pub const FLIPPED_DIAGONALLY: u32 = 1 << 29;
    pub const WITHOUT_FLIPS: u32 = (1 << 28) - 1;

    /// Which of `tilesets` has this tile.
    pub fn tileset_of(&self, gid: u32) -> Option<usize> {
        let gid = gid & Self::WITHOUT_FLIPS;
        let after = self.tilesets.partition_point(|set| set.first_gid <= gid);
        let index = after.checked_sub(1)?;
        let tileset = &self.tilesets[index];
        (gid - tileset.first_gid < tileset.count).then_some(index)
    }

    /// The files of its pictures, with repeats.
    pub fn image_files(&self) -> Vec<&String> {
        let mut files = Vec::new();
        for tileset in &self.tilesets {
            files.extend(&tileset.image.file);
        }
        for layer in &self.layers {
            if let LayerContent::Image { image } = &layer.content {
                files.extend(&image.file);
            }
        }
        files
    }
}
