//! The findings of what is open. The project is read and surveyed on another thread.

use std::sync::{Arc, mpsc};

use super::{Aim, Event, Item, Panel, Request, Workspace, history, scripting};
use crate::{
    creator::Project,
    diagnose::{
        findings::{Finding, Library, Scope, combine, survey},
        pairs::Subscribers,
    },
    rules::Group,
    scene::Scene,
    script::reading::{Act, GroupUse, Place},
};

/// What is known of the project as a whole.
#[derive(Default)]
pub struct Knowledge {
    pub library: Library,
    pub subscribers: Subscribers,
    /// The lines that put something into a group.
    pub assignments: Vec<(Group, Place)>,
}

#[derive(Default)]
pub struct State {
    /// From reading and from the run, the gravest first.
    pub all: Vec<Finding>,
    pub knowledge: Arc<Knowledge>,
    surveyed: Vec<Finding>,
    /// The document that `surveyed` is of, or is being made of.
    subject: Option<Arc<Scene>>,
    work: Option<mpsc::Receiver<(Arc<Knowledge>, Vec<Finding>)>>,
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
    fn of(project: Option<Arc<Project>>) -> Self {
        // This reads every file, so it is done here and not when the matrix first asks.
        project.iter().for_each(|project| _ = project.group_users());
        let library = Library::of(project);
        let assignment = |fact: &crate::script::reading::Fact| match &fact.act {
            Act::Group(GroupUse::OfBody(_) | GroupUse::OfCollider(_), value) => {
                let by_name = || library.project.as_ref()?.matrix().find(value.name.as_ref()?);
                Some((value.number.map(Group).or_else(by_name)?, library.reading.place(fact.site)))
            }
            _ => None,
        };
        let mut assignments: Vec<_> = library.reading.facts.iter().filter_map(assignment).collect();
        assignments.sort();
        assignments.dedup();
        Self { subscribers: Subscribers::of(&library.reading), assignments, library }
    }

    pub fn is_of(&self, project: Option<&Arc<Project>>) -> bool {
        self.library.project.as_ref().map(Arc::as_ptr) == project.map(Arc::as_ptr)
    }
}

pub(super) fn apply(workspace: &mut Workspace, Command::Visit(finding): Command) {
    if let Some(frame) = finding.frame {
        workspace.apply(history::Command::Visit(frame, finding.callback).into());
        workspace.request(Request::Panel(Panel::Callbacks));
    }
    let own_file = workspace.scene().origin.as_ref().map(|origin| &origin.file);
    workspace.selection = match finding.asset.as_ref().filter(|&asset| Some(asset) != own_file) {
        Some(prefab) if workspace.prefab_names().any(|name| name == prefab) => vec![Item::Prefab(prefab.clone())],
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
        None if !workspace.selected_nodes().is_empty() => workspace.request(Request::Panel(Panel::Inspector)),
        None => {}
    }
}

pub(super) fn hear(workspace: &mut Workspace, event: Event) {
    if event == Event::Opened {
        workspace.findings = State { knowledge: workspace.findings.knowledge.clone(), ..State::default() };
    }
    if let Some(outcome) = workspace.findings.work.as_ref().map(mpsc::Receiver::try_recv) {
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
    }

    fn take_survey(&mut self, outcome: Option<(Arc<Knowledge>, Vec<Finding>)>) {
        (self.findings.work, self.findings.seen) = (None, None);
        match outcome {
            Some(outcome) => (self.findings.knowledge, self.findings.surveyed) = outcome,
            None => self.toast(msg!("findings-failed")),
        }
    }

    fn begin_survey(&mut self) {
        let (scene, project, known) =
            (self.document.scene().clone(), self.project.clone(), self.findings.knowledge.clone());
        let is_current = self.findings.subject.as_ref().is_some_and(|it| Arc::ptr_eq(it, &scene));
        if is_current && (known.is_of(project.as_ref()) || self.findings.seen.is_none()) {
            return;
        }
        self.findings.subject = Some(scene.clone());
        self.findings.work = Some(super::in_background(move || {
            let knowledge = if known.is_of(project.as_ref()) { known } else { Arc::new(Knowledge::of(project)) };
            (knowledge.clone(), survey(Scope::Scene(&scene), &knowledge.library))
        }));
    }

    fn gather_findings(&mut self) {
        let seen = Some((self.run.generation, self.run.watcher.findings().map(|it| u64::from(it.count)).sum()));
        if std::mem::replace(&mut self.findings.seen, seen) != seen {
            self.findings.all =
                combine(&self.findings.surveyed, self.run.watcher.findings(), &self.findings.knowledge.library.reading);
        }
    }
}
