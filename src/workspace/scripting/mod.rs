//! The project's scripts: their source, their switches, their input, and the user's editor.

mod editor;
mod known_editors;
mod launching;
#[cfg(test)]
mod tests;
mod way_in;

use std::path::PathBuf;

pub use editor::Editor;
pub use launching::EditorQuestion;
pub use way_in::{RouteSearch, WayIn};

use super::{Event, Panel, Request, Run, Workspace};
use crate::script::running::{Input, Options};

#[derive(Default)]
pub struct State {
    pub options: Options,
    /// Where the Source panel was last sent to.
    pub shown: Option<ShownLine>,
    /// Counts those requests, so that the panel scrolls once for each.
    pub visits: u64,
    pub editor_question: Option<EditorQuestion>,
    pub way_in: Option<WayIn>,
    /// From the game's start to the open scene.
    pub route: RouteSearch,
    /// It waits for its first scene to open.
    way_to_come: Option<WayIn>,
    launched: Vec<launching::Launched>,
}

#[derive(Debug, PartialEq)]
pub struct ShownLine {
    /// Relative to the project.
    pub file: String,
    pub line: u32,
}

#[derive(Clone, Debug)]
pub enum Command {
    /// Turns the script in this file on or off, and runs the scene again.
    Switch(String, bool),
    /// Runs again beside the old run, with this text in the place of that file. Nothing is written.
    Try(String, String),
    StopTrying,
    /// Sends the Source panel to a file and a line.
    Show(String, u32),
    /// Opens a file of the project at a line, in the user's code editor.
    OpenInEditor(String, u32),
    AskForEditor,
    /// Answers that question. None is whichever editor is found.
    SetEditor(Option<String>),
    KeepEditor,
    Input(Input),
    OpenStartScene,
    /// Starts where the game does, and plays from there to the open scene.
    ComeFromStart,
    SaveInput(PathBuf),
    ReplayInput(PathBuf),
    /// Starts again with no input.
    ForgetWayIn,
}

pub(super) fn apply(workspace: &mut Workspace, command: Command) {
    match command {
        Command::Switch(file, is_on) => {
            let switched_off = &mut workspace.scripting.options.switched_off;
            if is_on {
                switched_off.remove(&file);
            } else {
                switched_off.insert(file);
            }
            workspace.rerun(Run::run_again);
        }
        Command::Try(file, text) => {
            workspace.scripting.options.tried.insert(file, text);
            workspace.rerun(Run::run_again);
            if workspace.run.is_comparing() {
                workspace.request(Request::Panel(Panel::WhatIf));
            }
        }
        Command::StopTrying => {
            workspace.scripting.options.tried.clear();
            workspace.rerun(Run::run_again);
            workspace.run.stop_comparing();
        }
        Command::Show(file, line) => {
            workspace.scripting.shown = Some(ShownLine { file, line });
            workspace.scripting.visits += 1;
            workspace.request(Request::Panel(Panel::Source));
        }
        Command::OpenInEditor(file, line) => workspace.open_in_editor(ShownLine { file, line }),
        Command::AskForEditor => workspace.ask_for_editor(None, None),
        Command::SetEditor(setting) => workspace.set_editor(setting),
        Command::KeepEditor => workspace.scripting.editor_question = None,
        Command::OpenStartScene => workspace.open_start_scene(),
        Command::ComeFromStart => workspace.come_from_start(),
        Command::SaveInput(path) => workspace.save_input(&path),
        Command::ReplayInput(path) => workspace.replay_input(&path),
        Command::ForgetWayIn => {
            workspace.scripting.way_in = None;
            workspace.restart();
        }
        Command::Input(input) => {
            if workspace.run.runs_scripts() {
                workspace.run.feed(input);
            }
        }
    }
}

pub(super) fn hear(workspace: &mut Workspace, event: Event) {
    workspace.report_failed_editors();
    // The script stays on show when another scene of the same project is opened.
    if event == Event::Opened && !project_has_shown_file(workspace) {
        workspace.scripting.shown = None;
    }
    match event {
        Event::Opened => workspace.take_way_to_come(),
        Event::Tick(_) => workspace.follow_route_search(),
        Event::Edited | Event::Restarted => {}
    }
}

fn project_has_shown_file(workspace: &Workspace) -> bool {
    match (workspace.project(), &workspace.scripting.shown) {
        (Some(project), Some(shown)) => project.scripts().contains(&shown.file),
        _ => false,
    }
}
