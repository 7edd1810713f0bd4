//! Probes, and their walks of the AABB tree, in the window.

mod answer;
mod dragging;
mod modes;
mod settings;
mod tree;

use egui::{ScrollArea, Ui};
pub use tree::{TreeState, level_slider};

use super::{Cx, Feature, Pointer, icons, memo::Memo, widgets};
use crate::{
    rules::Query,
    scene::{Edit, Probe},
    view::{
        Drawing,
        queries::{self, Report, ScriptQueries},
    },
    workspace::{Command, Item, Overlay, Panel, Stamp, Tool, Workspace},
};

#[derive(Default)]
pub struct State {
    current: CurrentProbe,
    drag: Option<dragging::ProbeDrag>,
    pub tree: TreeState,
}

/// The probe that the panels are about: the one that was last selected.
#[derive(Default)]
struct CurrentProbe {
    index: usize,
    report: Memo<(Stamp, usize), Option<Report>>,
}

impl CurrentProbe {
    /// None if the scene has no probes.
    fn report(&mut self, workspace: &Workspace) -> Option<&Report> {
        let frame = workspace.frame();
        let report = self.report.get((workspace.stamp(), self.index), || {
            let probe = workspace.scene().probes.get(self.index)?;
            Some(Report::of(workspace, frame.query_of(probe)))
        });
        report.as_ref()
    }

    fn follow_selection(&mut self, workspace: &Workspace) {
        for item in &workspace.selection {
            if let Item::Probe(index) = *item {
                self.index = index;
                break;
            }
        }
        let is_deleted = self.index >= workspace.scene().probes.len();
        if is_deleted {
            self.index = 0;
        }
    }
}

impl Feature for State {
    fn panel(&mut self, panel: Panel, ui: &mut Ui, cx: &mut Cx) {
        let index = self.current.index;
        let report = self.current.report(cx.workspace);
        if panel == Panel::Tree {
            self.tree.panel(ui, report, cx);
        } else {
            queries_panel(ui, index, report, cx);
        }
    }

    fn pointer(&mut self, pointer: &Pointer, cx: &mut Cx) -> bool {
        dragging::pointer(&mut self.drag, self.current.index, pointer, cx)
    }

    fn tool_options(&mut self, _tool: Tool, ui: &mut Ui, _cx: &mut Cx) {
        ui.weak(tr!("probe-snap-hint"));
    }

    fn draw_under(&mut self, drawing: &mut Drawing, cx: &Cx) {
        self.tree.draw_under(drawing, cx.workspace);
    }

    fn draw(&mut self, drawing: &mut Drawing, cx: &Cx) {
        let workspace = cx.workspace;
        let frame = workspace.frame();
        self.tree.draw(drawing, workspace);
        if workspace.shows(Overlay::ScriptQueries) {
            queries::draw_script_queries(drawing, frame);
        }
        let mut report = None;
        if workspace.shows(Overlay::Probes) {
            queries::draw_probes(drawing, workspace, self.current.index);
            report = self.current.report(workspace);
        }

        match (report, self.tree.step()) {
            (Some(report), Some(step)) => queries::draw_walk(drawing, workspace, report, step),
            (Some(report), None) => queries::draw_report(drawing, workspace, report),
            (None, _) => {}
        }
        self.tree.draw_hovered_box(drawing);
    }

    fn tick(&mut self, ctx: &egui::Context, cx: &mut Cx) {
        self.tree.tick(ctx, cx);
        self.current.follow_selection(cx.workspace);
    }
}

fn queries_panel(ui: &mut Ui, index: usize, report: Option<&Report>, cx: &mut Cx) {
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        if let Some(report) = report {
            settings::header(ui, index, cx);
            modes::show(ui, index, report, cx);
            answer::hits(ui, report, cx);
            answer::misses(ui, report, cx);
            settings::numbers(ui, index, cx);
            answer::costs(ui, cx);
        } else {
            widgets::empty_state(ui, icons::LINE_SEGMENT, tr!("probe-empty"));
        }
        script_queries(ui, cx);
    });
}

fn script_queries(ui: &mut Ui, cx: &mut Cx) {
    let Some(list) = ScriptQueries::of(cx.workspace.frame()) else {
        return;
    };
    widgets::section(ui, list.title);
    for row in list.rows {
        ui.horizontal(|ui| {
            if widgets::icon_button(ui, icons::PUSH_PIN, tr!("probe-adopt")).clicked() {
                add_probe(row.query, cx);
            }
            ui.monospace(row.method);
            ui.weak(row.hit_count);
            if let Some(place) = row.place {
                widgets::source_link(ui, &place.file, place.line, cx);
            }
        });
    }
}

/// Selects it too, and returns its index.
fn add_probe(query: Query, cx: &mut Cx) -> usize {
    let mut probes = cx.workspace.scene().probes.clone();
    let index = probes.len();
    probes.push(queries::new_probe(cx.workspace, query));
    cx.send(Edit::SetProbes(probes));
    cx.send(Command::Select(vec![Item::Probe(index)]));
    index
}

/// Sends nothing if the probe is as it was.
fn change_probe(index: usize, probe: Probe, cx: &mut Cx) {
    let old_probes = &cx.workspace.scene().probes;
    if old_probes.get(index).is_some_and(|old| *old != probe) {
        let mut probes = old_probes.clone();
        probes[index] = probe;
        cx.send(Edit::SetProbes(probes));
    }
}
