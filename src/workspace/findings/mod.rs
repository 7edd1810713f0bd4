//! The findings of what is open, and ways to hand them on: as text, or as a picture of the view.

mod as_text;
mod broken_scripts;
mod by_scene;
pub mod picture;
mod survey;
#[cfg(test)]
mod tests;

use std::{
    collections::BTreeMap,
    sync::{Arc, mpsc},
};

pub use broken_scripts::BrokenScript;
use by_scene::{LoadedSurveys, RunProgress};
use survey::Survey;
pub use survey::{Inventories, Knowledge};

use super::{Aim, Event, Item, Panel, Request, Version, Workspace, history, scripting};
use crate::{diagnose::findings::Finding, recording::Attachments};

#[derive(Default)]
pub struct State {
    /// From reading and from the run, of every scene that has run. The gravest are first.
    pub all: Vec<Finding>,
    /// Those of the scene that is running at the playhead.
    pub on_show: Vec<Finding>,
    /// Changes whenever those two do.
    pub revision: u64,
    pub knowledge: Arc<Knowledge>,
    pub picture: Option<picture::Stage>,
    pub(super) inventories: Inventories,
    surveyed: Vec<Finding>,
    /// The document that `surveyed` is of, or is being made of.
    subject: Option<Version>,
    /// The scripts' texts that were being tried by then.
    tried: BTreeMap<String, String>,
    /// And those that a running game's source maps had given.
    code_of_game: Option<Arc<BTreeMap<String, String>>>,
    work: Option<mpsc::Receiver<Survey>>,
    loaded: LoadedSurveys,
    /// How far the run had got when the lists were made.
    seen: Option<RunProgress>,
    /// The one whose frame the playhead is on its way to.
    visited: Option<Finding>,
}

#[derive(Clone, Debug)]
pub enum Command {
    /// Goes to its frame, its objects and its line.
    Visit(Box<Finding>),
    /// Puts it on the clipboard as text.
    Copy(Box<Finding>),
    CopyAll,
    CopyCode(String),
    Picture(picture::Command),
}

impl State {
    pub fn is_busy(&self) -> bool {
        self.work.is_some() || self.loaded.is_busy()
    }
}

pub(super) fn apply(workspace: &mut Workspace, command: Command) {
    match command {
        Command::Visit(finding) => visit(workspace, *finding),
        Command::Copy(finding) => copy(workspace, workspace.findings.text_of(&finding)),
        Command::CopyAll => copy(workspace, workspace.findings.text_of_all()),
        Command::CopyCode(code) => copy(workspace, code),
        Command::Picture(command) => picture::apply(workspace, command),
    }
}

fn copy(workspace: &mut Workspace, text: String) {
    workspace.request(Request::Copy(text));
    workspace.toast(msg!("findings-copied"));
}

fn visit(workspace: &mut Workspace, finding: Finding) {
    if let Some(frame) = finding.frame {
        workspace.apply(history::Command::Visit(frame, finding.callback).into());
        workspace.request(Request::Panel(Panel::Callbacks));
    }
    workspace.findings.visited = Some(finding);
    finish_visit(workspace);
}

/// Its nodes may be only in its own frame, so this waits until that is on show.
fn finish_visit(workspace: &mut Workspace) {
    let Some(finding) = workspace.findings.visited.take() else {
        return;
    };
    if finding.frame.is_some() && workspace.run.is_catching_up() {
        // Unless the user has gone elsewhere meanwhile.
        if finding.frame == Some(workspace.run.playhead()) {
            workspace.findings.visited = Some(finding);
        }
        return;
    }
    workspace.selection = items_of(workspace, &finding);
    if !matches!(workspace.source, super::Source::Gallery(_)) {
        workspace.request(Request::Camera(Aim::Selection));
    }
    match finding.place {
        Some(place) => workspace.apply(scripting::Command::Show(place.file, place.line).into()),
        None if !workspace.selected_nodes().is_empty() => {
            workspace.request(Request::Panel(Panel::Inspector));
        }
        None => {}
    }
}

