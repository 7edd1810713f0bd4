//! What is drawn but is no part of the world: the grid, the game's screen and the marquee.

use crate::{
    geometry::{Aabb, Vec2},
    view::{Drawing, Palette, Pen, corners},
    workspace::viewing::GameCamera,
};

const AXIS_OPACITY: f32 = 0.2;
const GRID_OPACITY: f32 = 0.055;

/// Draws the lines, and gives where they are: the x of each upright one, and the y of each level
/// one.
pub fn grid(drawing: &mut Drawing) -> [Vec<f64>; 2] {
    let Aabb { min, max } = drawing.camera.visible();
    let step = drawing.camera.grid_step();
    let xs = multiples_between(step, min.x, max.x);
    let ys = multiples_between(step, min.y, max.y);
    for &x in &xs {
        drawing.line(min.with_x(x), max.with_x(x), grid_pen(x, drawing.palette));
    }
    for &y in &ys {
        drawing.line(min.with_y(y), max.with_y(y), grid_pen(y, drawing.palette));
    }
    [xs, ys]
}

fn multiples_between(step: f64, least: f64, most: f64) -> Vec<f64> {
    let first = (least / step).ceil() as i64;
    let last = (most / step).floor() as i64;
    (first..=last).map(|count| count as f64 * step).collect()
}

fn grid_pen(coordinate: f64, palette: &Palette) -> Pen {
    let opacity = if coordinate == 0.0 {
        AXIS_OPACITY
    } else {
        GRID_OPACITY
    };
    Pen::new(palette.text.faded(opacity), 1.0)
}

/// What the game's camera sees, or the design resolution if there is no camera.
pub fn screen(drawing: &mut Drawing, camera: Option<GameCamera>, resolution: Vec2) {
    let outline = match camera {
        Some(camera) => camera.corners(),
        None => corners(Aabb::around([Vec2::ZERO, resolution])),
    };

    drawing.outline(outline, Pen::new(drawing.palette.weak.faded(0.6), 1.0));
}

/// The rectangle that is being dragged out to select what is inside.
pub fn marquee(drawing: &mut Drawing, area: Aabb) {
    let color = drawing.palette.accent;
    drawing.fill(corners(area), color.faded(0.1));
    drawing.rect(area, Pen::new(color, 1.0).dashed());
}
