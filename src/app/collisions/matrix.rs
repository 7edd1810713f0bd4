//! Creator's collision matrix, live.

use egui::{Align2, FontId, Rect, Response, ScrollArea, Sense, Stroke, StrokeKind, Ui, epaint::TextShape, pos2, vec2};

use super::groups;
use crate::{
    app::{Cx, icons, widgets},
    diagnose::pairs::{Census, Tally},
    rules::{Group, Matrix},
    scene::Edit,
    view::Color,
    workspace::{Command, Item, Panel},
};

const HEADER: f32 = 58.0;
/// A smaller cell has room for one number only.
const ROOMY_CELL: f32 = 23.0;

#[derive(Default)]
pub struct MatrixPanel {
    /// While a drag lasts: what it sets cells to.
    painting: Option<bool>,
}

/// Where the grid is.
struct Grid {
    corner: egui::Pos2,
    label_width: f32,
    cell: f32,
    rows: Vec<usize>,
}

/// The rows that have names, and those that colliders use without one.
fn rows_to_show(cx: &Cx) -> Vec<usize> {
    let simulation = cx.workspace.simulation();
    let used = simulation
        .colliders()
        .take(500)
        .fold(0, |bits, id| bits | simulation.filtering_group(id).row().map_or(0, |row| 1_u32 << row));
    (0..32).filter(|&row| cx.workspace.scene().matrix.names[row].is_some() || used >> row & 1 == 1).collect()
}

impl MatrixPanel {
    pub fn show(&mut self, ui: &mut Ui, census: &Census, cx: &mut Cx) {
        if cx.workspace.scene().rules.is_cocos2dx() {
            widgets::empty_state(ui, icons::BINARY, tr!("matrix-not-here"));
            if ui.vertical_centered(|ui| ui.button(tr!("panel-bits"))).inner.clicked() {
                cx.send(Command::Show(Panel::Bits));
            }
            return;
        }
        groups::toolbar(ui, cx);
        self.painting.take_if(|_| !ui.input(|input| input.pointer.primary_down()));
        let (rows, room) = (rows_to_show(cx), ui.available_size());
        let label_width = (room.x * 0.36).clamp(96.0, 230.0);
        let cell = ((room.x - label_width - 6.0).min(room.y - HEADER) / rows.len() as f32).floor().clamp(15.0, 36.0);
        ScrollArea::both().auto_shrink(false).drag_to_scroll(false).show(ui, |ui| {
            let side = cell * rows.len() as f32;
            let (_, area) = ui.allocate_space(vec2(label_width + side, HEADER + side));
            let grid = Grid { corner: area.min + vec2(label_width, HEADER), label_width, cell, rows };
            grid.headers(ui, cx);
            for (down, &row) in grid.rows.iter().enumerate() {
                for (across, &column) in grid.rows.iter().enumerate() {
                    let rect =
                        Rect::from_min_size(grid.corner + vec2(across as f32, down as f32) * cell, vec2(cell, cell));
                    if ui.is_rect_visible(rect) {
                        self.cell(ui, rect, [row, column], census.cell(row, column), cx);
                    }
                }
            }
            ui.allocate_ui(vec2(room.x - 8.0, 0.0), |ui| groups::details(ui, census.is_partial, cx));
        });
    }

    fn cell(&mut self, ui: &Ui, rect: Rect, [row, column]: [usize; 2], tally: Tally, cx: &mut Cx) {
        let matrix = &cx.workspace.scene().matrix;
        let accepts = [matrix.accepts(row, column), matrix.accepts(column, row)];
        let names = || [row, column].map(|row| matrix.label(Group::of_row(row)));
        let response = ui.interact(rect, ui.id().with((row, column)), Sense::CLICK | Sense::DRAG);
        widgets::name_with(&response, || names().join(" × "));
        let meet = accepts != [true; 2];
        if response.drag_started() {
            self.painting = Some(meet);
        }
        let painted = self.painting.filter(|_| response.drag_started() || response.contains_pointer());
        if let Some(meet) = painted.or(response.clicked().then_some(meet)).filter(|&meet| accepts != [meet; 2]) {
            cx.send(Edit::SetPair { first: row, second: column, meet });
        }
        paint_cell(ui, &response, accepts, tally, cx.palette.row(row.max(column)), cx);
        if response.contains_pointer() {
            [row, column].into_iter().for_each(|row| cx.hover(Item::Group(Group::of_row(row))));
            response.on_hover_ui(|ui| describe(ui, names(), accepts, tally));
        }
    }
}

