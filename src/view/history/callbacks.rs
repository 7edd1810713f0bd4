//! Where the arrows of the Callbacks panel lead. They keep to what its filter lists.

use super::RunningLog;
use crate::{
    rules::Callback,
    timeline::{HandlerName, LoggedCallback, Story},
    workspace::{Command, Workspace, history, scripting},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Backwards,
    Forwards,
}

impl RunningLog {
    /// To the next or the previous callback, in this frame or else in another.
    pub fn go_to_callback(&self, workspace: &Workspace, direction: Direction) -> Command {
        let run = &workspace.run;
        let listed = self.listed_now();
        let mut numbers = listed.iter().map(|entry| entry.number);
        // A frame that is not stopped at any callback counts as being before its first.
        let nearest = match (direction, run.callback()) {
            (Direction::Forwards, stop) => numbers.find(|&number| Some(number) > stop),
            (Direction::Backwards, stop) => numbers.rfind(|&number| Some(number) < stop),
        };
        if nearest.is_some() {
            return history::Command::StopAt(nearest).into();
        }

        // The log has only the first of a run of solves, so those are followed a frame at a time.
        let is_solving = listed.iter().any(|entry| !is_begin_or_end(entry.callback));
        if !is_solving && let Some(logged) = self.nearest(workspace, direction, |_| true) {
            return history::Command::Visit(logged.frame, Some(logged.number)).into();
        }
        match direction {
            Direction::Forwards => Command::Step,
            // Going back from the first callback shows the same frame whole.
            Direction::Backwards if run.callback().is_some() => Command::Seek(run.playhead()),
            Direction::Backwards => Command::Seek(run.playhead().saturating_sub(1)),
        }
    }

    /// To the nearest frame after or before this one in which a touch begins or ends.
    pub fn go_to_touch(&self, workspace: &Workspace, direction: Direction) -> Command {
        match self.nearest(workspace, direction, is_begin_or_end) {
            Some(logged) => Command::Seek(logged.frame),
            None => Command::Toast(msg!("callback-no-more")),
        }
    }

    /// Of the entries that are listed and not of the playhead's frame.
    fn nearest<'a>(
        &self,
        workspace: &'a Workspace,
        direction: Direction,
        is_wanted: fn(Callback) -> bool,
    ) -> Option<&'a LoggedCallback> {
        let log = workspace.run.history().callbacks();
        let here = self.listing.places_in(log, workspace.run.playhead());
        let wanted = |place: usize| {
            let logged = self.listing.get(log, place)?;
            is_wanted(logged.story.callback).then_some(logged)
        };
        match direction {
            Direction::Forwards => (here.end..self.listing.len()).find_map(wanted),
            Direction::Backwards => (0..here.start).rev().find_map(wanted),
        }
    }
}

fn is_begin_or_end(callback: Callback) -> bool {
    matches!(callback, Callback::Begin | Callback::End)
}

/// Opens the source of a handler that ran: one of this file if there is one, or else the first.
pub fn show_handler(story: &Story, file: Option<&str>) -> Option<Command> {
    let mut places = Vec::new();
    for hearing in &story.hearings {
        if let HandlerName::Script {
            place: Some(place), ..
        } = &hearing.handler
        {
            places.push(place);
        }
    }
    let of_file = places.iter().find(|place| Some(&*place.file) == file);
    let place = of_file.or(places.first())?;
    Some(scripting::Command::Show(place.file.to_string(), place.line).into())
}
