//! Where the buttons of the Callbacks panel lead, and what it says when it lists nothing.

use super::Filter;
use crate::{
    frame::Frame,
    timeline::Lane,
    workspace::{Command, Workspace, history},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Backwards,
    Forwards,
}

/// To the next or the previous callback in the list, or else to the next or the previous frame.
pub fn go_to_callback(workspace: &Workspace, filter: &Filter, direction: Direction) -> Command {
    let run = &workspace.run;
    if let Some(number) = nearest_callback(run.whole_frame(), filter, run.callback(), direction) {
        return history::Command::StopAt(Some(number)).into();
    }
    match direction {
        Direction::Forwards => Command::Step,
        // Going back from the first callback shows the same frame whole.
        Direction::Backwards if run.callback().is_some() => Command::Seek(run.playhead()),
        Direction::Backwards => Command::Seek(run.playhead().saturating_sub(1)),
    }
}

/// A frame that is not stopped at any callback counts as being before its first.
fn nearest_callback(
    frame: &Frame,
    filter: &Filter,
    stop: Option<u32>,
    direction: Direction,
) -> Option<u32> {
    let mut listed = frame
        .callbacks()
        .filter(|entry| filter.lists(frame, entry))
        .map(|entry| entry.number);
    match (direction, stop) {
        (Direction::Forwards, None) => listed.next(),
        (Direction::Forwards, Some(stop)) => listed.find(|&number| number > stop),
        (Direction::Backwards, None) => None,
        (Direction::Backwards, Some(stop)) => listed.take_while(|&number| number < stop).last(),
    }
}

/// To the nearest frame after or before this one in which a touch begins or ends.
pub fn go_to_touch(workspace: &Workspace, filter: &Filter, direction: Direction) -> Command {
    let run = &workspace.run;
    let playhead = run.playhead();
    let lanes = &run.history().lanes().all;
    let begins_and_ends = lanes
        .iter()
        .filter(|lane| may_be_listed(lane, filter, run.whole_frame()))
        .flat_map(|lane| &lane.spans)
        .flat_map(|span| [Some(span.begin), span.end()])
        .flatten();
    let nearest = match direction {
        Direction::Forwards => begins_and_ends.filter(|&frame| frame > playhead).min(),
        Direction::Backwards => begins_and_ends.filter(|&frame| frame < playhead).max(),
    };
    match nearest {
        Some(frame) => Command::Seek(frame),
        None => Command::Toast(msg!("callback-no-more")),
    }
}

fn may_be_listed(lane: &Lane, filter: &Filter, frame: &Frame) -> bool {
    if !lane.is_heard && !filter.silent {
        return false;
    }
    // This frame can't tell whose a collider is that is made only later, so such a pair counts.
    let is_made_later = lane
        .colliders
        .iter()
        .any(|&id| id >= frame.next_component());
    is_made_later || filter.subject.covers(frame, lane.colliders)
}

pub fn empty_list_hint(frame: &Frame, filter: &Filter) -> String {
    let unheard = frame
        .callbacks()
        .filter(|entry| entry.audience.is_err())
        .count();
    if unheard > 0 && !filter.silent {
        tr!("callback-unheard", count = unheard)
    } else {
        tr!("callback-none")
    }
}
