//! The timeline, callbacks, breakpoints and what-ifs, and saving a run to share it.

mod export;
mod plot;
mod sharing;
#[cfg(test)]
mod tests;

use std::path::PathBuf;

use super::{Event, Panel, Request, Run, Topic, Workspace};
pub use crate::recording::WatchedField;
use crate::{geometry::Aabb, timeline::Breakpoint};
use export::ExportJob;
pub use plot::Plot;
pub use sharing::{OpenRecording, RecordingDraft};

#[derive(Default)]
pub struct State {
    pub plot: Plot,
    /// The fields that have lanes, in the order of choosing.
    pub watched: Vec<WatchedField>,
    /// None unless what is open is a stored recording.
    pub recording: Option<OpenRecording>,
    /// How far the user has got with saving the run.
    pub saving: Option<Saving>,
    /// A command to save the run, which waits until that is there.
    pub(super) awaited: Option<Command>,
}

pub enum Saving {
    /// They are shown what a recording would hold.
    Choosing(Box<RecordingDraft>),
    /// They are asked for the file's name.
    Naming(Export),
    Writing(Box<ExportJob>),
}

pub enum Export {
    Recording(Box<RecordingDraft>),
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
    /// Gives a field a lane in the timeline, or takes it away.
    Watch(WatchedField, bool),

    BeginRecording,
    /// The window's answer to [`super::Request::DescribeView`].
    Viewing(Aabb, Topic),
    IncludeCode(bool),
    IncludeArt(bool),
    /// The recording's contents are as they should be.
    AcceptContents,
    BeginLog,
    SaveTo(PathBuf),
    CancelSaving,
    /// Opens a recording's scene as a new one, which can be edited.
    EditCopyOfScene,
}

impl State {
    pub fn is_busy(&self) -> bool {
        self.plot.is_busy() || matches!(self.saving, Some(Saving::Writing(_)))
    }

    fn draft(&mut self) -> Option<&mut RecordingDraft> {
        match &mut self.saving {
            Some(Saving::Choosing(draft)) => Some(draft),
            _ => None,
        }
    }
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
            workspace.run.breakpoints.all = all;
            workspace.run.breakpoints.reached = None;
        }
        Command::Compare => workspace.rerun(Run::compare),
        Command::StopComparing => workspace.run.stop_comparing(),
        Command::Plot(is_on) => workspace.history.plot.is_on = is_on,

        Command::Watch(field, is_on) => {
            workspace.history.watched.retain(|known| *known != field);
            if is_on {
                workspace.history.watched.push(field);
                workspace.request(Request::Panel(Panel::Timeline));
            }
        }
        Command::BeginRecording | Command::BeginLog if !workspace.run.is_settled() => {
            workspace.run.play(false);
            workspace.run.go_on_with_coming();
            workspace.history.awaited = Some(command);
            workspace.toast(msg!("rerun-then-save"));
        }
        Command::BeginRecording => workspace.begin_recording(),
        Command::Viewing(area, topic) => {
            if let Some(draft) = workspace.history.draft() {
                draft.set_view(area, topic);
            }
        }
        Command::IncludeCode(is_included) => {
            if let Some(draft) = workspace.history.draft() {
                draft.includes_code = is_included;
            }
        }
        Command::IncludeArt(is_included) => {
            if let Some(draft) = workspace.history.draft() {
                draft.includes_art = is_included;
            }
        }
        Command::AcceptContents => {
            if let Some(Saving::Choosing(draft)) = workspace.history.saving.take() {
                workspace.history.saving = Some(Saving::Naming(Export::Recording(draft)));
            }
        }
        Command::BeginLog => {
            workspace.run.play(false);
            workspace.history.saving = Some(Saving::Naming(Export::Log));
        }
        Command::SaveTo(path) => workspace.begin_export(path),
        Command::CancelSaving => workspace.history.saving = None,
        Command::EditCopyOfScene => workspace.edit_copy_of_scene(),
    }
}

pub(super) fn hear(workspace: &mut Workspace, event: Event) {
    match event {
        Event::Tick(_) => {
            let node = workspace.selected_nodes().last().copied();
            workspace.history.plot.work(&workspace.run, node);
            workspace.continue_export();
            if workspace.run.is_settled()
                && let Some(command) = workspace.history.awaited.take()
            {
                workspace.apply(command.into());
            }
        }
        Event::Opened => {
            workspace.history.plot.forget();
            workspace.history.watched.clear();
            workspace.history.awaited = None;
            workspace.abandon_saving();
        }
        // Files that change on disk can start the run again at any time.
        Event::Restarted => workspace.abandon_saving(),
        Event::Edited => {}
    }
}
