//! The frame's own panels, and its two tools: selecting and grabbing.

mod nodes;
mod overlays;
mod project;
mod step_times;

use egui::{CursorIcon, Key, Ui};

use super::{Cx, Feature, Pointer};
use crate::{
    frame::Action,
    geometry::Vec2,
    workspace::{Aim, Command, Item, Panel, Request, Tool},
};

#[derive(Default)]
pub struct State {
    project_search: String,
    nodes: nodes::Nodes,
    step_times: step_times::StepTimes,
    /// While something is held: where it was last dragged to.
    hand: Option<Vec2>,
}

impl Feature for State {
    fn panel(&mut self, panel: Panel, ui: &mut Ui, cx: &mut Cx) {
        match panel {
            Panel::Project => project::show(ui, &mut self.project_search, cx),
            Panel::Nodes => self.nodes.show(ui, cx),
            Panel::Overlays => overlays::show(ui, cx),
            _ => self.step_times.show(ui, cx),
        }
    }

    fn pointer(&mut self, pointer: &Pointer, cx: &mut Cx) -> bool {
        let tool = cx.workspace.tool;
        if !matches!(tool, Tool::Select | Tool::Grab) {
            return false;
        }
        if let Some(item) = pointer.under.clone().filter(|_| !pointer.down) {
            cx.hover(item);
        }
        if pointer.clicked() {
            select(pointer, cx);
        }
        self.grab(pointer, tool == Tool::Grab, cx)
    }

    fn context_menu(&mut self, _at: Vec2, ui: &mut Ui, cx: &mut Cx) {
        let has_selection = !cx.workspace.selection.is_empty();
        for (title, command, is_offered) in [
            (
                tr!("command-fit-selection"),
                Request::Camera(Aim::Selection).into(),
                has_selection,
            ),
            (
                tr!("command-follow"),
                Command::Follow(true),
                has_selection && !cx.workspace.follows_selection,
            ),
            (tr!("command-fit"), Request::Camera(Aim::Scene).into(), true),
        ] {
            if is_offered && ui.button(title).clicked() {
                cx.send(command);
                ui.close_menu();
            }
        }
    }

    fn tick(&mut self, ctx: &egui::Context, cx: &mut Cx) {
        let is_free =
            !ctx.wants_keyboard_input() && ctx.memory(|memory| memory.top_modal_layer().is_none());
        if is_free && ctx.input(|input| input.key_pressed(Key::Escape) && !input.pointer.any_down())
        {
            cx.send(if cx.workspace.tool == Tool::Select {
                Command::Select(Vec::new())
            } else {
                Command::Tool(Tool::Select)
            });
        }
        // The tool may have changed in the middle of a drag.
        if !ctx.input(|input| input.pointer.any_down() || input.pointer.any_released())
            && self.hand.take().is_some()
        {
            cx.send(Command::Act(Action::Release));
        }
    }
}

impl State {
    /// The Grab tool takes anything. The Select tool takes only a dynamic body that is moving, and
    /// only once it is dragged, so that a click leaves the run alone. Returns whether something
    /// is held.
    fn grab(&mut self, pointer: &Pointer, takes_anything: bool, cx: &mut Cx) -> bool {
        let (workspace, ctx) = (cx.workspace, &pointer.response.ctx);
        let frame = workspace.frame();
        let node = pointer
            .under
            .as_ref()
            .and_then(|item| workspace.node_of(item));
        if takes_anything && node.is_some() {
            ctx.set_cursor_icon(CursorIcon::Grab);
        }
        let is_dynamic = |node| {
            let body = frame.body_of(node).and_then(|body| frame.body(body));
            body.is_some_and(|body| body.kind == crate::scene::BodyType::Dynamic)
        };
        let takes = |node: &_| match takes_anything {
            true => pointer.pressed,
            false => {
                pointer.dragged && pointer.down && workspace.run.is_playing() && is_dynamic(*node)
            }
        };
        if let Some(node) = node.filter(|node| self.hand.is_none() && takes(node)) {
            let at = if takes_anything {
                pointer.at
            } else {
                frame.world_pose(node).point()
            };
            cx.send(Command::Act(Action::Grab(node, at)));
            cx.send(Command::Play(true));
            self.hand = Some(at);
        }
        let Some(hand) = &mut self.hand else {
            return false;
        };
        ctx.set_cursor_icon(CursorIcon::Grabbing);
        if std::mem::replace(hand, pointer.at) != pointer.at {
            cx.send(Command::Act(Action::Drag(pointer.at)));
        }
        if pointer.released {
            self.hand = None;
            cx.send(Command::Act(Action::Release));
        }
        true
    }
}

/// A node with one collider is picked as a node; of several colliders, the one that was clicked.
fn select(pointer: &Pointer, cx: &mut Cx) {
    let item = pointer
        .under
        .clone()
        .map(|item| crate::view::as_picked(cx.workspace, item));
    match (item, pointer.modifiers.shift || pointer.modifiers.command) {
        (Some(item), true) => cx.send(Command::ToggleSelected(item)),
        (None, true) => {}
        (item, false) => cx.send(Command::Select(Vec::<Item>::from_iter(item))),
    }
}
