//! The project's scripts, in the window.

mod console;
mod list;
mod playing;
mod source;

use egui::Ui;

use super::{Cx, Feature, Menu, MenuEntry, Pointer};
use crate::workspace::{Panel, Tool, Workspace};

#[derive(Default)]
pub struct State {
    source: source::SourcePanel,
    console: console::Console,
    search: String,
    player: playing::Player,
}

impl Feature for State {
    fn panel(&mut self, panel: Panel, ui: &mut Ui, cx: &mut Cx) {
        match panel {
            Panel::Source => self.source.show(ui, cx),
            Panel::Console => self.console.show(ui, cx),
            _ => list::show(ui, &mut self.search, cx),
        }
    }

    fn pointer(&mut self, pointer: &Pointer, cx: &mut Cx) -> bool {
        let is_playing = cx.workspace.tool == Tool::Play;
        if is_playing {
            self.player.pointer(pointer, cx);
        }
        is_playing
    }

    fn tool_options(&mut self, _tool: Tool, ui: &mut Ui, cx: &mut Cx) {
        if !cx.workspace.run.runs_scripts() {
            ui.weak(tr!("scripts-none-running"));
        }
    }

    fn top_bar(&mut self, ui: &mut Ui, cx: &mut Cx) {
        self.console.alarm(ui, cx);
    }

    fn entries(&self, workspace: &Workspace) -> Vec<MenuEntry> {
        let toggle = workspace.preferences.changed(|it| it.scripts = !it.scripts);
        vec![
            MenuEntry::new(Menu::Run, msg!("scripts-run"), toggle)
                .checked(workspace.preferences.scripts),
        ]
    }

    fn tick(&mut self, ctx: &egui::Context, cx: &mut Cx) {
        self.player.keys(ctx, cx);
    }
}
