//! The project's scripts: their source, their switches and their input.

use super::{Event, Panel, Request, Run, Workspace};
use crate::script::running::{Input, Options};

#[derive(Default)]
pub struct State {
    pub options: Options,
    /// The file and the line that the source panel was last sent to.
    pub shown: Option<(String, u32)>,
    /// Counts those requests, so that the panel scrolls once for each.
    pub visits: u64,
}

#[derive(Clone, Debug)]
pub enum Command {
    Switch(String, bool),
    Show(String, u32),
    Input(Input),
}

pub(super) fn apply(workspace: &mut Workspace, command: Command) {
    match command {
        Command::Switch(file, is_on) => {
            let switched_off = &mut workspace.scripting.options.switched_off;
            _ = if is_on {
                switched_off.remove(&file)
            } else {
                switched_off.insert(file)
            };
            workspace.rerun(Run::run_again);
        }
        Command::Show(file, line) => {
            workspace.scripting.shown = Some((file, line));
            workspace.scripting.visits += 1;
            workspace.request(Request::Panel(Panel::Source));
        }
        Command::Input(input) if workspace.run.runs_scripts() => workspace.run.feed(input),
        Command::Input(_) => {}
    }
}

pub(super) fn hear(workspace: &mut Workspace, event: Event) {
    let is_there = |(file, _): &(String, u32)| {
        workspace
            .project()
            .is_some_and(|project| project.scripts().contains(file))
    };
    if event == Event::Opened && !workspace.scripting.shown.as_ref().is_some_and(is_there) {
        workspace.scripting.shown = None;
    }
}
