//! What lies behind the scene: the grid, and the frame of the game's screen.

use crate::{
    geometry::{Aabb, Vec2},
    view::{Drawing, Pen, corners},
};

/// Draws the lines, and gives where they are: the x of each upright one, and the y of each level
/// one.
pub fn grid(drawing: &mut Drawing) -> [Vec<f64>; 2] {
    let (visible, step) = (drawing.camera.visible(), drawing.camera.grid_step());
    [0, 1].map(|axis| {
        let numbers =
            (visible.min[axis] / step).ceil() as i64..=(visible.max[axis] / step).floor() as i64;
        let line = |number: i64| {
            let (mut from, mut to) = (visible.min, visible.max);
            (from[axis], to[axis]) = (number as f64 * step, number as f64 * step);
            let strength = if number == 0 { 0.2 } else { 0.055 };
            drawing.line(
                from,
                to,
                Pen::new(drawing.palette.text.faded(strength), 1.0),
            );
            from[axis]
        };
        numbers.map(line).collect()
    })
}

pub fn screen(drawing: &mut Drawing, size: Vec2) {
    let bounds = Aabb {
        min: Vec2::ZERO,
        max: size,
    };
    drawing.fill(corners(bounds), drawing.palette.accent.faded(0.025));
    drawing.rect(bounds, Pen::new(drawing.palette.weak.faded(0.45), 1.0));
}
