//! The window's own panels, and its two tools: selecting and grabbing.

mod escape;
mod grabbing;
mod marquee;
mod nodes;
mod overlays;
mod project;
mod step_times;
#[cfg(test)]
mod tests;

use egui::{Key, Modifiers, Ui};
pub use marquee::Marquee;

use super::{Cx, Feature, Menu, MenuEntry, Pointer};
use crate::{
    geometry::Vec2,
    view::{
        Drawing, as_picked,
        panels::{StepTimeMeans, hiding_choices},
    },
    workspace::{Aim, Command, Item, Panel, Request, Tool, Workspace, viewing},
};

/// Where these commands come in the View menu.
const CAMERA_RANK: u8 = 10;
const HIDING_RANK: u8 = 20;

#[derive(Default)]
pub struct State {
    project_search: String,
    nodes: nodes::NodesPanel,
    step_times: StepTimeMeans,
    grab: grabbing::Grab,
    marquee: Marquee,
    escape: escape::Escape,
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
        if !self.marquee.is_in_use() && self.grab.pointer(pointer, cx) {
            return true;
        }
        let is_marquee = cx.workspace.tool == Tool::Select && pointer.dragged;
        if is_marquee {
            self.marquee.drag(pointer, cx);
        }
        is_marquee
    }

    fn draw(&mut self, drawing: &mut Drawing, _cx: &Cx) {
        self.marquee.draw(drawing);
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
        let workspace = cx.workspace;
        if !workspace.selection.is_empty() || !workspace.viewing.visibility.shows_all() {
            ui.separator();
        }
        hiding_buttons(ui, &workspace.selection, cx);
    }

    fn entries(&self, workspace: &Workspace) -> Vec<MenuEntry> {
        let entry = |title, command: viewing::Command| {
            MenuEntry::new(Menu::View, title, command).rank(HIDING_RANK)
        };
        let can_hide = workspace.selection.iter().any(|item| {
            matches!(item, Item::Group(_) | Item::Kind(_)) || workspace.node_of(item).is_some()
        });
        let follows = workspace.viewing.follows_game_camera;
        vec![
            entry(
                msg!("command-follow-game"),
                viewing::Command::FollowGameCamera(!follows),
            )
            .rank(CAMERA_RANK)
            .key(Modifiers::NONE, Key::C)
            .checked(follows),
            entry(
                msg!("hiding-hide-selection"),
                viewing::Command::HideSelection,
            )
            .key(Modifiers::NONE, Key::H)
            .enabled(can_hide),
            entry(
                msg!("hiding-solo-selection"),
                viewing::Command::SoloSelection,
            )
            .key(Modifiers::SHIFT, Key::H)
            .enabled(can_hide),
            entry(msg!("hiding-show-all"), viewing::Command::ShowAll)
                .key(Modifiers::ALT, Key::H)
                .enabled(!workspace.viewing.visibility.shows_all()),
        ]
    }

    fn tick(&mut self, ctx: &egui::Context, cx: &mut Cx) {
        if self.escape.is_for_scene(ctx) {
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
            self.marquee = Marquee::default();
        }
    }
}

fn hiding_buttons(ui: &mut Ui, items: &[Item], cx: &mut Cx) {
    for (title, command) in hiding_choices(cx.workspace, items) {
        menu_button(ui, title.to_string(), command, cx);
    }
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
