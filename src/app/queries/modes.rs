//! One ray in all four modes, as lanes over the same ruler. Each row has a name, a track that is
//! the ray from fraction 0 to 1, and a cost.

use egui::{Align2, FontId, Pos2, Rect, Sense, Stroke, Ui, pos2, vec2};

use super::change_probe;
use crate::{
    app::{Cx, widgets},
    frame::Hit,
    rules::{Query, RayMode},
    view::{
        Color,
        queries::{CounterpartLane, ModeLane, Report, mode_lanes},
        world,
    },
    workspace::Item,
};

const FONT: FontId = FontId::proportional(11.0);
const NAME_WIDTH: f32 = 78.0;
const COST_WIDTH: f32 = 108.0;
const ROW_MARGIN: f32 = 3.0;
const RULER_HEIGHT: f32 = 13.0;
const RULER_FRACTIONS: [f32; 3] = [0.0, 0.5, 1.0];
const COUNTERPART_HEIGHT: f32 = 18.0;
const COUNTERPART_INDENT: f32 = 12.0;

/// Dots shrink as they get more, so that each has about this many radii of track to itself.
const RADII_A_DOT: f32 = 2.8;
const LEAST_RADIUS: f32 = 2.5;
const MOST_RADIUS: f32 = 7.0;
const LEAST_NUMBERED_RADIUS: f32 = 6.0;
/// However small a dot is, the pointer is on it within this height.
const DOT_TARGET_HEIGHT: f32 = 16.0;

pub fn show(ui: &mut Ui, probe_index: usize, report: &Report, cx: &mut Cx) {
    let lanes = mode_lanes(cx.workspace, report.query);
    if lanes.is_empty() {
        return;
    }
    let usual_gap = ui.spacing().item_spacing.y;
    ui.spacing_mut().item_spacing.y = 0.0;
    ruler(ui, cx);
    for lane in &lanes {
        mode_row(ui, probe_index, lane, cx);
        if let Some(counterpart) = &lane.counterpart {
            counterpart_row(ui, counterpart, cx);
        }
    }
    ui.spacing_mut().item_spacing.y = usual_gap;
    if lanes.iter().any(|lane| lane.counterpart.is_some()) {
        widgets::hint(ui, tr!("rules-tutorial-what"));
    }
}

fn ruler(ui: &mut Ui, cx: &Cx) {
    let size = vec2(ui.available_width(), RULER_HEIGHT);
    let (row, response) = ui.allocate_exact_size(size, Sense::hover());
    for fraction in RULER_FRACTIONS {
        let at = point_on_track(row, fraction.into());
        write(ui, at, Align2::CENTER_CENTER, fraction, cx.palette.weak);
    }
    write_cost(ui, row, &tr!("probe-cost-short"), cx);
    response.on_hover_text(tr!("probe-cost-tip"));
}

/// A click gives the probe this mode.
fn mode_row(ui: &mut Ui, probe_index: usize, lane: &ModeLane, cx: &mut Cx) {
    let name = lane.mode.name();
    let response = widgets::row(ui, name, lane.is_chosen, false);
    let row = response.rect;
    let name_rect = row.with_min_x(row.left() + ROW_MARGIN);
    widgets::clipped_text(ui, name_rect, name, cx.palette.text);
    paint_ray(ui, row, lane.reach, cx);
    show_hits(ui, row, &lane.hits, cx);
    write_cost(ui, row, &lane.cost, cx);
    if response.on_hover_text(&lane.tooltip).clicked() {
        set_mode(probe_index, lane.mode, cx);
    }
}

fn set_mode(probe_index: usize, new_mode: RayMode, cx: &mut Cx) {
    let mut probe = cx.workspace.scene().probes[probe_index].clone();
    if let Query::Ray { mode, .. } = &mut probe.query {
        *mode = new_mode;
    }
    change_probe(probe_index, probe, cx);
}

fn counterpart_row(ui: &mut Ui, lane: &CounterpartLane, cx: &mut Cx) {
    let size = vec2(ui.available_width(), COUNTERPART_HEIGHT);
    let (row, response) = ui.allocate_exact_size(size, Sense::hover());
    let title_at = row.left_center() + vec2(COUNTERPART_INDENT, 0.0);
    write(
        ui,
        title_at,
        Align2::LEFT_CENTER,
        &lane.title,
        cx.palette.note,
    );
    paint_ray(ui, row, 1.0, cx);
    show_hits(ui, row, &lane.hits, cx);
    response.on_hover_text(&lane.tooltip);
}

/// The ray is bright as far as it reached.
fn paint_ray(ui: &Ui, row: Rect, reach: f64, cx: &Cx) {
    let start = point_on_track(row, 0.0);
    let whole = [start, point_on_track(row, 1.0)];
    let reached = [start, point_on_track(row, reach)];
    let painter = ui.painter();
    painter.line_segment(whole, Stroke::new(1.0, cx.palette.border));
    painter.line_segment(reached, Stroke::new(1.5, cx.palette.probe.faded(0.7)));
}

/// Each hit is a dot of its collider's colour, with its place in the array if there is room.
fn show_hits(ui: &Ui, row: Rect, hits: &[Hit], cx: &mut Cx) {
    let fitting_radius = track_of(row).width() / (RADII_A_DOT * hits.len().max(1) as f32);
    let radius = fitting_radius.clamp(LEAST_RADIUS, MOST_RADIUS);
    for (index, hit) in hits.iter().enumerate() {
        let center = point_on_track(row, hit.fraction);
        let color = world::collider_color(cx.workspace.frame(), hit.collider, cx.palette);
        ui.painter().circle_filled(center, radius, color);
        if radius >= LEAST_NUMBERED_RADIUS {
            write(ui, center, Align2::CENTER_CENTER, index, cx.palette.canvas);
        }
        let target = Rect::from_center_size(center, vec2(2.0 * radius, DOT_TARGET_HEIGHT));
        if ui.rect_contains_pointer(target) {
            cx.hover(Item::Collider(hit.collider));
        }
    }
}

fn track_of(row: Rect) -> Rect {
    row.with_min_x(row.left() + NAME_WIDTH)
        .with_max_x(row.right() - COST_WIDTH)
}

fn point_on_track(row: Rect, fraction: f64) -> Pos2 {
    let track = track_of(row);
    let x = track.left() + track.width() * fraction as f32;
    pos2(x, track.center().y)
}

fn write_cost(ui: &Ui, row: Rect, text: &str, cx: &Cx) {
    let at = row.right_center() - vec2(ROW_MARGIN, 0.0);
    write(ui, at, Align2::RIGHT_CENTER, text, cx.palette.weak);
}

fn write(ui: &Ui, at: Pos2, align: Align2, text: impl ToString, color: Color) {
    ui.painter().text(at, align, text, FONT, color.into());
}