/// What to select to show a finding.
fn items_of(workspace: &Workspace, finding: &Finding) -> Vec<Item> {
    /// A finding can stand for hundreds of nodes, and a few show the pattern.
    const MOST_OTHERS: usize = 20;
    if let Some(asset) = &finding.asset
        && asset != workspace.scene().file()
        && workspace.prefab_names().any(|name| name == asset)
    {
        return vec![Item::Prefab(asset.clone())];
    }
    let paths = finding.others.iter().take(MOST_OTHERS).chain(&finding.node);
    paths
        .filter_map(|path| workspace.node_at(path))
        .map(Item::Node)
        .collect()
}

pub(super) fn hear(workspace: &mut Workspace, event: Event) {
    if event == Event::Opened {
        workspace.findings = State {
            knowledge: workspace.findings.knowledge.clone(),
            revision: workspace.findings.revision,
            ..State::default()
        };
    }
    if matches!(event, Event::Tick(_)) {
        finish_visit(workspace);
    }
    if let Some(outcome) = workspace
        .findings
        .work
        .as_ref()
        .map(mpsc::Receiver::try_recv)
    {
        if matches!(outcome, Err(mpsc::TryRecvError::Empty)) {
            workspace.gather_findings();
            return;
        }
        workspace.take_survey(outcome.ok());
    }
    workspace.begin_survey();
    workspace.survey_loaded_scenes();
    workspace.gather_findings();
}

impl Workspace {
    /// Waits for the survey of the document as it is now.
    pub fn finish_findings(&mut self) {
        while let Some(work) = self.findings.work.take() {
            self.take_survey(work.recv().ok());
            self.begin_survey();
        }
        self.finish_loaded_surveys();
        self.gather_findings();
        self.refresh_kinds();
    }

    fn take_survey(&mut self, outcome: Option<Survey>) {
        self.findings.work = None;
        self.findings.loaded = LoadedSurveys::default();
        self.findings.seen = None;
        match outcome {
            Some(survey) => {
                self.findings.knowledge = survey.knowledge;
                self.findings.surveyed = survey.findings;
                self.findings.inventories = survey.inventories;
            }
            None => self.toast(msg!("findings-failed")),
        }
    }

    fn begin_survey(&mut self) {
        let version = self.document.present().clone();
        let without_project = self.run.attached().filter(|_| version.project.is_none());
        let code_of_game = without_project.map(|game| game.attachment.status().code.clone());
        if self
            .findings
            .subject
            .as_ref()
            .is_some_and(|subject| is_same_version(subject, &version))
            && self.findings.tried == self.scripting.options.tried
            && self.findings.code_of_game.as_ref().map(Arc::as_ptr)
                == code_of_game.as_ref().map(Arc::as_ptr)
        {
            return;
        }
        self.findings.subject = Some(version.clone());
        self.findings
            .tried
            .clone_from(&self.scripting.options.tried);
        self.findings.code_of_game.clone_from(&code_of_game);
        self.findings.work = Some(match (&self.history.recording, code_of_game) {
            (None, Some(code)) => {
                let attachments = Attachments {
                    code: BTreeMap::clone(&code),
                    ..Attachments::default()
                };
                super::in_background(move || {
                    Survey::of_recording(&version, &attachments, Vec::new())
                })
            }
            (Some(recording), _) => {
                let attachments = recording.attachments.clone();
                let findings = recording.findings.clone();
                super::in_background(move || Survey::of_recording(&version, &attachments, findings))
            }
            (None, None) => {
                let known = self.findings.knowledge.clone();
                let tried = self.findings.tried.clone();
                super::in_background(move || Survey::of(&version, known, tried))
            }
        });
    }
}

/// By address, since this is asked in every frame of the window.
fn is_same_version(a: &Version, b: &Version) -> bool {
    Arc::ptr_eq(&a.scene, &b.scene)
        && Arc::ptr_eq(&a.saved, &b.saved)
        && a.project.as_ref().map(Arc::as_ptr) == b.project.as_ref().map(Arc::as_ptr)
}
