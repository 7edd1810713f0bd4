//! Tiles as pictures: one tile, and the part of a layer that is in view.

use std::{collections::HashMap, sync::Arc, time::Instant};

use glam::{DAffine2, UVec2};
use image::RgbaImage;

use super::pictures::Pictures;
use crate::{
    creator::maps::{Orientation, TileLayer, TileMap, Tileset},
    geometry::{Aabb, Vec2},
    view::{Color, Drawing, Pen, Picture, corners},
};

/// With more of a layer's cells in view, each tile that is drawn stands for a square of them.
const MOST_CELLS_DRAWN: f64 = 30_000.0;
/// In the picture's pixels. It keeps a tile's neighbours in the picture from bleeding into it.
const INSET: f64 = 0.5;

/// Draws the tiles of one map.
pub(super) struct TilePainter<'a> {
    pub drawing: &'a mut Drawing,
    pub pictures: &'a mut Pictures,
    pub deadline: Instant,
    pub map: &'a TileMap,
    pub tint: Color,
    /// The picture of the tileset that was used last, which the next tile most often shares.
    pub last_image: Option<(usize, Option<Arc<RgbaImage>>)>,
}

/// What scripts have done to a layer. Cells go by their place in its gids.
#[derive(Default)]
pub(super) struct LayerChanges {
    /// Runs of cells with a new gid: the first cell, how many, and the gid. They are in order.
    pub runs: Vec<[u32; 3]>,
    /// The cells whose tile follows a node, and where that puts the tile's bottom left.
    pub carried: HashMap<u32, DAffine2>,
}

impl LayerChanges {
    fn gid_at(&self, index: u32, layer: &TileLayer) -> u32 {
        let after = self.runs.partition_point(|[first, ..]| *first <= index);
        if let Some([first, count, gid]) = self.runs[..after].last()
            && index.wrapping_sub(*first) < *count
        {
            return *gid;
        }
        layer.gids.get(index as usize).copied().unwrap_or(0)
    }
}

impl<'a> TilePainter<'a> {
    pub fn tileset(&self, gid: u32) -> Option<&'a Tileset> {
        Some(&self.map.tilesets[self.map.tileset_of(gid)?])
    }

    /// `to_world` takes pixels from the layer's bottom left.
    pub fn layer(&mut self, layer: &TileLayer, changes: &LayerChanges, to_world: DAffine2) {
        let grid = self.map.grid;
        let Some([first, end]) = self.cells_in_view(layer, to_world) else {
            return;
        };
        let in_view = (end - first).as_dvec2().element_product();
        let stride = (in_view / MOST_CELLS_DRAWN).sqrt().ceil().max(1.0);
        let columns = steps(first.x, end.x, stride as u32, self.map.draws_leftwards);
        let cells = UVec2::from(layer.size).as_dvec2();
        for row in steps(first.y, end.y, stride as u32, self.map.draws_upwards) {
            for &column in &columns {
                let index = row * layer.size[0] + column;
                let gid = changes.gid_at(index, layer);
                if let Some(tileset) = self.tileset(gid)
                    && !changes.carried.contains_key(&index)
                {
                    let corner = grid.corner_of(UVec2::new(column, row).as_dvec2(), cells);
                    let mut min = corner + tileset.offset * Vec2::new(1.0, -1.0);
                    // The square that it stands for reaches rightwards and down.
                    min.y -= (stride - 1.0) * grid.cell.y;
                    let max = min + tileset.tile_size + (stride - 1.0) * grid.cell;
                    self.tile(gid, Aabb { min, max }, to_world);
                }
            }
        }

        let mut carried: Vec<_> = changes.carried.iter().collect();
        carried.sort_by_key(|(index, _)| **index);
        for (&index, &to_world) in carried {
            let gid = changes.gid_at(index, layer);
            if let Some(tileset) = self.tileset(gid) {
                let area = Aabb {
                    min: Vec2::ZERO,
                    max: tileset.tile_size,
                };
                self.tile(gid, area, to_world);
            }
        }
    }

    /// The first column and row, and those after the last.
    fn cells_in_view(&self, layer: &TileLayer, to_world: DAffine2) -> Option<[UVec2; 2]> {
        let grid = self.map.grid;
        if grid.orientation == Orientation::Unsupported || to_world.matrix2.determinant() == 0.0 {
            return None;
        }
        // A tile may reach well out of its cell.
        let mut reach = grid.cell.max_element();
        for tileset in &self.map.tilesets {
            reach = reach.max((tileset.tile_size + tileset.offset.abs()).max_element());
        }
        let to_layer = to_world.inverse();
        let view = corners(self.drawing.camera.visible());
        let view = Aabb::around(view.map(|corner| to_layer.transform_point2(corner))).grown(reach);
        let cells = UVec2::from(layer.size).as_dvec2();
        let span = Aabb::around(corners(view).map(|corner| grid.cell_near(corner, cells)));
        let first = span.min.floor().as_uvec2();
        let end = (span.max + 1.0).ceil().min(cells).as_uvec2();
        first.cmplt(end).all().then_some([first, end])
    }

    /// With no picture, it is an outline.
    pub fn tile(&mut self, gid: u32, area: Aabb, to_world: DAffine2) {
        let placed = corners(area).map(|corner| to_world.transform_point2(corner));
        let Some(index) = self.map.tileset_of(gid) else {
            return;
        };
        if !self.drawing.shows(&Aabb::around(placed)) {
            return;
        }
        let Some(image) = self.image_of(index) else {
            let pen = Pen::new(self.drawing.palette.weak.faded(0.4), 1.0);
            self.drawing.outline(placed, pen);
            return;
        };
        let part = self.map.tilesets[index].area_of(gid).grown(-INSET);
        let image_size = Vec2::new(image.width().into(), image.height().into());
        self.drawing.picture(Picture {
            image,
            corners: placed,
            uv: shares_of_tile(gid).map(|share| (part.min + share * part.size()) / image_size),
            tint: self.tint,
        });
    }

    fn image_of(&mut self, tileset: usize) -> Option<Arc<RgbaImage>> {
        if let Some((last, image)) = &self.last_image
            && *last == tileset
        {
            return image.clone();
        }
        let file = self.map.tilesets[tileset].image.file.as_ref();
        let image = file.and_then(|file| self.pictures.image(file, self.deadline));
        self.last_image = Some((tileset, image.clone()));
        image
    }
}

/// Multiples of the stride, so that the same cells are chosen as the view moves.
fn steps(first: u32, end: u32, stride: u32, is_reversed: bool) -> Vec<u32> {
    let mut steps: Vec<_> = (first - first % stride..end)
        .step_by(stride as usize)
        .collect();
    if is_reversed {
        steps.reverse();
    }
    steps
}

/// The part of the tile, with y down, that shows at each corner, anticlockwise from the lower left.
pub(super) fn shares_of_tile(gid: u32) -> [Vec2; 4] {
    [Vec2::Y, Vec2::ONE, Vec2::X, Vec2::ZERO].map(|mut share| {
        // From the screen back to the picture, so the last flip is undone first.
        if gid & TileMap::FLIPPED_DOWN != 0 {
            share.y = 1.0 - share.y;
        }
        if gid & TileMap::FLIPPED_ACROSS != 0 {
            share.x = 1.0 - share.x;
        }
        if gid & TileMap::FLIPPED_DIAGONALLY != 0 {
            share = Vec2::new(share.y, share.x);
        }
        share
    })
}
