//! Probes, and their walks of the AABB tree, in the window.

mod answer;
mod dragging;
mod modes;
mod settings;
mod tree;

use egui::{ScrollArea, Ui};

use super::{Cx, Feature, Pointer, icons, memo::Memo, widgets};
use crate::{
    frame::{Actor, LogEntry},
    rules::Query,
    scene::{Edit, Probe},
    view::{
        Drawing, Label, LabelStyle, Pen,
        queries::{self, Report},
    },
    workspace::{Command, Item, Overlay, Panel, Stamp, Tool, Workspace},
};

/// Of the queries that scripts made in one frame.
const MOST_LISTED: usize = 60;

#[derive(Default)]
pub struct State {
    /// The probe that the panels are about: the one that was last selected.
    current: usize,
    report: Memo<(Stamp, usize), Option<Report>>,
    drag: Option<dragging::Drag>,
    tree: tree::TreePanel,
}

fn report<'a>(
    memo: &'a mut Memo<(Stamp, usize), Option<Report>>,
    index: usize,
    workspace: &Workspace,
) -> Option<&'a Report> {
    let (frame, probe) = (workspace.frame(), workspace.scene().probes.get(index));
    memo.get((workspace.stamp(), index), || {
        probe.map(|probe| Report::of(frame, frame.query_of(probe)))
    })
    .as_ref()
}

fn add_probe(query: Query, cx: &mut Cx) -> usize {
    let stem = match query {
        Query::Ray { .. } => tr!("tool-ray"),
        Query::Box { .. } => tr!("probe-box"),
        Query::Point { .. } => tr!("probe-point"),
    };
    let mut probes = cx.workspace.scene().probes.clone();
    let index = probes.len();
    probes.push(Probe {
        name: cx.workspace.unused_name(&stem),
        query,
        pinned_to: None,
    });
    cx.send(Edit::SetProbes(probes));
    cx.send(Command::Select(vec![Item::Probe(index)]));
    index
}

fn change_probe(index: usize, probe: Probe, cx: &mut Cx) {
    if cx
        .workspace
        .scene()
        .probes
        .get(index)
        .is_some_and(|old| *old != probe)
    {
        let mut probes = cx.workspace.scene().probes.clone();
        probes[index] = probe;
        cx.send(Edit::SetProbes(probes));
    }
}

impl Feature for State {
    fn panel(&mut self, panel: Panel, ui: &mut Ui, cx: &mut Cx) {
        let report = report(&mut self.report, self.current, cx.workspace);
        if panel == Panel::Tree {
            return self.tree.show(ui, report, cx);
        }
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            if let Some(report) = report {
                settings::header(ui, self.current, cx);
                modes::lanes(ui, self.current, report, cx);
                answer::hits(ui, report, cx);
                answer::misses(ui, report, cx);
                settings::numbers(ui, self.current, cx);
                answer::costs(ui, cx);
            } else {
                widgets::empty_state(ui, icons::LINE_SEGMENT, tr!("probe-empty"));
            }
            of_scripts(ui, cx);
        });
    }

    fn pointer(&mut self, pointer: &Pointer, cx: &mut Cx) -> bool {
        dragging::pointer(&mut self.drag, self.current, pointer, cx)
    }

    fn tool_options(&mut self, _tool: Tool, ui: &mut Ui, _cx: &mut Cx) {
        ui.weak(tr!("probe-snap-hint"));
    }

    fn draw(&mut self, drawing: &mut Drawing, cx: &Cx) {
        let (workspace, frame) = (cx.workspace, cx.workspace.frame());
        for entry in frame
            .log()
            .iter()
            .filter(|_| workspace.shows(Overlay::ScriptQueries))
        {
            if let LogEntry::Query(it) = entry {
                queries::draw_query(
                    drawing,
                    &it.query,
                    &it.answer,
                    1.0,
                    Pen::new(cx.palette.note, 1.2).dashed(),
                );
            }
        }
        let probes = if workspace.shows(Overlay::Probes) {
            &workspace.scene().probes[..]
        } else {
            &[]
        };
        for (index, probe) in probes.iter().enumerate() {
            let query = frame.query_of(probe);
            if index != self.current {
                let (inquiry, is_lit) = (
                    frame.inquire(&query),
                    workspace.is_hovered(&Item::Probe(index)),
                );
                let pen = if is_lit {
                    Pen::new(cx.palette.probe, 2.0)
                } else {
                    Pen::new(cx.palette.probe.faded(0.55), 1.0)
                };
                queries::draw_query(drawing, &query, &inquiry.answer, inquiry.reach, pen);
            }
            if probes.len() <= 8 || index == self.current {
                let (at, text) = (queries::handles(&query)[0], probe.name.clone());
                drawing.label(Label {
                    at,
                    text,
                    color: cx.palette.probe,
                    style: LabelStyle::Note,
                    priority: 7,
                });
            }
        }
        let report = (!probes.is_empty())
            .then(|| report(&mut self.report, self.current, workspace))
            .flatten();
        match (report, self.tree.draw(drawing)) {
            (Some(report), Some(step)) => queries::draw_walk(drawing, frame, report, step),
            (Some(report), None) => queries::draw_report(drawing, frame, report),
            (None, _) => {}
        }
    }

    fn tick(&mut self, _ctx: &egui::Context, cx: &mut Cx) {
        let selected = cx.workspace.selection.iter().find_map(|item| {
            if let Item::Probe(index) = item {
                Some(*index)
            } else {
                None
            }
        });
        self.current = selected
            .or(Some(self.current))
            .filter(|&index| index < cx.workspace.scene().probes.len())
            .unwrap_or(0);
    }
}

fn of_scripts(ui: &mut Ui, cx: &mut Cx) {
    let log = cx.workspace.frame().log().iter();
    let all: Vec<_> = log
        .filter_map(|entry| {
            if let LogEntry::Query(entry) = entry {
                Some(entry)
            } else {
                None
            }
        })
        .collect();
    if !all.is_empty() {
        widgets::section(ui, tr!("probe-of-scripts", count = all.len()));
    }
    for entry in all.into_iter().take(MOST_LISTED) {
        ui.horizontal(|ui| {
            if widgets::icon_button(ui, icons::PUSH_PIN, tr!("probe-adopt")).clicked() {
                add_probe(entry.query, cx);
            }
            ui.monospace(match entry.query {
                Query::Ray { mode, .. } => format!("raycast {}", mode.name()),
                Query::Box { .. } => "testAABB".to_owned(),
                Query::Point { .. } => "testPoint".to_owned(),
            });
            ui.weak(tr!("probe-hits", count = entry.answer.hits.len()));
            if let Actor::Script(Some(place)) = &entry.actor {
                widgets::source_link(ui, &place.file, place.line, cx);
            }
        });
    }
}