fn paint_cell(ui: &Ui, response: &Response, accepts: [bool; 2], tally: Tally, color: Color, cx: &Cx) {
    let (painter, palette, rect) = (ui.painter(), cx.palette, response.rect.shrink(1.0));
    let write = |at, text: String, size, color: Color| {
        painter.text(at, Align2::CENTER_CENTER, text, FontId::proportional(size), color.into())
    };
    let short = |count: u32| if count < 1000 { count.to_string() } else { format!("{}k", count / 1000) };
    painter.rect_filled(rect, 3.0, if accepts[0] { color.faded(0.34) } else { palette.raised.faded(0.55) });
    if accepts[0] != accepts[1] {
        painter.rect_stroke(rect, 3.0, Stroke::new(1.5, palette.error), StrokeKind::Inside);
    } else if response.contains_pointer() {
        painter.rect_stroke(rect, 3.0, Stroke::new(1.0, palette.text), StrokeKind::Inside);
    }
    let (size, lift) = ((rect.width() * 0.5).round().clamp(9.0, 12.0), vec2(0.0, rect.height() * 0.22));
    match tally {
        Tally { filtered: 1.., .. } => write(rect.center(), short(tally.filtered), size, palette.warning),
        _ if accepts[0] != accepts[1] => write(rect.center(), "!".to_owned(), size, palette.error),
        Tally { callbacks: 1.., .. } if response.rect.width() >= ROOMY_CELL => {
            write(rect.center() - lift, short(tally.touching), size, palette.text);
            write(rect.center() + lift, short(tally.callbacks), size - 1.0, palette.good)
        }
        Tally { touching: 1.., .. } => write(rect.center(), short(tally.touching), size, palette.text),
        _ if accepts[0] => write(rect.center(), icons::CHECK.to_owned(), size + 1.0, color.towards(palette.text, 0.4)),
        _ => rect,
    };
}

/// Cut in the middle, since the names of groups tend to differ at their ends.
fn shortened(ui: &Ui, name: &str, size: f32, width: f32, color: Color) -> std::sync::Arc<egui::Galley> {
    let lay_out = |text: String| ui.painter().layout_no_wrap(text, FontId::proportional(size), color.into());
    let letters: Vec<_> = name.chars().collect();
    let keeping = |kept: usize| {
        letters[..kept / 2].iter().chain(&['…']).chain(&letters[letters.len() - kept.div_ceil(2)..]).collect()
    };
    let mut candidates =
        [name.to_owned()].into_iter().chain((1..letters.len().min(40)).rev().map(keeping)).map(lay_out);
    candidates.find(|galley| galley.size().x <= width).unwrap_or_else(|| lay_out("…".to_owned()))
}

fn describe(ui: &mut Ui, [a, b]: [String; 2], accepts: [bool; 2], tally: Tally) {
    ui.label(match accepts {
        [true, true] => tr!("gate-filter-meets", a = a, b = b),
        [false, false] => tr!("gate-filter-unticked", a = a, b = b),
        [true, false] => tr!("gate-filter-one-sided", yes = a, no = b),
        [false, true] => tr!("gate-filter-one-sided", yes = b, no = a),
    });
    ui.label(tr!("matrix-tally", touching = tally.touching, filtered = tally.filtered, callbacks = tally.callbacks));
    widgets::hint(ui, tr!("matrix-cell-tip"));
}

impl Grid {
    fn headers(&self, ui: &Ui, cx: &mut Cx) {
        let matrix = &cx.workspace.scene().matrix;
        for (place, &row) in self.rows.iter().enumerate() {
            let (group, along) = (Group::of_row(row), place as f32 * self.cell);
            let left = Rect::from_min_size(
                self.corner + vec2(-self.label_width, along),
                vec2(self.label_width - 3.0, self.cell),
            );
            let response = ui.interact(left, ui.id().with(("group", row)), Sense::CLICK);
            widgets::name_with(&response, || matrix.label(group));
            let is_lit = cx.workspace.is_hovered(&Item::Group(group));
            if is_lit || cx.workspace.is_selected(&Item::Group(group)) {
                ui.painter().rect_filled(left, 3.0, cx.palette.raised);
            }
            self.row_label(ui, left, matrix, row, cx);
            widgets::link_to(&response, cx, Item::Group(group));
            response.on_hover_ui(|ui| {
                _ = ui.label(format!(
                    "{}\n{}",
                    matrix.label(group),
                    tr!("window-group-tip", row = row, value = group.0)
                ))
            });

            let ink = if is_lit { cx.palette.text } else { cx.palette.row(row) };
            let galley = shortened(ui, &matrix.label(group), 10.5, HEADER - 3.0, ink);
            let foot = pos2(self.corner.x + along + (self.cell - galley.size().y) / 2.0, self.corner.y - 3.0);
            ui.painter().add(TextShape::new(foot, galley, ink.into()).with_angle(-std::f32::consts::FRAC_PI_2));
        }
    }

    fn row_label(&self, ui: &Ui, rect: Rect, matrix: &Matrix, row: usize, cx: &Cx) {
        let small = |at, align, text: String| {
            ui.painter().text(at, align, text, FontId::proportional(10.0), cx.palette.weak.into())
        };
        small(rect.left_center() + vec2(13.0, 0.0), Align2::RIGHT_CENTER, row.to_string());
        ui.painter().circle_filled(rect.left_center() + vec2(20.0, 0.0), 3.5, cx.palette.row(row));
        let value =
            if row < 14 || self.label_width > 180.0 { Group::of_row(row).0.to_string() } else { format!("1<<{row}") };
        let end = small(rect.right_center() - vec2(2.0, 0.0), Align2::RIGHT_CENTER, value).left();
        let name = shortened(ui, &matrix.label(Group::of_row(row)), 12.5, end - rect.left() - 29.0, cx.palette.text);
        ui.painter().galley(rect.left_center() + vec2(27.0, -name.size().y / 2.0), name, cx.palette.text.into());
    }
}
