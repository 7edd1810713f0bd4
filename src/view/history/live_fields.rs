//! A node's scripts, with what their fields hold at the playhead.

use super::show_handler;
use crate::{
    frame::{ComponentId, NodeId},
    scene::Component,
    script::running::FieldValue,
    timeline::{FieldChange, FieldTrack},
    view::short_name,
    workspace::{
        Command, Workspace,
        history::{self, WatchedField},
    },
};

pub struct LiveScript {
    pub title: String,
    pub fields: Vec<LiveField>,
    /// Fields that point at an asset, a node or a component, and have kept to it. A real script has
    /// many, which would bury its state.
    pub references: Vec<LiveField>,
}

pub struct LiveField {
    pub field: WatchedField,
    pub value: String,
    pub is_watched: bool,
    /// None while it has the value that it began with.
    pub last_change: Option<ChangeLink>,
}

/// The way to the moment at which a field changed.
pub struct ChangeLink {
    pub title: String,
    pub tooltip: String,
    pub commands: Vec<Command>,
}

impl ChangeLink {
    /// `file` is that of the field's script.
    pub fn to(workspace: &Workspace, file: &str, change: &FieldChange) -> Self {
        let frame = change.frame;
        let value = change.value.to_string();
        let callback = change.seen.cause();
        let mut commands = vec![history::Command::Visit(frame, callback).into()];
        let log = workspace.run.history().callbacks();
        let mut entries = log.indices_in(frame).filter_map(|index| log.get(index));
        if let Some(logged) = entries.find(|logged| Some(logged.number) == callback) {
            commands.extend(show_handler(&logged.story, Some(file)));
        }
        match callback {
            Some(number) => Self {
                title: tr!("live-in-callback", frame = frame),
                tooltip: tr!(
                    "live-in-callback-tip",
                    frame = frame,
                    number = number,
                    value = value
                ),
                commands,
            },
            None => Self {
                title: tr!("live-in-frame", frame = frame),
                tooltip: tr!("live-in-frame-tip", frame = frame, value = value),
                commands,
            },
        }
    }
}

/// The change that holds at the playhead, which may be stopped inside its frame.
pub(super) fn at_playhead<'a>(
    workspace: &Workspace,
    track: &'a FieldTrack,
) -> Option<&'a FieldChange> {
    let run = &workspace.run;
    track.at(run.whole_frame().number(), run.callback())
}

/// Those of its scripts whose values are known.
pub fn live_scripts(workspace: &Workspace, node: NodeId) -> Vec<LiveScript> {
    let components = workspace.frame().node(node).components.iter();
    components
        .filter_map(|&id| live_script(workspace, id))
        .collect()
}

fn live_script(workspace: &Workspace, id: ComponentId) -> Option<LiveScript> {
    let Component::Script(script) = &*workspace.frame().component(id).data else {
        return None;
    };
    let mut fields = Vec::new();
    let mut references = Vec::new();
    let mut tracks = Vec::from_iter(&workspace.run.history().fields().scripts().get(&id)?.fields);
    // What callbacks change is what a designer comes for, and a real script has dozens of fields.
    tracks.sort_by_cached_key(|track| {
        !track
            .changes
            .iter()
            .any(|change| change.seen.cause().is_some())
    });
    for track in tracks {
        let Some(change) = at_playhead(workspace, track) else {
            continue;
        };
        let field = WatchedField {
            script: id,
            file: script.file.clone(),
            name: track.name.to_string(),
        };
        let mut last_change = None;
        if track.changes.first() != Some(change) || change.seen.cause().is_some() {
            last_change = Some(ChangeLink::to(workspace, &script.file, change));
        }
        let list = if is_steady_reference(track) {
            &mut references
        } else {
            &mut fields
        };
        list.push(LiveField {
            is_watched: workspace.history.watched.contains(&field),
            field,
            value: change.value.to_string(),
            last_change,
        });
    }
    if fields.is_empty() && references.is_empty() {
        return None;
    }
    let frame = workspace.run.whole_frame().number();
    let title = tr!(
        "live-title",
        script = short_name(&script.file),
        frame = frame
    );
    Some(LiveScript {
        title,
        fields,
        references,
    })
}

/// Over the whole run, so that a row keeps its place as the playhead moves. It may have begun as
/// null, and been filled in by `start`.
fn is_steady_reference(track: &FieldTrack) -> bool {
    let is_reference = |change: &FieldChange| {
        let is_object =
            matches!(&change.value, FieldValue::Words(words) if !words.starts_with('"'));
        is_object && change.seen.cause().is_none()
    };
    track.changes.len() <= 2 && track.changes.iter().all(is_reference)
}
