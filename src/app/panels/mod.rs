//! The window's own panels, and its two tools: selecting and grabbing.

mod grabbing;
mod nodes;
mod overlays;
mod project;
mod step_times;

use egui::{Key, Ui};

use super::{Cx, Feature, Pointer};
use crate::{
    geometry::Vec2,
    view::{as_picked, panels::StepTimeMeans},
    workspace::{Aim, Command, Panel, Request, Tool},
};

#[derive(Default)]
pub struct State {
    project_search: String,
    nodes: nodes::NodesPanel,
    step_times: StepTimeMeans,
    grab: grabbing::Grab,
}

impl Feature for State {
    fn panel(&mut self, panel: Panel, ui: &mut Ui, cx: &mut Cx) {
        match panel {
            Panel::Project => project::show(ui, &mut self.project_search, cx),
            Panel::Nodes => self.nodes.show(ui, cx),
            Panel::Overlays => overlays::show(ui, cx),
            _ => step_times::show(ui, self.step_times.update(cx.workspace), cx.palette),
        }
    }

    fn pointer(&mut self, pointer: &Pointer, cx: &mut Cx) -> bool {
        if !matches!(cx.workspace.tool, Tool::Select | Tool::Grab) {
            return false;
        }
        if !pointer.down
            && let Some(item) = &pointer.under
        {
            cx.hover(item.clone());
        }
        if pointer.clicked() {
            select(pointer, cx);
        }
        self.grab.pointer(pointer, cx)
    }

    fn context_menu(&mut self, _at: Vec2, ui: &mut Ui, cx: &mut Cx) {
        if !cx.workspace.selection.is_empty() {
            let fit_selection = Request::Camera(Aim::Selection);
            menu_button(ui, tr!("command-fit-selection"), fit_selection, cx);
            if !cx.workspace.follows_selection {
                menu_button(ui, tr!("command-follow"), Command::Follow(true), cx);
            }
        }
        menu_button(ui, tr!("command-fit"), Request::Camera(Aim::Scene), cx);
    }

    fn tick(&mut self, ctx: &egui::Context, cx: &mut Cx) {
        if is_escape_ours(ctx) {
            // The first press puts the tool down, and the next clears the selection.
            if cx.workspace.tool == Tool::Select {
                cx.send(Command::Select(Vec::new()));
            } else {
                cx.send(Command::Tool(Tool::Select));
            }
        }
        // If the tool changed in the middle of a drag, the release never came to `pointer`.
        let is_button_in_use =
            ctx.input(|input| input.pointer.any_down() || input.pointer.any_released());
        if !is_button_in_use {
            self.grab.let_go(cx);
        }
    }
}

/// Whether Escape was pressed, and not to end typing, a dialog or a drag.
fn is_escape_ours(ctx: &egui::Context) -> bool {
    let has_dialog = ctx.memory(|memory| memory.top_modal_layer().is_some());
    if ctx.wants_keyboard_input() || has_dialog {
        return false;
    }
    ctx.input(|input| input.key_pressed(Key::Escape) && !input.pointer.any_down())
}

fn menu_button(ui: &mut Ui, title: String, command: impl Into<Command>, cx: &mut Cx) {
    if ui.button(title).clicked() {
        cx.send(command);
        ui.close_menu();
    }
}

/// A node with one collider is picked as a node; of several colliders, the one that was clicked.
fn select(pointer: &Pointer, cx: &mut Cx) {
    let keeps_others = pointer.modifiers.shift || pointer.modifiers.command;
    let Some(under) = &pointer.under else {
        if !keeps_others {
            cx.send(Command::Select(Vec::new()));
        }
        return;
    };
    let item = as_picked(cx.workspace, under.clone());
    if keeps_others {
        cx.send(Command::ToggleSelected(item));
    } else {
        cx.send(Command::Select(vec![item]));
    }
}
