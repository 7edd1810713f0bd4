//! The Tree panel. From the top: controls that step through the current probe's walk, the working
//! of the step that it is at, and the AABB tree as a list.

use egui::{Rect, ScrollArea, Slider, Ui};

use super::slabs;
use crate::{
    app::{Cx, icons, widgets},
    frame::TreeVisit,
    geometry::Aabb,
    view::{
        Drawing, Palette, Pen,
        queries::{Report, TreeLine, VisitMark, VisitView, WalkPlayer, tree_rows},
    },
    workspace::Command,
};

/// Beside the slider, for its number.
const SLIDER_VALUE_WIDTH: f32 = 90.0;
const LEAST_SLIDER_WIDTH: f32 = 40.0;

const ROW_MARGIN: f32 = 3.0;
const INDENT: f32 = 9.0;
/// So that a deep tree's names still fit.
const MOST_INDENT: f32 = 140.0;
const MARK_WIDTH: f32 = 17.0;
const GAP_AFTER_NAME: f32 = 8.0;
const HOVERED_BOX_WIDTH: f32 = 2.0;

#[derive(Default)]
pub struct TreePanel {
    player: WalkPlayer,
    highlights: TreeHighlights,
}

/// What the panel wants drawn in the scene. The panel leaves it and the viewport takes it, so it
/// goes as soon as the panel is out of sight.
#[derive(Default)]
pub struct TreeHighlights {
    /// The step to draw the walk at.
    pub step: Option<usize>,
    hovered_box: Option<Aabb>,
}

impl TreeHighlights {
    pub fn draw_hovered_box(&self, drawing: &mut Drawing) {
        if let Some(bounds) = self.hovered_box {
            let pen = Pen::new(drawing.palette.selection, HOVERED_BOX_WIDTH);
            drawing.rect(bounds, pen);
        }
    }
}

impl TreePanel {
    pub fn take_highlights(&mut self) -> TreeHighlights {
        std::mem::take(&mut self.highlights)
    }

    pub fn show(&mut self, ui: &mut Ui, report: Option<&Report>, cx: &mut Cx) {
        let rows = tree_rows(cx.workspace.frame());
        if rows.is_empty() {
            widgets::empty_state(ui, icons::TREE_STRUCTURE, tr!("tree-empty"));
            return;
        }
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

        let mut list = ScrollArea::vertical().auto_shrink(false);
        if self.player.step() != step_before
            && let Some(step) = self.player.step()
            && let Some(index) = rows.iter().position(|row| row.id == walk[step].node)
        {
            // The list follows the walk, with the row before the current one in view too.
            let top_row = index.saturating_sub(1);
            list = list.vertical_scroll_offset(top_row as f32 * widgets::ROW_HEIGHT);
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        list.show_rows(ui, widgets::ROW_HEIGHT, rows.len(), |ui, visible| {
            for &row in &rows[visible] {
                let line = TreeLine::of(cx.workspace, row, walk, self.player.step());
                self.row(ui, line, cx);
            }
        });
        self.highlights.step = self.player.step();
    }

    fn controls(&mut self, ui: &mut Ui, cx: &mut Cx) {
        let now = ui.input(|input| input.time);
        let step_before = self.player.step();
        ui.horizontal(|ui| {
            self.play_button(ui, now);
            if widgets::icon_button(ui, icons::SKIP_FORWARD, tr!("tree-next")).clicked() {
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

    /// Hovering lights the node's box and its collider. A click takes the walk to the node.
    fn row(&mut self, ui: &mut Ui, line: TreeLine, cx: &mut Cx) {
        let is_lit = line
            .item
            .as_ref()
            .is_some_and(|item| cx.workspace.is_hovered(item));
        let response = widgets::row(ui, &line.name, line.is_current, is_lit);
        paint_row(ui, response.rect, &line, cx.palette);
        if response.hovered() {
            self.highlights.hovered_box = Some(line.bounds);
            if let Some(item) = line.item {
                cx.hover(item);
            }
        }
        if response.clicked() && line.step.is_some() {
            self.player.go_to(line.step);
            cx.send(Command::Play(false));
        }
    }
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
    let name_end = widgets::clipped_text(ui, name_rect, &line.name, palette.text);
    if let Some(shape) = &line.shape {
        let shape_rect = row.with_min_x(name_end + GAP_AFTER_NAME);
        widgets::clipped_text(ui, shape_rect, shape, palette.weak);
    }
}
