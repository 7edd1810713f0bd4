//! Tiled maps. With scripts on, the `cc` module gives each layer a node, and says in its TiledLayer
//! what to draw. Until it has, the TiledMap draws all of its file.

use std::time::Instant;

use glam::{DAffine2, DAffine3, UVec2};

use super::{
    NodeRect, number,
    pictures::Pictures,
    tiles::{LayerChanges, TilePainter, shares_of_tile},
};
use crate::{
    creator::maps::{
        Layer, LayerContent, MAP_ASSET, MapImage, MapObject, ObjectShape, Orientation, TileLayer,
    },
    frame::{Frame, NodeId},
    geometry::{Aabb, Vec2},
    scene::{Component, Foreign, Properties, Value},
    view::{Color, Drawing, Picture, corners},
};

pub(super) const MAP: &str = "cc.TiledMap";
pub(super) const LAYER: &str = "cc.TiledLayer";
const TILE: &str = "cc.TiledTile";
/// Tiled's y points down.
const UPWARDS: Vec2 = Vec2::new(1.0, -1.0);

/// The node of a TiledMap or a TiledLayer.
pub(super) struct MapNode<'a> {
    pub frame: &'a Frame,
    pub id: NodeId,
    pub rect: &'a NodeRect,
    pub tint: Color,
}

impl MapNode<'_> {
    pub fn draw(
        &self,
        component: &Foreign,
        drawing: &mut Drawing,
        pictures: &mut Pictures,
        deadline: Instant,
    ) {
        let properties = &component.properties;
        let Some(Value::Asset(uuid)) = properties.get(MAP_ASSET) else {
            return;
        };
        if properties.contains_key("hasLayerNodes") {
            return;
        }
        let Some(map) = pictures.map(uuid) else {
            return;
        };
        let mut painter = TilePainter {
            drawing,
            pictures,
            deadline,
            map: &map,
            tint: self.tint,
            last_image: None,
        };
        if component.class == MAP {
            self.draw_file(&mut painter);
        } else if let Some(layer) = map.layers.get(number(properties, "layer", 0.0) as usize)
            && let LayerContent::Tiles(tiles) = &layer.content
        {
            let origin = Vec2::new(
                number(properties, "originX", 0.0),
                number(properties, "originY", 0.0),
            );
            let mut changes = self.carried_tiles(tiles, origin);
            changes.runs = changed_runs(properties);
            let shift = DAffine2::from_translation(layer.offset * UPWARDS - origin);
            painter.layer(tiles, &changes, flat(self.rect.matrix) * shift);
        }
    }

    /// The tiles that follow the TiledTiles among the node's children.
    fn carried_tiles(&self, tiles: &TileLayer, origin: Vec2) -> LayerChanges {
        let mut changes = LayerChanges::default();
        let size = UVec2::from(tiles.size).as_dvec2();
        for &child in &self.frame.node(self.id).children {
            let node = self.frame.node(child);
            for &component in &node.components {
                if let Component::Foreign(tile) = &*self.frame.component(component).data
                    && tile.class == TILE
                    && tile.enabled
                    && node.active
                {
                    let column = number(&tile.properties, "_x", 0.0);
                    let row = number(&tile.properties, "_y", 0.0);
                    if (0.0..size.x).contains(&column) && (0.0..size.y).contains(&row) {
                        // The engine draws it this far from its node, whose place takes no account
                        // of the layer's anchor.
                        let place = self.place_of(child) * DAffine2::from_translation(-origin);
                        let index = row as u32 * tiles.size[0] + column as u32;
                        changes.carried.insert(index, place);
                    }
                }
            }
        }
        changes
    }

    fn place_of(&self, child: NodeId) -> DAffine2 {
        flat(self.rect.over_level * self.frame.world_matrix(child))
    }

    /// Each layer where the engine would put it.
    fn draw_file(&self, painter: &mut TilePainter<'_>) {
        let map = painter.map;
        let Some((_, transform)) = self.frame.ui_transform(self.id) else {
            return;
        };
        let mut size = Vec2::ZERO;
        for layer in &map.layers {
            size = size.max(match &layer.content {
                LayerContent::Tiles(tiles) => tiles.node_size,
                LayerContent::Objects { .. } => map.group_size,
                LayerContent::Image { image } => image.size,
            });
        }
        let top_left = (Vec2::Y - transform.anchor) * size;
        let to_world = flat(self.rect.matrix);
        for layer in map.layers.iter().filter(|layer| layer.is_visible) {
            let offset = layer.offset * UPWARDS;
            let saved_node = self.saved_node_of(layer);
            match &layer.content {
                LayerContent::Tiles(tiles) => {
                    let mut place = to_world;
                    let mut origin = transform.anchor * tiles.node_size;
                    if let Some(node) = saved_node {
                        place = self.place_of(node);
                        // The engine counts the layer's own scale twice here.
                        origin *= self.frame.pose(node).scale.truncate();
                    }
                    let shift = DAffine2::from_translation(offset - origin);
                    painter.layer(tiles, &LayerChanges::default(), place * shift);
                }
                LayerContent::Objects { objects, .. } => {
                    let bottom_left = top_left + offset - Vec2::Y * map.group_size;
                    let place = to_world * DAffine2::from_translation(bottom_left);
                    for object in objects.iter().filter(|object| object.is_visible) {
                        draw_object(painter, object, place);
                    }
                }
                // The node that the editor saved for it has a Sprite.
                LayerContent::Image { .. } if saved_node.is_some() => {}
                LayerContent::Image { image } => {
                    let place = to_world * DAffine2::from_translation(top_left + offset);
                    draw_image(painter, image, place);
                }
            }
        }
    }

    fn saved_node_of(&self, layer: &Layer) -> Option<NodeId> {
        let mut children = self.frame.node(self.id).children.iter().copied();
        children.find(|&child| *self.frame.node(child).name == *layer.name)
    }
}

