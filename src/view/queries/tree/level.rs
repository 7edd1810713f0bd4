//! One level of the tree: boxes that share out all the colliders among them.

use super::{BoxLook, contents::brief_tree_node_name, tree_node_bounds};
use crate::{
    geometry::Aabb,
    physics::{BodyKind, TreeContent},
    view::{Drawing, Label, LabelStyle, panels::DepthSlider},
    workspace::{Item, Workspace},
};

/// With more boxes than this, their names would hide them.
const MOST_NAMED: usize = 8;
/// Above the names of colliders, and below all else.
const NAME_PRIORITY: i32 = 2;
/// A box smaller than this on screen, in points, is a blot.
const SMALLEST_BOX: f64 = 3.0;
/// A parent shares edges with its children, and would hide behind them. So it is drawn larger, by
/// so many points for each level that it is above the one on show.
const GAP_A_LEVEL: f64 = 2.5;

pub struct Level {
    pub slider: DepthSlider,
    /// With the leaves of branches that end higher up, so that every collider is in one.
    pub boxes: Vec<LevelBox>,
    /// Each with how many levels above this one it is. Empty unless the user wants them.
    pub ancestors: Vec<(Aabb, u32)>,
}

pub struct LevelBox {
    pub bounds: Aabb,
    pub look: BoxLook,
    /// What a branch holds.
    pub name: Option<String>,
}

impl Level {
    pub fn of(workspace: &Workspace) -> Self {
        let frame = workspace.frame();
        let tree = frame.world().tree();
        let slider = DepthSlider::of(workspace);
        let mut ancestors = Vec::new();
        let mut nodes = Vec::new();
        let mut waiting = Vec::from_iter(tree.root().map(|root| (root, 0)));
        while let Some((id, depth)) = waiting.pop() {
            match tree.node(id).content {
                TreeContent::Children(children) if depth < slider.depth => {
                    if workspace.preferences.tree_ancestors {
                        ancestors.push((tree_node_bounds(frame, id), slider.depth - depth));
                    }
                    waiting.extend(children.map(|child| (child, depth + 1)));
                }
                TreeContent::Children(_) => nodes.push((id, BoxLook::Branch)),
                TreeContent::Fixture(_) => nodes.push((id, BoxLook::Leaf)),
            }
        }

        // While things move, the tree is rebuilt too often for a name to be read. A selected probe
        // needs the room for its own labels.
        let is_probing = workspace
            .selection
            .iter()
            .any(|item| matches!(item, Item::Probe(_)));
        let has_names = nodes.len() <= MOST_NAMED && !is_in_motion(workspace) && !is_probing;
        let mut boxes = Vec::new();
        for (id, look) in nodes {
            let mut name = None;
            if has_names && look == BoxLook::Branch {
                name = Some(brief_tree_node_name(workspace, id));
            }
            let bounds = tree_node_bounds(frame, id);
            boxes.push(LevelBox { bounds, look, name });
        }
        Self {
            slider,
            boxes,
            ancestors,
        }
    }

    pub fn draw(&self, drawing: &mut Drawing) {
        for &(bounds, levels_above) in &self.ancestors {
            let gap = drawing.span(GAP_A_LEVEL * f64::from(levels_above));
            BoxLook::Ancestor.draw(drawing, bounds.grown(gap));
        }
        for LevelBox { bounds, look, name } in &self.boxes {
            if bounds.size().max_element() < drawing.span(SMALLEST_BOX) {
                continue;
            }
            look.draw(drawing, *bounds);
            if let Some(name) = name {
                drawing.label(Label {
                    at: bounds.min.with_y(bounds.max.y),
                    text: name.clone(),
                    color: drawing.palette.text,
                    style: LabelStyle::Note,
                    priority: NAME_PRIORITY,
                });
            }
        }
    }
}

fn is_in_motion(workspace: &Workspace) -> bool {
    let mut bodies = workspace.frame().bodies();
    workspace.run.is_playing()
        && bodies.any(|(_, body)| {
            body.is_enabled() && body.is_awake() && body.kind() != BodyKind::Static
        })
}
