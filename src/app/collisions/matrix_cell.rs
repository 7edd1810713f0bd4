//! One cell of the collision matrix.

use egui::{Align2, Painter, Pos2, Rect, Response, Sense, Shape, Stroke, StrokeKind, Ui, vec2};

use super::group_actions::accept_kinds;
use crate::{
    app::{Cx, icons, widgets},
    diagnose::{kinds::Proposal, pairs::Census},
    rules::Group,
    view::{
        Color, Palette,
        groups::{MatrixCell, Tick},
    },
    workspace::{Ability, Item},
};

/// A cell that is narrower has smaller writing.
const WIDE_CELL: f32 = 32.0;
const FOLD_SIZE: f32 = 7.0;

/// `painting` is what a drag across the cells sets them to, while it lasts.
pub fn show_cell(
    ui: &Ui,
    rect: Rect,
    cell: &MatrixCell,
    census: &Census,
    painting: &mut Option<bool>,
    cx: &mut Cx,
) -> Response {
    let workspace = cx.workspace;
    let groups = cell.rows.map(Group::of_row);
    let response = ui.interact(rect, ui.id().with(cell.rows), Sense::CLICK | Sense::DRAG);
    widgets::name_with(&response, || {
        let names = groups.map(|group| workspace.scene().matrix.label(group));
        names.join(" × ")
    });
    paint_cell(
        &widgets::cell_painter(ui, workspace),
        &response,
        cell,
        cx.palette,
    );
    let is_pointed_at = response.hovered() && painting.is_none();
    if is_pointed_at {
        for group in groups {
            cx.hover(Item::Group(group));
        }
    }
    if let Err(why) = workspace.allows(Ability::Edit) {
        // There is no change to preview, but the cell still tells how things are.
        return response.on_hover_ui(|ui| {
            ui.label(why.to_string());
            widgets::effect_lines(ui, &cell.facts(workspace, census), usize::MAX, cx);
        });
    }
    toggle_or_paint(&response, cell, painting, cx);
    if is_pointed_at {
        cx.preview(cell.preview(workspace, census), ui.clip_rect());
    }
    // A kind that is dropped anywhere in a row goes to that row's group.
    accept_kinds(ui, &response, groups[0], cx);
    response
}

fn toggle_or_paint(
    response: &Response,
    cell: &MatrixCell,
    painting: &mut Option<bool>,
    cx: &mut Cx,
) {
    let toggled = cell.tick != Tick::On;
    if response.drag_started() {
        *painting = Some(toggled);
    }
    let meet = if let Some(painted) = *painting
        && widgets::is_swept(response)
    {
        painted
    } else if response.clicked() {
        toggled
    } else {
        return;
    };
    let wanted = if meet { Tick::On } else { Tick::Off };
    if cell.tick != wanted {
        cx.send(Proposal::of_cells([(cell.rows, meet)]));
    }
}

fn paint_cell(painter: &Painter, response: &Response, cell: &MatrixCell, palette: &Palette) {
    let rect = response.rect.shrink(1.0);
    let fill = if cell.tick == Tick::On {
        palette.row(cell.rows[0].max(cell.rows[1])).faded(0.3)
    } else {
        palette.raised.faded(0.55)
    };
    painter.rect_filled(rect, 3.0, fill);
    paint_mark_and_count(painter, rect, cell, palette);

    // A folded corner marks a change: the user's at the right, and a script's at the left.
    if cell.is_changed {
        paint_fold(painter, rect.right_top(), -FOLD_SIZE, palette.accent);
    }
    if cell.set_at.is_some() {
        paint_fold(painter, rect.left_top(), FOLD_SIZE, palette.text);
    }
    let outline = if response.contains_pointer() {
        Stroke::new(1.0, palette.text)
    } else if cell.silences {
        Stroke::new(1.5, palette.warning)
    } else if cell.tick == Tick::OneSided {
        Stroke::new(1.5, palette.error)
    } else {
        Stroke::NONE
    };
    painter.rect_stroke(rect, 3.0, outline, StrokeKind::Inside);
}

fn paint_mark_and_count(painter: &Painter, rect: Rect, cell: &MatrixCell, palette: &Palette) {
    let write = |share_of_width: f32, text: &str, size: f32, color: Color| {
        let at = rect.left_center() + vec2(rect.width() * share_of_width, 0.0);
        widgets::write(painter, at, Align2::CENTER_CENTER, text, size, color);
    };
    let is_wide = rect.width() >= WIDE_CELL;
    let has_count = cell.count.touches > 0;
    let mark_at = if has_count { 0.2 } else { 0.5 };
    let mark_size = if is_wide { 13.0 } else { 11.0 };
    match cell.tick {
        Tick::On => write(mark_at, icons::CHECK, mark_size, palette.text),
        Tick::OneSided => write(mark_at, "!", mark_size, palette.error),
        Tick::Off if cell.silences => write(mark_at, icons::BELL_SLASH, mark_size, palette.warning),
        Tick::Off => {}
    }
    if has_count {
        let size = if is_wide { 11.0 } else { 9.0 };
        let color = palette.text.towards(palette.weak, 0.5);
        write(0.68, &cell.short_count(), size, color);
    }
}

/// `across` is how far it reaches along the top edge.
fn paint_fold(painter: &Painter, corner: Pos2, across: f32, color: Color) {
    let points = vec![
        corner,
        corner + vec2(across, 0.0),
        corner + vec2(0.0, FOLD_SIZE),
    ];
    painter.add(Shape::convex_polygon(points, color, Stroke::NONE));
}
