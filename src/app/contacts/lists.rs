//! A node's contacts in the Inspector, each a click from its own page.

use egui::{Align2, CursorIcon, ScrollArea, Ui, vec2};

use crate::{
    app::{Cx, widgets},
    view::{
        contacts::{ContactLists, ContactRow, LastTouch},
        item_color, item_name,
    },
    workspace::{Item, history},
};

/// A longer list scrolls.
const MOST_ROWS_SHOWN: usize = 4;
const DETAIL_SIZE: f32 = 12.0;
/// At the left of a name, for the dot of its colour, and after it.
const DOT_ROOM: f32 = 15.0;
const GAP: f32 = 6.0;

pub fn lists(ui: &mut Ui, lists: &ContactLists, cx: &mut Cx) {
    let mut last = lists.last.as_ref();
    let sections = [
        (
            &lists.inside,
            tr!("contact-inside"),
            tr!("contact-nobody-inside"),
        ),
        (
            &lists.touching,
            tr!("inspector-touching"),
            tr!("contact-touches-nothing"),
        ),
    ];
    for (rows, title, if_empty) in sections {
        let Some(rows) = rows else {
            continue;
        };
        widgets::section(
            ui,
            tr!("contact-list-title", title = &title, count = rows.len()),
        );
        let height = steady_height(ui, &title, rows.len(), cx);
        let area = ScrollArea::vertical()
            .id_salt(&title)
            .min_scrolled_height(height)
            .max_height(height)
            .auto_shrink(false);
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            area.show_rows(ui, widgets::ROW_HEIGHT, rows.len().max(1), |ui, shown| {
                if rows.is_empty() {
                    empty_list(ui, if_empty, last, cx);
                    last = None;
                }
                for row in rows.iter().take(shown.end).skip(shown.start) {
                    contact_row(ui, row, cx);
                }
            });
        });
    }
}

/// The fields below must not move while one is being used, so a list keeps one height while the
/// game runs or a button is down.
fn steady_height(ui: &Ui, title: &str, count: usize, cx: &Cx) -> f32 {
    let id = ui.id().with(title);
    let mut rows = count.clamp(1, MOST_ROWS_SHOWN);
    if cx.workspace.run.is_playing() {
        rows = MOST_ROWS_SHOWN;
    } else if ui.input(|input| input.pointer.any_down()) {
        rows = ui.data(|data| data.get_temp(id)).unwrap_or(rows);
    }
    ui.data_mut(|data| data.insert_temp(id, rows));
    rows as f32 * widgets::ROW_HEIGHT
}

fn empty_list(ui: &mut Ui, text: String, last: Option<&LastTouch>, cx: &mut Cx) {
    let Some(last) = last else {
        widgets::hint(ui, text);
        return;
    };
    let text = last.text.to_string();
    let response = widgets::row(ui, &text, false, false);
    widgets::clipped_text(ui, response.rect, text, cx.palette.accent);
    if response.on_hover_cursor(CursorIcon::PointingHand).clicked() {
        cx.send(history::Command::Visit(last.frame, None));
        super::select(last.colliders, cx);
    }
}

fn contact_row(ui: &mut Ui, row: &ContactRow, cx: &mut Cx) {
    let other = Item::Collider(row.other);
    let name = item_name(cx.workspace, &other);
    let detail = row.detail(cx.workspace).to_string();
    let response = widgets::row(ui, &format!("{name}: {detail}"), false, false);

    let rect = response.rect.shrink2(vec2(2.0, 0.0));
    let color = item_color(cx.workspace, &other, cx.palette);
    ui.painter()
        .circle_filled(rect.left_center() + vec2(5.0, 0.0), 3.5, color);
    widgets::write(
        ui.painter(),
        rect.right_center(),
        Align2::RIGHT_CENTER,
        &detail,
        DETAIL_SIZE,
        cx.palette.weak,
    );
    let mut name_rect = rect;
    name_rect.min.x += DOT_ROOM;
    name_rect.max.x -= widgets::widest(ui, [detail.as_str()], DETAIL_SIZE) + GAP;
    widgets::clipped_text(ui, name_rect, name, cx.palette.text);

    if response.hovered() {
        super::hover(row.reading.colliders, cx);
    }
    if response.clicked() {
        super::select(row.reading.colliders, cx);
    }
    response
        .on_hover_cursor(CursorIcon::PointingHand)
        .on_hover_ui(|ui| super::tooltip(ui, row.reading, cx));
}
