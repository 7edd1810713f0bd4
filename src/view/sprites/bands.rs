//! How Creator's types of sprite lay a sprite frame over a node, one axis at a time.

use super::number;
use crate::{
    creator::SpriteFrame,
    geometry::Aabb,
    scene::{Properties, Value},
};

/// Values of a sprite's `_type`.
const SLICED: f64 = 1.0;
const TILED: f64 = 2.0;
/// A sprite that would need more along one axis is stretched instead.
const MOST_TILES: f64 = 64.0;

/// A stretch of one axis of a node, and the stretch of the sprite frame that covers it.
#[derive(Clone, Copy)]
pub(super) struct Band {
    /// In the node's own pixels.
    pub on_node: [f64; 2],
    /// From 0 to 1.
    pub of_sprite: [f64; 2],
}

/// `axis` is 0 for x and 1 for y.
pub(super) fn bands(
    properties: &Properties,
    sprite: &SpriteFrame,
    area: Aabb,
    axis: usize,
) -> Vec<Band> {
    let span = [area.min[axis], area.max[axis]];
    let length = span[1] - span[0];
    let size = sprite.size[axis].max(1.0);
    let [left, right, top, bottom] = sprite.borders;
    let borders = if axis == 0 {
        [left, right]
    } else {
        [bottom, top]
    };

    let kind = number(properties, "_type", 0.0);
    if kind == SLICED && borders[0] + borders[1] > 0.0 {
        return sliced(span, size, borders);
    }
    if kind == TILED && length <= MOST_TILES * size {
        return tiled(span, size);
    }
    let mut on_node = span;
    // The node then has the size of the untrimmed picture, and the sprite frame covers only a part.
    if properties.get("_isTrimmedMode") == Some(&Value::Bool(false)) {
        let scale = length / sprite.original_size[axis].max(1.0);
        let middle = (span[0] + span[1]) / 2.0 + sprite.offset[axis] * scale;
        on_node = [middle - size * scale / 2.0, middle + size * scale / 2.0];
    }
    vec![Band {
        on_node,
        of_sprite: [0.0, 1.0],
    }]
}

/// The borders keep their size, unless there is no room, and the middle stretches.
fn sliced([low, high]: [f64; 2], size: f64, [before, after]: [f64; 2]) -> Vec<Band> {
    let squeeze = ((high - low) / (before + after)).min(1.0);
    let cuts = [low, low + before * squeeze, high - after * squeeze, high];
    let shares = [0.0, before / size, 1.0 - after / size, 1.0];
    let mut bands = Vec::new();
    for band in 0..3 {
        bands.push(Band {
            on_node: [cuts[band], cuts[band + 1]],
            of_sprite: [shares[band], shares[band + 1]],
        });
    }
    bands
}

/// The last tile is cut short.
fn tiled([low, high]: [f64; 2], size: f64) -> Vec<Band> {
    let mut bands = Vec::new();
    for tile in 0..((high - low) / size).ceil() as u32 {
        let start = low + f64::from(tile) * size;
        bands.push(Band {
            on_node: [start, high.min(start + size)],
            of_sprite: [0.0, ((high - start) / size).min(1.0)],
        });
    }
    bands
}
