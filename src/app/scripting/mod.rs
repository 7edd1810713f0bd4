//! The project's scripts, in the window.

mod console;
mod editor;
mod list;
mod playing;
mod source;

use egui::Ui;

use super::{Cx, Feature, Menu, MenuEntry, Pointer};
use crate::workspace::{Command, Dialog, Panel, Request, Tool, Workspace, scripting};

#[derive(Default)]
pub struct State {
    source: source::SourcePanel,
    console: console::ConsolePanel,
    list: list::ScriptsPanel,
    editor: editor::EditorDialog,
    game_input: playing::GameInput,
}

impl Feature for State {
    fn panel(&mut self, panel: Panel, ui: &mut Ui, cx: &mut Cx) {
        match panel {
            Panel::Source => self.source.show(ui, cx),
            Panel::Console => self.console.show(ui, cx),
            _ => self.list.show(ui, cx),
        }
    }

    fn pointer(&mut self, pointer: &Pointer, cx: &mut Cx) -> bool {
        let is_playing = cx.workspace.tool == Tool::Play;
        if is_playing {
            self.game_input.pointer(pointer, cx);
        }
        is_playing
    }

    fn tool_options(&mut self, _tool: Tool, ui: &mut Ui, cx: &mut Cx) {
        if !cx.workspace.run.runs_scripts() {
            ui.weak(tr!("scripts-none-running"));
        }
    }

    fn top_bar(&mut self, ui: &mut Ui, cx: &mut Cx) {
        self.console.failures_badge(ui, cx);
    }

    fn entries(&self, workspace: &Workspace) -> Vec<MenuEntry> {
        let entry = MenuEntry::new(
            Menu::Run,
            msg!("scripts-run"),
            toggle_all_scripts(workspace),
        );
        let choose_editor = MenuEntry::new(
            Menu::Edit,
            msg!("editor-choose"),
            scripting::Command::AskForEditor,
        );
        let in_run_menu =
            |title, command: Command| MenuEntry::new(Menu::Run, title, command).rank(40);
        let has_other_scenes = workspace.has_other_scenes();
        let runs_scripts = workspace.run.runs_scripts();
        vec![
            in_run_menu(
                msg!("route-open-start"),
                scripting::Command::OpenStartScene.into(),
            )
            .enabled(workspace.project().is_some()),
            in_run_menu(msg!("route-come"), scripting::Command::ComeFromStart.into())
                .enabled(has_other_scenes),
            in_run_menu(
                msg!("input-save"),
                Request::Dialog(Dialog::SaveInput).into(),
            )
            .enabled(runs_scripts),
            in_run_menu(
                msg!("input-replay"),
                Request::Dialog(Dialog::ReplayInput).into(),
            )
            .enabled(runs_scripts),
            entry.checked(workspace.preferences.scripts),
            choose_editor.rank(80),
        ]
    }

    fn tick(&mut self, ctx: &egui::Context, cx: &mut Cx) {
        self.game_input.keys(ctx, cx);
        self.editor.show(ctx, cx);
    }
}

fn toggle_all_scripts(workspace: &Workspace) -> Command {
    workspace
        .preferences
        .changed(|preferences| preferences.scripts = !preferences.scripts)
}
