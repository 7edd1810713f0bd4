//! An attached run as an ordinary recording.

use std::{collections::BTreeMap, sync::Arc};

use super::Status;
use crate::{
    capture::CaptureWriter,
    creator::Project,
    diagnose::findings::{
        Finding, Library, RunWatcher, Scope, combine, sort_gravest_first, survey,
    },
    frame::{Action, Frame, LogEntry},
    message::Message,
    recording::{self, Attachments, Mentions, Recording},
    scene::Scene,
    simulation::{Simulation, Watch},
    timeline::FieldHistory,
};

/// For a run with no window.
pub struct Recorder {
    project: Option<Arc<Project>>,
    writer: CaptureWriter,
    watcher: RunWatcher,
    /// With no nodes, and the rules, settings and matrix of the newest frame.
    scene: Option<Scene>,
    /// Each scene that was launched, with the first frame that did it, by its file.
    launched: BTreeMap<String, (u32, Arc<Scene>)>,
}

impl Recorder {
    pub fn new(project: Option<Arc<Project>>) -> Self {
        Self {
            project,
            writer: CaptureWriter::new(false),
            watcher: RunWatcher::default(),
            scene: None,
            launched: BTreeMap::new(),
        }
    }

    pub fn has_frames(&self) -> bool {
        self.scene.is_some()
    }

    /// An error says that there is no room for more. What it has can still be saved.
    pub fn push(&mut self, frame: &Frame) -> Result<(), Message> {
        self.writer.push(frame, &[]);
        self.watcher.observe(frame);
        self.scene = Some(frame.empty_scene());
        for entry in frame.log() {
            if let LogEntry::Action(entry) = entry
                && let Action::LoadScene { scene, .. } = &entry.action
            {
                let first = self.launched.entry(scene.file().to_owned());
                first.or_insert((frame.number(), scene.clone()));
            }
        }
        recording::check_room(&self.writer)
    }

    pub fn finish(mut self, status: &Status) -> Recording {
        let findings = self.findings();
        let scene = self.scene.unwrap_or_else(|| {
            // A capture must have a frame.
            let empty = Scene::default();
            self.writer
                .push(Simulation::of(&empty, Watch::default()).frame(), &[]);
            empty
        });
        Recording {
            scene,
            capture: Arc::new(self.writer.finish()),
            attachments: attachments(self.project.as_deref(), status, &findings),
            findings,
            view: None,
        }
    }

    /// Those of the run, and with a project those of the source of each scene that was launched.
    fn findings(&self) -> Vec<Finding> {
        let library = Library::of(self.project.clone());
        let mut seen_in_source = Vec::new();
        let mut surveyed = Vec::new();
        for (frame, scene) in self.launched.values() {
            if scene.nodes.is_empty() {
                continue;
            }
            for finding in survey(Scope::Scene(scene), &library) {
                // Scenes share scripts and prefabs.
                if !seen_in_source.contains(&finding) {
                    seen_in_source.push(finding.clone());
                    // The frame is how a recording tells which scene a finding is of.
                    surveyed.push(Finding {
                        frame: Some(*frame),
                        ..finding
                    });
                }
            }
        }
        let mut findings = combine(&surveyed, self.watcher.findings(), &library);
        findings.retain(|finding| !finding.is_about_tutorial());
        sort_gravest_first(&mut findings);
        findings
    }
}

/// The scripts that the run's places and its findings name: from their source maps, or else from the
/// project. The game's pictures are not kept.
pub fn attachments(
    project: Option<&Project>,
    status: &Status,
    findings: &[Finding],
) -> Attachments {
    let mut attachments = Attachments::default();
    if let Some(project) = project {
        let mut mentions = Mentions::default();
        mentions.note_findings(findings);
        attachments = Attachments::from_project(project, mentions, &FieldHistory::default());
    }
    attachments.code.extend(BTreeMap::clone(&status.code));
    attachments
}
