//! Pulling a body about with the pointer.

use egui::CursorIcon;

use crate::{
    app::{Cx, Pointer},
    frame::{Action, Frame, NodeId},
    geometry::Vec2,
    scene::BodyType,
    workspace::{Ability, Command, Tool},
};

#[derive(Default)]
pub struct Grab {
    /// While something is held: where it was last dragged to.
    held_at: Option<Vec2>,
}

impl Grab {
    /// Returns whether something is held.
    pub fn pointer(&mut self, pointer: &Pointer, cx: &mut Cx) -> bool {
        if self.held_at.is_none() {
            self.reach_for(pointer, cx);
        }
        let Some(held_at) = self.held_at else {
            return false;
        };
        pointer.response.ctx.set_cursor_icon(CursorIcon::Grabbing);
        if pointer.at != held_at {
            self.held_at = Some(pointer.at);
            cx.send(Command::Act(Action::Drag(pointer.at)));
        }
        if pointer.released {
            self.let_go(cx);
        }
        true
    }

    pub fn let_go(&mut self, cx: &mut Cx) {
        if self.held_at.is_some() {
            self.held_at = None;
            cx.send(Command::Act(Action::Release));
        }
    }

    /// The Grab tool takes anything. The Select tool takes only a dynamic body that is moving, and
    /// only once it is dragged, so that a click leaves the run alone.
    fn reach_for(&mut self, pointer: &Pointer, cx: &mut Cx) {
        let workspace = cx.workspace;
        let Some(node) = pointer
            .under
            .as_ref()
            .and_then(|item| workspace.node_of(item))
        else {
            return;
        };
        if workspace.allows(Ability::ActOnNode).is_err() {
            return;
        }
        if workspace.tool == Tool::Grab {
            pointer.response.ctx.set_cursor_icon(CursorIcon::Grab);
            if pointer.pressed {
                self.take(node, pointer.at, cx);
            }
            return;
        }
        let frame = workspace.frame();
        let is_dragging = pointer.dragged && pointer.down;
        if is_dragging && workspace.run.is_playing() && is_dynamic(frame, node) {
            // It has moved on since the press, so it is taken by its own origin.
            self.take(node, frame.world_pose(node).point(), cx);
        }
    }

    fn take(&mut self, node: NodeId, at: Vec2, cx: &mut Cx) {
        self.held_at = Some(at);
        cx.send(Command::Act(Action::Grab(node, at)));
        cx.send(Command::Play(true));
    }
}

fn is_dynamic(frame: &Frame, node: NodeId) -> bool {
    let body = frame.body_of(node).and_then(|body| frame.body(body));
    body.is_some_and(|body| body.kind == BodyType::Dynamic)
}
