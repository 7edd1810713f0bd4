//! A small sample of each overlay, for the legend. It fits 26 by 18 points round the origin.

use super::{Look, bodies, contacts, tree};
use crate::{
    geometry::{Aabb, Vec2},
    scene::BodyType,
    view::{Color, Drawing, Marker, Pen, Writing, corners, queries::BoxLook},
    workspace::Overlay,
};

/// Stands for a collider, or for any box.
const BOX: Aabb = Aabb {
    min: Vec2::new(-10.0, -6.0),
    max: Vec2::new(10.0, 6.0),
};
const RAY_START: Vec2 = Vec2::new(-11.0, 0.0);
const RAY_END: Vec2 = Vec2::new(11.0, 0.0);

pub fn sample(drawing: &mut Drawing, overlay: Overlay) {
    let palette = drawing.palette;
    let color = palette.row(0);
    let solid = Look::solid(color, BodyType::Dynamic);
    let shape = corners(BOX);
    match overlay {
        Overlay::Shapes => solid.paint(drawing, shape),
        Overlay::Pieces => {
            solid.paint(drawing, shape);
            drawing.line(BOX.min, BOX.max, Look::seam(color));
        }
        Overlay::Sensors => Look::occupied_sensor(palette.row(1)).paint(drawing, shape),
        Overlay::Inactive => Look::inactive(color).paint(drawing, shape),
        Overlay::Sleep => {
            solid.asleep().paint(drawing, shape);
            bodies::sleep_sign(drawing, Vec2::ZERO, color);
        }
        Overlay::Joints => {
            let anchors = [Vec2::new(-8.0, -3.0), Vec2::new(8.0, 3.0)];
            bodies::link(drawing, anchors, palette.joint);
        }
        Overlay::Names => write(drawing, "Aa", color),
        Overlay::Sprites => drawing.fill(shape, palette.weak.faded(0.4)),
        Overlay::Contacts => contacts::point(drawing, Vec2::new(-7.0, 0.0), Vec2::X, true),
        Overlay::Impulses => {
            let pen = contacts::impulse_pen(palette);
            drawing.arrow(Vec2::new(-10.0, 0.0), Vec2::new(11.0, 0.0), pen);
        }
        Overlay::CallbackNumbers => {
            drawing.marker(Vec2::ZERO, Marker::Dot, 7.0, palette.good);
            write(drawing, "1", palette.canvas);
        }
        Overlay::FilteredPairs => drawing.marker(Vec2::ZERO, Marker::Cross, 5.0, palette.warning),
        Overlay::Velocities => {
            let pen = bodies::velocity_pen(palette);
            drawing.arrow(Vec2::new(-10.0, -3.0), Vec2::new(11.0, 3.0), pen);
        }
        Overlay::Centers => bodies::center_sign(drawing, Vec2::ZERO),
        Overlay::Ghosts => drawing.rect(BOX, Pen::new(palette.weak, 1.0).dashed()),
        Overlay::Probes => drawing.arrow(RAY_START, RAY_END, Pen::new(palette.probe, 1.6)),
        Overlay::ScriptQueries => {
            drawing.arrow(RAY_START, RAY_END, Pen::new(palette.note, 1.2).dashed());
        }
        Overlay::TightBoxes => drawing.rect(BOX.grown(-1.0), tree::tight_pen(palette)),
        Overlay::FatBoxes => BoxLook::Leaf.draw(drawing, BOX.grown(1.0)),
        Overlay::Tree => BoxLook::Branch.draw(drawing, BOX.grown(1.0)),
        Overlay::Grid => grid_lines(drawing),
        Overlay::Screen => drawing.rect(BOX, Pen::new(palette.weak, 1.0)),
    }
}

fn write(drawing: &mut Drawing, text: &str, color: Color) {
    drawing.writing(Writing {
        center: Vec2::ZERO,
        text: text.to_owned(),
        height: 11.0,
        angle: 0.0,
        color,
        plate: None,
    });
}

fn grid_lines(drawing: &mut Drawing) {
    let pen = Pen::new(drawing.palette.weak.faded(0.6), 1.0);
    for offset in [-4.0, 4.0] {
        drawing.line(Vec2::new(offset, -8.0), Vec2::new(offset, 8.0), pen);
        drawing.line(Vec2::new(-10.0, offset), Vec2::new(10.0, offset), pen);
    }
}
