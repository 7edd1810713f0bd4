//! From the `tiled` crate's map to ours.

use std::{collections::BTreeMap, io, path::Path, sync::Arc};

use glam::{DVec2 as Vec2, UVec2};
use tiled::{HorizontalAlignment, LayerType, RenderOrder, TilesetLocation, VerticalAlignment};

use super::{
    Grid, Layer, LayerContent, MapFiles, MapImage, MapObject, ObjectShape, Orientation, Property,
    TileLayer, TileMap,
    tidy::{Tidied, tidy},
    tilesets::tilesets_of,
};
use crate::{creator::graph::in_file, message::Message};

impl TileMap {
    pub fn read(files: &dyn MapFiles, file: &str) -> Result<Self, Message> {
        Self::parse(files, file, &files.text(file)?, &BTreeMap::new())
    }

    /// `tilesets` has texts that stand in for external tilesets, by the names that the map gives
    /// them.
    pub fn parse(
        files: &dyn MapFiles,
        file: &str,
        text: &str,
        tilesets: &BTreeMap<String, String>,
    ) -> Result<Self, Message> {
        let mut tidied = tidy(files, file, text, tilesets)?;
        // The document names no other file, so it is all that the crate will ask for.
        let xml: Arc<[u8]> = std::mem::take(&mut tidied.xml).into_bytes().into();
        let reader = move |_: &Path| io::Result::Ok(io::Cursor::new(xml.clone()));
        let map = tiled::Loader::with_reader(reader)
            .load_tmx_map("map.tmx")
            .map_err(|error| in_file(file, msg!("map-bad-xml", cause = error.to_string())))?;

        let grid = grid_of(&map);
        let (tilesets, tile_details) = tilesets_of(&map, &tidied);
        let order = map.render_order;
        Ok(Self {
            grid,
            size: [map.width, map.height],
            group_size: grid.group_size(UVec2::new(map.width, map.height).as_dvec2()),
            draws_leftwards: matches!(order, RenderOrder::LeftDown | RenderOrder::LeftUp),
            draws_upwards: matches!(order, RenderOrder::RightUp | RenderOrder::LeftUp),
            properties: tidied.properties_in(&map.properties),
            tilesets,
            tile_details,
            layers: tidied.layers_of(&map, grid),
            tileset_files: tidied.tileset_files,
            warnings: tidied.warnings,
        })
    }
}

fn grid_of(map: &tiled::Map) -> Grid {
    Grid {
        orientation: match map.orientation {
            tiled::Orientation::Orthogonal => Orientation::Orthogonal,
            tiled::Orientation::Isometric => Orientation::Isometric,
            tiled::Orientation::Hexagonal => Orientation::Hexagonal,
            _ => Orientation::Unsupported,
        },
        cell: Vec2::new(map.tile_width.into(), map.tile_height.into()),
        side: map.hex_side_length.unwrap_or(0).into(),
        staggers_columns: map.stagger_axis == tiled::StaggerAxis::X,
        staggers_odd: map.stagger_index == tiled::StaggerIndex::Odd,
    }
}

impl Tidied {
    pub fn properties_in(&self, found: &tiled::Properties) -> Vec<Property> {
        let mut properties = Vec::new();
        for place in found.keys().filter_map(|name| name.parse::<usize>().ok()) {
            properties.extend(self.properties.get(place).cloned());
        }
        properties.sort_by_key(|property| property.order);
        properties
    }

    pub fn image(&self, found: Option<&tiled::Image>) -> Option<MapImage> {
        let place: usize = found?.source.to_str()?.parse().ok()?;
        self.images.get(place).cloned()
    }

    fn layers_of(&self, map: &tiled::Map, grid: Grid) -> Vec<Layer> {
        let mut tile_counts = self.tile_counts.iter().copied();
        let mut layers = Vec::new();
        for layer in map.layers() {
            let content = match layer.layer_type() {
                LayerType::Tiles(tiled::TileLayer::Finite(tiles)) => {
                    let count = tile_counts.next().unwrap_or(0);
                    LayerContent::Tiles(self.tile_layer(&tiles, count, grid))
                }
                LayerType::Objects(group) => LayerContent::Objects {
                    objects: group.objects().map(|object| self.object(&object)).collect(),
                    is_sorted_by_y: group.draw_order == tiled::DrawOrder::TopDown,
                },
                LayerType::Image(own) => match self.image(own.image.as_ref()) {
                    // The engine leaves out an image layer that has no picture.
                    Some(image) if image.file.is_some() => LayerContent::Image { image },
                    _ => continue,
                },
                _ => continue,
            };
            layers.push(Layer {
                name: layer.name.clone(),
                is_visible: layer.visible,
                opacity: as_written(layer.opacity),
                tint: layer.tint_color.map(channels),
                offset: pair(layer.offset_x, layer.offset_y),
                properties: self.properties_in(&layer.properties),
                content,
            });
        }
        layers
    }

