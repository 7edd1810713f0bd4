//! The findings of what is open. The project is read and surveyed on another thread.

use std::sync::{Arc, mpsc};

use super::{Aim, Event, Item, Panel, Request, Version, Workspace, history, scripting};
use crate::{
    creator::Project,
    diagnose::{
        findings::{Finding, Library, Scope, combine, survey},
        kinds::Inventory,
    },
    recording::Attachments,
};

/// What is known of the project as a whole.
#[derive(Default)]
pub struct Knowledge {
    /// With the unsaved changes, and without.
    pub library: Library,
    on_disk: Library,
}

/// All that is worked out from one state of the work.
struct Survey {
    knowledge: Arc<Knowledge>,
    findings: Vec<Finding>,
    inventories: Inventories,
}

#[derive(Clone, Default)]
pub struct Inventories {
    pub present: Arc<Inventory>,
    /// As the files have it. None if nothing is changed.
    pub saved: Option<Arc<Inventory>>,
}

#[derive(Default)]
pub struct State {
    /// From reading and from the run, the gravest first.
    pub all: Vec<Finding>,
    pub knowledge: Arc<Knowledge>,
    pub(super) inventories: Inventories,
    surveyed: Vec<Finding>,
    /// The document that `surveyed` is of, or is being made of.
    subject: Option<Version>,
    work: Option<mpsc::Receiver<Survey>>,
    /// How much the run had found when `all` was made.
    seen: Option<RunProgress>,
}

#[derive(Clone, Copy, PartialEq)]
struct RunProgress {
    generation: u64,
    occurrences: u64,
}

#[derive(Clone, Debug)]
pub enum Command {
    /// Goes to its frame, its objects and its line.
    Visit(Box<Finding>),
}

impl State {
    pub fn is_busy(&self) -> bool {
        self.work.is_some()
    }
}

impl Knowledge {
    /// Files are read again only if they are not those that are known.
    fn updated(&self, project: Option<Arc<Project>>) -> Self {
        let Some(project) = project else {
            return Self::default();
        };
        let is_known = self
            .on_disk
            .project
            .as_ref()
            .is_some_and(|known| known.has_same_files(&project));
        let on_disk = if is_known {
            self.on_disk.clone()
        } else {
            Library::of(Some(project.on_disk()))
        };
        Self {
            library: on_disk.with_changes(project),
            on_disk,
        }
    }

    pub fn is_of(&self, project: Option<&Arc<Project>>) -> bool {
        self.library.project.as_ref().map(Arc::as_ptr) == project.map(Arc::as_ptr)
    }
}

impl Survey {
    /// A recording's findings are its own. Its code is there to be shown, but it is only a part of
    /// the project's, so nothing is concluded from it.
    fn of_recording(version: &Version, attachments: &Attachments, findings: Vec<Finding>) -> Self {
        let mut inventory = Inventory::of(Scope::Scene(&version.scene), &Library::default());
        inventory.detach(version.scene.file());
        Self {
            knowledge: Arc::new(Knowledge {
                library: attachments.library(),
                ..Knowledge::default()
            }),
            findings,
            inventories: Inventories {
                present: Arc::new(inventory),
                saved: None,
            },
        }
    }

    fn of(version: &Version, known: Arc<Knowledge>) -> Self {
        // With no project there is nothing to know, and what is known may be a recording's code.
        let is_current = version.project.is_some() && known.is_of(version.project.as_ref());
        let knowledge = if is_current {
            known
        } else {
            Arc::new(known.updated(version.project.clone()))
        };
        let inventory_of = |version: &Version, library: &Library| {
            let mut inventory = Inventory::of(Scope::Scene(&version.scene), library);
            if !version.is_project_file {
                inventory.detach(version.scene.file());
            }
            Arc::new(inventory)
        };
        let saved = version.without_unsaved_changes();
        let mut inventories = Inventories {
            present: inventory_of(version, &knowledge.library),
            saved: None,
        };
        if saved != *version {
            inventories.saved = Some(inventory_of(&saved, &knowledge.on_disk));
        }
        Self {
            findings: survey(Scope::Scene(&version.scene), &knowledge.library),
            knowledge,
            inventories,
        }
    }
}

pub(super) fn apply(workspace: &mut Workspace, Command::Visit(finding): Command) {
    if let Some(frame) = finding.frame {
        workspace.apply(history::Command::Visit(frame, finding.callback).into());
        workspace.request(Request::Panel(Panel::Callbacks));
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
            ..State::default()
        };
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
    workspace.gather_findings();
}

impl Workspace {
    /// Waits for the survey of the document as it is now.
    pub fn finish_findings(&mut self) {
        while let Some(work) = self.findings.work.take() {
            self.take_survey(work.recv().ok());
            self.begin_survey();
        }
        self.gather_findings();
        self.refresh_kinds();
    }

    fn take_survey(&mut self, outcome: Option<Survey>) {
        self.findings.work = None;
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
        if self
            .findings
            .subject
            .as_ref()
            .is_some_and(|subject| is_same_version(subject, &version))
        {
            return;
        }
        self.findings.subject = Some(version.clone());
        self.findings.work = Some(match &self.history.recording {
            Some(recording) => {
                let attachments = recording.attachments.clone();
                let findings = recording.findings.clone();
                super::in_background(move || Survey::of_recording(&version, &attachments, findings))
            }
            None => {
                let known = self.findings.knowledge.clone();
                super::in_background(move || Survey::of(&version, known))
            }
        });
    }

    fn gather_findings(&mut self) {
        let seen = self.run.watcher.findings();
        let progress = RunProgress {
            generation: self.run.generation,
            occurrences: seen.map(|finding| u64::from(finding.count)).sum(),
        };
        if self.findings.seen == Some(progress) {
            return;
        }
        self.findings.seen = Some(progress);
        // Only a recording's surveyed findings have frames. Resuming from it drops the later ones.
        if let Some(resumed_at) = self.run.resumed_at() {
            self.findings
                .surveyed
                .retain(|finding| finding.frame <= Some(resumed_at));
        }
        let reading = &self.findings.knowledge.library.reading;
        self.findings.all = combine(
            &self.findings.surveyed,
            self.run.watcher.findings(),
            reading,
        );
    }
}

/// By address, since this is asked in every frame of the window.
fn is_same_version(a: &Version, b: &Version) -> bool {
    Arc::ptr_eq(&a.scene, &b.scene)
        && Arc::ptr_eq(&a.saved, &b.saved)
        && a.project.as_ref().map(Arc::as_ptr) == b.project.as_ref().map(Arc::as_ptr)
}
