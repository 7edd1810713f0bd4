//! The Overlays panel: a switch for each overlay, and the groups that the colours stand for.

use crate::{
    message::Message,
    rules::Group,
    workspace::{Command, Overlay, Preferences, Workspace},
};

/// Its four boxes are enough to show the idea, and too few to hide the game.
const USUAL_TREE_DEPTH: u32 = 2;

pub struct OverlaysView {
    pub switches: Vec<OverlaySwitch>,
    /// None if colours stand for category bits instead.
    pub groups: Option<Vec<Group>>,
}

pub struct OverlaySwitch {
    /// Of the part of the list that begins here.
    pub heading: Option<Message>,
    pub overlay: Overlay,
    pub is_on: bool,
    /// Under the tree's switch, while that is on.
    pub depth_slider: Option<DepthSlider>,
}

/// Which level of the AABB tree is drawn. The root is level 0.
#[derive(Clone, Copy)]
pub struct DepthSlider {
    pub depth: u32,
    pub deepest: u32,
}

impl OverlaysView {
    pub fn of(workspace: &Workspace) -> Self {
        let switches = Overlay::ALL.map(|overlay| OverlaySwitch::of(workspace, overlay));
        let scene = workspace.scene();
        let groups = if scene.rules.filters_by_masks() {
            None
        } else {
            let named = scene.matrix.named();
            Some(named.map(|(row, _)| Group::of_row(row)).collect())
        };
        Self {
            switches: switches.into(),
            groups,
        }
    }
}

impl OverlaySwitch {
    fn of(workspace: &Workspace, overlay: Overlay) -> Self {
        let is_on = workspace.shows(overlay);
        let depth_slider = if overlay == Overlay::Tree && is_on {
            Some(DepthSlider::of(workspace))
        } else {
            None
        };
        Self {
            heading: heading_before(overlay),
            overlay,
            is_on,
            depth_slider,
        }
    }
}

fn heading_before(overlay: Overlay) -> Option<Message> {
    match overlay {
        Overlay::Shapes => Some(msg!("overlays-colliders")),
        Overlay::Contacts => Some(msg!("overlays-contacts")),
        Overlay::Velocities => Some(msg!("overlays-motion")),
        Overlay::Probes => Some(msg!("overlays-queries")),
        Overlay::Grid => Some(msg!("overlays-world")),
        _ => None,
    }
}

impl DepthSlider {
    pub fn of(workspace: &Workspace) -> Self {
        let tree = workspace.frame().world().tree();
        let height = tree.root().map_or(0, |root| tree.node(root).height);
        // A slider needs two ends.
        let deepest = height.max(1);
        let wanted = workspace.preferences.tree_depth.unwrap_or(USUAL_TREE_DEPTH);
        Self {
            depth: wanted.min(deepest),
            deepest,
        }
    }

    pub fn as_command(self, preferences: &Preferences) -> Command {
        preferences.changed(|changed| changed.tree_depth = Some(self.depth))
    }
}
