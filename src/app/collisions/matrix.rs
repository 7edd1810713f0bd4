//! Creator's collision matrix, live, and under it the kinds of the cell that was last pointed at.

use egui::{Align, Layout, Rect, ScrollArea, Ui, Vec2, pos2, vec2};

use super::{
    KindsStamp,
    group_actions::{RowAction, name_field_id, new_group_button, offer, row_actions},
    kinds::KindList,
    matrix_cell::show_cell,
    matrix_header::{header_size, show_header},
};
use crate::{
    app::{Cx, icons, memo::Memo, widgets},
    diagnose::pairs::Census,
    rules::Group,
    scene::Edit,
    view::groups::{GroupHeader, MatrixView},
    workspace::{Command, Item, Panel, Request, editing},
};

/// It has room for a tick and a count.
const SMALLEST_CELL: Vec2 = vec2(25.0, 18.0);
const LARGEST_CELL: Vec2 = vec2(40.0, 32.0);
/// With more groups than this, a button offers the matrix the whole window.
const MOST_GROUPS_IN_PANEL: usize = 10;

#[derive(Default)]
pub struct MatrixPanel {
    view: Memo<KindsStamp, MatrixView>,
    /// By the selected group's row. Its deletion looks at every collider in the project.
    row_actions: Memo<(KindsStamp, usize), Vec<RowAction>>,
    grid: GridState,
}

#[derive(Default)]
struct GridState {
    /// While a drag lasts: what it sets cells to.
    painting: Option<bool>,
    /// The groups whose kinds are listed under the grid.
    listed: Vec<Group>,
}

impl MatrixPanel {
    pub fn show(&mut self, ui: &mut Ui, census: &Census, kinds: &mut KindList, cx: &mut Cx) {
        let workspace = cx.workspace;
        if workspace.scene().rules.filters_by_masks() {
            widgets::empty_state(ui, icons::BINARY, tr!("matrix-not-here"));
            if widgets::centered_button(ui, tr!("panel-bits")).clicked() {
                cx.send(Command::Show(Panel::Bits));
            }
            return;
        }

        let view = self
            .view
            .get(KindsStamp::of(workspace), || MatrixView::of(workspace));
        let is_selected =
            |header: &&GroupHeader| workspace.is_selected(&Item::Group(Group::of_row(header.row)));
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            widgets::editable(ui, workspace, |ui| new_group_button(ui, cx));
            if let Some(header) = view.groups.iter().rfind(is_selected) {
                let key = (KindsStamp::slow(workspace), header.row);
                let actions = self
                    .row_actions
                    .get(key, || row_actions(view, header, workspace));
                widgets::editable(ui, workspace, |ui| group_tools(ui, header, actions, cx));
            } else if view.groups.len() > MOST_GROUPS_IN_PANEL {
                enlarge_button(ui, cx);
            }
            if workspace.can_save_to_project() {
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    save_button(ui, cx);
                });
            }
        });

        let room = ui.available_size();
        let area = ScrollArea::both().auto_shrink(false).drag_to_scroll(false);
        area.show(ui, |ui| {
            self.grid.show(ui, view, census, room, cx);
            ui.allocate_ui(vec2(room.x - 8.0, 0.0), |ui| {
                widgets::hint(ui, tr!("matrix-legend"));
                if census.is_partial {
                    widgets::hint(ui, tr!("matrix-partial"));
                }
                kinds.show_groups(ui, &self.grid.listed, cx);
            });
        });
    }
}

impl GridState {
    /// Its cells grow to fill `room`, as far as that is of use.
    fn show(&mut self, ui: &mut Ui, view: &MatrixView, census: &Census, room: Vec2, cx: &mut Cx) {
        if !ui.input(|input| input.pointer.primary_down()) {
            self.painting = None;
        }
        let header = header_size(ui, view);
        let count = view.groups.len() as f32;
        let room_for_cells = room - header - vec2(6.0, 0.0);
        let cell_size = (room_for_cells / count)
            .floor()
            .clamp(SMALLEST_CELL, LARGEST_CELL);
        let (_, area) = ui.allocate_space(header + cell_size * count);
        let first_cell = area.min + header;

        for (down, cells) in view.cells.iter().enumerate() {
            let on_diagonal = first_cell + down as f32 * cell_size;
            let left = Rect::from_min_size(
                pos2(area.left(), on_diagonal.y),
                vec2(header.x - 3.0, cell_size.y),
            );
            let above =
                Rect::from_min_size(pos2(on_diagonal.x, area.top()), vec2(cell_size.x, header.y));
            let group = &view.groups[down];
            if show_header(ui, left, above, group, view, cx).contains_pointer() {
                self.listed = vec![Group::of_row(group.row)];
            }
            for (across, cell) in cells.iter().enumerate() {
                let corner = first_cell + vec2(across as f32, down as f32) * cell_size;
                let rect = Rect::from_min_size(corner, cell_size);
                if !ui.is_rect_visible(rect) {
                    continue;
                }
                let response = show_cell(ui, rect, cell, census, &mut self.painting, cx);
                if response.hovered() {
                    self.listed = cell.rows.map(Group::of_row).into();
                }
            }
        }
    }
}

/// For the selected group. DEFAULT, in row 0, can't be renamed.
fn group_tools(ui: &mut Ui, header: &GroupHeader, actions: &[RowAction], cx: &mut Cx) {
    let row = header.row;
    if row > 0
        && let Some(name) = widgets::name_field(ui, name_field_id(row), &header.name, 150.0)
    {
        cx.send(Edit::NameGroup {
            row,
            name: Some(name),
        });
    }
    for RowAction { icon, preview } in actions {
        let button = widgets::bare_icon(ui, icon, &preview.title.to_string(), false, 23.0);
        offer(&button, ui.clip_rect(), || preview.clone(), cx);
    }
}

fn enlarge_button(ui: &mut Ui, cx: &mut Cx) {
    if widgets::icon_button(ui, icons::ARROWS_OUT, tr!("panel-enlarge")).clicked() {
        cx.send(Request::Enlarge(Panel::Matrix));
    }
}

fn save_button(ui: &mut Ui, cx: &mut Cx) {
    const FULL_LABEL_WIDTH: f32 = 135.0;
    let label = if ui.available_width() > FULL_LABEL_WIDTH {
        tr!("saving-button")
    } else {
        tr!("saving-button-short")
    };
    let button = widgets::primary_button(ui, label).on_hover_text(tr!("saving-button-tip"));
    if button.clicked() {
        cx.send(editing::Command::SaveToProject);
    }
}
