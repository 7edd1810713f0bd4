//! The overlays that show the running world.

mod backdrop;
mod bodies;
mod colliders;
mod contacts;
mod legend;
mod look;
mod outlines;
mod places;
mod tree;

use std::collections::BTreeSet;

pub use backdrop::{grid, screen};
pub use colliders::collider_color;
pub use legend::sample;
use look::Look;
pub use outlines::{fill_collider, outline_collider, stroke_outline};
pub use places::{collider_bounds, first_view, pick, scene_bounds, selection_bounds};

use super::Drawing;
use crate::{
    frame::{ComponentId, Frame, NodeId},
    geometry::Aabb,
    physics::FixtureId,
    rules::{Group, PIXELS_PER_METRE},
    workspace::{Item, Overlay, Preferences, Workspace},
};

/// What to draw, and what to light up in it.
pub struct WorldView<'a> {
    frame: &'a Frame,
    preferences: &'a Preferences,
    selected: Lit,
    hovered: Lit,
}

/// Items, in a form that is quick to ask about.
#[derive(Default)]
struct Lit {
    nodes: BTreeSet<NodeId>,
    colliders: BTreeSet<ComponentId>,
    groups: Vec<Group>,
}

impl Lit {
    fn of(items: &[Item], workspace: &Workspace) -> Self {
        let frame = workspace.frame();
        let mut lit = Self::default();
        for item in items {
            match item {
                Item::Node(node) => lit.nodes.extend(frame.find_node(*node).map(|_| node)),
                Item::Collider(collider) => _ = lit.colliders.insert(*collider),
                Item::Group(group) => lit.groups.push(*group),
                Item::Prefab(name) => {
                    let instances = frame
                        .nodes()
                        .filter(|&it| frame.node(it).prefab.as_deref() == Some(name));
                    lit.nodes.extend(instances);
                }
                Item::Kind(id) => lit.colliders.extend(workspace.colliders_of_kind(id)),
                Item::Probe(_) => {}
            }
        }
        for &node in &lit.nodes {
            lit.colliders.extend(
                frame
                    .subtree(node)
                    .flat_map(|below| frame.colliders_of(below)),
            );
        }
        lit
    }

    fn holds(&self, collider: ComponentId, group: Group) -> bool {
        self.colliders.contains(&collider) || self.groups.contains(&group)
    }
}

impl<'a> WorldView<'a> {
    pub fn of(workspace: &'a Workspace) -> Self {
        let frame = workspace.frame();
        let [selected, hovered] =
            [&workspace.selection, &workspace.hovered].map(|items| Lit::of(items, workspace));
        Self {
            frame,
            preferences: &workspace.preferences,
            selected,
            hovered,
        }
    }

    /// With nothing lit.
    pub fn plain(frame: &'a Frame, preferences: &'a Preferences) -> Self {
        Self {
            frame,
            preferences,
            selected: Lit::default(),
            hovered: Lit::default(),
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

    fn selects_fixture(&self, fixture: FixtureId) -> bool {
        !self.selected.colliders.is_empty()
            && self
                .selected
                .colliders
                .contains(&self.frame.marks(fixture).collider)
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
    let counters = frame
        .counters()
        .iter()
        .map(|(name, value)| format!("{name} = {}", (value * 100.0).round() / 100.0));
    counters
        .chain(
            frame
                .flags()
                .iter()
                .map(|(name, is_set)| format!("{name} = {is_set}")),
        )
        .collect()
}
