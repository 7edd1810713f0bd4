//! The overlays that show the running world.

mod backdrop;
mod bodies;
mod colliders;
mod contacts;
mod highlights;
mod legend;
mod look;
mod outlines;
mod places;
#[cfg(test)]
mod tests;
mod tree;

pub use backdrop::{grid, marquee, screen};
pub use colliders::collider_color;
use highlights::Highlights;
pub use legend::sample;
use look::Look;
pub use outlines::{fill_collider, outline_collider, stroke_outline};
#[cfg(test)]
pub use places::scene_bounds;
pub use places::{collider_bounds, first_view, home_view, nodes_within, pick, selection_bounds};

use std::cell::Ref;

use super::Drawing;
use crate::{
    frame::{ComponentId, Frame},
    geometry::Aabb,
    physics::FixtureId,
    rules::PIXELS_PER_METRE,
    timeline::NodeNames,
    workspace::{Overlay, Preferences, Workspace, viewing::Visibility},
};

/// What to draw, and what to light up in it.
pub struct WorldView<'a> {
    frame: &'a Frame,
    preferences: &'a Preferences,
    visibility: &'a Visibility,
    /// Without them, twins have the same label.
    names: Option<Ref<'a, NodeNames>>,
    selected: Highlights,
    hovered: Highlights,
}

impl<'a> WorldView<'a> {
    pub fn of(workspace: &'a Workspace) -> Self {
        Self {
            frame: workspace.frame(),
            preferences: &workspace.preferences,
            visibility: &workspace.viewing.visibility,
            names: Some(workspace.run.names()),
            selected: Highlights::of(&workspace.selection, workspace),
            hovered: Highlights::of(&workspace.hovered, workspace),
        }
    }

    /// With nothing lit.
    pub fn plain(frame: &'a Frame, preferences: &'a Preferences) -> Self {
        Self {
            frame,
            preferences,
            visibility: Visibility::nothing_hidden(),
            names: None,
            selected: Highlights::default(),
            hovered: Highlights::default(),
        }
    }

    pub fn draw(&self, drawing: &mut Drawing) {
        tree::draw(drawing, self);
        colliders::draw(drawing, self);
        bodies::draw(drawing, self);
        contacts::draw(drawing, self);
    }

    fn shows(&self, overlay: Overlay) -> bool {
        self.preferences.overlays.contains(&overlay)
    }

    fn shows_pair(&self, pair: [ComponentId; 2]) -> bool {
        self.visibility.shows_pair(self.frame, pair)
    }

    fn selects_fixture(&self, fixture: FixtureId) -> bool {
        let selected = &self.selected.colliders;
        !selected.is_empty() && selected.contains(&self.frame.marks(fixture).collider)
    }

    /// By its box in the tree, which costs less than its shape. One with no box may be anywhere,
    /// and one that the user has hidden is nowhere.
    fn may_be_on_screen(&self, fixture: FixtureId, drawing: &Drawing) -> bool {
        if !self.visibility.shows_all() {
            let collider = self.frame.marks(fixture).collider;
            if !self.visibility.shows_collider(self.frame, collider) {
                return false;
            }
        }
        match self.frame.world().fat_box(fixture) {
            Some(fat_box) => drawing.shows(&in_pixels(fat_box)),
            None => true,
        }
    }
}

pub fn in_pixels(metres: Aabb) -> Aabb {
    Aabb {
        min: metres.min * PIXELS_PER_METRE,
        max: metres.max * PIXELS_PER_METRE,
    }
}

/// What handlers have counted and flagged.
pub fn tallies(frame: &Frame) -> Vec<String> {
    let mut lines = Vec::new();
    for (name, value) in frame.counters().iter() {
        let to_hundredths = (value * 100.0).round() / 100.0;
        lines.push(format!("{name} = {to_hundredths}"));
    }
    for (name, is_set) in frame.flags().iter() {
        lines.push(format!("{name} = {is_set}"));
    }
    lines
}
