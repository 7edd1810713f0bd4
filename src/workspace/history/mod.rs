//! The timeline, callbacks, breakpoints and what-ifs.

mod plot;

use std::path::PathBuf;

pub use plot::Plot;

use super::{Dialog, Event, Request, Workspace};
use crate::{
    scene,
    timeline::{Breakpoint, file},
};

#[derive(Default)]
pub struct State {
    pub plot: Plot,
    /// What the window is to ask a file's name for.
    pub asking: Option<Export>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Export {
    Recording,
    Log,
}

#[derive(Clone, Debug)]
pub enum Command {
    /// Shows the frame as it was just after the callback of this number, or else whole.
    StopAt(Option<u32>),
    /// Goes to a frame and stops there at a callback.
    Visit(u32, Option<u32>),
    ResumeHere,
    SetBreakpoints(Vec<(Breakpoint, bool)>),
    Compare,
    StopComparing,
    /// Whether the selection's speed and impulses are worked out.
    Plot(bool),
    AskWhere(Export),
    Asked,
    Save(PathBuf),
}

pub(super) fn apply(workspace: &mut Workspace, command: Command) {
    match command {
        Command::StopAt(callback) => workspace.run.stop_at_callback(callback),
        Command::Visit(frame, callback) => {
            workspace.run.seek(frame);
            workspace.run.stop_at_callback(callback);
        }
        Command::ResumeHere => {
            workspace.run.resume_here();
            workspace.run.play(true);
        }
        Command::SetBreakpoints(all) => {
            (
                workspace.run.breakpoints.all,
                workspace.run.breakpoints.reached,
            ) = (all, None)
        }
        Command::Compare => workspace.rerun(super::Run::compare),
        Command::StopComparing => workspace.run.old = None,
        Command::Plot(is_on) => workspace.history.plot.is_on = is_on,
        Command::AskWhere(export) => {
            workspace.history.asking = Some(export);
            workspace.run.play(false);
        }
        Command::Asked => workspace.history.asking = None,
        Command::Save(path) => save(workspace, path),
    }
}

/// Only `.lens` files are written, which keeps us off every other file.
fn save(workspace: &mut Workspace, mut path: PathBuf) {
    let name = |path: &PathBuf| path.display().to_string();
    let is_renamed = !file::is_recording(&path);
    if is_renamed {
        path.as_mut_os_string()
            .push(format!(".{}", file::EXTENSION));
    }
    let text = match is_renamed && path.exists() {
        true => Err(msg!("recording-name-taken", file = name(&path))),
        false => file::write(&workspace.run.session, &workspace.scene().probes),
    };
    match text.and_then(|text| scene::write_atomically(&path, text)) {
        Ok(()) => workspace.toast(msg!("editing-saved", file = name(&path))),
        Err(why) => workspace.request(Request::Dialog(Dialog::Failure(why))),
    }
}

pub(super) fn hear(workspace: &mut Workspace, event: Event) {
    match event {
        Event::Tick(_) => {
            let node = workspace.selected_nodes().last().copied();
            workspace.history.plot.work(&workspace.run, node);
        }
        Event::Opened => workspace.history.plot.forget(),
        Event::Edited | Event::Restarted => {}
    }
}
