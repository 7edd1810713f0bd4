//! Each fixture's two boxes: its leaf in the AABB tree, and the tight box inside that. The tree's
//! branches are drawn by `view::queries`.

use super::{WorldView, in_pixels};
use crate::{
    physics::TreeContent,
    view::{Drawing, Palette, Pen, queries::BoxLook},
    workspace::Overlay,
};

/// A box smaller than this on screen, in points, is a blot. So is all that it holds.
const SMALLEST_BOX: f64 = 3.0;

pub fn tight_pen(palette: &Palette) -> Pen {
    Pen::new(palette.text.faded(0.35), 1.0)
}

pub fn draw(drawing: &mut Drawing, view: &WorldView) {
    let shows_fat_boxes = view.shows(Overlay::FatBoxes);
    let shows_tight_boxes = view.shows(Overlay::TightBoxes);
    if !shows_fat_boxes && !shows_tight_boxes {
        return;
    }
    let world = view.frame.world();
    let mut waiting = Vec::from_iter(world.tree().root());
    while let Some(id) = waiting.pop() {
        let node = world.tree().node(id);
        let bounds = in_pixels(node.aabb);
        if !drawing.shows(&bounds) || bounds.size().max_element() < drawing.span(SMALLEST_BOX) {
            continue;
        }
        match node.content {
            TreeContent::Children(children) => waiting.extend(children),
            TreeContent::Fixture(fixture) => {
                if shows_fat_boxes {
                    BoxLook::Leaf.draw(drawing, bounds);
                }
                if shows_tight_boxes {
                    drawing.rect(
                        in_pixels(world.tight_box(fixture)),
                        tight_pen(drawing.palette),
                    );
                }
            }
        }
    }
}
