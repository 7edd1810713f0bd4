//! The AABB tree: its inner boxes by depth, its leaves, and the tight box inside each leaf.

use super::{WorldView, in_pixels};
use crate::{
    physics::TreeContent,
    view::{Drawing, Palette, Pen},
    workspace::Overlay,
};

/// A box smaller than this on screen, in points, is a blot. So is all that it holds.
const SMALLEST_BOX: f64 = 3.0;

pub fn tight_pen(palette: &Palette) -> Pen {
    Pen::new(palette.text.faded(0.55), 1.0)
}

pub fn fat_pen(palette: &Palette) -> Pen {
    Pen::new(palette.good.faded(0.55), 1.0)
}

pub fn branch_pen(palette: &Palette, depth: u32) -> Pen {
    let fade = 0.85 - 0.05 * depth.min(9) as f32;
    Pen::new(
        palette.row(2 + depth as usize % 10).faded(fade),
        if depth < 3 { 1.5 } else { 1.0 },
    )
}

pub fn draw(drawing: &mut Drawing, view: &WorldView) {
    let [branches, fat, tight] =
        [Overlay::Tree, Overlay::FatBoxes, Overlay::TightBoxes].map(|it| view.shows(it));
    let (world, palette) = (view.frame.world(), drawing.palette);
    let Some(root) = world.tree().root().filter(|_| branches || fat || tight) else {
        return;
    };
    let deepest = view.preferences.tree_depth.unwrap_or(u32::MAX);
    let mut waiting = vec![(root, 0)];
    while let Some((id, depth)) = waiting.pop() {
        let node = world.tree().node(id);
        let bounds = in_pixels(node.aabb);
        if !drawing.shows(&bounds) || bounds.size().max_element() < drawing.span(SMALLEST_BOX) {
            continue;
        }
        match node.content {
            TreeContent::Children(children) => {
                if branches && depth <= deepest {
                    // A parent shares edges with its children, and would hide behind them.
                    let gap = drawing.span(1.5 * f64::from(node.height.min(8)));
                    drawing.rect(bounds.grown(gap), branch_pen(palette, depth));
                }
                waiting.extend(children.map(|child| (child, depth + 1)));
            }
            TreeContent::Fixture(fixture) => {
                if fat || (branches && depth <= deepest) {
                    drawing.rect(bounds, fat_pen(palette));
                }
                if tight {
                    drawing.rect(in_pixels(world.tight_box(fixture)), tight_pen(palette));
                }
            }
        }
    }
}
