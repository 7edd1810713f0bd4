//! Which part of which picture each tile shows.

use glam::DVec2 as Vec2;
use serde::Serialize;

use super::{Property, TileMap, tidy::Tidied};
use crate::geometry::Aabb;

#[derive(Clone, Debug, Serialize)]
pub struct MapImage {
    /// The last part of the path that the map gives.
    pub name: String,
    /// Relative to the project. None if it is missing.
    pub file: Option<String>,
    pub size: Vec2,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Tileset {
    pub name: String,
    pub first_gid: u32,
    pub count: u32,
    pub columns: u32,
    pub tile_size: Vec2,
    pub spacing: f64,
    pub margin: f64,
    /// Where the first tile is in the picture.
    pub corner: Vec2,
    /// How far its tiles are drawn from their cells, with y down.
    pub offset: Vec2,
    pub image: MapImage,
    /// It is one picture of an image collection.
    pub is_single: bool,
}

/// For a tile that its tileset lists.
#[derive(Debug, Serialize)]
pub struct TileDetails {
    pub gid: u32,
    pub properties: Vec<Property>,
    /// The gid of each frame, and its milliseconds.
    pub animation: Vec<[u32; 2]>,
}

impl Tileset {
    /// Where one of its tiles is in the picture, in pixels from the top left.
    pub fn area_of(&self, gid: u32) -> Aabb {
        let index = (gid & TileMap::WITHOUT_FLIPS) - self.first_gid;
        let cell = Vec2::new((index % self.columns).into(), (index / self.columns).into());
        let min = self.corner + cell * (self.tile_size + self.spacing);
        Aabb {
            min,
            max: min + self.tile_size,
        }
    }

    /// A picture that is cut into as many tiles as fit.
    fn cut_from(image: MapImage, tileset: &tiled::Tileset, first_gid: u32) -> Self {
        let tile_size = Vec2::new(tileset.tile_width.into(), tileset.tile_height.into());
        let spacing = f64::from(tileset.spacing);
        let margin = f64::from(tileset.margin);
        let fitting = (image.size - 2.0 * margin + spacing) / (tile_size + spacing);
        let fitting = fitting.floor().max(Vec2::ONE);
        Self {
            name: tileset.name.clone(),
            first_gid,
            count: fitting.element_product() as u32,
            columns: fitting.x as u32,
            tile_size,
            spacing,
            margin,
            corner: Vec2::splat(margin),
            offset: Vec2::new(tileset.offset_x.into(), tileset.offset_y.into()),
            image,
            is_single: false,
        }
    }

    /// A tile that has a picture of its own. With no size, `part` is all of it.
    fn single(image: MapImage, part: tiled::ImageRect, tileset: &tiled::Tileset, gid: u32) -> Self {
        let mut tile_size = Vec2::new(part.width.into(), part.height.into());
        if tile_size.min_element() == 0.0 {
            tile_size = image.size;
        }
        Self {
            count: 1,
            columns: 1,
            tile_size,
            corner: Vec2::new(part.x.into(), part.y.into()),
            is_single: true,
            ..Self::cut_from(image, tileset, gid)
        }
    }
}

pub(super) fn tilesets_of(map: &tiled::Map, tidied: &Tidied) -> (Vec<Tileset>, Vec<TileDetails>) {
    let mut tilesets = Vec::new();
    let mut details = Vec::new();
    for (tileset, &first_gid) in map.tilesets().iter().zip(&tidied.first_gids) {
        if let Some(image) = tidied.image(tileset.image.as_ref()) {
            tilesets.push(Tileset::cut_from(image, tileset, first_gid));
        }
        let mut tiles: Vec<_> = tileset.tiles().collect();
        tiles.sort_by_key(|(id, _)| *id);
        for (id, tile) in tiles {
            let gid = first_gid + id;
            if let Some(image) = tidied.image(tile.image.as_ref()) {
                let part = tile.image_rect.unwrap_or_default();
                tilesets.push(Tileset::single(image, part, tileset, gid));
            }
            let frames = tile.animation.iter().flatten();
            details.push(TileDetails {
                gid,
                properties: tidied.properties_in(&tile.properties),
                animation: frames
                    .map(|frame| [first_gid + frame.tile_id, frame.duration])
                    .collect(),
            });
        }
    }
    tilesets.sort_by_key(|tileset| tileset.first_gid);
    (tilesets, details)
}
