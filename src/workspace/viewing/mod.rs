//! Ways of looking at the scene: what is hidden, and whether the view goes with the game's camera.
//! None of it changes the run, and none of it is saved.

mod game_camera;
#[cfg(all(test, feature = "scripts"))]
mod script_tests;
#[cfg(test)]
mod tests;
mod visibility;

pub use game_camera::{GameCamera, Hud};
pub use visibility::{Hideable, Visibility};

use super::{Event, Item, Workspace};
use crate::frame::NodeId;

#[derive(Default)]
pub struct State {
    pub visibility: Visibility,
    pub follows_game_camera: bool,
}

#[derive(Clone, Debug)]
pub enum Command {
    Hide(Vec<Hideable>),
    /// Hides all else.
    Solo(Vec<Hideable>),
    HideSelection,
    SoloSelection,
    /// Brings one node back, whatever has hidden it.
    Show(NodeId),
    ShowAll,
    FollowGameCamera(bool),
}

pub(super) fn apply(workspace: &mut Workspace, command: Command) {
    let frame = workspace.run.frame();
    let visibility = &mut workspace.viewing.visibility;
    match command {
        Command::Hide(parts) => {
            visibility.hide(parts);
            deselect_hidden(workspace);
        }
        Command::Solo(parts) => {
            visibility.solo(parts);
            deselect_hidden(workspace);
        }
        Command::HideSelection => {
            let parts = workspace.hideables_of(&workspace.selection);
            apply(workspace, Command::Hide(parts));
        }
        Command::SoloSelection => {
            let parts = workspace.hideables_of(&workspace.selection);
            apply(workspace, Command::Solo(parts));
        }
        Command::Show(node) => {
            if frame.find_node(node).is_some() {
                visibility.show(frame, node);
            }
        }
        Command::ShowAll => *visibility = Visibility::default(),
        Command::FollowGameCamera(false) => workspace.viewing.follows_game_camera = false,
        Command::FollowGameCamera(true) => {
            if workspace.game_camera().is_some() {
                workspace.viewing.follows_game_camera = true;
                workspace.follows_selection = false;
            } else {
                workspace.toast(msg!("viewport-no-game-camera"));
            }
        }
    }
}

pub(super) fn hear(workspace: &mut Workspace, event: Event) {
    if event == Event::Opened {
        workspace.viewing = State::default();
    }
}

/// Otherwise the next key could move or delete what can't be seen.
fn deselect_hidden(workspace: &mut Workspace) {
    let mut selection = std::mem::take(&mut workspace.selection);
    selection.retain(|item| match workspace.node_of(item) {
        Some(node) => workspace.shows_node(node),
        None => true,
    });
    workspace.selection = selection;
}

impl Workspace {
    /// As of the frame on show.
    pub fn game_camera(&self) -> Option<GameCamera> {
        GameCamera::of(self.frame(), self.scene().settings.screen)
    }

    /// False if the user has hidden it.
    pub fn shows_node(&self, node: NodeId) -> bool {
        self.viewing.visibility.shows_node(self.frame(), node)
    }

    /// What hiding these would hide. A kind stands for the nodes that it has now.
    pub fn hideables_of(&self, items: &[Item]) -> Vec<Hideable> {
        let frame = self.frame();
        let mut parts = Vec::new();
        for item in items {
            if let Some(node) = self.node_of(item) {
                parts.push(Hideable::node(frame, node));
            } else if let Item::Group(group) = item {
                parts.push(Hideable::Group(*group));
            } else if let Item::Kind(id) = item {
                for collider in self.colliders_of_kind(id) {
                    parts.push(Hideable::node(frame, frame.component(collider).node));
                }
            }
        }
        parts
    }

    /// The file of the scene that a script has loaded in place of the open one, as of the frame
    /// on show.
    pub fn loaded_scene(&self) -> Option<&str> {
        let frame = self.frame();
        // Nodes that were kept from an earlier scene are older than those of the new one.
        let tops = frame.node(NodeId::ROOT).children.iter().copied();
        let newest = tops.filter(|&top| !frame.node(top).is_spawned).max()?;
        let file = frame.node(newest).saved_in.as_deref()?;
        (!file.is_empty() && file != self.scene().file()).then_some(file)
    }
}
