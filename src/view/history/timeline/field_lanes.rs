//! The lane of a script's field that the user watches.

use std::ops::Range;

use crate::{
    script::running::FieldValue,
    timeline::{FieldChange, FieldTrack},
    view::history::{ChangeLink, Naming, live_fields::at_playhead},
    workspace::{Workspace, history::WatchedField},
};

/// In one lane. More could not be told apart.
const MOST_STRETCHES: usize = 600;

pub struct FieldLane<'a> {
    /// The field, and its value at the playhead.
    pub title: String,
    /// With its node.
    pub tooltip: String,
    /// To the change that holds at the playhead.
    pub last_change: Option<ChangeLink>,
    pub stretches: Vec<ValueStretch<'a>>,
    /// The changes in view that a callback made.
    pub caused: Vec<&'a FieldChange>,
}

/// Frames in which the value stayed the same.
pub struct ValueStretch<'a> {
    pub frames: Range<u32>,
    pub value: &'a FieldValue,
    /// From 0 for false or the least in view, to 1 for true or the greatest. Words have none.
    pub level: Option<f32>,
}

impl<'a> FieldLane<'a> {
    pub fn of(workspace: &'a Workspace, field: &WatchedField, frames: &Range<u32>) -> Self {
        let history = workspace.run.history();
        let track = track_of(workspace, field);
        let now = match track {
            Some(track) if workspace.frame().find_component(field.script).is_some() => {
                at_playhead(workspace, track)
            }
            _ => None,
        };
        let title = match now {
            Some(change) => format!("{} = {}", field.name, change.value),
            None => tr!("live-absent", name = &field.name),
        };
        let owner = match history.newest().components.get(field.script) {
            Some(script) => Naming::of(workspace).node_name(script.node),
            None => tr!("window-gone"),
        };

        let changes = track.map_or(&[][..], |track| changes_in(track, frames));
        let is_marked =
            |change: &&FieldChange| change.frame >= frames.start && change.seen.cause().is_some();
        Self {
            title,
            tooltip: tr!("live-lane-tip", name = &field.name, node = owner),
            last_change: now.map(|change| ChangeLink::to(workspace, &field.file, change)),
            stretches: stretches(changes, frames.start..frames.end.min(history.end())),
            caused: changes
                .iter()
                .filter(is_marked)
                .take(MOST_STRETCHES)
                .collect(),
        }
    }
}

fn track_of<'a>(workspace: &'a Workspace, field: &WatchedField) -> Option<&'a FieldTrack> {
    let script = workspace
        .run
        .history()
        .fields()
        .scripts()
        .get(&field.script)?;
    if *script.file != field.file {
        return None;
    }
    script.fields.iter().find(|track| *track.name == field.name)
}

/// With the one before them, whose value still holds when they begin.
fn changes_in<'a>(track: &'a FieldTrack, frames: &Range<u32>) -> &'a [FieldChange] {
    let count_before = |frame: u32| track.changes.partition_point(|change| change.frame < frame);
    &track.changes[count_before(frames.start).saturating_sub(1)..count_before(frames.end)]
}

fn stretches(changes: &[FieldChange], frames: Range<u32>) -> Vec<ValueStretch<'_>> {
    let mut least = f64::INFINITY;
    let mut greatest = f64::NEG_INFINITY;
    for change in changes {
        if let FieldValue::Number(number) = change.value
            && number.is_finite()
        {
            least = least.min(number);
            greatest = greatest.max(number);
        }
    }
    let level_of = |value: &FieldValue| match *value {
        FieldValue::Flag(flag) => Some(f32::from(flag)),
        FieldValue::Number(number) if number.is_finite() && least < greatest => {
            Some(((number - least) / (greatest - least)) as f32)
        }
        FieldValue::Number(_) | FieldValue::Words(_) => None,
    };

    let shortest = (frames.len() / MOST_STRETCHES).max(1);
    let mut stretches: Vec<ValueStretch> = Vec::new();
    for change in changes {
        let mut start = change.frame.max(frames.start);
        // One that is too short to see gives its place to the next.
        if let Some(last) = stretches.last_mut() {
            last.frames.end = start;
            if last.frames.len() < shortest {
                start = last.frames.start;
                stretches.pop();
            }
        }
        stretches.push(ValueStretch {
            frames: start..frames.end.max(start),
            value: &change.value,
            level: level_of(&change.value),
        });
    }
    stretches
}
