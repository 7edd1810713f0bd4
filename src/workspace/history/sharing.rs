//! What a recording carries beside its frames, so that whoever opens it sees what its sender saw.

use std::{collections::BTreeSet, sync::Arc};

use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;

use super::Saving;
use crate::{
    attach,
    capture::Capture,
    diagnose::findings::Finding,
    geometry::Aabb,
    recording::{Attachments, Mentions, Recording, SavedView, Selected},
    scene::Scene,
    workspace::{
        Aim, Item, Overlay, Preferences, Request, Source, Topic, Workspace, opening::Loaded,
        scripting::ShownLine,
    },
};

/// A recording that is about to be saved, without its frames.
pub struct RecordingDraft {
    scene: Scene,
    findings: Vec<Finding>,
    view: SavedView,
    /// All that could go into it.
    pub attachments: Attachments,
    pub includes_code: bool,
    pub includes_art: bool,
    /// The first frame that it will have. Above 0 it has no inputs, and can't be resumed.
    pub start: u32,
    /// The run has the pictures of an attached game, which no recording keeps.
    pub loses_pictures: bool,
}

impl RecordingDraft {
    pub(super) fn set_view(&mut self, area: Aabb, topic: Topic) {
        self.view.area = Some([area.min, area.max]);
        self.view.workspace = name_of(topic);
    }

    pub(super) fn into_recording(self, capture: Arc<Capture>) -> Recording {
        let mut attachments = self.attachments;
        let mut view = self.view;
        if !self.includes_code {
            attachments = attachments.without_code();
            view.watched.clear();
        }
        if !self.includes_art {
            attachments = attachments.without_art();
        }
        Recording {
            scene: self.scene,
            capture,
            findings: self.findings,
            view: Some(view),
            attachments,
        }
    }
}

/// The stored recording that is open. It stays so after the user has resumed from it.
pub struct OpenRecording {
    pub findings: Vec<Finding>,
    pub attachments: Attachments,
    /// The user's own, while the sender's are on show.
    own_overlays: BTreeSet<Overlay>,
}

/// The name that it has in the settings, which are a saved format too.
fn name_of(value: impl Serialize) -> String {
    match serde_json::to_value(value) {
        Ok(Value::String(name)) => name,
        _ => String::new(),
    }
}

fn named<T: DeserializeOwned>(name: &str) -> Option<T> {
    serde_json::from_value(name.into()).ok()
}

// Saving.
impl Workspace {
    pub(super) fn begin_recording(&mut self) {
        self.run.play(false);
        self.finish_findings();
        let findings = self.findings.all.clone();
        let scene = match self.run.attached() {
            Some(_) => self.run.history().newest().empty_scene(),
            None => Scene::clone(self.run.session.scene()),
        };
        let draft = RecordingDraft {
            scene: Scene {
                probes: self.scene().probes.clone(),
                ..scene
            },
            view: self.view_to_save(),
            attachments: self.attachments_for(&findings),
            findings,
            includes_code: true,
            includes_art: true,
            start: self.run.history().start(),
            loses_pictures: self.run.attached().is_some(),
        };
        self.history.saving = Some(Saving::Choosing(Box::new(draft)));
        self.request(Request::DescribeView);
    }

    /// The area and the workspace are still to come from the window.
    fn view_to_save(&self) -> SavedView {
        let mut selection = Vec::new();
        for item in &self.selection {
            match item {
                Item::Node(node) => selection.push(Selected::Node(*node)),
                Item::Collider(collider) => selection.push(Selected::Collider(*collider)),
                Item::Group(group) => selection.push(Selected::Group(*group)),
                Item::Probe(index) => selection.push(Selected::Probe(*index)),
                // Kinds and prefabs belong to the project. A kind's colliders are in the frame.
                Item::Kind(kind) => selection.extend(
                    self.colliders_of_kind(kind)
                        .into_iter()
                        .map(Selected::Collider),
                ),
                Item::Prefab(_) => {}
            }
        }
        SavedView {
            frame: self.run.playhead(),
            callback: self.run.callback(),
            overlays: self.preferences.overlays.iter().map(name_of).collect(),
            selection,
            source_line: self
                .scripting
                .shown
                .as_ref()
                .map(|shown| (shown.file.clone(), shown.line)),
            watched: self.history.watched.clone(),
            ..SavedView::default()
        }
    }

