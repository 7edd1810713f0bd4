//! The Breakpoints panel: those that are set, those that can be added, and what each can be
//! changed to. A choice is a value with its title.

use crate::{
    frame::NodeId,
    rules::{Callback, Group, Matrix},
    timeline::{Breakpoint, Subject},
    view::short_name,
    workspace::Workspace,
};

/// What a new breakpoint on impulses starts with.
const FIRST_IMPULSE: f64 = 100.0;

/// A button that adds a breakpoint.
pub struct BreakpointOffer {
    pub title: String,
    /// None if there is nothing for it to watch.
    pub breakpoint: Option<Breakpoint>,
}

/// Those on callbacks and impulses are for what is selected, if anything is.
pub fn breakpoint_offers(workspace: &Workspace) -> [BreakpointOffer; 4] {
    let subject = selected_subject(workspace).unwrap_or_default();
    let first_probe = workspace.scene().probes.first();
    [
        BreakpointOffer {
            title: tr!("breakpoint-callback"),
            breakpoint: Some(Breakpoint::Callback(Callback::Begin, subject.clone())),
        },
        BreakpointOffer {
            title: tr!("breakpoint-impulse"),
            breakpoint: Some(Breakpoint::Impulse(FIRST_IMPULSE, subject)),
        },
        BreakpointOffer {
            title: tr!("breakpoint-probe"),
            breakpoint: first_probe.map(|probe| Breakpoint::Probe(probe.name.clone())),
        },
        BreakpointOffer {
            title: tr!("breakpoint-finding"),
            breakpoint: Some(Breakpoint::Finding),
        },
    ]
}

pub struct BreakpointRow {
    pub breakpoint: Breakpoint,
    pub is_on: bool,
    /// The run is paused by this one.
    pub is_reached: bool,
}

impl BreakpointRow {
    /// The words before its fields.
    pub fn caption(&self) -> Option<String> {
        match self.breakpoint {
            Breakpoint::Callback(..) => None,
            Breakpoint::Impulse(..) => Some(tr!("handler-impulse")),
            Breakpoint::Probe(_) => Some(tr!("breakpoint-answer-changes")),
            Breakpoint::Finding => Some(tr!("breakpoint-new-finding")),
        }
    }
}

pub fn breakpoint_rows(workspace: &Workspace) -> Vec<BreakpointRow> {
    let breakpoints = &workspace.run.breakpoints;
    let mut rows = Vec::new();
    for (index, (breakpoint, is_on)) in breakpoints.all.iter().enumerate() {
        rows.push(BreakpointRow {
            breakpoint: breakpoint.clone(),
            is_on: *is_on,
            is_reached: breakpoints.reached == Some(index),
        });
    }
    rows
}

pub fn callback_choices(workspace: &Workspace) -> [(Callback, String); 4] {
    let rules = workspace.scene().rules;
    Callback::ALL.map(|callback| (callback, callback.name_under(rules).to_owned()))
}

/// A breakpoint knows its probe by name.
pub fn probe_choices(workspace: &Workspace) -> Vec<(String, String)> {
    let probes = workspace.scene().probes.iter();
    probes
        .map(|probe| (probe.name.clone(), probe.name.clone()))
        .collect()
}

/// Everything, what is selected, each group, and the subject that is chosen now.
pub fn subject_choices(workspace: &Workspace, chosen: &Subject) -> Vec<(Subject, String)> {
    let matrix = &workspace.scene().matrix;
    let mut subjects = vec![Subject::Any];
    subjects.extend(selected_subject(workspace));
    for (row, _) in matrix.named() {
        subjects.push(Subject::Group(Group::of_row(row)));
    }
    if !subjects.contains(chosen) {
        subjects.push(chosen.clone());
    }
    subjects
        .iter()
        .map(|subject| (subject.clone(), subject_title(subject, matrix)))
        .collect()
}

/// The selected node, or the two that were selected last.
fn selected_subject(workspace: &Workspace) -> Option<Subject> {
    let path_of = |node: NodeId| workspace.frame().node(node).path.to_string();
    match workspace.selected_nodes()[..] {
        [] => None,
        [node] => Some(Subject::Node(path_of(node))),
        [.., a, b] => Some(Subject::Pair([path_of(a), path_of(b)])),
    }
}

fn subject_title(subject: &Subject, matrix: &Matrix) -> String {
    match subject {
        Subject::Any => tr!("subject-any"),
        Subject::Node(path) => short_name(path).to_owned(),
        Subject::Pair([a, b]) => format!("{} · {}", short_name(a), short_name(b)),
        Subject::Group(group) => tr!("subject-group", group = matrix.label(*group)),
    }
}
