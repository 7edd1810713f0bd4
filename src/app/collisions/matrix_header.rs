//! A group's name beside its row of the collision matrix, and above its column.

use egui::{Align2, Rect, Response, Sense, TextWrapMode, Ui, Vec2, vec2};

use super::group_actions::{RowAction, accept_kinds, offer, row_actions};
use crate::{
    app::{Cx, widgets},
    rules::Group,
    view::groups::{GroupHeader, MatrixView},
    workspace::Item,
};

const NAME_SIZE: f32 = 12.0;
const COLUMN_NAME_SIZE: f32 = 10.5;
/// From the left of a row's header: the end of its number, its dot, and the start of its name.
const NUMBER_END: f32 = 13.0;
const DOT_INDENT: f32 = 19.5;
const NAME_INDENT: f32 = 26.0;
/// A name is cut only beyond this width.
const LONGEST_NAME: f32 = 190.0;

/// The width of the rows' headers, and the height of the columns'.
pub fn header_size(ui: &Ui, view: &MatrixView) -> Vec2 {
    let longest = |size| {
        let names = view.groups.iter().map(|header| header.name.as_str());
        widgets::widest(ui, names, size).min(LONGEST_NAME)
    };
    vec2(
        NAME_INDENT + longest(NAME_SIZE) + 5.0,
        longest(COLUMN_NAME_SIZE) + 4.0,
    )
}

pub fn show_header(
    ui: &Ui,
    left: Rect,
    above: Rect,
    header: &GroupHeader,
    view: &MatrixView,
    cx: &mut Cx,
) -> Response {
    let group = Group::of_row(header.row);
    let of_row = ui.interact(left, ui.id().with(("row", header.row)), Sense::CLICK);
    let of_column = ui.interact(above, ui.id().with(("column", header.row)), Sense::CLICK);
    widgets::name_with(&of_row, || tr!("matrix-row-of", group = &header.name));
    paint_header(ui, left, above, header, cx);

    for response in [&of_row, &of_column] {
        widgets::link_to(response, cx, Item::Group(group));
        accept_kinds(ui, response, group, cx);
        response.context_menu(|ui| {
            widgets::editable(ui, cx.workspace, |ui| menu(ui, header, view, cx));
        });
        response.clone().on_hover_ui(|ui| {
            ui.label(widgets::strong(&header.name));
            ui.label(tr!("window-group-tip", row = header.row, value = group.0));
            widgets::hint(ui, tr!("matrix-header-tip"));
        });
    }
    of_row | of_column
}

fn paint_header(ui: &Ui, left: Rect, above: Rect, header: &GroupHeader, cx: &Cx) {
    let palette = cx.palette;
    let group_color = palette.row(header.row);
    let item = Item::Group(Group::of_row(header.row));
    let is_lit = cx.workspace.is_hovered(&item);
    if is_lit || cx.workspace.is_selected(&item) {
        ui.painter().rect_filled(left, 3.0, palette.raised);
    }

    let painter = ui.painter_at(left);
    let at = |indent: f32| left.left_center() + vec2(indent, 0.0);
    let number = header.row.to_string();
    widgets::write(
        &painter,
        at(NUMBER_END),
        Align2::RIGHT_CENTER,
        &number,
        10.0,
        palette.weak,
    );
    painter.circle_filled(at(DOT_INDENT), 3.5, group_color);
    let ink = if header.is_changed {
        palette.accent
    } else {
        palette.text
    };
    widgets::write(
        &painter,
        at(NAME_INDENT),
        Align2::LEFT_CENTER,
        &header.name,
        NAME_SIZE,
        ink,
    );

    let foot = above.center_bottom() - vec2(0.0, 3.0);
    let room = above.height() - 3.0;
    let ink = if is_lit { palette.text } else { group_color };
    widgets::upright_text(ui, foot, &header.name, COLUMN_NAME_SIZE, room, ink);
}

fn menu(ui: &mut Ui, header: &GroupHeader, view: &MatrixView, cx: &mut Cx) {
    ui.style_mut().wrap_mode = Some(TextWrapMode::Extend);
    for RowAction { icon, preview } in row_actions(view, header, cx.workspace) {
        let button = ui.button(format!("{icon} {}", preview.title));
        if offer(&button, ui.min_rect().expand(8.0), || preview, cx) {
            ui.close_menu();
        }
    }
}