    fn attachments_for(&self, findings: &[Finding]) -> Attachments {
        if let Some(recording) = &self.history.recording {
            let mut attachments = recording.attachments.clone();
            // Frames that were run on from a recording had no scripts.
            if let Some(last_stored) = self.run.resumed_at() {
                attachments.fields = Arc::new(attachments.fields.part(|_| true, last_stored));
            }
            return attachments;
        }
        if let Some(attached) = self.run.attached() {
            let project = self.project().map(Arc::as_ref);
            return attach::attachments(project, &attached.attachment.status(), findings);
        }
        let Some(project) = self.project() else {
            return Attachments::default();
        };
        let mut mentions = Mentions::default();
        mentions.note_nodes(&self.run.session.scene().nodes);
        mentions.note_inputs(self.run.session.tape());
        mentions.note_findings(findings);
        if let Some(shown) = &self.scripting.shown {
            mentions.note_script(&shown.file);
        }
        for field in &self.history.watched {
            mentions.note_script(&field.file);
        }
        // The code that goes with a run is the code that ran.
        let project = project.with_texts(&self.scripting.options.tried);
        Attachments::from_project(&project, mentions, self.run.history().fields())
    }
}

// Opening.
impl Workspace {
    /// The preferences to keep for the next launch. A recording's overlays are only on loan.
    pub fn own_preferences(&self) -> Preferences {
        let mut preferences = self.preferences.clone();
        if let Some(recording) = &self.history.recording {
            preferences.overlays = recording.own_overlays.clone();
        }
        preferences
    }

    pub(in crate::workspace) fn close_recording(&mut self) {
        self.preferences = self.own_preferences();
        self.history.recording = None;
    }

    /// Its frames must be on show already.
    pub(in crate::workspace) fn take_on_recording(&mut self, recording: &Recording) {
        self.history.recording = Some(OpenRecording {
            findings: recording.findings.clone(),
            attachments: recording.attachments.clone(),
            own_overlays: self.preferences.overlays.clone(),
        });
    }

    pub(in crate::workspace) fn restore_view(&mut self, recording: &Recording) {
        let Some(view) = &recording.view else {
            // Nobody chose a frame, so it opens where something first went wrong.
            let first_finding = recording
                .findings
                .iter()
                .filter_map(|finding| finding.frame)
                .min();
            self.run
                .seek(first_finding.unwrap_or(recording.capture.end()));
            return;
        };
        self.run.seek(view.frame);
        self.run.stop_at_callback(view.callback);
        self.preferences.overlays = view
            .overlays
            .iter()
            .filter_map(|name| named(name))
            .collect();
        self.selection = view
            .selection
            .iter()
            .filter_map(|selected| self.item_of(*selected))
            .collect();
        self.scripting.shown = view
            .source_line
            .clone()
            .map(|(file, line)| ShownLine { file, line });
        self.scripting.visits += 1;
        self.history.watched.clone_from(&view.watched);
        if let Some(topic) = named(&view.workspace) {
            self.request(Request::Topic(topic));
        }
        if let Some([min, max]) = view.area {
            self.request(Request::Camera(Aim::Area(Aabb { min, max })));
        }
    }

    /// None if the recording has no such thing.
    fn item_of(&self, selected: Selected) -> Option<Item> {
        let newest = self.run.history().newest();
        match selected {
            Selected::Node(node) if node < newest.next_node() => Some(Item::Node(node)),
            Selected::Collider(id) if newest.collider(id).is_some() => Some(Item::Collider(id)),
            Selected::Probe(index) if index < self.scene().probes.len() => Some(Item::Probe(index)),
            Selected::Group(group) => Some(Item::Group(group)),
            Selected::Node(_) | Selected::Collider(_) | Selected::Probe(_) => None,
        }
    }

    pub(super) fn edit_copy_of_scene(&mut self) {
        let scene = Scene {
            origin: None,
            ..self.scene().clone()
        };
        self.adopt(Source::Untitled, Loaded::without_project(scene));
        self.toast(msg!("recording-copy-has-no-code"));
    }
}
