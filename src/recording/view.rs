//! What the sender of a recording was looking at. It is a saved format.

use serde::{Deserialize, Serialize};

use crate::{
    frame::{ComponentId, NodeId},
    geometry::Vec2,
    rules::Group,
};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SavedView {
    pub frame: u32,
    /// The number of the callback that the frame was stopped at.
    pub callback: Option<u32>,
    /// Two corners of the part of the world that was on show, in pixels. An area is kept rather
    /// than a zoom, so that a window of another size shows the same things.
    pub area: Option<[Vec2; 2]>,
    /// The workspace and the overlays, by name. A name that a release doesn't know is passed over.
    pub workspace: String,
    pub overlays: Vec<String>,
    pub selection: Vec<Selected>,
    /// The file and the line in the Source panel.
    pub source_line: Option<(String, u32)>,
    #[serde(default)]
    pub watched: Vec<WatchedField>,
}

/// A script's field that has a lane in the timeline.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WatchedField {
    pub script: ComponentId,
    /// The script's. After a change to the scene, its id may be another's.
    pub file: String,
    pub name: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Selected {
    Node(NodeId),
    Collider(ComponentId),
    Group(Group),
    Probe(usize),
}
