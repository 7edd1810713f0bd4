//! The AABB tree: its inner boxes by depth, its leaves, and the tight box inside each leaf.

use super::{WorldView, in_pixels};
use crate::{
    physics::TreeContent,
    view::{Drawing, Palette, Pen},
    workspace::Overlay,
};

/// A box smaller than this on screen, in points, is a blot. So is all that it holds.
const SMALLEST_BOX: f64 = 3.0;
/// A parent shares edges with its children, and would hide behind them. So it is drawn larger, by
/// so many points for each level below it, up to a limit.
const GAP_A_LEVEL: f64 = 1.5;
const MOST_GAPS: u32 = 8;

/// Depths take the palette's hues in turn, but for the first two, which most colliders have.
const FIRST_HUE: usize = 2;
const HUES: usize = 10;
const BOLD_LEVELS: u32 = 3;
const ROOT_OPACITY: f32 = 0.85;
const FADE_A_LEVEL: f32 = 0.05;
const FAINTEST_LEVEL: u32 = 9;

pub fn tight_pen(palette: &Palette) -> Pen {
    Pen::new(palette.text.faded(0.55), 1.0)
}

pub fn fat_pen(palette: &Palette) -> Pen {
    Pen::new(palette.good.faded(0.55), 1.0)
}

pub fn branch_pen(palette: &Palette, depth: u32) -> Pen {
    let hue = palette.row(FIRST_HUE + depth as usize % HUES);
    let opacity = ROOT_OPACITY - FADE_A_LEVEL * depth.min(FAINTEST_LEVEL) as f32;
    let width = if depth < BOLD_LEVELS { 1.5 } else { 1.0 };
    Pen::new(hue.faded(opacity), width)
}

pub fn draw(drawing: &mut Drawing, view: &WorldView) {
    let shows_tree = view.shows(Overlay::Tree);
    let shows_fat_boxes = view.shows(Overlay::FatBoxes);
    let shows_tight_boxes = view.shows(Overlay::TightBoxes);
    if !shows_tree && !shows_fat_boxes && !shows_tight_boxes {
        return;
    }
    let world = view.frame.world();
    let Some(root) = world.tree().root() else {
        return;
    };
    let palette = drawing.palette;
    let deepest = view.preferences.tree_depth.unwrap_or(u32::MAX);
    let mut waiting = vec![(root, 0)];
    while let Some((id, depth)) = waiting.pop() {
        let node = world.tree().node(id);
        let bounds = in_pixels(node.aabb);
        if !drawing.shows(&bounds) || bounds.size().max_element() < drawing.span(SMALLEST_BOX) {
            continue;
        }
        let shows_level = shows_tree && depth <= deepest;
        match node.content {
            TreeContent::Children(children) => {
                if shows_level {
                    let gap = drawing.span(GAP_A_LEVEL * f64::from(node.height.min(MOST_GAPS)));
                    drawing.rect(bounds.grown(gap), branch_pen(palette, depth));
                }
                waiting.extend(children.map(|child| (child, depth + 1)));
            }
            TreeContent::Fixture(fixture) => {
                if shows_fat_boxes || shows_level {
                    drawing.rect(bounds, fat_pen(palette));
                }
                if shows_tight_boxes {
                    drawing.rect(in_pixels(world.tight_box(fixture)), tight_pen(palette));
                }
            }
        }
    }
}