/// Only a tile object shows. `to_world` takes pixels from its group's bottom left.
fn draw_object(painter: &mut TilePainter<'_>, object: &MapObject, to_world: DAffine2) {
    let ObjectShape::Tile { gid } = object.shape else {
        return;
    };
    let Some(tileset) = painter.tileset(gid) else {
        return;
    };
    let grid = painter.map.grid;
    let size = Vec2::select(
        object.size.cmpeq(Vec2::ZERO),
        tileset.tile_size,
        object.size,
    );
    let mut min = -tileset.offset;
    if grid.orientation == Orientation::Isometric {
        min.x -= size.x / 2.0;
    }
    let cells = UVec2::from(painter.map.size).as_dvec2();
    let position = grid.place_of_object(object.position, cells);
    let pose = DAffine2::from_angle_translation(-object.rotation.to_radians(), position);
    let max = min + size;
    painter.tile(gid, Aabb { min, max }, to_world * pose);
}

/// `to_world` takes pixels from the picture's top left.
fn draw_image(painter: &mut TilePainter<'_>, image: &MapImage, to_world: DAffine2) {
    let area = Aabb::around([Vec2::ZERO, image.size * UPWARDS]);
    if let Some(file) = &image.file
        && let Some(image) = painter.pictures.image(file, painter.deadline)
    {
        painter.drawing.picture(Picture {
            image,
            corners: corners(area).map(|corner| to_world.transform_point2(corner)),
            uv: shares_of_tile(0),
            tint: painter.tint,
        });
    }
}

/// They are written as numbers with spaces between.
fn changed_runs(properties: &Properties) -> Vec<[u32; 3]> {
    let Some(Value::Text(text)) = properties.get("changes") else {
        return Vec::new();
    };
    let numbers: Vec<u32> = text
        .split(' ')
        .map_while(|word| word.parse().ok())
        .collect();
    numbers.as_chunks().0.to_vec()
}

fn flat(matrix: DAffine3) -> DAffine2 {
    DAffine2::from_cols(
        matrix.x_axis.truncate(),
        matrix.y_axis.truncate(),
        matrix.translation.truncate(),
    )
}
