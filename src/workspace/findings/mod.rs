//! The findings of what is open. The project is read and surveyed on another thread.

use std::sync::{Arc, mpsc};

use super::{Aim, Event, Item, Panel, Request, Version, Workspace, history, scripting};
use crate::{
    creator::Project,
    diagnose::{
        findings::{Finding, Library, Scope, combine, survey},
        kinds::Inventory,
    },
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
    seen: Option<(u64, u64)>,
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
    fn of(version: &Version, known: Arc<Knowledge>) -> Self {
        let is_current = known.is_of(version.project.as_ref());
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
        let inventories = Inventories {
            present: inventory_of(version, &knowledge.library),
            saved: (saved != *version).then(|| inventory_of(&saved, &knowledge.on_disk)),
        };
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
    let own_file = workspace.scene().origin.as_ref().map(|origin| &origin.file);
    workspace.selection = match finding
        .asset
        .as_ref()
        .filter(|&asset| Some(asset) != own_file)
    {
        Some(prefab) if workspace.prefab_names().any(|name| name == prefab) => {
            vec![Item::Prefab(prefab.clone())]
        }
        _ => finding
            .others
            .iter()
            .take(20)
            .chain(&finding.node)
            .filter_map(|path| workspace.node_at(path))
            .map(Item::Node)
            .collect(),
    };
    if !matches!(workspace.source, super::Source::Gallery(_)) {
        workspace.request(Request::Camera(Aim::Selection));
    }
    match finding.place {
        Some(place) => workspace.apply(scripting::Command::Show(place.file, place.line).into()),
        None if !workspace.selected_nodes().is_empty() => {
            workspace.request(Request::Panel(Panel::Inspector))
        }
        None => {}
    }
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
            return workspace.gather_findings();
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
        (self.findings.work, self.findings.seen) = (None, None);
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
        let is_current = self.findings.subject.as_ref().is_some_and(|subject| {
            let projects =
                [subject, &version].map(|version| version.project.as_ref().map(Arc::as_ptr));
            Arc::ptr_eq(&subject.scene, &version.scene)
                && Arc::ptr_eq(&subject.saved, &version.saved)
                && projects[0] == projects[1]
        });
        if !is_current {
            let known = self.findings.knowledge.clone();
            self.findings.subject = Some(version.clone());
            self.findings.work = Some(super::in_background(move || Survey::of(&version, known)));
        }
    }

    fn gather_findings(&mut self) {
        let seen = Some((
            self.run.generation,
            self.run
                .watcher
                .findings()
                .map(|it| u64::from(it.count))
                .sum(),
        ));
        if std::mem::replace(&mut self.findings.seen, seen) != seen {
            self.findings.all = combine(
                &self.findings.surveyed,
                self.run.watcher.findings(),
                &self.findings.knowledge.library.reading,
            );
        }
    }
}