    /// Its data holds `count` tiles, and the crate must not be asked for more.
    fn tile_layer(
        &self,
        tiles: &tiled::FiniteTileLayerData,
        count: usize,
        grid: Grid,
    ) -> TileLayer {
        let size = UVec2::new(tiles.width(), tiles.height());
        let width = size.x as usize;
        let mut gids = vec![0; width * size.y as usize];
        for (index, gid) in gids.iter_mut().enumerate().take(count) {
            if let Some(tile) = tiles.get_tile_data((index % width) as i32, (index / width) as i32)
            {
                let flips = [tile.flip_h, tile.flip_v, tile.flip_d];
                *gid = self.gid(tile.tileset_index(), tile.id(), flips);
            }
        }
        TileLayer {
            size: size.into(),
            node_size: grid.layer_size(size.as_dvec2()),
            gids,
        }
    }

    /// The flips are across, down and diagonal.
    fn gid(&self, tileset: usize, id: u32, flips: [bool; 3]) -> u32 {
        let bits = [
            TileMap::FLIPPED_ACROSS,
            TileMap::FLIPPED_DOWN,
            TileMap::FLIPPED_DIAGONALLY,
        ];
        let mut gid = self.first_gids[tileset] + id;
        for (bit, is_flipped) in bits.into_iter().zip(flips) {
            if is_flipped {
                gid |= bit;
            }
        }
        gid
    }

    fn object(&self, object: &tiled::ObjectData) -> MapObject {
        let (mut shape, size) = shape_and_size(&object.shape);
        if let Some(tile) = object.tile_data()
            && let TilesetLocation::Map(tileset) = *tile.tileset_location()
        {
            let gid = self.gid(tileset, tile.id(), [tile.flip_h, tile.flip_v, tile.flip_d]);
            shape = ObjectShape::Tile { gid };
        }
        MapObject {
            id: object.id(),
            name: object.name.clone(),
            position: pair(object.x, object.y),
            size,
            rotation: as_written(object.rotation),
            is_visible: object.visible,
            properties: self.properties_in(&object.properties),
            shape,
        }
    }
}

fn shape_and_size(shape: &tiled::ObjectShape) -> (ObjectShape, Vec2) {
    use tiled::ObjectShape::{Ellipse, Polygon, Polyline, Rect, Text};
    let pairs = |points: &[(f32, f32)]| points.iter().map(|&(x, y)| pair(x, y)).collect();
    match shape {
        Rect { width, height } => (ObjectShape::Rectangle, pair(*width, *height)),
        Ellipse { width, height } => (ObjectShape::Ellipse, pair(*width, *height)),
        Polygon { points } => {
            let points = pairs(points);
            (ObjectShape::Polygon { points }, Vec2::ZERO)
        }
        Polyline { points } => {
            let points = pairs(points);
            (ObjectShape::Polyline { points }, Vec2::ZERO)
        }
        Text {
            text,
            wrap,
            color,
            halign,
            valign,
            pixel_size,
            width,
            height,
            ..
        } => {
            let across = match halign {
                HorizontalAlignment::Left | HorizontalAlignment::Justify => 0,
                HorizontalAlignment::Center => 1,
                HorizontalAlignment::Right => 2,
            };
            let down = match valign {
                VerticalAlignment::Top => 0,
                VerticalAlignment::Center => 1,
                VerticalAlignment::Bottom => 2,
            };
            let shape = ObjectShape::Text {
                text: text.clone(),
                wraps: *wrap,
                color: channels(*color),
                alignment: [across, down],
                font_size: *pixel_size,
            };
            (shape, pair(*width, *height))
        }
        _ => (ObjectShape::Rectangle, Vec2::ZERO),
    }
}

/// The crate keeps an `f32`. Tiled writes six digits, and printing gives exactly those back.
fn as_written(number: f32) -> f64 {
    number.to_string().parse().unwrap_or(0.0)
}

fn pair(x: f32, y: f32) -> Vec2 {
    Vec2::new(as_written(x), as_written(y))
}

fn channels(color: tiled::Color) -> [u8; 4] {
    [color.red, color.green, color.blue, color.alpha]
}
