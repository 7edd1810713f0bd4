//! A small sample of each overlay, for the legend. It fits 26 by 18 points round the origin.

use super::{Look, bodies, contacts, tree};
use crate::{
    geometry::{Aabb, Vec2},
    scene::BodyType,
    view::{Drawing, Marker, Pen, Writing, corners},
    workspace::Overlay,
};

pub fn sample(drawing: &mut Drawing, overlay: Overlay) {
    let (palette, at) = (drawing.palette, Vec2::new);
    let (color, area) = (
        palette.row(0),
        Aabb {
            min: at(-10.0, -6.0),
            max: at(10.0, 6.0),
        },
    );
    let solid = Look::solid(color, BodyType::Dynamic);
    let shape = |drawing: &mut Drawing, look: Look| look.paint(drawing, corners(area));
    let write = |drawing: &mut Drawing, text: &str, color| {
        drawing.writing(Writing {
            center: Vec2::ZERO,
            text: text.to_owned(),
            height: 11.0,
            angle: 0.0,
            color,
        });
    };
    match overlay {
        Overlay::Shapes => shape(drawing, solid),
        Overlay::Pieces => {
            shape(drawing, solid);
            drawing.line(area.min, area.max, Look::seam(color));
        }
        Overlay::Sensors => shape(drawing, Look::sensor(palette.row(1), true)),
        Overlay::Inactive => shape(drawing, Look::inactive(color)),
        Overlay::Sleep => {
            shape(drawing, solid.asleep());
            bodies::sleep_sign(drawing, Vec2::ZERO, color);
        }
        Overlay::Joints => bodies::link(drawing, [at(-8.0, -3.0), at(8.0, 3.0)], palette.joint),
        Overlay::Names => write(drawing, "Aa", color),
        Overlay::Sprites => drawing.fill(corners(area), palette.weak.faded(0.4)),
        Overlay::Contacts => contacts::point(drawing, at(-7.0, 0.0), Vec2::X, true),
        Overlay::Impulses => drawing.arrow(
            at(-10.0, 0.0),
            at(11.0, 0.0),
            contacts::impulse_pen(palette),
        ),
        Overlay::CallbackNumbers => {
            drawing.marker(Vec2::ZERO, Marker::Dot, 7.0, palette.good);
            write(drawing, "1", palette.canvas);
        }
        Overlay::FilteredPairs => drawing.marker(Vec2::ZERO, Marker::Cross, 5.0, palette.warning),
        Overlay::Velocities => drawing.arrow(
            at(-10.0, -3.0),
            at(11.0, 3.0),
            bodies::velocity_pen(palette),
        ),
        Overlay::Centers => bodies::center_sign(drawing, Vec2::ZERO),
        Overlay::Ghosts => drawing.rect(area, Pen::new(palette.weak, 1.0).dashed()),
        Overlay::Probes => {
            drawing.arrow(at(-11.0, 0.0), at(11.0, 0.0), Pen::new(palette.probe, 1.6))
        }
        Overlay::ScriptQueries => drawing.arrow(
            at(-11.0, 0.0),
            at(11.0, 0.0),
            Pen::new(palette.note, 1.2).dashed(),
        ),
        Overlay::TightBoxes => drawing.rect(area.grown(-1.0), tree::tight_pen(palette)),
        Overlay::FatBoxes => drawing.rect(area.grown(1.0), tree::fat_pen(palette)),
        Overlay::Tree => {
            drawing.rect(area.grown(1.0), tree::branch_pen(palette, 0));
            drawing.rect(
                Aabb {
                    min: at(-8.0, -4.0),
                    max: at(-1.0, 4.0),
                },
                tree::branch_pen(palette, 1),
            );
            drawing.rect(
                Aabb {
                    min: at(2.0, -4.0),
                    max: at(8.0, 1.0),
                },
                tree::branch_pen(palette, 2),
            );
        }
        Overlay::Grid => {
            for offset in [-4.0, 4.0] {
                drawing.line(
                    at(offset, -8.0),
                    at(offset, 8.0),
                    Pen::new(palette.weak.faded(0.6), 1.0),
                );
                drawing.line(
                    at(-10.0, offset),
                    at(10.0, offset),
                    Pen::new(palette.weak.faded(0.6), 1.0),
                );
            }
        }
        Overlay::Screen => drawing.rect(area, Pen::new(palette.weak, 1.0)),
    }
}
