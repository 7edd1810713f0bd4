//! The whole tree in its panel. From the top: controls that step through the current probe's walk,
//! the working of the step that it is at, and the tree as a list.

use std::ops::Range;

use egui::{Rect, ScrollArea, Slider, Ui};

use super::{Highlights, slabs};
use crate::{
    app::{Cx, icons, memo::Memo, widgets},
    frame::TreeVisit,
    view::{
        Palette,
        queries::{Report, TreeLine, TreeRow, VisitMark, VisitView, WalkPlayer, tree_rows},
    },
    workspace::{Command, Stamp},
};

/// Beside the slider, for its number.
const SLIDER_VALUE_WIDTH: f32 = 90.0;
const LEAST_SLIDER_WIDTH: f32 = 40.0;

const ROW_MARGIN: f32 = 3.0;
const INDENT: f32 = 9.0;
/// So that a deep tree's names still fit.
const MOST_INDENT: f32 = 140.0;
const MARK_WIDTH: f32 = 17.0;

#[derive(Default)]
pub struct TreeList {
    player: WalkPlayer,
    rows: Memo<Stamp, Vec<TreeRow>>,
    /// Of the rows in view, at a step. Naming a branch takes a look at every leaf under it.
    lines: Memo<(Stamp, Range<usize>, Option<usize>), Vec<TreeLine>>,
}

impl TreeList {
    pub fn show(&mut self, ui: &mut Ui, report: Option<&Report>, cx: &mut Cx) -> Highlights {
        let walk: &[TreeVisit] = report.map_or(&[], |report| &report.inquiry.walk);
        let step_before = self.player.step();
        self.player.set_length(walk.len());
        // A playing run makes another walk in every frame, so there is none to be stopped in.
        if cx.workspace.run.is_playing() {
            self.player.go_to(None);
        }

        if let Some(report) = report
            && !walk.is_empty()
        {
            self.controls(ui, cx);
            self.working(ui, report, cx);
        } else {
            widgets::hint(ui, tr!("tree-no-probe"));
        }

        self.rows(ui, walk, step_before, cx)
    }

    fn rows(
        &mut self,
        ui: &mut Ui,
        walk: &[TreeVisit],
        step_before: Option<usize>,
        cx: &mut Cx,
    ) -> Highlights {
        let workspace = cx.workspace;
        let stamp = workspace.stamp();
        let step = self.player.step();
        let rows = self.rows.get(stamp, || tree_rows(workspace.frame()));

        let mut list = ScrollArea::vertical().auto_shrink(false);
        if step != step_before
            && let Some(visit) = step.and_then(|step| walk.get(step))
            && let Some(index) = rows.iter().position(|row| row.id == visit.node)
        {
            // The list follows the walk, with the row before the current one in view too.
            let top_row = index.saturating_sub(1);
            list = list.vertical_scroll_offset(top_row as f32 * widgets::ROW_HEIGHT);
        }
        let mut hovered_box = None;
        ui.spacing_mut().item_spacing.y = 0.0;
        list.show_rows(ui, widgets::ROW_HEIGHT, rows.len(), |ui, visible| {
            // Naming a branch reads all its leaves, and nobody reads a name that changes each frame.
            let key = (workspace.slow_stamp(), visible.clone(), step);
            let lines = self.lines.get(key, || {
                let line_of = |&row| TreeLine::of(workspace, row, walk, step);
                rows[visible].iter().map(line_of).collect()
            });
            for line in lines {
                if row(ui, line, &mut self.player, cx) {
                    hovered_box = Some(line.bounds);
                }
            }
        });
        Highlights {
            step: self.player.step(),
            hovered_box,
        }
    }

    fn controls(&mut self, ui: &mut Ui, cx: &mut Cx) {
        let now = ui.input(|input| input.time);
        let step_before = self.player.step();
        ui.horizontal(|ui| {
            self.play_button(ui, now);
            if widgets::icon_button(ui, icons::SKIP_BACK, tr!("tree-previous")).clicked() {
                self.player.pause();
                self.player.step_back();
            }
            if widgets::icon_button(ui, icons::SKIP_FORWARD, tr!("tree-next")).clicked() {
                self.player.pause();
                self.player.step_forward();
            }
            self.slider(ui);
        });
        self.player.tick(now);
        if self.player.is_playing() {
            ui.ctx().request_repaint();
        }

        let step = self.player.step();
        if step.is_some() && step != step_before {
            cx.send(Command::Play(false));
        }
    }

    fn play_button(&mut self, ui: &mut Ui, now: f64) {
        let is_playing = self.player.is_playing();
        let icon = if is_playing {
            icons::PAUSE
        } else {
            icons::PLAY
        };
        if widgets::icon_toggle(ui, icon, tr!("tree-play"), is_playing).clicked() {
            self.player.toggle_playing(now);
        }
    }

    /// It counts the steps from 1. At 0 the walk is not stopped anywhere.
    fn slider(&mut self, ui: &mut Ui) {
        let length = self.player.length();
        let mut number = self.player.step().map_or(0, |step| step + 1);
        let width = ui.available_width() - SLIDER_VALUE_WIDTH;
        ui.spacing_mut().slider_width = width.max(LEAST_SLIDER_WIDTH);
        let slider = Slider::new(&mut number, 0..=length).suffix(format!(" / {length}"));
        let response = ui.add(slider).on_hover_text(tr!("tree-slider-tip"));
        if response.changed() {
            self.player.go_to(number.checked_sub(1));
            self.player.pause();
        }
    }

    fn working(&self, ui: &mut Ui, report: &Report, cx: &Cx) {
        if let Some(step) = self.player.step() {
            let visit = VisitView::of(cx.workspace, report, step, cx.palette);
            ui.label(visit.sentence);
            slabs::show(ui, &visit.slabs, cx.palette);
        }
    }
}

/// Gives whether the pointer is on it. A click takes the walk to the node or, on a leaf that the
/// walk never comes to, selects its collider.
fn row(ui: &mut Ui, line: &TreeLine, player: &mut WalkPlayer, cx: &mut Cx) -> bool {
    let is_lit = line
        .item
        .as_ref()
        .is_some_and(|item| cx.workspace.is_hovered(item));
    let mut response = widgets::row(ui, &line.name, line.is_current, is_lit);
    paint_row(ui, response.rect, line, cx.palette);
    if let Some(shape) = &line.shape {
        response = response.on_hover_text(format!("{}\n{shape}", line.name));
    }
    if response.hovered()
        && let Some(item) = &line.item
    {
        cx.hover(item.clone());
    }
    if response.clicked() {
        if line.step.is_some() {
            player.go_to(line.step);
            cx.send(Command::Play(false));
        } else if let Some(item) = &line.item {
            cx.send(Command::Select(vec![item.clone()]));
        }
    }
    response.hovered()
}

fn paint_row(ui: &Ui, row: Rect, line: &TreeLine, palette: &Palette) {
    let (icon, icon_color) = match line.mark {
        VisitMark::Entered => (icons::CHECK, palette.good),
        VisitMark::Pruned => (icons::SCISSORS, palette.error),
        VisitMark::Unvisited => (icons::DOT_OUTLINE, palette.weak),
    };
    let indent = (INDENT * line.depth as f32).min(MOST_INDENT);
    let mark_x = row.left() + ROW_MARGIN + indent;
    widgets::clipped_text(ui, row.with_min_x(mark_x), icon, icon_color);

    let name_rect = row.with_min_x(mark_x + MARK_WIDTH);
    widgets::clipped_text(ui, name_rect, &line.name, palette.text);
}
